//! Proofs that no way leads to a search's goals, which cost far less than flooding the start's side.
//!
//! Components settle most cases at once. With wormholes, the graph of components and networks is
//! searched, once the main search has done as much work as that takes. For what components do not
//! know of, such as blockers and one-way moves, a flood runs backwards from the goals beside the main
//! search. It is slow at first. It stops if there is a [way round](Bypass) every obstacle, and
//! speeds up if there is not.

use super::bypass::Bypass;
use super::component_graph::ComponentGraph;
use super::flood::Flood;
use crate::base::{Meter, Result};
use crate::graph::{Direction, Features, MoveGraph};
use crate::map::Cell;
use crate::mover::GridView;
use crate::mover::derived::{Component, Components};
use crate::search::goals::RankedGoal;

/// With up to this many wormholes, the components' graph is searched at once.
const FEW_WORMHOLES: usize = 256;
/// The main search's visits between two steps of the backward flood: at first, and after a few.
const FIRST_INTERVAL: usize = 4;
const LATER_INTERVAL: usize = 32;
/// The main search's visits, and more for each mark, that make looking for ways round them cheap.
const VISITS_BEFORE_BYPASS: usize = 32;
const VISITS_PER_MARK: usize = 64;
/// The cells of a step of the flood once a lone obstacle has no way round. That takes about twice as
/// long as the main search's visits meanwhile. Among many obstacles some usually has none, which
/// says less, so the step shrinks with their number.
const SUSPICIOUS_STEP: usize = 256;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::search) enum Verdict {
    CutOff,
    Unknown,
}

/// What is known of the components that the start's leads to.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Knowledge {
    #[default]
    Nothing,
    OwnAlone,
    Surveyed,
}

#[derive(Default)]
pub(in crate::search) struct CutOffTest {
    start: Cell,
    own: Option<Component>,
    knowledge: Knowledge,
    components: ComponentGraph,
    /// The main search's visits, and how many there must be for the next step here.
    visits: usize,
    due: usize,
    survey_due: Option<usize>,
    /// The cells that lead to a goal, from the first `seeded` goals.
    pocket: Flood,
    seeded: Option<usize>,
    is_pocket_closed: bool,
    /// How many cells a step of the flood takes.
    step: usize,
    bypass_due: Option<usize>,
    pub bypass: Bypass,
}

impl CutOffTest {
    /// Starts on a new search.
    pub fn begin(&mut self, grid: GridView, graph: &MoveGraph, start: Cell) {
        self.start = start;
        self.own = grid.components().and_then(|components| components.of(start));
        let is_alone = self.own.is_some() && graph.jumps().is_none();
        self.knowledge = if is_alone { Knowledge::OwnAlone } else { Knowledge::Nothing };
        self.is_pocket_closed = false;
    }

    /// False only if no way leads to the component.
    pub fn may_enter(&self, component: Component) -> bool {
        match self.knowledge {
            Knowledge::Nothing => true,
            Knowledge::OwnAlone => Some(component) == self.own,
            Knowledge::Surveyed => self.components.has_reached(component),
        }
    }

    /// False only if no way leads to the cell.
    pub fn may_reach(&self, components: Option<&Components>, cell: Cell) -> bool {
        components.is_none_or(|all| all.of(cell).is_some_and(|component| self.may_enter(component)))
    }

    /// False only if no jump leads to a component that lies wholly inside the cell's chunk.
    pub fn may_be_inside_chunk_of(&self, components: &Components, cell: Cell) -> bool {
        match self.knowledge {
            Knowledge::Nothing => true,
            Knowledge::OwnAlone => false,
            Knowledge::Surveyed => {
                self.components.has_reached(components.all_inside_chunk_of(cell))
            }
        }
    }

    /// Learns which components the start's leads to.
    pub fn explore(&mut self, grid: GridView, graph: &MoveGraph, meter: &mut Meter) -> Result<()> {
        if let (Some(components), Some(own), Knowledge::Nothing) =
            (grid.components(), self.own, self.knowledge)
        {
            self.components.explore(graph, components, own, meter)?;
            self.knowledge = Knowledge::Surveyed;
        }
        Ok(())
    }

    /// Does what is quick before a search for these goals, and plans the rest.
    pub fn survey(
        &mut self,
        grid: GridView,
        graph: &MoveGraph,
        goals: &[RankedGoal],
        meter: &mut Meter,
    ) -> Result<Verdict> {
        let is_apart = graph.jumps().is_some()
            && grid.components().is_some_and(|all| {
                goals.iter().all(|goal| all.of(graph.cell(goal.at)) != self.own)
            });
        let are_components_enough = self.own.is_some()
            && !graph.features().has_any(Features::OBSTACLES | Features::ONE_WAY);
        let wormholes = grid.wormholes().len();
        self.survey_due = is_apart.then_some(wormholes / 4);
        self.seeded = (!are_components_enough).then_some(0);
        self.pocket.clear();
        (self.visits, self.step) = (0, 1);
        let marks = graph.overlay().map_or(0, |marks| marks.len());
        self.bypass_due = self.seeded.map(|_| VISITS_BEFORE_BYPASS + VISITS_PER_MARK * marks);
        self.plan();
        if is_apart && wormholes <= FEW_WORMHOLES {
            self.judge_components(grid, graph, goals, meter)
        } else {
            Ok(Verdict::Unknown)
        }
    }

    fn plan(&mut self) {
        let interval =
            if self.visits < 4 * FIRST_INTERVAL { FIRST_INTERVAL } else { LATER_INTERVAL };
        let flood_due = self.seeded.map(|_| self.visits + interval);
        self.due = [flood_due, self.survey_due].into_iter().flatten().min().unwrap_or(usize::MAX);
    }

    /// Counts a visit of the main search, and says whether it is time for [`Self::work`].
    pub fn is_due(&mut self) -> bool {
        self.visits += 1;
        self.visits >= self.due
    }

    pub fn work(
        &mut self,
        grid: GridView,
        graph: &MoveGraph,
        goals: &[RankedGoal],
        is_labelled: &dyn Fn(Cell) -> bool,
        meter: &mut Meter,
    ) -> Result<Verdict> {
        let verdict = if self.survey_due.is_some_and(|due| due <= self.visits) {
            self.judge_components(grid, graph, goals, meter)
        } else {
            self.try_bypass(grid, graph, meter)?;
            self.flood_a_step(graph, goals, is_labelled, meter)
        };
        self.plan();
        verdict
    }

    /// The cells that were shown to be out of reach, if a flood ended the last search.
    pub fn closed_pocket(&self) -> Option<&[Cell]> {
        self.is_pocket_closed.then(|| self.pocket.cells())
    }

    fn judge_components(
        &mut self,
        grid: GridView,
        graph: &MoveGraph,
        goals: &[RankedGoal],
        meter: &mut Meter,
    ) -> Result<Verdict> {
        self.survey_due = None;
        self.explore(grid, graph, meter)?;
        let may_reach =
            goals.iter().any(|goal| self.may_reach(grid.components(), graph.cell(goal.at)));
        Ok(if may_reach { Verdict::Unknown } else { Verdict::CutOff })
    }

    /// Once that is cheap beside the main search, looks for a way round every obstacle.
    fn try_bypass(&mut self, grid: GridView, graph: &MoveGraph, meter: &mut Meter) -> Result<()> {
        if self.bypass_due.take_if(|due| *due <= self.visits).is_none() {
            return Ok(());
        }
        if self.bypass.leads_round(grid, graph, self.start, meter)? {
            self.seeded = None;
        } else if let Some(marks) = graph.overlay() {
            self.step = (SUSPICIOUS_STEP / (1 + marks.len() / 4)).max(2);
        }
        Ok(())
    }

    fn flood_a_step(
        &mut self,
        graph: &MoveGraph,
        goals: &[RankedGoal],
        is_labelled: &dyn Fn(Cell) -> bool,
        meter: &mut Meter,
    ) -> Result<Verdict> {
        for _ in 0..self.step {
            let Some(seeded) = &mut self.seeded else { break };
            while self.pocket.is_done() && *seeded < goals.len() {
                let cell = graph.cell(goals[*seeded].at);
                *seeded += 1;
                meter.spend(1)?;
                if graph.may_end(cell) {
                    self.pocket.add(graph, cell, meter)?;
                }
            }
            let Some(cell) = self.pocket.next() else {
                self.is_pocket_closed = true;
                return Ok(Verdict::CutOff);
            };
            if is_labelled(cell) || graph.has_gate(cell, Direction::Inward) {
                self.seeded = None;
            } else {
                self.pocket.spread_back(graph, cell, meter)?;
            }
        }
        Ok(Verdict::Unknown)
    }
}
