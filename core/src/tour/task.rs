//! What is asked: a board or a part of one, an opening and a shape.

use crate::base::{ErrorKind, Meter, Point, Rect, Result};
use crate::grid::{self, Board};
use crate::piece::{Leap, Piece};

#[derive(Clone, Copy)]
pub(super) struct Task<'a> {
    pub board: &'a Board<'a>,
    /// The part of the board to tour.
    pub window: Rect,
    /// Whether the board's walls and blockers count.
    pub has_holes: bool,
    pub opening: &'a [Point],
    pub is_closed: bool,
    /// The colour that the tour must start on, if there is one more square of it.
    pub start_colour: Option<bool>,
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

/// Whether every leap changes colour.
pub(super) fn is_two_coloured(mut leaps: impl Iterator<Item = Point>) -> bool {
    leaps.all(colour)
}

/// The leaps that are short enough to be made inside the window.
pub(super) fn fitting_leaps<'a>(
    board: &Board<'a>,
    window: Rect,
) -> impl Iterator<Item = Point> + Clone + use<'a> {
    let (width, height) = window.min.gap(window.max);
    let leaps = board.piece().leaps().iter().map(|leap| Point::new(leap.dx.into(), leap.dy.into()));
    leaps.filter(move |leap| leap.x.unsigned_abs() <= width && leap.y.unsigned_abs() <= height)
}

/// The piece's leap from one square of a board to another, if it has one.
pub(super) fn leap_between(piece: &Piece, from: Point, to: Point) -> Option<Leap> {
    let leap = Leap::new((to.x - from.x).try_into().ok()?, (to.y - from.y).try_into().ok()?);
    piece.leaps().contains(&leap).then_some(leap)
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
    /// Refuses an opening that cannot be played. Returns the least rectangle around it.
    pub fn check_opening(&self, seen: &mut SquareSet, meter: &mut Meter) -> Result<Option<Rect>> {
        let mut area = None;
        for &at in self.opening {
            meter.upkeep(1)?;
            if !self.window.contains(at) {
                return ErrorKind::OutOfBounds.because(c"a square of the opening is off the board");
            }
            area = enclose(area, at);
        }
        let (Some(&start), Some(around)) = (self.opening.first(), area) else { return Ok(None) };
        if self.board.is_wall(self.board.cell(start)) {
            return ErrorKind::Unreachable.because(c"the start is on a wall");
        }
        for pair in self.opening.windows(2) {
            meter.upkeep(2)?;
            self.check_move(pair[0], pair[1])?;
        }
        if self.opening.len() > 1 && seen.has_repeat(around, self.opening, meter)? {
            return ErrorKind::BadArgument.because(c"the opening visits a square twice");
        }
        Ok(area)
    }

    fn check_move(&self, from: Point, to: Point) -> Result<()> {
        let Some(leap) = leap_between(self.board.piece(), from, to) else {
            return ErrorKind::BadArgument
                .because(c"a move of the opening is not a leap of the piece");
        };
        if !self.board.is_free(self.board.cell(to)) {
            ErrorKind::BadArgument.because(c"the opening lands on a wall or a blocker")
        } else if !self.board.clears_corner(self.board.cell(from), leap) {
            ErrorKind::BadArgument.because(c"a move of the opening breaks the corner rule")
        } else {
            Ok(())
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
