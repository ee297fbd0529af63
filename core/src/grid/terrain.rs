//! Setting and reading a grid's terrain.

use super::Grid;
use super::ground::Edit;
use crate::base::{ErrorKind, Rect, Result, Sink};
use crate::map::{Block, Cell, Change, Shape};
use std::iter::repeat_n;

impl Grid {
    /// Checks that terrain can be kept for `area` (`None`: the whole grid), and returns it.
    pub fn terrain_area(&self, area: Option<Rect>) -> Result<Rect> {
        let bounds = self.shape()?.bounds;
        let area = area.unwrap_or(bounds).checked()?;
        if !(bounds.contains(area.min) && bounds.contains(area.max)) {
            return ErrorKind::OutOfBounds.because(c"the area is partly off the board");
        }
        Ok(area)
    }

    /// Sets terrain row by row over `area` (`None`: the whole grid): 0 is a wall and 1 to 255 the
    /// cost of landing there by a leap.
    ///
    /// After the first, an edit takes time for its own area. One that may part or join large
    /// regions also takes a small share of the time to load the map.
    #[doc(alias = "set_weight", alias = "set_solid")]
    pub fn set_terrain(&mut self, area: Option<Rect>, costs: &[u8]) -> Result<()> {
        let area = self.terrain_area(area)?;
        if costs.len() as u64 != area.area() {
            return ErrorKind::BadArgument.because(c"terrain needs one cost for each square");
        }
        if self.has_terrain(area, costs)? {
            self.revision = super::next_revision();
            return Ok(());
        }
        self.reserve_ground()?;
        self.edit_ground(|edit| edit.paint(area, costs));
        Ok(())
    }

    fn has_terrain(&self, area: Rect, costs: &[u8]) -> Result<bool> {
        let Some(ground) = &self.ground else { return Ok(costs.iter().all(|&cost| cost == 1)) };
        let shape = self.shape()?;
        let Block { x, y } = block_of(&shape, area);
        let known = |y| &ground.terrain.costs()[shape.index(Cell::new(x.start, y))..][..x.len()];
        Ok(y.zip(costs.chunks(x.len())).all(|(y, row)| known(y) == row))
    }

    /// Reads terrain row by row over `area` (`None`: the whole grid).
    pub fn terrain(&self, area: Option<Rect>, costs: &mut impl Sink<u8>) -> Result<()> {
        let (area, shape) = (self.terrain_area(area)?, self.shape()?);
        costs.begin(area.area() as usize)?;
        let Some(ground) = &self.ground else {
            costs.append(repeat_n(1, area.area() as usize));
            return Ok(());
        };
        let Block { x, y } = block_of(&shape, area);
        for first in y.map(|y| shape.index(Cell::new(x.start, y))) {
            costs.append(ground.terrain.costs()[first..][..x.len()].iter().copied());
        }
        Ok(())
    }
}

impl Edit<'_> {
    pub(super) fn paint(&mut self, area: Rect, costs: &[u8]) {
        let (block, mut change) = (block_of(&self.shape, area), Change::default());
        for (y, row) in block.y.clone().zip(costs.chunks(block.x.len())) {
            change |= self.ground.terrain.set(self.shape.index(Cell::new(block.x.start, y)), row);
        }
        self.note(block.window(), change);
    }
}

fn block_of(shape: &Shape, area: Rect) -> Block {
    let (min, max) = (shape.cell(area.min), shape.cell(area.max));
    Block { x: min.x..max.x + 1, y: min.y..max.y + 1 }
}
