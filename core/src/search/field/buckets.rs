//! A field for any piece and terrain, by Dijkstra's algorithm on a bucket queue.
//!
//! A leap costs what its landing square says, so the first leap to touch a square is the best.
//! Either way round, a square touched at time t passes the wave on at t plus its own cost: outward
//! that later time is its value, and inward t is. Only an outward jump can improve a touched square.

use crate::base::{Meter, Point, Result, Set};
use crate::grid::{Board, Cell, Corners, End, Grid, Wormholes};
use crate::piece::{Leap, MAX_LEAPS};
use crate::search::queue::Queue;
use crate::search::{Direction, SLICE};

/// A square's index on the board and in `untouched`, or a network and `NETWORK`.
type Ticket = (u32, u32);
const NETWORK: u32 = u32::MAX;

#[derive(Default)]
pub(super) struct Buckets {
    /// Each square's cost until a leap touches it, then 0. A margin of zeros saves checking edges.
    untouched: Vec<u8>,
    queue: Queue<Ticket>,
    used_networks: Set<u32>,
}

/// The leaps that fit the board, and what each adds to a ticket.
struct Offsets {
    leaps: [Leap; MAX_LEAPS],
    tickets: [Ticket; MAX_LEAPS],
    count: usize,
    margin: Cell,
    stride: u32,
}

impl Offsets {
    fn new(board: &Board) -> Self {
        let size =
            |leap: &Leap| Cell::new(leap.dx.unsigned_abs().into(), leap.dy.unsigned_abs().into());
        let fitting = || board.piece().leaps().iter().filter(|leap| board.contains(size(leap)));
        let margin = fitting()
            .map(size)
            .fold(Cell::default(), |most, size| Cell::new(most.x.max(size.x), most.y.max(size.y)));
        let stride = board.width() + margin.x;
        let mut offsets = Self {
            leaps: [Leap::default(); MAX_LEAPS],
            tickets: [(0, 0); MAX_LEAPS],
            count: 0,
            margin,
            stride,
        };
        for &leap in fitting() {
            let offset =
                |stride: u32| (i32::from(leap.dy) * stride as i32 + i32::from(leap.dx)) as u32;
            offsets.leaps[offsets.count] = leap;
            offsets.tickets[offsets.count] = (offset(board.width()), offset(stride));
            offsets.count += 1;
        }
        offsets
    }

    fn place(&self, cell: Cell) -> usize {
        ((cell.y + self.margin.y) * self.stride + cell.x + self.margin.x) as usize
    }
}

impl Buckets {
    /// `costs` holds `FIELD_NO_WAY` for every square.
    pub fn prepare<'a, 'm>(
        &'a mut self,
        grid: &'a Grid,
        board: Board<'a>,
        max_cost: u32,
        costs: &'a mut [u32],
        meter: &'a mut Meter<'m>,
    ) -> Result<Flood<'a, 'm>> {
        let offsets = Offsets::new(&board);
        let length = offsets.place(Cell::new(0, board.height() + offsets.margin.y));
        meter.grow(&mut self.untouched, length, 0)?;
        for slice in self.untouched[..length].chunks_mut(SLICE) {
            meter.spend(slice.len() as u64 / 64)?;
            slice.fill(0);
        }
        for y in 0..board.height() {
            let row =
                &mut self.untouched[offsets.place(Cell::new(0, y))..][..board.width() as usize];
            for (first, slice) in
                (board.index(Cell::new(0, y))..).step_by(SLICE).zip(row.chunks_mut(SLICE))
            {
                meter.spend(1 + slice.len() as u64 / 64)?;
                match board.terrain() {
                    Some(terrain) => {
                        slice.copy_from_slice(&terrain.costs()[first..][..slice.len()])
                    }
                    None => slice.fill(1),
                }
            }
        }
        self.queue.reset()?;
        self.used_networks.clear();
        let wormholes = grid.wormhole_index();
        Ok(Flood {
            memory: self,
            board,
            wormholes,
            offsets,
            max_cost: max_cost.into(),
            costs,
            meter,
        })
    }
}

pub(super) struct Flood<'a, 'm> {
    memory: &'a mut Buckets,
    board: Board<'a>,
    wormholes: &'a Wormholes,
    offsets: Offsets,
    max_cost: u64,
    costs: &'a mut [u32],
    meter: &'a mut Meter<'m>,
}

impl Flood<'_, '_> {
    pub fn run(mut self, goals: &[Point], direction: Direction) -> Result<()> {
        if direction == Direction::Outward {
            for cell in self.board.blocked_cells() {
                self.meter.spend(1)?;
                self.memory.untouched[self.offsets.place(cell)] = 0;
            }
        }
        for &goal in goals {
            self.meter.spend(2)?;
            self.place_piece(self.board.cell(goal), direction, true)?;
        }
        while let Some(ticket) =
            self.memory.queue.pop().filter(|_| self.memory.queue.now() <= self.max_cost)
        {
            self.meter.spend(1 + self.offsets.count as u64 / 8)?;
            if ticket.1 == NETWORK {
                self.jump_through(ticket.0, direction)?;
                continue;
            }
            if direction == Direction::Outward {
                self.use_wormholes(ticket.0, End::Entry)?;
            }
            self.leap_from(ticket, direction)?;
        }
        Ok(())
    }

    #[inline(always)]
    fn leap_from(&mut self, from: Ticket, direction: Direction) -> Result<()> {
        let now = self.memory.queue.now();
        let mut touched = self.untouched_around(from);
        while touched != 0 {
            let offset = self.offsets.tickets[touched.trailing_zeros() as usize % MAX_LEAPS];
            touched &= touched - 1;
            let to = (from.0.wrapping_add(offset.0), from.1.wrapping_add(offset.1));
            let later = now + u64::from(std::mem::take(&mut self.memory.untouched[to.1 as usize]));
            if direction == Direction::Inward {
                self.costs[to.0 as usize] = now as u32;
                if self.board.has_blockers() && self.board.is_blocked(self.board.cell_at(to.0)) {
                    continue;
                }
                self.use_wormholes(to.0, End::Exit)?;
            } else if later <= self.max_cost {
                self.costs[to.0 as usize] = later as u32;
            }
            self.memory.queue.push(later, to, self.meter)?;
        }
        Ok(())
    }

    /// A bit for each legal leap to an untouched square, gathered without branches.
    #[inline(always)]
    fn untouched_around(&self, from: Ticket) -> u64 {
        let Offsets { leaps, tickets, count, .. } = &self.offsets;
        let mut bits = 0;
        for offset in tickets[..*count].iter().rev() {
            bits = 2 * bits
                + u64::from(self.memory.untouched[from.1.wrapping_add(offset.1) as usize] != 0);
        }
        if bits != 0 && self.board.corners() != Corners::Free {
            let cell = self.board.cell_at(from.0);
            for (index, &leap) in leaps[..*count].iter().enumerate() {
                if bits >> index & 1 != 0 && !self.board.clears_corner(cell, leap) {
                    bits ^= 1 << index;
                }
            }
        }
        bits
    }

    /// Gives a goal, or the far end of a jump, the present time as its value.
    fn place_piece(&mut self, cell: Cell, direction: Direction, is_goal: bool) -> Result<()> {
        let (index, now) = (self.board.index(cell), self.memory.queue.now());
        let is_blocked = !is_goal && self.board.is_blocked(cell);
        let is_settled = u64::from(self.costs[index]) <= now;
        if is_settled || self.board.is_wall(cell) || (is_blocked && direction == Direction::Outward)
        {
            return Ok(());
        }
        let ticket = (index as u32, self.offsets.place(cell) as u32);
        self.costs[index] = now as u32;
        self.memory.untouched[ticket.1 as usize] = 0;
        match direction {
            Direction::Outward => self.memory.queue.push(now, ticket, self.meter),
            Direction::Inward if is_blocked => Ok(()),
            Direction::Inward => {
                self.use_wormholes(ticket.0, End::Exit)?;
                self.memory.queue.push(now + u64::from(self.board.cost(cell)), ticket, self.meter)
            }
        }
    }

    /// Queues the networks that a square serves at this end, the first time that each is met.
    #[inline(always)]
    fn use_wormholes(&mut self, index: u32, end: End) -> Result<()> {
        let wormholes = self.wormholes;
        if wormholes.is_empty() {
            return Ok(());
        }
        wormholes.each_at(self.board.point(self.board.cell_at(index)), end, |slot| {
            let network = wormholes.network_of(slot);
            if self.memory.used_networks.insert(network, (), self.meter)? {
                self.memory.queue.push(
                    self.memory.queue.now() + wormholes.cost(network),
                    (network, NETWORK),
                    self.meter,
                )?;
            }
            self.meter.spend(Wormholes::LOOKUP_UNITS)
        })
    }

    fn jump_through(&mut self, network: u32, direction: Direction) -> Result<()> {
        let far_end = if direction == Direction::Outward { End::Exit } else { End::Entry };
        for (_, at) in self.wormholes.members(network, far_end) {
            self.meter.spend(4)?;
            if let Some(at) = at {
                self.place_piece(self.board.cell(at), direction, false)?;
            }
        }
        Ok(())
    }
}
