//! The only place that picks a solver.
//!
//! Each fast path lists the features that it supports. Whatever has another goes to the general
//! search, so a new rule is slow until a fast path learns it, and never wrong.

use super::jump_points::MOST_GOALS;
use crate::graph::{Features as F, MoveGraph};
use crate::grid::Grid;

/// A set of solvers, with which tests force one or see which one ran. It is no part of the stable API.
#[doc(hidden)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Solvers(u8);

#[allow(missing_docs)]
impl Solvers {
    pub const ALL: Self = Self(u8::MAX);
    pub const GENERAL: Self = Self(1);
    pub const FORMULA: Self = Self(1 << 1);
    pub const JUMP_POINTS: Self = Self(1 << 2);
    pub const BITBOARDS: Self = Self(1 << 3);
    pub const BUCKETS: Self = Self(1 << 4);
    pub const INDEX: Self = Self(1 << 5);
}

impl std::ops::BitOr for Solvers {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

/// Where a walk costs what the metric says.
const FORMULA: F = F::WORMHOLES;
/// Where it does so but near corners.
const FORMULA_WITHIN_BOUNDS: F = F::BOUNDS;
const JUMP_POINTS: F = F::of(&[
    F::of(&[F::WALLS, F::TERRAIN, F::UNEVEN_TERRAIN, F::WRAP, F::WORMHOLES, F::MARKS]),
    F::of(&[F::EDGES, F::EDGE_TOLLS, F::ONE_WAY_EDGES]),
    F::of(&[F::MOVE_COSTS, F::UNEVEN_MOVE_COSTS, F::LARGE_UNIT]),
]);
const BITBOARDS: F =
    F::of(&[F::WALLS, F::TERRAIN, F::OBSTACLES, F::PASS_ONLY, F::MOVE_COSTS, F::LARGE_UNIT]);
/// Buckets as wide as the cheapest move: all but jumps, which may cost less.
const BUCKETS: F = F::of(&[
    F::of(&[F::BOUNDS, F::WALLS, F::TERRAIN, F::UNEVEN_TERRAIN, F::WRAP, F::MARKS]),
    F::of(&[F::EDGES, F::EDGE_TOLLS, F::ONE_WAY, F::ASYMMETRIC_MOVES, F::RIDES, F::HEXAGONS]),
    F::of(&[F::MOVE_COSTS, F::UNEVEN_MOVE_COSTS, F::LARGE_UNIT]),
]);
/// Where a way can be walked back, for its cost less that of landing on its end and plus that of
/// landing on its start. Terrain and moves must not both be uneven.
const REVERSAL: F = F::of(&[
    F::of(&[
        F::BOUNDS,
        F::WALLS,
        F::TERRAIN,
        F::WRAP,
        F::EDGES,
        F::BLOCKERS,
        F::WALL_MARKS,
        F::SQUARE_TOLLS,
    ]),
    F::of(&[F::MOVE_COSTS, F::ASYMMETRIC_MOVES, F::RIDES, F::HEXAGONS, F::LARGE_UNIT]),
]);

/// Narrower boards would be mostly margin to bitboards.
const LEAST_SIDE_FOR_BITBOARDS: u32 = 16;

#[derive(Clone, Copy)]
pub(crate) struct Planner {
    pub allowed: Solvers,
    pub last: Solvers,
}

impl Default for Planner {
    fn default() -> Self {
        Self { allowed: Solvers::ALL, last: Solvers::GENERAL }
    }
}

impl Planner {
    #[inline]
    pub fn allows(&self, solver: Solvers) -> bool {
        self.allowed.0 & solver.0 != 0
    }

    /// Whether the ground is open, so that no square has to be searched.
    #[inline]
    pub fn is_open(&self, grid: &Grid, features: F) -> bool {
        features.are_within(FORMULA) && (self.allows(Solvers::FORMULA) || grid.shape().is_err())
    }

    /// Whether nothing but its edges sets the board apart from the infinite one.
    #[inline]
    pub fn is_bare(&self, features: F) -> bool {
        features.are_within(FORMULA_WITHIN_BOUNDS) && self.allows(Solvers::FORMULA)
    }

    /// Whether the grid alone leaves jump point search a chance.
    #[inline]
    pub fn may_use_jump_points(&self, grid: &Grid) -> bool {
        self.allows(Solvers::JUMP_POINTS)
            && grid.features().are_within(JUMP_POINTS)
            && grid.stops().is_some()
    }

    /// How to search from one square to some goals.
    pub fn for_way(&self, grid: &Grid, graph: &MoveGraph, goals: usize) -> Solvers {
        let irregular = grid.stops().map_or(0, |stops| stops.irregular_count());
        // Where most cells are irregular there is nothing to run over.
        let pays = self.allowed != Solvers::ALL
            || 4 * irregular <= 1 * (graph.area() - graph.wall_count());
        let suits = self.may_use_jump_points(grid)
            && graph.features().are_within(JUMP_POINTS)
            && goals <= MOST_GOALS;
        if suits && pays { Solvers::JUMP_POINTS } else { Solvers::GENERAL }
    }

    /// How to find the costs of all squares.
    pub fn for_field(&self, graph: &MoveGraph, goals_cost_alike: bool) -> Solvers {
        let knows_walls = !graph.features().has_any(F::LARGE_UNIT) || !graph.costs().is_empty();
        let is_roomy = self.allowed != Solvers::ALL
            || graph.width().min(graph.height()) >= LEAST_SIDE_FOR_BITBOARDS;
        if self.allows(Solvers::BITBOARDS)
            && graph.features().are_within(BITBOARDS)
            && goals_cost_alike
            && knows_walls
            && is_roomy
        {
            Solvers::BITBOARDS
        } else if self.allows(Solvers::BUCKETS) && graph.features().are_within(BUCKETS) {
            Solvers::BUCKETS
        } else {
            Solvers::GENERAL
        }
    }

    /// Whether the cost of a way gives that of the way back.
    pub fn can_reverse(features: F) -> bool {
        features.are_within(REVERSAL | F::UNEVEN_TERRAIN)
            || features.are_within(REVERSAL | F::UNEVEN_MOVE_COSTS)
    }
}
