//! Queries about cheapest ways.
//!
//! For all of them a square off the board is `OutOfBounds`, and a start on a wall `Unreachable`.

use super::{Query, Search};
use crate::base::{Point, Progress, Result, Sink};
use crate::grid::{Grid, Wormhole};
use crate::search::{Arrival, Direction, Journey, PathOptions, Pathfinder, Step};

impl<'m> Query<'m> {
    #[inline]
    pub(super) fn ways<'a>(&'a mut self, grid: &'a Grid) -> Result<Pathfinder<'a, 'm>> {
        Pathfinder::new(grid, self.blockers, &mut self.memory.ways, &mut self.meter)
    }
}

impl<P: Progress> Search<P> {
    /// The wormhole that is cheapest to walk to and can be entered, and that cost. The earliest
    /// added wins a tie.
    #[inline]
    pub fn nearest_wormhole(&mut self, grid: &Grid, from: Point) -> Result<(Wormhole, u64)> {
        self.query().ways(grid)?.nearest_wormhole(from)
    }

    /// What the cheapest way costs, and the wormholes where it first and last jumps. On open ground
    /// with one network, ties go to the earliest added.
    ///
    /// ```
    /// # use leapgrid_core::*;
    /// let mut grid = Grid::new(Piece::KING, Some(Rect::of_size(100, 100)?))?;
    /// let wormhole = |x, y| Wormhole { at: Point::new(x, y), ..Wormhole::default() };
    /// grid.add_wormholes(&[wormhole(3, 9), wormhole(40, 70)])?;
    /// let journey = Search::new().journey(&grid, Point::new(3, 10), Point::new(45, 78))?;
    /// assert_eq!((journey.distance, journey.jumps), (9, 1));
    /// # Ok::<(), Error>(())
    /// ```
    pub fn journey(&mut self, grid: &Grid, start: Point, end: Point) -> Result<Journey> {
        self.query().ways(grid)?.journey(start, end)
    }

    /// The cost from each start to its end, or [`NO_WAY`](crate::limits::NO_WAY).
    pub fn distances(
        &mut self,
        grid: &Grid,
        starts: &[Point],
        ends: &[Point],
        costs: &mut impl Sink<u64>,
    ) -> Result<()> {
        self.query().ways(grid)?.distances(starts, ends, costs)
    }

    /// The steps of the cheapest way, start left out and end included. On open ground it hugs the
    /// straight line. A way that cannot stay inside 32-bit coordinates is `OutOfBounds`.
    ///
    /// ```
    /// # use leapgrid_core::*;
    /// let mut grid = Grid::new(Piece::WAZIR, Some(Rect::of_size(3, 2)?))?;
    /// grid.set_terrain(None, &[1, 0, 1,
    ///                          1, 5, 1])?;
    /// let mut steps = Vec::new();
    /// Search::new().path(&grid, Point::ORIGIN, Point::new(2, 0), PathOptions::default(), &mut steps)?;
    /// assert_eq!(steps.iter().map(|step| step.cost).collect::<Vec<_>>(), [1, 6, 7, 8]);
    /// # Ok::<(), Error>(())
    /// ```
    pub fn path(
        &mut self,
        grid: &Grid,
        start: Point,
        end: Point,
        options: PathOptions,
        steps: &mut impl Sink<Step>,
    ) -> Result<Arrival> {
        self.query().ways(grid)?.path(start, end, options, steps)
    }

    /// Every square that costs at most `max_cost` from the start: the start first, then by cost.
    pub fn range(
        &mut self,
        grid: &Grid,
        start: Point,
        max_cost: u64,
        squares: &mut impl Sink<Step>,
    ) -> Result<()> {
        self.query().ways(grid)?.range(start, max_cost, squares)
    }

    /// For every square, row by row, the cost between it and its cheapest goal, or
    /// [`FIELD_NO_WAY`](crate::limits::FIELD_NO_WAY) if that is above `max_cost` or there is no way.
    /// A goal on a wall counts for nothing.
    pub fn field(
        &mut self,
        grid: &Grid,
        goals: &[Point],
        max_cost: u32,
        direction: Direction,
        costs: &mut impl Sink<u32>,
    ) -> Result<()> {
        self.query().ways(grid)?.field(goals, max_cost, direction, costs)
    }
}
