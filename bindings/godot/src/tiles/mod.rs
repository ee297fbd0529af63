//! Reading a `TileMapLayer`.

mod geometry;
mod layer;
mod overlay;
mod placement;
mod reader;

pub use layer::Layer;
pub use overlay::Overlay;
pub use placement::Placement;
pub use reader::{EVERY_PHYSICS_LAYER, TileReader};

/// A cell's terrain as `AStarGrid2D` has it: a wall keeps its weight.
#[derive(Clone, Copy)]
pub struct Tile {
    pub weight: u8,
    pub is_solid: bool,
}

impl Tile {
    pub const PLAIN: Self = Self { weight: 1, is_solid: false };
    pub const WALL: Self = Self { weight: 1, is_solid: true };

    /// Walls add up, and the higher weight wins.
    pub fn under(self, above: Self) -> Self {
        Self { weight: self.weight.max(above.weight), is_solid: self.is_solid || above.is_solid }
    }
}

/// `None` unless the number is a whole one from 1 to 255.
pub fn whole_weight(number: f64) -> Option<u8> {
    ((1.0..=255.0).contains(&number) && number.fract() == 0.0).then_some(number as u8)
}
