//! Every square within a cost, by Dijkstra's algorithm in memory that depends on the answer alone.
//!
//! A leap costs what its landing square says, so the first leap to touch a square is the best, and
//! two bits a square do for labels. A key is twice the cost, plus one for a jump, so that a square
//! counts as leapt to if it can be.

use super::queue::Queue;
use super::range_size::count_within;
use super::{Pathfinder, SLICE, Step};
use crate::base::limits::MAX_SQUARES;
use crate::base::{Error, ErrorKind, Map, Meter, Point, Result, Set, Sink, push_paced};
use crate::grid::{Board, End, Grid, Wormholes};
use crate::piece::Leap;

const TOO_MANY: Error = Error::new(ErrorKind::TooLarge, c"the range has over 268435456 squares");
/// Above the cost of any way, and low enough to double.
const HIGHEST_COST: u64 = 1 << 60;
/// By the Steinitz lemma a shortest walk need not stray more leaps than this from its ends' box.
const FURTHEST_DETOUR: i64 = 4;

/// A square that may lie a little beyond 32-bit coordinates.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Spot {
    x: i64,
    y: i64,
}

impl Spot {
    fn of(at: Point) -> Self {
        Self { x: at.x.into(), y: at.y.into() }
    }

    fn tile(self) -> (i32, i32) {
        ((self.x >> 3) as i32, (self.y >> 3) as i32)
    }

    fn bit(self) -> u64 {
        1 << ((self.y & 7) * 8 + (self.x & 7))
    }

    fn point(self) -> Option<Point> {
        Some(Point::new(self.x.try_into().ok()?, self.y.try_into().ok()?))
    }
}

/// The bits of 8×8 squares.
#[derive(Clone, Copy, Default)]
struct Marks {
    touched: u64,
    settled: u64,
}

#[derive(Default)]
pub(super) struct Memory {
    marks: Map<(i32, i32), Marks>,
    used_networks: Set<u32>,
    /// A square, and the number of the network if a jump leads there.
    queue: Queue<(Spot, u32)>,
    found: Vec<Step>,
}

impl Pathfinder<'_, '_> {
    pub fn range(
        &mut self,
        start: Point,
        max_cost: u64,
        squares: &mut impl Sink<Step>,
    ) -> Result<()> {
        let count = self.find_range(start, max_cost.min(HIGHEST_COST), squares.limit())?;
        squares.begin(count)?;
        for steps in self.scratch.get()?.range.found.chunks(SLICE) {
            self.meter.spend(steps.len() as u64 / 2)?;
            squares.append(steps.iter().copied());
        }
        Ok(())
    }

    /// Counts the squares, and lists them in `found` if they are within `room`.
    fn find_range(&mut self, start: Point, max_cost: u64, room: usize) -> Result<usize> {
        self.check_start(start)?;
        let side =
            (u64::from(2 * self.grid.piece().reach())).saturating_mul(max_cost).saturating_add(1);
        if self.is_open && side.saturating_mul(side) > MAX_SQUARES.min(room as u64) {
            let walkable = count_within(self.grid, start, max_cost, self.meter)?.ok_or(TOO_MANY)?;
            if walkable > room && self.grid.wormhole_index().is_empty() {
                return Ok(walkable);
            }
        }
        let board = if self.is_open { None } else { Some(self.board(start)?) };
        let memory = &mut self.scratch.get()?.range;
        Flood { memory, grid: self.grid, board, max_cost, meter: self.meter }.run(start, room)
    }
}

struct Flood<'a, 'm> {
    memory: &'a mut Memory,
    grid: &'a Grid,
    /// `None` on open ground.
    board: Option<Board<'a>>,
    max_cost: u64,
    meter: &'a mut Meter<'m>,
}

impl Flood<'_, '_> {
    fn run(&mut self, start: Point, room: usize) -> Result<usize> {
        self.memory.marks.clear();
        self.memory.used_networks.clear();
        self.memory.found.clear();
        self.memory.queue.reset()?;
        self.memory.queue.push(0, (Spot::of(start), 0), self.meter)?;
        let mut count = 0;
        while let Some((spot, network)) = self.memory.queue.pop() {
            self.meter.spend(self.grid.piece().leaps().len() as u64)?;
            let (marks, bit) = (self.memory.marks.entry(spot.tile(), self.meter)?, spot.bit());
            if marks.settled & bit != 0 {
                continue;
            }
            marks.settled |= bit;
            marks.touched |= bit;
            let (key, touched) = (self.memory.queue.now(), marks.touched);
            if let Some(at) = spot.point() {
                count += 1;
                if count as u64 > MAX_SQUARES {
                    return Err(TOO_MANY);
                }
                if count <= room {
                    push_paced(
                        &mut self.memory.found,
                        Step::new(at, key / 2, (key % 2 == 1).then_some(network)),
                        self.meter,
                    )?;
                }
                self.jump_from(at, key / 2)?;
            }
            if key / 2 < self.max_cost {
                self.leap_from(spot, key / 2, touched)?;
            }
        }
        Ok(count)
    }

    /// `touched` holds the marks of the square's own tile, where most leaps land.
    fn leap_from(&mut self, from: Spot, cost: u64, touched: u64) -> Result<()> {
        for &leap in self.grid.piece().leaps() {
            let to = Spot { x: from.x + i64::from(leap.dx), y: from.y + i64::from(leap.dy) };
            if (to.tile() == from.tile()) & (touched & to.bit() != 0) {
                continue;
            }
            let cost = self.leap_cost(from, leap, to).map(|more| cost + more);
            if let Some(cost) = cost.filter(|&cost| cost <= self.max_cost) {
                let marks = self.memory.marks.entry(to.tile(), self.meter)?;
                if marks.touched & to.bit() == 0 {
                    marks.touched |= to.bit();
                    self.memory.queue.push(2 * cost, (to, 0), self.meter)?;
                }
            }
        }
        Ok(())
    }

    #[inline]
    fn leap_cost(&self, from: Spot, leap: Leap, to: Spot) -> Option<u64> {
        if let Some(board) = &self.board {
            return board.landing(board.cell(from.point()?), leap).map(|to| board.cost(to).into());
        }
        let is_inside = match self.grid.bounds() {
            Some(bounds) => bounds.contains(to.point()?),
            None => {
                to.x.abs().max(to.y.abs())
                    <= (1 << 31) + FURTHEST_DETOUR * i64::from(self.grid.piece().reach())
            }
        };
        is_inside.then_some(1)
    }

    fn jump_from(&mut self, from: Point, cost: u64) -> Result<()> {
        let wormholes = self.grid.wormhole_index();
        wormholes.each_at(from, End::Entry, |entry| {
            self.meter.spend(Wormholes::LOOKUP_UNITS)?;
            let network = wormholes.network_of(entry);
            let cost = cost + wormholes.cost(network);
            if cost > self.max_cost || !self.memory.used_networks.insert(network, (), self.meter)? {
                return Ok(());
            }
            for (_, at) in wormholes.members(network, End::Exit) {
                self.meter.spend(2)?;
                if let Some(at) =
                    at.filter(|&at| self.board.is_none_or(|board| board.is_free(board.cell(at))))
                {
                    self.memory.queue.push(
                        2 * cost + 1,
                        (Spot::of(at), wormholes.get(entry).network),
                        self.meter,
                    )?;
                }
            }
            Ok(())
        })
    }
}
