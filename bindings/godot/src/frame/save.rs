//! A frame in a save. The core's own bytes say all about one that is not skewed.

use super::{Frame, Skew, Stagger};
use crate::failure::{Failure, Result};
use crate::region::Region;
use godot::global::Error;
use godot::prelude::*;
use leapgrid_core::Grid;

/// Begins the save of a skewed grid. Its skew, its region and the core's save follow.
const SKEWED_SAVE: &[u8] = b"LeapGrid skew 1\n";
const STAGGERS: [Stagger; 4] =
    [Stagger::OddRows, Stagger::EvenRows, Stagger::StairsRight, Stagger::StairsDown];

impl Frame {
    /// What a save has before the core's own.
    pub fn save_header(self) -> Vec<u8> {
        let Self::Skewed(Region { first, last }, skew) = self else { return Vec::new() };
        let corners = [first.x, first.y, last.x, last.y].map(i32::to_le_bytes);
        let skew = [skew.stagger as u8, skew.is_transposed.into()];
        [SKEWED_SAVE, &skew, corners.as_flattened()].concat()
    }

    pub fn load(bytes: &[u8]) -> Result<(Self, Grid)> {
        let Some(rest) = bytes.strip_prefix(SKEWED_SAVE) else {
            let grid = Grid::load(bytes)?;
            let region = grid.bounds().map(Region::of_bounds);
            return Ok((region.map_or(Self::Infinite, Self::Plain), grid));
        };
        let damaged = || Failure::new(Error::ERR_INVALID_DATA, "the saved layout is damaged");
        let (frame, rest) = Self::read_header(rest).ok_or_else(damaged)?;
        let grid = Grid::load(rest)?;
        if grid.bounds() == frame.bounds() { Ok((frame, grid)) } else { Err(damaged()) }
    }

    fn read_header(bytes: &[u8]) -> Option<(Self, &[u8])> {
        let (&[stagger, transposed], rest) = bytes.split_first_chunk()?;
        let (corners, rest) = rest.split_first_chunk::<16>()?;
        let number = |index: usize| i32::from_le_bytes(corners.as_chunks().0[index]);
        let [first, last] = [0, 2].map(|index| Vector2i::new(number(index), number(index + 1)));
        let stagger = *STAGGERS.get(usize::from(stagger))?;
        let skew = Skew { stagger, is_transposed: transposed == 1 };
        let frame = Self::new(Region { first, last }, Some(skew)).ok()?;
        (first.x <= last.x && first.y <= last.y && transposed <= 1).then_some((frame, rest))
    }
}
