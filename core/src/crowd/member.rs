//! What a crowd remembers of one unit.

use super::claim::Claim;
use super::collisions::{ONE_SQUARE, Size};
use super::ground::Ground;
use super::heading::Heading;
use super::ranking::Priority;
use super::route::Route;
use super::traffic::Traffic;
use super::{Unit, UnitFlags};
use crate::graph::MoveGraph;
use crate::map::Cell;

/// After so many ticks without progress, a unit settles beside any settled mate.
pub(super) const PATIENCE: u32 = 8;
/// After so many it settles among strangers too, if it is near enough.
pub(super) const LONG_PATIENCE: u32 = 32;
/// A unit keeps right for so many ticks after a stranger has pushed it.
const WARY_TICKS: u8 = 4;
/// A unit that has been busy for so many ticks on end is an obstacle to go round.
const LONG_BUSY: u8 = 16;

/// How far a unit has got with its order.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum Stage {
    /// It has no order.
    #[default]
    Idle,
    Marching,
    /// It is on a goal of its own, or has come to rest round one that it shares.
    Settled,
    /// It had settled in a group, and was pushed far away. It marches back, but counts as arrived.
    Strayed,
}

/// What a unit's turn in this tick has shown about it.
#[derive(Clone, Copy, Default)]
pub(super) struct Verdict {
    pub settles: bool,
    /// It is large, and settled mates block every move that is nearer.
    pub skirts: bool,
    /// A marching unit of another group has pushed it.
    pub is_jostled: bool,
    /// The place of its best move, if it marches.
    pub wish: Option<Cell>,
    pub has_one_cheapest: bool,
}

#[derive(Default)]
pub(super) struct Member {
    pub id: u64,
    pub cell: Cell,
    pub grid: u32,
    pub size: Size,
    pub flags: UnitFlags,
    pub is_on_wall: bool,
    busy_ticks: u8,

    pub stage: Stage,
    pub goal: Cell,
    /// How near the goal it can get, as the crow flies. It is cut off unless that is 0.
    pub shortfall: u64,
    /// The shortfall may have shrunk, and only a path of the unit's own can tell.
    pub doubts_shortfall: bool,
    /// The place that it may share with others: its goal or, if it is cut off from a goal that is
    /// its alone, the end of its way.
    pub rally: Cell,
    pub group: Option<u32>,
    pub route: Route,
    /// Where its latest route ended, unless its group has guided it since.
    pub end: Option<Cell>,

    /// `None` with no order, and until a new one is ranked.
    pub priority: Option<Priority>,
    pub has_been_on_goal: bool,
    /// The least that it has had left to go; `None` if its way has changed since.
    pub least_left: Option<u64>,
    /// The ticks since that last fell.
    pub stalled: u32,
    pub heading: Heading,
    /// For how many more ticks it keeps right.
    pub wariness: u8,
    /// It may step aside, to get round the settled mates before it.
    pub is_skirting: bool,
    pub claim: Option<Claim>,
    pub verdict: Verdict,
}

pub(super) fn size_of_unit(graph: &MoveGraph) -> Size {
    let (width, height) = graph.piece().size();
    (width as u8, height as u8)
}

impl Member {
    pub fn new(id: u64) -> Self {
        Self { id, ..Self::default() }
    }

    /// Takes over what the caller says of the unit. True if its group or priority may have changed.
    pub fn update(&mut self, unit: &Unit, graph: &MoveGraph, traffic: &mut Traffic) -> bool {
        let (cell, size) = (graph.cell(unit.at), size_of_unit(graph));
        let goal = unit.has_order().then(|| graph.cell(unit.goal));
        let is_new_order = goal != self.has_order().then_some(self.goal);
        let was_moved = std::mem::replace(&mut self.cell, cell) != cell;
        let is_changed = (self.grid, self.size) != (unit.grid, size);
        (self.grid, self.size, self.flags) = (unit.grid, size, unit.flags);
        (self.is_on_wall, self.verdict) = (graph.is_wall(cell), Verdict::default());
        self.busy_ticks =
            if unit.flags == UnitFlags::BUSY { self.busy_ticks.saturating_add(1) } else { 0 };
        if !(is_new_order || (goal.is_some() && (was_moved || is_changed))) {
            return false;
        }
        traffic.forget(&mut self.route);
        (self.shortfall, self.doubts_shortfall, self.end) = (0, false, None);
        (self.least_left, self.stalled, self.is_skirting) = (None, 0, false);
        self.claim = None;
        if is_new_order || was_moved {
            self.stage = if goal.is_some() { Stage::Marching } else { Stage::Idle };
        }
        if is_new_order {
            (self.goal, self.has_been_on_goal) = (goal.unwrap_or(cell), false);
            (self.priority, self.heading) =
                (None, Heading::towards(graph.shape().offset(cell, self.goal)));
        }
        true
    }

    pub fn has_order(&self) -> bool {
        self.stage != Stage::Idle
    }

    pub fn needs_way(&self) -> bool {
        self.has_order() && !self.is_on_wall
    }

    pub fn is_marching(&self) -> bool {
        matches!(self.stage, Stage::Marching | Stage::Strayed)
    }

    /// Whether it is sent to the same place as another.
    pub fn is_mate_of(&self, other: &Self) -> bool {
        self.has_order() && other.has_order() && self.rally == other.rally
    }

    pub fn is_large(&self) -> bool {
        self.size != ONE_SQUARE
    }

    pub fn squares(&self) -> u32 {
        u32::from(self.size.0) * u32::from(self.size.1)
    }

    /// Whether it is cut off from a goal that is its alone.
    pub fn is_guest(&self) -> bool {
        self.rally != self.goal
    }

    /// Whether it cannot move in this tick.
    pub fn is_fixed(&self) -> bool {
        self.is_on_wall || self.flags.intersects(UnitFlags::HOLD | UnitFlags::BUSY)
    }

    /// Whether it is likely to stay fixed, though it is not held.
    pub fn is_stranded(&self) -> bool {
        self.is_on_wall || self.busy_ticks >= LONG_BUSY
    }

    /// Whether a place is its goal, or serves as that since it is cut off.
    pub fn ends_on(&self, cell: Cell, graph: &MoveGraph) -> bool {
        match self.shortfall {
            0 => cell == self.goal,
            shortfall => graph.crow_distance(cell, self.goal) == shortfall,
        }
    }

    /// A unit that can now get nearer its goal has not arrived any more.
    pub fn set_shortfall(&mut self, shortfall: u64) {
        if std::mem::replace(&mut self.shortfall, shortfall) > shortfall {
            self.march();
        }
    }

    pub fn march(&mut self) {
        (self.stage, self.least_left, self.stalled) = (Stage::Marching, None, 0);
    }

    /// Takes its step, and updates its stage by its verdict. `ground` is its group's.
    pub fn step_to(&mut self, to: Cell, is_on_goal: bool, ground: Option<&Ground>) {
        let Verdict { settles, skirts, is_jostled, .. } = self.verdict;
        let is_jostled = is_jostled && self.cell != to;
        self.cell = to;
        self.wariness =
            if self.verdict.is_jostled { WARY_TICKS } else { self.wariness.saturating_sub(1) };
        let is_on = |ground: &Ground| ground.cost(to).is_some();
        match (self.stage, ground) {
            (Stage::Idle, _) => {}
            _ if is_on_goal => (self.stage, self.has_been_on_goal) = (Stage::Settled, true),
            _ if settles => self.stage = Stage::Settled,
            (Stage::Settled, None) => {
                self.march();
                (self.stalled, self.priority) = (1, None);
            }
            (Stage::Settled, Some(ground)) if is_jostled && !is_on(ground) => {
                self.march();
                self.stage = Stage::Strayed;
            }
            (Stage::Strayed, Some(ground)) if is_on(ground) => self.stage = Stage::Settled,
            _ => {}
        }
        self.is_skirting = (self.is_skirting || skirts)
            && self.is_marching()
            && (1..PATIENCE).contains(&self.stalled);
    }

    /// Notes what it had left to go before a tick, and has after it.
    pub fn note_progress(&mut self, before: u64, after: u64) {
        if after < *self.least_left.get_or_insert(before) {
            (self.least_left, self.stalled) = (Some(after), 0);
        } else if !self.is_fixed() {
            self.stalled = self.stalled.saturating_add(1);
        }
    }
}
