//! When to build an index, and when to use it.

use super::{Handover, Plan, Planner, Solver, Successor, WayQuestion};
use crate::base::{Point, Rect};
use crate::graph::{Features, MoveGraph};
use crate::mover::GridView;
use crate::search::goals::RankedGoal;
use crate::search::indexed;

/// Without one of these, a formula or a straight walk beats any index.
const OBSTACLES: Features = Features::of(&[
    Features::WALLS,
    Features::UNEVEN_TERRAIN,
    Features::EDGES,
    Features::WORMHOLES,
]);
/// Each cluster of goals takes a climb of its own, and the index does not pause between them.
const MAX_CLUSTERS: u64 = 128;
const MAX_GOALS: usize = 1 << 13;
/// Nearer than this, a plain search is likely to be quicker. It is also about a leaf's width.
const NEAR: u32 = 16;
/// About the work of reading one way from the index, and what each square of the gap adds.
const INDEX_WORK: u64 = 1000;
const WORK_PER_SQUARE: u64 = 32;
/// Ground is open if jump point search scans so many squares at a time. It then beats the index
/// across about so many scans.
const OPEN_SCAN: u32 = 32;
const SCANS_ON_OPEN_GROUND: u32 = 16;
/// From so many squares on, it is quicker to work out the costs of whole nodes.
const SQUARES_FOR_A_MAP: usize = 24;

impl Planner {
    /// Whether an index may make a grid's ways quicker.
    pub fn wants_index(self, grid: GridView) -> bool {
        let features = grid.features();
        features.has_any(OBSTACLES)
            && features.are_within(indexed::SUPPORTED)
            && grid.shape().is_ok()
    }

    /// The index, if it may beat the `search` that would find the way otherwise.
    pub(super) fn index_for_way(
        self,
        grid: GridView,
        graph: &MoveGraph,
        question: WayQuestion,
        search: Solver,
    ) -> Option<Handover> {
        let WayQuestion { start, goals, may_jump, .. } = question;
        if !(may_jump && grid.index().is_usable() && goals.len() <= MAX_GOALS) {
            return None;
        }
        let clusters = count_clusters(goals);
        if !self.picks(Solver::Index, || clusters <= MAX_CLUSTERS) {
            return None;
        }
        let nearest = goals.iter().map(|goal| gap(graph, start, goal.at)).min()?;
        // A search's work grows with the square of the gap, and the index's with the clusters.
        let is_near = u64::from(nearest) < crossover(grid, search) * clusters.isqrt();
        let after_steps = match is_near && self.forced.is_none() {
            true => INDEX_WORK * clusters + WORK_PER_SQUARE * u64::from(nearest),
            false => 0,
        };
        let to = Successor::Solver(Solver::Index.because("the grid is prepared"));
        Some(Handover { after_steps, to })
    }

    /// The index, if it should give the costs between one square and many others.
    pub(in crate::search) fn index_for_many(
        self,
        grid: GridView,
        graph: &MoveGraph,
        one: Point,
        others: &[Point],
    ) -> Option<Plan> {
        let pays = || {
            others.len() >= SQUARES_FOR_A_MAP
                && others.iter().any(|&at| gap(graph, one, at) >= NEAR)
        };
        (indexed::knows_costs(grid, graph) && self.picks(Solver::Index, pays))
            .then_some(Solver::Index.because("the grid is prepared, and the squares are many"))
    }
}

/// The gap from which the index should beat a search for one goal. Open ground makes jump point
/// search quick, and the index slow because its separators are long. A long leap does both too.
fn crossover(grid: GridView, search: Solver) -> u64 {
    let scan = if search == Solver::JumpPoints { grid.index().mean_scan } else { 0 };
    let gap = if scan >= OPEN_SCAN { SCANS_ON_OPEN_GROUND * scan } else { NEAR.max(2 * scan) };
    u64::from(gap) * u64::from(grid.piece().reach()).pow(2)
}

/// About how many of the index's leaves the goals lie in: no more than their box has room for, nor
/// than the times that their list moves far.
fn count_clusters(goals: &[RankedGoal]) -> u64 {
    let around = Rect::around(goals.iter().map(|goal| Rect::new(goal.at, goal.at)));
    let leaves = |length: u64| length.div_ceil(NEAR.into());
    let is_far = |pair: &&[RankedGoal]| {
        let (columns, rows) = pair[0].at.gap(pair[1].at);
        columns.max(rows) >= NEAR / 2
    };
    let far_moves = goals.windows(2).filter(is_far).count() as u64;
    (leaves(around.width()) * leaves(around.height())).min(1 + far_moves)
}

fn gap(graph: &MoveGraph, one: Point, other: Point) -> u32 {
    let (columns, rows) = graph.shape().gap(graph.cell(one), graph.cell(other));
    columns.max(rows)
}
