//! Edits as data, so that a failing case can be printed and cut down.

use crate::model::{Model, Unit, squares_of};
use leapgrid_core::{Corners, Edge, Mark, Point, Rect, Wormhole};

#[derive(Clone, Debug, PartialEq)]
pub enum Edit {
    /// The squares of the area that are not listed get the given cost.
    Terrain(Rect, u8, Vec<(Point, u8)>),
    Corners(Corners),
    Edges(Vec<Edge>),
    AddWormholes(Vec<Wormhole>),
    RemoveWormholes(Vec<u64>),
    JumpCost {
        network: u32,
        cost: u32,
    },
    Blockers(Vec<Point>),
    SetMarks(Vec<Mark>),
    UpdateMarks(Vec<Mark>),
    Clone,
    CloneAs(String),
    SaveAndLoad,
}

fn overlap(a: Rect, b: Rect) -> Option<Rect> {
    let min = Point::new(a.min.x.max(b.min.x), a.min.y.max(b.min.y));
    let max = Point::new(a.max.x.min(b.max.x), a.max.y.min(b.max.y));
    Some(Rect::new(min, max)).filter(|area| area.area() > 0)
}

impl Edit {
    /// The part of the edit that is valid on a board, which may have been cut down since.
    pub fn clipped(&self, model: &Model) -> Option<Self> {
        let (mut edit, bounds) = (self.clone(), model.bounds);
        match &mut edit {
            Self::Terrain(area, _, listed) => {
                *area = overlap(*area, bounds)?;
                listed.retain(|&(at, _)| area.contains(at));
            }
            Self::Edges(edges) => edges.retain(|edge| {
                bounds.contains(edge.from) && model.neighbours(edge.from).contains(&edge.to)
            }),
            Self::AddWormholes(added) => added.retain(|hole| bounds.contains(hole.at)),
            Self::RemoveWormholes(ids) => {
                ids.retain(|&id| model.wormholes.iter().any(|hole| hole.id == id));
            }
            Self::CloneAs(piece) => {
                let other = Model { unit: Unit::read(piece).ok()?, ..model.clone() };
                (other.unit.layout == model.unit.layout && other.can_wrap()).then_some(())?;
            }
            _ => {}
        }
        Some(edit)
    }

    pub fn apply_to(&self, model: &mut Model) {
        match self {
            Self::Terrain(area, cost, listed) => {
                model.terrain.extend(squares_of(*area).map(|at| (at, *cost)));
                model.terrain.extend(listed.iter().copied());
                model.terrain.retain(|_, cost| *cost != 1);
            }
            Self::Corners(corners) => model.corners = *corners,
            Self::Edges(edges) => model.set_edges(edges),
            Self::AddWormholes(added) => model.wormholes.extend(added),
            Self::RemoveWormholes(ids) => model.wormholes.retain(|hole| !ids.contains(&hole.id)),
            Self::JumpCost { network, cost } => _ = model.fares.insert(*network, *cost),
            Self::Blockers(squares) => model.blockers.clone_from(squares),
            Self::SetMarks(marks) => {
                model.marks.clear();
                model.update_marks(marks);
            }
            Self::UpdateMarks(marks) => model.update_marks(marks),
            Self::CloneAs(piece) => model.unit = Unit::read(piece).unwrap(),
            Self::Clone | Self::SaveAndLoad => {}
        }
    }
}
