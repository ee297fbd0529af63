//! A portfolio of methods for clues anywhere on the board, which take ever longer turns.
//!
//! | method | is best for |
//! |---|---|
//! | [`BlankSearch`] | a puzzle of many clues and few blanks |
//! | [`Cdcl`] | a larger one |
//! | [`LeapSearch`] | few clues or waypoints on a small board; it alone can finish any puzzle |
//! | [`BackbiteSearch`] | few clues on a large board; it proves nothing |

use super::backbite_search::BackbiteSearch;
use super::blanks::BlankSearch;
use super::cdcl::{Cdcl, CdclOutcome};
use super::findings::{Findings, SearchKind};
use super::leap_search::{LeapSearch, LeapTurn};
use super::reading::Clues;
use crate::base::{Grow, Lazy, Meter, Point, Result, Rng, Sink};
use crate::tour::finder::{Finder, Job};
use crate::tour::graph::Graph;

/// The work of the first turn: so many steps, and so many more for each square.
const FIRST_TURN: u64 = 30_000;
const FIRST_TURN_PER_SQUARE: u64 = 300;
/// With a number on one square in so many, numbering the blanks beats deciding leaps by far, and
/// its turns are so many times as long.
const DENSE: usize = 12;
const DENSE_SHARE: u64 = 24;

/// What the methods of one query share.
pub(super) struct PuzzleContext<'a, 'm> {
    pub job: Job<'a>,
    pub clues: &'a Clues,
    pub findings: &'a mut Findings,
    pub finder: &'a mut Finder,
    pub rng: &'a mut Rng,
    pub meter: &'a mut Meter<'m>,
}

#[derive(Debug, Default)]
pub(super) struct PuzzlePortfolio {
    pub leap_search: LeapSearch,
    blanks: Lazy<BlankSearch>,
    cdcl: Lazy<Cdcl>,
    backbite_search: BackbiteSearch,
    tour: Vec<Point>,
}

impl PuzzlePortfolio {
    /// Finds all the tours that are wanted, or all that there are. The graph is of the whole board.
    pub fn list(&mut self, graph: &Graph, context: &mut PuzzleContext) -> Result<()> {
        let (clues, squares) = (context.clues, context.job.survey.squares);
        let is_dense = DENSE * clues.numbered.len() >= squares && clues.waypoints.is_empty();
        let share = if is_dense { DENSE_SHARE } else { 1 };
        let mut work = FIRST_TURN + FIRST_TURN_PER_SQUARE * squares as u64;
        let has_few_blanks = BlankSearch::can_take(clues);
        let mut can_learn = false;
        let mut has_tour = false;
        if has_few_blanks {
            self.blanks.get()?.begin(graph, clues, context.rng, context.meter)?;
            // Only the search of the leaps varies its tours, so then that goes first.
            if !context.job.is_shuffled && self.fill_blanks(graph, work * share, context)? {
                return Ok(());
            }
        }
        self.leap_search.begin(graph, clues, context.meter)?;
        if !has_few_blanks && clues.has_inner_numbers() {
            let cdcl = self.cdcl.get()?;
            can_learn = self.leap_search.list_options(&mut cdcl.options, context.meter)?;
            can_learn.then(|| cdcl.begin(context.meter)).transpose()?;
        }
        loop {
            let turn = LeapTurn { graph, clues, work, is_shuffled: context.job.is_shuffled };
            if can_learn && self.learn(graph, work.saturating_mul(share), context)?
                || context.findings.turn_to(SearchKind::Leaps)
                    && self.leap_search.search(
                        turn,
                        context.findings,
                        context.rng,
                        context.meter,
                    )?
            {
                return Ok(());
            }
            has_tour = has_tour || self.tour_between_ends(graph, work / 2, context)?;
            work = work.saturating_add(work / 2);
            if has_tour
                && !is_dense
                && BackbiteSearch::can_take(clues)
                && self.walk(graph, work, context)?
                || has_few_blanks && self.fill_blanks(graph, work.saturating_mul(share), context)?
            {
                return Ok(());
            }
        }
    }

    // Each of these turns says whether the query is answered.

    fn fill_blanks(
        &mut self,
        graph: &Graph,
        work: u64,
        context: &mut PuzzleContext,
    ) -> Result<bool> {
        Ok(context.findings.turn_to(SearchKind::Numbers)
            && self.blanks.get()?.search(
                graph,
                context.clues,
                work,
                context.findings,
                context.meter,
            )?)
    }

    fn learn(&mut self, graph: &Graph, work: u64, context: &mut PuzzleContext) -> Result<bool> {
        let PuzzleContext { clues, findings, meter, .. } = context;
        let (cdcl, deadline) = (self.cdcl.get()?, meter.deadline_after(work));
        while findings.wants_more() && findings.turn_to(SearchKind::Numbers) {
            match cdcl.search(deadline, meter)? {
                CdclOutcome::Solved => {}
                outcome => return Ok(outcome == CdclOutcome::Exhausted),
            }
            meter.spend(clues.length().into())?;
            self.tour.clear_for(clues.length() as usize)?;
            self.leap_search
                .cells(cdcl.squares(), |cell| self.tour.push_reserved(graph.point(cell)));
            if graph.ends().is_cycle() {
                self.tour.rotate_right(clues.numbered[0].visit as usize - 1);
            }
            if clues.has_waypoints_in_order(&self.tour, meter)? {
                findings.add_listed([&self.tour, &[]], meter)?;
            }
            cdcl.exclude_solution(meter)?;
        }
        Ok(!findings.wants_more())
    }

    fn walk(&mut self, graph: &Graph, work: u64, context: &mut PuzzleContext) -> Result<bool> {
        let PuzzleContext { clues, findings, rng, meter, .. } = context;
        let deadline = meter.deadline_after(work);
        while findings.wants_more()
            && findings.has_noted_all()
            && self.backbite_search.walk(graph, clues, deadline, &mut self.tour, rng, meter)?
        {
            findings.add_drawn([&self.tour, &[]], meter)?;
        }
        Ok(!findings.wants_more())
    }

    /// The finder knows only the clues at the ends, but has the stronger proofs. Says whether it
    /// found a tour instead, which the backbite search then starts from.
    fn tour_between_ends(
        &mut self,
        graph: &Graph,
        work: u64,
        context: &mut PuzzleContext,
    ) -> Result<bool> {
        let PuzzleContext { job, clues, finder, rng, meter, .. } = context;
        self.tour.begin(job.survey.squares)?;
        let is_found =
            finder.write_within(&clues.at_the_ends(job.task), work, &mut self.tour, rng, meter)?;
        if is_found && BackbiteSearch::can_take(clues) {
            clues.orient(&mut self.tour, meter)?;
            self.backbite_search.begin(graph, clues, &self.tour, meter)?;
        }
        Ok(is_found)
    }
}
