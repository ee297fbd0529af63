//! A* from one square to the best of some goals: the [best-first search](super::best_first), and
//! the tests that end it.

use super::best_first::{BestFirst, Frontier, Heuristic, NoHeuristic, Visit};
use super::goals::{Goals, RankedGoal};
use super::jump_points::{GoalLines, JumpPoints};
use super::reachability::{CutOffTest, Verdict};
use super::target::{Found, Outcome, Problem, Storage, Target};
use super::{Direction, Solver};
use crate::base::{Meter, Result};
use crate::graph::MoveGraph;
use crate::mover::GridView;

#[derive(Default)]
pub(super) struct AStar {
    frontier: Frontier,
    goal_lines: GoalLines,
    best: Option<Found>,
    /// The work that it may still do before it leaves the question undecided.
    budget: u64,
}

/// One call of a search, which may be the first or carry on from a pause.
#[derive(Clone, Copy)]
pub(super) struct Attempt<'a> {
    pub grid: GridView<'a>,
    pub graph: &'a MoveGraph<'a>,
    pub problem: Problem,
    pub is_resuming: bool,
}

impl AStar {
    /// The labels of the last search.
    pub fn labels(&self) -> &Frontier {
        &self.frontier
    }

    /// The same engine without a heuristic, which is Dijkstra's algorithm.
    pub fn flood<'a, 'm>(
        &'a mut self,
        graph: &'a MoveGraph<'a>,
        direction: Direction,
        meter: &'a mut Meter<'m>,
    ) -> BestFirst<'a, 'm, NoHeuristic> {
        BestFirst::new(&mut self.frontier, graph, NoHeuristic, meter).spreading(direction)
    }

    /// Searches for a target that was aimed at, move by move or with [`Solver::JumpPoints`] run by
    /// run, for at most `budget` steps in all. It may pause.
    pub fn search(
        &mut self,
        attempt: Attempt,
        target: &mut Target,
        (solver, budget): (Solver, u64),
        meter: &mut Meter,
    ) -> Result<Outcome> {
        let Attempt { grid, graph, problem, is_resuming } = attempt;
        let Target { goals, subgoals, cut_off, .. } = target;
        let (start, stops) = (graph.cell(problem.start), grid.stops());
        let stops = stops.filter(|_| solver == Solver::JumpPoints);
        if !is_resuming {
            (self.best, self.budget) = (None, budget);
            if stops.is_some() {
                self.goal_lines.set(graph, start, &goals.list, meter)?;
            }
        }
        let Self { frontier, goal_lines, best, budget } = self;
        let search = &mut BestFirst::new(frontier, graph, subgoals, meter);
        let mut run = Run { attempt, goals, cut_off, best, budget };
        match stops.map(|stops| JumpPoints::new(graph, stops, goal_lines)) {
            Some(points) if points.has_diagonals() => {
                run.until_done(search, |search, visit| points.expand::<true, _>(search, visit))
            }
            Some(points) => {
                run.until_done(search, |search, visit| points.expand::<false, _>(search, visit))
            }
            None => run.until_done(search, |search, visit| search.expand(visit)),
        }
    }

    /// Searches to the end under another heuristic. `expand` tries the moves from a cell. It may pause.
    pub fn search_by<'a, 'm, H: Heuristic>(
        &'a mut self,
        attempt: Attempt<'a>,
        target: &mut Target,
        heuristic: H,
        meter: &'a mut Meter<'m>,
        expand: impl FnMut(&mut BestFirst<'a, 'm, H>, Visit) -> Result<()>,
    ) -> Result<Outcome> {
        if !attempt.is_resuming {
            (self.best, self.budget) = (None, u64::MAX);
        }
        let Self { frontier, best, budget, .. } = self;
        let Target { goals, cut_off, .. } = target;
        let search = &mut BestFirst::new(frontier, attempt.graph, heuristic, meter);
        Run { attempt, goals, cut_off, best, budget }.until_done(search, expand)
    }
}

/// Watches a search for the best goal, and for a proof that there is none.
struct Run<'a> {
    attempt: Attempt<'a>,
    goals: &'a Goals,
    cut_off: &'a mut CutOffTest,
    best: &'a mut Option<Found>,
    budget: &'a mut u64,
}

impl Run<'_> {
    // Each kind of search keeps its hot loop to itself.
    #[inline(never)]
    fn until_done<'a, 'm, H: Heuristic>(
        &mut self,
        search: &mut BestFirst<'a, 'm, H>,
        mut expand: impl FnMut(&mut BestFirst<'a, 'm, H>, Visit) -> Result<()>,
    ) -> Result<Outcome> {
        let Attempt { graph, problem, is_resuming, .. } = self.attempt;
        if !is_resuming {
            search.begin(graph.cell(problem.start), problem.max_cost)?;
        }
        let deadline = search.meter.deadline_after(*self.budget);
        let keep_budget = |meter: &Meter, budget: &mut u64| {
            *budget = deadline.saturating_sub(meter.spent());
        };
        while let Some(visit) =
            search.next().inspect_err(|_| keep_budget(search.meter, self.budget))?
        {
            if search.meter.spent() > deadline {
                return Ok(Outcome::Undecided);
            }
            if let Some(goal) = self.goals.at(graph, visit.cell)
                && self.is_last_arrival(search, visit, goal)
            {
                break;
            }
            if self.cut_off.is_due() && self.is_cut_off(search)? {
                break;
            }
            if self.best.is_none_or(|best| may_tie(search, visit, best)) {
                expand(search, visit)?;
            }
        }
        Ok(Outcome::Settled(*self.best))
    }

    fn is_cut_off<H: Heuristic>(&mut self, search: &mut BestFirst<H>) -> Result<bool> {
        let Attempt { grid, graph, .. } = self.attempt;
        let is_labelled = |cell| search.frontier.label(graph, cell).is_some();
        Ok(self.best.is_none()
            && self.cut_off.work(grid, graph, &self.goals.list, &is_labelled, search.meter)?
                == Verdict::CutOff)
    }

    /// Notes a way to a goal, and says whether no other can be better.
    #[cold]
    fn is_last_arrival<H: Heuristic>(
        &mut self,
        search: &mut BestFirst<H>,
        visit: Visit,
        goal: RankedGoal,
    ) -> bool {
        let found = Found { goal, cost: visit.cost(), storage: Storage::Labels };
        let is_wanted = found.beats(*self.best) && found.total() <= search.max_cost();
        if !is_wanted || !search.graph.may_stop(visit.index) {
            return false;
        }
        *self.best = Some(found);
        search.limit_cost(found.total());
        if self.attempt.problem.wants_all_ties || found.total() > search.least_cost() {
            return false;
        }
        // Only an earlier goal at the same total can still win.
        search.heuristic.forget_goals_from(goal.rank);
        goal.rank == self.goals.list[0].rank
    }
}

#[cold]
fn may_tie<H: Heuristic>(search: &mut BestFirst<H>, visit: Visit, best: Found) -> bool {
    let (estimate, _) = search.heuristic.estimate(search.graph, visit.cell);
    estimate.saturating_add(visit.cost()) <= best.total()
}
