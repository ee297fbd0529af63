//! Isometric layouts whose coordinates run askew to their tiles' sides.

use godot::prelude::*;
use leapgrid_core::Point;

/// Where the tiles of an isometric layout lie, if its offset axis is horizontal.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Stagger {
    OddRows,
    EvenRows,
    StairsRight,
    StairsDown,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Skew {
    pub stagger: Stagger,
    /// With a vertical offset axis, x and y change places.
    pub is_transposed: bool,
}

impl Skew {
    fn turned(self, x: i32, y: i32) -> (i32, i32) {
        if self.is_transposed { (y, x) } else { (x, y) }
    }

    pub fn square(self, cell: Vector2i) -> Point {
        let (x, y) = self.turned(cell.x, cell.y);
        // The tile's centre, in halves of its width and height.
        let (across, down) = match self.stagger {
            Stagger::OddRows => (2 * x + (y & 1), y),
            Stagger::EvenRows => (2 * x - (y & 1), y),
            Stagger::StairsRight => (2 * x + y, y),
            Stagger::StairsDown => (x, 2 * y + x),
        };
        let (across, down) = self.turned(across, down);
        Point::new((down + across) / 2, (down - across) / 2)
    }

    pub fn cell(self, square: Point) -> Vector2i {
        let (across, down) = self.turned(square.x - square.y, square.x + square.y);
        let (x, y) = match self.stagger {
            Stagger::OddRows => ((across - (down & 1)) / 2, down),
            Stagger::EvenRows => ((across + (down & 1)) / 2, down),
            Stagger::StairsRight => ((across - down) / 2, down),
            Stagger::StairsDown => (across, (down - across) / 2),
        };
        let (x, y) = self.turned(x, y);
        Vector2i::new(x, y)
    }
}
