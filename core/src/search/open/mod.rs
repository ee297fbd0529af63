//! Ways on open ground, where a walk's cost comes from the metric and no square is searched.

mod portal_search;
mod range;
mod range_size;
mod walk;

pub(super) use range::OpenRange;

use super::goals::Goals;
use super::line::{Line, LineDrawer};
use super::target::{Found, Problem, Storage};
use super::{Jump, Step};
use crate::base::limits::NO_WAY;
use crate::base::{ErrorKind, Meter, Point, Result, Sink};
use crate::graph::{Features, MoveGraph};
use crate::map::End;
use crate::mover::GridView;
use portal_search::PortalSearch;
use walk::Walk;

pub(super) const SUPPORTED: Features = Features::WORMHOLES;
/// Where a walk costs what the metric says unless the board's edges get in its way.
pub(super) const SUPPORTED_OFF_THE_EDGES: Features = Features::BOUNDS;

#[derive(Default)]
pub(super) struct OpenGround {
    portals: PortalSearch,
    walk: Walk,
}

impl OpenGround {
    /// The cheapest way to the best of the goals.
    pub fn solve(
        &mut self,
        grid: GridView,
        Problem { start, max_cost, .. }: Problem,
        goals: &mut Goals,
        meter: &mut Meter,
    ) -> Result<Option<Found>> {
        if goals.list.len() > 1 {
            let mut best = (NO_WAY, goals.list[0]);
            let ends = goals.list.iter().map(|goal| goal.at);
            self.portals.each_cost(grid, start, ends, meter, |nth, cost| {
                let total = cost.saturating_add(goals.list[nth].cost.into());
                best = if total < best.0 { (total, goals.list[nth]) } else { best };
            })?;
            goals.keep_only(best.1);
        }
        let Some(&goal) = goals.list.first() else { return Ok(None) };
        meter.spend(1)?;
        let cost = self.portals.solve(grid, start, goal.at, meter)?;
        let found = cost.map(|cost| Found { goal, cost, storage: Storage::OpenGround });
        Ok(found.filter(|found| found.total() <= max_cost))
    }

    /// Reports each end's index among them, and the cost of the way there or `NO_WAY`.
    pub fn each_cost(
        &mut self,
        grid: GridView,
        start: Point,
        ends: &[Point],
        meter: &mut Meter,
        each: impl FnMut(usize, u64),
    ) -> Result<()> {
        self.portals.each_cost(grid, start, ends.iter().copied(), meter, each)
    }

    /// Whether a walk of the metric's number of moves is the way on a bare board, and stays on it.
    pub fn walk_within_edges(
        &mut self,
        grid: GridView,
        graph: &MoveGraph,
        (start, end): (Point, Point),
        moves: u64,
        meter: &mut Meter,
    ) -> Result<bool> {
        if !graph.features().are_within(SUPPORTED_OFF_THE_EDGES) {
            return Ok(false);
        }
        let (drawer, line) = (LineDrawer::of(grid), Line::new(start, end, moves));
        self.portals.jumps.clear();
        Ok(Walk::suits(&drawer, &line) && self.walk.plan(&drawer, line, meter)?)
    }

    /// The jumps of the last way, in order.
    pub fn jumps(&self) -> &[Jump] {
        &self.portals.jumps
    }

    /// Writes the first steps of the last way, at most `most`.
    pub fn write(
        &mut self,
        grid: GridView,
        (start, found): (Point, Found),
        most: usize,
        sink: &mut impl Sink<Step>,
        meter: &mut Meter,
    ) -> Result<()> {
        let (drawer, rules) = (LineDrawer::of(grid), grid.open_graph().jumps());
        let Self { portals: PortalSearch { jumps, .. }, walk } = self;
        let fares = jumps.iter().map(|jump| rules.fare(jump.entry)).sum::<u64>();
        let moves = found.cost - fares + jumps.len() as u64;
        if most == usize::MAX && usize::try_from(moves).is_err() {
            return ErrorKind::TooLarge.because(c"the path has more steps than memory can hold");
        }
        let mut unwritten = moves.min(most as u64);
        sink.begin(unwritten as usize)?;
        let (mut from, mut cost) = (start, 0);
        for jump in jumps.iter().map(Some).chain([None]) {
            let to = jump.map_or(found.goal.at, |jump| rules.position(jump.entry));
            let leg = drawer.metric.between(from, to).expect("the way walks there");
            if !walk.plan(&drawer, Line::new(from, to, leg), meter)? {
                return ErrorKind::OutOfBounds
                    .because(c"the cheapest way leaves 32-bit coordinates");
            }
            let (wanted, mut squares) = (leg.min(unwritten), walk.squares(&drawer));
            for step_cost in cost + 1..=cost + wanted {
                meter.spend(drawer.work_per_leap())?;
                let at = squares.next().expect("only corners trap a line");
                sink.put(Step::new(at, step_cost, None));
            }
            unwritten -= wanted;
            if let Some(jump) = jump {
                (from, cost) = (rules.position(jump.exit), cost + leg + rules.fare(jump.entry));
                if unwritten > 0 {
                    sink.put(Step::new(from, cost, Some(rules.network_number(jump.exit))));
                    unwritten -= 1;
                }
            }
        }
        Ok(())
    }
}

/// The cheapest way when at most one network has wormholes, so that a second jump never helps.
/// Ties go to walking, then to the earliest added.
pub(super) fn through_one_network(
    grid: GridView,
    start: Point,
    end: Point,
    meter: &mut Meter,
) -> Result<Option<(u64, Option<Jump>)>> {
    let (metric, wormholes) = (grid.metric(), grid.wormholes());
    let walking = metric.between(start, end);
    if !wormholes.is_empty()
        && let Some((there, entry, _)) = wormholes.nearest(metric, start, End::Entry, meter)?
        && let Some((onward, exit, _)) = wormholes.nearest(metric, end, End::Exit, meter)?
    {
        let cost = there + wormholes.cost(wormholes.network_of(entry)) + onward;
        if walking.is_none_or(|walking| cost < walking) {
            return Ok(Some((cost, Some(Jump { entry, exit }))));
        }
    }
    Ok(walking.map(|cost| (cost, None)))
}
