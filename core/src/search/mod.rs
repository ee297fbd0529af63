//! Cheapest ways: journeys, paths, ranges and fields.
//!
//! Where the metric gives every walk's cost, [`open`] answers without looking at squares.
//! Anywhere else a [`sweep`] searches the board.

mod answers;
mod field;
mod journey;
mod line;
mod open;
mod path;
mod queue;
mod range;
mod range_size;
mod sweep;
mod table;

pub use answers::{Arrival, Direction, Journey, PathOptions, Step};

use crate::base::{Error, ErrorKind, Lazy, Meter, Point, Result};
use crate::grid::{Blockers, Board, Grid, Slot};
use line::LineDrawer;

/// How many squares to fill or copy between two reports to the meter.
const SLICE: usize = 1 << 14;
pub(crate) const START_ON_WALL: Error =
    Error::new(ErrorKind::Unreachable, c"the start is on a wall");
const NO_WAY_THERE: Error = Error::new(ErrorKind::Unreachable, c"no way leads to the end");

/// One jump.
#[derive(Clone, Copy, Debug)]
struct Jump {
    entry: Slot,
    exit: Slot,
}

/// Memory that every query sets up afresh, so that one that was cut short leaves no trace.
#[derive(Default)]
pub(crate) struct Scratch {
    portals: open::PortalSearch,
    walk: open::Walk,
    sweep: sweep::Memory,
    range: range::Memory,
    field: field::Memory,
    /// The squares that might stand in for an end that is out of reach, and their costs.
    stand_ins: (Vec<Point>, Vec<u64>),
}

/// The questions that one query can ask about ways on one grid.
pub(crate) struct Pathfinder<'a, 'm> {
    grid: &'a Grid,
    blockers: &'a Blockers,
    is_open: bool,
    spared: Option<Point>,
    scratch: &'a mut Lazy<Scratch>,
    meter: &'a mut Meter<'m>,
}

impl<'a, 'm> Pathfinder<'a, 'm> {
    #[inline]
    pub fn new(
        grid: &'a Grid,
        blockers: &'a Blockers,
        scratch: &'a mut Lazy<Scratch>,
        meter: &'a mut Meter<'m>,
    ) -> Result<Self> {
        Ok(Self { grid, blockers, is_open: grid.is_open(blockers)?, spared: None, scratch, meter })
    }

    /// Keeps one square free of blockers for every way, instead of each way's own start.
    pub fn sparing(self, square: Point) -> Self {
        Self { spared: Some(square), ..self }
    }

    /// The board as a piece that leaves `start` sees it.
    fn board(&self, start: Point) -> Result<Board<'a>> {
        Ok(self.grid.board(self.blockers)?.sparing(self.spared.unwrap_or(start)))
    }

    /// Refuses a start that is off the board or on a wall.
    #[inline]
    fn check_start(&self, start: Point) -> Result<()> {
        self.grid.check_on_board(start)?;
        if !self.is_open {
            let board = self.board(start)?;
            if board.is_wall(board.cell(start)) {
                return Err(START_ON_WALL);
            }
        }
        Ok(())
    }

    /// Whether nothing but its edges sets the board apart from the infinite one.
    fn is_bare(&self, board: &Board) -> bool {
        board.terrain().is_none() && !board.has_blockers() && self.grid.wormhole_index().is_empty()
    }

    fn drawer(&self) -> LineDrawer<'a> {
        LineDrawer::of(self.grid)
    }
}
