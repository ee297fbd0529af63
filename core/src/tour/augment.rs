//! Fills two gaps of a cover by an alternating path: link, unlink, link, ..., link.
//!
//! Odd cycles are not contracted. A path that would use a leap twice is skipped, so a failure
//! proves something only if no gap was seen at all.

use super::cover::{Change, Cover};
use super::graph::{Cell, Graph};
use super::scratch::refill;
use crate::base::{Grow, Heap, Meter, Point, Result};

/// How far and in which order to search.
#[derive(Clone, Copy, Debug)]
pub(super) enum Reach {
    /// Breadth first through at most this many squares, never undoing the link `keep`.
    Near { squares: usize, keep: Option<[Cell; 2]> },
    /// Everywhere, the squares nearest this one first.
    Towards(Point),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Outcome {
    Filled,
    /// No alternating path leaves the root for any gap, and none ever will.
    Impossible,
    Unknown,
}

/// A square left with a gap when its parent takes `via` from it.
#[derive(Clone, Copy, Debug)]
struct Node {
    cell: Cell,
    via: Cell,
    parent: u32,
}

#[derive(Debug, Default)]
pub(super) struct Augmenter {
    /// What the caller has changed in the cover; a path's changes are added.
    pub journal: Vec<Change>,
    tree: Vec<Node>,
    in_tree: Vec<bool>,
    /// The distance in the high half, the newest node first in the low half.
    nearest: Heap<u64>,
}

impl Augmenter {
    pub fn reset(&mut self, graph: &Graph, meter: &mut Meter) -> Result<()> {
        refill(&mut self.in_tree, graph.cell_count(), false, meter)
    }

    /// Fills a gap of `root` and one other.
    pub fn fill(
        &mut self,
        graph: &Graph,
        cover: &mut Cover,
        root: Cell,
        reach: Reach,
        meter: &mut Meter,
    ) -> Result<Outcome> {
        self.tree.clear();
        self.nearest.clear();
        self.add(graph, Node { cell: root, via: root, parent: 0 }, reach)?;
        let outcome = self.search(graph, cover, reach, meter)?;
        for nodes in self.tree.chunks(1024) {
            nodes.iter().for_each(|node| self.in_tree[node.cell as usize] = false);
            meter.spend(nodes.len() as u64 / 4)?;
        }
        Ok(outcome)
    }

    fn search(
        &mut self,
        graph: &Graph,
        cover: &mut Cover,
        reach: Reach,
        meter: &mut Meter,
    ) -> Result<Outcome> {
        let (limit, keep) = match reach {
            Reach::Near { squares, keep } => (squares, keep),
            Reach::Towards(_) => (usize::MAX, None),
        };
        let mut failure = if keep.is_some() { Outcome::Unknown } else { Outcome::Impossible };
        for expanded in 0..limit {
            let next = match reach {
                Reach::Near { .. } => (expanded < self.tree.len()).then_some(expanded as u32),
                Reach::Towards(_) => self.nearest.pop().map(|key| !(key as u32)),
            };
            let Some(parent) = next else { return Ok(failure) };
            meter.spend(4 * graph.scan_cost())?;
            let from = self.tree[parent as usize].cell;
            for via in graph.neighbours(from) {
                if cover.are_linked(from, via) {
                    continue;
                }
                if cover.gaps_at(via) > 0 {
                    if self.flip(cover, parent, via, meter)? {
                        return Ok(Outcome::Filled);
                    }
                    failure = Outcome::Unknown;
                }
                for cell in cover.links(via) {
                    let is_kept = keep == Some([cell, via]) || keep == Some([via, cell]);
                    if !self.in_tree[cell as usize] && !is_kept {
                        self.add(graph, Node { cell, via, parent }, reach)?;
                    }
                }
            }
        }
        Ok(Outcome::Unknown)
    }

    #[inline]
    fn add(&mut self, graph: &Graph, node: Node, reach: Reach) -> Result<()> {
        if let Reach::Towards(target) = reach {
            let age = !(self.tree.len() as u32);
            let (columns, rows) = graph.point(node.cell).gap(target);
            self.nearest.try_push(u64::from(columns + rows) << 32 | u64::from(age))?;
        }
        self.in_tree[node.cell as usize] = true;
        self.tree.try_push(node)
    }

    /// Applies the path from the root through node `last` to the gap at `end`, if it is valid.
    fn flip(&mut self, cover: &mut Cover, last: u32, end: Cell, meter: &mut Meter) -> Result<bool> {
        let kept = self.journal.len();
        let (mut index, mut partner) = (last, end);
        loop {
            meter.spend(2)?;
            let node = self.tree[index as usize];
            let changes = [Change::unlink(node.cell, node.via), Change::link(node.cell, partner)];
            for &change in &changes[usize::from(index == 0)..] {
                if !cover.apply(change) {
                    cover.undo(&mut self.journal, kept);
                    return Ok(false);
                }
                self.journal.try_push(change)?;
            }
            if index == 0 {
                return Ok(true);
            }
            (index, partner) = (node.parent, node.via);
        }
    }
}
