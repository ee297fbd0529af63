//! Leaping pieces and their distances on the infinite board.

mod batch;
mod cone;
mod hull;
mod knight;
mod lattice;
mod metric;
mod parse;

pub(crate) use batch::{BATCH, batch_distances};
pub use knight::knight_distance;
pub(crate) use metric::{Metric, with_metric};

use crate::base::limits::MAX_LEAP_KINDS;
use std::fmt;

/// The most moves that a piece can have: eight reflections of each kind of leap.
pub(crate) const MAX_LEAPS: usize = 8 * MAX_LEAP_KINDS;

/// One move of a piece, in one direction.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Leap {
    pub dx: i8,
    pub dy: i8,
}

impl Leap {
    pub const fn new(dx: i8, dy: i8) -> Self {
        Self { dx, dy }
    }

    /// Whether this is the one-square diagonal step that corner rules are about.
    #[inline]
    pub fn rounds_corner(self) -> bool {
        self.dx.abs() == 1 && self.dy.abs() == 1
    }
}

/// A set of leaps, each of which goes in all its reflections and passes over everything.
///
/// Parse one from names (`king`, `knight`, `wazir`, `ferz`, `dabbaba`, `alfil`, `threeleaper`,
/// `camel`, `zebra`, `giraffe`) or leaps (`2,3`) joined by `+`, in any letter case and spacing.
///
/// ```
/// # use leapgrid_core::Piece;
/// assert_eq!("Wazir + 1,1".parse(), Ok(Piece::KING));
/// assert_eq!(Piece::KNIGHT.to_string(), "1,2");
/// ```
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Piece {
    leaps: [Leap; MAX_LEAPS],
    count: u8,
    reach: u8,
}

impl Piece {
    /// One square in any of the eight directions.
    pub const KING: Self = Self::of_kinds(&[Leap::new(0, 1), Leap::new(1, 1)]);
    /// Two squares one way and one the other.
    pub const KNIGHT: Self = Self::of_kinds(&[Leap::new(1, 2)]);
    /// One square along a row or a column.
    pub const WAZIR: Self = Self::of_kinds(&[Leap::new(0, 1)]);

    /// From sorted, distinct leaps with `0 <= dx <= dy`.
    pub(crate) const fn of_kinds(kinds: &[Leap]) -> Self {
        let mut piece = Self { leaps: [Leap::new(0, 0); MAX_LEAPS], count: 0, reach: 0 };
        let mut next = 0;
        while next < kinds.len() {
            let Leap { dx: short, dy: long } = kinds[next];
            piece.add_rotations(short, long);
            if short != 0 && short != long {
                piece.add_rotations(long, short);
            }
            if long as u8 > piece.reach {
                piece.reach = long as u8;
            }
            next += 1;
        }
        piece
    }

    const fn add_rotations(&mut self, dx: i8, dy: i8) {
        let first = self.count as usize;
        self.leaps[first] = Leap::new(dx, dy);
        self.leaps[first + 1] = Leap::new(-dx, -dy);
        self.leaps[first + 2] = Leap::new(dy, -dx);
        self.leaps[first + 3] = Leap::new(-dy, dx);
        self.count += 4;
    }

    /// Every move, in an order that does not depend on how the piece was written.
    /// The moves at `i` and `i ^ 1` are opposite.
    #[inline]
    pub(crate) fn leaps(&self) -> &[Leap] {
        &self.leaps[..self.count.into()]
    }

    /// The longest component of any leap.
    #[inline]
    pub(crate) fn reach(&self) -> u32 {
        self.reach.into()
    }

    /// Every move, as columns and rows crossed.
    pub fn moves(&self) -> impl ExactSizeIterator<Item = (i32, i32)> + '_ {
        self.leaps().iter().map(|leap| (leap.dx.into(), leap.dy.into()))
    }
}

/// Writes the piece as leaps, in a form that parses back.
impl fmt::Display for Piece {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let kinds = self.moves().filter(|&(dx, dy)| 0 <= dx && dx <= dy);
        for (index, (short, long)) in kinds.enumerate() {
            write!(formatter, "{}{short},{long}", if index == 0 { "" } else { "+" })?;
        }
        Ok(())
    }
}

impl fmt::Debug for Piece {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "Piece({self})")
    }
}
