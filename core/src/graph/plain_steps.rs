//! The rules of a piece that only steps, as two tables, for loops that take a few cycles a step.

use super::{Features, MoveGraph};
use crate::piece::COMPASS;

/// Marks aside. Directions are indexes of [`COMPASS`].
#[derive(Clone, Copy)]
pub(crate) struct PlainSteps<'a> {
    legal: &'a [u8],
    pub terrain: &'a [u8],
    offsets: [i32; 8],
    costs: [u32; 8],
}

impl<'a> MoveGraph<'a> {
    /// `None` unless every move is a step that crosses no seam and pays no edge's toll.
    #[inline]
    pub fn plain_steps(&self) -> Option<PlainSteps<'a>> {
        let others = Features::WRAP | Features::EDGE_TOLLS | Features::WALL_MARKS;
        if self.steps.is_empty() || !self.piece.only_steps() || self.features.has_any(others) {
            return None;
        }
        let (mut offsets, mut costs) = ([0; 8], [0; 8]);
        for (direction, step) in COMPASS.into_iter().enumerate() {
            offsets[direction] = i32::from(step.dy) * self.width() as i32 + i32::from(step.dx);
            costs[direction] = self.piece.step_cost(direction) as u32;
        }
        Some(PlainSteps { legal: self.steps, terrain: self.costs, offsets, costs })
    }
}

impl PlainSteps<'_> {
    /// The directions of the legal steps from a cell, as bits.
    #[inline(always)]
    pub fn from(&self, index: usize) -> u8 {
        self.legal[index]
    }

    #[inline(always)]
    pub fn allows(&self, index: usize, direction: usize) -> bool {
        self.legal[index] >> (direction % 8) & 1 != 0
    }

    #[inline(always)]
    pub fn after(&self, index: usize, direction: usize) -> usize {
        index.wrapping_add_signed(self.offsets[direction % 8] as isize)
    }

    /// What a step costs that lands on this cell.
    #[inline(always)]
    pub fn cost(&self, landing: usize, direction: usize) -> u64 {
        u64::from(self.costs[direction % 8]) * u64::from(self.terrain[landing])
    }
}
