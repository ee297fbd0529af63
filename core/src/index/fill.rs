//! Computes one node's table from its descendants', in steps that can stop anywhere.
//!
//! This is the customization of a contraction hierarchy (Dibbelt, Strasser and Wagner, 2016), done
//! on dense blocks as in a left-looking supernodal factorisation: gather what the ways below the
//! node cost, close the members' block with Floyd and Warshall's algorithm, and multiply the
//! border's rows by it. The old table serves queries until the new one is whole. An ancestor goes
//! stale only if a way changed that was one of its cheapest, or that now beats one.

use super::arcs::{FAR, Moves};
use super::bits::Bits;
use super::kernels::{self, Rows, padded};
use super::leaf::{Leaf, LeafFill};
use super::portals::each_arc;
use super::table::Table;
use super::tree::{NO_LINK, NO_NODE, Node, NodeId, Passages, TOP, Tree};
use super::{Advance, SQUARE_WORK};
use crate::base::{Grow, Result};
use crate::graph::Direction;
use fearless_simd::Level;
use std::mem::take;

/// The most entries that one step writes to the matrix.
const BATCH: usize = 1 << 15;

#[derive(Clone, Copy, Default)]
enum Stage {
    #[default]
    Begin,
    Clear,
    /// Enters the arcs of this member.
    Arcs(usize),
    NextDescendant,
    /// Enters the ways through a descendant that begin or end at the member that it shares.
    Gather {
        descendant: NodeId,
        shared: usize,
    },
    Close {
        via: usize,
        row: usize,
    },
    /// Finishes this row and stores it.
    Store(usize),
    /// Looks for changed ways from and to this position of the border.
    Compare(usize),
}

/// A descendant whose ways are still to be gathered, and where its part of `waiting_pairs` begins.
#[derive(Clone, Copy)]
struct Waiting {
    descendant: NodeId,
    first_pair: usize,
}

#[derive(Default)]
pub(super) struct Fill {
    stage: Stage,
    /// The rows of the table, each padded.
    matrix: Vec<u32>,
    row: Vec<u32>,
    table: Table,
    hops: Vec<u8>,
    waiting: Vec<Waiting>,
    /// The vertices that a descendant shares with the node: their positions there, and here.
    waiting_pairs: Vec<(u16, u16)>,
    there: Vec<u16>,
    here: Vec<u16>,
    passages: [Passages; 2],
    leaf: LeafFill,
}

/// What a step works on.
pub(super) struct Site<'a, M> {
    pub level: Level,
    pub tree: &'a Tree,
    pub moves: &'a M,
    pub id: NodeId,
}

impl<M> Site<'_, M> {
    fn node(&self) -> &Node {
        self.tree.node(self.id)
    }

    fn row_count(&self) -> usize {
        self.tree.directions().len() * self.node().front.len()
    }

    /// Where the matrix holds the cost between a position and a member. Of the two blocks that
    /// join member to member, only the first is gathered.
    fn entry(&self, direction: Direction, member: usize, other: usize) -> usize {
        let (node, stride) = (self.node(), padded(self.node().size()));
        match direction {
            Direction::Outward if other < node.size() => member * stride + other,
            Direction::Outward => node.row(Direction::Inward, other) * stride + member,
            Direction::Inward => other * stride + member,
        }
    }
}

impl Fill {
    /// Works on the same node until it is done, and then [`Self::commit`] must follow.
    pub fn advance<M: Moves>(&mut self, site: &Site<M>, stale: &mut Bits) -> Result<Advance> {
        let work = match self.stage {
            Stage::Begin => self.begin(site)?,
            Stage::Clear => self.clear(site)?,
            Stage::Arcs(member) => self.enter_arcs(site, member)?,
            Stage::NextDescendant => self.take_descendant(site)?,
            Stage::Gather { descendant, shared } => self.gather(site, descendant, shared)?,
            Stage::Close { via, row } => self.close(site, via, row),
            Stage::Store(row) => self.store(site, row)?,
            Stage::Compare(_) if site.node().table.is_missing() => {
                site.tree.lineage(site.id).for_each(|id| stale.insert(id as usize));
                return Ok(Advance::Done);
            }
            Stage::Compare(position) if position == site.node().front.len() => {
                return Ok(Advance::Done);
            }
            Stage::Compare(position) => self.compare(site, position, stale)?,
        };
        Ok(Advance::Worked(work))
    }

    pub fn commit(&mut self, node: &mut Node) {
        (node.table, node.hops) = (take(&mut self.table), take(&mut self.hops));
        self.stage = Stage::Begin;
    }

    pub fn is_between_nodes(&self) -> bool {
        matches!(self.stage, Stage::Begin)
    }

    fn begin<M: Moves>(&mut self, site: &Site<M>) -> Result<u64> {
        let node = site.node();
        self.table = Table::with_room(node.entries())?;
        if node.is_leaf() {
            self.stage = Stage::Compare(node.size());
            let leaf = Leaf::new(site.tree, site.moves, site.id);
            return self.leaf.run(site.level, &leaf, &mut self.table, &mut self.hops);
        }
        self.matrix.clear_for(site.row_count() * padded(node.size()))?;
        self.row.try_fill(padded(node.size()), FAR)?;
        self.stage = Stage::Clear;
        if node.size() == 0 {
            self.table.finish()?;
            self.stage = Stage::Compare(node.front.len());
        }
        Ok(8)
    }

    fn clear<M>(&mut self, site: &Site<M>) -> Result<u64> {
        let (length, whole) = (self.matrix.len(), site.row_count() * self.row.len());
        self.matrix.try_resize(whole.min(length + BATCH), FAR)?;
        if self.matrix.len() == whole {
            self.stage = Stage::Arcs(0);
        }
        Ok((self.matrix.len() - length) as u64 / 32)
    }

    fn enter_arcs<M: Moves>(&mut self, site: &Site<M>, member: usize) -> Result<u64> {
        let node = site.node();
        self.matrix[site.entry(Direction::Outward, member, member)] = 0;
        for &direction in site.tree.directions().iter().filter(|_| site.id != TOP) {
            let portals = site.tree.portals_of(node);
            each_arc(site.moves, portals, node.front[member], direction, |other, cost| {
                if let Some(other) = site.tree.position(site.id, other) {
                    let entry = &mut self.matrix[site.entry(direction, member, other)];
                    *entry = cost.min(*entry);
                }
            });
        }
        self.stage = Stage::Arcs(member + 1);
        if member + 1 == node.size() {
            self.here.clear();
            self.here.try_extend(0..node.front.len() as u16)?;
            self.there.clear();
            self.there.try_extend(0..node.front.len() as u16)?;
            self.queue_children(node, node.size())?;
            self.stage = Stage::NextDescendant;
        }
        Ok(2 * SQUARE_WORK)
    }

    /// Queues those children of a descendant that touch the node's `size` members.
    fn queue_children(&mut self, parent: &Node, size: usize) -> Result<()> {
        for (side, &descendant) in parent.children.iter().enumerate() {
            if descendant == NO_NODE {
                continue;
            }
            let first_pair = self.waiting_pairs.len();
            for (&there, &here) in self.there.iter().zip(&self.here) {
                let below = parent.links[usize::from(there)][side];
                if below != NO_LINK {
                    self.waiting_pairs.try_push((below, here))?;
                }
            }
            // Members come first.
            match self.waiting_pairs.get(first_pair) {
                Some(&(_, here)) if usize::from(here) < size => {
                    self.waiting.try_push(Waiting { descendant, first_pair })?;
                }
                _ => self.waiting_pairs.truncate(first_pair),
            }
        }
        Ok(())
    }

    fn take_descendant<M>(&mut self, site: &Site<M>) -> Result<u64> {
        let Some(Waiting { descendant, first_pair }) = self.waiting.pop() else {
            self.stage =
                if site.id == TOP { Stage::Store(0) } else { Stage::Close { via: 0, row: 0 } };
            return Ok(1);
        };
        let pairs = &self.waiting_pairs[first_pair..];
        self.there.clear();
        self.there.try_extend(pairs.iter().map(|pair| pair.0))?;
        self.here.clear();
        self.here.try_extend(pairs.iter().map(|pair| pair.1))?;
        self.waiting_pairs.truncate(first_pair);
        self.queue_children(site.tree.node(descendant), site.node().size())?;
        if site.tree.node(descendant).size() > 0 {
            self.stage = Stage::Gather { descendant, shared: 0 };
        }
        Ok(self.here.len() as u64 / 2 + 8)
    }

    fn gather<M>(&mut self, site: &Site<M>, descendant: NodeId, shared: usize) -> Result<u64> {
        let below = site.tree.node(descendant);
        let members = self.here.partition_point(|&here| usize::from(here) < site.node().size());
        let (there, member) = (self.there[shared].into(), self.here[shared].into());
        let (passages, mut work) = (&mut self.passages[0], 0);
        for &direction in site.tree.directions() {
            let first = if direction == Direction::Outward { 0 } else { members };
            let others = &self.there[first..];
            work +=
                passages.measure(site.level, (below, &below.table), direction, there, others)?;
            for (&cost, &other) in passages.costs.iter().zip(&self.here[first..]) {
                let entry = &mut self.matrix[site.entry(direction, member, other.into())];
                *entry = cost.min(*entry);
            }
        }
        self.stage = match shared + 1 {
            next if next < members => Stage::Gather { descendant, shared: next },
            _ => Stage::NextDescendant,
        };
        Ok(work + self.here.len() as u64 / 4)
    }

    fn close<M>(&mut self, site: &Site<M>, via: usize, row: usize) -> u64 {
        let (size, stride) = (site.node().size(), self.row.len());
        let end = size.min(row + 8 * BATCH / stride);
        self.row.copy_from_slice(&self.matrix[via * stride..][..stride]);
        kernels::pivot(site.level, &mut self.matrix[row * stride..end * stride], via, &self.row);
        self.stage = match (end < size, via + 1 < size) {
            (true, _) => Stage::Close { via, row: end },
            (false, true) => Stage::Close { via: via + 1, row: 0 },
            (false, false) => Stage::Store(0),
        };
        kernels::work(end - row, stride)
    }

    fn store<M>(&mut self, site: &Site<M>, row: usize) -> Result<u64> {
        let (size, length, stride) = (site.node().size(), site.node().front.len(), self.row.len());
        let (block, position) = if row < length { (0, row) } else { (length, row - length) };
        let mut work = size as u64 / 8 + 2;
        if position >= size {
            let closed = Rows::of(&self.matrix[block * stride..], stride);
            self.row.fill(FAR);
            kernels::relax(site.level, closed, &self.matrix[row * stride..][..size], &mut self.row);
            self.table.append(&self.row[..size])?;
            work += kernels::work(size, stride);
        } else {
            if block > 0 {
                for member in 0..size {
                    self.matrix[row * stride + member] = self.matrix[member * stride + position];
                }
            }
            self.table.append(&self.matrix[row * stride..][..size])?;
        }
        self.stage = Stage::Store(row + 1);
        if row + 1 == site.row_count() {
            self.table.finish()?;
            self.stage = Stage::Compare(size);
        }
        Ok(work)
    }

    fn compare<M>(&mut self, site: &Site<M>, position: usize, stale: &mut Bits) -> Result<u64> {
        let (tree, node) = (site.tree, site.node());
        // The cost between two border vertices is stored at the lower of their nodes.
        let owner = |other: u16| {
            tree.place(node.front[position])
                .node()
                .max(tree.place(node.front[other as usize]).node())
        };
        let mut work = node.front.len() as u64 / 4 + 1;
        for &direction in tree.directions() {
            if !self.has_changed(node, direction, position) {
                continue;
            }
            self.there.clear();
            for other in node.member_count..node.front.len() as u16 {
                if !stale.contains(owner(other) as usize) {
                    self.there.try_push(other)?;
                }
            }
            for (passages, table) in self.passages.iter_mut().zip([&node.table, &self.table]) {
                work += passages.measure(
                    site.level,
                    (node, table),
                    direction,
                    position,
                    &self.there,
                )?;
            }
            let [old, new] = &self.passages;
            for ((&other, &old), &new) in self.there.iter().zip(&old.costs).zip(&new.costs) {
                if old != new && !stale.contains(owner(other) as usize) {
                    let find = |end: usize| {
                        tree.position(owner(other), node.front[end]).expect("borders are inherited")
                    };
                    let (one, two) = (find(position), find(other.into()));
                    let above = tree.node(owner(other));
                    if old.min(new) <= above.cost(direction, one, two) {
                        stale.insert(owner(other) as usize);
                    }
                    work += 4;
                }
            }
        }
        self.stage = Stage::Compare(position + 1);
        Ok(work)
    }

    fn has_changed(&self, node: &Node, direction: Direction, position: usize) -> bool {
        let (row, stride) = match node.is_leaf() {
            true if direction == Direction::Inward => return false,
            true => (position - node.size(), node.border().len()),
            false => (node.row(direction, position), node.size()),
        };
        let (old, new) = (node.table.rows(row, stride), self.table.rows(row, stride));
        (0..stride).any(|column| old.get(0, column) != new.get(0, column))
    }
}
