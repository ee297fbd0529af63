//! Jump point search (Harabor and Grastien) for a king on ground where every square costs the same.
//!
//! Most squares have no neighbour that their predecessor could not serve as well, so the search
//! runs on in a straight line, a machine word at a time, until a wall's end forces a turn. The goal
//! and the wormholes' entries stop a run too.

use super::frontier::{Sweep, VIA_START, Visit};
use super::guide::{Gate, Guide};
use crate::base::Result;
use crate::grid::{Board, Cell, Corners, Terrain};
use crate::piece::{Leap, Piece};

/// The squares that one word covers, wherever in a byte it starts and with a neighbour each side.
const SPAN: u32 = 55;
/// A run is queued after this many squares, or a short way on a wide plain would scan all of it.
const LONGEST_RUN: u32 = 2 * SPAN;
/// The index of each of the king's leaps, by `dy + 1` and `dx + 1`. The straight ones come first.
const VIA: [[u8; 3]; 3] = [[5, 1, 6], [3, VIA_START, 2], [7, 0, 4]];
const FIRST_DIAGONAL: usize = 4;

fn via(dx: i8, dy: i8) -> u8 {
    VIA[(dy + 1) as usize][(dx + 1) as usize]
}

pub(super) struct JumpPoints<'a> {
    terrain: &'a Terrain,
    corners: Corners,
    /// What one step adds to a key.
    step: u64,
    stops: Stops<'a>,
}

/// What lies ahead of a square in one straight direction.
#[derive(Clone, Copy)]
struct Sight {
    /// The walls on the line before, its own and the line after, from the square on.
    walls: [u64; 3],
    /// The steps to the first forced turn and to the first wall, if they are near.
    to_turn: u32,
    to_wall: u32,
}

impl Sight {
    /// Whether there is a wall so far ahead, on the line to one side or on its own.
    #[inline(always)]
    fn has_wall(&self, side: i8, steps: u32) -> bool {
        self.walls[(side + 1) as usize] >> steps & 1 != 0
    }
}

impl<'a> JumpPoints<'a> {
    /// `None` where the method does not apply.
    pub fn new(board: &Board<'a>, goal: Cell, guide: &Guide<'a>) -> Option<Self> {
        let (least, most) = board.cost_range();
        if *board.piece() != Piece::KING || least != most || board.has_blockers() {
            return None;
        }
        let (terrain, stops) = (board.terrain()?, Stops::new(goal, guide.entries()?));
        Some(Self { terrain, corners: board.corners(), step: 2 * u64::from(least), stops })
    }

    /// Runs from a square in each direction that its predecessor could not serve.
    pub fn expand(&self, sweep: &mut Sweep, from: Visit) -> Result<()> {
        let directions = self.directions(from);
        let mut straight = directions % (1 << FIRST_DIAGONAL);
        let mut diagonal = directions - straight;
        while straight != 0 {
            let heading = Piece::KING.leaps()[straight.trailing_zeros() as usize];
            straight &= straight - 1;
            let sight = self.look(from.cell, heading);
            self.land(sweep, from, heading, self.run(from.cell, heading, sight))?;
        }
        while diagonal != 0 {
            let heading = Piece::KING.leaps()[diagonal.trailing_zeros() as usize];
            diagonal &= diagonal - 1;
            let steps = self.run_diagonally(from.cell, heading, sweep)?;
            self.land(sweep, from, heading, steps)?;
        }
        Ok(())
    }

    /// A bit for each of the king's leaps that is worth a run.
    #[inline(always)]
    fn directions(&self, from: Visit) -> u8 {
        let Some(&Leap { dx, dy }) = Piece::KING.leaps().get(usize::from(from.via)) else {
            return u8::MAX;
        };
        let east = self.terrain.wall_bits(Leap::new(1, 0));
        let west = self.terrain.wall_bits(Leap::new(-1, 0));
        let (east, west) =
            (east.ahead(east.address(from.cell)), west.ahead(west.address(from.cell)));
        let rows = [0, 1, 2].map(|row| (east[row] & 3) << 1 | west[row] >> 1 & 1);
        let wall = |dx: i8, dy: i8| (rows[(dy + 1) as usize] >> (dx + 1) & 1) as u8;
        let cuts_corners = u8::from(self.corners != Corners::NoCut);
        if dx != 0 && dy != 0 {
            let forced = wall(-dx, 0) << via(-dx, dy) | wall(0, -dy) << via(dx, -dy);
            return 1 << from.via | 1 << via(dx, 0) | 1 << via(0, dy) | (forced * cuts_corners);
        }
        let forced = |x: i8, y: i8| match cuts_corners {
            1 => wall(x, y) << via(dx + x, dy + y),
            _ => wall(x - dx, y - dy) * (1 << via(x, y) | 1 << via(dx + x, dy + y)),
        };
        1 << from.via | forced(dy, dx) | forced(-dy, -dx)
    }

    #[inline(always)]
    fn land(
        &self,
        sweep: &mut Sweep,
        from: Visit,
        heading: Leap,
        steps: Option<u32>,
    ) -> Result<()> {
        let Some(steps) = steps else { return Ok(()) };
        let along = |from: u32, step: i8| from.wrapping_add_signed(steps as i32 * i32::from(step));
        let to = Cell::new(along(from.cell.x, heading.dx), along(from.cell.y, heading.dy));
        let key = from.key + self.step * u64::from(steps);
        if sweep.would_improve(to, key) {
            sweep.reach(to, key, via(heading.dx, heading.dy))?;
        }
        Ok(())
    }

    /// The steps to the first square that forces a turn, or from which a straight run finds one.
    #[inline(always)]
    fn run_diagonally(
        &self,
        mut cell: Cell,
        heading: Leap,
        sweep: &mut Sweep,
    ) -> Result<Option<u32>> {
        let Leap { dx, dy } = heading;
        let (along_row, along_column) = (Leap::new(dx, 0), Leap::new(0, dy));
        let mut row = self.look(cell, along_row);
        for steps in 1.. {
            let beside = (row.has_wall(0, 1), row.has_wall(dy, 0));
            if row.has_wall(dy, 1) | !self.corners.allow(beside.0, beside.1) {
                break;
            }
            sweep.meter.spend(1)?;
            cell = cell.after(heading);
            row = self.look(cell, along_row);
            let column = self.look(cell, along_column);
            if (beside.0 & !row.has_wall(-dy, 1))
                | (beside.1 & !column.has_wall(-dx, 1))
                | self.run(cell, along_row, row).is_some()
                | self.run(cell, along_column, column).is_some()
                | (self.stops.steps_to_first(cell, along_row) == Some(0))
            {
                return Ok(Some(steps));
            }
        }
        Ok(None)
    }

    /// The steps to the first stop or forced turn, unless a wall comes first.
    #[inline(always)]
    fn run(&self, from: Cell, heading: Leap, sight: Sight) -> Option<u32> {
        let Sight { mut to_turn, mut to_wall, .. } = sight;
        if to_turn.min(to_wall) > SPAN {
            let walls = self.terrain.wall_bits(heading);
            let further = self.sight(walls.ahead(walls.address(from) + SPAN as usize));
            (to_turn, to_wall) = (LONGEST_RUN.min(SPAN + further.to_turn), SPAN + further.to_wall);
        }
        if let Some(steps) = self.stops.steps_to_first(from.after(heading), heading) {
            to_turn = to_turn.min(steps + 1);
        }
        (to_turn < to_wall).then_some(to_turn)
    }

    #[inline(always)]
    fn look(&self, from: Cell, heading: Leap) -> Sight {
        let walls = self.terrain.wall_bits(heading);
        self.sight(walls.ahead(walls.address(from)))
    }

    #[inline(always)]
    fn sight(&self, walls: [u64; 3]) -> Sight {
        let [left, own, right] = walls;
        let wall_ends = (left & !(left >> 1)) | (right & !(right >> 1));
        // Where corners cannot be cut, the turn comes one square after the wall's end.
        let turns = wall_ends << u32::from(self.corners == Corners::NoCut);
        Sight { walls, to_turn: (turns & !1).trailing_zeros(), to_wall: own.trailing_zeros() }
    }
}

/// The goal and the entries.
struct Stops<'a> {
    goal: Cell,
    entries: &'a [Gate],
    /// Has the bit of each row, then of each column, with a stop on it, wrapping round.
    filters: [[u64; 16]; 2],
}

impl<'a> Stops<'a> {
    fn new(goal: Cell, entries: &'a [Gate]) -> Self {
        let mut filters = [[0; 16]; 2];
        for cell in entries.iter().map(|entry| entry.cell).chain([goal]) {
            for (filter, line) in filters.iter_mut().zip([cell.y, cell.x]) {
                filter[line as usize / 64 % 16] |= 1 << (line % 64);
            }
        }
        Self { goal, entries, filters }
    }

    /// The steps to the first stop straight ahead, walls aside, counting the square itself.
    #[inline(always)]
    fn steps_to_first(&self, from: Cell, heading: Leap) -> Option<u32> {
        let axis = usize::from(heading.dx == 0);
        let line = [from.y, from.x][axis];
        let may_have_stop = self.filters[axis][line as usize / 64 % 16] >> (line % 64) & 1 != 0;
        if may_have_stop { self.search_line(from, heading) } else { None }
    }

    #[cold]
    fn search_line(&self, from: Cell, heading: Leap) -> Option<u32> {
        let (dx, dy) = (i32::from(heading.dx), i32::from(heading.dy));
        let steps = |stop: Cell| {
            let (x, y) = (stop.x.wrapping_sub(from.x) as i32, stop.y.wrapping_sub(from.y) as i32);
            u32::try_from(x * dx + y * dy).ok().filter(|_| x * dy == y * dx)
        };
        self.entries.iter().map(|entry| entry.cell).chain([self.goal]).filter_map(steps).min()
    }
}
