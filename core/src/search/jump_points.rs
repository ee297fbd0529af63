//! Jump point search (Harabor and Grastien, 2011 and 2014) for a piece that is like a king.
//!
//! Most cells have no neighbour that their predecessor could not serve as well, so the search runs
//! on in a straight line, a machine word at a time, until a wall's end forces a turn. Goals and
//! wormholes' entries stop a run too, and so do irregular cells: those next to a mark, an edge or a
//! change of terrain. There it prunes less, and the move graph prices each step.

use super::best_first::{BestFirst, Heuristic, Visit};
use super::goals::Ranked;
use crate::base::{Result, ones};
use crate::derived::{Stops, forced_turns};
use crate::graph::{Corners, Features, MoveGraph, SPAN, ScanLines, Via};
use crate::map::Cell;
use crate::piece::{COMPASS, DIAGONAL, STRAIGHT, opposite};

/// The most goals that runs can look out for.
pub(super) const MOST_GOALS: usize = 64;

pub(super) struct JumpPoints<'a> {
    graph: &'a MoveGraph<'a>,
    grid: &'a Stops,
    marks: Option<&'a ScanLines>,
    goals: &'a [Ranked],
    /// Has the bit of each row, then of each column, with a goal on it, wrapping round.
    goal_lines: [[u64; 16]; 2],
    /// A run is queued after this many cells, or a short way on a wide plain would scan all of it.
    longest_run: u32,
    cuts_corners: bool,
}

/// The directions that go on from a step without a forced turn.
#[inline(always)]
fn natural(direction: usize) -> u8 {
    (if direction % 2 == 0 { 1u8 } else { 0b1000_0011 }).rotate_left(direction as u32)
}

impl<'a> JumpPoints<'a> {
    pub fn new(
        graph: &'a MoveGraph<'a>,
        grid: &'a Stops,
        start: Cell,
        goals: &'a [Ranked],
    ) -> Self {
        let (mut goal_lines, mut nearest) = ([[0; 16]; 2], u32::MAX / 4);
        for cell in goals.iter().map(|goal| graph.cell(goal.at)) {
            for (lines, line) in goal_lines.iter_mut().zip([cell.y, cell.x]) {
                lines[line as usize / 64 % 16] |= 1 << (line % 64);
            }
            let (columns, rows) = graph.shape().gap(start, cell);
            nearest = nearest.min(columns.max(rows));
        }
        let has_marks = graph.features().has_any(Features::OBSTACLES | Features::SQUARE_TOLLS);
        let marks = graph
            .overlay()
            .filter(|_| has_marks)
            .map(|it| it.scan_lines().expect("they were asked for"));
        let (longest_run, cuts_corners) =
            (4 * nearest.max(SPAN / 2), graph.corner_rule() != Corners::NoCut);
        Self { graph, grid, marks, goals, goal_lines, longest_run, cuts_corners }
    }

    /// Runs from a cell in each direction that its predecessor could not serve.
    #[inline(always)]
    pub fn expand<H: Heuristic>(&self, search: &mut BestFirst<H>, from: Visit) -> Result<()> {
        let legal = self.graph.legal_steps()[from.index];
        let mut directions = legal
            & from.via.direction().map_or(u8::MAX, |direction| {
                natural(direction) | forced_turns(direction, !legal, self.cuts_corners)
            });
        if self.is_irregular(from.cell, from.index) {
            directions = self.step_to_irregular(search, from, directions)?;
        }
        let terrain = 2 * u64::from(self.graph.costs()[from.index]);
        let [straight, diagonal] =
            [0, 1].map(|direction| terrain * self.graph.piece().step_cost(direction));
        for direction in ones(directions & STRAIGHT) {
            if let Some(steps) = self.run(from.cell, direction) {
                self.land(search, from, direction, steps, straight)?;
            }
        }
        for direction in ones(directions & DIAGONAL) {
            if let Some(steps) = self.run_diagonally(search, from, direction)? {
                self.land(search, from, direction, steps, diagonal)?;
            }
        }
        Ok(())
    }

    #[inline(always)]
    fn is_irregular(&self, cell: Cell, index: usize) -> bool {
        self.grid.is_irregular(index) | self.marks.is_some_and(|marks| marks.get(cell))
    }

    /// Takes the steps from an irregular cell to others, and returns the directions left to run in.
    #[inline(never)]
    fn step_to_irregular<H: Heuristic>(
        &self,
        search: &mut BestFirst<H>,
        from: Visit,
        usual: u8,
    ) -> Result<u8> {
        let (graph, mut runs) = (self.graph, 0);
        if !graph.may_leave(from.index) {
            return Ok(0);
        }
        search.meter.spend(2)?;
        for direction in ones((usual | self.unusual_turns(from)) & graph.legal_steps()[from.index])
        {
            let Some((cell, cost)) = graph.follow(from.cell, COMPASS[direction]) else { continue };
            let (index, key) = (graph.index(cell), from.key + 2 * cost);
            if !self.is_irregular(cell, index) {
                runs |= 1 << direction;
            } else if search.would_improve(index, key) {
                search.reach(cell, index, key, Via::step(direction))?;
            }
        }
        Ok(runs)
    }

    /// A turn may be pruned because another way is as cheap. These are the turns for which that way
    /// would meet a cell that is marked, has an edge or differs in terrain.
    #[inline(always)]
    fn unusual_turns(&self, from: Visit) -> u8 {
        let (graph, Some(direction)) = (self.graph, from.via.direction()) else { return u8::MAX };
        let (own, around) = (graph.costs()[from.index], graph.terrain_around(from.cell));
        let differs =
            |all: u8, nth: usize| all | u8::from((around[nth] != own) & (around[nth] != 0)) << nth;
        let mut odd = (0..8).fold(0, differs);
        if self.marks.is_some() || graph.features().has_any(Features::EDGES) {
            let is_special =
                |cell| graph.marking(graph.index(cell)).affects_moves() || graph.has_edge(cell);
            let special = (0..8)
                .filter(|&nth| graph.shape().neighbour(from.cell, nth).is_some_and(is_special));
            let special = special.fold(0u8, |all, nth| all | 1 << nth);
            if special >> opposite(direction) & 1 != 0 || is_special(from.cell) {
                return u8::MAX;
            }
            odd |= special;
            if graph.features().has_any(Features::WALL_MARKS) {
                return odd
                    | forced_turns(direction, odd, true)
                    | forced_turns(direction, special, false);
            }
        }
        odd | forced_turns(direction, odd, true)
    }

    #[inline(always)]
    fn land<H: Heuristic>(
        &self,
        search: &mut BestFirst<H>,
        from: Visit,
        direction: usize,
        steps: u32,
        step_key: u64,
    ) -> Result<()> {
        let heading = COMPASS[direction % 8];
        let along = |from: u32, step: i8| from.wrapping_add_signed(steps as i32 * i32::from(step));
        let to = Cell::new(along(from.cell.x, heading.dx), along(from.cell.y, heading.dy));
        let (index, key) = (self.graph.index(to), from.key + step_key * u64::from(steps));
        if search.would_improve(index, key) {
            search.reach(to, index, key, Via::step(direction))
        } else {
            Ok(())
        }
    }

    /// The steps to the first cell that forces a turn, or from which a straight run finds one.
    #[inline(always)]
    fn run_diagonally<H: Heuristic>(
        &self,
        search: &mut BestFirst<H>,
        from: Visit,
        direction: usize,
    ) -> Result<Option<u32>> {
        let (heading, legal_steps) = (COMPASS[direction % 8], self.graph.legal_steps());
        let (left, right) = ((direction + 7) % 8, (direction + 1) % 8);
        let (mut cell, mut index) = (from.cell, from.index);
        for steps in 1.. {
            search.meter.spend(1)?;
            (cell, index) = (cell.after(heading), self.graph.shape().index_after(index, heading));
            let legal = legal_steps[index];
            let (one, other) = (self.look(cell, left), self.look(cell, right));
            // What stops runs both ways at the cell itself is an entry, or irregular.
            if (one.0 & other.0 & 1 != 0)
                | (forced_turns(direction, !legal, self.cuts_corners) & legal != 0)
                | self.run_on(cell, left, one).is_some()
                | self.run_on(cell, right, other).is_some()
                | (self.steps_to_goal(cell, left) == Some(0))
            {
                return Ok(Some(steps));
            }
            if legal >> direction & 1 == 0 {
                break;
            }
        }
        Ok(None)
    }

    /// The stops from a cell on, and its address.
    #[inline(always)]
    fn look(&self, from: Cell, direction: usize) -> (u64, usize) {
        let address = self.grid.stops.along(direction).address(from);
        (self.stops_from(direction, address), address)
    }

    #[inline(always)]
    fn stops_from(&self, direction: usize, address: usize) -> u64 {
        let marked = self.marks.map_or(0, |marks| marks.along(direction).ahead(address));
        self.grid.stops.along(direction).ahead(address) | marked
    }

    /// The steps to the first stop straight ahead, unless that is a wall.
    #[inline(always)]
    fn run(&self, from: Cell, direction: usize) -> Option<u32> {
        self.run_on(from, direction, self.look(from, direction))
    }

    #[inline(always)]
    fn run_on(&self, from: Cell, direction: usize, (stops, address): (u64, usize)) -> Option<u32> {
        let mut steps = (stops & !1).trailing_zeros();
        if steps > SPAN {
            steps = self.run_far(direction, address);
        }
        if let Some(to_goal) = self
            .steps_to_goal(from.after(COMPASS[direction % 8]), direction)
            .filter(|&it| it < steps)
        {
            return Some(to_goal + 1);
        }
        (!self.grid.walls.along(direction).get(address + steps as usize)).then_some(steps)
    }

    #[inline(always)]
    fn run_far(&self, direction: usize, address: usize) -> u32 {
        let mut gone = SPAN;
        loop {
            let more = self.stops_from(direction, address + gone as usize).trailing_zeros();
            if more <= SPAN || gone >= self.longest_run.min(1 << 16) {
                return gone + more.min(SPAN);
            }
            gone += SPAN;
        }
    }

    /// The steps to the first goal straight ahead, walls aside, counting the cell itself.
    #[inline(always)]
    fn steps_to_goal(&self, from: Cell, direction: usize) -> Option<u32> {
        let axis = direction / 2 % 2;
        let line = [from.y, from.x][axis];
        let may_have_goal = self.goal_lines[axis][line as usize / 64 % 16] >> (line % 64) & 1 != 0;
        if may_have_goal { self.search_line(from, direction) } else { None }
    }

    #[cold]
    fn search_line(&self, from: Cell, direction: usize) -> Option<u32> {
        let (dx, dy) = (i32::from(COMPASS[direction].dx), i32::from(COMPASS[direction].dy));
        let steps = |goal: &Ranked| {
            let goal = self.graph.cell(goal.at);
            let (x, y) = (goal.x.wrapping_sub(from.x) as i32, goal.y.wrapping_sub(from.y) as i32);
            u32::try_from(x * dx + y * dy).ok().filter(|_| x * dy == y * dx)
        };
        self.goals.iter().filter_map(steps).min()
    }
}
