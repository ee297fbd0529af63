//! The move graph of a bounded grid: which leaps are legal, and what they cost.

use super::{Blockers, Terrain};
use crate::base::limits::MAX_SQUARES;
use crate::base::{ErrorKind, Point, Rect, Result};
use crate::piece::{Leap, Piece};

/// What walls beside a one-square diagonal step do to it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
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
    /// Whether a step may pass between two squares, given which are walls.
    #[inline]
    pub(crate) fn allow(self, first_is_wall: bool, second_is_wall: bool) -> bool {
        match self {
            Self::Free => true,
            Self::NoSqueeze => !(first_is_wall & second_is_wall),
            Self::NoCut => !(first_is_wall | second_is_wall),
        }
    }
}

/// A square of a board, counted from its first column and row.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Cell {
    pub x: u32,
    pub y: u32,
}

impl Cell {
    #[inline]
    pub const fn new(x: u32, y: u32) -> Self {
        Self { x, y }
    }

    /// Where a leap lands. Off the low edges it wraps, so that one comparison finds both edges.
    #[inline]
    pub fn after(self, leap: Leap) -> Self {
        Self::new(
            self.x.wrapping_add_signed(leap.dx.into()),
            self.y.wrapping_add_signed(leap.dy.into()),
        )
    }
}

/// A board of at most [`MAX_SQUARES`], as one query sees it. Legal leaps are legal both ways.
#[derive(Clone, Copy)]
pub(crate) struct Board<'a> {
    piece: &'a Piece,
    bounds: Rect,
    width: u32,
    height: u32,
    /// Row by row; empty if every square costs 1.
    costs: &'a [u8],
    terrain: Option<&'a Terrain>,
    corners: Corners,
    blockers: Option<&'a Blockers>,
    spared: Option<Point>,
}

impl<'a> Board<'a> {
    /// An empty board.
    #[inline]
    pub fn new(piece: &'a Piece, bounds: Rect) -> Result<Self> {
        if bounds.area() > MAX_SQUARES {
            return ErrorKind::TooLarge.because(
                c"terrain, blockers, fields and tours need a board of at most 268435456 squares",
            );
        }
        Ok(Self {
            piece,
            bounds,
            width: bounds.width() as u32,
            height: bounds.height() as u32,
            costs: &[],
            terrain: None,
            corners: Corners::Free,
            blockers: None,
            spared: None,
        })
    }

    pub(super) fn with_costs(self, costs: &'a [u8], corners: Corners) -> Self {
        Self { costs, corners, ..self }
    }

    pub(super) fn with_terrain(self, terrain: Option<&'a Terrain>, corners: Corners) -> Self {
        let Some(terrain) = terrain else { return self };
        let corners = if terrain.wall_count() == 0 { Corners::Free } else { corners };
        Self { terrain: Some(terrain), ..self.with_costs(terrain.costs(), corners) }
    }

    pub(super) fn with_blockers(self, blockers: &'a Blockers) -> Self {
        Self { blockers: blockers.touch(&self.bounds).then_some(blockers), ..self }
    }

    /// The same board with no blocker on a query's own start.
    pub fn sparing(self, start: Point) -> Self {
        Self { spared: Some(start), ..self }
    }

    #[inline]
    pub fn piece(&self) -> &'a Piece {
        self.piece
    }

    #[inline]
    pub fn bounds(&self) -> Rect {
        self.bounds
    }

    #[inline]
    pub fn width(&self) -> u32 {
        self.width
    }

    #[inline]
    pub fn height(&self) -> u32 {
        self.height
    }

    #[inline]
    pub fn area(&self) -> usize {
        self.width as usize * self.height as usize
    }

    /// Whether any leap is legal that lands on the board and on no wall.
    #[inline]
    pub fn has_only_walls(&self) -> bool {
        self.corners == Corners::Free && self.blockers.is_none()
    }

    /// `None` if every square costs 1.
    #[inline]
    pub fn terrain(&self) -> Option<&'a Terrain> {
        self.terrain
    }

    /// The corner rule; free whenever there are no walls.
    #[inline]
    pub fn corners(&self) -> Corners {
        self.corners
    }

    pub fn wall_count(&self) -> usize {
        self.terrain.map_or(0, Terrain::wall_count)
    }

    /// No walk joins two cells whose components differ.
    pub fn component(&self, cell: Cell) -> u32 {
        self.terrain.map_or(0, |terrain| terrain.component(self.index(cell)))
    }

    /// The least and the greatest cost of a leap.
    pub fn cost_range(&self) -> (u8, u8) {
        self.terrain.map_or((1, 1), Terrain::cost_range)
    }

    #[inline]
    pub fn has_blockers(&self) -> bool {
        self.blockers.is_some()
    }

    /// The blocked squares that are not walls, each once.
    pub fn blocked_cells(&self) -> impl Iterator<Item = Cell> + 'a {
        let board = *self;
        let points = self.blockers.into_iter().flat_map(Blockers::iter);
        points
            .filter(move |&at| board.bounds.contains(at) && Some(at) != board.spared)
            .map(move |at| board.cell(at))
            .filter(move |&cell| !board.is_wall(cell))
    }

    /// The cell of a point on the board.
    #[inline]
    pub fn cell(&self, at: Point) -> Cell {
        let min = self.bounds.min;
        Cell::new(at.x.wrapping_sub(min.x) as u32, at.y.wrapping_sub(min.y) as u32)
    }

    #[inline]
    pub fn point(&self, cell: Cell) -> Point {
        let min = self.bounds.min;
        Point::new(min.x.wrapping_add_unsigned(cell.x), min.y.wrapping_add_unsigned(cell.y))
    }

    /// Numbers the cells row by row.
    #[inline]
    pub fn index(&self, cell: Cell) -> usize {
        cell.y as usize * self.width as usize + cell.x as usize
    }

    #[inline]
    pub fn cell_at(&self, index: u32) -> Cell {
        Cell::new(index % self.width, index / self.width)
    }

    #[inline]
    pub fn contains(&self, cell: Cell) -> bool {
        cell.x < self.width && cell.y < self.height
    }

    /// The cost of landing on a cell by a leap; 0 for a wall.
    #[inline]
    pub fn cost(&self, cell: Cell) -> u8 {
        self.costs.get(self.index(cell)).copied().unwrap_or(1)
    }

    #[inline]
    pub fn is_wall(&self, cell: Cell) -> bool {
        self.cost(cell) == 0
    }

    #[inline]
    pub fn is_blocked(&self, cell: Cell) -> bool {
        self.blockers.is_some_and(|blockers| {
            let at = self.point(cell);
            blockers.contains(at) && Some(at) != self.spared
        })
    }

    /// Whether a piece may land on a cell of the board: it is neither wall nor blocked.
    #[inline]
    pub fn is_free(&self, cell: Cell) -> bool {
        !self.is_wall(cell) && !self.is_blocked(cell)
    }

    /// Whether the corner rule allows a leap whose two ends are on the board.
    #[inline]
    pub fn clears_corner(&self, from: Cell, leap: Leap) -> bool {
        if self.corners == Corners::Free || !leap.rounds_corner() {
            return true;
        }
        let to = from.after(leap);
        let beside = |x, y| self.is_wall(Cell::new(x, y));
        self.corners.allow(beside(from.x, to.y), beside(to.x, from.y))
    }

    /// Where a leap lands, if it is legal.
    #[inline(always)]
    pub fn landing(&self, from: Cell, leap: Leap) -> Option<Cell> {
        let to = from.after(leap);
        (self.contains(to) && self.is_free(to) && self.clears_corner(from, leap)).then_some(to)
    }
}
