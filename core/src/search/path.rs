//! The steps of the cheapest way, and the square to go to when the end is out of reach.

use super::journey::Way;
use super::line::Line;
use super::{Arrival, Jump, NO_WAY_THERE, PathOptions, Pathfinder, Step};
use crate::base::limits::NO_WAY;
use crate::base::{ErrorKind, Grow, Meter, Point, Rect, Result, Sink};

impl Pathfinder<'_, '_> {
    pub fn path(
        &mut self,
        start: Point,
        end: Point,
        options: PathOptions,
        steps: &mut impl Sink<Step>,
    ) -> Result<Arrival> {
        self.grid.check_on_board(end)?;
        self.check_start(start)?;
        let (way, reached) = match self.solve(start, end)? {
            Some(way) => (way, end),
            None if options.nearest => {
                let stand_in = self.stand_in(start, end)?;
                (self.solve(start, stand_in)?.ok_or(NO_WAY_THERE)?, stand_in)
            }
            None => return Err(NO_WAY_THERE),
        };
        let most = options.prefix.map_or(u64::MAX, |steps| steps as u64);
        match way {
            Way::Open(cost) => self.write_open_way(start, reached, cost, most, steps)?,
            Way::Swept(_) => self.write_trail(start, most, steps)?,
        }
        Ok(if reached == end { Arrival::Complete } else { Arrival::Partial })
    }

    fn write_trail(&mut self, start: Point, most: u64, steps: &mut impl Sink<Step>) -> Result<()> {
        let (board, drawer) = (self.board(start)?, self.drawer());
        let trail = &mut self.scratch.get()?.sweep.trail;
        let count = most.min(trail.moves() as u64) as usize;
        steps.begin(count)?;
        trail.straighten(&drawer, &board, self.meter)?;
        for step in trail.steps(&board, self.grid.wormhole_index()).take(count) {
            self.meter.spend(1)?;
            steps.put(step);
        }
        Ok(())
    }

    fn write_open_way(
        &mut self,
        start: Point,
        end: Point,
        total: u64,
        most: u64,
        steps: &mut impl Sink<Step>,
    ) -> Result<()> {
        let (drawer, wormholes) = (self.drawer(), self.grid.wormhole_index());
        let scratch = self.scratch.get()?;
        let jumps = &scratch.portals.jumps;
        let jump_cost = |jump: &Jump| wormholes.cost(wormholes.network_of(jump.entry));
        let moves = total - jumps.iter().map(jump_cost).sum::<u64>() + jumps.len() as u64;
        let Ok(mut unwritten) = usize::try_from(moves.min(most)) else {
            return ErrorKind::TooLarge.because(c"the path has more steps than memory can hold");
        };
        steps.begin(unwritten)?;
        let (mut from, mut cost) = (start, 0);
        for jump in jumps.iter().map(Some).chain([None]) {
            let to = jump.map_or(end, |jump| wormholes.position(jump.entry));
            let leg = drawer.metric.between(from, to).expect("the way walks there");
            if !scratch.walk.plan(&drawer, Line::new(from, to, leg), self.meter)? {
                return ErrorKind::OutOfBounds
                    .because(c"the cheapest way leaves 32-bit coordinates");
            }
            let wanted = leg.min(unwritten as u64);
            let mut squares = scratch.walk.squares(&drawer);
            for step_cost in cost + 1..=cost + wanted {
                self.meter.spend(drawer.step_units())?;
                steps.put(Step::new(
                    squares.next().expect("only corners trap a line"),
                    step_cost,
                    None,
                ));
            }
            unwritten -= wanted as usize;
            if let Some(jump) = jump {
                let exit = wormholes.get(jump.exit);
                (from, cost) = (exit.at, cost + leg + jump_cost(jump));
                if unwritten > 0 {
                    steps.put(Step::new(from, cost, Some(exit.network)));
                    unwritten -= 1;
                }
            }
        }
        Ok(())
    }

    /// The reachable square nearest the end as the crow flies, then the cheapest, then the first.
    fn stand_in(&mut self, start: Point, end: Point) -> Result<Point> {
        // The lists are put back even if this fails, to keep their memory.
        let mut lists = std::mem::take(&mut self.scratch.get()?.stand_ins);
        let found = self.best_candidate(start, end, &mut lists.0, &mut lists.1);
        self.scratch.get()?.stand_ins = lists;
        if let Some(stand_in) = found? {
            return Ok(stand_in);
        }
        let (board, rank) = (self.board(start)?, |at| squared_distance(at, end));
        self.scratch.get()?.sweep.best_in_reach(
            self.grid,
            board,
            board.cell(start),
            rank,
            self.meter,
        )
    }

    /// Tries the nearest squares that might be in reach. On open ground one always is.
    fn best_candidate(
        &mut self,
        start: Point,
        end: Point,
        squares: &mut Vec<Point>,
        costs: &mut Vec<u64>,
    ) -> Result<Option<Point>> {
        let (metric, extent) = (self.grid.metric(), self.grid.extent());
        let has_wormholes = !self.grid.wormhole_index().is_empty();
        squares.clear();
        if self.is_open {
            // Some square that the start can walk to is nearer than the edge of this.
            let radius = 3 * metric.lattice().spacing as u32;
            for ring in 1..=radius {
                ring_around(end, ring, extent).try_for_each(|at| squares.try_push(at))?;
            }
        } else {
            let board = self.board(start)?;
            let component = |at: Point| board.component(board.cell(at));
            let may_walk_to =
                |at| component(at) == component(start) && metric.between(start, at).is_some();
            let may_reach =
                |at| board.is_free(board.cell(at)) && (has_wormholes || may_walk_to(at));
            nearest_squares(end, extent, may_reach, squares, self.meter)?;
        }
        costs.try_fill(squares.len(), NO_WAY)?;
        if self.is_open {
            self.costs_from(start, squares, costs)?;
        } else {
            for (cost, &at) in costs.iter_mut().zip(squares.iter()) {
                *cost = self.solve(start, at)?.map_or(NO_WAY, Way::cost);
            }
        }
        let reached = squares.iter().zip(costs.iter()).filter(|&(_, &cost)| cost != NO_WAY);
        Ok(reached
            .map(|(&at, &cost)| (squared_distance(at, end), cost, at))
            .min()
            .map(|best| best.2))
    }
}

/// Both squares are on one searchable board, or close together.
fn squared_distance(from: Point, to: Point) -> u64 {
    let (dx, dy) = from.gap(to);
    u64::from(dx).pow(2) + u64::from(dy).pow(2)
}

/// Lists the accepted squares that tie for nearest to the centre, of which there must be one.
fn nearest_squares(
    centre: Point,
    extent: Rect,
    accept: impl Fn(Point) -> bool,
    nearest: &mut Vec<Point>,
    meter: &mut Meter,
) -> Result<()> {
    let mut least = u64::MAX;
    for ring in 1.. {
        if u64::from(ring).pow(2) > least {
            break;
        }
        meter.spend(1)?;
        for at in ring_around(centre, ring, extent) {
            meter.spend(1)?;
            let distance = squared_distance(at, centre);
            if distance <= least && accept(at) {
                if distance < least {
                    nearest.clear();
                }
                least = distance;
                nearest.try_push(at)?;
            }
        }
    }
    Ok(())
}

/// The squares of the extent that are exactly `radius` king moves from the centre.
fn ring_around(centre: Point, radius: u32, extent: Rect) -> impl Iterator<Item = Point> {
    let sides = move |middle: i32, low: i32, high: i32| {
        let both = [middle.checked_sub_unsigned(radius), middle.checked_add_unsigned(radius)];
        both.into_iter().flatten().filter(move |side| (low..=high).contains(side))
    };
    let span = |middle: i32, half: u32, low: i32, high: i32| {
        middle.saturating_sub_unsigned(half).max(low)
            ..=middle.saturating_add_unsigned(half).min(high)
    };
    let Rect { min, max } = extent;
    let rows = sides(centre.y, min.y, max.y)
        .flat_map(move |y| span(centre.x, radius, min.x, max.x).map(move |x| Point::new(x, y)));
    let columns = sides(centre.x, min.x, max.x)
        .flat_map(move |x| span(centre.y, radius - 1, min.y, max.y).map(move |y| Point::new(x, y)));
    rows.chain(columns)
}
