//! Tours: [`Search::tour`], and [`piece_tour`] for a plain board.

use super::Search;
use crate::base::limits::MAX_SQUARES;
use crate::base::{ErrorKind, Meter, NoProgress, Point, Progress, Rect, Result, Sink};
use crate::grid::{Board, Grid};
use crate::piece::{Leap, Piece};
use crate::tour::{Request, TourEvent, TourShape, Tours, Watcher};

impl Piece {
    /// Three squares straight or two diagonally, `0,3+2,2`: the default piece of a tour.
    pub const TOURIST: Self = Self::of_kinds(&[Leap::new(0, 3), Leap::new(2, 2)]);
}

/// Visits every square of an empty board once, from `start` or from wherever suits.
///
/// The board's first square is (0, 0). This is [`Search::tour`] with the default settings.
///
/// ```
/// # use leapgrid_core::{Piece, Point, piece_tour};
/// let mut path = Vec::new();
/// piece_tour(&Piece::TOURIST, 10, 10, Some(Point::new(9, 4)), &mut path)?;
/// assert_eq!((path.len(), path[0]), (100, Point::new(9, 4)));
/// # Ok::<(), leapgrid_core::Error>(())
/// ```
pub fn piece_tour(
    piece: &Piece,
    width: u32,
    height: u32,
    start: Option<Point>,
    path: &mut impl Sink<Point>,
) -> Result<()> {
    let board = Board::new(piece, Rect::of_size(width, height)?)?;
    let request = Request { board, opening: start.as_slice(), shape: TourShape::Open, seed: 0 };
    Tours::default().find(request, path, &mut Watcher(None), &mut Meter::new(0, &mut NoProgress))
}

impl<P: Progress> Search<P> {
    /// Visits every square that is neither wall nor blocker exactly once, by leaps alone.
    ///
    /// The tour begins with `opening`: no squares (any start), one (that start), or a half-played
    /// game. The seed picks one of the tours.
    ///
    /// # Errors
    /// - `NoTour` only with a proof, whose kind is the reason's first words.
    /// - `GaveUp` if the effort is spent or the query cancelled.
    /// - `Unreachable` for a start on a wall, `OutOfBounds` for an opening that leaves the board,
    ///   and `BadArgument` for any other illegal opening.
    /// - `NeedsBounds` or `TooLarge` for a grid that cannot be searched.
    ///
    /// ```
    /// # use leapgrid_core::{ErrorKind, Grid, Piece, Point, Rect, Search, TourShape};
    /// let grid = Grid::new(Piece::KNIGHT, Some(Rect::of_size(5, 5)?))?;
    /// let (mut search, mut path) = (Search::new(), Vec::new());
    /// search.tour(&grid, &[Point::new(0, 0), Point::new(1, 2)], TourShape::Open, &mut path)?;
    /// assert_eq!(path.len(), 25);
    ///
    /// let closed = search.tour(&grid, &[], TourShape::Closed, &mut path);
    /// assert_eq!(closed.unwrap_err().kind(), ErrorKind::NoTour);
    /// # Ok::<(), leapgrid_core::Error>(())
    /// ```
    pub fn tour(
        &mut self,
        grid: &Grid,
        opening: &[Point],
        shape: TourShape,
        path: &mut impl Sink<Point>,
    ) -> Result<()> {
        self.find_tour(grid, opening, shape, path, Watcher(None))
    }

    /// [`Self::tour`], telling `observer` of each step. Being observed does not change the tour.
    pub fn tour_observed(
        &mut self,
        grid: &Grid,
        opening: &[Point],
        shape: TourShape,
        path: &mut impl Sink<Point>,
        mut observer: impl FnMut(TourEvent),
    ) -> Result<()> {
        self.find_tour(grid, opening, shape, path, Watcher(Some(&mut observer)))
    }

    fn find_tour(
        &mut self,
        grid: &Grid,
        opening: &[Point],
        shape: TourShape,
        path: &mut impl Sink<Point>,
        mut watcher: Watcher,
    ) -> Result<()> {
        if opening.len() as u64 > MAX_SQUARES {
            return ErrorKind::TooLarge.because(c"an opening has at most 268435456 squares");
        }
        let mut query = self.query();
        let request =
            Request { board: grid.board(query.blockers)?, opening, shape, seed: query.seed };
        query.memory.tours.get()?.find(request, path, &mut watcher, &mut query.meter)
    }
}
