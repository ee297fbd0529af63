//! The index of a prepared grid: a separator tree with dense tables of costs. It is a customizable
//! contraction hierarchy whose nodes are whole separators. `docs/index.md` has the overview.
//!
//! It knows no rules, only the arcs that [`Moves`] gives. Building and mending are the same pass, a
//! sequence of short steps with all their state in the [`Index`], so either can stop anywhere.

mod arcs;
mod bits;
mod budget;
mod climb;
mod cost_map;
mod dissection;
mod fill;
mod hubs;
mod kernels;
mod leaf;
mod portals;
mod query;
mod repair;
mod rules;
mod seam;
mod table;
#[cfg(test)]
mod tests;
mod tree;
mod unpack;

pub(crate) use arcs::{FAR, Gate, Moves, Vertex};
pub(crate) use climb::View;
pub(crate) use cost_map::CostMap;
pub(crate) use query::{Meeting, Query};
pub(crate) use rules::Rules;

use crate::base::{Grow, Lazy, Meter, Point, Rect, Result};
use crate::map::Cell;
use bits::Bits;
use dissection::Dissection;
use fearless_simd::Level;
use fill::{Fill, Site};
use repair::Backlog;
use tree::{NodeId, Tree};

/// The work of listing one square's moves.
const SQUARE_WORK: u64 = 4;
/// Once edits have covered one in so many squares, the tree is made anew.
const MAX_EDITED: u64 = 8;
/// Where no tree was of use, another is tried once edits have covered one in so many squares.
const EDITED_FOR_A_RETRY: u64 = 64;

/// What a step did.
enum Advance {
    /// So much work, and there may be more to do.
    Worked(u64),
    /// Nothing was left.
    Done,
    /// It found that this tree will not do.
    Declined,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
enum Phase {
    /// There is no tree, and none was tried.
    #[default]
    Absent,
    /// There is no tree, since none helps that fits in so many bytes.
    Declined(u64),
    Dissect,
    Portals,
    Repair,
    Shape,
    Fill,
    Ready,
}

/// What was edited since a pass began.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
struct Edits {
    squares: u64,
    may_be_cheaper: bool,
    has_jumps: bool,
}

/// Scratch memory that lasts for one pass.
#[derive(Default)]
struct Work {
    dissection: Dissection,
    border: Vec<Vertex>,
    fill: Fill,
}

#[derive(Default)]
pub(crate) struct Index {
    tree: Tree,
    phase: Phase,
    bytes: u64,
    /// How many [sacrifices](budget::shed) were made, and the limit that asked for the last.
    sacrifices: usize,
    tight_limit: u64,
    /// The squares that no repair has seen since they were edited.
    edited: Bits,
    /// The edits that wait for the next pass, and those that this one takes in.
    waiting: Edits,
    taken: Edits,
    backlog: Backlog,
    /// Whether this pass made the tree, and whether it changed any front.
    is_new: bool,
    is_reshaped: bool,
    work: Lazy<Work>,
    /// For the planner: how many squares a scan of jump point search runs on average.
    pub mean_scan: u32,
}

/// What edits tell it.
impl Index {
    /// Notes a box of cells that holds both ends of every move that has changed.
    pub fn note_edit(&mut self, cells: Rect, may_be_cheaper: bool) {
        if self.phase == Phase::Absent {
            return;
        }
        let cell = |at: Point| Cell::new(at.x as u32, at.y as u32);
        let (min, max) = (cell(cells.min), cell(cells.max));
        self.waiting.may_be_cheaper |= may_be_cheaper;
        self.waiting.squares += u64::from(max.x - min.x + 1) * u64::from(max.y - min.y + 1);
        if !matches!(self.phase, Phase::Declined(_)) {
            for y in min.y..=max.y {
                let first = self.tree.index_of(Cell::new(min.x, y));
                (first..=first + (max.x - min.x) as usize).for_each(|at| self.edited.insert(at));
            }
        }
    }

    /// Notes that wormholes were added, or else removed.
    pub fn note_wormholes(&mut self, are_added: bool) {
        self.waiting.has_jumps = true;
        self.waiting.may_be_cheaper |= are_added;
    }

    /// Takes in a network's new fare at once, since the tables hold only the costs of walks.
    pub fn note_fare(&mut self, network: u32, fare: u32) {
        self.tree.portals.set_fare(network, fare);
    }

    /// The copy repeats the work on a node that was half done, or all of a dissection.
    pub fn try_clone(&self) -> Result<Self> {
        if self.phase == Phase::Dissect {
            return Ok(Self::default());
        }
        Ok(Self {
            tree: self.tree.try_clone()?,
            edited: self.edited.try_clone()?,
            backlog: self.backlog.try_clone()?,
            work: Lazy::default(),
            ..*self
        })
    }
}

/// What queries read.
impl Index {
    /// The tree, which [is usable](Self::is_usable).
    pub fn view<'a, M>(&'a self, moves: &'a M) -> View<'a, M> {
        View { level: Level::new(), tree: &self.tree, moves }
    }

    /// Whether there is a tree, and none of its costs is above the grid's.
    pub fn is_usable(&self) -> bool {
        let may_overstate = self.waiting.may_be_cheaper || self.taken.may_be_cheaper;
        !(may_overstate || matches!(self.phase, Phase::Absent | Phase::Declined(_)))
    }

    /// Whether its costs are the grid's.
    pub fn is_current(&self) -> bool {
        self.phase == Phase::Ready && self.waiting == Edits::default()
    }
}

/// What one call to prepare works with.
pub(crate) struct Task<'a, M> {
    pub moves: &'a M,
    pub max_bytes: u64,
    /// Regions of up to so many squares are leaves.
    pub leaf_size: usize,
    pub level: Level,
}

fn area(moves: &impl Moves) -> u64 {
    u64::from(moves.size().0) * u64::from(moves.size().1)
}

/// Building and mending.
impl Index {
    /// Forgets a tree, or the finding that none will do, if that no longer holds.
    pub fn review(&mut self, moves: &impl Moves, max_bytes: u64) {
        let is_outgrown = match self.phase {
            Phase::Declined(limit) => {
                let is_changed = self.waiting.squares > area(moves) / EDITED_FOR_A_RETRY;
                max_bytes > limit || self.waiting.has_jumps || is_changed
            }
            _ => {
                let may_afford_more = self.sacrifices > 0 && max_bytes / 5 > self.tight_limit / 4;
                let has_lost_symmetry = self.tree.is_symmetric && !moves.is_symmetric();
                may_afford_more || has_lost_symmetry || budget::least_bytes(area(moves)) > max_bytes
            }
        };
        if is_outgrown {
            *self = Self::default();
        }
    }

    /// After a [review](Self::review), works until the tree is current, or known not to help or fit.
    /// A refused allocation drops it.
    pub fn work_on<M: Moves>(&mut self, task: &Task<M>, meter: &mut Meter) -> Result<()> {
        if self.phase == Phase::Ready && self.bytes > task.max_bytes {
            self.phase = Phase::Fill;
        }
        // Work is charged once it is done, so that the least effort still gets further.
        while !(self.is_current() || matches!(self.phase, Phase::Declined(_))) {
            meter.spend(self.advance(task).inspect_err(|_| *self = Self::default())?)?;
        }
        Ok(())
    }

    /// Takes one step and gives its work.
    fn advance<M: Moves>(&mut self, task: &Task<M>) -> Result<u64> {
        let advance = match self.phase {
            Phase::Ready if self.waiting.squares <= area(task.moves) / MAX_EDITED => {
                (self.taken, self.phase) = (std::mem::take(&mut self.waiting), Phase::Portals);
                return Ok(1);
            }
            Phase::Absent | Phase::Declined(_) | Phase::Ready => return self.begin(task),
            Phase::Dissect => self.dissect(task.moves)?,
            Phase::Portals => self.update_portals(task.moves)?,
            Phase::Repair => self.repair(task.moves)?,
            Phase::Shape => self.shape(task.moves)?,
            Phase::Fill => self.fill(task)?,
        };
        if let Advance::Worked(work) = advance {
            return Ok(work);
        }
        // If the tree failed because of edits, a new one may still do. If it failed while new, none will.
        let is_spoilt = !self.is_new || matches!(self.phase, Phase::Portals | Phase::Repair);
        let phase = if is_spoilt { Phase::Absent } else { Phase::Declined(task.max_bytes) };
        *self = Self { phase, ..Self::default() };
        Ok(1)
    }

    /// Drops the tree, and starts on a new one unless it is plain that none will do.
    fn begin<M: Moves>(&mut self, task: &Task<M>) -> Result<u64> {
        *self = Self { phase: Phase::Declined(task.max_bytes), ..Self::default() };
        let (width, height) = task.moves.size();
        if width.max(height) > arcs::LONGEST_SIDE
            || budget::least_bytes(area(task.moves)) > task.max_bytes
        {
            return Ok(1);
        }
        let Some(portals) = self.tree.portals.updated(task.moves)? else { return Ok(1) };
        self.edited = Bits::new(area(task.moves) as usize)?;
        self.work.get()?.dissection = Dissection::new(task.leaf_size);
        self.tree.width = width;
        self.tree.is_symmetric = task.moves.is_symmetric() && !portals.has_one_way;
        self.taken = Edits { squares: 0, may_be_cheaper: true, has_jumps: true };
        (self.phase, self.is_new) = (Phase::Dissect, true);
        Ok(8 * portals.len() as u64 + 1)
    }

    fn dissect(&mut self, moves: &impl Moves) -> Result<Advance> {
        let dissection = &mut self.work.get()?.dissection;
        let advance = dissection.advance(&mut self.tree, moves)?;
        let Advance::Done = advance else { return Ok(advance) };
        *dissection = Dissection::default();
        let mut nodes = Vec::new();
        nodes.clear_for(self.tree.nodes.len())?;
        nodes.try_extend(self.tree.nodes.drain(..))?;
        self.tree.nodes = nodes;
        (self.backlog, self.phase) = (Backlog::of_all(&self.tree)?, Phase::Portals);
        Ok(Advance::Worked(4 * self.tree.nodes.len() as u64))
    }

    fn update_portals(&mut self, moves: &impl Moves) -> Result<Advance> {
        if !self.taken.has_jumps {
            self.phase = Phase::Repair;
            return Ok(Advance::Worked(0));
        }
        let advance =
            repair::update_portals(&mut self.tree, moves, &mut self.edited, &mut self.backlog)?;
        if let Advance::Worked(_) = advance {
            (self.phase, self.is_reshaped) = (Phase::Repair, true);
        }
        Ok(advance)
    }

    fn repair(&mut self, moves: &impl Moves) -> Result<Advance> {
        let Some(square) = self.edited.greatest() else {
            self.phase = Phase::Shape;
            return Ok(Advance::Worked(1));
        };
        self.edited.remove(square);
        repair::repair_square(&mut self.tree, moves, square, &mut self.backlog)
    }

    fn shape(&mut self, moves: &impl Moves) -> Result<Advance> {
        if let Some(id) = self.backlog.unshaped.greatest() {
            self.backlog.unshaped.remove(id);
            let (border, backlog) = (&mut self.work.get()?.border, &mut self.backlog);
            let advance = repair::shape_node(&mut self.tree, moves, id as NodeId, border, backlog)?;
            self.is_reshaped |= self.tree.nodes[id].table.is_missing();
            return Ok(advance);
        }
        self.phase = Phase::Fill;
        if !std::mem::take(&mut self.is_reshaped) {
            return Ok(Advance::Worked(1));
        }
        budget::guess_widths(&mut self.tree, moves)?;
        self.bytes = budget::bytes(&self.tree);
        Ok(Advance::Worked(2 * self.tree.nodes.len() as u64))
    }

    fn fill<M: Moves>(&mut self, task: &Task<M>) -> Result<Advance> {
        let fill = &mut self.work.get()?.fill;
        if self.bytes > task.max_bytes && fill.is_between_nodes() {
            let Some(saved) = budget::shed(&mut self.tree, self.sacrifices)? else {
                return Ok(Advance::Declined);
            };
            (self.bytes, self.tight_limit) = (self.bytes - saved, task.max_bytes);
            self.sacrifices += 1;
            return Ok(Advance::Worked(4 + saved / 256));
        }
        let Some(id) = self.backlog.stale.greatest() else {
            (self.phase, self.is_new, self.taken) = (Phase::Ready, false, Edits::default());
            self.work = Lazy::default();
            return Ok(Advance::Worked(0));
        };
        let site =
            Site { level: task.level, tree: &self.tree, moves: task.moves, id: id as NodeId };
        let advance = fill.advance(&site, &mut self.backlog.stale)?;
        let Advance::Done = advance else { return Ok(advance) };
        let node = &mut self.tree.nodes[id];
        self.bytes -= budget::content_bytes(node);
        fill.commit(node);
        self.bytes += budget::content_bytes(node);
        self.backlog.stale.remove(id);
        Ok(Advance::Worked(4))
    }
}

/// A fallible `Vec::insert`.
fn insert<T: Copy>(items: &mut Vec<T>, index: usize, item: T) -> Result<()> {
    let length = items.len();
    items.try_push(item)?;
    items.copy_within(index..length, index + 1);
    items[index] = item;
    Ok(())
}
