//! Searches within one leaf: from a few vertices for a query, and to the whole border for its table.

use super::SQUARE_WORK;
use super::arcs::{BOTH_DIRECTIONS, FAR, Moves, Vertex};
use super::kernels::{self, Arc};
use super::portals::each_arc;
use super::table::Table;
use super::tree::{Detail, LAST_HOP, NO_LINK, Node, NodeId, Tree};
use crate::base::{Grow, Result};
use crate::graph::Direction;
use fearless_simd::Level;
use std::hint::select_unpredictable;

/// A leaf as a graph on the positions of its front, without the arcs along its border.
pub(super) struct Leaf<'a, M> {
    tree: &'a Tree,
    moves: &'a M,
    id: NodeId,
    node: &'a Node,
}

impl<'a, M: Moves> Leaf<'a, M> {
    pub fn new(tree: &'a Tree, moves: &'a M, id: NodeId) -> Self {
        Self { tree, moves, id, node: tree.node(id) }
    }

    /// Visits the arcs out of a position, or into it.
    #[inline]
    fn each_arc(&self, position: usize, direction: Direction, mut visit: impl FnMut(usize, u32)) {
        let (vertex, is_member) = (self.node.front[position], position < self.node.size());
        if vertex.hub().is_some() {
            return self.each_gate(vertex, direction, &mut visit);
        }
        let portals = self.tree.portals_of(self.node).filter(|_| is_member);
        each_arc(self.moves, portals, vertex, direction, |other, cost| {
            let place = self.tree.place(other);
            if place.node() == self.id {
                visit(place.slot(), cost);
            } else if is_member && let Some(to) = self.node.border_position(other) {
                visit(to, cost);
            }
        });
    }

    #[cold]
    fn each_gate(&self, hub: Vertex, direction: Direction, visit: &mut dyn FnMut(usize, u32)) {
        for (member, &square) in self.node.members().iter().enumerate() {
            let mut hubs = self.tree.portals.hubs(square, direction.reversed());
            if hubs.any(|other| other == hub) && !self.moves.is_wall(square.cell()) {
                visit(member, 0);
            }
        }
    }
}

/// A label-correcting search within a leaf. In so small a graph, the few members that it expands
/// again cost less than a heap would.
#[derive(Default)]
pub(super) struct LeafSearch {
    /// The position before each on its way, or [`NO_LINK`] where a way begins.
    parents: Vec<u16>,
}

/// The members that wait to be expanded, first in first out.
struct Queue {
    ring: [u8; 256],
    head: u8,
    tail: u8,
    is_waiting: [bool; 256],
}

impl Queue {
    #[inline]
    fn push_if(&mut self, is_wanted: bool, member: u8) {
        let is_waiting = &mut self.is_waiting[usize::from(member)];
        self.ring[usize::from(self.tail)] = member;
        self.tail = self.tail.wrapping_add((is_wanted & !*is_waiting).into());
        *is_waiting |= is_wanted;
    }

    #[inline]
    fn pop(&mut self) -> Option<usize> {
        let member = (self.head != self.tail).then_some(self.ring[usize::from(self.head)])?.into();
        (self.head, self.is_waiting[member]) = (self.head.wrapping_add(1), false);
        Some(member)
    }
}

impl LeafSearch {
    /// Spreads the `costs` of the front through the members. Returns the work.
    pub fn run<M: Moves>(
        &mut self,
        leaf: &Leaf<M>,
        direction: Direction,
        costs: &mut [u32],
    ) -> Result<u64> {
        self.parents.clear();
        self.parents.try_resize(costs.len(), NO_LINK)?;
        let (size, parents) = (leaf.node.size(), &mut self.parents[..costs.len()]);
        let mut queue = Queue { ring: [0; 256], head: 0, tail: 0, is_waiting: [false; 256] };
        (0..size).for_each(|member| queue.push_if(costs[member] < FAR, member as u8));
        // The border goes first, so that no way which ends there goes on.
        let (mut border, mut expanded) = (size..costs.len(), 0);
        while let Some(from) = border.find(|&at| costs[at] < FAR).or_else(|| queue.pop()) {
            let paid = costs[from];
            leaf.each_arc(from, direction, |to, cost| {
                let is_better = paid + cost < costs[to];
                costs[to] = costs[to].min(paid + cost);
                parents[to] = select_unpredictable(is_better, from as u16, parents[to]);
                queue.push_if(is_better & (to < size), to as u8);
            });
            expanded += 1;
        }
        Ok(expanded * SQUARE_WORK + 8)
    }

    /// The positions from this one back to where its way begins.
    pub fn trace(&self, position: usize) -> impl Iterator<Item = usize> {
        let parent = |&at: &usize| Some(self.parents[at]).filter(|&parent| parent != NO_LINK);
        std::iter::successors(Some(position), move |at| parent(at).map(usize::from))
    }
}

/// The Bellman-Ford algorithm towards all of a leaf's border at once, a vertex to a lane.
#[derive(Default)]
pub(super) struct LeafFill {
    /// The arcs to members, and where those of each position begin.
    arcs: Vec<Arc>,
    firsts: Vec<usize>,
    /// A row for each position of the front.
    costs: Vec<u32>,
    hops: Vec<u32>,
    /// The turns at which each member's row last changed, and last followed its arcs.
    turns: Vec<(u32, u32)>,
}

impl LeafFill {
    /// Fills an empty table and the hops, in the leaf's detail. Returns the work.
    pub fn run<M: Moves>(
        &mut self,
        level: Level,
        leaf: &Leaf<M>,
        table: &mut Table,
        hops: &mut Vec<u8>,
    ) -> Result<u64> {
        let (node, mut work) = (leaf.node, 8);
        let (size, length, width) = (node.size(), node.front.len(), node.border().len());
        let (stride, sets) =
            (kernels::padded(width), if width == 0 { 0 } else { node.member_sets().max(1) });
        hops.clear_for(node.hop_count())?;
        for &direction in &BOTH_DIRECTIONS[..sets] {
            self.load(leaf, direction, stride)?;
            work += kernels::work(self.converge(level, size, stride)?, stride);
            work += length as u64 * (2 * SQUARE_WORK + stride as u64 / 8);
            for position in (size..length).filter(|_| direction == Direction::Outward) {
                let arcs = &self.arcs[self.firsts[position]..self.firsts[position + 1]];
                kernels::follow_arcs(
                    level,
                    (&mut self.costs, &mut self.hops),
                    stride,
                    position,
                    arcs,
                );
                table.append(&self.costs[position * stride..][..width])?;
            }
            for member in (0..size).filter(|_| node.detail >= Detail::Outward) {
                table.append(&self.costs[member * stride..][..width])?;
            }
            for target in (0..width).filter(|_| node.detail >= Detail::Hops) {
                hops.try_extend(self.hops.chunks_exact(stride).map(|row| row[target] as u8))?;
            }
        }
        table.finish()?;
        Ok(work)
    }

    /// Lists the arcs to members. Those to the border start the rows off.
    fn load<M: Moves>(
        &mut self,
        leaf: &Leaf<M>,
        direction: Direction,
        stride: usize,
    ) -> Result<()> {
        let (size, length) = (leaf.node.size(), leaf.node.front.len());
        self.costs.try_fill(length * stride, FAR)?;
        self.hops.try_fill(length * stride, LAST_HOP.into())?;
        self.arcs.clear();
        self.firsts.try_fill(length + 1, 0)?;
        for position in 0..length {
            let mut outcome = Ok(());
            leaf.each_arc(position, direction, |to, cost| match to.checked_sub(size) {
                Some(target) => {
                    let entry = &mut self.costs[position * stride + target];
                    *entry = cost.min(*entry);
                }
                None => outcome = outcome.and(self.arcs.try_push(Arc { to: to as u32, cost })),
            });
            outcome?;
            self.firsts[position + 1] = self.arcs.len();
        }
        Ok(())
    }

    /// Sweeps the members back and forth until no row changes. Returns the arcs followed.
    fn converge(&mut self, level: Level, size: usize, stride: usize) -> Result<usize> {
        self.turns.try_fill(size, (1, 0))?;
        let (mut turn, mut followed) = (1, 0);
        for sweep in 0.. {
            let mut is_settled = true;
            for member in (0..size).map(|at| if sweep % 2 == 0 { at } else { size - 1 - at }) {
                let arcs = &self.arcs[self.firsts[member]..self.firsts[member + 1]];
                let last_look = self.turns[member].1;
                if arcs.iter().any(|arc| self.turns[arc.to as usize].0 > last_look) {
                    (turn, followed) = (turn + 1, followed + arcs.len());
                    self.turns[member].1 = turn;
                    let rows = (&mut self.costs[..], &mut self.hops[..]);
                    if kernels::follow_arcs(level, rows, stride, member, arcs) {
                        (self.turns[member].0, is_settled) = (turn, false);
                    }
                }
            }
            if is_settled {
                break;
            }
        }
        Ok(followed)
    }
}
