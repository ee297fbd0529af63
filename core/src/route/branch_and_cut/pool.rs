//! The cuts that left the program last. One that was needed once is often needed again.

use crate::base::{Grow, Result};

const MAX_CUTS: usize = 300;

#[derive(Debug, Default)]
pub struct Pool {
    nodes: usize,
    /// The labels of each cut in turn.
    labels: Vec<u8>,
    added: usize,
}

impl Pool {
    pub fn reset(&mut self, nodes: usize) {
        self.labels.clear();
        (self.nodes, self.added) = (nodes, 0);
    }

    /// A full pool forgets its oldest cut.
    pub fn add(&mut self, labels: &[u8]) -> Result<()> {
        let start = self.added % MAX_CUTS * self.nodes;
        self.added += 1;
        if start == self.labels.len() {
            return self.labels.try_extend(labels.iter().copied());
        }
        self.labels[start..][..self.nodes].copy_from_slice(labels);
        Ok(())
    }

    pub fn cuts(&self) -> impl Iterator<Item = &[u8]> {
        self.labels.chunks_exact(self.nodes)
    }
}
