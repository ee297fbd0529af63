//! The estimate that guides A*: the cost of the way on if there were no walls.
//!
//! The distance alone would be too high wherever a wormhole helps. With few wormholes the estimate
//! takes the best way through them. With many it is capped by the last leg that any way through
//! them must walk. Both are consistent: no move lowers the estimate by more than it costs.

use crate::base::limits::NO_WAY;
use crate::base::{Grow, Meter, Result};
use crate::grid::{Board, Cell, End, Grid};
use crate::piece::Metric;

/// The most wormholes that are worth a look from every square.
const FEW: usize = 64;

/// One end of a wormhole that is in use.
#[derive(Clone, Copy)]
pub(super) struct Gate {
    pub cell: Cell,
    network: u32,
    /// The estimate from an exit, or through an entry.
    onward: u64,
}

#[derive(Default)]
pub(super) struct Gates {
    entries: Vec<Gate>,
    exits: Vec<Gate>,
    /// The entries that beat walking past them, by rising estimate.
    shortcuts: Vec<Gate>,
}

#[derive(Clone, Copy)]
struct Pace<'a> {
    metric: &'a Metric,
    least_cost: u64,
}

impl Pace<'_> {
    /// `NO_WAY` if there is no such walk.
    #[inline(always)]
    fn walk(&self, from: Cell, to: Cell) -> u64 {
        let moves = self.metric.distance(from.x.abs_diff(to.x), from.y.abs_diff(to.y));
        moves.map_or(NO_WAY, |moves| moves * self.least_cost)
    }

    /// Lowers an estimate by way of the shortcuts, and says where it then heads first.
    #[inline(always)]
    fn best(&self, from: Cell, mut best: (u64, Cell), shortcuts: &[Gate]) -> (u64, Cell) {
        for gate in shortcuts {
            if gate.onward >= best.0 {
                break;
            }
            let through = gate.onward.saturating_add(self.walk(from, gate.cell));
            best = std::hint::select_unpredictable(through < best.0, (through, gate.cell), best);
        }
        best
    }
}

pub(super) struct Guide<'a> {
    pace: Pace<'a>,
    goal: Cell,
    gates: &'a Gates,
    /// The cap on every estimate, if the wormholes are too many to be gates.
    cap: Option<u64>,
}

impl<'a> Guide<'a> {
    pub fn new(
        grid: &'a Grid,
        board: &Board,
        goal: Cell,
        gates: &'a mut Gates,
        meter: &mut Meter,
    ) -> Result<Self> {
        let pace = Pace { metric: grid.metric(), least_cost: board.cost_range().0.into() };
        let wormholes = grid.wormhole_index();
        gates.entries.clear();
        gates.exits.clear();
        gates.shortcuts.clear();
        if wormholes.len() > FEW {
            let last_leg = wormholes.nearest(pace.metric, board.point(goal), End::Exit, meter)?;
            let cap = last_leg.map_or(NO_WAY, |(moves, ..)| moves * pace.least_cost);
            return Ok(Self { pace, goal, gates, cap: Some(cap) });
        }
        meter.spend((wormholes.len() * wormholes.len() / 4) as u64)?;
        for (slot, wormhole) in wormholes.iter() {
            let (cell, network) = (board.cell(wormhole.at), wormholes.network_of(slot));
            if End::Entry.is_served_by(wormhole.access) && !board.is_wall(cell) {
                gates.entries.try_push(Gate { cell, network, onward: NO_WAY })?;
            }
            if End::Exit.is_served_by(wormhole.access) && board.is_free(cell) {
                gates.exits.try_push(Gate { cell, network, onward: pace.walk(cell, goal) })?;
            }
        }
        gates.find_shortcuts(pace, goal, |network| wormholes.cost(network))?;
        Ok(Self { pace, goal, gates, cap: None })
    }

    /// The least that a walk could cost, or `NO_WAY`.
    pub fn walk(&self, from: Cell, to: Cell) -> u64 {
        self.pace.walk(from, to)
    }

    /// The least that the way on could cost, or `NO_WAY`.
    pub fn estimate(&self, from: Cell) -> u64 {
        self.estimate_and_remoteness(from).0
    }

    /// The estimate, and the squared distance as the crow flies to where that way heads first.
    #[inline(always)]
    pub fn estimate_and_remoteness(&self, from: Cell) -> (u64, u64) {
        let walking = self.pace.walk(from, self.goal).min(self.cap.unwrap_or(NO_WAY));
        let (estimate, aim) = self.pace.best(from, (walking, self.goal), &self.gates.shortcuts);
        (
            estimate,
            u64::from(from.x.abs_diff(aim.x)).pow(2) + u64::from(from.y.abs_diff(aim.y)).pow(2),
        )
    }

    /// The estimate from the best exit of a network.
    pub fn estimate_network(&self, network: u32) -> u64 {
        let exits = self.gates.exits.iter().filter(|exit| exit.network == network);
        self.cap.or(exits.map(|exit| exit.onward).min()).unwrap_or(NO_WAY)
    }

    /// Every entry in use, if they are few.
    pub fn entries(&self) -> Option<&'a [Gate]> {
        self.cap.is_none().then_some(&self.gates.entries)
    }
}

impl Gates {
    /// Dijkstra's algorithm over the networks, backwards from the goal.
    fn find_shortcuts(&mut self, pace: Pace, goal: Cell, cost: impl Fn(u32) -> u64) -> Result<()> {
        let mut done_exits = 0u64;
        loop {
            let pending =
                self.exits.iter().enumerate().filter(|(index, _)| done_exits >> index & 1 == 0);
            let through =
                |exit: &Gate| (exit.onward.saturating_add(cost(exit.network)), exit.network);
            let Some((onward, network)) = pending.map(|(_, exit)| through(exit)).min() else {
                return Ok(());
            };
            for (index, exit) in self.exits.iter().enumerate() {
                done_exits |= u64::from(exit.network == network) << index;
            }
            for entry in self.entries.iter().filter(|entry| entry.network == network) {
                if onward
                    < pace.best(entry.cell, (pace.walk(entry.cell, goal), goal), &self.shortcuts).0
                {
                    let shortcut = Gate { onward, ..*entry };
                    self.shortcuts.try_push(shortcut)?;
                    for exit in &mut self.exits {
                        exit.onward = pace.best(exit.cell, (exit.onward, goal), &[shortcut]).0;
                    }
                }
            }
        }
    }
}
