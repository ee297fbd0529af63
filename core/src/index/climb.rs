//! The upward half of a query: the costs between one square and the fronts of its ancestors.

use super::arcs::{FAR, Moves, Vertex};
use super::kernels::{self, Operand};
use super::leaf::{Leaf, LeafSearch};
use super::tree::{NodeId, Place, Tree};
use crate::base::{Grow, Meter, Result};
use crate::graph::Direction;
use fearless_simd::Level;

/// The rows that a kernel takes between two charges to the meter.
pub(super) const ROWS_AT_ONCE: usize = 256;

/// What a query reads.
pub(crate) struct View<'a, M> {
    pub(super) level: Level,
    pub(super) tree: &'a Tree,
    pub(super) moves: &'a M,
}

impl<M> View<'_, M> {
    /// The caller's number for a hub's network.
    pub fn network(&self, hub: usize) -> u32 {
        self.tree.portals.hubs[hub].network
    }
}

/// A node of a climb, and where the costs of its front are.
#[derive(Clone, Copy)]
pub(super) struct Rung {
    pub node: NodeId,
    first: usize,
    end: usize,
}

/// In each rung, a member's cost is that of the cheapest way through the nodes below. A border
/// vertex's also counts the ways through the members once the rung is [spread](Self::spread). Only
/// the last rung may not be spread yet.
#[derive(Default)]
pub(super) struct Climb {
    pub direction: Direction,
    pub origin: Place,
    pub rungs: Vec<Rung>,
    is_last_spread: bool,
    has_searched: bool,
    costs: Vec<u32>,
    row: Operand,
    leaf: LeafSearch,
}

impl Climb {
    /// Starts from a square that has a place. The other members of its leaf may be left without
    /// costs, unless it `needs_members`.
    pub fn begin<M: Moves>(
        &mut self,
        view: &View<M>,
        square: Vertex,
        direction: Direction,
        needs_members: bool,
        meter: &mut Meter,
    ) -> Result<()> {
        let place = view.tree.place(square);
        let node = view.tree.node(place.node());
        let Some(rows) = node.member_rows(direction).filter(|_| !needs_members) else {
            return self.begin_at_all(view, &[(place, 0)], direction, meter);
        };
        self.reset(view.tree, place, direction)?;
        self.costs[place.slot()] = 0;
        for (target, cost) in self.costs[node.size()..].iter_mut().enumerate() {
            *cost = rows.get(place.slot(), target);
        }
        meter.spend(node.front.len() as u64 / 8 + 8)
    }

    /// Starts from some members of one node, each with a cost of at most [`FAR`].
    pub fn begin_at_all<M: Moves>(
        &mut self,
        view: &View<M>,
        origins: &[(Place, u32)],
        direction: Direction,
        meter: &mut Meter,
    ) -> Result<()> {
        self.reset(view.tree, origins[0].0, direction)?;
        for &(place, cost) in origins {
            self.costs[place.slot()] = self.costs[place.slot()].min(cost);
        }
        self.has_searched = view.tree.node(self.origin.node()).is_leaf();
        if self.has_searched {
            let leaf = Leaf::new(view.tree, view.moves, self.origin.node());
            meter.spend(self.leaf.run(&leaf, direction, &mut self.costs)?)?;
        }
        Ok(())
    }

    fn reset(&mut self, tree: &Tree, origin: Place, direction: Direction) -> Result<()> {
        let node = tree.node(origin.node());
        (self.origin, self.direction) = (origin, direction);
        (self.is_last_spread, self.has_searched) = (node.is_leaf(), false);
        self.rungs.clear();
        self.rungs.try_push(Rung { node: origin.node(), first: 0, end: node.front.len() })?;
        self.costs.try_fill(node.front.len(), FAR)
    }

    /// Appends the way between the climb's square and a position of its node, in the order walked.
    pub fn append_first_leg(
        &self,
        tree: &Tree,
        position: usize,
        way: &mut Vec<Vertex>,
    ) -> Result<()> {
        let (node, slot, first) = (tree.node(self.origin.node()), self.origin.slot(), way.len());
        if self.has_searched {
            self.leaf.trace(position).try_for_each(|at| way.try_push(node.front[at]))?;
        } else {
            way.try_push(node.front[slot])?;
            if position != slot {
                node.follow_hops(self.direction, slot, position, way)?;
            }
        }
        if self.has_searched == (self.direction == Direction::Outward) {
            way[first..].reverse();
        }
        Ok(())
    }

    pub fn costs(&self, rung: usize) -> &[u32] {
        &self.costs[self.rungs[rung].first..self.rungs[rung].end]
    }

    /// The rung of a node, if the climb has passed it.
    pub fn rung_of(&self, id: NodeId) -> Option<usize> {
        self.rungs.binary_search_by(|rung| id.cmp(&rung.node)).ok()
    }

    /// Climbs as far as an ancestor, and gives its rung.
    pub fn reach(
        &mut self,
        level: Level,
        tree: &Tree,
        id: NodeId,
        meter: &mut Meter,
    ) -> Result<usize> {
        while let Some(&Rung { node: child, first, end }) =
            self.rungs.last().filter(|last| last.node > id)
        {
            self.spread(level, tree, self.rungs.len() - 1, meter)?;
            let parent_id = tree.node(child).parent;
            let parent = tree.node(parent_id);
            let side = usize::from(parent.children[1] == child);
            self.rungs.try_push(Rung {
                node: parent_id,
                first: end,
                end: end + parent.front.len(),
            })?;
            self.costs.try_resize(end + parent.front.len(), FAR)?;
            let (below, above) = self.costs[first..].split_at_mut(end - first);
            inherit(below, &parent.links, side, above);
            self.is_last_spread = false;
            meter.spend(parent.front.len() as u64 / 8 + 4)?;
        }
        Ok(self.rung_of(id).expect("it is an ancestor"))
    }

    /// Gives the costs of a rung's border.
    pub fn spread(
        &mut self,
        level: Level,
        tree: &Tree,
        rung: usize,
        meter: &mut Meter,
    ) -> Result<&[u32]> {
        let Rung { node, first, end } = self.rungs[rung];
        let node = tree.node(node);
        let (members, border) = self.costs[first..end].split_at_mut(node.size());
        if rung + 1 == self.rungs.len() && !self.is_last_spread && !members.is_empty() {
            self.row.set(level, members)?;
            for (batch, costs) in border.chunks_mut(ROWS_AT_ONCE).enumerate() {
                meter.spend(kernels::work(costs.len(), node.size()))?;
                let rows = node.rows(self.direction.reversed(), node.size() + batch * ROWS_AT_ONCE);
                kernels::least_sums(level, rows, None, &self.row, costs);
            }
            self.is_last_spread = true;
        }
        Ok(border)
    }
}

/// Copies a child's costs to the positions that its vertices have in the parent's front.
fn inherit(child: &[u32], links: &[[u16; 2]], side: usize, parent: &mut [u32]) {
    for (cost, link) in parent.iter_mut().zip(links) {
        *cost = *child.get(usize::from(link[side])).unwrap_or(&FAR);
    }
}
