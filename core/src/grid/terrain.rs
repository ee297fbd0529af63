//! The cost of every square, and the indexes that follow from the walls.

use super::components::Components;
use super::{Board, Cell, Corners, WallBits};
use crate::base::{Grow, Rect, Result, try_copy};
use crate::piece::{Leap, Piece};

/// Components are found afresh once edits that built walls have covered this share of the area.
const STALE_SHARE: usize = 8;
const HEADINGS: [Leap; 4] = [Leap::new(1, 0), Leap::new(-1, 0), Leap::new(0, 1), Leap::new(0, -1)];

pub(crate) struct Terrain {
    bounds: Rect,
    costs: Vec<u8>,
    /// How many squares have each cost.
    tally: Vec<u32>,
    cost_range: (u8, u8),
    /// For each of `HEADINGS`.
    wall_bits: [WallBits; 4],
    components: Components,
    /// The area of the edits that built walls since the components were found.
    staleness: usize,
}

impl Terrain {
    /// Level ground, whose first edit finds the components.
    pub(super) fn new(bounds: Rect) -> Result<Self> {
        let (width, height) = (bounds.width() as u32, bounds.height() as u32);
        let area = bounds.area() as usize;
        let components = Components::new(area)?;
        let (mut costs, mut tally) = (Vec::new(), Vec::new());
        costs.try_fill(area, 1)?;
        tally.try_fill(256, 0)?;
        tally[1] = area as u32;
        Ok(Self {
            bounds,
            costs,
            tally,
            cost_range: (1, 1),
            wall_bits: try_four(|heading| WallBits::new(width, height, HEADINGS[heading]))?,
            components,
            staleness: area,
        })
    }

    pub(super) fn try_clone(&self) -> Result<Self> {
        Ok(Self {
            costs: try_copy(&self.costs)?,
            tally: try_copy(&self.tally)?,
            wall_bits: try_four(|heading| self.wall_bits[heading].try_clone())?,
            components: self.components.try_clone()?,
            ..*self
        })
    }

    /// Row by row.
    pub fn costs(&self) -> &[u8] {
        &self.costs
    }

    /// The walls as seen along a wazir's step.
    #[inline(always)]
    pub fn wall_bits(&self, heading: Leap) -> &WallBits {
        &self.wall_bits[2 * usize::from(heading.dx == 0) + usize::from(heading.dx + heading.dy < 0)]
    }

    /// No walk joins two squares, given by index, whose components differ.
    pub fn component(&self, index: usize) -> u32 {
        self.components.find(index)
    }

    pub(super) fn wall_count(&self) -> usize {
        self.tally[0] as usize
    }

    pub(super) fn cost_range(&self) -> (u8, u8) {
        self.cost_range
    }

    /// Whether every square costs 1.
    pub(super) fn is_level(&self) -> bool {
        self.tally[1] as usize == self.costs.len()
    }

    pub(super) fn rows(&self, area: Rect) -> impl Iterator<Item = &[u8]> {
        let (x, y) = area.min.gap(self.bounds.min);
        let rows = self.costs.chunks(self.bounds.width() as usize);
        let columns = x as usize..x as usize + area.width() as usize;
        rows.skip(y as usize).take(area.height() as usize).map(move |row| &row[columns.clone()])
    }

    pub(super) fn set(&mut self, area: Rect, costs: &[u8], piece: &Piece, corners: Corners) {
        let is_small = costs.len() <= self.costs.len() / STALE_SHARE;
        let joins_as_it_goes = is_small && !self.is_stale();
        let (left, top) = area.min.gap(self.bounds.min);
        let mut has_built = false;
        let mut has_opened = false;
        for (y, row) in (top..).zip(costs.chunks(area.width() as usize)) {
            for (x, &cost) in (left..).zip(row) {
                let was_wall = self.set_square(Cell::new(x, y), cost) == 0;
                has_built |= !was_wall && cost == 0;
                has_opened |= was_wall && cost != 0;
                if was_wall && cost != 0 && joins_as_it_goes {
                    let board = walls_only(self.bounds, &self.costs, piece, corners);
                    self.components.open(&board, Cell::new(x, y));
                }
            }
        }
        if has_built || (has_opened && !joins_as_it_goes) {
            self.staleness += costs.len();
        }
        if self.is_stale() {
            self.find_components(piece, corners);
        }
        let mut in_use = (1..=u8::MAX).filter(|&cost| self.tally[usize::from(cost)] != 0);
        let least = in_use.next().unwrap_or(1);
        self.cost_range = (least, in_use.next_back().unwrap_or(least));
    }

    pub(super) fn find_components(&mut self, piece: &Piece, corners: Corners) {
        self.components.rebuild(&walls_only(self.bounds, &self.costs, piece, corners));
        self.staleness = 0;
    }

    fn is_stale(&self) -> bool {
        self.staleness > self.costs.len() / STALE_SHARE
    }

    /// Returns the old cost.
    #[inline]
    fn set_square(&mut self, cell: Cell, cost: u8) -> u8 {
        let index = cell.y as usize * self.bounds.width() as usize + cell.x as usize;
        let old = std::mem::replace(&mut self.costs[index], cost);
        if old != cost {
            self.tally[usize::from(old)] -= 1;
            self.tally[usize::from(cost)] += 1;
            if old == 0 || cost == 0 {
                self.wall_bits.iter_mut().for_each(|walls| walls.toggle(cell));
            }
        }
        old
    }
}

fn try_four<T>(make: impl Fn(usize) -> Result<T>) -> Result<[T; 4]> {
    Ok([make(0)?, make(1)?, make(2)?, make(3)?])
}

fn walls_only<'a>(bounds: Rect, costs: &'a [u8], piece: &'a Piece, corners: Corners) -> Board<'a> {
    Board::new(piece, bounds).expect("terrain is within the limit").with_costs(costs, corners)
}
