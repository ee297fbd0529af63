//! The cost between every square and its cheapest goal.

mod buckets;
mod tiles;

pub(super) use tiles::Tiles;

use super::{Direction, Pathfinder, SLICE};
use crate::base::limits::FIELD_NO_WAY;
use crate::base::{Point, Result, Sink};
use buckets::Buckets;
use fearless_simd::Level;
use std::iter::repeat_n;

#[derive(Default)]
pub(super) struct Memory {
    pub tiles: Tiles,
    buckets: Buckets,
}

impl Pathfinder<'_, '_> {
    pub fn field(
        &mut self,
        goals: &[Point],
        max_cost: u32,
        direction: Direction,
        costs: &mut impl Sink<u32>,
    ) -> Result<()> {
        let board = self.grid.board(self.blockers)?;
        for goals in goals.chunks(SLICE) {
            self.grid.check_all_on_board(goals)?;
            self.meter.upkeep(goals.len() as u64 / 8)?;
        }
        costs.begin(board.area())?;
        for first in (0..board.area()).step_by(SLICE) {
            let count = SLICE.min(board.area() - first);
            self.meter.spend(count as u64 / 8)?;
            costs.append(repeat_n(FIELD_NO_WAY, count));
        }
        let max_cost = max_cost.min(FIELD_NO_WAY - 1);
        let Memory { tiles, buckets } = &mut self.scratch.get()?.field;
        if Tiles::suit(self.grid, &board) {
            tiles.flood(Level::new(), &board, goals, max_cost, direction, self.meter)?;
            return tiles.write(Level::new(), &board, costs.written(), self.meter);
        }
        let flood = buckets.prepare(self.grid, board, max_cost, costs.written(), self.meter)?;
        flood.run(goals, direction)
    }
}
