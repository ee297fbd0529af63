//! What is left of a task's move graph once its opening and its ending are played.
//!
//! Where the only rule is to land on a free square, every cell has the same steps. Under any other
//! rule each cell has a list, copied from the move graph.

pub(super) use super::mailbox::Cell;
use super::mailbox::Mailbox;
use super::move_lists::MoveLists;
use super::task::{Task, colour};
use crate::base::limits::MAX_MOVES;
use crate::base::{Meter, Point, Result};
use std::ops::Range;

/// Cells are counted in groups of this many, and the array is long enough for the last group.
pub(super) const LANES: usize = 32;
pub(super) const NOT_OPEN: u8 = u8::MAX;

/// Where the tour of a graph must begin and end.
#[derive(Clone, Copy, Debug, Default)]
pub(super) enum Ends {
    /// A path with two free ends.
    #[default]
    AnyPath,
    PathFrom(Cell),
    /// A path with both ends fixed, such as what is left of a closed tour after an opening.
    PathBetween(Cell, Cell),
    /// A cycle, to be written from the given square, if any.
    Cycle(Option<Cell>),
}

impl Ends {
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
    /// Whether each cell is to be visited.
    is_open: Vec<bool>,
    /// The leaps as differences between cells, in rising order.
    steps: [i32; MAX_MOVES],
    /// The most moves of one square.
    max_degree: usize,
    is_uniform: bool,
    /// Unused if the graph is uniform.
    lists: MoveLists,
    is_two_coloured: bool,
    mailbox: Mailbox,
    squares: usize,
    ends: Ends,
}

impl Default for Graph {
    fn default() -> Self {
        Self {
            is_open: Vec::new(),
            steps: [0; MAX_MOVES],
            max_degree: 0,
            is_uniform: true,
            lists: MoveLists::default(),
            is_two_coloured: false,
            mailbox: Mailbox::default(),
            squares: 0,
            ends: Ends::AnyPath,
        }
    }
}

impl Graph {
    pub fn build(&mut self, task: &Task, meter: &mut Meter) -> Result<()> {
        self.lay_out(task);
        let (span, width) = (self.span(), self.mailbox.width);
        meter.refill(&mut self.is_open, (span.end + span.start) as usize + LANES, false)?;
        self.squares = task.window.area() as usize;
        for row in span.step_by(self.mailbox.stride as usize) {
            meter.spend(1 + u64::from(width) / 32)?;
            self.is_open[row as usize..][..width as usize].fill(true);
            if task.has_holes {
                meter.spend(width.into())?;
                (row..row + width).for_each(|cell| self.copy_hole(task, cell));
            }
        }
        if !self.is_uniform {
            self.list_moves(task, meter)?;
        }
        self.play_ends(task, meter)
    }

    fn lay_out(&mut self, task: &Task) {
        let leaps = task.fitting_leaps();
        self.mailbox = Mailbox::new(task.window, leaps.clone());
        self.is_uniform = task.is_uniform;
        self.is_two_coloured = task.is_two_coloured();
        self.max_degree = 0;
        for leap in leaps {
            self.steps[self.max_degree] = self.mailbox.step(leap);
            self.max_degree += 1;
        }
        self.steps[..self.max_degree].sort_unstable();
    }

    fn copy_hole(&mut self, task: &Task, cell: Cell) {
        if !task.is_free(self.point(cell)) {
            self.is_open[cell as usize] = false;
            self.squares -= 1;
        }
    }

    fn list_moves(&mut self, task: &Task, meter: &mut Meter) -> Result<()> {
        self.lists.reset(self.is_open.len(), meter)?;
        for cell in self.span() {
            meter.spend(1)?;
            if self.is_open(cell) {
                self.lists.add(task, self.mailbox, cell, meter)?;
            }
        }
        self.max_degree = self.lists.longest();
        Ok(())
    }

    /// Closes the squares that the task places, but for the innermost at either end.
    fn play_ends(&mut self, task: &Task, meter: &mut Meter) -> Result<()> {
        let cell = |at: &Point| self.mailbox.cell(*at);
        let (ends, played) = match (task.opening, task.ending, task.is_closed) {
            ([], _, false) => (Ends::AnyPath, [&[][..]; 2]),
            ([before @ .., start], [], false) => (Ends::PathFrom(cell(start)), [before, &[]]),
            ([before @ .., start], [finish, after @ ..], false) => {
                (Ends::PathBetween(cell(start), cell(finish)), [before, after])
            }
            ([finish, before @ .., start], _, true) => {
                (Ends::PathBetween(cell(start), cell(finish)), [before, &[]])
            }
            (start, _, true) => (Ends::Cycle(start.first().map(cell)), [&[][..]; 2]),
        };
        self.ends = ends;
        for &at in played.into_iter().flatten() {
            meter.spend(1)?;
            self.is_open[self.mailbox.cell(at) as usize] = false;
            self.squares -= 1;
        }
        Ok(())
    }

    /// Asks for another tour of the same squares.
    pub fn set_ends(&mut self, ends: Ends) {
        self.ends = ends;
    }

    pub fn ends(&self) -> Ends {
        self.ends
    }

    /// The number of open cells.
    pub fn squares(&self) -> usize {
        self.squares
    }

    pub fn cell_count(&self) -> usize {
        self.is_open.len()
    }

    pub fn mailbox(&self) -> Mailbox {
        self.mailbox
    }

    /// Holds every open cell.
    pub fn span(&self) -> Range<Cell> {
        self.mailbox.span()
    }

    /// Every step that any cell has, in rising order. Each has its opposite.
    pub fn steps(&self) -> &[i32] {
        if self.is_uniform { &self.steps[..self.max_degree] } else { self.lists.steps() }
    }

    /// The steps of one cell, in rising order. Some may lead to cells that are not open.
    pub fn steps_from(&self, cell: Cell) -> &[i32] {
        if self.is_uniform { &self.steps[..self.max_degree] } else { self.lists.of(cell) }
    }

    /// Whether every step between two open cells is a move.
    pub fn is_uniform(&self) -> bool {
        self.is_uniform
    }

    /// The most steps that one cell has.
    pub fn max_degree(&self) -> usize {
        self.max_degree
    }

    /// No fewer than the moves of all squares together.
    pub fn max_arcs(&self) -> usize {
        self.squares.saturating_mul(self.max_degree)
    }

    /// The work in a quick look at every neighbour of a square.
    pub fn scan_cost(&self) -> u64 {
        1 + self.max_degree as u64 / 12
    }

    pub fn is_open(&self, cell: Cell) -> bool {
        self.is_open[cell as usize]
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
    pub fn neighbours(&self, cell: Cell) -> impl Iterator<Item = Cell> {
        let others = self.steps_from(cell).iter().map(move |&step| cell.wrapping_add_signed(step));
        others.filter(|&other| self.is_open(other))
    }

    /// Whether two open cells are one leap apart.
    pub fn are_neighbours(&self, a: Cell, b: Cell) -> bool {
        self.steps_from(a).binary_search(&(b.wrapping_sub(a) as i32)).is_ok()
    }

    /// The number of neighbours of each of the [`LANES`] cells from `first` on, or [`NOT_OPEN`].
    #[inline(always)]
    pub fn count_moves(&self, first: usize) -> [u8; LANES] {
        let (mut counts, here) = ([0; LANES], &self.is_open[first..][..LANES]);
        if self.is_uniform {
            for &step in self.steps() {
                let there = &self.is_open[first.wrapping_add_signed(step as isize)..][..LANES];
                for lane in 0..LANES {
                    counts[lane] += u8::from(there[lane]);
                }
            }
        } else {
            counts = self.count_listed_moves(first);
        }
        for lane in 0..LANES {
            counts[lane] |= if here[lane] { 0 } else { NOT_OPEN };
        }
        counts
    }

    fn count_listed_moves(&self, first: usize) -> [u8; LANES] {
        std::array::from_fn(|lane| self.neighbours((first + lane) as Cell).count() as u8)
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

    pub fn point(&self, cell: Cell) -> Point {
        self.mailbox.point(cell)
    }
}
