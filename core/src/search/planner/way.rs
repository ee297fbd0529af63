//! Plans for the way from one square to the best of some goals.

use super::{Plan, Planner, Solver};
use crate::base::Point;
use crate::graph::{Features, MoveGraph};
use crate::mover::GridView;
use crate::piece::Metric;
use crate::search::goals::RankedGoal;
use crate::search::{Scene, breadth_first, jump_points, open};

/// From this width and height, a board's edges lengthen a knight's way only out of a corner.
const ROOMY_FOR_KNIGHT: u64 = 5;
/// With more wormholes than this, listing them as goals may take longer than finding the nearest.
const FEW_WORMHOLES: usize = 64;
/// Goals are checked before the search if there are no more than this, and one more for each square
/// within the gap to the nearest. That keeps the checks cheaper than the search.
const CHECKED_GOALS: usize = 64;
/// About the work of checking a goal, and of aiming a faster solver at it.
const STEPS_PER_CHECK: u64 = 8;
/// More goals than this are never checked, and so are left to A*. Jump point search would be slow with
/// them, since each scan reads all the goals of its line.
const MOST_CHECKED_GOALS: usize = 1 << 14;
/// A breadth-first search sets up a byte for every square, which a new search must not wait long for.
const MAX_SQUARES_FOR_BREADTH_FIRST: usize = 1 << 22;

#[derive(Clone, Copy)]
pub(in crate::search) struct WayQuestion<'a> {
    pub start: Point,
    /// At least one.
    pub goals: &'a [RankedGoal],
    /// Whether the goals have been checked, so that none is a wall. Only then can a fast solver answer.
    pub are_goals_checked: bool,
    pub may_jump: bool,
    /// Every cell of every cheapest way must get a label.
    pub wants_all_ties: bool,
}

#[derive(Clone, Copy)]
pub(in crate::search) struct WayPlan {
    /// Whether to try the straight line first, which needs no search if it is clear.
    pub straight_walk: Option<Plan>,
    /// A*, jump point search or the search under movement points.
    pub search: Plan,
    /// What follows if the search has not finished soon.
    pub handover: Option<Handover>,
}

/// Work with a high fixed cost, which a short search does not repay.
#[derive(Clone, Copy)]
pub(in crate::search) struct Handover {
    /// The work to allow the search first; 0 skips it.
    pub after_steps: u64,
    pub to: Successor,
}

#[derive(Clone, Copy)]
pub(in crate::search) enum Successor {
    /// The index, or a field.
    Solver(Plan),
    /// A check of every goal, and a new plan for those that pass.
    CheckOfGoals,
}

/// How to find the costs between many pairs.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::search) enum BatchPlan {
    /// The metric gives them all, in vector lanes.
    Metric,
    /// The same, but for a knight's way to a diagonal neighbour, which may start or end in a corner.
    MetricOutsideCorners,
    /// One by one, since each takes too little time for pairs to share work.
    EachPair,
    /// Pairs that share a square share a search.
    Grouped,
}

impl Planner {
    /// Whether the ground is open, so that no square has to be searched.
    pub fn is_open(self, grid: GridView, features: Features) -> bool {
        features.are_within(open::SUPPORTED)
            && (self.picks(Solver::Formula, || true) || grid.shape().is_err())
    }

    /// Whether ways under these rules are searched by jump points, so that marks need its bitmaps.
    pub fn uses_jump_points(self, grid: GridView, features: Features) -> bool {
        jump_points::supports(grid, features)
            && self.picks(Solver::JumpPoints, || is_mostly_even(grid))
    }

    /// Whether to check the goals before any search. If they are many and one is near, a plain
    /// search is likely to end before a faster one has read them all.
    pub(in crate::search) fn checks_goals_first(self, start: Point, goals: &[RankedGoal]) -> bool {
        let least_gap = goals.len().saturating_sub(CHECKED_GOALS).isqrt();
        let is_far = |goal: &RankedGoal| {
            let (columns, rows) = start.gap(goal.at);
            columns.max(rows) as usize >= least_gap
        };
        let pays = || least_gap == 0 || self.forced.is_some() || goals.iter().all(is_far);
        goals.len() <= MOST_CHECKED_GOALS && pays()
    }

    pub(in crate::search) fn for_way(
        self,
        grid: GridView,
        graph: &MoveGraph,
        question: WayQuestion,
    ) -> WayPlan {
        let search = self.for_flood(graph);
        if search.solver == Solver::Turns || question.wants_all_ties {
            return WayPlan { straight_walk: None, search, handover: None };
        }
        if !question.are_goals_checked {
            let after_steps = STEPS_PER_CHECK * question.goals.len() as u64;
            let handover = Some(Handover { after_steps, to: Successor::CheckOfGoals })
                .filter(|_| question.goals.len() <= MOST_CHECKED_GOALS);
            return WayPlan { straight_walk: None, search, handover };
        }
        let straight_walk = (question.goals.len() == 1 && self.picks(Solver::Formula, || true))
            .then_some(Solver::Formula.because("the straight line is clear"));
        let search = self.for_jump_points(grid, graph).unwrap_or(search);
        #[cfg(feature = "index")]
        if let handover @ Some(_) = self.index_for_way(grid, graph, question, search.solver) {
            return WayPlan { straight_walk, search, handover };
        }
        let handover = self.field_for_way(graph, question, search.solver);
        WayPlan { straight_walk, search, handover }
    }

    fn for_jump_points(self, grid: GridView, graph: &MoveGraph) -> Option<Plan> {
        self.uses_jump_points(grid, graph.features())
            .then_some(Solver::JumpPoints.because("most of the ground is even"))
    }

    /// The solver that finds the way to a mask directly, if one can.
    pub(in crate::search) fn for_mask(self, graph: &MoveGraph) -> Option<Plan> {
        let is_small = || graph.area() <= MAX_SQUARES_FOR_BREADTH_FIRST;
        (breadth_first::supports(graph) && self.picks(Solver::BreadthFirst, is_small))
            .then_some(Solver::BreadthFirst.because("every step costs the same"))
    }

    /// The search that can settle cell after cell under any rules.
    pub(in crate::search) fn for_flood(self, graph: &MoveGraph) -> Plan {
        if graph.features().has_any(Features::MOVEMENT_POINTS) {
            Solver::Turns.because("the unit has movement points")
        } else {
            Plan::GENERAL
        }
    }

    /// Whether to look for a way of one or two straight runs before labelling every cheapest way.
    pub(in crate::search) fn tries_two_runs(self, graph: &MoveGraph, start: Point) -> bool {
        crate::search::two_runs::supports(graph, graph.cell(start))
            && self.picks(Solver::Formula, || true)
    }

    pub(in crate::search) fn for_batch(self, scene: &Scene) -> BatchPlan {
        let (grid, extent) = (scene.grid, scene.grid.extent());
        let is_bare = scene.features.are_within(open::SUPPORTED_OFF_THE_EDGES)
            && self.picks(Solver::Formula, || true);
        if scene.open_metric().is_some() {
            BatchPlan::Metric
        } else if is_bare
            && matches!(grid.metric(), Metric::Knight)
            && extent.width().min(extent.height()) >= ROOMY_FOR_KNIGHT
        {
            BatchPlan::MetricOutsideCorners
        } else if is_bare || (scene.is_open() && grid.wormholes().networks_in_use() <= 1) {
            BatchPlan::EachPair
        } else {
            BatchPlan::Grouped
        }
    }

    /// How many cells a flood may settle in search of the nearest wormhole, before A* to all of
    /// them takes over. That is about as much work as listing them as goals.
    pub(in crate::search) fn cells_before_listing(self, wormholes: usize) -> usize {
        if wormholes > FEW_WORMHOLES { wormholes / 4 } else { 0 }
    }
}

/// Where many cells are irregular, jump point search has little to run over.
fn is_mostly_even(grid: GridView) -> bool {
    grid.stops().is_some_and(|stops| 4 * stops.irregular_count() <= grid.open_place_count())
}
