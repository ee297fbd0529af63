//! Splits the edges that only one of two parents has into loops that alternate between them.

use crate::base::{Grow, Meter, Result, Rng};
use crate::route::links::{LOOSE, Links, relink};
use crate::route::paced;
use std::ops::Range;

#[derive(Clone, Copy, Debug)]
struct Node {
    /// The edges not yet in a loop that only the mother has, and only the father.
    unused: [Links; 2],
    /// Where it is on the path, at an even and at an odd index, or `LOOSE`.
    on_path: [u32; 2],
}

#[derive(Debug, Default)]
pub struct Loops {
    nodes: Vec<Node>,
    /// A walk whose edges are by turns the mother's and the father's.
    path: Vec<u32>,
    members: Vec<u32>,
    spans: Vec<Range<u32>>,
}

impl Loops {
    pub fn find(
        &mut self,
        mother: &[Links],
        father: &[Links],
        rng: &mut Rng,
        meter: &mut Meter,
    ) -> Result<()> {
        let only = |own: Links, other: Links| {
            own.map(|node| if (node == other[0]) | (node == other[1]) { LOOSE } else { node })
        };
        paced::tabulate(&mut self.nodes, mother.len(), 1, meter, |node| {
            let (hers, his) = (mother[node], father[node]);
            Node { unused: [only(hers, his), only(his, hers)], on_path: [LOOSE; 2] }
        })?;
        paced::make_room(&mut self.path, 2 * mother.len() + 1)?;
        paced::make_room(&mut self.members, 2 * mother.len())?;
        paced::make_room(&mut self.spans, mother.len())?;
        for first in 0..mother.len() {
            if self.nodes[first].unused[0] != [LOOSE; 2] {
                self.walk_from(first as u32, rng);
            }
        }
        meter.spend(self.members.len() as u64 * 3 / 2)
    }

    /// Takes out a random loop. Its first edge is the mother's, and its last leads back.
    pub fn draw(&mut self, rng: &mut Rng) -> Option<&[u32]> {
        if self.spans.is_empty() {
            return None;
        }
        let span = self.spans.swap_remove(rng.below(self.spans.len()));
        Some(&self.members[span.start as usize..span.end as usize])
    }

    /// Every node has as many unused edges of one parent as of the other, so the walk can only
    /// get stuck where it began, with nothing left of it.
    fn walk_from(&mut self, mut node: u32, rng: &mut Rng) {
        self.path.clear();
        loop {
            let earlier = self.nodes[node as usize].on_path[self.path.len() % 2];
            if earlier != LOOSE {
                self.cut_loop(earlier as usize);
            }
            let (here, parent) = (&mut self.nodes[node as usize], self.path.len() % 2);
            let next = match here.unused[parent] {
                [LOOSE, LOOSE] => return,
                [only, LOOSE] | [LOOSE, only] => only,
                both => both[rng.below(2)],
            };
            here.on_path[parent] = self.path.len() as u32;
            self.path.push_reserved(node);
            relink(&mut here.unused[parent], next, LOOSE);
            relink(&mut self.nodes[next as usize].unused[parent], node, LOOSE);
            node = next;
        }
    }

    fn cut_loop(&mut self, first: usize) {
        let start = self.members.len();
        for (index, node) in (first..).zip(self.path.drain(first..)) {
            self.nodes[node as usize].on_path[index % 2] = LOOSE;
            self.members.push_reserved(node);
        }
        self.members[start..].rotate_left(first % 2);
        self.spans.push_reserved(start as u32..self.members.len() as u32);
    }
}
