//! Joins the strands of a cover wherever two of them run side by side.
//!
//! If a–b and c–d are links of different strands, and a–c and b–d are leaps, exchanging the first
//! pair for the second makes one strand of the two. One pass does so all over the board.

use super::cover::{Change, Cover};
use super::graph::{Cell, Graph};
use super::workbench::Workbench;
use crate::base::{CompactSort, Grow, Result};

const UNLABELLED: u32 = u32::MAX;

/// The exchange that links `a` to its neighbour `c`, if there is one.
#[inline]
pub(super) fn switch_at(graph: &Graph, cover: &Cover, a: Cell, c: Cell) -> Option<[Change; 4]> {
    cover.links(a).find_map(|b| {
        let d = cover.links(c).find(|&d| graph.are_neighbours(b, d))?;
        Some([Change::unlink(a, b), Change::unlink(c, d), Change::link(a, c), Change::link(b, d)])
    })
}

/// A strand in a union-find forest.
#[derive(Clone, Copy, Debug)]
struct Set {
    parent: u32,
    squares: u32,
}

#[derive(Debug, Default)]
pub(super) struct Switcher {
    labels: Vec<u32>,
    sets: Vec<Set>,
    largest: u32,
}

impl Switcher {
    /// Returns the number of strands left. `path_end` is an end of the cover's path.
    pub fn join(&mut self, path_end: Option<Cell>, bench: &mut Workbench) -> Result<usize> {
        self.label(path_end, bench)?;
        let mut strands = self.sets.len();
        for cell in bench.graph.span() {
            if strands == 1 {
                break;
            }
            bench.meter.spend(1)?;
            if !self.is_outside_largest(cell) {
                continue;
            }
            bench.meter.spend(2 * bench.graph.scan_cost())?;
            for other in bench.graph.neighbours(cell) {
                let sets = [self.set_of(cell), self.set_of(other)];
                if sets[0] != sets[1]
                    && let Some(changes) = switch_at(bench.graph, bench.cover, cell, other)
                {
                    for change in changes {
                        bench.cover.apply(change);
                    }
                    self.unite(sets);
                    strands -= 1;
                }
            }
        }
        Ok(strands)
    }

    /// Whether this is an open square of any strand but the longest.
    #[inline]
    pub fn is_outside_largest(&mut self, cell: Cell) -> bool {
        self.labels[cell as usize] != UNLABELLED && self.set_of(cell) != self.largest
    }

    fn label(&mut self, path_end: Option<Cell>, bench: &mut Workbench) -> Result<()> {
        self.sets.clear();
        self.largest = 0;
        bench.meter.refill(&mut self.labels, bench.graph.cell_count(), UNLABELLED)?;
        for first in path_end.into_iter().chain(bench.graph.span()) {
            bench.meter.spend(1)?;
            if !bench.graph.is_open(first) || self.labels[first as usize] != UNLABELLED {
                continue;
            }
            let mut set = Set { parent: self.sets.len() as u32, squares: 0 };
            for cell in bench.cover.walk(first) {
                bench.meter.spend(1)?;
                self.labels[cell as usize] = set.parent;
                set.squares += 1;
            }
            self.sets.try_push(set)?;
            self.note_size(set.parent);
        }
        Ok(())
    }

    #[inline]
    fn set_of(&mut self, cell: Cell) -> u32 {
        let mut set = self.labels[cell as usize];
        loop {
            let parent = self.sets[set as usize].parent;
            if parent == set {
                self.labels[cell as usize] = set;
                return set;
            }
            set = parent;
        }
    }

    fn unite(&mut self, mut sets: [u32; 2]) {
        sets.compact_sort_by_key(|&set| (self.sets[set as usize].squares, set));
        let [small, large] = sets;
        self.sets[small as usize].parent = large;
        self.sets[large as usize].squares += self.sets[small as usize].squares;
        self.note_size(large);
    }

    fn note_size(&mut self, set: u32) {
        if self.sets[set as usize].squares > self.sets[self.largest as usize].squares {
            self.largest = set;
        }
    }
}
