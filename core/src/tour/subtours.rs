//! The subtours of a cover, its cycles and its path, as splay trees (Sleator and Tarjan, 1985), to
//! count them while links come and go.

use super::cover::Change;
use super::graph::Cell;
use crate::base::{Meter, Result};

/// Cell 0 is padding on every board, so its node serves as the empty tree.
const NIL: Cell = 0;
/// The parent of a root says whether the last square of its subtour is linked to the first.
const PATH: Cell = Cell::MAX;
const CYCLE: Cell = Cell::MAX - 1;
/// Marks a subtree that is still to be mirrored.
const MIRRORED: u32 = 1 << 31;

#[derive(Clone, Copy, Debug, Default)]
struct SplayNode {
    children: [Cell; 2],
    parent: Cell,
    /// The size of the subtree, and [`MIRRORED`].
    size: u32,
}

#[derive(Debug, Default)]
pub(super) struct Subtours {
    nodes: Vec<SplayNode>,
    count: usize,
    /// Rotations that the meter has not been told of.
    rotations: u64,
}

impl Subtours {
    pub fn reset(&mut self, cells: usize, meter: &mut Meter) -> Result<()> {
        (self.count, self.rotations) = (0, 0);
        meter.refill(&mut self.nodes, cells, SplayNode::default())
    }

    pub fn count(&self) -> usize {
        self.count
    }

    pub fn contains(&self, cell: Cell) -> bool {
        self.size(cell) > 0
    }

    /// Adds a subtour as a balanced tree, in which the nth square stands as high as n has
    /// trailing zeros.
    pub fn add(&mut self, order: &[Cell], is_cycle: bool, meter: &mut Meter) -> Result<()> {
        for (nth, &cell) in (1usize..).zip(order) {
            meter.spend(1)?;
            let width = 1 << nth.trailing_zeros();
            let mut right = width / 2;
            while nth + right > order.len() {
                right /= 2;
            }
            let left = if width > 1 { order[nth - 1 - width / 2] } else { NIL };
            self.attach(cell, 0, left);
            self.attach(cell, 1, if right > 0 { order[nth - 1 + right] } else { NIL });
            self.node(cell).size = (order.len().min(nth + width - 1) - (nth - width)) as u32;
        }
        self.node(order[(1 << order.len().ilog2()) - 1]).parent =
            if is_cycle { CYCLE } else { PATH };
        self.count += 1;
        Ok(())
    }

    pub fn are_joined(&mut self, a: Cell, b: Cell) -> bool {
        self.splay(a);
        self.splay(b);
        !self.is_root(a)
    }

    pub fn apply(&mut self, change: Change) {
        let [a, b] = change.cells;
        if change.linked { self.link(a, b) } else { self.unlink(a, b) }
    }

    /// Charges the work done since the last call.
    pub fn charge(&mut self, meter: &mut Meter) -> Result<()> {
        meter.spend(1 + std::mem::take(&mut self.rotations))
    }

    fn link(&mut self, a: Cell, b: Cell) {
        if self.are_joined(a, b) {
            self.node(b).parent = CYCLE;
            return;
        }
        for (end, side) in [(a, 1), (b, 0)] {
            if self.node(end).children[side] != NIL {
                self.node(end).children.reverse();
                self.mirror_children(end);
            }
        }
        self.attach(a, 1, b);
        self.resize(a);
        self.count -= 1;
    }

    fn unlink(&mut self, a: Cell, b: Cell) {
        let (place_of_a, place_of_b) = (self.place(a), self.place(b));
        let was_cycle = std::mem::replace(&mut self.node(b).parent, PATH) == CYCLE;
        if place_of_a.abs_diff(place_of_b) > 1 {
            return;
        }
        let side = usize::from(place_of_a > place_of_b);
        let rest = std::mem::replace(&mut self.node(b).children[side], NIL);
        self.resize(b);
        self.node(rest).parent = PATH;
        if was_cycle {
            let far_end = self.splay_outermost(rest, side);
            self.attach(far_end, side, b);
            self.resize(far_end);
        } else {
            self.count += 1;
        }
    }

    /// Makes the square the root, and counts the squares before it.
    fn place(&mut self, cell: Cell) -> u32 {
        self.splay(cell);
        self.size(self.nodes[cell as usize].children[0])
    }

    fn splay_outermost(&mut self, mut cell: Cell, side: usize) -> Cell {
        loop {
            self.push_down(cell);
            match self.node(cell).children[side] {
                NIL => break,
                child => cell = child,
            }
        }
        self.splay(cell);
        cell
    }

    fn splay(&mut self, cell: Cell) {
        while !self.is_root(cell) {
            let parent = self.node(cell).parent;
            if self.is_root(parent) {
                self.push_down(parent);
                self.push_down(cell);
            } else {
                let grandparent = self.node(parent).parent;
                [grandparent, parent, cell].into_iter().for_each(|node| self.push_down(node));
                self.rotate(if self.side(cell) == self.side(parent) { parent } else { cell });
            }
            self.rotate(cell);
        }
        self.push_down(cell);
    }

    fn rotate(&mut self, cell: Cell) {
        let (parent, side) = (self.node(cell).parent, self.side(cell));
        let above = self.node(parent).parent;
        if self.is_root(parent) {
            self.node(cell).parent = above;
        } else {
            self.attach(above, self.side(parent), cell);
        }
        let inner = self.node(cell).children[1 - side];
        self.attach(parent, side, inner);
        self.attach(cell, 1 - side, parent);
        self.node(cell).size = self.size(parent);
        self.resize(parent);
        self.rotations += 1;
    }

    fn push_down(&mut self, cell: Cell) {
        let node = self.node(cell);
        if node.size & MIRRORED != 0 {
            node.size ^= MIRRORED;
            node.children.reverse();
            self.mirror_children(cell);
        }
    }

    fn mirror_children(&mut self, cell: Cell) {
        for child in self.node(cell).children {
            self.node(child).size ^= MIRRORED;
        }
    }

    fn attach(&mut self, parent: Cell, side: usize, child: Cell) {
        self.node(parent).children[side] = child;
        self.node(child).parent = parent;
    }

    fn resize(&mut self, cell: Cell) {
        let [left, right] = self.node(cell).children;
        self.node(cell).size = 1 + self.size(left) + self.size(right);
    }

    fn side(&self, cell: Cell) -> usize {
        usize::from(self.nodes[self.nodes[cell as usize].parent as usize].children[1] == cell)
    }

    fn size(&self, cell: Cell) -> u32 {
        self.nodes[cell as usize].size & !MIRRORED
    }

    fn is_root(&self, cell: Cell) -> bool {
        self.nodes[cell as usize].parent >= CYCLE
    }

    fn node(&mut self, cell: Cell) -> &mut SplayNode {
        &mut self.nodes[cell as usize]
    }
}
