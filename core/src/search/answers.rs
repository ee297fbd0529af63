//! The values that queries about ways take and give.

use crate::base::Point;
use crate::grid::Wormhole;

/// What the cheapest way costs, and how it uses wormholes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Journey {
    /// The total cost.
    pub distance: u64,
    /// How many jumps it makes; 0 whenever walking alone is as cheap.
    pub jumps: u64,
    /// The first wormhole entered, if it jumps.
    pub entry: Option<Wormhole>,
    /// The last wormhole left, if it jumps.
    pub exit: Option<Wormhole>,
}

/// A square, the total cost of getting there, and how it was reached.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[repr(C)]
pub struct Step {
    /// The square.
    pub at: Point,
    /// The cost from the start.
    pub cost: u64,
    // Two integers rather than an `Option`, so that steps go straight into a C buffer.
    network: u32,
    is_jump: u32,
}

impl Step {
    #[inline]
    pub(crate) fn new(at: Point, cost: u64, jump: Option<u32>) -> Self {
        Self { at, cost, network: jump.unwrap_or(0), is_jump: jump.is_some().into() }
    }

    /// The network that the piece jumped through, or `None` if it leapt.
    pub fn jump(&self) -> Option<u32> {
        (self.is_jump != 0).then_some(self.network)
    }
}

/// How to answer a request for a path. The default is the whole way to the end itself.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct PathOptions {
    pub(super) nearest: bool,
    pub(super) prefix: Option<usize>,
}

impl PathOptions {
    /// If the end is unreachable, walled or blocked, go to the square nearest it as the crow
    /// flies, the cheapest among those.
    pub fn nearest(self, nearest: bool) -> Self {
        Self { nearest, ..self }
    }

    /// Give only the first steps, at most this many.
    pub fn prefix(self, steps: Option<usize>) -> Self {
        Self { prefix: steps, ..self }
    }
}

/// Where a path leads.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Arrival {
    /// To the end.
    Complete,
    /// To the square nearest an end that is out of reach.
    Partial,
}

/// Which way a field's costs run.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Direction {
    /// From each square to its cheapest goal. A blocked square holds the cost of a piece that
    /// starts there.
    #[default]
    Inward,
    /// From the cheapest goal to each square. No way ends on a blocked square.
    Outward,
}
