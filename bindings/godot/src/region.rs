//! Rectangles of cells. Godot's have a size, and leapgrid's a last square.

use crate::failure::{Failure, Result, require};
use godot::prelude::*;
use leapgrid_core::limits::MAX_SQUARES;
use leapgrid_core::{Point, Rect};

/// A rectangle of at least one cell.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Region {
    pub first: Vector2i,
    pub last: Vector2i,
}

impl Region {
    pub fn new(Rect2i { position, size }: Rect2i) -> Result<Self> {
        require(size.x > 0 && size.y > 0, "the region has no area")?;
        match (position.x.checked_add(size.x - 1), position.y.checked_add(size.y - 1)) {
            (Some(x), Some(y)) => Ok(Self { first: position, last: Vector2i::new(x, y) }),
            _ => Err(Failure::invalid("the region ends beyond Vector2i's range")),
        }
    }

    /// As an argument, `Rect2i()` stands for no region or for the whole grid.
    pub fn unless_default(rect: Rect2i) -> Result<Option<Self>> {
        (rect != Rect2i::default()).then(|| Self::new(rect)).transpose()
    }

    pub fn of_cell(cell: Vector2i) -> Self {
        Self { first: cell, last: cell }
    }

    pub fn of_bounds(Rect { min, max }: Rect) -> Self {
        Self { first: Vector2i::new(min.x, min.y), last: Vector2i::new(max.x, max.y) }
    }

    pub fn to_bounds(self) -> Rect {
        Rect::new(Point::new(self.first.x, self.first.y), Point::new(self.last.x, self.last.y))
    }

    pub fn to_rect(self) -> Result<Rect2i> {
        let bounds = self.to_bounds();
        match (bounds.width().try_into(), bounds.height().try_into()) {
            (Ok(width), Ok(height)) => Ok(Rect2i::new(self.first, Vector2i::new(width, height))),
            _ => Err(Failure::invalid("the grid is too large for a Rect2i")),
        }
    }

    /// Fails for a region that is too large to keep anything for each cell.
    pub fn area(self) -> Result<usize> {
        match self.to_bounds().area() {
            area @ ..=MAX_SQUARES => Ok(area as usize),
            _ => Err(Failure::out_of_range("the region has over 268,435,456 cells")),
        }
    }

    pub fn contains(self, cell: Vector2i) -> bool {
        self.to_bounds().contains(Point::new(cell.x, cell.y))
    }

    pub fn check(self, cell: Vector2i) -> Result {
        if self.contains(cell) { Ok(()) } else { Err(self.outside(cell)) }
    }

    fn outside(self, cell: Vector2i) -> Failure {
        let Self { first, last } = self;
        Failure::out_of_range(format!("the cell {cell} is outside the grid, {first} to {last}"))
    }

    /// The part of a rectangle that lies inside this region, if any.
    pub fn clip(self, Rect2i { position, size }: Rect2i) -> Result<Option<Self>> {
        require(size.x >= 0 && size.y >= 0, "the region's size is negative")?;
        let (x, y) = (position.x.saturating_add(size.x - 1), position.y.saturating_add(size.y - 1));
        let (first, last) =
            (position.coord_max(self.first), self.last.coord_min(Vector2i::new(x, y)));
        let has_area = size.x > 0 && size.y > 0 && first.x <= last.x && first.y <= last.y;
        Ok(has_area.then_some(Self { first, last }))
    }

    /// Row by row.
    pub fn cells(self) -> impl Iterator<Item = Vector2i> {
        let Self { first, last } = self;
        (first.y..=last.y).flat_map(move |y| (first.x..=last.x).map(move |x| Vector2i::new(x, y)))
    }

    /// Where a cell of the region comes in `cells`.
    pub fn index_of(self, cell: Vector2i) -> usize {
        index_in(self.to_bounds(), Point::new(cell.x, cell.y))
    }
}

/// The index, row by row, of a square inside the bounds.
pub fn index_in(bounds: Rect, square: Point) -> usize {
    let (x, y) = (square.x.abs_diff(bounds.min.x), square.y.abs_diff(bounds.min.y));
    y as usize * bounds.width() as usize + x as usize
}
