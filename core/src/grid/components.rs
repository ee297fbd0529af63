//! Which squares cannot be joined by a walk: a union-find forest over the squares.
//!
//! Opening a square merges components. Walling one splits none until the next rebuild, so equal
//! components promise nothing, but different ones always prove that there is no walk.

use super::{Board, Cell};
use crate::base::{CompactSort, Grow, Result, mix, try_copy};
use crate::piece::{Leap, MAX_LEAPS, Piece};

pub(super) struct Components {
    parents: Vec<u32>,
}

impl Components {
    pub fn new(area: usize) -> Result<Self> {
        let mut parents = Vec::new();
        parents.try_fill(area, 0)?;
        Ok(Self { parents })
    }

    pub fn try_clone(&self) -> Result<Self> {
        Ok(Self { parents: try_copy(&self.parents)? })
    }

    pub fn find(&self, index: usize) -> u32 {
        let mut node = index as u32;
        while self.parents[node as usize] != node {
            node = self.parents[node as usize];
        }
        node
    }

    /// Joins each square to the earlier ones a leap away. A parent is never later than its child,
    /// so one more pass points every square at its root.
    pub fn rebuild(&mut self, board: &Board) {
        let mut backward = [Leap::default(); MAX_LEAPS / 2];
        let leaps = board.piece().leaps();
        let backward = &mut backward[..leaps.len() / 2];
        let is_backward = |leap: &&Leap| (leap.dy, leap.dx) < (0, 0);
        backward
            .iter_mut()
            .zip(leaps.iter().filter(is_backward))
            .for_each(|(to, from)| *to = *from);
        for y in 0..board.height() {
            for x in 0..board.width() {
                self.join_earlier(board, Cell::new(x, y), backward);
            }
        }
        for index in 0..self.parents.len() {
            self.parents[index] = self.parents[self.parents[index] as usize];
        }
    }

    #[inline]
    fn join_earlier(&mut self, board: &Board, cell: Cell, backward: &[Leap]) {
        let index = board.index(cell);
        let mut root = index as u32;
        self.parents[index] = root;
        if board.is_wall(cell) {
            return;
        }
        for other in backward.iter().filter_map(|&leap| board.landing(cell, leap)) {
            if self.parents[board.index(other)] != root {
                let other = self.find_and_shorten(board.index(other));
                self.parents[root.max(other) as usize] = root.min(other);
                root = root.min(other);
            }
        }
    }

    /// Takes in the leaps that became legal when a wall went, those round its corners too.
    pub fn open(&mut self, board: &Board, cell: Cell) {
        self.join(board, cell, board.piece().leaps().iter().copied());
        for side in Piece::WAZIR.leaps().iter().filter_map(|&step| board.landing(cell, step)) {
            let diagonals = board.piece().leaps().iter().filter(|leap| leap.rounds_corner());
            self.join(board, side, diagonals.copied());
        }
    }

    fn join(&mut self, board: &Board, cell: Cell, leaps: impl Iterator<Item = Leap>) {
        for other in leaps.filter_map(|leap| board.landing(cell, leap)) {
            let mut roots = [cell, other].map(|end| self.find_and_shorten(board.index(end)));
            // Linking in a scrambled order keeps the trees shallow with no memory for ranks.
            roots.compact_sort_by_key(|&root| mix(root.into()));
            self.parents[roots[1] as usize] = roots[0];
        }
    }

    #[inline]
    fn find_and_shorten(&mut self, index: usize) -> u32 {
        let mut node = index;
        while self.parents[node] as usize != node {
            self.parents[node] = self.parents[self.parents[node] as usize];
            node = self.parents[node] as usize;
        }
        node as u32
    }
}
