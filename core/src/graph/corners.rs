//! The corner rule.

use std::ops::{BitAnd, BitOr, Not};

/// What walls beside a one-square diagonal step do to it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
#[doc(alias = "diagonal_mode", alias = "corner_cutting")]
pub enum Corners {
    /// Nothing.
    #[default]
    Free,
    /// Two walls forbid it.
    NoSqueeze,
    /// One wall forbids it.
    NoCut,
}

impl Corners {
    /// Whether a step may pass between two squares, given which are open: for one step, or for as
    /// many as a word has bits.
    #[inline(always)]
    pub(crate) fn allow<T>(self, first: T, second: T) -> T
    where
        T: Copy + BitAnd<Output = T> + BitOr<Output = T> + Not<Output = T>,
    {
        match self {
            Self::Free => first | !first,
            Self::NoSqueeze => first | second,
            Self::NoCut => first & second,
        }
    }
}
