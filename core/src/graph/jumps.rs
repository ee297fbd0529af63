//! The rules of a jump from one wormhole to another of the same network.
//!
//! A search crosses a network as a node of its own, in two halves: from a *near* gate into the
//! network, and from there out to each *far* gate. That keeps the work linear in the network's size.
//! Outward the near gate is the jump's entry. Inward, against the moves, it is the jump's exit.

use super::{Direction, Features, MoveGraph};
use crate::base::{Meter, Point, Result, push_paced};
use crate::map::{Cell, End, Slot, Wormholes};
use crate::piece::Metric;

/// A network, by the slot of its first wormhole. Those are in the order added, whatever other edits
/// led there, so they can break ties.
pub(crate) type Network = Slot;

/// One end of a jump, and the share of the jump's cost that is paid between it and the network.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Gate<At = Cell> {
    pub slot: Slot,
    pub network: Network,
    pub at: At,
    pub cost: u64,
}

impl Direction {
    fn near_end(self) -> End {
        match self {
            Self::Outward => End::Entry,
            Self::Inward => End::Exit,
        }
    }

    fn far_end(self) -> End {
        self.reversed().near_end()
    }
}

/// The jumps of a board on which nothing is in their way.
#[derive(Clone, Copy)]
pub(crate) struct Jumps<'a>(pub(super) &'a Wormholes);

impl<'a> Jumps<'a> {
    /// One more than the highest [`Network`].
    pub fn network_limit(self) -> usize {
        self.0.slot_count()
    }

    pub fn wormhole_count(self) -> usize {
        self.0.len()
    }

    /// No cheapest way has more jumps, since each uses up a network and two wormholes.
    pub fn most_jumps(self) -> usize {
        self.0.networks_in_use().min(self.0.len() / 2 + 1)
    }

    pub fn network_of(self, slot: Slot) -> Network {
        self.0.first_member(self.0.network_of(slot))
    }

    /// The network with the caller's number, if it has wormholes.
    pub fn find(self, number: u32) -> Option<Network> {
        self.0.first_member_by_number(number)
    }

    /// The caller's number for a wormhole's network.
    pub fn network_number(self, slot: Slot) -> u32 {
        self.0.get(slot).network
    }

    pub fn position(self, slot: Slot) -> Point {
        self.0.position(slot)
    }

    /// What a jump through a wormhole's network costs, tolls aside.
    pub fn fare(self, slot: Slot) -> u64 {
        self.0.cost(self.0.network_of(slot))
    }

    /// A lower bound, of at most `horizon`, on any way to a square whose last jump is followed by a
    /// walk. It counts the metric's moves, and `move_cost` of a fare as one.
    pub fn least_moves_by_jump(
        self,
        metric: &Metric,
        to: Point,
        move_cost: u64,
        horizon: u64,
        meter: &mut Meter,
    ) -> Result<u64> {
        let fare = |exit| Some(self.fare(exit) / move_cost);
        let cheapest = self.0.cheapest(metric, to, End::Exit, horizon, &fare, meter)?;
        Ok(cheapest.map_or(horizon, |(moves, _)| moves))
    }

    fn near_gate<At>(self, slot: Slot, at: At, toll: u64) -> Gate<At> {
        Gate { slot, network: self.network_of(slot), at, cost: self.fare(slot) + toll }
    }

    /// Lists the near gates on a square, in the order added. Each costs its network's fare.
    pub fn gates_at(
        self,
        at: Point,
        direction: Direction,
        gates: &mut Vec<Gate<Point>>,
        meter: &mut Meter,
    ) -> Result<()> {
        self.list(at, direction, gates, meter, |slot| self.near_gate(slot, at, 0))
    }

    /// Gives the entry and the exit of every jump from a square but those that stay on it. `gates` is
    /// scratch memory.
    pub fn each_from(
        self,
        at: Point,
        gates: &mut Vec<Gate<Point>>,
        meter: &mut Meter,
        each: impl FnMut(Gate<Point>, Gate<Point>, &mut Meter) -> Result<()>,
    ) -> Result<()> {
        self.gates_at(at, Direction::Outward, gates, meter)?;
        pair_gates(gates, |network| self.far_gates(network, Direction::Outward), meter, each)
    }

    #[inline(always)]
    fn list<At: Copy>(
        self,
        at: Point,
        direction: Direction,
        gates: &mut Vec<Gate<At>>,
        meter: &mut Meter,
        gate: impl Fn(Slot) -> Gate<At>,
    ) -> Result<()> {
        gates.clear();
        self.0.each_at(at, direction.near_end(), |slot| {
            meter.spend(Wormholes::LOOKUP_WORK)?;
            push_paced(gates, gate(slot), meter)
        })?;
        if gates.len() > 1 {
            gates.sort_unstable_by_key(|gate| gate.slot);
        }
        Ok(())
    }

    /// A network's far gates in the order added. A wormhole that is none gives `None`, so that the
    /// caller can count it as work.
    pub fn far_gates(
        self,
        network: Network,
        direction: Direction,
    ) -> impl Iterator<Item = Option<Gate<Point>>> + use<'a> {
        let members = self.0.members(self.0.network_of(network), direction.far_end());
        members.map(move |(slot, at)| at.map(|at| Gate { slot, network, at, cost: 0 }))
    }
}

impl<'a> MoveGraph<'a> {
    pub fn with_jumps(self, wormholes: &'a Wormholes) -> Self {
        let jumps = (!wormholes.is_empty()).then_some(Jumps(wormholes));
        Self { jumps, features: self.features.with(Features::WORMHOLES, jumps.is_some()), ..self }
    }

    /// The same graph for a piece that only walks.
    pub fn without_jumps(self) -> Self {
        Self { jumps: None, features: self.features.without(Features::WORMHOLES), ..self }
    }

    /// `None` if there are no wormholes.
    pub fn jumps(&self) -> Option<Jumps<'a>> {
        self.jumps
    }

    /// Whether a cell has a near gate.
    pub fn has_gate(&self, cell: Cell, direction: Direction) -> bool {
        self.jumps.is_some_and(|all| all.0.is_any_at(self.point(cell), direction.near_end()))
    }

    /// The earliest added wormhole on a cell that can be entered.
    pub fn first_entry(&self, cell: Cell, meter: &mut Meter) -> Result<Option<Slot>> {
        let (Some(jumps), mut first) = (self.jumps, None::<Slot>) else { return Ok(None) };
        jumps.0.each_at(self.point(cell), End::Entry, |slot| {
            first = Some(first.map_or(slot, |first| first.min(slot)));
            meter.spend(Wormholes::LOOKUP_WORK)
        })?;
        Ok(first)
    }

    /// Lists the near gates on a cell that is no wall, in the order added. As with moves, it is not
    /// asked here whether a way may leave the cell or land on it.
    #[inline(always)]
    pub fn gates_at(
        &self,
        cell: Cell,
        direction: Direction,
        gates: &mut Vec<Gate>,
        meter: &mut Meter,
    ) -> Result<()> {
        let Some(jumps) = self.jumps else {
            gates.clear();
            return Ok(());
        };
        let gate = |slot| jumps.near_gate(slot, cell, self.near_toll(cell, direction));
        jumps.list(self.point(cell), direction, gates, meter, gate)
    }

    /// Lists the far gates on a cell in the same way.
    pub fn far_gates_at(
        &self,
        cell: Cell,
        direction: Direction,
        gates: &mut Vec<Gate>,
        meter: &mut Meter,
    ) -> Result<()> {
        self.gates_at(cell, direction.reversed(), gates, meter)?;
        gates.iter_mut().for_each(|gate| gate.cost = self.near_toll(cell, direction.reversed()));
        Ok(())
    }

    /// Every near gate that a jump may use, in the order added, and `None` for other wormholes.
    pub fn near_gates(&self, direction: Direction) -> impl Iterator<Item = Option<Gate>> + use<'a> {
        let graph = *self;
        self.jumps.into_iter().flat_map(move |jumps| {
            jumps.0.iter().map(move |(slot, wormhole)| {
                let cell = graph.cell(wormhole.at);
                let end = direction.near_end();
                (end.is_served_by(wormhole.access) && graph.is_usable(cell, end))
                    .then(|| jumps.near_gate(slot, cell, graph.near_toll(cell, direction)))
            })
        })
    }

    /// The cell of every gate that [`Self::gates_at`] lists. Unlike [`Self::near_gates`] it has blocked
    /// exits too, where a way to a goal may end.
    pub fn near_gate_cells(&self, direction: Direction) -> impl Iterator<Item = Cell> {
        let wormholes = self.jumps.into_iter().flat_map(|jumps| jumps.0.iter());
        let near = wormholes.filter(move |(_, it)| direction.near_end().is_served_by(it.access));
        near.map(|(_, wormhole)| self.cell(wormhole.at)).filter(|&cell| !self.is_wall(cell))
    }

    /// A network's near gates as [`Self::gates_at`] gives them, and `None` for its other wormholes.
    pub fn near_gates_of(
        &self,
        network: Network,
        direction: Direction,
    ) -> impl Iterator<Item = Option<Gate>> + use<'a, '_> {
        let jumps = self.jumps.expect("the graph has that network");
        jumps.far_gates(network, direction.reversed()).map(move |gate| {
            let Gate { slot, at, .. } = gate?;
            let at = Some(self.cell(at)).filter(|&at| !self.is_wall(at))?;
            Some(jumps.near_gate(slot, at, self.near_toll(at, direction)))
        })
    }

    /// A network's far gates that a jump may use, in the order added, and `None` for its other
    /// wormholes. Inward it is not asked here whether a way may pass them.
    pub fn far_gates(
        &self,
        network: Network,
        direction: Direction,
    ) -> impl Iterator<Item = Option<Gate>> + use<'a, '_> {
        let jumps = self.jumps.expect("the graph has that network");
        jumps.far_gates(network, direction).map(move |gate| {
            let Gate { slot, network, at, .. } = gate?;
            let at = Some(self.cell(at)).filter(|&at| self.is_usable(at, direction.far_end()))?;
            Some(Gate { slot, network, at, cost: self.near_toll(at, direction.reversed()) })
        })
    }

    /// Gives the near and the far gate of every jump from a cell (inward: to it) but those that stay
    /// on it. The jump costs their sum. `gates` is scratch memory.
    pub fn each_jump(
        &self,
        cell: Cell,
        direction: Direction,
        gates: &mut Vec<Gate>,
        meter: &mut Meter,
        each: impl FnMut(Gate, Gate, &mut Meter) -> Result<()>,
    ) -> Result<()> {
        self.gates_at(cell, direction, gates, meter)?;
        pair_gates(gates, |network| self.far_gates(network, direction), meter, each)
    }

    /// The entry and the exit of a legal jump between two cells, through the network with the caller's
    /// number. The jump costs their sum. `gates` is scratch memory.
    pub fn jump_between(
        &self,
        (from, to): (Cell, Cell),
        number: u32,
        gates: &mut Vec<Gate>,
        meter: &mut Meter,
    ) -> Result<Option<(Gate, Gate)>> {
        let network = self.jumps.and_then(|jumps| jumps.find(number));
        let mut first_at = |cell, direction: Direction| -> Result<Option<Gate>> {
            self.gates_at(cell, direction, gates, meter)?;
            let gate = gates.iter().copied().find(|gate| Some(gate.network) == network);
            Ok(gate.filter(|_| self.is_usable(cell, direction.near_end())))
        };
        let (entry, exit) = (first_at(from, Direction::Outward)?, first_at(to, Direction::Inward)?);
        Ok(entry.zip(exit.map(|exit| Gate { cost: self.toll(to), ..exit })))
    }

    /// A jump may start on any cell but a wall, and lands only on a free one.
    fn is_usable(&self, cell: Cell, end: End) -> bool {
        match end {
            End::Entry => !self.is_wall(cell),
            End::Exit => self.is_free(cell),
        }
    }

    /// The toll where a jump lands belongs to the half that has its exit.
    fn near_toll(&self, cell: Cell, direction: Direction) -> u64 {
        if direction.near_end() == End::Exit { self.toll(cell) } else { 0 }
    }
}

/// Pairs the first near gate of each network with each of its far gates on another square.
fn pair_gates<At: Copy + PartialEq, Far: Iterator<Item = Option<Gate<At>>>>(
    near_gates: &mut Vec<Gate<At>>,
    far_gates: impl Fn(Network) -> Far,
    meter: &mut Meter,
    mut each: impl FnMut(Gate<At>, Gate<At>, &mut Meter) -> Result<()>,
) -> Result<()> {
    near_gates.sort_unstable_by_key(|gate| (gate.network, gate.slot));
    near_gates.dedup_by_key(|gate| gate.network);
    for &near in near_gates.iter() {
        for far in far_gates(near.network) {
            meter.spend(2)?;
            far.filter(|far| far.at != near.at).map_or(Ok(()), |far| each(near, far, meter))?;
        }
    }
    Ok(())
}
