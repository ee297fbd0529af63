//! The separator tree: which squares each node owns, and the costs that it stores.
//!
//! A node's *members* are its separator, or all of a leaf's squares. Its *region* is its own members
//! and its descendants'. Its *border* is the ancestors' members that share an arc with the region,
//! and its *front* is members and border together. Every arc joins a node to itself or an ancestor.

use super::arcs::{BOTH_DIRECTIONS, FAR, Vertex};
use super::kernels::{self, Operand, Rows};
use super::portals::Portals;
use super::table::Table;
use crate::base::{Grow, Result, try_copy};
use crate::graph::Direction;
use crate::map::Cell;
use fearless_simd::Level;

/// Nodes are numbered so that parents come before their children.
pub(super) type NodeId = u32;
/// The node whose members are the hubs. Below it, no way jumps.
pub(super) const TOP: NodeId = 0;
pub(super) const NO_NODE: NodeId = u32::MAX >> SLOT_BITS;
pub(super) const NO_LINK: u16 = u16::MAX;
pub(super) const MAX_MEMBERS: usize = (1 << SLOT_BITS) - 1;
pub(super) const MAX_LEAF_MEMBERS: usize = u8::MAX as usize;
/// The hop that leaves a leaf for the border vertex that it was heading for.
pub(super) const LAST_HOP: u8 = u8::MAX;
const SLOT_BITS: u32 = 12;

/// A vertex's node, and its position among the members.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Place(u32);

impl Place {
    /// For a square that has always been a wall.
    pub const NOWHERE: Self = Self(u32::MAX);

    pub fn new(node: NodeId, slot: usize) -> Self {
        Self(node << SLOT_BITS | slot as u32)
    }

    pub fn node(self) -> NodeId {
        self.0 >> SLOT_BITS
    }

    pub fn slot(self) -> usize {
        self.0 as usize & MAX_MEMBERS
    }
}

/// What a leaf stores. Each adds to the one before, and saves queries a search of the leaf.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Detail {
    /// The costs through it from border to border.
    Passages,
    /// For each border vertex, the next member on the way there from each of the front.
    Hops,
    /// The costs from each member to the border.
    Outward,
    /// The costs and hops for ways from the border, unless they are the same.
    #[default]
    Inward,
}

#[derive(Default)]
#[repr(align(64))]
pub(super) struct Node {
    /// The members, and then the border in order.
    pub front: Vec<Vertex>,
    /// For each vertex of the front, its position in each child's front.
    pub links: Vec<[u16; 2]>,
    /// Of a leaf: the costs that its [`Detail`] names. Of any other node: the costs within its
    /// region from each vertex of the front to each member, and then those to each from each. Only
    /// the top's ways do not pass its own members.
    pub table: Table,
    pub hops: Vec<u8>,
    pub parent: NodeId,
    pub children: [NodeId; 2],
    pub member_count: u16,
    /// How many more members it may take before the tree is better made anew.
    pub room: u16,
    /// Whether the costs from the members are those to them, and are stored once.
    pub is_symmetric: bool,
    pub detail: Detail,
    pub is_likely_wide: bool,
}

impl Node {
    pub fn is_leaf(&self) -> bool {
        self.children[0] == NO_NODE
    }

    pub fn size(&self) -> usize {
        self.member_count.into()
    }

    pub fn members(&self) -> &[Vertex] {
        &self.front[..self.size()]
    }

    pub fn border(&self) -> &[Vertex] {
        &self.front[self.size()..]
    }

    /// The position in the front of a vertex of the border.
    pub fn border_position(&self, vertex: Vertex) -> Option<usize> {
        self.border().binary_search(&vertex).ok().map(|index| self.size() + index)
    }

    /// The row that holds the costs out of a position of the front, or into it.
    pub fn row(&self, direction: Direction, position: usize) -> usize {
        position
            + if direction == Direction::Outward || self.is_symmetric {
                0
            } else {
                self.front.len()
            }
    }

    /// The rows from this one on. Not for leaves.
    pub fn rows(&self, direction: Direction, position: usize) -> Rows<'_> {
        self.table.rows(self.row(direction, position), self.size())
    }

    /// The cost from one position to another, or to it from the other. One of them is a member's.
    pub fn cost(&self, direction: Direction, one: usize, other: usize) -> u32 {
        if other < self.size() {
            self.rows(direction, one).get(0, other)
        } else {
            self.rows(direction.reversed(), other).get(0, one)
        }
    }

    /// The cost of passing through a leaf, between two positions of its border.
    pub fn leaf_cost(&self, table: &Table, from: usize, to: usize) -> u32 {
        table.rows(0, self.border().len()).get(from - self.size(), to - self.size())
    }

    /// Which of a leaf's sets of costs and hops serves ways that leave it, or ways that enter it.
    fn set_for(&self, direction: Direction) -> usize {
        usize::from(direction == Direction::Inward && !self.is_symmetric)
    }

    /// How many sets of members' costs a leaf has.
    pub fn member_sets(&self) -> usize {
        match self.detail {
            Detail::Passages | Detail::Hops => 0,
            Detail::Outward => 1,
            Detail::Inward => 1 + self.set_for(Direction::Inward),
        }
    }

    /// A leaf's costs from each member to its border, or to each from there, if it stores them.
    pub fn member_rows(&self, direction: Direction) -> Option<Rows<'_>> {
        let (set, width) = (self.set_for(direction), self.border().len());
        (self.is_leaf() && set < self.member_sets())
            .then(|| self.table.rows(width + set * self.size(), width))
    }

    /// The entries of its table, once it is filled.
    pub fn entries(&self) -> usize {
        if self.is_leaf() {
            (self.border().len() + self.member_sets() * self.size()) * self.border().len()
        } else {
            (self.row(Direction::Inward, 0) + self.front.len()) * self.size()
        }
    }

    pub fn hop_count(&self) -> usize {
        let has_hops = self.is_leaf() && self.detail >= Detail::Hops;
        usize::from(has_hops) * self.member_sets().max(1) * self.front.len() * self.border().len()
    }

    pub fn hops_to(&self, direction: Direction, position: usize) -> &[u8] {
        let row = self.set_for(direction) * self.border().len() + position - self.size();
        &self.hops[row * self.front.len()..][..self.front.len()]
    }

    /// Appends the vertices of a leaf's way from one position to one of its border, without
    /// the first.
    pub fn follow_hops(
        &self,
        direction: Direction,
        from: usize,
        to: usize,
        way: &mut Vec<Vertex>,
    ) -> Result<()> {
        let hops = self.hops_to(direction, to);
        let mut hop = hops[from];
        while hop != LAST_HOP {
            way.try_push(self.front[usize::from(hop)])?;
            hop = hops[usize::from(hop)];
        }
        way.try_push(self.front[to])
    }

    fn try_clone(&self) -> Result<Self> {
        Ok(Self {
            front: try_copy(&self.front)?,
            links: try_copy(&self.links)?,
            table: if self.table.is_missing() {
                Table::default()
            } else {
                self.table.prefix(self.entries())?
            },
            hops: try_copy(&self.hops)?,
            ..*self
        })
    }
}

/// Finds what the ways between border vertices cost that pass a node's members.
#[derive(Default)]
pub(super) struct Passages {
    row: Vec<u32>,
    operand: Operand,
    pub costs: Vec<u32>,
}

impl Passages {
    /// Sets the costs from `one` to the `others`, or to it from them. Returns the work.
    pub fn measure(
        &mut self,
        level: Level,
        (node, table): (&Node, &Table),
        direction: Direction,
        one: usize,
        others: &[u16],
    ) -> Result<u64> {
        self.costs.clear();
        self.costs.try_resize(others.len(), FAR)?;
        if node.is_leaf() {
            for (cost, &other) in self.costs.iter_mut().zip(others) {
                *cost = match direction {
                    Direction::Outward => node.leaf_cost(table, one, other.into()),
                    Direction::Inward => node.leaf_cost(table, other.into(), one),
                };
            }
            return Ok(kernels::work(others.len(), 0));
        }
        self.row.try_resize(kernels::padded(node.size()), FAR)?;
        let rows = |direction| table.rows(node.row(direction, 0), node.size());
        kernels::read_row(level, rows(direction), one, &mut self.row);
        let onward = rows(direction.reversed());
        self.operand.set(level, &self.row)?;
        kernels::least_sums(level, onward, Some(others), &self.operand, &mut self.costs);
        Ok(kernels::work(others.len() + 1, node.size()))
    }
}

#[derive(Default)]
pub(super) struct Tree {
    pub width: u32,
    /// Row by row.
    pub places: Vec<Place>,
    pub nodes: Vec<Node>,
    pub portals: Portals,
    /// Whether every arc had an opposite of the same cost when the tables were filled.
    pub is_symmetric: bool,
}

impl Tree {
    pub fn node(&self, id: NodeId) -> &Node {
        &self.nodes[id as usize]
    }

    pub fn node_mut(&mut self, id: NodeId) -> &mut Node {
        &mut self.nodes[id as usize]
    }

    pub fn index_of(&self, cell: Cell) -> usize {
        cell.y as usize * self.width as usize + cell.x as usize
    }

    pub fn place(&self, vertex: Vertex) -> Place {
        match vertex.hub() {
            Some(hub) => Place::new(TOP, hub),
            None => self.places[self.index_of(vertex.cell())],
        }
    }

    /// Where a vertex is in a node's front.
    pub fn position(&self, id: NodeId, vertex: Vertex) -> Option<usize> {
        let place = self.place(vertex);
        if place.node() < id {
            self.node(id).border_position(vertex)
        } else {
            (place.node() == id).then_some(place.slot())
        }
    }

    /// The portals, if the node's region has any.
    pub fn portals_of(&self, node: &Node) -> Option<&Portals> {
        node.front.last().and_then(|last| last.hub()).map(|_| &self.portals)
    }

    /// Appends a leaf with no members.
    pub fn add_node(&mut self, parent: NodeId) -> Result<()> {
        let (children, is_symmetric) = ([NO_NODE; 2], self.is_symmetric);
        self.nodes.try_push(Node { parent, children, is_symmetric, ..Node::default() })
    }

    /// The directions that have rows of their own.
    pub fn directions(&self) -> &'static [Direction] {
        &BOTH_DIRECTIONS[..if self.is_symmetric { 1 } else { 2 }]
    }

    /// A node and its ancestors.
    pub fn lineage(&self, id: NodeId) -> impl Iterator<Item = NodeId> {
        std::iter::successors(Some(id), |&id| (id != TOP).then(|| self.node(id).parent))
    }

    pub fn common_ancestor(&self, mut first: NodeId, mut second: NodeId) -> NodeId {
        while first != second {
            let later = if first > second { &mut first } else { &mut second };
            *later = self.node(*later).parent;
        }
        first
    }

    /// Tells the squares among a node's members where they are.
    pub fn seat_members(&mut self, id: NodeId) {
        for slot in 0..self.node(id).size() {
            let index = self.index_of(self.node(id).front[slot].cell());
            self.places[index] = Place::new(id, slot);
        }
    }

    pub fn try_clone(&self) -> Result<Self> {
        let mut nodes = Vec::new();
        nodes.clear_for(self.nodes.len())?;
        for node in &self.nodes {
            nodes.push_reserved(node.try_clone()?);
        }
        let (places, portals) = (try_copy(&self.places)?, self.portals.try_clone()?);
        Ok(Self { places, nodes, portals, ..*self })
    }
}
