//! The parts that building and merging a cover have in common.

use super::augment::{Augmentation, Augmenter, SearchScope};
use super::cover::Cover;
use super::graph::{Cell, Graph};
use crate::base::{Meter, Result, Rng};

pub(super) struct CoverContext<'a, 'm> {
    pub graph: &'a Graph,
    pub cover: &'a mut Cover,
    pub augmenter: &'a mut Augmenter,
    pub rng: &'a mut Rng,
    pub meter: &'a mut Meter<'m>,
}

impl CoverContext<'_, '_> {
    /// Empties the cover.
    pub fn reset(&mut self) -> Result<()> {
        self.cover.reset(self.graph, self.meter)?;
        self.augmenter.reset(self.graph, self.meter)
    }

    pub fn fill(&mut self, root: Cell, scope: SearchScope) -> Result<Augmentation> {
        self.augmenter.fill(self.graph, self.cover, root, scope, self.meter)
    }

    pub fn is_complete(&self) -> bool {
        self.cover.gaps() <= self.graph.ends().free_ends()
    }
}
