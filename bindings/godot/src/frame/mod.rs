//! Between a script's cells and the core's squares.
//!
//! Mostly the two have the same coordinates. Isometric tiles in a stacked or stairs layout are
//! squares too, but their coordinates run askew to their sides. The core then gets a board whose
//! axes follow the sides, and on which whatever lies outside the script's region is wall.

mod save;
mod skew;

pub use skew::{Skew, Stagger};

use crate::answers::filled;
use crate::failure::{Failure, Result, require};
use crate::region::{Region, index_in};
use godot::global::Error;
use godot::prelude::*;
use leapgrid_core::{Goal, Point, Rect};
use std::borrow::Cow;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Frame {
    Infinite,
    Plain(Region),
    Skewed(Region, Skew),
}

impl Frame {
    pub fn new(region: Region, skew: Option<Skew>) -> Result<Self> {
        let Some(skew) = skew else { return Ok(Self::Plain(region)) };
        // Far beyond any layer's cells, and small enough that `Skew` cannot overflow.
        let limits = Region { first: Vector2i::splat(-1 << 24), last: Vector2i::splat(1 << 24) };
        limits.check(region.first).and(limits.check(region.last))?;
        Ok(Self::Skewed(region, skew))
    }

    pub fn region(self) -> Result<Region> {
        match self {
            Self::Infinite => Err(Failure::new(Error::ERR_UNAVAILABLE, "the grid has no region")),
            Self::Plain(region) | Self::Skewed(region, _) => Ok(region),
        }
    }

    pub fn to_rect(self) -> Result<Rect2i> {
        self.region().map_or(Ok(Rect2i::default()), Region::to_rect)
    }

    /// The core's board, which is `None` if it is infinite.
    pub fn bounds(self) -> Option<Rect> {
        self.region().ok().map(|region| self.box_round(region))
    }

    /// The least rectangle of squares that holds these cells, which must all be on the grid.
    pub fn squares_round(self, region: Region) -> Result<Rect> {
        self.square(region.first).and(self.square(region.last))?;
        Ok(self.box_round(region))
    }

    fn box_round(self, region: Region) -> Rect {
        let Self::Skewed(_, skew) = self else { return region.to_bounds() };
        // A shifted row may stick out further than the first or the last.
        let ends = |first: i32, last: i32| [first, last.min(first + 1), first.max(last - 1), last];
        let start = skew.square(region.first);
        let Rect { mut min, mut max } = Rect::new(start, start);
        for y in ends(region.first.y, region.last.y) {
            for x in ends(region.first.x, region.last.x) {
                let square = skew.square(Vector2i::new(x, y));
                min = Point::new(min.x.min(square.x), min.y.min(square.y));
                max = Point::new(max.x.max(square.x), max.y.max(square.y));
            }
        }
        Rect::new(min, max)
    }

    /// `None` for a cell that is not on the grid.
    pub fn try_square(self, cell: Vector2i) -> Option<Point> {
        let is_inside = match self {
            Self::Infinite => true,
            Self::Plain(region) | Self::Skewed(region, _) => region.contains(cell),
        };
        is_inside.then(|| self.square_anywhere(cell))
    }

    pub fn square(self, cell: Vector2i) -> Result<Point> {
        if let Self::Plain(region) | Self::Skewed(region, _) = self {
            region.check(cell)?;
        }
        Ok(self.square_anywhere(cell))
    }

    fn square_anywhere(self, cell: Vector2i) -> Point {
        match self {
            Self::Skewed(_, skew) => skew.square(cell),
            _ => Point::new(cell.x, cell.y),
        }
    }

    pub fn squares(self, cells: &[Vector2i]) -> Result<Vec<Point>> {
        cells.iter().map(|&cell| self.square(cell)).collect()
    }

    /// `costs` is empty, or has one for each cell.
    pub fn goals(self, cells: &[Vector2i], costs: &[i32]) -> Result<Vec<Goal>> {
        let is_matched = costs.is_empty() || costs.len() == cells.len();
        require(is_matched, "goal_costs is empty, or has one cost for each goal")?;
        require(costs.iter().all(|&cost| cost >= 0), "a goal's cost is negative")?;
        let costs = costs.iter().map(|&cost| cost as u32).chain(std::iter::repeat(0));
        let pairs = cells.iter().zip(costs);
        pairs.map(|(&cell, cost)| Ok(Goal { at: self.square(cell)?, cost })).collect()
    }

    pub fn cell(self, square: Point) -> Vector2i {
        match self {
            Self::Skewed(_, skew) => skew.cell(square),
            _ => Vector2i::new(square.x, square.y),
        }
    }

    /// Leaves out the walls round a skewed region, which sight can reach.
    pub fn cells(self, squares: impl IntoIterator<Item = Point>) -> Array<Vector2i> {
        let mut cells: Vec<_> = squares.into_iter().map(|square| self.cell(square)).collect();
        if let Self::Skewed(region, _) = self {
            cells.retain(|&cell| region.contains(cell));
        }
        Array::from(cells.as_slice())
    }

    /// From a value for each square of `squares_round(region)` to one for each cell of the region.
    pub fn gather<T: Copy>(self, region: Region, by_square: &[T]) -> Result<Vec<T>> {
        let (bounds, mut by_cell) = (self.squares_round(region)?, Vec::new());
        by_cell.try_reserve_exact(region.area()?)?;
        match self {
            Self::Skewed(_, skew) => by_cell
                .extend(region.cells().map(|cell| by_square[index_in(bounds, skew.square(cell))])),
            _ => by_cell.extend_from_slice(by_square),
        }
        Ok(by_cell)
    }

    /// The reverse of `gather`. `background` gives the values of the squares that are none of the
    /// region's cells.
    pub fn scatter<'a>(
        self,
        region: Region,
        by_cell: &'a [u8],
        background: impl FnOnce(Rect) -> Result<Vec<u8>>,
    ) -> Result<Cow<'a, [u8]>> {
        let Self::Skewed(_, skew) = self else { return Ok(by_cell.into()) };
        let bounds = self.squares_round(region)?;
        let mut by_square = background(bounds)?;
        for (cell, &value) in region.cells().zip(by_cell) {
            by_square[index_in(bounds, skew.square(cell))] = value;
        }
        Ok(by_square.into())
    }

    /// From a byte for each of the grid's cells to one for each square, which is 0 outside them.
    pub fn scatter_all(self, by_cell: &[u8]) -> Result<Cow<'_, [u8]>> {
        self.scatter(self.region()?, by_cell, |bounds| filled(0, Region::of_bounds(bounds).area()?))
    }
}
