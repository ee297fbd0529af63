//! The cheapest order in which to visit targets, for any cost between them.
//!
//! A few targets go to [`held_karp`]. More become a [`graph`], on which the [`solver`] lowers the
//! cost of the best cycle and raises a true bound until the two meet or the meter stops it.

mod branch_and_cut;
mod candidates;
mod clusters;
mod cycle;
mod eax;
mod formula;
mod graph;
mod greedy;
mod groups;
mod held_karp;
mod heuristics;
mod lin_kernighan;
mod links;
mod one_tree;
mod outline;
mod plane;
mod router;
mod sample;
mod sites;
mod solver;
mod subgradient;
mod table;
#[cfg(test)]
mod tests;
mod weights;

pub use formula::DistanceFormula;
pub use router::Router;

use crate::base::{ErrorKind, Meter, Result};

/// Sites are numbered: the end, the start, then the targets.
pub const END: usize = 0;
pub const START: usize = 1;
pub const FIRST_TARGET: usize = 2;

/// The node that every cycle is written from. It is the route's end, and the 1-trees' special node.
const ANCHOR: usize = 0;

/// The cost of a leg that no route may use. A few of these can be added without overflow.
const FORBIDDEN: i64 = 1 << 61;

/// Larger graphs get no help with clusters, which would take a third more memory.
const MAX_CLUSTERED_NODES: usize = 1 << 16;

/// What a route costs, and what any route must.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Route {
    /// The cost of the order that was found.
    pub cost: u64,
    /// No order is cheaper than this.
    pub lower_bound: u64,
}

impl Route {
    /// Whether the order is proved to be a cheapest one.
    pub fn is_proved(&self) -> bool {
        self.cost == self.lower_bound
    }
}

/// Running out of effort is no failure once there is a route.
fn unless_stopped<T>(outcome: Result<T>) -> Result<Option<T>> {
    match outcome {
        Err(error) if error.kind() == ErrorKind::GaveUp => Ok(None),
        outcome => outcome.map(Some),
    }
}

/// The cheapest cycle so far, and a cost that no cycle goes below.
#[derive(Debug, Default)]
struct Incumbent {
    cycle: cycle::Cycle,
    bound: i64,
}

impl Incumbent {
    fn is_proved(&self) -> bool {
        self.bound >= self.cycle.cost
    }

    /// Keeps the cycle with these nodes in order if it is cheaper.
    fn offer(&mut self, graph: &graph::Graph, order: &[u32], meter: &mut Meter) -> Result<()> {
        let cost = cycle::cost_of(graph, order, meter)?;
        if cost < self.cycle.cost { self.cycle.load(order, cost, meter) } else { Ok(()) }
    }
}
