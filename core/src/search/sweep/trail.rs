//! The squares of a way across a board: traced back from the labels, then pulled straight.

use super::frontier::{Sweep, VIA_JUMP, VIA_START};
use crate::base::limits::NO_WAY;
use crate::base::{Grow, Meter, Result, push_paced};
use crate::grid::{Board, Cell, Wormholes};
use crate::piece::Metric;
use crate::search::line::{Line, LineDrawer};
use crate::search::{Jump, SLICE, Step};

/// Shorter stretches are not worth pulling at.
const SHORTEST_PULL: usize = 2;

#[derive(Default)]
pub(in crate::search) struct Trail {
    /// The start, and the square after each move.
    cells: Vec<Cell>,
    /// The jumps in order, and for each the index of the cell where it lands.
    pub(in crate::search) jumps: Vec<Jump>,
    landings: Vec<usize>,
    is_straight: bool,
}

impl Trail {
    pub fn moves(&self) -> usize {
        self.cells.len() - 1
    }

    fn clear(&mut self) {
        self.cells.clear();
        self.jumps.clear();
        self.landings.clear();
    }

    /// Takes the straight line, if it is legal and costs no more than `cost`.
    pub(super) fn draw(
        &mut self,
        drawer: &LineDrawer,
        board: &Board,
        start: Cell,
        end: Cell,
        cost: u64,
        meter: &mut Meter,
    ) -> Result<bool> {
        self.clear();
        self.is_straight = true;
        self.cells.try_push(start)?;
        follow(drawer, board, start, end, cost, meter, |cell, meter| {
            push_paced(&mut self.cells, cell, meter)
        })
    }

    /// Follows the labels back from the end. A run of jump point search passes over squares
    /// without labelling them, so it keeps its direction until it meets a label that fits.
    pub(super) fn trace(
        &mut self,
        sweep: &mut Sweep,
        wormholes: &Wormholes,
        end: Cell,
    ) -> Result<()> {
        self.clear();
        self.is_straight = false;
        let board = sweep.board;
        let mut visit = sweep.label(end).expect("the end was reached");
        while visit.via != VIA_START {
            sweep.meter.spend(1)?;
            if visit.via == VIA_JUMP {
                let jump = sweep.jump_to(visit.cell, wormholes);
                self.jumps.try_push(jump)?;
                self.landings.try_push(self.cells.len())?;
                push_paced(&mut self.cells, visit.cell, sweep.meter)?;
                visit = sweep
                    .label(board.cell(wormholes.position(jump.entry)))
                    .expect("it was entered");
                continue;
            }
            push_paced(&mut self.cells, visit.cell, sweep.meter)?;
            visit.key -= 2 * u64::from(board.cost(visit.cell));
            visit.cell = visit.cell.after(board.piece().leaps()[usize::from(visit.via ^ 1)]);
            visit = sweep.label(visit.cell).filter(|label| label.key == visit.key).unwrap_or(visit);
        }
        push_paced(&mut self.cells, visit.cell, sweep.meter)?;
        let half = self.cells.len() / 2;
        let (front, back) = self.cells.split_at_mut(half);
        for (early, late) in front.chunks_mut(SLICE).zip(back.rchunks_mut(SLICE)) {
            sweep.meter.spend(early.len() as u64 / 8)?;
            early.iter_mut().zip(late.iter_mut().rev()).for_each(|(a, b)| std::mem::swap(a, b));
        }
        self.jumps.reverse();
        self.landings.reverse();
        let last = self.moves();
        self.landings.iter_mut().for_each(|landing| *landing = last - *landing);
        Ok(())
    }

    /// Replaces stretches between jumps by straight lines of the same cost.
    pub fn straighten(
        &mut self,
        drawer: &LineDrawer,
        board: &Board,
        meter: &mut Meter,
    ) -> Result<()> {
        if self.is_straight {
            return Ok(());
        }
        let mut first = 0;
        for &landing in self.landings.iter().chain([&self.cells.len()]) {
            Pull { drawer, board, meter }.straighten(&mut self.cells[first..landing])?;
            first = landing;
        }
        Ok(())
    }

    /// The moves, start left out.
    pub fn steps<'a>(
        &'a self,
        board: &'a Board,
        wormholes: &'a Wormholes,
    ) -> impl Iterator<Item = Step> + 'a {
        let mut jumps = self.landings.iter().zip(&self.jumps).peekable();
        let mut cost = 0;
        self.cells.iter().enumerate().skip(1).map(move |(index, &cell)| {
            let exit = jumps.next_if(|jump| *jump.0 == index).map(|(_, jump)| jump.exit);
            cost += exit
                .map_or(board.cost(cell).into(), |exit| wormholes.cost(wormholes.network_of(exit)));
            Step::new(board.point(cell), cost, exit.map(|exit| wormholes.get(exit).network))
        })
    }
}

/// Calls `visit` along the straight line for as long as it is legal and within the budget.
/// Returns whether it reached the end.
#[inline(always)]
fn follow(
    drawer: &LineDrawer,
    board: &Board,
    start: Cell,
    end: Cell,
    mut budget: u64,
    meter: &mut Meter,
    mut visit: impl FnMut(Cell, &mut Meter) -> Result<()>,
) -> Result<bool> {
    let (from, to) = (board.point(start), board.point(end));
    let Some(moves) = drawer.metric.between(from, to) else { return Ok(false) };
    let (mut line, mut cell) = (Line::new(from, to, moves), start);
    if matches!(drawer.metric, Metric::King) && budget == NO_WAY && board.has_only_walls() {
        // Most of the work of straightening a king's path, in a loop of a few instructions.
        for _ in 0..moves {
            meter.spend(1)?;
            cell = cell.after(line.king.step());
            if board.is_wall(cell) {
                return Ok(false);
            }
            visit(cell, meter)?;
        }
        return Ok(true);
    }
    while let Some(leap) = line.advance(drawer) {
        meter.spend(drawer.step_units())?;
        let Some(next) = board.landing(cell, leap) else { return Ok(false) };
        let Some(left) = budget.checked_sub(board.cost(next).into()) else { return Ok(false) };
        (cell, budget) = (next, left);
        visit(cell, meter)?;
    }
    Ok(cell == end)
}

struct Pull<'a, 'm> {
    drawer: &'a LineDrawer<'a>,
    board: &'a Board<'a>,
    meter: &'a mut Meter<'m>,
}

impl Pull<'_, '_> {
    /// Each line starts a little before the last one ended, which rounds off needless corners.
    fn straighten(&mut self, mut cells: &mut [Cell]) -> Result<()> {
        if self.fits(cells)? {
            return self.redraw(cells);
        }
        while cells.len() > SHORTEST_PULL {
            let moves = self.longest_pull(cells)?;
            if moves >= SHORTEST_PULL {
                self.redraw(&mut cells[..=moves])?;
            }
            let overlap = if moves + 1 == cells.len() { 0 } else { (moves / 4).max(1) };
            cells = &mut cells[(moves - overlap).max(1)..];
        }
        Ok(())
    }

    /// How many of the first moves a line can replace, by doubling and then halving the guess.
    fn longest_pull(&mut self, cells: &[Cell]) -> Result<usize> {
        let (mut fitting, mut failing) = (1, cells.len());
        while fitting + 1 < failing {
            let is_doubling = failing == cells.len();
            let guess = if is_doubling {
                (4 * fitting).min(failing - 1)
            } else {
                fitting.midpoint(failing)
            };
            if self.fits(&cells[..=guess])? { fitting = guess } else { failing = guess }
        }
        Ok(fitting)
    }

    /// Whether the line between a stretch's ends has as many moves and costs as little.
    fn fits(&mut self, cells: &[Cell]) -> Result<bool> {
        let (start, end, moves) = (cells[0], cells[cells.len() - 1], cells.len() as u64 - 1);
        if self.drawer.metric.between(self.board.point(start), self.board.point(end)) != Some(moves)
        {
            return Ok(false);
        }
        let (least, most) = self.board.cost_range();
        let mut budget = NO_WAY;
        if least != most {
            self.meter.spend(moves / 8)?;
            budget = cells[1..].iter().map(|&cell| u64::from(self.board.cost(cell))).sum();
        }
        follow(self.drawer, self.board, start, end, budget, self.meter, |_, _| Ok(()))
    }

    fn redraw(&mut self, cells: &mut [Cell]) -> Result<()> {
        let (start, end) = (cells[0], cells[cells.len() - 1]);
        let mut places = cells[1..].iter_mut();
        let place = |cell, _: &mut Meter| {
            *places.next().expect("the line has as many moves") = cell;
            Ok(())
        };
        follow(self.drawer, self.board, start, end, NO_WAY, self.meter, place).map(|_| ())
    }
}
