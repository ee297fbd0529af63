//! Ways on a board that has to be searched square by square.

mod frontier;
mod guide;
mod jump_points;
mod labels;
mod severance;
mod trail;

pub(super) use trail::Trail;

use super::line::LineDrawer;
use crate::base::limits::NO_WAY;
use crate::base::{Meter, Point, Result, Set};
use crate::grid::{Board, Cell, End, Grid, Slot, Wormholes};
use frontier::{Frontier, Sweep, Visit};
use guide::{Gates, Guide};
use jump_points::JumpPoints;
use severance::Severance;

#[derive(Default)]
pub(super) struct Memory {
    frontier: Frontier,
    gates: Gates,
    severance: Severance,
    wanted: Set<Cell>,
    /// The way that `solve` found last.
    pub trail: Trail,
}

impl Memory {
    /// The cost of the cheapest way from a square that is no wall, which it leaves in `trail`.
    pub fn solve(
        &mut self,
        grid: &Grid,
        board: Board,
        start: Cell,
        end: Cell,
        meter: &mut Meter,
    ) -> Result<Option<u64>> {
        let wormholes = grid.wormhole_index();
        if (start != end && !board.is_free(end))
            || self.severance.begin(&board, wormholes, start, end)
        {
            return Ok(None);
        }
        let guide = Guide::new(grid, &board, end, &mut self.gates, meter)?;
        let least = guide.estimate(start);
        if least == NO_WAY {
            return Ok(None);
        }
        if guide.walk(start, end) == least
            && self.trail.draw(&LineDrawer::of(grid), &board, start, end, least, meter)?
        {
            return Ok(Some(least));
        }
        let jump_points = JumpPoints::new(&board, end, &guide);
        let mut sweep =
            Sweep::new(&mut self.frontier, board, Some(wormholes), Some(guide), start, meter)?;
        while let Some(visit) = sweep.next()? {
            if visit.cell == end {
                self.trail.trace(&mut sweep, wormholes, end)?;
                return Ok(Some(visit.cost()));
            }
            if self.severance.is_proved(&mut sweep, wormholes)? {
                break;
            }
            match &jump_points {
                Some(jump_points) => jump_points.expand(&mut sweep, visit)?,
                None => sweep.expand(visit)?,
            }
        }
        Ok(None)
    }

    /// The least cost of walking to a wormhole that can be entered, and the earliest at that cost.
    pub fn nearest_wormhole(
        &mut self,
        grid: &Grid,
        board: Board,
        start: Cell,
        meter: &mut Meter,
    ) -> Result<Option<(u64, Slot)>> {
        let mut nearest: Option<(u64, Slot)> = None;
        let mut sweep = Sweep::new(&mut self.frontier, board, None, None, start, meter)?;
        while let Some(visit) = sweep.next()? {
            if nearest.is_some_and(|(cost, _)| visit.cost() > cost) {
                break;
            }
            grid.wormhole_index().each_at(board.point(visit.cell), End::Entry, |slot| {
                nearest = Some((visit.cost(), nearest.map_or(slot, |(_, known)| known.min(slot))));
                sweep.meter.spend(Wormholes::LOOKUP_UNITS)
            })?;
            sweep.expand(visit)?;
        }
        Ok(nearest)
    }

    /// Sets each cost to that of the way from `start` to its target, or to `NO_WAY`.
    pub fn costs_from(
        &mut self,
        grid: &Grid,
        board: Board,
        start: Cell,
        targets: &[Point],
        costs: &mut [u64],
        meter: &mut Meter,
    ) -> Result<()> {
        self.wanted.clear();
        let mut missing = 0;
        for cell in targets.iter().map(|&target| board.cell(target)) {
            meter.spend(2)?;
            missing += usize::from(board.is_free(cell) && self.wanted.insert(cell, (), meter)?);
        }
        let wormholes = Some(grid.wormhole_index());
        let mut sweep = Sweep::new(&mut self.frontier, board, wormholes, None, start, meter)?;
        while missing > 0
            && let Some(visit) = sweep.next()?
        {
            missing -= usize::from(self.wanted.contains(visit.cell));
            sweep.expand(visit)?;
        }
        for (cost, &target) in costs.iter_mut().zip(targets) {
            *cost = sweep.label(board.cell(target)).as_ref().map_or(NO_WAY, Visit::cost);
        }
        Ok(())
    }

    /// The square that ranks least among all that can be reached, and among those the cheapest.
    pub fn best_in_reach(
        &mut self,
        grid: &Grid,
        board: Board,
        start: Cell,
        rank: impl Fn(Point) -> u64,
        meter: &mut Meter,
    ) -> Result<Point> {
        let mut best = (u64::MAX, NO_WAY, board.point(start));
        let wormholes = Some(grid.wormhole_index());
        let mut sweep = Sweep::new(&mut self.frontier, board, wormholes, None, start, meter)?;
        while let Some(visit) = sweep.next()? {
            let at = board.point(visit.cell);
            best = best.min((rank(at), visit.cost(), at));
            sweep.expand(visit)?;
        }
        Ok(best.2)
    }
}
