//! The offsets that a piece can reach at all.

use super::Piece;
use crate::base::gcd;

/// Offsets that are multiples of `spacing` both ways and, if the piece keeps its colour, an even
/// number of spacings together.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Lattice {
    pub spacing: i64,
    pub keeps_colour: bool,
}

impl Lattice {
    pub(super) fn of(piece: &Piece) -> Self {
        let spacing = piece.moves().fold(0, |spacing, (dx, _)| gcd(spacing, dx.into()));
        let keeps_colour = piece.moves().all(|(dx, dy)| i64::from(dx + dy) / spacing % 2 == 0);
        Self { spacing, keeps_colour }
    }

    /// The piece reaches one square in so many.
    pub(super) fn sparseness(self) -> i32 {
        (self.spacing * self.spacing) as i32 * (1 + i32::from(self.keeps_colour))
    }
}
