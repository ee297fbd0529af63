//! Hamiltonian paths and cycles, proofs that there is none, and the text table.
//!
//! [`Tours::find`] checks the [`task`] and tries each [`proof`] that takes no time. A large board
//! is then stitched from tiles ([`stitch`]). The tiles, and every board that cannot be stitched, go
//! to the [`solver`], which builds their [`graph`] and tries [`warnsdorff`]. If that fails, two
//! methods take [`turns`]:
//!
//! - a [`cover`] by cycles is begun by a [`sweep`], completed by [`pairing`] and made one tour by
//!   [`merge`];
//! - the [`exact`] search finds a tour or proves that there is none.

mod augment;
mod cover;
mod exact;
mod frame;
mod graph;
mod merge;
mod pairing;
mod proof;
mod solver;
mod stitch;
mod strands;
mod sweep;
mod switch;
mod table;
mod task;
#[cfg(test)]
mod tests;
mod turns;
mod warnsdorff;
mod watch;
mod workbench;

pub use table::format_tour;
pub(crate) use watch::Watcher;
pub use watch::{TourCandidate, TourEvent, TourMethod};

use crate::base::{Lazy, Meter, Point, Result, Rng, Sink};
use crate::grid::Board;
use solver::Solver;
use stitch::Stitcher;
use task::{SquareSet, Task, enclose};
use turns::Terms;

/// The default effort: so many units, and so many more for each square.
const BASE_EFFORT: u64 = 300_000_000;
const EFFORT_A_SQUARE: u64 = 500;

/// Whether a tour must come back to its start.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum TourShape {
    /// The tour may end anywhere.
    #[default]
    Open,
    /// The last square is one leap from the first, which takes at least two squares.
    Closed,
}

/// A tour to be found.
#[derive(Clone, Copy)]
pub(crate) struct Request<'a> {
    pub board: Board<'a>,
    pub opening: &'a [Point],
    pub shape: TourShape,
    pub seed: u64,
}

/// The scratch memory of tours.
#[derive(Debug, Default)]
pub(crate) struct Tours {
    seen: SquareSet,
    solver: Solver,
    stitcher: Lazy<Stitcher>,
    /// A tour of the board without its holes and its opening, if one was made.
    draft: Vec<Point>,
}

impl Tours {
    pub fn find(
        &mut self,
        Request { board, opening, shape, seed }: Request,
        path: &mut impl Sink<Point>,
        watcher: &mut Watcher,
        meter: &mut Meter,
    ) -> Result<()> {
        let mut task = Task {
            board: &opening.first().map_or(board, |&start| board.sparing(start)),
            window: board.bounds(),
            has_holes: board.wall_count() > 0 || board.has_blockers(),
            opening,
            is_closed: shape == TourShape::Closed,
            start_colour: None,
        };
        meter.allow_by_default(BASE_EFFORT + EFFORT_A_SQUARE * task.window.area());
        let played = task.check_opening(&mut self.seen, meter)?;
        let survey = task.survey(meter)?;
        path.begin(survey.squares)?;
        task.start_colour = proof::check_counts(&task, &survey)?;
        task.has_holes = survey.holes.is_some();
        // The one leap between two squares also leads back.
        task.is_closed &= survey.squares > 2;
        if survey.squares == 0 {
            return Ok(());
        }

        let rng = &mut Rng::new(seed);
        self.draft.clear();
        if stitch::is_large(task.window) {
            let corners = survey.holes.iter().flat_map(|area| [area.min, area.max]);
            let (kept, stitcher) = (corners.fold(played, enclose), self.stitcher.get()?);
            if let Some(layout) = stitcher.plan(&task, kept, &mut self.solver, rng, meter)? {
                watcher.tell(TourEvent::Method(TourMethod::Stitching));
                return stitcher.write(&layout, survey.squares, path, meter);
            }
            if task.has_holes || opening.len() > 1 {
                self.stitch_draft(&task, rng, meter)?;
            }
        }
        // With no deadline, only the meter stops the solver short of a tour or a proof.
        let terms = Terms { draft: &self.draft, deadline: u64::MAX };
        self.solver.solve(&task, terms, rng, watcher, meter)?;
        self.solver.write(&task, path, meter)
    }

    /// Mending a stitched tour is quicker than covering the board afresh, and leaves fewer cycles
    /// that are hard to merge.
    fn stitch_draft(&mut self, task: &Task, rng: &mut Rng, meter: &mut Meter) -> Result<()> {
        let mut plain = Task { has_holes: false, opening: &[], is_closed: false, ..*task };
        let survey = plain.survey(meter)?;
        let Ok(start_colour) = proof::check_counts(&plain, &survey) else { return Ok(()) };
        plain.start_colour = start_colour;
        let stitcher = self.stitcher.get()?;
        if let Some(layout) = stitcher.plan(&plain, None, &mut self.solver, rng, meter)? {
            self.draft.begin(survey.squares)?;
            stitcher.write(&layout, survey.squares, &mut self.draft, meter)?;
        }
        Ok(())
    }
}
