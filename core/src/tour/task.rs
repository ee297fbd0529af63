//! What is asked: a board or a part of one, the squares at either end, and a shape.
//!
//! This is the only file of the tours that asks the move graph what is legal.

use crate::base::{ErrorKind, Meter, Point, Rect, Result};
use crate::grid::{self, Board, Corners};

#[derive(Clone, Copy)]
pub(super) struct Task<'a> {
    pub board: &'a Board<'a>,
    /// The part of the board to tour.
    pub window: Rect,
    /// Whether the board's walls and blockers count.
    pub has_holes: bool,
    /// Whether the moves are just [`Self::fitting_leaps`] onto free squares.
    pub is_uniform: bool,
    pub opening: &'a [Point],
    /// The last squares. Only an open tour with an opening has any, and the two do not overlap.
    pub ending: &'a [Point],
    pub is_closed: bool,
    /// The colour that the tour must start on, if there is one more square of it.
    pub start_colour: Option<bool>,
}

impl<'a> Task<'a> {
    /// Any tour of the whole board.
    pub fn new(board: &'a Board<'a>, is_closed: bool) -> Self {
        Self {
            board,
            window: board.bounds(),
            has_holes: board.wall_count() > 0 || board.has_blockers(),
            is_uniform: board.corners() == Corners::Free,
            opening: &[],
            ending: &[],
            is_closed,
            start_colour: None,
        }
    }

    /// Any tour of the window as if it were empty, by leaps that are legal all over an empty board.
    pub fn emptied(&self, is_closed: bool) -> Self {
        let whole = Self::new(self.board, is_closed);
        Self { window: self.window, has_holes: false, is_uniform: true, ..whole }
    }

    /// Whether this is an empty board, with at most a start.
    pub fn is_plain(&self) -> bool {
        !self.has_holes && self.opening.len() <= 1 && self.ending.is_empty()
    }

    #[inline]
    pub fn is_free(&self, at: Point) -> bool {
        self.board.is_free(self.board.cell(at))
    }

    /// Visits the squares of the window that a legal move lands on, some perhaps twice.
    pub fn moves_from(&self, from: Point, mut visit: impl FnMut(Point)) {
        let from = self.board.cell(from);
        self.board.successors(from, |to, _| {
            let to = self.board.point(to);
            if self.window.contains(to) {
                visit(to);
            }
        });
    }

    /// No fewer than the moves of any one square.
    pub fn most_moves(&self) -> usize {
        self.board.piece().leaps().len()
    }

    pub fn is_move(&self, from: Point, to: Point) -> bool {
        let mut is_move = false;
        self.moves_from(from, |landing| is_move |= landing == to);
        is_move
    }

    /// The leaps that are legal all over an empty board, and short enough for the window.
    pub fn fitting_leaps(&self) -> impl Iterator<Item = Point> + Clone + use<'a> {
        let (width, height) = self.window.min.gap(self.window.max);
        let leaps = self.board.piece().leaps().iter();
        let leaps = leaps.map(|leap| Point::new(leap.dx.into(), leap.dy.into()));
        leaps.filter(move |leap| leap.x.unsigned_abs() <= width && leap.y.unsigned_abs() <= height)
    }

    /// Whether every move is one of [`Self::fitting_leaps`].
    pub fn has_only_fitting_leaps(&self) -> bool {
        true
    }

    /// Whether every move changes colour.
    pub fn is_two_coloured(&self) -> bool {
        self.fitting_leaps().all(colour)
    }
}

/// What one look at every square tells.
#[derive(Clone, Copy, Debug)]
pub(super) struct Survey {
    /// The length of a tour.
    pub squares: usize,
    /// The squares of [`colour`] `true`, less the others.
    pub surplus: i64,
    /// The least rectangle around the holes.
    pub holes: Option<Rect>,
}

/// The colour of a square on a chessboard.
#[inline]
pub(super) fn colour(at: Point) -> bool {
    (at.x ^ at.y) & 1 == 1
}

/// The least rectangle around `area` and one more square.
pub(super) fn enclose(area: Option<Rect>, at: Point) -> Option<Rect> {
    let Rect { min, max } = area.unwrap_or(Rect::new(at, at));
    let min = Point::new(min.x.min(at.x), min.y.min(at.y));
    Some(Rect::new(min, Point::new(max.x.max(at.x), max.y.max(at.y))))
}

/// A set of the squares of a rectangle.
#[derive(Debug, Default)]
pub(super) struct SquareSet {
    words: Vec<u64>,
}

impl SquareSet {
    /// Whether some square occurs twice. `area` holds them all.
    pub fn has_repeat(&mut self, area: Rect, squares: &[Point], meter: &mut Meter) -> Result<bool> {
        meter.refill(&mut self.words, area.area().div_ceil(64) as usize, 0)?;
        for &at in squares {
            meter.upkeep(1)?;
            let index = row_major(area, at);
            let (word, bit) = (&mut self.words[index / 64], 1 << (index % 64));
            if *word & bit != 0 {
                return Ok(true);
            }
            *word |= bit;
        }
        Ok(false)
    }
}

/// The number of a square of `area`, counting row by row.
#[inline]
pub(super) fn row_major(area: Rect, at: Point) -> usize {
    let (x, y) = area.min.gap(at);
    y as usize * area.width() as usize + x as usize
}

/// These checks cost no effort, so that bad input is refused alike whatever the effort.
impl Task<'_> {
    /// Refuses an opening that cannot be played.
    pub fn check_opening(&self, seen: &mut SquareSet, meter: &mut Meter) -> Result<()> {
        let mut area = None;
        for &at in self.opening {
            meter.upkeep(1)?;
            if !self.window.contains(at) {
                return ErrorKind::OutOfBounds.because(c"a square of the opening is off the board");
            }
            area = enclose(area, at);
        }
        let (Some(&start), Some(around)) = (self.opening.first(), area) else { return Ok(()) };
        if self.board.is_wall(self.board.cell(start)) {
            return ErrorKind::Unreachable.because(c"the start is on a wall");
        }
        for pair in self.opening.windows(2) {
            meter.upkeep(8)?;
            self.check_move(pair[0], pair[1])?;
        }
        if self.opening.len() > 1 && seen.has_repeat(around, self.opening, meter)? {
            return ErrorKind::BadArgument.because(c"the opening visits a square twice");
        }
        Ok(())
    }

    fn check_move(&self, from: Point, to: Point) -> Result<()> {
        if self.is_move(from, to) {
            Ok(())
        } else if !self.is_free(to) {
            ErrorKind::BadArgument.because(c"the opening lands on a wall or a blocker")
        } else if self.fitting_leaps().any(|leap| leap == Point::new(to.x - from.x, to.y - from.y))
        {
            ErrorKind::BadArgument
                .because(c"a move of the opening breaks the corner rule or crosses a closed edge")
        } else {
            ErrorKind::BadArgument.because(c"a move of the opening is not a leap of the piece")
        }
    }

    /// Counts the squares of the whole board.
    pub fn survey(&self, meter: &mut Meter) -> Result<Survey> {
        let board = self.board;
        let squares = board.area();
        let surplus = sign(board.bounds().min) * (squares % 2) as i64;
        let mut survey = Survey { squares, surplus, holes: None };
        if !self.has_holes {
            return Ok(survey);
        }
        for cell in board.blocked_cells() {
            meter.upkeep(2)?;
            survey.remove(board.point(cell));
        }
        for y in (0..board.height()).take_while(|_| board.wall_count() > 0) {
            for cell in (0..board.width()).map(|x| grid::Cell::new(x, y)) {
                if cell.x % 64 == 0 {
                    meter.upkeep(8)?;
                }
                if board.is_wall(cell) {
                    survey.remove(board.point(cell));
                }
            }
        }
        Ok(survey)
    }
}

impl Survey {
    fn remove(&mut self, hole: Point) {
        self.squares -= 1;
        self.surplus -= sign(hole);
        self.holes = enclose(self.holes, hole);
    }
}

fn sign(at: Point) -> i64 {
    if colour(at) { 1 } else { -1 }
}
