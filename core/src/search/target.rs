//! What a search for one way is after: its goals, how near they seem, and whether they are cut off.

use super::goals::{Goals, RankedGoal};
use super::heuristic::Subgoals;
use super::reachability::{CutOffTest, Verdict};
use crate::base::limits::NO_WAY;
use crate::base::{Meter, Point, Result};
use crate::graph::MoveGraph;
use crate::map::Cell;
use crate::mover::GridView;

/// What is wanted of a search, besides its goals.
#[derive(Clone, Copy)]
pub(super) struct Problem {
    pub start: Point,
    /// For the way and its goal together.
    pub max_cost: u64,
    pub may_jump: bool,
    /// Label every cell of every cheapest way.
    pub wants_all_ties: bool,
}

impl Problem {
    pub fn from(start: Point) -> Self {
        Self { start, max_cost: NO_WAY, may_jump: true, wants_all_ties: false }
    }
}

/// A way that was found.
#[derive(Clone, Copy)]
pub(super) struct Found {
    pub goal: RankedGoal,
    /// Without the goal's own.
    pub cost: u64,
    pub storage: Storage,
}

impl Found {
    /// With the goal's own.
    pub fn total(&self) -> u64 {
        self.cost + u64::from(self.goal.cost)
    }

    /// The earlier goal wins a tie.
    pub fn beats(&self, other: Option<Self>) -> bool {
        other.is_none_or(|other| (self.total(), self.goal.rank) < (other.total(), other.goal.rank))
    }
}

/// Which solver's state holds the squares of a way that was found.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Storage {
    /// It walks as the metric says, between the jumps of the search on open ground.
    OpenGround,
    /// The labels of A*.
    Labels,
    /// The labels of the search under movement points.
    TurnLabels,
    /// The index's last meeting, or the search that it guided.
    Index,
    /// The squares are listed already.
    Way,
}

/// What came of a solver that may give up.
pub(super) enum Outcome {
    Settled(Option<Found>),
    /// Another solver must answer.
    Undecided,
}

#[derive(Default)]
pub(super) struct Target {
    pub goals: Goals,
    pub subgoals: Subgoals,
    pub cut_off: CutOffTest,
}

impl Target {
    /// Makes ready to search for the goals. False if none can be reached. With `checks_goals` it
    /// drops those that are walls, or in another component.
    pub fn aim(
        &mut self,
        grid: GridView,
        graph: &MoveGraph,
        start: Cell,
        checks_goals: bool,
        meter: &mut Meter,
    ) -> Result<bool> {
        let Self { goals, subgoals, cut_off } = self;
        if graph.is_wall(start) {
            return Ok(false);
        }
        cut_off.begin(grid, graph, start);
        let components = grid.components();
        let is_possible = |goal: &RankedGoal| {
            let cell = graph.cell(goal.at);
            (cell == start || graph.may_end(cell)) && cut_off.may_reach(components, cell)
        };
        if checks_goals {
            goals.list.retain(is_possible);
        } else if !goals.list.iter().any(is_possible) {
            goals.list.clear();
        }
        if goals.list.is_empty()
            || cut_off.survey(grid, graph, &goals.list, meter)? == Verdict::CutOff
        {
            return Ok(false);
        }
        goals.build_table(meter)?;
        subgoals.aim(graph, start, &goals.list, meter)?;
        Ok(true)
    }
}
