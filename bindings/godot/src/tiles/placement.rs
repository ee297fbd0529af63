//! Where a layer lies in the world.

use super::geometry::{Lattice, widen};
use super::layer::Layer;
use crate::failure::{Failure, Result, require};
use glam::DAffine2;
use godot::classes::CanvasItem;
use godot::global::Error;
use godot::init::is_main_thread;
use godot::prelude::*;

/// The layer that a grid was made from, or one that is laid over it.
#[derive(Clone, Copy)]
pub struct Placement {
    pub lattice: Lattice,
    layer: InstanceId,
    /// `None` if the thread could not read it.
    first_transform: Option<DAffine2>,
}

impl Placement {
    pub fn new(layer: &Layer) -> Result<Self> {
        let lattice = Lattice::new(layer)?;
        let item = Gd::try_from_instance_id(layer.id).ok();
        Ok(Self { lattice, layer: layer.id, first_transform: item.and_then(global_transform_of) })
    }

    /// The layer may have moved since, together with the others of its level, or been freed.
    pub fn transform(&self) -> Result<DAffine2> {
        let (transform, fault) = match Gd::try_from_instance_id(self.layer) {
            Ok(item) => (
                global_transform_of(item),
                "only the main thread can read where a layer in the tree lies",
            ),
            Err(_) => (
                self.first_transform,
                "the grid's layer is freed, and the thread that read it could not tell where it lay",
            ),
        };
        let transform = transform.ok_or_else(|| Failure::new(Error::ERR_UNAVAILABLE, fault))?;
        require(transform.is_finite(), "the layer's transform is not finite")?;
        Ok(transform)
    }
}

/// Not `get_global_transform`, which outside the tree does not notice that a parent has moved.
/// `None` on a thread to which Godot would give the identity instead.
fn global_transform_of(mut item: Gd<CanvasItem>) -> Option<DAffine2> {
    if !is_main_thread() && item.is_inside_tree() {
        return None;
    }
    let mut global = DAffine2::IDENTITY;
    loop {
        let Transform2D { a, b, origin } = item.get_transform();
        global = DAffine2::from_cols(widen(a), widen(b), widen(origin)) * global;
        match item.get_parent().and_then(|parent| parent.try_cast().ok()) {
            Some(parent) if !item.is_set_as_top_level() => item = parent,
            _ => return Some(global),
        }
    }
}
