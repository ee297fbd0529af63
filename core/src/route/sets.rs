//! Disjoint sets of nodes.

use super::paced;
use crate::base::{Meter, Result};

#[derive(Debug, Default)]
pub struct Sets {
    parents: Vec<u32>,
}

impl Sets {
    /// Puts each of `count` nodes in a set of its own.
    pub fn reset(&mut self, count: usize, meter: &mut Meter) -> Result<()> {
        paced::tabulate(&mut self.parents, count, 1, meter, |node| node as u32)
    }

    /// The least node of the set.
    #[inline]
    pub fn find(&mut self, mut node: usize) -> usize {
        loop {
            let parent = self.parents[node] as usize;
            if parent == node {
                return node;
            }
            self.parents[node] = self.parents[parent];
            node = self.parents[node] as usize;
        }
    }

    /// Joins two sets; false if they were one already.
    #[inline]
    pub fn join(&mut self, a: usize, b: usize) -> bool {
        let (a, b) = (self.find(a), self.find(b));
        self.parents[a.max(b)] = a.min(b) as u32;
        a != b
    }
}
