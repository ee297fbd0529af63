//! Setting and reading a grid's wormholes.

use super::Grid;
use crate::base::limits::MAX_WORMHOLES;
use crate::base::{ErrorKind, Point, Result};
use crate::graph::MoveGraph;
use crate::map::{End, Wormhole, Wormholes};

impl Grid {
    /// Adds wormholes, all or none.
    #[doc(alias = "portal", alias = "teleport", alias = "stairs")]
    pub fn add_wormholes(&mut self, wormholes: &[Wormhole]) -> Result<()> {
        if wormholes.len() > MAX_WORMHOLES - self.wormholes.len() {
            return ErrorKind::TooLarge.because(c"a grid holds at most 16777216 wormholes");
        }
        wormholes.iter().try_for_each(|wormhole| self.check_on_board(wormhole.at))?;
        self.edit_wormholes(|all, changed| {
            all.add(wormholes)?;
            changed
                .into_iter()
                .for_each(|changed| wormholes.iter().for_each(|it| changed(all, it.at)));
            Ok(())
        })
    }

    /// Removes every wormhole that has one of these ids. An id that none has is an error.
    pub fn remove_wormholes(&mut self, ids: &[u64]) -> Result<()> {
        self.edit_wormholes(|all, mut changed| {
            all.remove(ids, |all, at| changed.iter_mut().for_each(|changed| changed(all, at)))
        })
    }

    /// The wormholes in the order added.
    pub fn wormholes(&self) -> impl ExactSizeIterator<Item = Wormhole> + '_ {
        self.wormholes.iter().map(|(_, wormhole)| wormhole)
    }

    /// Sets the cost of one jump through a network, which need not have wormholes yet.
    pub fn set_wormhole_cost(&mut self, network: u32, cost: u32) -> Result<()> {
        self.edit_wormholes(|all, _| all.set_cost(network, cost))
    }

    /// The cost of one jump through a network; 0 unless it was set.
    pub fn wormhole_cost(&self, network: u32) -> u32 {
        self.wormholes.cost_by_number(network)
    }

    /// The number and the cost of each network whose cost is not 0, in no particular order.
    pub fn wormhole_costs(&self) -> impl Iterator<Item = (u32, u32)> + '_ {
        self.wormholes.costs()
    }

    /// The edit gets something to tell of each square that it changes, if that matters.
    fn edit_wormholes(
        &mut self,
        edit: impl FnOnce(&mut Wormholes, Option<&mut dyn FnMut(&Wormholes, Point)>) -> Result<()>,
    ) -> Result<()> {
        match (self.shape(), self.ground.as_mut().filter(|ground| ground.derived.stops().is_some()))
        {
            (Ok(shape), Some(ground)) => {
                let empty = MoveGraph::on(&self.piece, shape, self.corners);
                let mut changed = |all: &Wormholes, at: Point| {
                    if let Some((derived, source)) = ground.parts(empty, all) {
                        derived.update_entry(source, shape.cell(at), all.is_any_at(at, End::Entry));
                    }
                };
                edit(&mut self.wormholes, Some(&mut changed))?;
            }
            _ => edit(&mut self.wormholes, None)?,
        }
        self.index.note_jumps_changed();
        self.note_edit();
        Ok(())
    }
}
