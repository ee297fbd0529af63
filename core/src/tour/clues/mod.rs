//! Lists and counts the tours that meet some clues.
//!
//! The clues are checked against each other by [`reading`]. If they only fix the ends, the ordinary
//! finder gives the first tours on a board of any size, and the frontier count says how many there
//! are. Everything else goes to two exhaustive searches. The [`lister`] takes any puzzle: it decides
//! leaps, and narrows each square's [`numbers`] and the [`legs`] between waypoints. A puzzle of few
//! [`blanks`] has a quicker one. [`findings`] sees that no tour counts twice.

mod blanks;
mod cycle;
mod findings;
mod legs;
mod lister;
mod number_set;
mod numbers;
mod reading;

pub use findings::TourCount;
pub use reading::Clue;

use super::exact::Exact;
use super::exact::frontier::Frontier;
use super::finder::{Finder, Job, prepare};
use super::graph::Graph;
use super::proof;
use super::shuffle::reverse;
use super::task::Task;
use super::watch::Watcher;
use crate::base::{ErrorKind, Lazy, Meter, Point, Result, Rng, Sink};
use blanks::Blanks;
use findings::{Findings, Method};
use lister::{Lister, Turn};
use reading::Clues;

/// On up to so many squares, exhaustive search lists tours faster than the finder draws them.
const SMALL: usize = 100;
/// The shuffled tours of a small board that are drawn, before the rest are listed in any order.
const MOST_DRAWS: u64 = 2048;
/// Listing fewer tours than this is as quick as setting up a count.
const WORTH_COUNTING: u64 = 256;
/// About the work of listing one more tour, for each of its squares.
const LISTING_EFFORT: u64 = 4;

/// What is asked, but for the board and the shape.
#[derive(Clone, Copy)]
pub(super) struct Question<'a> {
    pub clues: &'a [Clue],
    pub is_shuffled: bool,
    pub limit: u64,
    /// The squares that the caller has room for.
    pub room: usize,
}

/// The scratch memory of puzzles.
#[derive(Debug, Default)]
pub(super) struct Puzzles {
    clues: Clues,
    findings: Findings,
    graph: Graph,
    lister: Lister,
    blanks: Lazy<Blanks>,
    frontier: Frontier,
    tour: Vec<Point>,
}

/// What the methods of one query share.
struct Run<'a, 'm> {
    job: Job<'a>,
    finder: &'a mut Finder,
    rng: &'a mut Rng,
    meter: &'a mut Meter<'m>,
}

impl Puzzles {
    /// The tours that fit are then in [`Self::tours`].
    pub fn find(
        &mut self,
        mut task: Task,
        Question { clues, is_shuffled, limit, room }: Question,
        finder: &mut Finder,
        rng: &mut Rng,
        meter: &mut Meter,
    ) -> Result<TourCount> {
        if limit == 0 {
            return ErrorKind::BadArgument.because(c"the limit on tours must be at least 1");
        }
        reading::check(clues, task.window, meter)?;
        let survey = task.survey(meter)?;
        if survey.squares == 0 {
            return Err(proof::NO_SQUARES);
        }
        prepare(&mut task, &survey)?;
        self.clues.read(clues, &task, survey.squares, meter)?;
        self.findings.reset(survey.squares, if survey.squares == 1 { 1 } else { limit }, room);
        let job = Job { task, survey, is_shuffled };
        let result = self.gather(&mut Run { job, finder, rng, meter });
        self.findings.verdict(result)
    }

    pub fn tours(&self) -> &[Point] {
        self.findings.tours()
    }

    fn gather(&mut self, run: &mut Run) -> Result<()> {
        if self.clues.are_only_ends() {
            self.draw(run)?;
            self.count(run)?;
            self.draw_while_new(run)?;
        }
        if self.findings.wants_more() { self.list(run) } else { Ok(()) }
    }

    /// Has the finder make one tour, and says whether it is a new one.
    fn draw(&mut self, run: &mut Run) -> Result<bool> {
        let Run { job, finder, rng, meter } = run;
        let (job, tour) = (Job { task: self.clues.at_the_ends(job.task), ..*job }, &mut self.tour);
        tour.begin(job.survey.squares)?;
        finder.write(&job, tour, rng, &mut Watcher::default(), meter)?;
        if self.clues.is_reversed() {
            reverse(tour, meter)?;
        }
        let (before, after) = tour.split_at(self.clues.first_place());
        self.findings.add_drawn([after, before], meter)
    }

    /// Repeats show that few tours are left, which only an exhaustive search is sure to find.
    fn draw_while_new(&mut self, run: &mut Run) -> Result<()> {
        let most = match run.job.survey.squares {
            ..=SMALL if run.job.is_shuffled => MOST_DRAWS.min(self.findings.room()),
            ..=SMALL => 0,
            _ => u64::MAX,
        };
        let mut repeats = 0;
        while self.findings.wants_more()
            && self.findings.found() < most
            && repeats <= 2 + self.findings.found() / 2
        {
            repeats += u64::from(!self.draw(run)?);
        }
        Ok(())
    }

    /// Counts the tours without listing them, if the board is narrow enough for that to be quicker.
    fn count(&mut self, run: &mut Run) -> Result<()> {
        let unlisted = self.findings.unlisted();
        if unlisted < WORTH_COUNTING || !self.build_graph(run)? {
            return Ok(());
        }
        self.lister.begin(&self.graph, &self.clues, run.meter)?;
        let units = unlisted.saturating_mul(LISTING_EFFORT * run.job.survey.squares as u64);
        self.frontier.begin(self.lister.choices(), run.meter)?;
        if let Some(cycles) = self.frontier.count(units, run.meter)? {
            self.findings
                .know_total(cycles.saturating_mul(self.clues.tours_a_cycle(&run.job.task)));
        }
        Ok(())
    }

    /// Says whether the board is small enough for exhaustive search.
    fn build_graph(&mut self, run: &mut Run) -> Result<bool> {
        let moves = run.job.survey.squares.saturating_mul(run.job.task.most_moves());
        if !Exact::can_take(moves) {
            return Ok(false);
        }
        self.graph.build(&run.job.task, run.meter)?;
        Ok(true)
    }

    /// Searches in ever longer turns. The finder's proofs know nothing of most clues, but are the
    /// stronger ones, so it has turns too until there is a tour between the ends.
    fn list(&mut self, run: &mut Run) -> Result<()> {
        if !self.build_graph(run)? {
            return ErrorKind::GaveUp.because(c"the board is too large for exhaustive search");
        }
        let Self { graph, clues, findings, lister, blanks, .. } = self;
        let Run { job: Job { task, survey, is_shuffled }, finder, rng, meter } = run;
        let mut blanks = Blanks::can_take(clues).then(|| blanks.get()).transpose()?;
        if let Some(blanks) = &mut blanks {
            blanks.begin(graph, clues, rng, meter)?;
        }
        let first_turn = 30_000 + 300 * survey.squares as u64;
        let (mut units, mut has_tour) = (first_turn, false);
        loop {
            // Only the lister varies its tours, so then it goes first.
            if let Some(blanks) = blanks.as_mut().filter(|_| !*is_shuffled || units > first_turn)
                && findings.turn_to(Method::Blanks)
                && blanks.search(
                    (graph, clues),
                    units.saturating_mul(Blanks::share(clues)),
                    findings,
                    meter,
                )?
            {
                return Ok(());
            }
            if units == first_turn {
                lister.begin(graph, clues, meter)?;
            }
            let turn = Turn { graph, clues, units, is_shuffled: *is_shuffled };
            if findings.turn_to(Method::Lister) && lister.search(turn, findings, rng, meter)? {
                return Ok(());
            }
            has_tour = has_tour
                || findings.found() > 0
                || finder.probe(&clues.at_the_ends(*task), units / 2, rng, meter)?;
            units = units.saturating_add(units / 2);
        }
    }
}
