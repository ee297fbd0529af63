//! The move graph of what is left of a task once its opening is played.

pub(super) use super::frame::Cell;
use super::frame::Frame;
use super::task::{Task, colour, fitting_leaps, is_two_coloured};
use crate::base::{CompactSort, Meter, Point, Result};
use crate::grid::{Board, Corners};
use crate::piece::{Leap, MAX_LEAPS};
use std::ops::Range;

/// Cells are counted in groups of this many, and the array is long enough for the last group.
pub(super) const LANES: usize = 32;
pub(super) const NOT_OPEN: u8 = u8::MAX;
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
    frame: Frame,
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
            frame: Frame::default(),
            squares: 0,
            goal: Goal::AnyPath,
        }
    }
}

impl Graph {
    pub fn build(&mut self, task: &Task, meter: &mut Meter) -> Result<()> {
        self.lay_out(task);
        let (span, width) = (self.span(), self.frame.width);
        meter.refill(&mut self.flags, (span.end + span.start) as usize + LANES, 0)?;
        self.squares = task.window.area() as usize;
        for row in span.step_by(self.frame.stride as usize) {
            meter.spend(1 + u64::from(width) / 32)?;
            self.flags[row as usize..][..width as usize].fill(OPEN);
            if task.has_holes {
                meter.spend(width.into())?;
                (row..row + width).for_each(|cell| self.copy_terrain(task.board, cell));
            }
        }
        self.play_opening(task, meter)
    }

    fn lay_out(&mut self, task: &Task) {
        let leaps = fitting_leaps(task.board, task.window);
        self.frame = Frame::new(task.window, leaps.clone());
        self.is_two_coloured = is_two_coloured(leaps.clone());
        self.leaps = 0;
        for leap in leaps {
            self.steps[self.leaps] = self.frame.step(leap);
            self.leaps += 1;
        }
        self.steps[..self.leaps].compact_sort();
        (self.bars, self.has_bars) = ([0; MAX_LEAPS], false);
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
                    self.bar(
                        cell,
                        self.frame.step(Point::new(dx.into(), dy.into())),
                        OPEN << (nth + 1),
                    );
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
            ([played @ .., last], false) => (Goal::PathFrom(self.frame.cell(*last)), played),
            ([first, played @ .., last], true) => {
                (Goal::PathBetween(self.frame.cell(*last), self.frame.cell(*first)), played)
            }
            (start, true) => (Goal::Cycle(start.first().map(|&at| self.frame.cell(at))), &[][..]),
        };
        for &at in played {
            meter.spend(1)?;
            let cell = self.frame.cell(at);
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

    pub fn frame(&self) -> Frame {
        self.frame
    }

    /// Holds every open cell.
    pub fn span(&self) -> Range<Cell> {
        self.frame.span()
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

    /// The graph must have a square.
    pub fn first_open(&self, meter: &mut Meter) -> Result<Cell> {
        let mut cell = self.span().start;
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
        let nth = self.steps().binary_search(&(b.wrapping_sub(a) as i32));
        nth.is_ok_and(|nth| self.flags[a as usize] & self.bars[nth] == 0)
    }

    /// The number of neighbours of each of the [`LANES`] cells from `first` on, or [`NOT_OPEN`].
    #[inline(always)]
    pub fn count_moves(&self, first: usize) -> [u8; LANES] {
        let (mut counts, here) = ([0; LANES], &self.flags[first..][..LANES]);
        for (&step, &bar) in self.steps().iter().zip(&self.bars) {
            let there = &self.flags[first.wrapping_add_signed(step as isize)..][..LANES];
            for lane in 0..LANES {
                counts[lane] += there[lane] & u8::from(here[lane] & bar == 0);
            }
        }
        for lane in 0..LANES {
            counts[lane] |= if here[lane] & OPEN == 0 { NOT_OPEN } else { 0 };
        }
        counts
    }

    /// The first cell of each group of [`LANES`] in the span.
    pub fn groups(&self) -> impl Iterator<Item = usize> + use<> {
        (self.span().start as usize..self.span().end as usize).step_by(LANES)
    }

    /// Whether colours allow an odd number of leaps between two cells.
    pub fn may_alternate(&self, a: Cell, b: Cell) -> bool {
        !self.is_two_coloured || colour(self.point(a)) != colour(self.point(b))
    }

    /// Whether colours rule out an even number of leaps between two cells.
    pub fn differ_in_colour(&self, a: Cell, b: Cell) -> bool {
        a != b && self.is_two_coloured && self.may_alternate(a, b)
    }

    #[inline]
    pub fn point(&self, cell: Cell) -> Point {
        self.frame.point(cell)
    }
}
