//! Runs the plan for a way from one square to the best of some goals, or for a flood from one square.

use super::a_star::{AStar, Attempt};
use super::field::FieldSolver;
#[cfg(feature = "index")]
use super::indexed::IndexSearch;
use super::open::OpenGround;
use super::planner::{Handover, Successor, WayPlan, WayQuestion};
use super::target::{Found, Outcome, Problem, Storage, Target};
use super::turn_search::TurnSearch;
use super::way::Way;
use super::{Direction, Plan, Scene, Solver};
use crate::base::limits::NO_WAY;
use crate::base::{Meter, Pace, Point, Result};
use crate::graph::MoveGraph;
use crate::map::Cell;

/// The solvers that find ways. Every query sets up what it uses afresh unless it resumes, so one
/// that was cut short leaves no trace.
#[derive(Default)]
pub(crate) struct WayFinder {
    pub(super) target: Target,
    /// The last way that was [traced](Self::trace).
    pub(super) way: Way,
    pub(super) open_ground: OpenGround,
    pub(super) a_star: AStar,
    pub(super) turns: TurnSearch,
    pub(crate) fields: FieldSolver,
    #[cfg(feature = "index")]
    pub(super) index: IndexSearch,
    /// The solver to carry on with after a pause.
    stage: Stage,
}

#[derive(Clone, Copy, Default)]
enum Stage {
    #[default]
    NotBegun,
    CheckOfGoals,
    Search(WayPlan),
    /// A solver that took over, and the plan to return to if it leaves the question undecided.
    Rescue(Plan, WayPlan),
}

impl Stage {
    fn after_search(plan: WayPlan) -> Self {
        match plan.handover.map(|handover| handover.to) {
            Some(Successor::Solver(rescue)) => Self::Rescue(rescue, plan),
            Some(Successor::CheckOfGoals) => Self::CheckOfGoals,
            None => Self::NotBegun,
        }
    }
}

/// A cell whose cost a flood has settled, and where a way may end.
#[derive(Clone, Copy)]
pub(super) struct Reached {
    pub cell: Cell,
    pub index: usize,
    pub cost: u64,
    /// The caller's number for the network, if the last move was a jump.
    pub jump: Option<u32>,
    /// With movement points: it cannot be reached in the first turn.
    pub is_after_first_turn: bool,
}

/// How a flood goes on.
pub(super) enum Onward {
    Everywhere,
    UpTo(u64),
    Nowhere,
}

/// One call of a flood, which may be the first or carry on from a pause.
#[derive(Clone, Copy)]
pub(super) struct Flood {
    /// It is no wall.
    pub source: Cell,
    /// Inward only without movement points. Every cell is then reported, with the cost of leaving it.
    pub direction: Direction,
    pub max_cost: u64,
    pub is_resuming: bool,
}

impl Flood {
    pub fn from(source: Cell) -> Self {
        Self { source, direction: Direction::Outward, max_cost: NO_WAY, is_resuming: false }
    }
}

impl WayFinder {
    /// The cheapest way between two squares of the board.
    pub(super) fn solve_for(
        &mut self,
        scene: &Scene,
        start: Point,
        end: Point,
        meter: &mut Meter,
    ) -> Result<Option<Found>> {
        self.target.goals.set_one(end)?;
        self.solve(scene, Problem::from(start), meter)
    }

    /// The cheapest way to the target's goals. It may pause, and may drop goals that cannot be the best.
    pub(super) fn solve(
        &mut self,
        scene: &Scene,
        problem: Problem,
        meter: &mut Meter,
    ) -> Result<Option<Found>> {
        if scene.is_open() && !problem.wants_all_ties {
            scene.record(Plan::OPEN_GROUND);
            return self.open_ground.solve(scene.grid, problem, &mut self.target.goals, meter);
        }
        let graph = scene.graph()?;
        let graph = &if problem.may_jump { graph } else { graph.without_jumps() };
        let is_resuming = meter.take_resumption();
        if !is_resuming {
            self.stage = Stage::NotBegun;
        }
        let mut attempt = Attempt { grid: scene.grid, graph, problem, is_resuming };
        loop {
            if let Outcome::Settled(found) = self.advance(scene, attempt, meter)? {
                return Ok(found);
            }
            attempt.is_resuming = false;
        }
    }

    /// Runs one stage of the plan. If that leaves the question undecided, it moves on to the next.
    fn advance(&mut self, scene: &Scene, attempt: Attempt, meter: &mut Meter) -> Result<Outcome> {
        let (outcome, next) = match self.stage {
            Stage::NotBegun => {
                let (start, goals) = (attempt.problem.start, &self.target.goals.list);
                let checks_goals = scene.planner().checks_goals_first(start, goals);
                return self.begin(scene, attempt, checks_goals, meter);
            }
            Stage::CheckOfGoals => return self.begin(scene, attempt, true, meter),
            Stage::Search(plan) => {
                (self.search(scene, attempt, plan, meter)?, Stage::after_search(plan))
            }
            Stage::Rescue(rescue, plan) => {
                let next = Stage::Search(WayPlan { handover: None, ..plan });
                (self.rescue(scene, attempt, rescue, meter)?, next)
            }
        };
        self.stage = next;
        Ok(outcome)
    }

    fn begin(
        &mut self,
        scene: &Scene,
        attempt: Attempt,
        are_goals_checked: bool,
        meter: &mut Meter,
    ) -> Result<Outcome> {
        let Attempt { grid, graph, problem, .. } = attempt;
        let Problem { start, may_jump, wants_all_ties, .. } = problem;
        meter.spend(1)?;
        if !self.target.aim(grid, graph, graph.cell(start), are_goals_checked, meter)? {
            return Ok(Outcome::Settled(None));
        }
        let goals = &self.target.goals.list;
        let question = WayQuestion { start, goals, are_goals_checked, may_jump, wants_all_ties };
        let plan = scene.planner().for_way(grid, graph, question);
        if let Some(straight_walk) = plan.straight_walk
            && let Some(found) = self.walk_straight(attempt, meter)?
        {
            scene.record(straight_walk);
            return Ok(Outcome::Settled(Some(found)));
        }
        self.stage = match plan.handover {
            Some(Handover { after_steps: 0, .. }) => Stage::after_search(plan),
            _ => Stage::Search(plan),
        };
        Ok(Outcome::Undecided)
    }

    /// The way along the straight line to the only goal, if it is clear and nothing can beat it.
    fn walk_straight(&mut self, attempt: Attempt, meter: &mut Meter) -> Result<Option<Found>> {
        let Attempt { grid, graph, problem, .. } = attempt;
        let goal = self.target.goals.list[0];
        let (start, end) = (graph.cell(problem.start), graph.cell(goal.at));
        let surcharge = if start == end { 0 } else { graph.landing_surcharge(end) };
        let cost = graph.lower_bound(start, end).saturating_add(surcharge);
        let least_total = self.target.subgoals.best(graph, start).0;
        if cost == NO_WAY || cost + u64::from(goal.cost) > problem.max_cost.min(least_total) {
            return Ok(None);
        }
        if self.open_ground.walk_within_edges(grid, graph, (problem.start, goal.at), cost, meter)? {
            return Ok(Some(Found { goal, cost, storage: Storage::OpenGround }));
        }
        let is_drawn = self.way.draw(graph, grid.relaxed_metric(), (start, end), cost, meter)?;
        Ok(is_drawn.then_some(Found { goal, cost, storage: Storage::Way }))
    }

    fn search(
        &mut self,
        scene: &Scene,
        attempt: Attempt,
        plan: WayPlan,
        meter: &mut Meter,
    ) -> Result<Outcome> {
        scene.record(plan.search);
        meter.set_pace(Pace::SEARCH);
        let budget = plan.handover.map_or(u64::MAX, |handover| handover.after_steps);
        match plan.search.solver {
            Solver::Turns => {
                self.turns.search(attempt, &mut self.target, meter).map(Outcome::Settled)
            }
            solver => self.a_star.search(attempt, &mut self.target, (solver, budget), meter),
        }
    }

    fn rescue(
        &mut self,
        scene: &Scene,
        attempt: Attempt,
        plan: Plan,
        meter: &mut Meter,
    ) -> Result<Outcome> {
        scene.record(plan);
        meter.set_pace(Pace::SWEEP);
        let Self { target, way, .. } = self;
        match plan.solver {
            #[cfg(feature = "index")]
            Solver::Index => self.index.solve(attempt, target, &mut self.a_star, way, meter),
            solver => {
                let goal = target.goals.list[0];
                self.fields.find_way(attempt, goal, solver, way, meter)
            }
        }
    }

    /// Lists the squares of a way that was just found in [`Self::way`], unless the ground is open.
    pub(super) fn trace(
        &mut self,
        scene: &Scene,
        found: Found,
        meter: &mut Meter,
    ) -> Result<Found> {
        if matches!(found.storage, Storage::OpenGround | Storage::Way) {
            return Ok(found);
        }
        let graph = &scene.graph()?;
        let end = graph.cell(found.goal.at);
        match found.storage {
            Storage::TurnLabels => self.turns.trace(&mut self.way, meter),
            #[cfg(feature = "index")]
            Storage::Index => {
                self.index.trace(scene.grid, graph, end, &self.a_star, &mut self.way, meter)
            }
            _ => self.way.trace(graph, self.a_star.labels(), end, meter),
        }?;
        Ok(Found { storage: Storage::Way, ..found })
    }

    /// Reports cell after cell by rising cost, for as long as `visit` wants more. It may pause.
    pub(super) fn flood(
        &mut self,
        scene: &Scene,
        graph: &MoveGraph,
        flood: Flood,
        meter: &mut Meter,
        mut visit: impl FnMut(Reached, &mut Meter) -> Result<Onward>,
    ) -> Result<()> {
        let plan = scene.planner().for_flood(graph);
        scene.record(plan);
        if plan.solver == Solver::Turns {
            return self.turns.flood(graph, flood, meter, &mut visit);
        }
        let mut search = self.a_star.flood(graph, flood.direction, meter);
        if !flood.is_resuming {
            search.begin(flood.source, flood.max_cost)?;
        }
        while let Some(label) = search.settle()? {
            if flood.direction == Direction::Outward && !graph.may_stop(label.index) {
                continue;
            }
            let reached = Reached {
                cell: label.cell,
                index: label.index,
                cost: label.cost(),
                jump: search.frontier.network_jumped_to(graph, label),
                is_after_first_turn: false,
            };
            match visit(reached, search.meter)? {
                Onward::Everywhere => {}
                Onward::UpTo(cost) => search.limit_cost(cost),
                Onward::Nowhere => break,
            }
        }
        Ok(())
    }

    /// The cost of a cell that the last flood reported.
    pub(super) fn flooded_cost(&self, scene: &Scene, graph: &MoveGraph, cell: Cell) -> Option<u64> {
        match scene.planner().for_flood(graph).solver {
            Solver::Turns => self.turns.cost_of(graph.index(cell)),
            _ => self.a_star.labels().label(graph, cell).map(|label| label.cost()),
        }
    }
}
