//! Keeps the tree's shape true to the graph: gives opened squares a node, hoists a square whose new
//! move would join two branches, and finds the borders.
//!
//! New walls change no shape: they stay members, and borders never shrink.

use super::arcs::{BOTH_DIRECTIONS, Moves, Vertex, each_neighbour};
use super::bits::Bits;
use super::table::Table;
use super::tree::{NO_LINK, NO_NODE, NodeId, Place, TOP, Tree};
use super::{Advance, SQUARE_WORK, insert};
use crate::base::{Grow, Result};
use crate::map::Cell;

/// Positions in a front have 16 bits, and work on one row of a table must be brief.
const LONGEST_FRONT: usize = 1 << 14;
/// How far back, row by row, a square with no neighbours looks for a node to join.
const LOOK_BACK: usize = 1 << 12;

/// The nodes that wait for work.
#[derive(Default)]
pub(super) struct Backlog {
    /// Their borders and links may be out of date.
    pub unshaped: Bits,
    /// Their tables may be.
    pub stale: Bits,
}

impl Backlog {
    pub fn of_all(tree: &Tree) -> Result<Self> {
        Ok(Self { unshaped: Bits::full(tree.nodes.len())?, stale: Bits::full(tree.nodes.len())? })
    }

    pub fn add(&mut self, id: NodeId) {
        self.unshaped.insert(id as usize);
        self.stale.insert(id as usize);
    }

    pub fn try_clone(&self) -> Result<Self> {
        Ok(Self { unshaped: self.unshaped.try_clone()?, stale: self.stale.try_clone()? })
    }
}

/// Takes in the wormholes as they now are. Declines if they are too many, or break the tree's symmetry.
pub(super) fn update_portals(
    tree: &mut Tree,
    moves: &impl Moves,
    edited: &mut Bits,
    backlog: &mut Backlog,
) -> Result<Advance> {
    let Some(new) = tree.portals.updated(moves)? else { return Ok(Advance::Declined) };
    if tree.is_symmetric && new.has_one_way {
        return Ok(Advance::Declined);
    }
    for (links, others) in [(&new, &tree.portals), (&tree.portals, &new)] {
        for link in links.links_not_in(others) {
            edited.insert(tree.index_of(link.square.cell()));
        }
    }
    let top = tree.node_mut(TOP);
    if top.size() < new.hubs.len() {
        top.front.clear_for(new.hubs.len())?;
        top.front.try_extend((0..new.hubs.len()).map(Vertex::of_hub))?;
        (top.member_count, top.table) = (new.hubs.len() as u16, Table::default());
        backlog.add(TOP);
    }
    tree.portals = new;
    Ok(Advance::Worked(8 * tree.portals.len() as u64 + 1))
}

/// Fits an edited square into the tree. Declines if a node has no room for it.
pub(super) fn repair_square(
    tree: &mut Tree,
    moves: &impl Moves,
    index: usize,
    backlog: &mut Backlog,
) -> Result<Advance> {
    let square = Vertex::square(Cell::new(index as u32 % tree.width, index as u32 / tree.width));
    let old = tree.places[index].node();
    if old == NO_NODE && moves.is_wall(square.cell()) {
        return Ok(Advance::Worked(1));
    }
    let mut new = if old == NO_NODE { host(tree, moves, square) } else { old };
    each_neighbour(moves, square, |cell| {
        let other = tree.places[tree.index_of(cell)].node();
        if other != NO_NODE {
            let common = tree.common_ancestor(new, other);
            new = if common == other { new } else { common };
        }
    });
    if new != old {
        if tree.node(new).room == 0 {
            return Ok(Advance::Declined);
        }
        move_square(tree, square, new)?;
        each_neighbour(moves, square, |cell| {
            let other = tree.places[tree.index_of(cell)].node();
            if other != NO_NODE && other > new {
                backlog.add(other);
            }
        });
    }
    [old, new].into_iter().filter(|&id| id != NO_NODE).for_each(|id| backlog.add(id));
    Ok(Advance::Worked(3 * SQUARE_WORK))
}

/// The node that a square joins which has always been a wall: its neighbours' deepest.
fn host(tree: &Tree, moves: &impl Moves, square: Vertex) -> NodeId {
    let mut deepest = None;
    each_neighbour(moves, square, |cell| {
        let other = tree.places[tree.index_of(cell)].node();
        deepest = deepest.max((other != NO_NODE).then_some(other));
    });
    let earlier = tree.places[..tree.index_of(square.cell())].iter().rev().take(LOOK_BACK);
    let nearby = || earlier.map(|place| place.node()).find(|&id| id != NO_NODE);
    let id = deepest.or_else(nearby).unwrap_or(tree.nodes.len() as NodeId - 1);
    let node = tree.node(id);
    if node.room == 0 && node.parent != TOP { node.parent } else { id }
}

fn move_square(tree: &mut Tree, square: Vertex, to: NodeId) -> Result<()> {
    let old = tree.place(square);
    if old != Place::NOWHERE {
        let node = tree.node_mut(old.node());
        node.front.remove(old.slot());
        (node.member_count, node.room) = (node.member_count - 1, node.room + 1);
        node.table = Table::default();
        tree.seat_members(old.node());
    }
    let node = tree.node_mut(to);
    node.front.try_reserve_exact(1)?;
    let size = node.size();
    insert(&mut node.front, size, square)?;
    (node.member_count, node.room) = (node.member_count + 1, node.room - 1);
    node.table = Table::default();
    tree.seat_members(to);
    Ok(())
}

/// Brings a node's border and links up to date, given that its children's are. A node whose front
/// changes loses its table. Declines if the front is too long.
pub(super) fn shape_node(
    tree: &mut Tree,
    moves: &impl Moves,
    id: NodeId,
    border: &mut Vec<Vertex>,
    backlog: &mut Backlog,
) -> Result<Advance> {
    find_border(tree, moves, id, border)?;
    let node = tree.node_mut(id);
    let (size, length) = (node.size(), node.size() + border.len());
    if length > LONGEST_FRONT {
        return Ok(Advance::Declined);
    }
    if node.border() != &border[..] {
        node.front.truncate(size);
        node.front.try_reserve_exact(border.len())?;
        node.front.try_extend(border.iter().copied())?;
        node.table = Table::default();
    }
    if node.table.is_missing() {
        backlog.stale.insert(id as usize);
        if id != TOP {
            backlog.add(node.parent);
        }
    }
    link_children(tree, id)?;
    Ok(Advance::Worked(size as u64 * SQUARE_WORK + 4 * length as u64 + 8))
}

fn find_border(
    tree: &Tree,
    moves: &impl Moves,
    id: NodeId,
    border: &mut Vec<Vertex>,
) -> Result<()> {
    let node = tree.node(id);
    border.clear();
    if id == TOP {
        return Ok(());
    }
    border.try_extend(node.border().iter().copied())?;
    let mut outcome = Ok(());
    let mut admit = |vertex: Vertex| {
        let home = tree.place(vertex).node();
        // A move that an edit made while this runs may join two branches. The next repair sees it.
        if home < id
            && let Err(index) = border.binary_search(&vertex)
            && tree.lineage(id).find(|&above| above <= home) == Some(home)
        {
            outcome = outcome.and(insert(border, index, vertex));
        }
    };
    for &child in node.children.iter().filter(|&&child| child != NO_NODE) {
        tree.node(child).border().iter().for_each(|&vertex| admit(vertex));
    }
    for &square in node.members() {
        each_neighbour(moves, square, |cell| admit(Vertex::square(cell)));
        for direction in BOTH_DIRECTIONS {
            tree.portals.hubs(square, direction).for_each(&mut admit);
        }
    }
    outcome
}

fn link_children(tree: &mut Tree, id: NodeId) -> Result<()> {
    if tree.node(id).is_leaf() {
        return Ok(());
    }
    let mut links = std::mem::take(&mut tree.node_mut(id).links);
    let node = tree.node(id);
    links.try_fill(node.front.len(), [NO_LINK; 2])?;
    for (side, &child) in node.children.iter().enumerate().filter(|(_, child)| **child != NO_NODE) {
        let child = tree.node(child);
        for (below, &vertex) in (child.member_count..).zip(child.border()) {
            let position = tree.position(id, vertex).expect("a front holds its children's borders");
            links[position][side] = below;
        }
    }
    tree.node_mut(id).links = links;
    Ok(())
}
