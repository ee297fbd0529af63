//! The cheapest way from one square to the best of some goals, by whichever solver suits.

use super::best_first::{BestFirst, Heuristic, Visit};
use super::goals::{Goals, Ranked};
use super::heuristic::Beacons;
use super::jump_points::JumpPoints;
use super::line::{Line, LineDrawer};
use super::open::Walk;
use super::reachability::{self, Verdict};
use super::{Pathfinder, Scratch, Solvers};
use crate::base::limits::NO_WAY;
use crate::base::{Meter, Point, Result};
use crate::graph::MoveGraph;
use crate::map::{Cell, Wormholes};

/// With more goals than this, they are not each checked before the search.
const CHECKED_GOALS: usize = 64;

/// What is wanted of a search for the scratch memory's goals.
#[derive(Clone, Copy)]
pub(super) struct Quest {
    pub start: Point,
    /// For the way and its goal together.
    pub max_cost: u64,
    pub may_jump: bool,
    /// Label every cell of every cheapest way, by the general search.
    pub wants_all_ties: bool,
}

impl Quest {
    pub fn from(start: Point) -> Self {
        Self { start, max_cost: NO_WAY, may_jump: true, wants_all_ties: false }
    }
}

/// A way that was found.
#[derive(Clone, Copy)]
pub(super) struct Found {
    pub goal: Ranked,
    /// Without the goal's own.
    pub cost: u64,
    pub kept_in: Keeping,
}

/// Where a way's squares can be read.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Keeping {
    /// It walks as the metric says, between the portal search's jumps.
    Jumps,
    Labels,
    /// The index's last meeting.
    Index,
    Way,
}

/// What a search has found so far.
pub(super) struct Progress {
    best: Option<Found>,
    /// The work that it may still do before it gives way to the index, and whether it has.
    pub patience: u64,
    pub has_lost_patience: bool,
}

impl Default for Progress {
    fn default() -> Self {
        Self { best: None, patience: u64::MAX, has_lost_patience: false }
    }
}

impl Found {
    fn rank(&self) -> (u64, u32) {
        (self.cost + u64::from(self.goal.cost), self.goal.rank)
    }
}

impl Pathfinder<'_, '_> {
    /// The cheapest way between two squares of the board.
    #[inline]
    pub(super) fn solve_for(&mut self, start: Point, end: Point) -> Result<Option<Found>> {
        self.scratch.get()?.goals.set_one(end)?;
        self.solve(Quest::from(start))
    }

    /// It may pause, and may drop goals that cannot be the best.
    pub(super) fn solve(&mut self, quest: Quest) -> Result<Option<Found>> {
        if self.is_open && !quest.wants_all_ties {
            return self.solve_open(quest);
        }
        let graph = &self.graph()?;
        let wormholes =
            Some(self.grid.wormhole_index()).filter(|all| quest.may_jump && !all.is_empty());
        let is_resuming = self.meter.take_resumption();
        if !is_resuming {
            self.meter.spend(1)?;
            if !self.set_out(graph, wormholes, quest)? {
                return Ok(None);
            }
            if let Some(found) = self.walk_straight(graph, quest)? {
                self.planner.last = Solvers::FORMULA;
                return Ok(Some(found));
            }
        }
        if self.grid.index.is_usable() {
            return self.solve_prepared(graph, quest, is_resuming);
        }
        if let (&[goal], false) = (&self.scratch.get()?.goals.list[..], quest.wants_all_ties)
            && let Some(solver) =
                self.planner.field_for_way(self.grid, graph, quest.start.gap(goal.at))
        {
            return self.solve_by_field(graph, (quest, goal, solver), is_resuming);
        }
        self.search(graph, quest, is_resuming)
    }

    /// Leaves the way's squares where [`Keeping::Way`] says, if they are in the labels or the index.
    pub(super) fn trace(&mut self, found: Found) -> Result<Found> {
        if found.kept_in == Keeping::Index {
            assert!(self.unpack(&self.graph()?)?, "a current index knows only legal ways");
            return Ok(Found { kept_in: Keeping::Way, ..found });
        }
        if found.kept_in != Keeping::Labels {
            return Ok(found);
        }
        let (graph, Scratch { way, best_first, .. }) = (self.graph()?, self.scratch.get()?);
        way.trace(
            &graph,
            self.grid.wormhole_index(),
            best_first,
            graph.cell(found.goal.at),
            self.meter,
        )?;
        self.straighten_guided_way(&graph)?;
        Ok(Found { kept_in: Keeping::Way, ..found })
    }

    fn solve_open(&mut self, Quest { start, max_cost, .. }: Quest) -> Result<Option<Found>> {
        let Scratch { goals, portals, .. } = self.scratch.get()?;
        if goals.list.len() > 1 {
            let mut best = (NO_WAY, goals.list[0]);
            let ends = goals.list.iter().map(|goal| goal.at);
            portals.each_cost(self.grid, start, ends, self.meter, |nth, cost| {
                let total = cost.saturating_add(goals.list[nth].cost.into());
                best = if total < best.0 { (total, goals.list[nth]) } else { best };
            })?;
            goals.keep_only(best.1);
        }
        let Some(&goal) = goals.list.first() else { return Ok(None) };
        self.meter.spend(1)?;
        let cost = portals.solve(self.grid, start, goal.at, self.meter)?;
        Ok(cost
            .map(|cost| Found { goal, cost, kept_in: Keeping::Jumps })
            .filter(|it| it.rank().0 <= max_cost))
    }

    /// Makes the goals and the heuristic ready. False if no goal can be reached.
    pub(super) fn set_out(
        &mut self,
        graph: &MoveGraph,
        wormholes: Option<&Wormholes>,
        quest: Quest,
    ) -> Result<bool> {
        let Scratch { goals, beacons, reach, progress, .. } = self.scratch.get()?;
        let start = graph.cell(quest.start);
        if graph.is_wall(start) {
            return Ok(false);
        }
        reach.begin(self.grid.components(), start, wormholes);
        let is_possible = |goal: &Ranked| {
            let cell = graph.cell(goal.at);
            (cell == start || graph.may_end(cell)) && reach.may_reach(self.grid.components(), cell)
        };
        if goals.list.len() <= CHECKED_GOALS {
            goals.list.retain(is_possible);
        } else if !goals.list.iter().any(is_possible) {
            goals.list.clear();
        }
        if goals.list.is_empty()
            || reach.survey(self.grid, graph, &goals.list, self.meter)? == Verdict::CutOff
        {
            return Ok(false);
        }
        *progress = Progress::default();
        goals.build_table(self.meter)?;
        beacons.aim(graph, wormholes, start, &goals.list, self.meter)?;
        Ok(true)
    }

    /// The way along the straight line to the only goal, if it is clear and nothing can beat it.
    pub(super) fn walk_straight(
        &mut self,
        graph: &MoveGraph,
        quest: Quest,
    ) -> Result<Option<Found>> {
        let Scratch { goals, beacons, way, walk, portals, .. } = self.scratch.get()?;
        let (&[goal], true) = (&goals.list[..], self.planner.allows(Solvers::FORMULA)) else {
            return Ok(None);
        };
        let (start, end) = (graph.cell(quest.start), graph.cell(goal.at));
        let cost = graph.lower_bound(start, end);
        let total = cost.saturating_add(goal.cost.into());
        if quest.wants_all_ties
            || cost == NO_WAY
            || total > quest.max_cost.min(beacons.best(graph, start).0)
        {
            return Ok(None);
        }
        if self.planner.is_bare(self.features) {
            let (drawer, line) = (LineDrawer::of(self.grid), Line::new(quest.start, goal.at, cost));
            if Walk::suits(&drawer, &line) && walk.plan(&drawer, line, self.meter)? {
                portals.jumps.clear();
                return Ok(Some(Found { goal, cost, kept_in: Keeping::Jumps }));
            }
        }
        let is_drawn =
            way.draw(graph, self.grid.relaxed_metric(), (start, end), cost, self.meter)?;
        Ok(is_drawn.then_some(Found { goal, cost, kept_in: Keeping::Way }))
    }

    pub(super) fn search(
        &mut self,
        graph: &MoveGraph,
        quest: Quest,
        is_resuming: bool,
    ) -> Result<Option<Found>> {
        let wormholes = Some(self.grid.wormhole_index()).filter(|_| quest.may_jump);
        let Scratch { goals, beacons, best_first, reach, progress, .. } = self.scratch.get()?;
        let (grid, start) = (self.grid, graph.cell(quest.start));
        let mut search = BestFirst::new(best_first, graph, wormholes, beacons, self.meter);
        if !is_resuming {
            search.begin(start, quest.max_cost)?;
        }
        self.planner.last = if quest.wants_all_ties {
            Solvers::GENERAL
        } else {
            self.planner.for_way(grid, graph, goals.list.len())
        };
        let mut run = Run { goals, reach, progress, grid, wants_all_ties: quest.wants_all_ties };
        match grid.stops().filter(|_| self.planner.last == Solvers::JUMP_POINTS) {
            Some(stops) => {
                let jump_points = JumpPoints::new(graph, stops, start, &goals.list);
                run.until_done(&mut search, |search, visit| jump_points.expand(search, visit))
            }
            None => run.until_done(&mut search, |search, visit| search.expand(visit)),
        }
    }
}

/// A heuristic that can forget goals which no longer matter.
pub(super) trait GoalHeuristic: Heuristic {
    /// Forgets the goals from this rank on, where that is easy.
    fn keep_before(&mut self, _rank: u32) {}
}

impl GoalHeuristic for &mut Beacons {
    fn keep_before(&mut self, rank: u32) {
        Beacons::keep_before(self, rank);
    }
}

/// Watches a search for the best goal, and for a proof that there is none.
pub(super) struct Run<'a> {
    pub goals: &'a Goals,
    pub reach: &'a mut reachability::Memory,
    pub progress: &'a mut Progress,
    pub grid: &'a crate::grid::Grid,
    pub wants_all_ties: bool,
}

impl Run<'_> {
    #[inline(never)]
    pub fn until_done<'a, 'm, H: GoalHeuristic>(
        &mut self,
        search: &mut BestFirst<'a, 'm, H>,
        mut expand: impl FnMut(&mut BestFirst<'a, 'm, H>, Visit) -> Result<()>,
    ) -> Result<Option<Found>> {
        let deadline = search.meter.spent().saturating_add(self.progress.patience);
        let pause = |run: &mut Self, meter: &Meter| {
            run.progress.patience = deadline.saturating_sub(meter.spent())
        };
        while let Some(visit) = search.next().inspect_err(|_| pause(self, search.meter))? {
            if search.meter.spent() > deadline {
                self.progress.has_lost_patience = true;
                break;
            }
            if let Some(goal) = self.goals.at(search.graph, visit.cell)
                && self.is_last_arrival(search, visit, goal)
            {
                break;
            }
            if self.reach.is_due() && self.is_cut_off(search)? {
                break;
            }
            if self.progress.best.is_none_or(|best| may_tie(search, visit.cell, visit.cost(), best))
            {
                expand(search, visit)?;
            }
        }
        Ok(self.progress.best)
    }

    fn is_cut_off<H: Heuristic>(&mut self, search: &mut BestFirst<H>) -> Result<bool> {
        let is_labelled = |cell| search.memory.label(search.graph, cell).is_some();
        Ok(self.progress.best.is_none()
            && self.reach.work(
                self.grid,
                search.graph,
                &self.goals.list,
                is_labelled,
                search.meter,
            )? == Verdict::CutOff)
    }

    /// Notes a way to a goal, and says whether no other can be better.
    #[cold]
    fn is_last_arrival<H: GoalHeuristic>(
        &mut self,
        search: &mut BestFirst<H>,
        visit: Visit,
        goal: Ranked,
    ) -> bool {
        let found = Found { goal, cost: visit.cost(), kept_in: Keeping::Labels };
        let (total, is_better) =
            (found.rank().0, self.progress.best.is_none_or(|best| found.rank() < best.rank()));
        if !is_better || total > search.max_cost() || !search.graph.may_stop(visit.index) {
            return false;
        }
        self.progress.best = Some(found);
        search.limit_cost(total);
        if self.wants_all_ties || total > search.least_cost() {
            return false;
        }
        // Only an earlier goal at the same total can still win.
        search.heuristic.keep_before(goal.rank);
        goal.rank == self.goals.list[0].rank
    }
}

#[cold]
fn may_tie<H: Heuristic>(search: &mut BestFirst<H>, cell: Cell, cost: u64, best: Found) -> bool {
    search.heuristic.estimate(search.graph, cell).0.saturating_add(cost) <= best.rank().0
}
