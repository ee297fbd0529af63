//! The only place that picks a solver: pure functions from a question and the features to a plan.
//!
//! Each fast solver says which features it supports. A query that has any other goes to the general
//! search, so a new rule is slow until a fast solver learns it, and never wrong. Among the solvers
//! that could answer, thresholds here pick the one that should be quickest.

mod field;
#[cfg(feature = "index")]
mod prepared;
mod way;

pub(super) use field::FloodPlan;
pub(super) use way::{BatchPlan, Handover, Successor, WayPlan, WayQuestion};

/// A method of finding ways. It is for tests, and no part of the stable API.
#[doc(hidden)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Solver {
    /// A*, or Dijkstra's algorithm.
    General,
    /// The metric, or a walk along the straight line.
    Formula,
    /// Jump point search.
    JumpPoints,
    /// Breadth-first search, cell by cell.
    BreadthFirst,
    /// Breadth-first search on tiles of bits.
    Bitboards,
    /// Dial's algorithm.
    Buckets,
    /// The index of a prepared grid.
    Index,
    /// Bellman-Ford in vectors, on a small block of the board.
    Window,
    /// The general search under movement points.
    Turns,
}

/// A solver, and why it was picked. It is for tests, and no part of the stable API.
#[doc(hidden)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs)]
pub struct Plan {
    pub solver: Solver,
    pub reason: &'static str,
}

impl Plan {
    pub(crate) const OPEN_GROUND: Self = Solver::Formula.because("the ground is open");
    const GENERAL: Self = Solver::General.because("no faster solver suits");
}

impl Solver {
    const fn because(self, reason: &'static str) -> Plan {
        Plan { solver: self, reason }
    }
}

#[derive(Clone, Copy, Default)]
pub(crate) struct Planner {
    /// For tests: the solver to pick wherever it can answer. The general search does the rest.
    pub forced: Option<Solver>,
}

impl Planner {
    /// Whether to pick a solver that can answer. `pays` says whether it should be the quickest.
    fn picks(self, solver: Solver, pays: impl FnOnce() -> bool) -> bool {
        self.forced.map_or_else(pays, |forced| forced == solver)
    }
}
