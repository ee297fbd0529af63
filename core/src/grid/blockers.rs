//! The squares that one search may not land on.

use crate::base::limits::MAX_SQUARES;
use crate::base::{ErrorKind, Meter, NoProgress, Point, Rect, Result, Set};

#[derive(Debug, Default)]
pub(crate) struct Blockers {
    squares: Set<Point>,
    /// The box round them, if there are any.
    area: Option<Rect>,
}

impl Blockers {
    /// Replaces the set, or fails and keeps the old one. Reuses its memory.
    pub fn replace(&mut self, squares: &[Point]) -> Result<()> {
        if squares.len() as u64 > MAX_SQUARES {
            return ErrorKind::TooLarge.because(c"a search holds at most 268435456 blockers");
        }
        self.squares.reserve(squares.len())?;
        self.squares.clear();
        let boxes = squares.iter().map(|&square| Rect::new(square, square));
        self.area = (!squares.is_empty()).then(|| Rect::around(boxes));
        let mut progress = NoProgress;
        let unlimited = &mut Meter::new(0, &mut progress);
        squares.iter().try_for_each(|&square| self.squares.entry(square, unlimited).copied())
    }

    #[inline]
    pub fn contains(&self, square: Point) -> bool {
        self.squares.contains(square)
    }

    /// Distinct, in the order given.
    pub fn iter(&self) -> impl Iterator<Item = Point> + '_ {
        self.squares.keys()
    }

    /// Whether any lies inside the rectangle.
    #[inline]
    pub fn touch(&self, bounds: &Rect) -> bool {
        let overlaps = |Rect { min, max }: Rect| {
            min.x <= bounds.max.x
                && min.y <= bounds.max.y
                && bounds.min.x <= max.x
                && bounds.min.y <= max.y
        };
        self.area.is_some_and(overlaps) && self.iter().any(|square| bounds.contains(square))
    }
}
