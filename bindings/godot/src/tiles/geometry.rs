//! Where the cells of a layer lie in it, and which of them a shape covers.

use super::layer::{Layer, Shape};
use crate::failure::{Result, require};
use crate::region::Region;
use glam::{DAffine2, DVec2, Vec2Swizzles};
use godot::prelude::*;

pub type Polygon = Vec<DVec2>;

/// A centre on the side between two tiles must fall in exactly one, whatever the rounding. So it is
/// moved this many pixels, in a direction that no side of a tile has.
const TIE_BREAK: DVec2 = DVec2::new(0.011, 0.003);

pub fn widen(point: Vector2) -> DVec2 {
    DVec2::new(point.x.into(), point.y.into())
}

pub fn inverse(transform: DAffine2) -> Result<DAffine2> {
    let has_area = transform.matrix2.determinant().is_normal();
    require(has_area, "the layer that the grid was made from has a scale of 0")?;
    Ok(transform.inverse())
}

/// Counts the sides that a ray from the point crosses.
fn is_inside(polygon: &[DVec2], point: DVec2) -> bool {
    let sides = polygon.iter().zip(polygon.iter().cycle().skip(1));
    let crossed = sides.filter(|(from, to)| {
        (from.y > point.y) != (to.y > point.y)
            && point.x < from.x + (to.x - from.x) * (point.y - from.y) / (to.y - from.y)
    });
    crossed.count() % 2 == 1
}

/// The cells of a layer, in the layer's own pixels. It holds no reference to the layer.
#[derive(Clone, Copy)]
pub struct Lattice {
    tile_size: DVec2,
    shape: Shape,
    has_vertical_offset: bool,
    /// Every layout repeats after two cells along each axis. These are the centres of the first
    /// block of 2x2 cells, row by row, and the shifts to the next block along x and y.
    first_block: [DVec2; 4],
    next_block: [DVec2; 2],
    /// Wrong by less than one cell.
    to_rough_cell: DAffine2,
}

impl Lattice {
    pub fn new(layer: &Layer) -> Result<Self> {
        let centre = |x, y| layer.node.ask("map_to_local", vslice![Vector2i::new(x, y)]).map(widen);
        let first = centre(0, 0)?;
        let [along_x, along_y] = [centre(2, 0)? - first, centre(0, 2)? - first];
        Ok(Self {
            tile_size: widen(layer.tile_set.ask::<Vector2i>("get_tile_size", &[])?.to_vector2()),
            shape: layer.shape,
            has_vertical_offset: layer.has_vertical_offset,
            first_block: [first, centre(1, 0)?, centre(0, 1)?, centre(1, 1)?],
            next_block: [along_x, along_y],
            to_rough_cell: inverse(DAffine2::from_cols(along_x / 2.0, along_y / 2.0, first))?,
        })
    }

    pub fn centre_of(&self, Vector2i { x, y }: Vector2i) -> DVec2 {
        self.first_block[(y & 1) as usize * 2 + (x & 1) as usize]
            + self.next_block[0] * f64::from(x >> 1)
            + self.next_block[1] * f64::from(y >> 1)
    }

    /// The outline of one cell, round its centre.
    pub fn outline(&self) -> Polygon {
        let half: &[[f64; 2]] = match self.shape {
            Shape::Square | Shape::HalfOffsetSquare => &[[-0.5, -0.5], [0.5, -0.5]],
            Shape::Isometric => &[[0.0, -0.5], [0.5, 0.0]],
            Shape::Hexagon => &[[0.0, -0.5], [0.5, -0.25], [0.5, 0.25]],
        };
        let half = half.iter().map(|&corner| DVec2::from(corner));
        let corners = half.clone().chain(half.map(|corner| -corner));
        let turned =
            corners.map(|corner| if self.has_vertical_offset { corner.yx() } else { corner });
        turned.map(|corner| corner * self.tile_size).collect()
    }

    /// The cells of the region whose centres lie inside the polygon.
    pub fn cells_inside(&self, polygon: &[DVec2], region: Region) -> Vec<Vector2i> {
        let rough = polygon.iter().map(|&corner| self.to_rough_cell.transform_point2(corner));
        let low = rough.clone().fold(DVec2::INFINITY, DVec2::min).floor() - 1.0;
        let high = rough.fold(DVec2::NEG_INFINITY, DVec2::max).ceil() + 1.0;
        let [low, high] = [low, high].map(|corner| Vector2i::new(corner.x as i32, corner.y as i32));
        let near = Region { first: low.coord_max(region.first), last: high.coord_min(region.last) };
        near.cells().filter(|&cell| is_inside(polygon, self.centre_of(cell) + TIE_BREAK)).collect()
    }

    /// The cell that the point lies in, unless that is outside the region.
    pub fn cell_at(&self, point: DVec2, region: Region) -> Option<Vector2i> {
        // Cells are symmetric about their centres, so the point lies in the cell whose centre lies
        // in an outline round the point.
        let round_point: Polygon = self.outline().iter().map(|corner| corner + point).collect();
        self.cells_inside(&round_point, region).first().copied()
    }
}
