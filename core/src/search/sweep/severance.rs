//! Proofs that an end is cut off, which cost far less than flooding the start's side of the map.
//!
//! Components settle most cases at once. With wormholes, the graph of components and networks is
//! searched once the sweep has done as much work as that takes. For a pocket that the components do
//! not know of, such as one closed by blockers, a slow flood runs backwards from the end.

use super::frontier::Sweep;
use crate::base::{Grow, Map, Meter, Result, Set, push_paced};
use crate::grid::{Board, Cell, End, Slot, Wormholes};

/// The sweep's visits for each square of the backward flood.
const FLOOD_PACE: usize = 32;

#[derive(Default)]
pub(super) struct Severance {
    visits: usize,
    /// The components of the start and the end, if they differ.
    apart: Option<(u32, u32)>,
    end: Cell,
    is_flooding: bool,
    /// The squares that lead to the end, of which the first `flooded` are expanded.
    pocket: Vec<Cell>,
    flooded: usize,
    in_pocket: Set<Cell>,
    graph: ComponentGraph,
}

impl Severance {
    /// Starts on a new pair, and says whether it is severed at first sight.
    pub fn begin(&mut self, board: &Board, wormholes: &Wormholes, start: Cell, end: Cell) -> bool {
        let components = (board.component(start), board.component(end));
        self.apart = (components.0 != components.1).then_some(components);
        (self.visits, self.end, self.is_flooding, self.flooded) = (0, end, true, 0);
        self.apart.is_some() && wormholes.is_empty()
    }

    /// Does the work that is due after one more visit of the sweep.
    #[inline(always)]
    pub fn is_proved(&mut self, sweep: &mut Sweep, wormholes: &Wormholes) -> Result<bool> {
        self.visits += 1;
        if !self.visits.is_multiple_of(FLOOD_PACE) {
            return Ok(false);
        }
        if let Some(components) = self.apart.take_if(|_| self.visits >= wormholes.len())
            && !self.graph.joins(&sweep.board, wormholes, components, sweep.meter)?
        {
            return Ok(true);
        }
        Ok(self.is_flooding && self.flood_one_square(sweep, wormholes)?)
    }

    /// Returns whether the pocket turned out to be closed.
    fn flood_one_square(&mut self, sweep: &mut Sweep, wormholes: &Wormholes) -> Result<bool> {
        if self.flooded == 0 {
            self.pocket.clear();
            self.in_pocket.clear();
            self.add_to_pocket(self.end, sweep.meter)?;
        }
        let Some(&cell) = self.pocket.get(self.flooded) else { return Ok(true) };
        self.flooded += 1;
        let board = sweep.board;
        self.is_flooding = sweep.label(cell).is_none();
        wormholes.each_at(board.point(cell), End::Exit, |_| {
            self.is_flooding = false;
            sweep.meter.spend(Wormholes::LOOKUP_UNITS)
        })?;
        let mut neighbours =
            board.piece().leaps().iter().filter_map(|&leap| board.landing(cell, leap));
        neighbours.try_for_each(|neighbour| self.add_to_pocket(neighbour, sweep.meter))?;
        sweep.meter.spend(board.piece().leaps().len() as u64).map(|()| false)
    }

    fn add_to_pocket(&mut self, cell: Cell, meter: &mut Meter) -> Result<()> {
        if self.in_pocket.insert(cell, (), meter)? {
            push_paced(&mut self.pocket, cell, meter)
        } else {
            Ok(())
        }
    }
}

#[derive(Default)]
struct ComponentGraph {
    /// Each component's last entry in `entries`, until the component has been reached.
    last_entries: Map<u32, Option<u32>>,
    /// An entry, and the one before it in the same component.
    entries: Vec<(Slot, Option<u32>)>,
    used_networks: Set<u32>,
    pending: Vec<u32>,
}

impl ComponentGraph {
    /// Whether any chain of jumps leads from one component to the other.
    fn joins(
        &mut self,
        board: &Board,
        wormholes: &Wormholes,
        (from, to): (u32, u32),
        meter: &mut Meter,
    ) -> Result<bool> {
        self.list_entries(board, wormholes, meter)?;
        self.used_networks.clear();
        self.pending.clear();
        self.pending.try_extend(self.last_entries.entry(from, meter)?.take().into_iter())?;
        while let Some(index) = self.pending.pop() {
            meter.spend(2)?;
            let (entry, before) = self.entries[index as usize];
            self.pending.try_extend(before.into_iter())?;
            let network = wormholes.network_of(entry);
            if !self.used_networks.insert(network, (), meter)? {
                continue;
            }
            for (_, at) in wormholes.members(network, End::Exit) {
                meter.spend(4)?;
                let Some(reached) = at.map(|at| board.component(board.cell(at))) else { continue };
                if reached == to {
                    return Ok(true);
                }
                self.pending
                    .try_extend(self.last_entries.entry(reached, meter)?.take().into_iter())?;
            }
        }
        Ok(false)
    }

    fn list_entries(
        &mut self,
        board: &Board,
        wormholes: &Wormholes,
        meter: &mut Meter,
    ) -> Result<()> {
        self.last_entries.clear();
        self.entries.clear();
        for (slot, wormhole) in wormholes.iter() {
            meter.spend(4)?;
            if End::Entry.is_served_by(wormhole.access) {
                let last =
                    self.last_entries.entry(board.component(board.cell(wormhole.at)), meter)?;
                let before = last.replace(self.entries.len() as u32);
                push_paced(&mut self.entries, (slot, before), meter)?;
            }
        }
        Ok(())
    }
}
