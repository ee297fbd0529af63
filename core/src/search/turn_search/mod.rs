//! The soonest way in a game of turns: A* over moments, each a cell and a [`Clock`].
//!
//! Where a turn may end, the earliest arrival beats every later one, since it can wait. So such a cell
//! has one label. On a pass-only cell a later arrival with more points left may get further, so it
//! keeps every arrival that no other beats in both. A network keeps its entries in the same way.
//!
//! Overspending makes the heuristic a lower bound but not a consistent one, so a cell may be expanded
//! again. It pauses only between expansions.

mod moments;
mod schedule;

use super::a_star::Attempt;
use super::best_first::Heuristic;
use super::heuristic::Subgoals;
use super::queue::Queue;
use super::reachability::Verdict;
use super::target::{Found, Problem, Storage, Target};
use super::way::{Way, Waypoint};
use super::way_finder::{Flood, Onward, Reached};
use super::{Direction, Jump};
use crate::base::limits::NO_WAY;
use crate::base::{Grow, Meter, Result, push_paced};
use crate::graph::{
    Allowance, Arc, Clock, Discount, Features, Gate, MoveGraph, MovementPoints, Visitor,
};
use crate::map::Cell;
use moments::{HIGHEST_KEY, MomentId, Moments};

#[derive(Default)]
pub(super) struct TurnSearch {
    moments: Moments,
    open: Queue<MomentId>,
    gates: Vec<Gate>,
    /// No moment is wanted whose key, with its estimate, is above this.
    limit: u64,
    /// The best way so far, and its last moment.
    best: Option<(Found, MomentId)>,
    /// Whether a way that jumps was found, and the search is now for a walk that is as soon.
    is_walking: bool,
    /// The way that jumps, meanwhile.
    jumping: Option<Found>,
    /// The last way that was found, as it was before smoothing.
    found: Way,
}

impl TurnSearch {
    /// The soonest way to a target that was aimed at. It may pause.
    pub fn search(
        &mut self,
        attempt: Attempt,
        target: &mut Target,
        meter: &mut Meter,
    ) -> Result<Option<Found>> {
        let Attempt { graph, problem, mut is_resuming, .. } = attempt;
        self.is_walking &= is_resuming;
        if !self.is_walking {
            self.jumping = self.search_once(attempt, target, meter)?;
            if self.jumping.is_none() || self.found.jumps.is_empty() {
                return Ok(self.jumping);
            }
            (self.is_walking, is_resuming) = (true, false);
        }
        // Walking wins a tie. The labels cannot show one, since a walk that is behind at first may
        // catch up when a turn ends.
        let (jumping, graph) = (self.jumping.expect("it was found"), &graph.without_jumps());
        if !is_resuming {
            target.goals.keep_only(jumping.goal);
            if !target.aim(attempt.grid, graph, graph.cell(problem.start), true, meter)? {
                return Ok(Some(jumping));
            }
        }
        let problem = Problem { max_cost: jumping.total(), ..problem };
        let attempt = Attempt { graph, problem, is_resuming, ..attempt };
        Ok(self.search_once(attempt, target, meter)?.or(Some(jumping)))
    }

    fn search_once(
        &mut self,
        Attempt { grid, graph, problem, is_resuming }: Attempt,
        Target { goals, subgoals, cut_off, .. }: &mut Target,
        meter: &mut Meter,
    ) -> Result<Option<Found>> {
        let mut run = Run::new(self, graph, Some(subgoals), meter);
        if !is_resuming {
            run.begin(graph.cell(problem.start), problem.max_cost)?;
        }
        while let Some((id, cell)) = run.next()? {
            let best = run.state.best.map(|(found, _)| found);
            if let Some(goal) = goals.at(graph, cell).filter(|_| graph.may_stop(graph.index(cell)))
            {
                let cost = run.state.moments[id].clock.gone;
                let found = Found { goal, cost, storage: Storage::TurnLabels };
                if found.beats(best) && found.total() <= run.state.limit / 2 {
                    run.state.best = Some((found, id));
                    run.limit_cost(found.total());
                    if goal.rank == goals.list[0].rank && found.total() <= run.state.open.now() / 2
                    {
                        break;
                    }
                }
            } else if best.is_none() && cut_off.is_due() {
                let is_labelled = |cell| run.state.moments.earliest(graph.index(cell)).is_some();
                if cut_off.work(grid, graph, &goals.list, &is_labelled, run.meter)?
                    == Verdict::CutOff
                {
                    break;
                }
            }
            run.expand(id, cell)?;
        }
        let Some((found, last)) = self.best else { return Ok(None) };
        self.list_way(graph, last, meter).map(|()| Some(found))
    }

    /// Follows the moments back from the last. The points get the costs of the moves, with no turns.
    fn list_way(&mut self, graph: &MoveGraph, last: MomentId, meter: &mut Meter) -> Result<()> {
        let (way, mut next) = (&mut self.found, Some(last));
        way.clear();
        while let Some(id) = next {
            meter.spend(4)?;
            let cell = graph.cell_at(self.moments[id].index);
            next = self.moments.before(id);
            let cost = match (self.moments.jump_to(id), next) {
                (Some((jump, cost)), _) => {
                    way.jumps.try_push(jump)?;
                    way.landings.try_push(way.points.len())?;
                    cost
                }
                (None, Some(before)) => {
                    let from = graph.cell_at(self.moments[before].index);
                    graph.cheapest_move(from, cell).expect("it moved")
                }
                (None, None) => 0,
            };
            push_paced(&mut way.points, Waypoint { cell, cost }, meter)?;
        }
        way.reverse(meter)?;
        for nth in 1..way.points.len() {
            way.points[nth].cost += way.points[nth - 1].cost;
        }
        Ok(())
    }

    /// Lists the last way that was found, for [`Self::schedule`].
    pub fn trace(&self, way: &mut Way, meter: &mut Meter) -> Result<()> {
        way.copy_from(&self.found, meter)
    }

    /// Reports each cell where a way may end, the soonest first. It may pause.
    pub fn flood(
        &mut self,
        graph: &MoveGraph,
        flood: Flood,
        meter: &mut Meter,
        visit: &mut dyn FnMut(Reached, &mut Meter) -> Result<Onward>,
    ) -> Result<()> {
        let mut run = Run::new(self, graph, None, meter);
        if !flood.is_resuming {
            run.begin(flood.source, flood.max_cost)?;
        }
        while let Some((id, cell)) = run.next()? {
            let (index, clock) = (graph.index(cell), run.state.moments[id].clock);
            if graph.may_stop(index) {
                let jump = run.state.moments.jump_to(id).zip(graph.jumps());
                let reached = Reached {
                    cell,
                    index,
                    cost: clock.gone,
                    jump: jump.map(|((jump, _), jumps)| jumps.network_number(jump.exit)),
                    is_after_first_turn: run.points.is_after_first_turn(clock),
                };
                match visit(reached, run.meter)? {
                    Onward::Everywhere => {}
                    Onward::UpTo(cost) => run.limit_cost(cost),
                    Onward::Nowhere => break,
                }
            }
            run.expand(id, cell)?;
        }
        Ok(())
    }

    /// The points gone by at the earliest arrival on a cell where a turn may end.
    pub fn cost_of(&self, index: usize) -> Option<u64> {
        self.moments.earliest(index).map(|key| key / 2)
    }
}

/// One call of the search.
struct Run<'a, 'm> {
    state: &'a mut TurnSearch,
    graph: &'a MoveGraph<'a>,
    points: MovementPoints,
    subgoals: Option<&'a mut Subgoals>,
    discount: Discount,
    meter: &'a mut Meter<'m>,
    /// The moment that is being expanded, and what it allows a move in this turn and in the next.
    from: MomentId,
    now: Allowance,
    later: Allowance,
    has_pass_only_cells: bool,
}

impl<'a, 'm> Run<'a, 'm> {
    fn new(
        state: &'a mut TurnSearch,
        graph: &'a MoveGraph<'a>,
        subgoals: Option<&'a mut Subgoals>,
        meter: &'a mut Meter<'m>,
    ) -> Self {
        let points = graph.movement_points().expect("the plan is for movement points");
        Self {
            state,
            graph,
            points,
            subgoals,
            discount: graph.overspend_discount(points),
            meter,
            from: MomentId::NONE,
            now: Allowance::NONE,
            later: Allowance::NONE,
            has_pass_only_cells: graph.features().has_any(Features::PASS_ONLY),
        }
    }

    fn begin(&mut self, start: Cell, max_cost: u64) -> Result<()> {
        self.state.moments.reset(self.graph, self.points, self.meter)?;
        self.state.open.reset(0)?;
        self.state.best = None;
        self.limit_cost(max_cost);
        self.reach(start, self.graph.index(start), self.points.start()).map(drop)
    }

    fn limit_cost(&mut self, max_cost: u64) {
        self.state.limit = 2 * max_cost.min(HIGHEST_KEY) + 1;
    }

    /// The next moment that no other has beaten since it was queued.
    #[inline(always)]
    fn next(&mut self) -> Result<Option<(MomentId, Cell)>> {
        loop {
            self.meter.pause()?;
            let TurnSearch { open, moments, limit, .. } = &mut *self.state;
            let Some(id) = open.pop(self.meter)?.filter(|_| open.now() <= *limit) else {
                return Ok(None);
            };
            self.meter.spend(1)?;
            let moment = moments[id];
            let earliest = moments.earliest(moment.index as usize);
            if earliest.is_none_or(|key| key == self.points.key(moment.clock)) {
                return Ok(Some((id, self.graph.cell_at(moment.index))));
            }
        }
    }

    #[inline(always)]
    fn expand(&mut self, id: MomentId, cell: Cell) -> Result<()> {
        let (graph, clock, index) =
            (self.graph, self.state.moments[id].clock, self.graph.index(cell));
        self.meter.spend(2 + graph.piece().leaps().len() as u64 / 8)?;
        self.from = id;
        let allowance = |clock, may_move| match may_move {
            true => self.points.allowance(clock),
            false => Allowance::NONE,
        };
        self.now = allowance(clock, graph.may_leave(index));
        self.later = allowance(self.points.fresh_turn(clock), graph.may_stop(index));
        if graph.jumps().is_some() {
            self.jump_from(cell)?;
        }
        graph.visit_successors(cell, index, self)
    }

    #[cold]
    fn jump_from(&mut self, cell: Cell) -> Result<()> {
        self.graph.gates_at(cell, Direction::Outward, &mut self.state.gates, self.meter)?;
        for nth in 0..self.state.gates.len() {
            let entry = self.state.gates[nth];
            for allowance in [self.now, self.later].into_iter().filter(|it| it.allows(entry.cost)) {
                let node = self.graph.area() + entry.network as usize;
                if self.state.moments.add_rival(node, allowance.clock, self.meter)? {
                    self.jump_through(entry, allowance)?;
                }
            }
        }
        Ok(())
    }

    /// A jump's fare and the toll where it lands are spent as one move.
    fn jump_through(&mut self, entry: Gate, allowance: Allowance) -> Result<()> {
        let graph = self.graph;
        for exit in graph.far_gates(entry.network, Direction::Outward) {
            self.meter.spend(4)?;
            let Some(exit) = exit.filter(|exit| exit.at != entry.at) else { continue };
            let (index, cost) = (graph.index(exit.at), entry.cost + exit.cost);
            if let Some(clock) = allowance.spend(cost)
                && let Some(id) = self.reach(exit.at, index, graph.after_landing(clock, index))?
            {
                let jump = Jump { entry: entry.slot, exit: exit.slot };
                self.state.moments.note_jump(id, jump, cost, self.meter)?;
            }
        }
        Ok(())
    }

    /// Queues an arrival, unless another beats it.
    #[inline(always)]
    fn reach(&mut self, cell: Cell, index: usize, clock: Clock) -> Result<Option<MomentId>> {
        let (graph, key) = (self.graph, self.points.key(clock));
        let may_stop = !self.has_pass_only_cells || graph.may_stop(index);
        if may_stop && !self.state.moments.would_improve(index, key) {
            return Ok(None);
        }
        let bound = self.subgoals.as_mut().map_or(0, |subgoals| subgoals.estimate(graph, cell).0);
        let priority = key.saturating_add(self.discount.apply(bound).saturating_mul(2));
        if bound == NO_WAY || priority > self.state.limit {
            return Ok(None);
        }
        let TurnSearch { moments, open, .. } = &mut *self.state;
        if may_stop {
            moments.set_earliest(index, key, self.meter)?;
        } else if !moments.add_rival(index, clock, self.meter)? {
            return Ok(None);
        }
        let id = moments.add(index, clock, self.from, self.meter)?;
        open.push(priority.max(open.now()), id, self.meter).map(|()| Some(id))
    }

    /// A move is made in this turn if it can be, and else in the next.
    fn soonest(&self, cost: u64) -> Allowance {
        std::hint::select_unpredictable(self.now.allows(cost), self.now, self.later)
    }

    /// Waiting first leaves more points to get off a pass-only cell with.
    #[cold]
    fn wait_and_pass(&mut self, Arc { cell, index, cost, .. }: Arc) -> Result<()> {
        match self.later.spend(cost) {
            Some(clock) => {
                self.reach(cell, index, self.graph.after_landing(clock, index)).map(drop)
            }
            None => Ok(()),
        }
    }
}

impl Visitor for Run<'_, '_> {
    #[inline(always)]
    fn wants(&self, index: usize, cost: u64) -> bool {
        // A pass-only cell has no label here, and is always wanted.
        let soonest = self.soonest(cost);
        soonest.allows(cost) & self.state.moments.would_improve(index, 2 * soonest.after(cost).gone)
    }

    #[inline(always)]
    fn visit(&mut self, arc: Arc) -> Result<()> {
        let Some(clock) = self.soonest(arc.cost).spend(arc.cost) else { return Ok(()) };
        self.reach(arc.cell, arc.index, self.graph.after_landing(clock, arc.index))?;
        if self.has_pass_only_cells && self.now.allows(arc.cost) && !self.graph.may_stop(arc.index)
        {
            self.wait_and_pass(arc)?;
        }
        Ok(())
    }

    fn rides_on(&mut self, _: Arc, _: u64) -> Result<bool> {
        self.meter.spend(1).map(|()| true)
    }
}
