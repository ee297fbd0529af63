//! All of a grid that takes memory for its area, and how an edit of it is passed on.

use super::Grid;
use crate::base::{Rect, Result};
use crate::derived::{Derived, Source};
use crate::graph::MoveGraph;
use crate::index::Index;
use crate::map::{Change, Edges, Shape, Terrain, Wormholes};
use std::hint::black_box;

/// From here on, filling one array takes so long that all the memory is asked for once beforehand, so
/// that a refusal comes at once.
const HUGE_AREA: usize = 1 << 26;

pub(super) struct Ground {
    pub terrain: Terrain,
    pub edges: Option<Edges>,
    pub derived: Derived,
    /// Whether anything has been derived yet.
    is_built: bool,
}

impl Ground {
    /// Level ground, which its first edit builds.
    fn new(empty: &MoveGraph) -> Result<Self> {
        if empty.area() >= HUGE_AREA {
            black_box(&mut Vec::<u8>::new())
                .try_reserve_exact(empty.area() + Derived::least_bytes(empty))?;
        }
        let derived = Derived::reserve(empty)?;
        Ok(Self { terrain: Terrain::new(empty.area())?, edges: None, derived, is_built: false })
    }

    pub fn try_clone(&self) -> Result<Self> {
        self.try_clone_with(self.derived.try_clone()?)
    }

    /// The same terrain and edges for another piece, to be rebuilt.
    pub fn try_clone_for(&self, empty: &MoveGraph) -> Result<Self> {
        let mut derived = Derived::reserve(empty)?;
        if self.edges.is_some() {
            derived.reserve_for_edges()?;
        }
        self.try_clone_with(derived)
    }

    fn try_clone_with(&self, derived: Derived) -> Result<Self> {
        let edges = self.edges.as_ref().map(Edges::try_clone).transpose()?;
        Ok(Self { terrain: self.terrain.try_clone()?, edges, derived, is_built: self.is_built })
    }

    /// Whether it is as if there were none.
    #[inline]
    pub fn is_blank(&self) -> bool {
        self.terrain.is_level() && self.edges().is_none()
    }

    #[inline]
    pub fn edges(&self) -> Option<&Edges> {
        in_use(&self.edges)
    }

    #[inline]
    pub fn graph<'a>(&'a self, empty: MoveGraph<'a>, wormholes: &'a Wormholes) -> MoveGraph<'a> {
        self.derived.graph(Source { empty, terrain: &self.terrain, edges: self.edges(), wormholes })
    }

    /// What is derived, if it has been, and what from.
    pub fn parts<'a>(
        &'a mut self,
        empty: MoveGraph<'a>,
        wormholes: &'a Wormholes,
    ) -> Option<(&'a mut Derived, Source<'a>)> {
        let source =
            Source { empty, terrain: &self.terrain, edges: in_use(&self.edges), wormholes };
        self.is_built.then_some((&mut self.derived, source))
    }

    pub fn rebuild(&mut self, empty: MoveGraph, wormholes: &Wormholes) {
        self.is_built = true;
        self.parts(empty, wormholes)
            .into_iter()
            .for_each(|(derived, source)| derived.rebuild(source));
    }
}

#[inline]
fn in_use(edges: &Option<Edges>) -> Option<&Edges> {
    edges.as_ref().filter(|edges| edges.len() > 0)
}

/// An edit of the terrain or the edges, which cannot fail.
pub(super) struct Edit<'a> {
    pub ground: &'a mut Ground,
    pub shape: Shape,
    empty: MoveGraph<'a>,
    wormholes: &'a Wormholes,
    index: &'a mut Index,
    /// The cells that may yet be looked at before it is quicker to rebuild everything.
    budget: Option<usize>,
}

impl Edit<'_> {
    /// Says that the squares of a window, or the edges between them, have changed.
    pub fn note(&mut self, squares: Rect, change: Change) {
        if !change.is_any {
            return;
        }
        let ((width, height), reach) = (self.empty.piece().size(), self.empty.piece().reach());
        for block in
            self.shape.blocks(squares.grown((width - 1, height - 1), (0, 0)).widened(reach))
        {
            self.index.note_edit(block.window(), change.may_be_cheaper);
        }
        self.budget =
            self.budget.filter(|&budget| squares.area() <= budget as u64).and_then(|budget| {
                let (derived, source) = self.ground.parts(self.empty, self.wormholes)?;
                Some(budget.saturating_sub(derived.update(source, squares, change.moves_walls)))
            });
    }

    /// Says that any move may have changed.
    pub fn rebuild(&mut self, may_be_cheaper: bool) {
        self.index.note_edit(self.shape.whole().window(), may_be_cheaper);
        self.budget = None;
    }
}

impl Grid {
    /// Takes the memory for the grid's area, which changes nothing that can be seen.
    pub(super) fn reserve_ground(&mut self) -> Result<&mut Ground> {
        let ground = self.ground.take().map_or_else(|| Ground::new(&self.empty_graph()?), Ok)?;
        Ok(self.ground.insert(ground))
    }

    /// Edits ground that was reserved.
    pub(super) fn edit_ground(&mut self, change: impl FnOnce(&mut Edit)) {
        let shape = self.shape().expect("there is ground");
        let mut edit = Edit {
            ground: self.ground.as_mut().expect("it was reserved"),
            shape,
            empty: MoveGraph::on(&self.piece, shape, self.corners),
            wormholes: &self.wormholes,
            index: &mut self.index,
            budget: Some(shape.area() / 2),
        };
        change(&mut edit);
        if edit.budget.is_none() {
            edit.ground.rebuild(edit.empty, edit.wormholes);
        }
        self.note_edit();
    }
}
