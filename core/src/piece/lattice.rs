//! The offsets that a piece can reach at all.

use super::Piece;

/// Offsets that are multiples of `spacing` both ways and, if the piece keeps its colour, an even
/// number of spacings together.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Lattice {
    pub spacing: i64,
    pub keeps_colour: bool,
}

impl Lattice {
    pub(super) fn of(piece: &Piece) -> Self {
        let spacing = piece.moves().fold(0, |spacing, (dx, _)| gcd(spacing, dx));
        let keeps_colour = piece.moves().all(|(dx, dy)| (dx + dy) / spacing % 2 == 0);
        Self { spacing: spacing.into(), keeps_colour }
    }

    /// The piece reaches one square in so many.
    pub(super) fn sparseness(self) -> i32 {
        (self.spacing * self.spacing) as i32 * (1 + i32::from(self.keeps_colour))
    }
}

pub(super) fn gcd(first: i32, second: i32) -> i32 {
    let (mut first, mut second) = (first.abs(), second.abs());
    while second != 0 {
        (first, second) = (second, first % second);
    }
    first
}
