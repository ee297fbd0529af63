//! Every square of open ground within a cost, by Dijkstra's algorithm.
//!
//! Every leap costs the same, so the first to touch a square is the best, and two bits a square do
//! for labels. A key is twice the cost, plus one for a jump, so that a leap wins a tie.

use super::range_size::count_within;
use crate::base::limits::MAX_SQUARES;
use crate::base::{Error, ErrorKind, HashMap, HashSet, Meter, Point, Result};
use crate::graph::{Direction, Gate, OpenGraph, WidePoint};
use crate::search::queue::Queue;
use crate::search::range::tally::{TOO_MANY_TO_COUNT, Tally};
use crate::search::{Scene, Step};

const TOO_MANY: Error = Error::new(ErrorKind::TooLarge, c"the range has over 268435456 squares");

/// The bits of 8×8 squares.
#[derive(Clone, Copy, Default)]
struct Tile {
    touched: u64,
    settled: u64,
}

/// A square's tile, and its bit there.
fn locate(at: WidePoint) -> ((i32, i32), u64) {
    (((at.x >> 3) as i32, (at.y >> 3) as i32), 1 << ((at.y & 7) * 8 + (at.x & 7)))
}

#[derive(Default)]
pub(in crate::search) struct OpenRange {
    tiles: HashMap<(i32, i32), Tile>,
    used_networks: HashSet<u32>,
    /// A square, and the number of the network if a jump leads there.
    queue: Queue<(WidePoint, u32)>,
    entries: Vec<Gate<Point>>,
}

impl OpenRange {
    /// Counts the squares, and lists them in `found` if they are within `room`.
    pub fn count(
        &mut self,
        scene: &Scene,
        (start, max_cost): (Point, u64),
        (found, room): (&mut Vec<Step>, usize),
        meter: &mut Meter,
    ) -> Result<usize> {
        let grid = scene.grid;
        let (graph, work) = (grid.open_graph(), scene.planner().work_for_counting(grid.extent()));
        let side = (u64::from(2 * grid.piece().reach())).saturating_mul(max_cost).saturating_add(1);
        if side.saturating_mul(side) > MAX_SQUARES.min(room as u64) {
            let walkable = count_within(grid, start, max_cost, meter)?.ok_or(TOO_MANY)?;
            let is_all = grid.wormholes().is_empty() || walkable as u64 == grid.extent().area();
            if walkable > room && is_all {
                return Ok(walkable);
            } else if (walkable.saturating_sub(room) as u64) * graph.leap_count() as u64 > work {
                return Err(TOO_MANY_TO_COUNT);
            }
        }
        let mut tally = Tally::new(found, room, work);
        self.flood(graph, (start, max_cost), meter, |step, meter| {
            tally.add(step, meter)?;
            match tally.is_overdue {
                true => Err(TOO_MANY_TO_COUNT),
                false if tally.count as u64 > MAX_SQUARES => Err(TOO_MANY),
                false => Ok(()),
            }
        })?;
        Ok(tally.count)
    }

    /// Gives each square in range to `visit`, by rising cost.
    fn flood(
        &mut self,
        graph: OpenGraph,
        (start, max_cost): (Point, u64),
        meter: &mut Meter,
        mut visit: impl FnMut(Step, &mut Meter) -> Result<()>,
    ) -> Result<()> {
        self.tiles.clear();
        self.used_networks.clear();
        self.queue.reset(0)?;
        self.queue.push(0, (WidePoint::of(start), 0), meter)?;
        while let Some((square, network)) = self.queue.pop(meter)? {
            meter.spend(graph.leap_count() as u64)?;
            let (place, bit) = locate(square);
            let tile = self.tiles.entry(place, meter)?;
            if tile.settled & bit != 0 {
                continue;
            }
            tile.settled |= bit;
            tile.touched |= bit;
            let (key, touched) = (self.queue.now(), tile.touched);
            if let Some(at) = square.point() {
                visit(Step::new(at, key / 2, (key % 2 == 1).then_some(network)), meter)?;
                self.jump_from(graph, (at, key / 2), max_cost, meter)?;
            }
            let cost = key / 2 + OpenGraph::LEAP_COST;
            if cost <= max_cost {
                // Most leaps land in the square's own tile, which needs no second look-up.
                let is_new = |&to: &WidePoint| locate(to).0 != place || touched & locate(to).1 == 0;
                for to in graph.wide_neighbours(square).filter(is_new) {
                    self.touch(to, cost, meter)?;
                }
            }
        }
        Ok(())
    }

    /// Queues a square that a leap lands on, unless an earlier one has.
    fn touch(&mut self, square: WidePoint, cost: u64, meter: &mut Meter) -> Result<()> {
        let (place, bit) = locate(square);
        let tile = self.tiles.entry(place, meter)?;
        if tile.touched & bit != 0 {
            return Ok(());
        }
        tile.touched |= bit;
        self.queue.push(2 * cost, (square, 0), meter)
    }

    fn jump_from(
        &mut self,
        graph: OpenGraph,
        (from, cost): (Point, u64),
        max_cost: u64,
        meter: &mut Meter,
    ) -> Result<()> {
        let jumps = graph.jumps();
        jumps.gates_at(from, Direction::Outward, &mut self.entries, meter)?;
        for entry in &self.entries {
            let cost = cost + entry.cost;
            if cost > max_cost || !self.used_networks.insert(entry.network, (), meter)? {
                continue;
            }
            for exit in jumps.far_gates(entry.network, Direction::Outward) {
                meter.spend(2)?;
                if let Some(exit) = exit {
                    let landing = (WidePoint::of(exit.at), jumps.network_number(exit.slot));
                    self.queue.push(2 * (cost + exit.cost) + 1, landing, meter)?;
                }
            }
        }
        Ok(())
    }
}
