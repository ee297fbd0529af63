//! Lays the tiles of one layer over the cells of a grid, which may lie elsewhere and have another size.

use super::geometry::{Lattice, Polygon, inverse};
use super::{Placement, Tile};
use crate::answers::filled;
use crate::failure::Result;
use crate::region::Region;
use glam::{DAffine2, DVec2};
use godot::prelude::*;

pub struct Overlay {
    from: Lattice,
    to: Lattice,
    /// From the layer's pixels to the grid's; `None` if the layer's cells are the grid's.
    transform: Option<DAffine2>,
    region: Region,
    tiles: Vec<Option<Tile>>,
}

impl Overlay {
    pub fn new(layer: Placement, grid: Placement, region: Region) -> Result<Self> {
        let transform = Some(inverse(grid.transform()?)? * layer.transform()?);
        Ok(Self { to: grid.lattice, transform, ..Self::in_place(layer, region)? })
    }

    /// For a grid that has the layer's own cells.
    pub fn in_place(Placement { lattice, .. }: Placement, region: Region) -> Result<Self> {
        let tiles = filled(None, region.area()?)?;
        Ok(Self { from: lattice, to: lattice, transform: None, region, tiles })
    }

    /// `None` if nothing lies on this cell of the region.
    pub fn at(&self, cell: Vector2i) -> Option<Tile> {
        self.tiles[self.region.index_of(cell)]
    }

    pub fn add(&mut self, cell: Vector2i, tile: Tile, obstacles: &[Polygon]) {
        self.stack(&self.cells_under(cell), tile);
        // The polygon of a large tile reaches beyond the cell that it was put on.
        for obstacle in obstacles {
            self.stack(
                &self.to.cells_inside(&self.placed(obstacle, cell), self.region),
                Tile::WALL,
            );
        }
    }

    fn stack(&mut self, cells: &[Vector2i], tile: Tile) {
        for &cell in cells {
            let below = &mut self.tiles[self.region.index_of(cell)];
            *below = Some(below.unwrap_or(Tile::PLAIN).under(tile));
        }
    }

    fn cells_under(&self, cell: Vector2i) -> Vec<Vector2i> {
        if self.transform.is_none() {
            return Vec::from_iter(self.region.contains(cell).then_some(cell));
        }
        let covered = self.to.cells_inside(&self.placed(&self.from.outline(), cell), self.region);
        if !covered.is_empty() {
            return covered;
        }
        // A tile that is smaller than the cells may cover no centre, and must not vanish.
        Vec::from_iter(self.to.cell_at(self.placed(&[DVec2::ZERO], cell)[0], self.region))
    }

    /// From round the centre of one of the layer's cells to the grid's pixels.
    fn placed(&self, polygon: &[DVec2], cell: Vector2i) -> Polygon {
        let (transform, centre) = (self.transform.unwrap_or_default(), self.from.centre_of(cell));
        polygon.iter().map(|corner| transform.transform_point2(corner + centre)).collect()
    }
}
