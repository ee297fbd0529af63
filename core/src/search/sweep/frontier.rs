//! A*, or without a guide Dijkstra's algorithm, over squares and wormhole networks.
//!
//! A key is twice the cost, plus one if the way has jumped, so that walking wins a tie. A network
//! is a node of its own, which makes its jumps linear in its size. Among equal priorities the
//! latest goes first, and among one square's successors the nearest to where it heads, as the crow flies.

use super::guide::Guide;
use super::labels::Labels;
use crate::base::limits::NO_WAY;
use crate::base::{Map, Meter, Result};
use crate::grid::{Board, Cell, End, Slot, Wormholes};
use crate::piece::MAX_LEAPS;
use crate::search::Jump;
use crate::search::queue::Queue;

/// How a square was reached, besides by the leap with that index.
pub(super) const VIA_START: u8 = MAX_LEAPS as u8;
pub(super) const VIA_JUMP: u8 = VIA_START + 1;

/// A node, and the low half of its key, which shows whether it has improved since.
type Ticket = (u32, u32);

#[derive(Default)]
pub(super) struct Frontier {
    labels: Labels,
    queue: Queue<Ticket>,
    /// The wormhole by which a network was entered, or a square was jumped to.
    arrivals: Map<u32, Slot>,
}

/// A square and its label.
#[derive(Clone, Copy)]
pub(super) struct Visit {
    pub cell: Cell,
    pub key: u64,
    pub via: u8,
}

impl Visit {
    pub fn cost(&self) -> u64 {
        self.key / 2
    }
}

/// A successor on its way to the queue.
#[derive(Clone, Copy)]
struct Candidate {
    priority: u64,
    remoteness: u64,
    ticket: Ticket,
}

pub(super) struct Sweep<'a, 'm> {
    frontier: &'a mut Frontier,
    pub board: Board<'a>,
    pub meter: &'a mut Meter<'m>,
    wormholes: Option<&'a Wormholes>,
    guide: Option<Guide<'a>>,
    /// The most promising successor, held back so as to be queued last.
    favourite: Option<Candidate>,
}

impl<'a, 'm> Sweep<'a, 'm> {
    /// Without `wormholes` it only walks.
    pub fn new(
        frontier: &'a mut Frontier,
        board: Board<'a>,
        wormholes: Option<&'a Wormholes>,
        guide: Option<Guide<'a>>,
        start: Cell,
        meter: &'a mut Meter<'m>,
    ) -> Result<Self> {
        let wormholes = wormholes.filter(|wormholes| !wormholes.is_empty());
        let (networks, ends) = wormholes.map_or((0, 0), |all| (all.network_count(), all.len()));
        // No way lands on a square twice, and each jump uses up a network and two wormholes.
        let jumps = networks.min(ends / 2 + 1) as u64;
        let dearest = (board.area() as u64 * 2) * u64::from(u8::MAX) + (jumps << 32);
        frontier.labels.reset(board.area() + networks, 2 * dearest + 2, meter)?;
        frontier.queue.reset()?;
        frontier.arrivals.clear();
        let mut sweep = Self { frontier, board, meter, wormholes, guide, favourite: None };
        sweep.reach(start, 0, VIA_START)?;
        Ok(sweep)
    }

    /// The next square whose label is final. Its jumps are queued; its leaps are up to the caller.
    #[inline(always)]
    pub fn next(&mut self) -> Result<Option<Visit>> {
        while let Some((node, low_key)) = self.pop()? {
            self.meter.spend(2 + self.board.piece().leaps().len() as u64 / 8)?;
            let (key, via) = self.frontier.labels.get(node as usize).expect("it was queued");
            if key as u32 != low_key {
                continue;
            }
            if let Some(network) = node.checked_sub(self.board.area() as u32) {
                self.leave_network(network, key)?;
                continue;
            }
            let cell = self.board.cell_at(node);
            if let Some(wormholes) = self.wormholes {
                let at = self.board.point(cell);
                wormholes
                    .each_at(at, End::Entry, |entry| self.enter_network(wormholes, entry, key))?;
            }
            return Ok(Some(Visit { cell, key, via }));
        }
        Ok(None)
    }

    /// Tries every leap from a square.
    pub fn expand(&mut self, from: Visit) -> Result<()> {
        let (board, leaps) = (&self.board, self.board.piece().leaps());
        let key_at = |board: &Board, to: Cell| from.key + 2 * u64::from(board.cost(to));
        // Which leaps help is too erratic to branch on, so they are gathered as bits first.
        let mut helpful = 0u64;
        for &leap in leaps.iter().rev() {
            let to = from.cell.after(leap);
            let helps = board.contains(to)
                && !board.is_wall(to) & self.would_improve(to, key_at(board, to));
            helpful = 2 * helpful + u64::from(helps);
        }
        while helpful != 0 {
            let via = helpful.trailing_zeros() as u8;
            helpful &= helpful - 1;
            let leap = leaps[usize::from(via)];
            let to = from.cell.after(leap);
            if self.board.clears_corner(from.cell, leap) && !self.board.is_blocked(to) {
                self.reach(to, key_at(&self.board, to), via)?;
            }
        }
        Ok(())
    }

    #[inline(always)]
    pub fn would_improve(&self, cell: Cell, key: u64) -> bool {
        self.frontier.labels.would_improve(self.board.index(cell), key)
    }

    /// Labels and queues a square that the key improves.
    #[inline(always)]
    pub fn reach(&mut self, cell: Cell, key: u64, via: u8) -> Result<()> {
        let (estimate, remoteness) = match &self.guide {
            Some(guide) => guide.estimate_and_remoteness(cell),
            None => (0, 0),
        };
        self.enqueue(self.board.index(cell), key, via, estimate, remoteness)
    }

    /// The square's label, if it has been reached.
    #[inline]
    pub fn label(&self, cell: Cell) -> Option<Visit> {
        let (key, via) = self.frontier.labels.get(self.board.index(cell))?;
        Some(Visit { cell, key, via })
    }

    /// The jump that reached a square.
    pub fn jump_to(&self, cell: Cell, wormholes: &Wormholes) -> Jump {
        let arrival = |node: usize| *self.frontier.arrivals.get(node as u32).expect("it jumped");
        let exit = arrival(self.board.index(cell));
        Jump { entry: arrival(self.board.area() + wormholes.network_of(exit) as usize), exit }
    }

    #[inline(always)]
    fn enqueue(
        &mut self,
        node: usize,
        key: u64,
        via: u8,
        estimate: u64,
        remoteness: u64,
    ) -> Result<()> {
        self.frontier.labels.set(node, key, via, self.meter)?;
        if estimate == NO_WAY {
            return Ok(());
        }
        let mut queued = Candidate {
            priority: key + 2 * estimate,
            remoteness,
            ticket: (node as u32, key as u32),
        };
        let Some(favourite) = &mut self.favourite else {
            self.favourite = Some(queued);
            return Ok(());
        };
        if (queued.priority, queued.remoteness) < (favourite.priority, favourite.remoteness) {
            std::mem::swap(favourite, &mut queued);
        }
        self.frontier.queue.push(queued.priority, queued.ticket, self.meter)
    }

    #[inline(always)]
    fn pop(&mut self) -> Result<Option<Ticket>> {
        let queue = &mut self.frontier.queue;
        if let Some(favourite) = self.favourite.take() {
            if favourite.priority == queue.now() {
                return Ok(Some(favourite.ticket));
            }
            queue.push(favourite.priority, favourite.ticket, self.meter)?;
        }
        Ok(queue.pop())
    }

    fn enter_network(&mut self, wormholes: &Wormholes, entry: Slot, key: u64) -> Result<()> {
        self.meter.spend(Wormholes::LOOKUP_UNITS)?;
        let network = wormholes.network_of(entry);
        let node = self.board.area() + network as usize;
        let key = (key + 2 * wormholes.cost(network)) | 1;
        if !self.frontier.labels.would_improve(node, key) {
            return Ok(());
        }
        self.frontier.arrivals.insert(node as u32, entry, self.meter)?;
        let estimate = self.guide.as_ref().map_or(0, |guide| guide.estimate_network(network));
        self.enqueue(node, key, VIA_JUMP, estimate, 0)
    }

    fn leave_network(&mut self, network: u32, key: u64) -> Result<()> {
        let Some(wormholes) = self.wormholes else { return Ok(()) };
        for (exit, at) in wormholes.members(network, End::Exit) {
            self.meter.spend(4)?;
            if let Some(cell) = at.map(|at| self.board.cell(at))
                && self.would_improve(cell, key)
                && self.board.is_free(cell)
            {
                self.frontier.arrivals.insert(self.board.index(cell) as u32, exit, self.meter)?;
                self.reach(cell, key, VIA_JUMP)?;
            }
        }
        Ok(())
    }
}
