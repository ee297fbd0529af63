//! What the tiles of a layer say about movement: custom data and collision polygons.

use super::geometry::{Polygon, widen};
use super::layer::{Layer, Untyped};
use super::{Tile, whole_weight};
use crate::arguments::{Cells, kind_of};
use crate::failure::{Failure, Result};
use glam::DVec2;
use godot::global::Error;
use godot::prelude::*;
use std::collections::hash_map::{Entry, HashMap};

pub const EVERY_PHYSICS_LAYER: i64 = -1;

// `TileSetAtlasSource`'s flags, which a cell adds to the number of its alternative tile.
const FLIP_H: i64 = 1 << 12;
const FLIP_V: i64 = 1 << 13;
const TRANSPOSE: i64 = 1 << 14;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct TileId {
    source: i64,
    in_atlas: Vector2i,
    alternative: i64,
}

pub struct Contents {
    pub tile: Tile,
    /// Round the cell's centre. The tile is solid if it has any.
    pub obstacles: Vec<Polygon>,
}

pub struct TileReader<'a> {
    layer: &'a Layer,
    cost_id: Option<i64>,
    solid_id: Option<i64>,
    physics_layers: Vec<i64>,
}

impl<'a> TileReader<'a> {
    /// An empty name reads no such custom data.
    pub fn new(layer: &'a Layer, cost: &GString, solid: &GString, mask: i64) -> Result<Self> {
        Ok(Self {
            layer,
            cost_id: custom_data_id(layer, cost)?,
            solid_id: custom_data_id(layer, solid)?,
            physics_layers: physics_layers_in(layer, mask)?,
        })
    }

    /// Visits every cell that has a tile.
    pub fn each(&self, mut visit: impl FnMut(Vector2i, &Contents)) -> Result {
        let (node, mut known) = (&self.layer.node, HashMap::new());
        for cell in node.ask::<Cells>("get_used_cells", &[])?.read()? {
            let id = TileId {
                source: node.ask("get_cell_source_id", vslice![cell])?,
                in_atlas: node.ask("get_cell_atlas_coords", vslice![cell])?,
                alternative: node.ask("get_cell_alternative_tile", vslice![cell])?,
            };
            match known.entry(id) {
                Entry::Occupied(contents) => visit(cell, contents.get()),
                Entry::Vacant(place) => visit(cell, place.insert(self.contents_of(id, cell)?)),
            }
        }
        Ok(())
    }

    /// `None` for a scene, or a tile that the set lacks. The layer's `get_cell_tile_data` would
    /// crash if a script had taken its tile set away meanwhile.
    fn data_of(&self, TileId { source, in_atlas, alternative }: TileId) -> Result<Option<Untyped>> {
        let (tile_set, tile) =
            (&self.layer.tile_set, vslice![in_atlas, alternative & (FLIP_H - 1)]);
        if !tile_set.ask::<bool>("has_source", vslice![source])? {
            return Ok(None);
        }
        let source = Untyped(tile_set.ask("get_source", vslice![source])?);
        let has_data = source.0.is_class("TileSetAtlasSource")
            && source.ask("has_tile", vslice![in_atlas])?
            && source.ask("has_alternative_tile", tile)?;
        has_data.then(|| source.ask("get_tile_data", tile).map(Untyped)).transpose()
    }

    fn contents_of(&self, id: TileId, cell: Vector2i) -> Result<Contents> {
        let Some(data) = self.data_of(id)? else {
            return Ok(Contents { tile: Tile::PLAIN, obstacles: Vec::new() });
        };
        let mut tile = self.tile_of(&data, cell)?;
        let obstacles = self.obstacles_of(&data, id.alternative)?;
        tile.is_solid |= !obstacles.is_empty();
        Ok(Contents { tile, obstacles })
    }

    fn tile_of(&self, data: &Untyped, cell: Vector2i) -> Result<Tile> {
        let is_solid = self.solid_id.map_or(Ok(0.0), |id| custom_number(data, id, cell))? != 0.0;
        let cost = self.cost_id.map_or(Ok(1.0), |id| custom_number(data, id, cell))?;
        match whole_weight(cost) {
            Some(weight) => Ok(Tile { weight, is_solid }),
            None if is_solid => Ok(Tile::WALL),
            // Godot gives 0 to a tile whose cost was never set. It stands for a wall only where the
            // tiles have no other way to say so.
            None if cost == 0.0 => Ok(Tile {
                weight: 1,
                is_solid: self.solid_id.is_none() && self.physics_layers.is_empty(),
            }),
            None => Err(Failure::out_of_range(format!(
                "the cost of the tile at {cell} is not a whole number from 0 to 255"
            ))),
        }
    }

    fn obstacles_of(&self, data: &Untyped, flags: i64) -> Result<Vec<Polygon>> {
        let mut obstacles = Vec::new();
        for &physics in &self.physics_layers {
            for index in 0..data.ask::<i64>("get_collision_polygons_count", vslice![physics])? {
                let corners: PackedVector2Array =
                    data.ask("get_collision_polygon_points", vslice![physics, index])?;
                let polygon =
                    corners.as_slice().iter().map(|&corner| flipped(widen(corner), flags));
                obstacles.extend((!corners.is_empty()).then(|| polygon.collect()));
            }
        }
        Ok(obstacles)
    }
}

fn custom_data_id(layer: &Layer, name: &GString) -> Result<Option<i64>> {
    if name.is_empty() {
        return Ok(None);
    }
    match layer.tile_set.ask("get_custom_data_layer_by_name", &[name.to_variant()])? {
        id @ 0.. => Ok(Some(id)),
        _ => {
            let fault = format!("the TileSet has no custom data \"{name}\"");
            Err(Failure::new(Error::ERR_DOES_NOT_EXIST, fault))
        }
    }
}

fn custom_number(data: &Untyped, id: i64, cell: Vector2i) -> Result<f64> {
    let value: Variant = data.ask("get_custom_data_by_layer_id", vslice![id])?;
    value.try_to_relaxed().map_err(|_| {
        let kind = kind_of(&value);
        Failure::invalid(format!(
            "custom data must be an int, a float or a bool, but the tile at {cell} has {kind}"
        ))
    })
}

/// The tile set's physics layers that a body with this collision mask runs into.
fn physics_layers_in(layer: &Layer, mask: i64) -> Result<Vec<i64>> {
    let (tile_set, mut indices) = (&layer.tile_set, Vec::new());
    if layer.node.ask("is_collision_enabled", &[])? {
        for index in 0..tile_set.ask::<i64>("get_physics_layers_count", &[])? {
            if tile_set.ask::<i64>("get_physics_layer_collision_layer", vslice![index])? & mask != 0
            {
                indices.push(index);
            }
        }
    }
    Ok(indices)
}

fn flipped(corner: DVec2, flags: i64) -> DVec2 {
    let sign = |flag: i64| if flags & flag == 0 { 1.0 } else { -1.0 };
    let corner = if flags & TRANSPOSE == 0 { corner } else { DVec2::new(corner.y, corner.x) };
    corner * DVec2::new(sign(FLIP_H), sign(FLIP_V))
}
