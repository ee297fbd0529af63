//! The IntGrid layers of LDtk projects, by the editor's JSON schema. Entities name their squares.

use super::census::{self, Census};
use super::options::{MapOptions, Value, ask_for_walls};
use super::{Map, WALL, claimed_bounds};
use crate::input::Malformed;
use crate::input::files::load_linked;
use crate::words::{listed, quoted};
use leapgrid_core::Point;
use serde::Deserialize;
use std::path::Path;

/// A project has its levels itself, or in worlds of the same shape.
#[derive(Default, Deserialize)]
#[serde(default)]
struct Project {
    levels: Vec<Level>,
    worlds: Vec<Project>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Level {
    identifier: String,
    layer_instances: Option<Vec<Layer>>,
    external_rel_path: Option<String>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Layer {
    #[serde(rename = "__identifier")]
    name: String,
    #[serde(rename = "__type")]
    kind: String,
    #[serde(rename = "__cWid")]
    width: u64,
    #[serde(rename = "__cHei")]
    height: u64,
    #[serde(rename = "__gridSize")]
    grid_size: u32,
    #[serde(rename = "__pxTotalOffsetX")]
    offset_x: i32,
    #[serde(rename = "__pxTotalOffsetY")]
    offset_y: i32,
    int_grid_csv: Vec<u32>,
    entity_instances: Vec<Entity>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Entity {
    #[serde(rename = "__identifier")]
    name: String,
    /// Where its pivot is, in the layer's pixels.
    px: [f64; 2],
    /// How far across and down the entity its pivot is, from 0 to 1.
    #[serde(rename = "__pivot")]
    pivot: [f64; 2],
    width: f64,
    height: f64,
}

pub fn read_project(
    text: &str,
    options: &MapOptions,
    folder: Option<&Path>,
) -> Result<Map, Malformed> {
    let Project { mut levels, worlds } = serde_json::from_str(text)?;
    levels.extend(worlds.into_iter().flat_map(|world| world.levels));
    let level = choose("level", &levels, |level| &level.identifier, options.level.as_deref())?;
    match (&level.layer_instances, &level.external_rel_path) {
        (None, Some(link)) => load_linked(folder, link, |text| read_level(text, options)),
        (layers, _) => read_layers(layers.as_deref().unwrap_or_default(), options),
    }
}

/// A level that was saved in a file of its own.
pub fn read_level(text: &str, options: &MapOptions) -> Result<Map, Malformed> {
    let levels: [Level; 1] = [serde_json::from_str(text)?];
    let level = choose("level", &levels, |level| &level.identifier, options.level.as_deref())?;
    read_layers(level.layer_instances.as_deref().unwrap_or_default(), options)
}

/// The one that `--level` or `--layer` names, or else the only one.
fn choose<'a, T>(
    noun: &str,
    all: &'a [T],
    name: impl Fn(&T) -> &str,
    wanted: Option<&str>,
) -> Result<&'a T, Malformed> {
    let mut found = all.iter().filter(|one| wanted.is_none_or(|wanted| name(one) == wanted));
    let names = listed(all.iter().map(|one| quoted(name(one))));
    Err(Malformed::whole(match (found.next(), found.next(), wanted) {
        (Some(only), None, _) => return Ok(only),
        _ if all.is_empty() => format!("there is no {noun} with an IntGrid"),
        (None, _, Some(wanted)) => format!("there is no {noun} {}, only {names}", quoted(wanted)),
        (_, _, Some(wanted)) => format!("more than one {noun} is called {}", quoted(wanted)),
        _ => format!("--{noun} must choose one of {names}"),
    }))
}

fn read_layers(layers: &[Layer], options: &MapOptions) -> Result<Map, Malformed> {
    if options.layers.len() > 1 {
        return Err(Malformed::whole("each LDtk layer has values of its own; give one --layer"));
    }
    let grids: Vec<&Layer> = layers.iter().filter(|layer| layer.kind == "IntGrid").collect();
    let grid =
        choose("layer", &grids, |layer| &layer.name, options.layers.first().map(|name| &**name))?;
    let (bounds, name) = (claimed_bounds(grid.width, grid.height)?, quoted(&grid.name));
    if grid.int_grid_csv.len() as u64 != bounds.area() {
        let (found, area) = (grid.int_grid_csv.len(), bounds.area());
        return Err(Malformed::whole(format!("the layer {name} has {found} values, not {area}")));
    }
    let values = || grid.int_grid_csv.iter().map(|&value| Value::Number(value.into()));
    if !options.has_walls() {
        let ask = ask_for_walls(Census::of(values()).values());
        return Err(Malformed::whole(format!("{ask}, in the layer {name}")));
    }
    let cost = |value| options.cost(value, None).unwrap_or(WALL);
    let mut map = Map::of_terrain(bounds, census::costs(values(), bounds.area(), cost));
    for layer in layers.iter().filter(|_| grid.grid_size > 0) {
        for entity in &layer.entity_instances {
            map.landmarks.add(&entity.name, square_under(entity, layer, grid), 1);
        }
    }
    Ok(map)
}

/// The square of `grid` that has the middle of the entity.
fn square_under(entity: &Entity, layer: &Layer, grid: &Layer) -> Point {
    let along = |axis: usize, length: f64, offset: i32, grid_offset: i32| {
        let middle = entity.px[axis] + (0.5 - entity.pivot[axis]) * length;
        ((middle + f64::from(offset) - f64::from(grid_offset)) / f64::from(grid.grid_size)).floor()
            as i32
    };
    Point::new(
        along(0, entity.width, layer.offset_x, grid.offset_x),
        along(1, entity.height, layer.offset_y, grid.offset_y),
    )
}
