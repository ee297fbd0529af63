//! Dijkstra's algorithm among the hubs, over the top node's costs of walking from one to another.
//!
//! Since jumps happen only here, every other cost in the tree is that of a walk, and a query can
//! let walking win a tie.

use super::arcs::FAR;
use super::kernels;
use super::tree::{TOP, Tree};
use crate::base::{Grow, Meter, Result};
use crate::graph::Direction;
use fearless_simd::Level;

#[derive(Default)]
pub(super) struct HubSearch {
    /// The cost of getting to each hub.
    pub arrivals: Vec<u32>,
    /// What its jump costs, or `FAR` once it is settled.
    jump_costs: Vec<u32>,
    /// The hubs in the order settled, each with the cost after its jump.
    pub settled: Vec<(usize, u32)>,
}

impl HubSearch {
    /// `walks` are the costs of walking to each hub.
    pub fn begin(&mut self, tree: &Tree, walks: &[u32]) -> Result<()> {
        kernels::pad(&mut self.arrivals, walks)?;
        self.jump_costs.clear();
        self.jump_costs.try_extend(tree.portals.hubs.iter().map(|hub| hub.jump_cost))?;
        self.settled.clear();
        self.jump_costs.try_resize(self.arrivals.len(), FAR)
    }

    /// Settles the next hub, if the cost after its jump is below `limit`.
    pub fn settle(
        &mut self,
        level: Level,
        tree: &Tree,
        direction: Direction,
        limit: u32,
        meter: &mut Meter,
    ) -> Result<Option<(usize, u32)>> {
        meter.spend(kernels::work(4, self.arrivals.len()) + 2)?;
        let next = kernels::best_column(level, [&self.arrivals, &self.jump_costs], limit);
        if let Some((hub, cost)) = next {
            self.jump_costs[hub] = FAR;
            self.settled.try_push((hub, cost))?;
            kernels::relax(level, tree.node(TOP).rows(direction, hub), &[cost], &mut self.arrivals);
        }
        Ok(next)
    }
}
