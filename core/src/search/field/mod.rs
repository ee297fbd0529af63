//! The cost between every square and its cheapest goal, and the way to go from each.

mod bitboard;
mod descent;
mod dial;
mod networks;
mod one_source;
mod relax;
mod tiles;

pub(super) use networks::NetworkQueue;

use super::{Direction, FieldOptions, Goal, SLICE, Scene, Solver};
use crate::base::limits::FIELD_NO_WAY;
use crate::base::{Error, ErrorKind, Grow, Meter, Point, Result, Sink};
use crate::graph::{Features, MoveGraph};
use crate::map::Cell;
use dial::{Dial, Labels};
use fearless_simd::Level;
use std::iter::repeat_n;
use tiles::Tiles;

const COST_TOO_HIGH: Error =
    Error::new(ErrorKind::TooLarge, c"a square's cost does not fit 32 bits");
/// Above the cost of any way, and low enough to add to.
const NO_LIMIT: u64 = u64::MAX / 2;
/// Filling or copying this many values is one step of work.
const VALUES_PER_STEP: usize = 32;

/// The goals of a field.
#[derive(Clone, Copy)]
pub(crate) enum Sources<'a> {
    Squares(&'a [Point]),
    Goals(&'a [Goal]),
}

impl<'a> Sources<'a> {
    pub fn len(self) -> usize {
        match self {
            Self::Squares(squares) => squares.len(),
            Self::Goals(goals) => goals.len(),
        }
    }

    pub fn get(self, nth: usize) -> Goal {
        match self {
            Self::Squares(squares) => squares[nth].into(),
            Self::Goals(goals) => goals[nth],
        }
    }
}

/// What a field solver is asked.
#[derive(Clone, Copy)]
struct FieldTask<'a> {
    goals: Sources<'a>,
    direction: Direction,
    /// Dearer squares have no way. A square within it whose cost does not fit 32 bits is an error.
    max_cost: u64,
    /// The solver may stop once this cell has its cost. Only for a graph without jumps.
    until: Option<Cell>,
}

#[derive(Default)]
pub(crate) struct FieldSolver {
    tiles: Tiles,
    dial: Dial,
    /// Which of the two holds the present field.
    is_on_tiles: bool,
    /// Where the answer waits, if the caller's buffers are missing or may not be written yet.
    costs: Vec<u32>,
    next: Vec<u32>,
}

/// How many goals a field has, and the least and the greatest of their costs.
#[derive(Clone, Copy)]
pub(super) struct GoalCosts {
    count: usize,
    least: u32,
    most: u32,
}

impl GoalCosts {
    pub const ONE_FREE: Self = Self { count: 1, least: 0, most: 0 };

    /// Refuses a goal that is off the board.
    fn of(goals: Sources, scene: &Scene, meter: &mut Meter) -> Result<Self> {
        let (extent, count) = (scene.grid.extent(), goals.len());
        let (mut least, mut most) = (if count == 0 { 0 } else { u32::MAX }, 0);
        for first in (0..count).step_by(SLICE) {
            let slice = (first..count.min(first + SLICE)).map(|nth| goals.get(nth));
            meter.upkeep(slice.len() as u64 / 4)?;
            for goal in slice {
                (least, most) = (least.min(goal.cost), most.max(goal.cost));
                if !extent.contains(goal.at) {
                    scene.grid.check_on_board(goal.at)?;
                }
            }
        }
        Ok(Self { count, least, most })
    }
}

/// Whether breadth-first search can find a field: every way costs a whole number of equal steps.
pub(super) fn suits_bitboards(graph: &MoveGraph, goals: GoalCosts) -> bool {
    use Features as F;
    const SUPPORTED: Features = F::of(&[
        F::of(&[F::WALLS, F::TERRAIN, F::WORMHOLES, F::OBSTACLES, F::PASS_ONLY]),
        F::of(&[F::MOVE_COSTS, F::LARGE_UNIT]),
    ]);
    let (features, step) = (graph.features(), graph.least_move());
    let knows_walls = !features.has_any(F::LARGE_UNIT | F::HEXAGONS) || !graph.costs().is_empty();
    let mut fares = graph.near_gates(Direction::Outward).flatten().map(|entry| entry.cost);
    features.are_within(SUPPORTED.with(F::HEXAGONS | F::BOUNDS, features.has_any(F::HEXAGONS)))
        && goals.least == goals.most
        && knows_walls
        && (step == 1 || fares.all(|fare| fare % step == 0))
}

/// Whether a field's moves are plain steps or leaps, which take the move graph's quick loops.
pub(super) fn suits_buckets(graph: &MoveGraph, direction: Direction) -> bool {
    use Features as F;
    const SUPPORTED: Features = F::of(&[
        F::of(&[F::BOUNDS, F::WALLS, F::TERRAIN, F::UNEVEN_TERRAIN, F::EDGES, F::WORMHOLES]),
        F::of(&[F::PASS_ONLY, F::END_ONLY, F::MOVE_COSTS, F::UNEVEN_MOVE_COSTS]),
        F::of(&[F::HEXAGONS, F::LARGE_UNIT]),
    ]);
    // In a backward search, only the marks on the cell itself affect its expansion.
    let supported = SUPPORTED.with(F::BLOCKERS | F::SQUARE_TOLLS, direction == Direction::Inward);
    graph.features().are_within(supported)
        && (graph.step_rows(direction).is_some() || graph.has_plain_leaps())
        && dial::fits_ring(graph)
}

impl FieldSolver {
    /// Writes a field's costs, or a flow's directions, or both. It may pause.
    pub(crate) fn find<S: Sink<u32>>(
        &mut self,
        scene: &Scene,
        (goals, options): (Sources, FieldOptions),
        mut costs: Option<&mut S>,
        mut next: Option<&mut S>,
        meter: &mut Meter,
    ) -> Result<()> {
        let graph = &scene.graph()?;
        let max_cost =
            if options.max_cost == u32::MAX { NO_LIMIT } else { options.max_cost.into() };
        let task = FieldTask { goals, direction: options.direction, max_cost, until: None };
        if !meter.take_resumption() {
            let goal_costs = GoalCosts::of(goals, scene, meter)?;
            let plan = scene.planner().for_field(graph, goal_costs, task.direction);
            scene.record(plan);
            self.begin(graph, task, (plan.solver, goal_costs), meter)?;
        }
        let area = graph.area();
        let sinks = [costs.as_deref_mut(), next.as_deref_mut()].into_iter().flatten();
        sinks.filter(|sink| sink.limit() < area).try_for_each(|sink| sink.begin(area))?;
        let arrays = u64::from(costs.is_some()) + u64::from(next.is_some());
        let writing_work = (area / VALUES_PER_STEP) as u64 * arrays;
        if self.is_on_tiles {
            self.tiles.flood(Level::new(), graph, task, meter)?;
            meter.pause_before(2 * writing_work)?;
            let costs = blank(costs, &mut self.costs, area, meter)?;
            self.tiles.write(Level::new(), graph, costs, meter)?;
            let Some(next) = next else { return Ok(()) };
            let next = fill(next, area, meter)?;
            return descent::write(Level::new(), graph, &self.tiles, Labels { costs, next }, meter);
        }
        if !options.resume {
            let costs = blank(costs, &mut self.costs, area, meter)?;
            let next = next.map_or(Ok(&mut [][..]), |next| fill(next, area, meter))?;
            return self.dial.flood(graph, task, Labels { costs, next }, meter);
        }
        self.flood_own_labels(graph, task, next.is_some(), meter)?;
        meter.pause_before(writing_work)?;
        meter.spend(writing_work)?;
        for (sink, values) in [(costs, &self.costs), (next, &self.next)] {
            if let Some(sink) = sink {
                sink.begin(values.len())?;
                sink.append(values.iter().copied());
            }
        }
        Ok(())
    }

    fn begin(
        &mut self,
        graph: &MoveGraph,
        task: FieldTask,
        (solver, goals): (Solver, GoalCosts),
        meter: &mut Meter,
    ) -> Result<()> {
        self.is_on_tiles = solver == Solver::Bitboards;
        self.costs.clear();
        self.next.clear();
        if self.is_on_tiles {
            self.tiles.begin(goals.least, task.max_cost);
            return Ok(());
        }
        self.dial.begin(graph, task, (solver, goals), meter)
    }

    /// Runs Dial's algorithm on arrays that outlast a pause.
    fn flood_own_labels(
        &mut self,
        graph: &MoveGraph,
        task: FieldTask,
        has_next: bool,
        meter: &mut Meter,
    ) -> Result<()> {
        extend(&mut self.costs, graph.area(), meter)?;
        extend(&mut self.next, if has_next { graph.area() } else { 0 }, meter)?;
        self.dial.flood(graph, task, Labels { costs: &mut self.costs, next: &mut self.next }, meter)
    }
}

/// An array of `FIELD_NO_WAY`: the sink's if there is one, and else `spare`.
fn blank<'a>(
    sink: Option<&'a mut impl Sink<u32>>,
    spare: &'a mut Vec<u32>,
    area: usize,
    meter: &mut Meter,
) -> Result<&'a mut [u32]> {
    match sink {
        Some(sink) => fill(sink, area, meter),
        None => fill(spare, area, meter),
    }
}

fn fill<'a>(sink: &'a mut impl Sink<u32>, area: usize, meter: &mut Meter) -> Result<&'a mut [u32]> {
    sink.begin(area)?;
    for first in (0..area).step_by(SLICE) {
        let count = SLICE.min(area - first);
        meter.spend((count / VALUES_PER_STEP) as u64)?;
        sink.append(repeat_n(FIELD_NO_WAY, count));
    }
    Ok(sink.written())
}

/// Lengthens an array with `FIELD_NO_WAY`. It may pause.
fn extend(values: &mut Vec<u32>, length: usize, meter: &mut Meter) -> Result<()> {
    values.try_reserve_exact(length - values.len())?;
    while values.len() < length {
        meter.pause()?;
        let count = SLICE.min(length - values.len());
        meter.spend((count / VALUES_PER_STEP) as u64)?;
        values.try_extend(repeat_n(FIELD_NO_WAY, count))?;
    }
    Ok(())
}
