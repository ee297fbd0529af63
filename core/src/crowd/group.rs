//! Units of one grid that are sent to one place, and the costs that guide them there.
//!
//! Every group knows the [ground](super::ground) round its goal. A large one has a flow field of the
//! whole board too. The members of a small one follow routes of their own until they reach the ground.

use super::ground::Ground;
use super::moves::Moves;
use super::obstacles::Changes;
use super::scout::{Scout, free_places_near, is_solid_within};
use crate::base::limits::FIELD_NO_WAY;
use crate::base::{Grow, Meter, Result};
use crate::flow::Flow;
use crate::graph::{Marks, MoveGraph};
use crate::map::Cell;
use crate::mover::GridView;
use crate::search::Goal;

/// A field pays in time and memory once the members cover one in so many of the board's squares.
const SQUARES_PER_MEMBER: usize = 8192;
const LEAST_MEMBERS: usize = 8;

/// What the members of a group have in common.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub(super) struct GroupKey {
    pub rally: Cell,
    pub grid: u32,
    /// How near that place they can get, as the crow flies.
    pub shortfall: u64,
}

/// The next thing to bring up to date. Each step needs those before it.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
enum Work {
    #[default]
    ListEnds,
    /// So many ends have yet to be checked.
    CheckEnds(usize),
    Survey,
    Mend,
    None,
}

#[derive(Default)]
pub(super) struct Group {
    pub key: GroupKey,
    /// How many squares its members cover. With 0 the group is not in use.
    pub own_squares: usize,
    /// How many are covered by all that share its goal, on any grid.
    pub all_squares: usize,
    /// The shortfall of the last member that turned out not to belong here.
    pub likely_shortfall: Option<u64>,
    /// The goal, or the places that serve as it.
    ends: Vec<Goal>,
    pub ground: Ground,
    flow: Option<Flow>,
    /// Whether the flow has been found once.
    has_field: bool,
    work: Work,
    /// How many members had their only cheapest move in each direction, in the last tick and so far
    /// in this one. Members with a choice go the same way, so that the group wheels as one. If each
    /// turned only when it had to, they would all turn onto one line.
    pub wheeling: [u32; 8],
    pub next_wheeling: [u32; 8],
}

impl Group {
    /// Takes the group out of use, but keeps its small allocations for the next.
    pub fn retire(&mut self) {
        self.ground.clear();
        self.wheeling = [0; 8];
        (self.flow, self.has_field, self.work) = (None, false, Work::ListEnds);
    }

    /// The cost from a place to the goal, if the group knows it.
    pub fn cost(&self, cell: Cell, index: usize) -> Option<u64> {
        match self.field() {
            Some(flow) => {
                Some(flow.costs()[index]).filter(|&cost| cost != FIELD_NO_WAY).map(u64::from)
            }
            None => self.ground.cost(cell),
        }
    }

    /// The next place of a cheapest way to the goal. On the goal, that is the goal itself.
    pub fn next(&self, from: Cell, graph: &MoveGraph) -> Option<Cell> {
        match self.field() {
            Some(flow) => flow.next(graph.point(from)).map(|step| graph.cell(step.at)),
            None => self.ground.next(from),
        }
    }

    /// With a field, a place without a cost has no way to the goal.
    pub fn field(&self) -> Option<&Flow> {
        self.flow.as_ref().filter(|_| self.has_field)
    }

    /// What the dearest place costs that the units would cover, if they were packed round the goal.
    pub fn rim(&self) -> u64 {
        let places = self.ground.places();
        places.get(self.all_squares - 1).or(places.last()).map_or(0, |&(cost, _)| cost)
    }

    /// A group keeps its field down to half the size at which it gets one.
    pub fn is_large(&self, area: usize) -> bool {
        let least = LEAST_MEMBERS.max(area / SQUARES_PER_MEMBER);
        self.own_squares >= if self.flow.is_some() { least / 2 } else { least }
    }

    pub fn note(&mut self, changes: &Changes) {
        let is_near = self.ground.bounds().is_none_or(|bounds| changes.touch(bounds));
        let work = if is_near || self.key.shortfall > 0 { Work::ListEnds } else { Work::Mend };
        self.work = self.work.min(work);
    }

    /// Notes what a new number of members calls for.
    pub fn note_size(&mut self, area: usize) {
        if !self.ground.suits(self.all_squares) {
            self.work = self.work.min(Work::Survey);
        }
        if self.is_large(area) != self.flow.is_some() {
            self.work = self.work.min(Work::Mend);
        }
    }

    pub fn is_up_to_date(&self) -> bool {
        self.work == Work::None
    }

    /// It may pause.
    pub fn update(
        &mut self,
        grid: GridView,
        marks: &mut Marks,
        (scout, moves): (&mut Scout, &mut Moves),
        meter: &mut Meter,
    ) -> Result<()> {
        loop {
            self.work = match self.work {
                Work::ListEnds => self.list_ends(&grid.marked_graph(marks, meter)?, meter)?,
                Work::CheckEnds(0) => Work::Survey,
                Work::CheckEnds(left) => {
                    // An end that leads nearer still is the end of nobody's way.
                    let between = (grid.shape()?.cell(self.ends[left - 1].at), self.key.rally);
                    if scout.shortfall(grid, marks, between, meter)? < self.key.shortfall {
                        self.ends.remove(left - 1);
                    }
                    Work::CheckEnds(left - 1)
                }
                Work::Survey => {
                    let graph = &grid.marked_graph(marks, meter)?;
                    self.ground.survey(graph, &self.ends, self.all_squares, moves, meter)?;
                    Work::Mend
                }
                Work::Mend => self.mend(grid, marks, scout, meter).map(|()| Work::None)?,
                Work::None => return Ok(()),
            };
        }
    }

    fn list_ends(&mut self, graph: &MoveGraph, meter: &mut Meter) -> Result<Work> {
        let GroupKey { rally, shortfall, .. } = self.key;
        self.ends.clear();
        for cell in free_places_near(graph, rally, shortfall) {
            meter.spend(1)?;
            if graph.crow_distance(cell, rally) == shortfall {
                self.ends.try_push(graph.point(cell).into())?;
            }
        }
        Ok(Work::CheckEnds(if is_solid_within(graph, rally, shortfall) {
            0
        } else {
            self.ends.len()
        }))
    }

    fn mend(
        &mut self,
        grid: GridView,
        marks: &mut Marks,
        scout: &mut Scout,
        meter: &mut Meter,
    ) -> Result<()> {
        if self.ends.is_empty() || !self.is_large(grid.shape()?.area()) {
            (self.flow, self.has_field) = (None, false);
            return Ok(());
        }
        scout.mend(self.flow.get_or_insert_default(), grid, marks, &self.ends, meter)?;
        self.has_field = true;
        Ok(())
    }
}
