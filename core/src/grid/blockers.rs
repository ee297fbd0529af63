//! The squares that one search may not land on.

use crate::base::limits::MAX_SQUARES;
use crate::base::{ErrorKind, Grow, Point, Rect, Result, Set};

#[derive(Debug, Default)]
pub(crate) struct Blockers {
    /// Distinct, in the order given.
    list: Vec<Point>,
    set: Set<Point>,
}

impl Blockers {
    /// Replaces the set, or fails and keeps the old one. Reuses its memory.
    pub fn replace(&mut self, squares: &[Point]) -> Result<()> {
        if squares.len() as u64 > MAX_SQUARES {
            return ErrorKind::TooLarge.because(c"a search holds at most 268435456 blockers");
        }
        let growth = squares.len().saturating_sub(self.list.len());
        self.list.try_reserve(growth)?;
        // A set makes room for one more before it looks a square up.
        self.set.reserve(growth + usize::from(!squares.is_empty()))?;
        self.list.clear();
        self.set.clear();
        for &square in squares {
            if self.set.insert(square, ())? {
                self.list.push_reserved(square);
            }
        }
        Ok(())
    }

    #[inline]
    pub fn contains(&self, square: Point) -> bool {
        self.set.contains(square)
    }

    pub fn iter(&self) -> impl Iterator<Item = Point> + '_ {
        self.list.iter().copied()
    }

    /// Whether any lies inside the rectangle.
    #[inline]
    pub fn touch(&self, bounds: &Rect) -> bool {
        self.iter().any(|square| bounds.contains(square))
    }
}
