//! The move graph of what is left of a task once its opening is played.
//!
//! Squares are cells of one padded array, so a leap is an addition. Rows run along the short side
//! of the board: a thin board then needs little padding, and a sweep over it has a short front.

use super::task::{Task, colour, fitting_leaps, is_two_coloured};
use crate::base::{Meter, Point, Result};
use crate::grid::{Board, Corners};
use crate::piece::{Leap, MAX_LEAPS};
use std::ops::Range;

/// An index into the padded board.
pub(super) type Cell = u32;

/// The flag of a cell that is to be visited. The next four bar its diagonal steps.
const OPEN: u8 = 1;

#[derive(Clone, Copy, Debug, Default)]
pub(super) enum Goal {
    /// A path with two free ends.
    #[default]
    AnyPath,
    PathFrom(Cell),
    /// What is left of a closed tour after an opening.
    PathBetween(Cell, Cell),
    /// A cycle, to be written from the given square, if any.
    Cycle(Option<Cell>),
}

impl Goal {
    /// The start, then the finish.
    pub fn fixed_ends(self) -> impl Iterator<Item = Cell> {
        let ends = match self {
            Self::PathFrom(start) => [Some(start), None],
            Self::PathBetween(start, finish) => [Some(start), Some(finish)],
            Self::AnyPath | Self::Cycle(_) => [None; 2],
        };
        ends.into_iter().flatten()
    }

    pub fn free_ends(self) -> usize {
        match self {
            Self::AnyPath => 2,
            Self::PathFrom(_) => 1,
            Self::PathBetween(..) | Self::Cycle(_) => 0,
        }
    }

    pub fn is_cycle(self) -> bool {
        matches!(self, Self::Cycle(_))
    }

    pub fn start(self) -> Option<Cell> {
        match self {
            Self::AnyPath => None,
            Self::PathFrom(start) | Self::PathBetween(start, _) => Some(start),
            Self::Cycle(start) => start,
        }
    }
}

#[derive(Debug)]
pub(super) struct Graph {
    flags: Vec<u8>,
    /// The leaps as differences between cells, in rising order.
    steps: [i32; MAX_LEAPS],
    /// For each step, the flag that bars it.
    bars: [u8; MAX_LEAPS],
    leaps: usize,
    has_bars: bool,
    is_two_coloured: bool,
    is_transposed: bool,
    origin: Point,
    stride: u32,
    span: Range<Cell>,
    squares: usize,
    goal: Goal,
}

impl Default for Graph {
    fn default() -> Self {
        Self {
            flags: Vec::new(),
            steps: [0; MAX_LEAPS],
            bars: [0; MAX_LEAPS],
            leaps: 0,
            has_bars: false,
            is_two_coloured: false,
            is_transposed: false,
            origin: Point::ORIGIN,
            stride: 0,
            span: 0..0,
            squares: 0,
            goal: Goal::AnyPath,
        }
    }
}

impl Graph {
    pub fn build(&mut self, task: &Task, meter: &mut Meter) -> Result<()> {
        let size = Point::new(task.window.width() as i32, task.window.height() as i32);
        self.origin = task.window.min;
        self.is_transposed = size.x > size.y;
        let size = self.turn(size);
        self.lay_out(task, size);
        self.flags.clear();
        meter.grow(&mut self.flags, (self.span.end + self.span.start) as usize, 0)?;
        self.squares = size.x as usize * size.y as usize;
        self.has_bars = false;
        for row in self.span().step_by(self.stride as usize) {
            meter.spend(1 + size.x as u64 / 32)?;
            self.flags[row as usize..][..size.x as usize].fill(OPEN);
            if task.has_holes {
                meter.spend(size.x as u64)?;
                (row..row + size.x as Cell).for_each(|cell| self.copy_terrain(task.board, cell));
            }
        }
        self.play_opening(task, meter)
    }

    fn lay_out(&mut self, task: &Task, size: Point) {
        let leaps = fitting_leaps(task.board, task.window);
        let reach = leaps.clone().map(|leap| self.turn(leap).x).max().unwrap_or(0);
        self.is_two_coloured = is_two_coloured(leaps.clone());
        self.stride = (size.x + reach) as u32;
        self.leaps = 0;
        for leap in leaps {
            self.steps[self.leaps] = self.step(leap);
            self.leaps += 1;
        }
        self.steps[..self.leaps].sort_unstable();
        self.bars = [0; MAX_LEAPS];
        let padding = self.steps().last().map_or(0, |&longest| longest as Cell) + 1;
        self.span = padding..padding + self.stride * size.y as u32;
    }

    fn copy_terrain(&mut self, board: &Board, cell: Cell) {
        let at = board.cell(self.point(cell));
        if !board.is_free(at) {
            self.flags[cell as usize] = 0;
            self.squares -= 1;
        } else if board.corners() != Corners::Free {
            for (nth, (dx, dy)) in [(-1, -1), (1, -1), (-1, 1), (1, 1)].into_iter().enumerate() {
                let leap = Leap::new(dx, dy);
                if board.contains(at.after(leap)) && !board.clears_corner(at, leap) {
                    self.bar(cell, self.step(Point::new(dx.into(), dy.into())), OPEN << (nth + 1));
                }
            }
        }
    }

    fn bar(&mut self, cell: Cell, step: i32, flag: u8) {
        if let Ok(nth) = self.steps().binary_search(&step) {
            self.bars[nth] = flag;
            self.flags[cell as usize] |= flag;
            self.has_bars = true;
        }
    }

    fn play_opening(&mut self, task: &Task, meter: &mut Meter) -> Result<()> {
        let played;
        (self.goal, played) = match (task.opening, task.is_closed) {
            ([], false) => (Goal::AnyPath, &[][..]),
            ([played @ .., last], false) => (Goal::PathFrom(self.cell(*last)), played),
            ([first, played @ .., last], true) => {
                (Goal::PathBetween(self.cell(*last), self.cell(*first)), played)
            }
            (start, true) => (Goal::Cycle(start.first().map(|&at| self.cell(at))), &[][..]),
        };
        for &at in played {
            meter.spend(1)?;
            let cell = self.cell(at);
            self.flags[cell as usize] = 0;
        }
        self.squares -= played.len();
        Ok(())
    }

    pub fn goal(&self) -> Goal {
        self.goal
    }

    /// The number of open cells.
    pub fn squares(&self) -> usize {
        self.squares
    }

    pub fn cell_count(&self) -> usize {
        self.flags.len()
    }

    /// Holds every open cell. No step leads from it out of the array, or to cell 0.
    pub fn span(&self) -> Range<Cell> {
        self.span.clone()
    }

    /// The cells of one row, padding included.
    pub fn stride(&self) -> u32 {
        self.stride
    }

    #[inline]
    pub fn steps(&self) -> &[i32] {
        &self.steps[..self.leaps]
    }

    /// Whether the corner rule forbids some step between two open cells.
    pub fn has_bars(&self) -> bool {
        self.has_bars
    }

    /// No fewer than the moves of all squares together.
    pub fn most_moves(&self) -> usize {
        self.squares.saturating_mul(self.leaps)
    }

    /// The units of work in a quick look at every neighbour of a square.
    #[inline]
    pub fn scan_cost(&self) -> u64 {
        1 + self.leaps as u64 / 12
    }

    #[inline]
    pub fn is_open(&self, cell: Cell) -> bool {
        self.flags[cell as usize] & OPEN != 0
    }

    /// [`Self::is_open`] for every cell.
    #[inline]
    pub fn openness(&self) -> impl ExactSizeIterator<Item = bool> {
        self.flags.iter().map(|flags| flags & OPEN != 0)
    }

    /// The graph must have a square.
    pub fn first_open(&self, meter: &mut Meter) -> Result<Cell> {
        let mut cell = self.span.start;
        while !self.is_open(cell) {
            meter.spend(u64::from(cell.is_multiple_of(8)))?;
            cell += 1;
        }
        Ok(cell)
    }

    /// In rising order.
    #[inline]
    pub fn neighbours(&self, cell: Cell) -> impl Iterator<Item = Cell> {
        let flags = self.flags[cell as usize];
        self.steps().iter().zip(&self.bars).filter_map(move |(&step, &bar)| {
            let other = cell.wrapping_add_signed(step);
            (self.is_open(other) & (flags & bar == 0)).then_some(other)
        })
    }

    /// Whether two open cells are one leap apart.
    #[inline]
    pub fn are_neighbours(&self, a: Cell, b: Cell) -> bool {
        let (wanted, flags) = (b.wrapping_sub(a) as i32, self.flags[a as usize]);
        let steps = self.steps().iter().zip(&self.bars);
        steps.fold(false, |found, (&step, &bar)| found | (step == wanted) & (flags & bar == 0))
    }

    /// Replaces `counts` by the number of neighbours of each cell.
    pub fn count_moves(&self, counts: &mut Vec<u8>, meter: &mut Meter) -> Result<()> {
        const SLICE: usize = 4096;
        counts.clear();
        meter.grow(counts, self.cell_count(), 0)?;
        for start in self.span().step_by(SLICE).map(|cell| cell as usize) {
            let length = SLICE.min(self.span.end as usize - start);
            meter.spend((length * self.leaps / 128) as u64)?;
            for (&step, &bar) in self.steps().iter().zip(&self.bars) {
                let here = &self.flags[start..][..length];
                let there = &self.flags[start.wrapping_add_signed(step as isize)..][..length];
                for ((count, here), there) in counts[start..].iter_mut().zip(here).zip(there) {
                    *count += there & u8::from(here & bar == 0);
                }
            }
        }
        Ok(())
    }

    /// Whether colours allow an odd number of leaps between two cells.
    pub fn may_alternate(&self, a: Cell, b: Cell) -> bool {
        !self.is_two_coloured || colour(self.point(a)) != colour(self.point(b))
    }

    #[inline]
    pub fn point(&self, cell: Cell) -> Point {
        let index = cell - self.span.start;
        let at = self.turn(Point::new((index % self.stride) as i32, (index / self.stride) as i32));
        Point::new(self.origin.x + at.x, self.origin.y + at.y)
    }

    #[inline]
    pub fn cell(&self, at: Point) -> Cell {
        self.span.start + self.step(Point::new(at.x - self.origin.x, at.y - self.origin.y)) as Cell
    }

    fn step(&self, leap: Point) -> i32 {
        let leap = self.turn(leap);
        leap.y * self.stride as i32 + leap.x
    }

    /// Between the board's axes and the array's.
    #[inline]
    fn turn(&self, at: Point) -> Point {
        if self.is_transposed { Point::new(at.y, at.x) } else { at }
    }
}
