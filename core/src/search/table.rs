//! Many costs at once: between pairs, or from one square to many.

use super::journey::Way;
use super::{Direction, Pathfinder, field};
use crate::base::limits::NO_WAY;
use crate::base::{ErrorKind, Point, Result, Sink};
use crate::grid::Board;
use crate::piece::{BATCH, Metric, batch_distances};
use fearless_simd::Level;

/// From this width and height, edges lengthen a knight's way only out of a corner, diagonally.
const ROOMY_FOR_KNIGHT: u32 = 5;

impl Pathfinder<'_, '_> {
    pub fn distances(
        &mut self,
        starts: &[Point],
        ends: &[Point],
        costs: &mut impl Sink<u64>,
    ) -> Result<()> {
        if starts.len() != ends.len() {
            return ErrorKind::BadArgument.because(c"there must be as many ends as starts");
        }
        costs.begin(starts.len())?;
        let mut batch = [0; BATCH];
        for (starts, ends) in starts.chunks(BATCH).zip(ends.chunks(BATCH)) {
            let batch = &mut batch[..starts.len()];
            self.pair_costs(starts, ends, batch)?;
            costs.append(batch.iter().copied());
        }
        Ok(())
    }

    fn pair_costs(&mut self, starts: &[Point], ends: &[Point], costs: &mut [u64]) -> Result<()> {
        if self.grid.bounds().is_some() {
            self.grid.check_all_on_board(starts)?;
            self.grid.check_all_on_board(ends)?;
        }
        let metric = self.grid.metric();
        let is_metric = self.is_open && self.grid.wormhole_index().is_empty();
        let is_nearly_metric = !self.is_open && matches!(metric, Metric::Knight) && {
            let board = self.grid.board(self.blockers)?;
            self.is_bare(&board) && board.width().min(board.height()) >= ROOMY_FOR_KNIGHT
        };
        if is_metric || is_nearly_metric {
            let pairs = costs.len() as u64;
            self.meter.spend(if matches!(metric, Metric::Other(_)) {
                2 * pairs
            } else {
                pairs.div_ceil(16)
            })?;
            batch_distances(Level::new(), metric, starts, ends, costs);
        }
        if !is_metric {
            for (cost, (&start, &end)) in costs.iter_mut().zip(starts.iter().zip(ends)) {
                if !is_nearly_metric || (*cost == 2 && start.gap(end) == (1, 1)) {
                    *cost = self.cost(start, end)?;
                }
            }
        }
        Ok(())
    }

    /// Sets each cost to that of the way from `start` to its target, or to `NO_WAY`.
    /// All the squares are on the board.
    pub fn costs_from(&mut self, start: Point, targets: &[Point], costs: &mut [u64]) -> Result<()> {
        if self.is_open && self.grid.wormhole_index().networks_in_use() > 1 {
            return self
                .scratch
                .get()?
                .portals
                .costs_from(self.grid, start, targets, costs, self.meter);
        }
        if !self.is_open {
            let board = self.board(start)?;
            if !board.is_wall(board.cell(start)) && self.is_flood_quicker(&board, targets.len()) {
                return self.flood_costs(board, start, targets, costs);
            }
        }
        for (cost, &target) in costs.iter_mut().zip(targets) {
            *cost = self.cost(start, target)?;
        }
        Ok(())
    }

    /// A rough guess at whether one flood beats a search for each target.
    fn is_flood_quicker(&self, board: &Board, targets: usize) -> bool {
        targets > if self.is_bare(board) { board.area() / 64 } else { (board.area() >> 16).min(8) }
    }

    fn flood_costs(
        &mut self,
        board: Board,
        start: Point,
        targets: &[Point],
        costs: &mut [u64],
    ) -> Result<()> {
        // Tiles flood the whole board, however near the targets are.
        const MOST_TILED_SQUARES: usize = 1 << 22;
        let scratch = self.scratch.get()?;
        if !(field::Tiles::suit(self.grid, &board) && board.area() <= MOST_TILED_SQUARES) {
            return scratch.sweep.costs_from(
                self.grid,
                board,
                board.cell(start),
                targets,
                costs,
                self.meter,
            );
        }
        let tiles = &mut scratch.field.tiles;
        tiles.flood(
            Level::new(),
            &board,
            &[start],
            u32::MAX - 1,
            Direction::Outward,
            self.meter,
        )?;
        for (cost, &target) in costs.iter_mut().zip(targets) {
            *cost = tiles.cost(board.cell(target)).map_or(NO_WAY, u64::from);
        }
        Ok(())
    }

    fn cost(&mut self, start: Point, end: Point) -> Result<u64> {
        Ok(self.solve(start, end)?.map_or(NO_WAY, Way::cost))
    }
}
