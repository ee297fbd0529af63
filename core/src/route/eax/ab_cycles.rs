//! Splits the edges that only one of two parents has into AB-cycles that alternate between them.

use crate::base::{Grow, Meter, Result, Rng, paced};
use crate::route::graph::Graph;
use crate::route::links::{Links, NONE, relink};
use std::ops::Range;

/// The most AB-cycles that join the first in one exchange.
pub const MAX_OTHERS: usize = 3;

#[derive(Clone, Copy, Debug)]
struct WalkNode {
    /// The edges not yet in an AB-cycle that only the mother has, and only the father.
    unused: [Links; 2],
    /// Where it is on the path, at an even and at an odd index, or `NONE`.
    on_path: [u32; 2],
}

/// One or more AB-cycles. The mother's edges are the members `2i` and `2i + 1`.
#[derive(Debug, Default)]
pub struct ESet {
    pub members: Vec<u32>,
    /// For each member, the index of the member at the other end of its father's edge.
    pub across: Vec<u32>,
    /// How much dearer the mother's edges are than the father's.
    pub gain: i64,
}

#[derive(Clone, Debug)]
struct AbCycle {
    members: Range<u32>,
    gain: i64,
}

#[derive(Debug, Default)]
pub struct AbCycles {
    nodes: Vec<WalkNode>,
    /// A walk whose edges are by turns the mother's and the father's.
    path: Vec<u32>,
    members: Vec<u32>,
    /// Those that gain come first, in random order.
    cycles: Vec<AbCycle>,
    gainful: usize,
    e_set: ESet,
}

impl AbCycles {
    pub fn find(
        &mut self,
        graph: &Graph,
        mother: &[Links],
        father: &[Links],
        rng: &mut Rng,
        meter: &mut Meter,
    ) -> Result<()> {
        let only = |own: Links, other: Links| {
            let keep = |node| if (node == other[0]) | (node == other[1]) { NONE } else { node };
            [keep(own[0]), keep(own[1])]
        };
        paced::tabulate(&mut self.nodes, mother.len(), 1, meter, |node| {
            let (hers, his) = (mother[node], father[node]);
            WalkNode { unused: [only(hers, his), only(his, hers)], on_path: [NONE; 2] }
        })?;
        self.path.clear_for(2 * mother.len() + 1)?;
        self.members.clear_for(2 * mother.len())?;
        self.cycles.clear_for(mother.len())?;
        for first in 0..mother.len() {
            if self.nodes[first].unused[0] != [NONE; 2] {
                self.walk_from(first as u32, rng);
            }
        }
        self.gainful = 0;
        for index in 0..self.cycles.len() {
            let members = members_of(&self.members, &self.cycles[index]);
            let edges = members.iter().zip(members[1..].iter().chain(members));
            let costs = edges.map(|(&a, &b)| graph.cost(a as usize, b as usize));
            // Signs alternate, and there is an even number of edges.
            self.cycles[index].gain = -costs.fold(0, |sum, cost| cost - sum);
            if self.cycles[index].gain > 0 {
                self.cycles.swap(index, self.gainful);
                self.cycles.swap(self.gainful, rng.below(self.gainful + 1));
                self.gainful += 1;
            }
        }
        meter.spend(3 * self.members.len() as u64)
    }

    /// How many AB-cycles gain on their own.
    pub fn gainful(&self) -> usize {
        self.gainful
    }

    /// One of the gainful AB-cycles, with up to `others` random ones that leave some of its gain.
    pub fn draw(&mut self, first: usize, others: usize, rng: &mut Rng) -> Result<&ESet> {
        let ESet { members, across, gain } = &mut self.e_set;
        members.clear();
        across.clear();
        *gain = 0;
        let mut drawn = [first; 1 + MAX_OTHERS];
        drawn[1..=others].fill_with(|| rng.below(self.cycles.len()));
        for (count, &index) in drawn[..=others].iter().enumerate() {
            let one = &self.cycles[index];
            if *gain + one.gain <= 0 || drawn[..count].contains(&index) {
                continue;
            }
            *gain += one.gain;
            let first = members.len();
            members.try_extend(members_of(&self.members, one).iter().copied())?;
            let last = members.len() - 1;
            let beside = |at: usize| if at % 2 == 1 { at + 1 } else { at.wrapping_sub(1) };
            across.try_extend((first..last + 1).map(|at| beside(at) as u32))?;
            (across[first], across[last]) = (last as u32, first as u32);
        }
        Ok(&self.e_set)
    }

    /// Every node has as many unused edges of one parent as of the other, so the walk can only
    /// get stuck where it began, with nothing left of it.
    fn walk_from(&mut self, mut node: u32, rng: &mut Rng) {
        self.path.clear();
        loop {
            let earlier = self.nodes[node as usize].on_path[self.path.len() % 2];
            if earlier != NONE {
                self.cut_cycle(earlier as usize);
            }
            let here = &mut self.nodes[node as usize];
            let parent = self.path.len() % 2;
            let next = match here.unused[parent] {
                [NONE, NONE] => return,
                [only, NONE] | [NONE, only] => only,
                both => both[rng.below(2)],
            };
            here.on_path[parent] = self.path.len() as u32;
            self.path.push_reserved(node);
            relink(&mut here.unused[parent], next, NONE);
            relink(&mut self.nodes[next as usize].unused[parent], node, NONE);
            node = next;
        }
    }

    fn cut_cycle(&mut self, first: usize) {
        let start = self.members.len();
        for (index, node) in (first..).zip(self.path.drain(first..)) {
            self.nodes[node as usize].on_path[index % 2] = NONE;
            self.members.push_reserved(node);
        }
        self.members[start..].rotate_left(first % 2);
        self.cycles
            .push_reserved(AbCycle { members: start as u32..self.members.len() as u32, gain: 0 });
    }
}

fn members_of<'a>(members: &'a [u32], one: &AbCycle) -> &'a [u32] {
    &members[one.members.start as usize..one.members.end as usize]
}
