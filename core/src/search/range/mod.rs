//! Every square within a cost, in time and memory that depend on the answer alone.

mod count;
pub(super) mod tally;
mod window;

pub(super) use window::{WindowRange, suits as suits_window};

use super::open::OpenRange;
use super::way_finder::{Flood, Onward};
use super::{Plan, SLICE, START_ON_WALL, Scene, Solver, Step, StepFlags, WayFinder};
use crate::base::{Lazy, Meter, Point, Result, Sink};
use crate::graph::MoveGraph;
use count::ReachCounter;
use tally::{TOO_MANY_TO_COUNT, Tally};

#[derive(Default)]
pub(crate) struct RangeFinder {
    window: WindowRange,
    open_ground: OpenRange,
    counter: ReachCounter,
    steps: Vec<Step>,
}

impl RangeFinder {
    pub fn list(
        &mut self,
        scene: &Scene,
        ways: &mut Lazy<WayFinder>,
        (start, max_cost): (Point, u64),
        sink: &mut impl Sink<Step>,
        meter: &mut Meter,
    ) -> Result<()> {
        let (steps, count) = self.find(scene, ways, (start, max_cost), sink.limit(), meter)?;
        write_steps(steps, count, sink, meter)
    }

    /// Counts the squares, and lists them if they are within `room`.
    fn find(
        &mut self,
        scene: &Scene,
        ways: &mut Lazy<WayFinder>,
        (start, max_cost): (Point, u64),
        room: usize,
        meter: &mut Meter,
    ) -> Result<(&[Step], usize)> {
        scene.grid.check_on_board(start)?;
        self.steps.clear();
        if scene.is_open() {
            scene.record(Plan::OPEN_GROUND);
            let (asked, list) = ((start, max_cost.min(1 << 60)), (&mut self.steps, room));
            let count = self.open_ground.count(scene, asked, list, meter)?;
            return Ok((&self.steps, count));
        }
        let graph = &scene.graph()?;
        let start = graph.cell(start);
        if graph.is_wall(start) {
            return Err(START_ON_WALL);
        }
        let plan = scene.planner().for_range(graph, start, max_cost);
        if plan.solver == Solver::Window {
            scene.record(plan);
            if self.window.list(graph, (start, max_cost), &mut self.steps, meter)? {
                return Ok((&self.steps, self.steps.len()));
            }
        }
        let flood = Flood { max_cost, ..Flood::from(start) };
        let count = self.search(scene, graph, (ways.get()?, flood), room, meter)?;
        Ok((&self.steps, count))
    }

    /// [`Self::find`] under any rules.
    fn search(
        &mut self,
        scene: &Scene,
        graph: &MoveGraph,
        (ways, flood): (&mut WayFinder, Flood),
        room: usize,
        meter: &mut Meter,
    ) -> Result<usize> {
        let plan = scene.planner().for_count(graph, flood.max_cost);
        self.steps.clear();
        let mut tally = Tally::new(&mut self.steps, room, plan.search_work);
        ways.flood(scene, graph, flood, meter, |reached, meter| {
            let step = Step::new(graph.point(reached.cell), reached.cost, reached.jump);
            tally.add(step.with(StepFlags::NEW_TURN, reached.is_after_first_turn), meter)?;
            Ok(if tally.is_overdue { Onward::Nowhere } else { Onward::Everywhere })
        })?;
        if !tally.is_overdue {
            return Ok(tally.count);
        }
        scene.record(plan.by_words.ok_or(TOO_MANY_TO_COUNT)?);
        self.counter.count(graph, flood.source, plan.word_work, meter)?.ok_or(TOO_MANY_TO_COUNT)
    }
}

/// Writes an answer of `count` steps, which are all there if the sink has room for them.
pub(super) fn write_steps(
    steps: &[Step],
    count: usize,
    sink: &mut impl Sink<Step>,
    meter: &mut Meter,
) -> Result<()> {
    sink.begin(count)?;
    for steps in steps.chunks(SLICE) {
        meter.spend(steps.len() as u64 / 2)?;
        sink.append(steps.iter().copied());
    }
    Ok(())
}
