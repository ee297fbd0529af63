//! The tree's costs between a few origins and any square, worked out a node at a time when first asked
//! for. It is PHAST (Delling and others, 2011) made lazy, as in Strasser and Zeitz's CH-Potentials.
//!
//! Marks, and edits that only make ways dearer, leave these costs a consistent heuristic for A*.

use super::arcs::{FAR, Moves, Vertex};
use super::climb::{Climb, ROWS_AT_ONCE, View};
use super::hubs::HubSearch;
use super::insert;
use super::kernels::{self, Operand, padded};
use super::leaf::{Leaf, LeafSearch};
use super::tree::{NO_NODE, NodeId, Place, TOP, Tree};
use crate::base::{Grow, Meter, Result};
use crate::graph::Direction;
use crate::map::Cell;

const UNKNOWN: u32 = u32::MAX;

#[derive(Default)]
pub(crate) struct CostMap {
    /// Sorted, so that those in one node can share a climb.
    origins: Vec<(Place, u32)>,
    climb: Climb,
    hubs: HubSearch,
    leaf: LeafSearch,
    /// Where the costs of each node's front begin.
    firsts: Vec<u32>,
    /// The nodes whose entries in `firsts` may have been set.
    known: Vec<NodeId>,
    /// The nodes that the origins' climbs passed, in order, and where their members' costs begin.
    climbed: Vec<(NodeId, usize)>,
    costs: Vec<u32>,
    row: Vec<u32>,
    border: Operand,
}

impl CostMap {
    /// Starts on the costs from the cheapest origin, or on those to it. There is at least one; none
    /// is a wall, and each adds a cost of its own.
    pub fn begin<M: Moves>(
        &mut self,
        view: &View<M>,
        origins: impl Iterator<Item = (Cell, u32)>,
        direction: Direction,
        meter: &mut Meter,
    ) -> Result<()> {
        let (level, tree) = (view.level, view.tree);
        self.known.drain(..).for_each(|id| self.firsts[id as usize] = UNKNOWN);
        meter.grow(&mut self.firsts, tree.nodes.len(), UNKNOWN)?;
        self.climbed.clear();
        self.costs.clear();
        self.origins.clear();
        for (origin, cost) in origins {
            meter.spend(2)?;
            self.origins.try_push((tree.place(Vertex::square(origin)), cost.min(FAR)))?;
        }
        self.origins.sort_unstable();
        let origins = std::mem::take(&mut self.origins);
        for together in origins.chunk_by(|one, other| one.0.node() == other.0.node()) {
            self.climb.begin_at_all(view, together, direction, meter)?;
            self.climb.reach(level, tree, TOP, meter)?;
            self.add_climb(tree)?;
        }
        self.origins = origins;
        let hubs = &mut self.costs[self.climbed[0].1..][..tree.node(TOP).size()];
        self.hubs.begin(tree, hubs)?;
        hubs.fill(FAR);
        while let Some((hub, cost)) = self.hubs.settle(level, tree, direction, FAR, meter)? {
            hubs[hub] = cost;
        }
        self.known.try_push(TOP)?;
        self.firsts[TOP as usize] = self.climbed[0].1 as u32;
        Ok(())
    }

    fn add_climb(&mut self, tree: &Tree) -> Result<()> {
        for (rung, id) in self.climb.rungs.iter().map(|rung| rung.node).enumerate() {
            let (size, at) = (tree.node(id).size(), self.climbed.partition_point(|it| it.0 < id));
            if self.climbed.get(at).is_none_or(|it| it.0 != id) {
                insert(&mut self.climbed, at, (id, self.costs.len()))?;
                self.costs.try_resize(self.costs.len() + size, FAR)?;
            }
            let least = &mut self.costs[self.climbed[at].1..][..size];
            for (least, &cost) in least.iter_mut().zip(self.climb.costs(rung)) {
                *least = cost.min(*least);
            }
        }
        Ok(())
    }

    /// The cost for a square, cut to [`FAR`], if it has been worked out.
    pub fn known<M>(&self, view: &View<M>, cell: Cell) -> Option<u32> {
        let place = view.tree.places[view.tree.index_of(cell)];
        let first = *self.firsts.get(place.node() as usize).filter(|&&first| first != UNKNOWN)?;
        Some(self.costs[first as usize + place.slot()])
    }

    /// The cost for a square, which it works out if need be.
    pub fn get<M: Moves>(&mut self, view: &View<M>, cell: Cell, meter: &mut Meter) -> Result<u32> {
        let node = view.tree.place(Vertex::square(cell)).node();
        if node != NO_NODE {
            self.work_out(view, node, meter)?;
        }
        Ok(self.known(view, cell).unwrap_or(FAR))
    }

    fn work_out<M: Moves>(&mut self, view: &View<M>, id: NodeId, meter: &mut Meter) -> Result<()> {
        let count = self.known.len();
        for above in view.tree.lineage(id).take_while(|&id| self.firsts[id as usize] == UNKNOWN) {
            self.known.try_push(above)?;
        }
        (count..self.known.len()).rev().try_for_each(|at| self.descend(view, self.known[at], meter))
    }

    /// Finds the costs of a node's front from its parent's.
    fn descend<M: Moves>(&mut self, view: &View<M>, id: NodeId, meter: &mut Meter) -> Result<()> {
        let (node, first) = (view.tree.node(id), self.costs.len());
        let (parent, size) = (view.tree.node(node.parent), node.size());
        self.costs.try_resize(first + node.front.len(), FAR)?;
        let (above, costs) = self.costs.split_at_mut(first);
        let side = usize::from(parent.children[1] == id);
        let inherited = &above[self.firsts[node.parent as usize] as usize..];
        for (link, &cost) in parent.links.iter().zip(inherited) {
            *costs.get_mut(usize::from(link[side])).unwrap_or(&mut 0) = cost;
        }
        meter.spend(parent.front.len() as u64 / 8 + 4)?;
        let climbed = self.climbed.binary_search_by_key(&id, |it| it.0);
        let climbed = climbed.map_or(&[][..], |at| &above[self.climbed[at].1..][..size]);
        costs[..climbed.len()].copy_from_slice(climbed);
        if let Some(rows) = node.member_rows(self.climb.direction.reversed()) {
            let (members, border) = costs.split_at_mut(size);
            self.border.set(view.level, border)?;
            meter.spend(kernels::work(size, 2 * border.len()))?;
            kernels::least_sums(view.level, rows, None, &self.border, members);
        } else if node.is_leaf() {
            let leaf = Leaf::new(view.tree, view.moves, id);
            meter.spend(self.leaf.run(&leaf, self.climb.direction, costs)?)?;
        } else if size > 0 {
            self.row.try_fill(padded(size), FAR)?;
            for from in (size - climbed.len()..costs.len()).step_by(ROWS_AT_ONCE) {
                let batch = &costs[from..costs.len().min(from + ROWS_AT_ONCE)];
                meter.spend(kernels::work(batch.len(), size))?;
                let rows = node.rows(self.climb.direction, from);
                kernels::relax(view.level, rows, batch, &mut self.row);
            }
            costs[..size].copy_from_slice(&self.row[..size]);
        }
        self.firsts[id as usize] = first as u32;
        Ok(())
    }
}
