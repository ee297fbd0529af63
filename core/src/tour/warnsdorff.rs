//! Warnsdorff's rule, for small boards: move to the square with the fewest onward moves.
//!
//! The seed breaks ties. A piece that is stuck is freed by Pósa's rotation: if the last square is
//! one leap from an earlier one, reversing the path after that square gives it a new end.

use super::graph::{Cell, Goal, Graph};
use super::task::colour;
use super::watch::{TourCandidate, TourEvent, TourMethod, Watcher};
use crate::base::{Grow, Meter, Result, Rng};
use crate::piece::MAX_LEAPS;

/// Larger boards get stuck too often, and each rotation costs too much.
const MOST_CELLS: usize = 1 << 13;
/// The rotations allowed before the board is left to a stronger method.
const MOST_REPAIRS: usize = 96;

/// A cell's key is its rank, a random byte and the cell itself, so the least key is the move.
const ONE_MOVE: u32 = 1 << 24;
const CELL_BITS: u32 = 0xffff;
/// The key of a cell that is not to be visited. Its neighbours cannot count it down to `TAKEN`.
const SEALED: u32 = 0xff * ONE_MOVE;
const TAKEN: u32 = 0x80 * ONE_MOVE;

#[derive(Debug, Default)]
pub(super) struct Warnsdorff {
    ranks: Vec<u8>,
    keys: Vec<u32>,
}

/// One attempt at a tour.
struct Walk<'a> {
    graph: &'a Graph,
    keys: &'a mut [u32],
    /// The squares in order; those from `length` on are not chosen yet.
    path: &'a mut [Cell],
    length: usize,
    /// The square that the last one must be a leap from.
    home: Option<Cell>,
}

impl Warnsdorff {
    /// Says whether it found a tour, which is then in `order`.
    pub fn tour(
        &mut self,
        graph: &Graph,
        start_colour: Option<bool>,
        order: &mut Vec<Cell>,
        rng: &mut Rng,
        watcher: &mut Watcher,
        meter: &mut Meter,
    ) -> Result<bool> {
        if graph.cell_count() > MOST_CELLS {
            return Ok(false);
        }
        watcher.tell(TourEvent::Method(TourMethod::Warnsdorff));
        self.rank(graph, rng, meter)?;
        let start =
            graph.goal().start().unwrap_or_else(|| self.pick_start(graph, start_colour, rng));
        order.try_fill(graph.squares(), start)?;
        let mut walk = Walk { graph, keys: &mut self.keys, path: order, length: 1, home: None };
        walk.keys[start as usize] = SEALED;
        watcher.tell(TourEvent::Start(graph.point(start)));
        match graph.goal() {
            Goal::PathBetween(_, finish) => walk.reserve(finish),
            Goal::Cycle(_) => walk.return_to(start),
            Goal::AnyPath | Goal::PathFrom(_) => {}
        }
        meter.spend(graph.squares() as u64 * graph.scan_cost())?;
        walk.complete(rng, watcher, meter)
    }

    fn rank(&mut self, graph: &Graph, rng: &mut Rng, meter: &mut Meter) -> Result<()> {
        graph.count_moves(&mut self.ranks, meter)?;
        let salt = rng.next();
        let (offset, factor) = ((salt >> 32) as u16, salt as u16 | 1);
        let keys = self.ranks.iter().zip(graph.openness()).enumerate();
        self.keys.clear();
        self.keys.try_extend(keys.map(|(cell, (&rank, is_open))| {
            let hash = (cell as u16).wrapping_mul(0x9e37).wrapping_add(offset);
            let noise = (hash ^ hash >> 7).wrapping_mul(factor) >> 8;
            let key = u32::from(rank) * ONE_MOVE + (u32::from(noise) << 16) + cell as u32;
            if is_open { key } else { SEALED }
        }))
    }

    /// A random square of the right colour; one with a single move if there is any.
    fn pick_start(&self, graph: &Graph, wanted: Option<bool>, rng: &mut Rng) -> Cell {
        let span = graph.span();
        let from = span.start + rng.below(span.len()) as Cell;
        let mut open = (from..span.end).chain(span.start..from).filter(|&cell| graph.is_open(cell));
        let dead_end = open.clone().find(|&cell| self.ranks[cell as usize] < 2);
        let fits = |&cell: &Cell| wanted.is_none_or(|wanted| colour(graph.point(cell)) == wanted);
        dead_end.or_else(|| open.find(fits)).expect("the start's colour is the commoner one")
    }
}

impl Walk<'_> {
    /// Keeps the last place of the path for `finish`.
    fn reserve(&mut self, finish: Cell) {
        let (last, rest) = std::mem::take(&mut self.path).split_last_mut().expect("two squares");
        (*last, self.path, self.home) = (finish, rest, Some(finish));
        self.keys[finish as usize] = SEALED;
    }

    /// The start stays an onward move of its neighbours, so that they tend to be left until last.
    fn return_to(&mut self, start: Cell) {
        self.home = Some(start);
        self.graph.neighbours(start).for_each(|cell| self.keys[cell as usize] += ONE_MOVE);
    }

    fn complete(
        &mut self,
        rng: &mut Rng,
        watcher: &mut Watcher,
        meter: &mut Meter,
    ) -> Result<bool> {
        let mut best = self.look_from(self.path[0], ONE_MOVE);
        let mut last_pivot = 0;
        for _ in 0..MOST_REPAIRS {
            self.advance(best, watcher);
            let end = self.path[self.length - 1];
            if self.length == self.path.len() && self.is_way_home(end) {
                return Ok(true);
            }
            meter.spend(4 * self.graph.scan_cost() + self.length as u64 / 16)?;
            let Some(pivot) = self.choose_pivot(last_pivot, rng) else { break };
            last_pivot = self.path[pivot];
            self.path[pivot + 1..self.length].reverse();
            let new_end = self.path[self.length - 1];
            if watcher.is_present() {
                let [stuck, pivot, end] = [end, last_pivot, new_end].map(|at| self.graph.point(at));
                watcher.tell(TourEvent::Repair { stuck, pivot, end });
            }
            best = self.look_from(new_end, 0);
        }
        Ok(false)
    }

    /// Moves to the square with key `best`, and on until the piece is stuck.
    fn advance(&mut self, best: u32, watcher: &mut Watcher) {
        let graph = self.graph;
        match <&[i32; 8]>::try_from(graph.steps()) {
            Ok(steps) if !graph.has_bars() && !watcher.is_present() => {
                self.advance_by(best, |walk, _, cell| {
                    let cells = steps.iter().map(|&step| cell.wrapping_add_signed(step));
                    least_key(walk.keys, cells, ONE_MOVE)
                });
            }
            _ => self.advance_by(best, |walk, from, cell| {
                if watcher.is_present() {
                    walk.report_move(from, cell, watcher);
                }
                walk.look_from(cell, ONE_MOVE)
            }),
        }
    }

    #[inline]
    fn advance_by(&mut self, mut best: u32, mut arrive: impl FnMut(&mut Self, Cell, Cell) -> u32) {
        let (mut length, mut from) = (self.length, self.path[self.length - 1]);
        while best < TAKEN {
            let cell = best & CELL_BITS;
            best = arrive(self, from, cell);
            self.keys[cell as usize] = SEALED;
            self.path[length] = cell;
            (length, from) = (length + 1, cell);
        }
        self.length = length;
    }

    /// The least key next to `cell`, after taking `lost` from each.
    fn look_from(&mut self, cell: Cell, lost: u32) -> u32 {
        least_key(self.keys, self.graph.neighbours(cell), lost)
    }

    /// The place in the path to rotate about: one that frees the piece, or else a random one.
    fn choose_pivot(&self, last_pivot: Cell, rng: &mut Rng) -> Option<usize> {
        let path = &self.path[..self.length];
        let mut best = None;
        for pivot in self.graph.neighbours(path[self.length - 1]) {
            let Some(place) = place_in(path, pivot) else { continue };
            if place + 2 == self.length {
                continue;
            }
            let end = path[place + 1];
            let frees = if self.length == self.path.len() {
                self.is_way_home(end)
            } else {
                self.graph.neighbours(end).any(|cell| self.keys[cell as usize] < TAKEN)
            };
            best = best.max(Some((frees, pivot != last_pivot, rng.next(), place)));
        }
        best.map(|(.., place)| place)
    }

    fn is_way_home(&self, end: Cell) -> bool {
        self.home.is_none_or(|home| self.graph.are_neighbours(end, home))
    }

    #[cold]
    fn report_move(&self, from: Cell, to: Cell, watcher: &mut Watcher) {
        let mut candidates = [TourCandidate::default(); MAX_LEAPS];
        let mut count = 0;
        for cell in self.graph.neighbours(from).filter(|&cell| self.keys[cell as usize] < TAKEN) {
            let rank = self.keys[cell as usize] / ONE_MOVE;
            candidates[count] = TourCandidate { at: self.graph.point(cell), rank };
            count += 1;
        }
        watcher
            .tell(TourEvent::Move { to: self.graph.point(to), candidates: &candidates[..count] });
    }
}

#[inline]
fn least_key(keys: &mut [u32], cells: impl Iterator<Item = Cell>, lost: u32) -> u32 {
    cells.fold(u32::MAX, |least, cell| {
        let key = &mut keys[cell as usize];
        *key -= lost;
        least.min(*key)
    })
}

/// `position` without its early exit, which vectorises.
fn place_in(path: &[Cell], cell: Cell) -> Option<usize> {
    let nth = path.iter().zip(1u32..).fold(0, |nth, (&at, n)| nth | if at == cell { n } else { 0 });
    (nth as usize).checked_sub(1)
}
