//! The methods for clues anywhere on the board, which take ever longer turns.
//!
//! | method | is best for |
//! |---|---|
//! | [`Blanks`] | a puzzle of many clues and few blanks |
//! | [`Learner`] | a larger one |
//! | [`Lister`] | few clues or waypoints on a small board; it alone can finish any puzzle |
//! | [`Walker`] | few clues on a large board; it proves nothing |

use super::blanks::Blanks;
use super::findings::{Findings, Method};
use super::learner::{Learner, Outcome};
use super::lister::{Lister, Turn};
use super::reading::Clues;
use super::walker::Walker;
use crate::base::{Grow, Lazy, Meter, Point, Result, Rng, Sink};
use crate::tour::finder::{Finder, Job};
use crate::tour::graph::Graph;

/// The work of the first turn: so many units, and so many more for each square.
const FIRST_TURN: u64 = 30_000;
const FIRST_TURN_A_SQUARE: u64 = 300;
/// With a number on one square in so many, numbering the blanks beats deciding leaps by far, and its
/// turns are so many times as long.
const DENSE: usize = 12;
const DENSE_SHARE: u64 = 24;

/// What the methods of one query share.
pub(super) struct Run<'a, 'm> {
    pub job: Job<'a>,
    pub clues: &'a Clues,
    pub findings: &'a mut Findings,
    pub finder: &'a mut Finder,
    pub rng: &'a mut Rng,
    pub meter: &'a mut Meter<'m>,
}

#[derive(Debug, Default)]
pub(super) struct Methods {
    pub lister: Lister,
    blanks: Lazy<Blanks>,
    learner: Lazy<Learner>,
    walker: Walker,
    tour: Vec<Point>,
}

impl Methods {
    /// Finds all the tours that are wanted, or all that there are. The graph is of the whole board.
    pub fn list(&mut self, graph: &Graph, run: &mut Run) -> Result<()> {
        let (clues, squares) = (run.clues, run.job.survey.squares);
        let is_dense = DENSE * clues.numbered.len() >= squares && clues.waypoints.is_empty();
        let share = if is_dense { DENSE_SHARE } else { 1 };
        let mut units = FIRST_TURN + FIRST_TURN_A_SQUARE * squares as u64;
        let (has_few_blanks, mut can_learn, mut has_tour) = (Blanks::can_take(clues), false, false);
        if has_few_blanks {
            self.blanks.get()?.begin(graph, clues, run.rng, run.meter)?;
            // Only the lister varies its tours, so then that goes first.
            if !run.job.is_shuffled && self.fill_blanks(graph, units * share, run)? {
                return Ok(());
            }
        }
        self.lister.begin(graph, clues, run.meter)?;
        if !has_few_blanks && clues.has_inner_numbers() {
            let learner = self.learner.get()?;
            can_learn = self.lister.list_options(&mut learner.options, run.meter)?;
            can_learn.then(|| learner.begin(run.meter)).transpose()?;
        }
        loop {
            let turn = Turn { graph, clues, units, is_shuffled: run.job.is_shuffled };
            if can_learn && self.learn(graph, units.saturating_mul(share), run)?
                || run.findings.turn_to(Method::Leaps)
                    && self.lister.search(turn, run.findings, run.rng, run.meter)?
            {
                return Ok(());
            }
            has_tour = has_tour || self.tour_between_ends(graph, units / 2, run)?;
            units = units.saturating_add(units / 2);
            if has_tour && !is_dense && Walker::can_take(clues) && self.walk(graph, units, run)?
                || has_few_blanks && self.fill_blanks(graph, units.saturating_mul(share), run)?
            {
                return Ok(());
            }
        }
    }

    // Each of these turns says whether the query is answered.

    fn fill_blanks(&mut self, graph: &Graph, units: u64, run: &mut Run) -> Result<bool> {
        Ok(run.findings.turn_to(Method::Numbers)
            && self.blanks.get()?.search((graph, run.clues), units, run.findings, run.meter)?)
    }

    fn learn(&mut self, graph: &Graph, units: u64, run: &mut Run) -> Result<bool> {
        let Run { clues, findings, meter, .. } = run;
        let (learner, deadline) = (self.learner.get()?, meter.deadline_after(units));
        while findings.wants_more() && findings.turn_to(Method::Numbers) {
            match learner.search(deadline, meter)? {
                Outcome::Solved => {}
                outcome => return Ok(outcome == Outcome::Exhausted),
            }
            meter.spend(clues.length().into())?;
            self.tour.clear_for(clues.length() as usize)?;
            self.lister.cells(learner.squares(), |cell| self.tour.push_reserved(graph.point(cell)));
            if graph.ends().is_cycle() {
                self.tour.rotate_right(clues.numbered[0].visit as usize - 1);
            }
            if clues.has_waypoints_in_order(&self.tour, meter)? {
                findings.add_listed([&self.tour, &[]], meter)?;
            }
            learner.exclude_solution(meter)?;
        }
        Ok(!findings.wants_more())
    }

    fn walk(&mut self, graph: &Graph, units: u64, run: &mut Run) -> Result<bool> {
        let Run { clues, findings, rng, meter, .. } = run;
        let deadline = meter.deadline_after(units);
        while findings.wants_more()
            && findings.has_noted_all()
            && self.walker.walk((graph, clues), deadline, &mut self.tour, rng, meter)?
        {
            findings.add_drawn([&self.tour, &[]], meter)?;
        }
        Ok(!findings.wants_more())
    }

    /// The finder knows only the clues at the ends, but has the stronger proofs. Says whether it
    /// found a tour instead, which the walker then starts from.
    fn tour_between_ends(&mut self, graph: &Graph, units: u64, run: &mut Run) -> Result<bool> {
        let Run { job, clues, finder, rng, meter, .. } = run;
        self.tour.begin(job.survey.squares)?;
        let is_found =
            finder.write_within(&clues.at_the_ends(job.task), units, &mut self.tour, rng, meter)?;
        if is_found && Walker::can_take(clues) {
            clues.orient(&mut self.tour, meter)?;
            self.walker.begin(graph, clues, &self.tour, meter)?;
        }
        Ok(is_found)
    }
}
