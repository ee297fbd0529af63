//! Plans for fields and ranges, and for ways that are read off a field.

use super::{Handover, Plan, Planner, Solver, Successor, WayQuestion};
use crate::base::{Point, Rect};
use crate::graph::{Direction, Features, Jumps, MoveGraph};
use crate::map::Cell;
use crate::search::field::{self, GoalCosts};
use crate::search::range;

/// Narrower boards would be mostly margin to bitboards.
const MIN_SIDE_FOR_BITBOARDS: u32 = 16;
/// A field is set up for the whole board, which a short way does not repay.
const MIN_GAP_FOR_FIELD: u64 = 16;
/// Above this, a field that was not asked for would take too much memory.
const MAX_SQUARES_FOR_A_FIELD: usize = 1 << 22;
/// On dear ground A* labels so much of the board for a far way that a field takes no more memory.
const MAX_SQUARES_ON_DEAR_GROUND: usize = 1 << 26;
/// About the least work of a search for one end.
const LEAST_SEARCH_WORK: u64 = 32;
/// The fast field solvers list all gates first, without a pause.
const MAX_LISTED_WORMHOLES: usize = 1 << 16;
/// On a board of up to so many squares, any range is counted within seconds.
const ALWAYS_COUNTED: u64 = 1 << 24;
/// On a larger one, so much work may go into counting by a search, or by words.
const MOST_WORK_BY_SEARCH: u64 = 1 << 24;
const MOST_WORK_BY_WORDS: u64 = 1 << 28;
/// On open ground most ranges that would take longer are known beforehand, and refused at once.
const MOST_WORK_ON_OPEN_GROUND: u64 = 1 << 26;
/// A count by words sets up so many squares in one step of work.
const SET_UP_PER_STEP: u64 = 256;

/// How to count a range that outgrows its buffer.
#[derive(Clone, Copy)]
pub(in crate::search) struct CountPlan {
    /// The work that the search may go on for.
    pub search_work: u64,
    /// What then counts the range. Without it the range is refused.
    pub by_words: Option<Plan>,
    /// The work after which that refuses it too.
    pub word_work: u64,
}

/// How to find the costs between one square and many at once.
#[derive(Clone, Copy)]
pub(in crate::search) struct FloodPlan {
    pub plan: Plan,
    /// About how much work that is.
    work: u64,
}

impl FloodPlan {
    /// Whether to flood now, rather than search for each of the `left` ends. `searched` ends have
    /// taken `spent` steps so far, and the dearest of them `dearest`.
    pub fn beats_searches(self, left: u64, searched: u64, spent: u64, dearest: u64) -> bool {
        let each = spent.checked_div(searched).unwrap_or(LEAST_SEARCH_WORK);
        left > 1 && left.saturating_mul(each) > self.work.max(dearest)
    }
}

impl Planner {
    /// How to find the costs of all squares.
    pub(in crate::search) fn for_field(
        self,
        graph: &MoveGraph,
        goals: GoalCosts,
        direction: Direction,
    ) -> Plan {
        let is_roomy = || graph.width().min(graph.height()) >= MIN_SIDE_FOR_BITBOARDS;
        if wormhole_count(graph) > MAX_LISTED_WORMHOLES.min(graph.area()) {
            Plan::GENERAL
        } else if field::suits_bitboards(graph, goals) && self.picks(Solver::Bitboards, is_roomy) {
            Solver::Bitboards.because("every step costs the same")
        } else if field::suits_buckets(graph, direction) && self.picks(Solver::Buckets, || true) {
            Solver::Buckets.because("the moves are plain")
        } else {
            Plan::GENERAL
        }
    }

    /// The fast solver, if any, for a field from one square of a graph without jumps.
    fn field_from_one(self, graph: &MoveGraph, direction: Direction) -> Option<Plan> {
        let plan =
            graph.jumps().is_none().then(|| self.for_field(graph, GoalCosts::ONE_FREE, direction));
        plan.filter(|plan| plan.solver != Solver::General)
    }

    /// A field off which to read a way, if that may beat the `search` that would find it otherwise.
    pub(super) fn field_for_way(
        self,
        graph: &MoveGraph,
        question: WayQuestion,
        search: Solver,
    ) -> Option<Handover> {
        let (&[goal], Solver::General) = (question.goals, search) else { return None };
        let plan = self.field_from_one(graph, Direction::Inward)?;
        let (columns, rows) = question.start.gap(goal.at);
        let gap = u64::from(columns.max(rows));
        let is_far = gap >= MIN_GAP_FOR_FIELD && 128 * gap * gap >= graph.area() as u64;
        let after_steps = match plan.solver {
            _ if self.forced.is_some() => 0,
            // A fifth or so of what the bitboards take.
            Solver::Bitboards if graph.area() <= MAX_SQUARES_FOR_A_FIELD => {
                256 + graph.area() as u64 / 96
            }
            _ if is_far && graph.is_mostly_dear() && graph.area() <= MAX_SQUARES_ON_DEAR_GROUND => {
                0
            }
            _ => return None,
        };
        Some(Handover { after_steps, to: Successor::Solver(plan) })
    }

    /// How to flood between one square and some others.
    pub(in crate::search) fn for_many(
        self,
        graph: &MoveGraph,
        one: Point,
        others: &[Point],
        direction: Direction,
    ) -> FloodPlan {
        let gaps = others.iter().map(|&at| graph.shape().gap(graph.cell(one), graph.cell(at)));
        let radius = gaps.map(|(columns, rows)| columns.max(rows)).max().unwrap_or(0);
        let side = |whole: u32| u64::from(whole.min(2 * radius + 1));
        let work = 3 * side(graph.width()) * side(graph.height());
        let by_search = FloodPlan { plan: self.for_flood(graph), work };
        // A field covers the whole board, however near the others are.
        let fits =
            graph.area() <= MAX_SQUARES_FOR_A_FIELD && graph.dearest_walk() < u32::MAX.into();
        let by_field = self.field_from_one(graph, direction).filter(|_| fits).map(|plan| {
            let share = if plan.solver == Solver::Bitboards { 3 } else { 1 };
            FloodPlan { plan, work: graph.area() as u64 / share }
        });
        by_field.filter(|by_field| by_field.work < by_search.work).unwrap_or(by_search)
    }

    /// How to list the squares within a cost.
    pub(in crate::search) fn for_range(
        self,
        graph: &MoveGraph,
        start: Cell,
        max_cost: u64,
    ) -> Plan {
        // Each wormhole within the range may take another window.
        let has_few_gates = || {
            let side = 2 * (max_cost / graph.least_move()) as usize + 1;
            wormhole_count(graph) / 4 <= graph.area() / (side * side)
        };
        if range::suits_window(graph, start, max_cost) && self.picks(Solver::Window, has_few_gates)
        {
            Solver::Window.because("the range is a few steps wide")
        } else {
            self.for_flood(graph)
        }
    }

    pub(in crate::search) fn for_count(self, graph: &MoveGraph, max_cost: u64) -> CountPlan {
        let ignores_costs =
            max_cost >= graph.dearest_way() && !graph.features().has_any(Features::MOVEMENT_POINTS);
        let by_words = (ignores_costs && self.picks(Solver::Bitboards, || true))
            .then_some(Solver::Bitboards.because("the range has no limit, and is only counted"));
        let area = graph.area() as u64;
        let search_work = match by_words {
            Some(_) => area / SET_UP_PER_STEP,
            None => counting_work(area, MOST_WORK_BY_SEARCH),
        };
        CountPlan { search_work, by_words, word_work: counting_work(area, MOST_WORK_BY_WORDS) }
    }

    /// The work that open ground may spend on the squares of a range for which there is no room.
    pub(in crate::search) fn work_for_counting(self, extent: Rect) -> u64 {
        counting_work(extent.area(), MOST_WORK_ON_OPEN_GROUND)
    }
}

fn counting_work(area: u64, on_a_large_board: u64) -> u64 {
    if area <= ALWAYS_COUNTED { u64::MAX } else { on_a_large_board }
}

fn wormhole_count(graph: &MoveGraph) -> usize {
    graph.jumps().map_or(0, Jumps::wormhole_count)
}
