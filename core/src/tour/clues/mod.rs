//! Lists and counts the tours that meet some clues.
//!
//! The clues are checked against each other by [`reading`]. If they only fix the ends, the ordinary
//! finder gives the first tours on a board of any size, and the frontier count says how many there
//! are. Any other puzzle goes to a [`portfolio`] of four methods. [`findings`] sees that no tour
//! counts twice.

mod backbite_search;
mod blanks;
mod cdcl;
mod cycle_reader;
mod findings;
mod leap_search;
mod legs;
mod number_set;
mod numbers;
mod portfolio;
mod reading;

pub use findings::TourCount;
pub use reading::Clue;

use super::exact::ExhaustiveSearch;
use super::exact::frontier::Frontier;
use super::finder::{Finder, Job, prepare};
use super::graph::Graph;
use super::observer::Observer;
use super::proof;
use super::task::Task;
use crate::base::{ErrorKind, Meter, Point, Result, Rng, Sink};
use findings::Findings;
use portfolio::{PuzzleContext, PuzzlePortfolio};
use reading::Clues;

/// On up to so many squares, exhaustive search lists tours faster than the finder draws them.
const SMALL: usize = 100;
/// The shuffled tours of a small board that are drawn, before the rest are listed in any order.
const MAX_DRAWS: u64 = 2048;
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
    portfolio: PuzzlePortfolio,
    frontier: Frontier,
    tour: Vec<Point>,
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
        let result = self.gather(Job { task, survey, is_shuffled }, finder, rng, meter);
        self.findings.verdict(result)
    }

    /// Adds tours to the findings until they want no more or there are no more.
    fn gather(
        &mut self,
        job: Job,
        finder: &mut Finder,
        rng: &mut Rng,
        meter: &mut Meter,
    ) -> Result<()> {
        let Self { clues, findings, graph, portfolio, frontier, tour } = self;
        let context = &mut PuzzleContext { job, clues, findings, finder, rng, meter };
        if clues.are_only_ends() {
            draw(tour, context)?;
            if context.findings.unlisted() >= WORTH_COUNTING && build_graph(graph, context)? {
                portfolio.leap_search.begin(graph, clues, context.meter)?;
                frontier.begin(portfolio.leap_search.choices(), context.meter)?;
                count(frontier, context)?;
            }
            draw_while_new(tour, context)?;
        }
        if !context.findings.wants_more() {
            Ok(())
        } else if build_graph(graph, context)? {
            portfolio.list(graph, context)
        } else {
            ErrorKind::GaveUp.because(c"the board is too large for exhaustive search")
        }
    }

    pub fn tours(&self) -> &[Point] {
        self.findings.tours()
    }
}

/// Has the finder make one tour, and says whether it is a new one.
fn draw(tour: &mut Vec<Point>, context: &mut PuzzleContext) -> Result<bool> {
    let PuzzleContext { job, clues, findings, finder, rng, meter } = context;
    let job = Job { task: clues.at_the_ends(job.task), ..*job };
    tour.begin(job.survey.squares)?;
    finder.write(&job, tour, rng, &mut Observer::default(), meter)?;
    clues.orient(tour, meter)?;
    findings.add_drawn([tour, &[]], meter)
}

/// Repeats show that few tours are left, which only an exhaustive search is sure to find.
fn draw_while_new(tour: &mut Vec<Point>, context: &mut PuzzleContext) -> Result<()> {
    let most = match context.job.survey.squares {
        ..=SMALL if context.job.is_shuffled => MAX_DRAWS.min(context.findings.room()),
        ..=SMALL => 0,
        _ => u64::MAX,
    };
    let mut repeats = 0;
    while context.findings.wants_more()
        && context.findings.found() < most
        && repeats <= 2 + context.findings.found() / 2
    {
        repeats += u64::from(!draw(tour, context)?);
    }
    Ok(())
}

/// Counts the tours without listing them, if the board is narrow enough for that to be quicker.
fn count(
    frontier: &mut Frontier,
    PuzzleContext { job, clues, findings, meter, .. }: &mut PuzzleContext,
) -> Result<()> {
    let work = findings.unlisted().saturating_mul(LISTING_EFFORT * job.survey.squares as u64);
    if let Some(cycles) = frontier.count(work, meter)? {
        findings.know_total(cycles.saturating_mul(clues.tours_per_cycle(&job.task)));
    }
    Ok(())
}

/// Says whether the board is small enough for exhaustive search.
fn build_graph(
    graph: &mut Graph,
    PuzzleContext { job, meter, .. }: &mut PuzzleContext,
) -> Result<bool> {
    let is_small_enough =
        ExhaustiveSearch::can_take(job.survey.squares.saturating_mul(job.task.max_degree()));
    is_small_enough.then(|| graph.build(&job.task, meter)).transpose().map(|_| is_small_enough)
}
