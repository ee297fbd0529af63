//! What is true of a square for one search only.

use crate::base::Point;

/// A unit, a zone of control, a toll or a trial building, on one square and for one search.
///
/// A query's own start keeps only its toll and [`Self::WALL`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[repr(C)]
#[doc(alias = "obstacle", alias = "occupancy", alias = "influence", alias = "zone_of_control")]
pub struct Mark {
    /// The square.
    pub at: Point,
    /// What landing there costs, on top of the move.
    pub toll: u32,
    /// Any of the constants of this type.
    pub flags: u32,
}

impl Mark {
    /// Flag: a blocker, on which no move may land.
    pub const BLOCKED: u32 = 1;
    /// Flag: an ally. No way ends here, though a prefix may. Fields ignore it.
    pub const PASS_ONLY: u32 = 2;
    /// Flag: a zone of control, or a piece to take. A way that gets here goes no further.
    pub const END_ONLY: u32 = 4;
    /// Flag: just as if the terrain were 0.
    pub const WALL: u32 = 8;
    pub(super) const FLAGS: u32 = 15;
}

/// All the marks of one square or place, in a word.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Marking {
    pub flags: u16,
    pub toll: u16,
}

impl Marking {
    pub const NONE: Self = Self { flags: 0, toll: 0 };
    pub(super) const BLOCKED: Self = Self { flags: Mark::BLOCKED as u16, toll: 0 };

    #[inline(always)]
    pub fn has(self, flags: u32) -> bool {
        u32::from(self.flags) & flags != 0
    }

    /// Whether it forbids some move, or makes it dearer.
    #[inline(always)]
    pub fn affects_moves(self) -> bool {
        self.has(!Mark::PASS_ONLY) | (self.toll != 0)
    }

    /// Whether it has each flag, and a toll.
    #[inline]
    pub(super) fn kinds(self) -> [bool; 5] {
        let has = |flag| self.has(flag);
        [
            has(Mark::BLOCKED),
            has(Mark::PASS_ONLY),
            has(Mark::END_ONLY),
            has(Mark::WALL),
            self.toll != 0,
        ]
    }

    /// What is left of it on a query's own start.
    #[inline(always)]
    pub(super) fn lifted(self) -> Self {
        Self { flags: self.flags & Mark::WALL as u16, ..self }
    }

    /// That of a place which covers both squares.
    #[inline]
    pub(super) fn covering(self, other: Self) -> Self {
        Self { flags: self.flags | other.flags, toll: self.toll.max(other.toll) }
    }
}
