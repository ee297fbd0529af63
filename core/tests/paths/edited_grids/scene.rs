//! A grid and a search, kept in step with their model.

use super::edit::Edit;
use super::mix::{Mix, draw_bounds};
use crate::Dice;
use crate::model::{Model, squares_of};
use leapgrid_core::{Grid, Rect, Search};

pub struct Scene {
    pub grid: Grid,
    pub search: Search,
    pub model: Model,
}

pub fn saved(grid: &Grid) -> Vec<u8> {
    let mut bytes = Vec::new();
    grid.save(&mut bytes).unwrap();
    bytes
}

impl Scene {
    /// An empty board, often at an end of the coordinates.
    pub fn new(dice: &mut Dice, piece: &str, width: i32, height: i32) -> Self {
        Self::of(&Model::new(piece, draw_bounds(dice, width, height)))
    }

    /// Gets to what the model holds by the fewest edits, with the piece spelt another way.
    pub fn of(model: &Model) -> Self {
        let piece = model.unit.text.to_uppercase().replace('+', " + ").parse().unwrap();
        let mut grid = Grid::new_wrapped(piece, Some(model.bounds), model.wrap).unwrap();
        grid.add_wormholes(&model.wormholes).unwrap();
        for (&network, &cost) in model.fares.iter().rev().filter(|(_, cost)| **cost != 0) {
            grid.set_wormhole_cost(network, cost).unwrap();
        }
        grid.set_corners(model.corners);
        if !model.edges.is_empty() {
            grid.set_edges(&model.listed_edges()).unwrap();
        }
        if !model.terrain.is_empty() {
            grid.set_terrain(None, &terrain_of(model, model.bounds)).unwrap();
        }
        let mut search = Search::new();
        search.set_marks(&model.marks.values().copied().collect::<Vec<_>>()).unwrap();
        search.set_blockers(&model.blockers).unwrap();
        Self { grid, search, model: model.clone() }
    }

    pub fn apply(&mut self, edit: &Edit) {
        let Self { grid, search, model } = self;
        edit.apply_to(model);
        match edit {
            Edit::Terrain(area, ..) => {
                grid.set_terrain(Some(*area), &terrain_of(model, *area)).unwrap();
            }
            Edit::Corners(corners) => grid.set_corners(*corners),
            Edit::Edges(edges) => grid.set_edges(edges).unwrap(),
            Edit::AddWormholes(added) => grid.add_wormholes(added).unwrap(),
            Edit::RemoveWormholes(ids) => grid.remove_wormholes(ids).unwrap(),
            Edit::JumpCost { network, cost } => grid.set_wormhole_cost(*network, *cost).unwrap(),
            Edit::Blockers(squares) => search.set_blockers(squares).unwrap(),
            Edit::SetMarks(marks) => search.set_marks(marks).unwrap(),
            Edit::UpdateMarks(marks) => search.update_marks(marks).unwrap(),
            Edit::Clone => *grid = grid.try_clone().unwrap(),
            Edit::CloneAs(piece) => *grid = grid.try_clone_as(piece.parse().unwrap()).unwrap(),
            Edit::SaveAndLoad => *grid = Grid::load(&saved(grid)).unwrap(),
        }
    }

    pub fn paint(&mut self, dice: &mut Dice, area: Rect, wall_percent: i32, palette: &[u8]) {
        self.apply(&Mix::of_leapers(palette).noise(dice, area, wall_percent));
    }

    /// One random edit, with no marks, edges or costed moves.
    pub fn edit(&mut self, dice: &mut Dice, palette: &[u8]) {
        let edit = Mix::of_leapers(palette).edit(dice, &self.model);
        self.apply(&edit);
    }

    /// The grid must read back what the model holds.
    pub fn check_contents(&self) {
        let (Self { grid, model, .. }, mut terrain, mut edges) = (self, Vec::new(), Vec::new());
        assert_eq!((grid.bounds(), grid.wrap()), (Some(model.bounds), model.wrap));
        assert_eq!(grid.corners(), model.corners);
        assert_eq!(grid.wormholes().collect::<Vec<_>>(), model.wormholes);
        assert!(model.fares.iter().all(|(&network, &cost)| grid.wormhole_cost(network) == cost));
        grid.terrain(None, &mut terrain).unwrap();
        assert_eq!(terrain, terrain_of(model, model.bounds));
        grid.edges(&mut edges).unwrap();
        assert_eq!(edges, model.listed_edges());
    }
}

fn terrain_of(model: &Model, area: Rect) -> Vec<u8> {
    squares_of(area).map(|at| model.cost(at) as u8).collect()
}
