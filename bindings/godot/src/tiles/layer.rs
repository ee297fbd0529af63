//! A `TileMapLayer`, and the moves that its layout allows.

use crate::arguments::{Cells, choose, expect, kind_of, to_piece};
use crate::failure::{Failure, Result, require};
use crate::frame::{Skew, Stagger};
use godot::prelude::*;
use leapgrid_core::Piece;

/// An object whose methods are called by name. The `godot` crate has the tile classes only together
/// with all of the engine's thousand, which take many times as long to compile.
pub struct Untyped(pub Gd<Object>);

impl Untyped {
    pub fn of(value: &Variant) -> Option<Self> {
        value.try_to().ok().map(Self)
    }

    /// A script can override the method, and so return anything or free the object.
    pub fn ask<T: FromGodot>(&self, method: &str, arguments: &[Variant]) -> Result<T> {
        require(self.0.is_instance_valid(), "the layer or a tile was freed while it was read")?;
        let answer = self.0.clone().try_call(method, arguments);
        expect(&answer.map_err(|_| Failure::invalid(format!("{method}() cannot be called")))?)
    }
}

/// `TileSet.TileShape`.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Shape {
    Square,
    Isometric,
    HalfOffsetSquare,
    Hexagon,
}

/// `TileSet.TileLayout`.
#[derive(Clone, Copy)]
enum Layout {
    Stacked,
    StackedOffset,
    StairsRight,
    StairsDown,
    DiamondRight,
    DiamondDown,
}

pub struct Layer {
    pub id: InstanceId,
    pub node: Untyped,
    pub tile_set: Untyped,
    pub shape: Shape,
    layout: Layout,
    pub has_vertical_offset: bool,
}

impl Layer {
    pub fn new(value: &Variant) -> Result<Self> {
        use {Layout::*, Shape::*};
        let node = Untyped::of(value).filter(|node| node.0.is_class("TileMapLayer"));
        let fault = || format!("layer is not a TileMapLayer, but {}", kind_of(value));
        let node = node.ok_or_else(|| Failure::invalid(fault()))?;
        let id = node.0.instance_id();
        let tile_set = Untyped::of(&node.ask("get_tile_set", &[])?);
        let tile_set = tile_set.ok_or_else(|| Failure::invalid("the layer has no TileSet"))?;
        let shapes = [Square, Isometric, HalfOffsetSquare, Hexagon];
        let layouts = [Stacked, StackedOffset, StairsRight, StairsDown, DiamondRight, DiamondDown];
        Ok(Self {
            shape: choose("tile_shape", tile_set.ask("get_tile_shape", &[])?, &shapes)?,
            layout: choose("tile_layout", tile_set.ask("get_tile_layout", &[])?, &layouts)?,
            has_vertical_offset: tile_set.ask::<i64>("get_tile_offset_axis", &[])? != 0,
            id,
            node,
            tile_set,
        })
    }

    /// `None` unless the tiles are isometric, and their coordinates do not follow their sides.
    pub fn skew(&self) -> Option<Skew> {
        let is_transposed = self.has_vertical_offset;
        let stagger = match (self.layout, is_transposed) {
            (Layout::Stacked, _) => Stagger::OddRows,
            (Layout::StackedOffset, _) => Stagger::EvenRows,
            (Layout::StairsRight, false) | (Layout::StairsDown, true) => Stagger::StairsRight,
            (Layout::StairsRight, true) | (Layout::StairsDown, false) => Stagger::StairsDown,
            (Layout::DiamondRight | Layout::DiamondDown, _) => return None,
        };
        (self.shape == Shape::Isometric).then_some(Skew { stagger, is_transposed })
    }

    /// `asked` is empty for the default.
    pub fn piece(&self, asked: &GString) -> Result<Piece> {
        if matches!(self.shape, Shape::Square | Shape::Isometric) {
            return if asked.is_empty() { Ok(Piece::OCTILE) } else { to_piece(asked) };
        }
        let fault =
            "the piece of a layer with six neighbours to a cell follows from its layout: pass \"\"";
        require(asked.is_empty(), fault)?;
        let lines = if self.has_vertical_offset { 'q' } else { 'r' };
        let text = match self.layout {
            Layout::Stacked => format!("hex-odd-{lines}"),
            Layout::StackedOffset => format!("hex-even-{lines}"),
            _ => self.steps_to_neighbours()?,
        };
        Ok(text.parse()?)
    }

    /// In the stairs and diamond layouts every cell has its neighbours at the same offsets. Some are
    /// those of axial coordinates, and the rest have to be spelt out.
    fn steps_to_neighbours(&self) -> Result<String> {
        let steps =
            self.node.ask::<Cells>("get_surrounding_cells", vslice![Vector2i::ZERO])?.read()?;
        let is_short = |offset: i32| offset.unsigned_abs() <= 1;
        if steps.iter().all(|step| is_short(step.x) && is_short(step.y) && step.x != step.y) {
            return Ok("hex".into());
        }
        let terms: Vec<_> =
            steps.iter().map(|step| format!("only {},{}", step.x, step.y)).collect();
        Ok(terms.join("+"))
    }
}
