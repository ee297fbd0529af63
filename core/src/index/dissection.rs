//! Shapes the tree by nested dissection (George, 1973): cut the board in two, then each part.
//!
//! A breadth-first search of a region scores every cut of five families: across either axis, across
//! either diagonal, and along one of its own levels, which follows winding corridors and parts what
//! has fallen apart. A [seam](super::seam) across each axis competes too, and the sparsest wins. A
//! square is in a cut if it lies beyond the line and has a neighbour short of it, so cuts are as
//! thick as leaps are long, and take in the joined sides of a board that wraps.

use super::arcs::{Moves, Vertex, each_neighbour};
use super::seam::{Band, Carver};
use super::tree::{MAX_LEAF_MEMBERS, MAX_MEMBERS, NO_NODE, NodeId, Place, TOP, Tree};
use super::{Advance, SQUARE_WORK};
use crate::base::{Grow, Result, try_copy};
use crate::map::Cell;
use std::ops::Range;

/// The squares that one step visits.
const BATCH: usize = 512;
/// Each side of a cut holds at least one in so many of the region's squares.
const BALANCE: usize = 6;
/// A query reads about the square of a separator's size. Past so much for each square of the board,
/// a plain search is as fast.
const MAX_ENTRIES_PER_SQUARE: usize = 16;
/// A seam is not worth looking for beside a cut of fewer squares.
const MIN_FOR_SEAMS: u64 = 12;
/// The slots in the places of a region's squares, before and after the search finds them.
const UNSEEN: usize = 0;
const SEEN: usize = 1;

/// How far along each family's axis a cell lies.
fn keys(cell: Cell, height: u32) -> [u16; 4] {
    let (x, y) = (cell.x as u16, cell.y as u16);
    [x, y, x + y, x + height as u16 - y]
}

#[derive(Clone, Copy)]
struct Visit {
    square: Vertex,
    /// The least keys of the square and its neighbours in the region.
    lows: [u16; 4],
    /// Once a seam is measured.
    side_of_seam: Side,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Side {
    Before,
    After,
    Separator,
}

impl Side {
    fn new(is_beyond: bool, is_clear: bool) -> Self {
        [Self::Before, Self::Separator, Self::After][usize::from(is_beyond) + usize::from(is_clear)]
    }
}

/// How many of the region's squares have one value as their key, and as their low.
#[derive(Clone, Copy, Default)]
struct Tally {
    keys: u32,
    lows: u32,
}

#[derive(Clone, Copy)]
enum Cut {
    /// These of the squares in the order found.
    Level {
        first: usize,
        end: usize,
    },
    Straight {
        family: usize,
        key: u16,
    },
    Seam,
}

/// The sparsest cut so far of a region.
#[derive(Clone, Copy, Default)]
struct Choice {
    cut: Option<Cut>,
    size: u64,
    /// The pairs of squares that it parts.
    pairs: u64,
}

impl Choice {
    fn consider(&mut self, cut: Cut, before: usize, size: usize, total: usize) {
        let after = total - before - size;
        if before.min(after) * BALANCE >= total - size && after > 0 && size <= MAX_MEMBERS {
            let (size, pairs) = (size as u64 + 1, before as u64 * after as u64);
            if self.cut.is_none() || size * self.pairs < self.size * pairs {
                *self = Self { cut: Some(cut), size, pairs };
            }
        }
    }
}

#[derive(Clone, Copy)]
struct Search {
    /// The next visit to expand, and where its level ends.
    next: usize,
    level_end: usize,
    /// Squares of the region before this one were found.
    seed: usize,
    least: [u16; 4],
    most: [u16; 4],
}

#[derive(Clone, Copy, Default)]
enum Stage {
    #[default]
    List,
    NextRegion,
    Search(Search),
    Carve,
    /// Finds the side of the seam for each visit from `next` on.
    Measure {
        next: usize,
        sizes: [usize; 3],
    },
    Split {
        cut: Cut,
        next: usize,
        sizes: [usize; 2],
    },
}

#[derive(Clone, Default)]
struct Region {
    node: NodeId,
    squares: Range<usize>,
}

#[derive(Default)]
pub(super) struct Dissection {
    leaf_size: usize,
    stage: Stage,
    /// Each region's squares lie together.
    squares: Vec<Vertex>,
    waiting: Vec<Region>,
    region: Region,
    visits: Vec<Visit>,
    tallies: Vec<[Tally; 4]>,
    choice: Choice,
    carvers: [Carver; 2],
    seam: Vec<u16>,
    separator: Vec<Vertex>,
}

impl Dissection {
    /// Regions of at most `leaf_size` squares are not cut.
    pub fn new(leaf_size: usize) -> Self {
        Self { leaf_size, ..Self::default() }
    }

    /// The tree starts empty.
    pub fn advance(&mut self, tree: &mut Tree, moves: &impl Moves) -> Result<Advance> {
        match self.stage {
            Stage::List => self.list_row(tree, moves),
            Stage::NextRegion => self.take_region(tree),
            Stage::Search(search) => self.search(search, tree, moves),
            Stage::Carve => self.carve(tree, moves),
            Stage::Measure { next, sizes } => self.measure(next, sizes, tree, moves),
            Stage::Split { cut, next, sizes } => self.split(cut, next, sizes, tree, moves.size().1),
        }
    }

    fn list_row(&mut self, tree: &mut Tree, moves: &impl Moves) -> Result<Advance> {
        const ROOT: NodeId = TOP + 1;
        let (width, height) = moves.size();
        let y = (tree.places.len() / width as usize) as u32;
        if y == 0 {
            tree.places.clear_for(width as usize * height as usize)?;
            self.squares.clear_for(width as usize * height as usize)?;
        }
        for cell in (0..width).map(|x| Cell::new(x, y)) {
            if moves.is_wall(cell) {
                tree.places.push_reserved(Place::NOWHERE);
            } else {
                tree.places.push_reserved(Place::new(ROOT, UNSEEN));
                self.squares.push_reserved(Vertex::square(cell));
            }
        }
        if y + 1 == height {
            self.visits.clear_for(self.squares.len())?;
            self.tallies.try_fill((width + height) as usize, Default::default())?;
            tree.add_node(NO_NODE)?;
            tree.add_node(TOP)?;
            tree.node_mut(TOP).children[0] = ROOT;
            self.waiting.try_push(Region { node: ROOT, squares: 0..self.squares.len() })?;
            self.stage = Stage::NextRegion;
        }
        Ok(Advance::Worked(u64::from(width) / 2 + 1))
    }

    fn take_region(&mut self, tree: &mut Tree) -> Result<Advance> {
        let Some(region) = self.waiting.pop() else { return Ok(Advance::Done) };
        self.region = region;
        if self.region.squares.len() <= self.leaf_size {
            return self.make_leaf(tree);
        }
        self.visits.clear();
        self.choice = Choice::default();
        let seed = self.region.squares.start;
        let (least, most) = ([u16::MAX; 4], [0; 4]);
        self.stage = Stage::Search(Search { next: 0, level_end: 0, seed, least, most });
        Ok(Advance::Worked(1))
    }

    fn make_leaf(&mut self, tree: &mut Tree) -> Result<Advance> {
        let members = &self.squares[self.region.squares.clone()];
        if members.len() > MAX_LEAF_MEMBERS {
            return Ok(Advance::Declined);
        }
        self.stage = Stage::NextRegion;
        settle(tree, self.region.node, members, MAX_LEAF_MEMBERS - members.len())?;
        Ok(Advance::Worked(members.len() as u64 / 4 + 8))
    }

    fn search(&mut self, mut at: Search, tree: &mut Tree, moves: &impl Moves) -> Result<Advance> {
        let (node, total, height) = (self.region.node, self.region.squares.len(), moves.size().1);
        let (first, mut skipped) = (at.next, 0);
        while at.next < total.min(first + BATCH) && skipped < 16 * BATCH {
            if at.next == self.visits.len() {
                let square = self.squares[at.seed];
                (at.seed, skipped) = (at.seed + 1, skipped + 1);
                if tree.place(square) == Place::new(node, SEEN) {
                    continue;
                }
                self.choice.consider(
                    Cut::Level { first: at.next, end: at.next },
                    at.next,
                    0,
                    total,
                );
                self.discover(square.cell(), tree);
            }
            if at.next == at.level_end {
                at.level_end = self.visits.len();
                let cut = Cut::Level { first: at.next, end: at.level_end };
                self.choice.consider(cut, at.next, at.level_end - at.next, total);
            }
            let square = self.visits[at.next].square;
            let own = keys(square.cell(), height);
            let mut lows = own;
            each_neighbour(moves, square, |cell| {
                let place = tree.places[tree.index_of(cell)];
                if place.node() == node {
                    let keys = keys(cell, height);
                    for family in 0..4 {
                        lows[family] = lows[family].min(keys[family]);
                    }
                    if place.slot() == UNSEEN {
                        self.discover(cell, tree);
                    }
                }
            });
            self.visits[at.next].lows = lows;
            for family in 0..4 {
                self.tallies[usize::from(own[family])][family].keys += 1;
                self.tallies[usize::from(lows[family])][family].lows += 1;
                at.least[family] = at.least[family].min(own[family]);
                at.most[family] = at.most[family].max(own[family]);
            }
            at.next += 1;
        }
        self.stage = Stage::Search(at);
        let work = (at.next - first) as u64 * SQUARE_WORK + skipped as u64 / 4;
        Ok(Advance::Worked(work + if at.next < total { 0 } else { self.score_lines(at)? }))
    }

    fn discover(&mut self, cell: Cell, tree: &mut Tree) {
        let index = tree.index_of(cell);
        tree.places[index] = Place::new(self.region.node, SEEN);
        self.visits.push_reserved(Visit {
            square: Vertex::square(cell),
            lows: [0; 4],
            side_of_seam: Side::Before,
        });
    }

    /// Scores the straight cuts, and lays out bands for seams over the middle of the region.
    fn score_lines(&mut self, at: Search) -> Result<u64> {
        let (total, mut work) = (self.visits.len(), 0);
        let mut middles = [0..0, 0..0, 0..0, 0..0];
        for (family, middle) in middles.iter_mut().enumerate() {
            let (mut before, mut touching) = (0, 0);
            for key in at.least[family]..=at.most[family] {
                self.choice.consider(
                    Cut::Straight { family, key },
                    before,
                    touching - before,
                    total,
                );
                if 10 * before < 3 * total {
                    middle.start = key + 1;
                }
                if 10 * before <= 7 * total {
                    middle.end = key + 1;
                }
                let tally = std::mem::take(&mut self.tallies[usize::from(key)][family]);
                before += tally.keys as usize;
                touching += tally.lows as usize;
            }
            work += u64::from(at.most[family] - at.least[family]) / 2;
        }
        for (axis, carver) in self.carvers.iter_mut().enumerate() {
            let (keys, lines) = (middles[axis].clone(), at.least[1 - axis]..at.most[1 - axis] + 1);
            let is_worthwhile =
                self.choice.size > MIN_FOR_SEAMS && keys.len() * lines.len() <= 2 * total;
            carver.begin(if is_worthwhile {
                Band { axis, keys, lines }
            } else {
                Band::default()
            })?;
        }
        self.stage = Stage::Carve;
        Ok(work)
    }

    fn carve(&mut self, tree: &mut Tree, moves: &impl Moves) -> Result<Advance> {
        if let Some(carver) = self.carvers.iter_mut().find(|carver| !carver.is_done()) {
            carver.extend(moves, |cell| {
                tree.places[tree.index_of(cell)].node() == self.region.node
            })?;
            return Ok(Advance::Worked(2 * carver.band.keys.len() as u64 + 2));
        }
        let price = |carver: &Carver| {
            if carver.band.keys.is_empty() { u32::MAX } else { carver.best_end().0 }
        };
        if price(&self.carvers[1]) < price(&self.carvers[0]) {
            self.carvers.swap(0, 1);
        }
        if self.carvers[0].band.keys.is_empty() {
            return self.take_choice(tree);
        }
        self.carvers[0].trace(&mut self.seam)?;
        self.stage = Stage::Measure { next: 0, sizes: [0; 3] };
        Ok(Advance::Worked(self.seam.len() as u64))
    }

    fn measure(
        &mut self,
        next: usize,
        mut sizes: [usize; 3],
        tree: &mut Tree,
        moves: &impl Moves,
    ) -> Result<Advance> {
        let (band, total) = (&self.carvers[0].band, self.visits.len());
        let is_beyond = |cell: Cell| {
            let (key, line) = if band.axis == 0 { (cell.x, cell.y) } else { (cell.y, cell.x) };
            key >= self.seam[line as usize - usize::from(band.lines.start)].into()
        };
        let (stop, furthest) =
            (total.min(next + 2 * BATCH), self.seam.iter().fold(0, |a, &b| a.max(b)));
        for visit in &mut self.visits[next..stop] {
            let is_visit_beyond = is_beyond(visit.square.cell());
            let mut is_clear = is_visit_beyond;
            if is_clear && visit.lows[band.axis] < furthest {
                each_neighbour(moves, visit.square, |cell| {
                    is_clear &= tree.places[tree.index_of(cell)].node() != self.region.node
                        || is_beyond(cell);
                });
            }
            visit.side_of_seam = Side::new(is_visit_beyond, is_clear);
            sizes[visit.side_of_seam as usize] += 1;
        }
        if stop < total {
            self.stage = Stage::Measure { next: stop, sizes };
            return Ok(Advance::Worked((stop - next) as u64));
        }
        self.choice.consider(
            Cut::Seam,
            sizes[Side::Before as usize],
            sizes[Side::Separator as usize],
            total,
        );
        self.take_choice(tree)
    }

    /// Makes children for the best cut of all.
    fn take_choice(&mut self, tree: &mut Tree) -> Result<Advance> {
        let Some(cut) = self.choice.cut else { return self.make_leaf(tree) };
        let first_child = tree.nodes.len() as NodeId;
        let is_too_wide =
            self.choice.size.pow(2) / MAX_ENTRIES_PER_SQUARE as u64 > self.squares.len() as u64;
        if is_too_wide || first_child + 2 >= NO_NODE {
            return Ok(Advance::Declined);
        }
        tree.node_mut(self.region.node).children = [first_child, first_child + 1];
        for _ in 0..2 {
            tree.add_node(self.region.node)?;
        }
        self.separator.clear();
        self.stage = Stage::Split { cut, next: 0, sizes: [0; 2] };
        Ok(Advance::Worked(16))
    }

    /// Deals the squares to the two ends of the region's range. Each side then starts with a square
    /// far from the cut, which is a good seed for its own search.
    fn split(
        &mut self,
        cut: Cut,
        next: usize,
        mut sizes: [usize; 2],
        tree: &mut Tree,
        height: u32,
    ) -> Result<Advance> {
        let Region { node, squares: Range { start, end } } = self.region;
        let (children, stop) = (tree.node(node).children, self.visits.len().min(next + 8 * BATCH));
        for (order, visit) in (next..).zip(&self.visits[next..stop]) {
            let side = match cut {
                Cut::Level { first, end } => Side::new(order >= first, order >= end),
                Cut::Straight { family, key } => Side::new(
                    keys(visit.square.cell(), height)[family] >= key,
                    visit.lows[family] >= key,
                ),
                Cut::Seam => visit.side_of_seam,
            };
            if side == Side::Separator {
                self.separator.try_push(visit.square)?;
                continue;
            }
            let side = side as usize;
            self.squares[[start + sizes[0], end - 1 - sizes[1]][side]] = visit.square;
            sizes[side] += 1;
            let index = tree.index_of(visit.square.cell());
            tree.places[index] = Place::new(children[side], UNSEEN);
        }
        self.stage = Stage::Split { cut, next: stop, sizes };
        if stop == self.visits.len() {
            let size = self.separator.len();
            settle(tree, node, &self.separator, (size / 2 + 48).min(MAX_MEMBERS - size))?;
            self.waiting.try_push(Region { node: children[1], squares: end - sizes[1]..end })?;
            self.waiting
                .try_push(Region { node: children[0], squares: start..start + sizes[0] })?;
            self.stage = Stage::NextRegion;
        }
        Ok(Advance::Worked((stop - next) as u64 / 2 + 1))
    }
}

fn settle(tree: &mut Tree, id: NodeId, members: &[Vertex], room: usize) -> Result<()> {
    let node = tree.node_mut(id);
    node.front = try_copy(members)?;
    (node.member_count, node.room) = (members.len() as u16, room as u16);
    tree.seat_members(id);
    Ok(())
}
