//! Finds one tour of a board of any size: by stitching if it can, and otherwise square by square.

use super::observer::{Observer, TourEvent, TourMethod};
use super::portfolio::SolveOptions;
use super::proof;
use super::solver::Solver;
use super::stitch::{self, Stitcher};
use super::task::{Survey, Task, enclose};
use crate::base::{Lazy, Meter, Pace, Point, Rect, Result, Rng, Sink};

/// A task that is [prepared](prepare) and has a square.
#[derive(Clone, Copy)]
pub(super) struct Job<'a> {
    pub task: Task<'a>,
    pub survey: Survey,
    pub is_shuffled: bool,
}

#[derive(Debug, Default)]
pub(super) struct Finder {
    solver: Solver,
    stitcher: Lazy<Stitcher>,
    /// A tour of the board without its holes and its ends, if one was made.
    draft: Vec<Point>,
    /// The tour that is to be shuffled.
    unshuffled: Vec<Point>,
}

impl Finder {
    /// Appends a tour.
    pub fn write(
        &mut self,
        job: &Job,
        path: &mut impl Sink<Point>,
        rng: &mut Rng,
        observer: &mut Observer,
        meter: &mut Meter,
    ) -> Result<()> {
        if !job.is_shuffled {
            return self.write_any(job, path, rng, observer, meter);
        }
        self.unshuffled.begin(job.survey.squares)?;
        let mut tour = std::mem::take(&mut self.unshuffled);
        let result = self.write_any(job, &mut tour, rng, observer, meter);
        self.unshuffled = tour;
        result?;
        meter.set_pace(Pace::TOUR);
        self.solver.shuffle(&job.task, &self.unshuffled, rng, meter)?;
        self.solver.write(&job.task, path, meter)
    }

    /// Says whether it could append a tour in about so much `work`.
    pub fn write_within(
        &mut self,
        task: &Task,
        work: u64,
        path: &mut Vec<Point>,
        rng: &mut Rng,
        meter: &mut Meter,
    ) -> Result<bool> {
        let options = SolveOptions { draft: &[], deadline: meter.deadline_after(work) };
        let is_found = self.solver.solve(task, options, rng, &mut Observer::default(), meter)?;
        if is_found {
            self.solver.write(task, path, meter)?;
        }
        Ok(is_found)
    }

    fn write_any(
        &mut self,
        Job { task, survey, .. }: &Job,
        path: &mut impl Sink<Point>,
        rng: &mut Rng,
        observer: &mut Observer,
        meter: &mut Meter,
    ) -> Result<()> {
        self.draft.clear();
        if stitch::is_large(task.window) {
            let kept = irregular_area(task, survey, meter)?;
            let stitcher = self.stitcher.get()?;
            if let Some(tiling) = stitcher.plan(task, kept, &mut self.solver, rng, meter)? {
                observer.notify(TourEvent::Method(TourMethod::Stitching));
                return stitcher.write(&tiling, survey.squares, path, meter);
            }
            if !task.is_plain() {
                self.stitch_draft(task, rng, meter)?;
            }
        }
        meter.set_pace(Pace::TOUR_SEARCH);
        // With no deadline, only the meter stops the solver short of a tour or a proof.
        let options = SolveOptions { draft: &self.draft, deadline: u64::MAX };
        self.solver.solve(task, options, rng, observer, meter)?;
        self.solver.write(task, path, meter)
    }

    /// Mending a stitched tour is quicker than covering the board afresh, and leaves fewer cycles
    /// that are hard to merge.
    fn stitch_draft(&mut self, task: &Task, rng: &mut Rng, meter: &mut Meter) -> Result<()> {
        let mut plain = task.emptied(false);
        let survey = plain.survey(meter)?;
        let Ok(start_colour) = proof::check_counts(&plain, &survey) else { return Ok(()) };
        plain.start_colour = start_colour;
        let stitcher = self.stitcher.get()?;
        if let Some(tiling) = stitcher.plan(&plain, None, &mut self.solver, rng, meter)? {
            self.draft.begin(survey.squares)?;
            stitcher.write(&tiling, survey.squares, &mut self.draft, meter)?;
        }
        Ok(())
    }
}

/// Tries the proofs that take no time, and tells the task what the survey found.
pub(super) fn prepare(task: &mut Task, survey: &Survey) -> Result<()> {
    task.simplify(survey);
    task.start_colour = proof::check_counts(task, survey)?;
    // The one leap between two squares also leads back.
    task.is_closed &= survey.squares > 2;
    Ok(())
}

/// The least rectangle around the holes, the opening and the ending.
fn irregular_area(task: &Task, survey: &Survey, meter: &mut Meter) -> Result<Option<Rect>> {
    let mut area = survey.holes;
    for &at in task.opening.iter().chain(task.ending) {
        meter.upkeep(1)?;
        area = enclose(area, at);
    }
    Ok(area)
}
