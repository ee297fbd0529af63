//! Jump point search (Harabor and Grastien) for a king on ground where every square costs the same.
//!
//! Most squares have no neighbour that their predecessor could not serve as well, so the search
//! runs on in a straight line, a machine word at a time, until a wall's end forces a turn. The goal
//! and the wormholes' entries stop a run too.

use super::frontier::{Sweep, VIA_START, Visit};
use super::guide::{Gate, Guide};
use crate::base::Result;
use crate::grid::{Board, Cell, Corners, WallBits};
use crate::piece::{Leap, Piece};

/// The squares that one word covers, wherever in a byte it starts and with a neighbour each side.
const SPAN: u32 = 55;
/// A run is queued after this many squares, or a short way on a wide plain would scan all of it.
const LONGEST_RUN: u32 = 2 * SPAN;
/// The index of each of the king's leaps, by `dy + 1` and `dx + 1`.
const VIA: [[u8; 3]; 3] = [[5, 1, 6], [3, VIA_START, 2], [7, 0, 4]];

pub(super) struct JumpPoints<'a> {
    rows: Lines<'a>,
    columns: Lines<'a>,
    corners: Corners,
    /// What one step adds to a key.
    step: u64,
}

impl<'a> JumpPoints<'a> {
    /// `None` where the method does not apply.
    pub fn new(board: &Board<'a>, goal: Cell, guide: &Guide<'a>) -> Option<Self> {
        let (least, most) = board.cost_range();
        if *board.piece() != Piece::KING || least != most || board.has_blockers() {
            return None;
        }
        let (terrain, entries) = (board.terrain()?, guide.entries()?);
        let lines = |walls, is_rows| Lines::new(walls, is_rows, board.corners(), goal, entries);
        Some(Self {
            rows: lines(terrain.row_bits(), true),
            columns: lines(terrain.column_bits(), false),
            corners: board.corners(),
            step: 2 * u64::from(least),
        })
    }

    /// Runs from a square in each direction that its predecessor could not serve.
    pub fn expand(&self, sweep: &mut Sweep, from: Visit) -> Result<()> {
        let Some(&Leap { dx, dy }) = Piece::KING.leaps().get(usize::from(from.via)) else {
            return Piece::KING
                .leaps()
                .iter()
                .try_for_each(|leap| self.run(sweep, from, leap.dx, leap.dy));
        };
        let is_wall = |dx, dy| self.is_wall(from.cell, dx, dy);
        let cuts_corners = self.corners != Corners::NoCut;
        if dx != 0 && dy != 0 {
            if cuts_corners && is_wall(-dx, 0) {
                self.run(sweep, from, -dx, dy)?;
            }
            if cuts_corners && is_wall(0, -dy) {
                self.run(sweep, from, dx, -dy)?;
            }
            self.run(sweep, from, dx, 0)?;
            self.run(sweep, from, 0, dy)?;
        } else {
            for (side_x, side_y) in [(dy, dx), (-dy, -dx)] {
                if cuts_corners && is_wall(side_x, side_y) {
                    self.run(sweep, from, dx + side_x, dy + side_y)?;
                } else if !cuts_corners && is_wall(side_x - dx, side_y - dy) {
                    self.run(sweep, from, side_x, side_y)?;
                    self.run(sweep, from, dx + side_x, dy + side_y)?;
                }
            }
        }
        self.run(sweep, from, dx, dy)
    }

    fn run(&self, sweep: &mut Sweep, from: Visit, dx: i8, dy: i8) -> Result<()> {
        let steps = match (dx, dy) {
            (_, 0) => self.rows.run(from.cell.y, from.cell.x, dx, sweep)?,
            (0, _) => self.columns.run(from.cell.x, from.cell.y, dy, sweep)?,
            _ => self.run_diagonally(from.cell, dx, dy, sweep)?,
        };
        let Some(steps) = steps else { return Ok(()) };
        let along = |from: u32, step: i8| from.wrapping_add_signed(steps as i32 * i32::from(step));
        let to = Cell::new(along(from.cell.x, dx), along(from.cell.y, dy));
        let key = from.key + self.step * u64::from(steps);
        if sweep.would_improve(to, key) {
            sweep.reach(to, key, VIA[(dy + 1) as usize][(dx + 1) as usize])?;
        }
        Ok(())
    }

    /// The steps to the first square that forces a turn, or from which a straight run finds one.
    #[inline(always)]
    fn run_diagonally(
        &self,
        mut cell: Cell,
        dx: i8,
        dy: i8,
        sweep: &mut Sweep,
    ) -> Result<Option<u32>> {
        let mut steps = 0;
        loop {
            let beside = (self.is_wall(cell, dx, 0), self.is_wall(cell, 0, dy));
            if self.is_wall(cell, dx, dy) || !self.corners.allow(beside.0, beside.1) {
                return Ok(None);
            }
            cell = cell.after(Leap::new(dx, dy));
            steps += 1;
            if (beside.0 && !self.is_wall(cell, dx, -dy))
                || (beside.1 && !self.is_wall(cell, -dx, dy))
                || self.rows.first_stop(cell.y, cell.x, dx) == Some(0)
                || self.rows.run(cell.y, cell.x, dx, sweep)?.is_some()
                || self.columns.run(cell.x, cell.y, dy, sweep)?.is_some()
            {
                return Ok(Some(steps));
            }
        }
    }

    /// Looks at a neighbour of a square of the board.
    #[inline(always)]
    fn is_wall(&self, cell: Cell, dx: i8, dy: i8) -> bool {
        let walls = self.rows.walls;
        let offset = isize::from(dx) + isize::from(dy) * walls.line_step() as isize;
        walls.is_wall(walls.address(cell.y, cell.x).wrapping_add_signed(offset))
    }
}

/// The rows or the columns.
struct Lines<'a> {
    walls: &'a WallBits,
    is_rows: bool,
    /// Whether a turn comes one square after a wall's end, rather than beside it.
    turns_late: bool,
    goal: Cell,
    entries: &'a [Gate],
    /// Has the bit of each line with a stop on it, wrapping round.
    stop_filter: [u64; 16],
}

impl<'a> Lines<'a> {
    fn new(
        walls: &'a WallBits,
        is_rows: bool,
        corners: Corners,
        goal: Cell,
        entries: &'a [Gate],
    ) -> Self {
        let turns_late = corners == Corners::NoCut;
        let mut lines = Self { walls, is_rows, turns_late, goal, entries, stop_filter: [0; 16] };
        let mut stop_filter = lines.stop_filter;
        lines
            .stops()
            .for_each(|(line, _)| stop_filter[line as usize / 64 % 16] |= 1 << (line % 64));
        lines.stop_filter = stop_filter;
        lines
    }

    /// The goal and the entries, as line and position.
    fn stops(&self) -> impl Iterator<Item = (u32, u32)> {
        let cells = self.entries.iter().map(|entry| entry.cell).chain([self.goal]);
        cells.map(|Cell { x, y }| if self.is_rows { (y, x) } else { (x, y) })
    }

    /// The steps to the first stop along a line, walls aside, counting the square itself.
    #[inline(always)]
    fn first_stop(&self, line: u32, position: u32, step: i8) -> Option<u32> {
        if self.stop_filter[line as usize / 64 % 16] >> (line % 64) & 1 == 0 {
            return None;
        }
        let ahead =
            |stop: u32| (stop.wrapping_sub(position) as i32 * i32::from(step)).try_into().ok();
        self.stops().filter(|stop| stop.0 == line).filter_map(|stop| ahead(stop.1)).min()
    }

    /// The steps to the first stop or forced turn, unless a wall comes first.
    #[inline(always)]
    fn run(&self, line: u32, position: u32, step: i8, sweep: &mut Sweep) -> Result<Option<u32>> {
        let origin = self.walls.address(line, position);
        let mut passed = 0;
        let (to_wall, to_turn) = loop {
            sweep.meter.spend(1)?;
            let (to_wall, to_turn) = if step > 0 {
                self.look_forward(origin + passed as usize)
            } else {
                self.look_backward(origin - passed as usize)
            };
            if to_wall.min(to_turn) <= SPAN {
                break (passed + to_wall, passed + to_turn);
            }
            passed += SPAN;
            if passed == LONGEST_RUN {
                break (u32::MAX, passed);
            }
        };
        let stop = self.first_stop(line, position.wrapping_add_signed(step.into()), step);
        let steps = stop.map_or(to_turn, |further| to_turn.min(further + 1));
        Ok((steps < to_wall).then_some(steps))
    }

    /// The steps to the next wall and to the next forced turn, each true up to `SPAN`.
    #[inline(always)]
    fn look_forward(&self, address: usize) -> (u32, u32) {
        let [left, own, right] = self.walls.words_around(address).map(|word| word >> (address % 8));
        let wall_ends = (left & !(left >> 1)) | (right & !(right >> 1));
        let turns = wall_ends << u32::from(self.turns_late);
        (own.trailing_zeros(), (turns & !1).trailing_zeros())
    }

    #[inline(always)]
    fn look_backward(&self, address: usize) -> (u32, u32) {
        let [left, own, right] =
            self.walls.words_around(address - 56).map(|word| word << (7 - address % 8));
        let wall_ends = (left & !(left << 1)) | (right & !(right << 1));
        let turns = wall_ends >> u32::from(self.turns_late);
        (own.leading_zeros(), (turns & u64::MAX >> 1).leading_zeros())
    }
}
