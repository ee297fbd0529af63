//! The cost between every square and its cheapest goal, and the way to go from each.

mod buckets;
mod descent;
mod tiles;

use super::{FieldOptions, Goal, Pathfinder, SLICE, Solvers};
use crate::base::limits::FIELD_NO_WAY;
use crate::base::{Grow, Meter, Point, Result, Sink};
use crate::graph::MoveGraph;
use buckets::{Arrays, Buckets};
use fearless_simd::Level;
use std::iter::repeat_n;
use tiles::Tiles;

/// Filling or copying this many values is one unit of work.
const VALUES_PER_UNIT: usize = 32;

/// The goals of a field.
#[derive(Clone, Copy)]
pub(crate) enum Sources<'a> {
    Squares(&'a [Point]),
    Goals(&'a [Goal]),
}

impl<'a> Sources<'a> {
    pub fn len(self) -> usize {
        match self {
            Self::Squares(squares) => squares.len(),
            Self::Goals(goals) => goals.len(),
        }
    }

    #[inline]
    pub fn get(self, nth: usize) -> Goal {
        match self {
            Self::Squares(squares) => squares[nth].into(),
            Self::Goals(goals) => goals[nth],
        }
    }
}

#[derive(Default)]
pub(super) struct Memory {
    pub tiles: Tiles,
    buckets: Buckets,
    /// `None` until the goals have been checked.
    solver: Option<Solvers>,
    /// Where the answer waits, if the caller's buffers are missing or may not be written yet.
    costs: Vec<u32>,
    next: Vec<u32>,
}

impl Pathfinder<'_, '_> {
    pub fn field<S: Sink<u32>>(
        &mut self,
        goals: Sources,
        options: FieldOptions,
        mut costs: Option<&mut S>,
        mut next: Option<&mut S>,
    ) -> Result<()> {
        let graph = &self.graph()?;
        let solver = self.plan_field(graph, goals)?;
        let sinks = [costs.as_deref_mut(), next.as_deref_mut()].into_iter().flatten();
        sinks
            .filter(|sink| sink.limit() < graph.area())
            .try_for_each(|sink| sink.begin(graph.area()))?;
        let (memory, meter) = (&mut self.scratch.get()?.field, &mut *self.meter);
        let options = options.max_cost(options.max_cost.min(FIELD_NO_WAY - 1));
        let writing = (graph.area() / VALUES_PER_UNIT) as u64
            * (u64::from(costs.is_some()) + u64::from(next.is_some()));
        if solver == Solvers::BITBOARDS {
            memory.tiles.flood(Level::new(), graph, goals, options, meter)?;
            meter.pause_before(2 * writing)?;
            let costs = blank(costs, &mut memory.costs, graph.area(), meter)?;
            memory.tiles.write(Level::new(), graph, costs, meter)?;
            let Some(next) = next else { return Ok(()) };
            let at_goals = if goals.len() > 0 { goals.get(0).cost } else { 0 };
            return descent::write(
                Level::new(),
                graph,
                costs,
                at_goals,
                blank(Some(next), &mut memory.next, graph.area(), meter)?,
                meter,
            );
        }
        let wormholes = self.grid.wormhole_index();
        if !options.resume {
            let costs = blank(costs, &mut memory.costs, graph.area(), meter)?;
            let next = if next.is_some() {
                blank(next, &mut memory.next, graph.area(), meter)?
            } else {
                &mut []
            };
            return memory.buckets.flood(
                graph,
                wormholes,
                (goals, options, solver),
                Arrays { costs, next },
                meter,
            );
        }
        extend(&mut memory.costs, graph.area(), meter)?;
        extend(&mut memory.next, if next.is_some() { graph.area() } else { 0 }, meter)?;
        let arrays = Arrays { costs: &mut memory.costs, next: &mut memory.next };
        memory.buckets.flood(graph, wormholes, (goals, options, solver), arrays, meter)?;
        meter.pause_before(writing)?;
        meter.spend(writing)?;
        for (sink, values) in [(costs, &memory.costs), (next, &memory.next)] {
            if let Some(sink) = sink {
                sink.begin(values.len())?;
                sink.append(values.iter().copied());
            }
        }
        Ok(())
    }

    /// Checks the goals and picks the solver, unless an earlier call did.
    fn plan_field(&mut self, graph: &MoveGraph, goals: Sources) -> Result<Solvers> {
        let memory = &mut self.scratch.get()?.field;
        memory.solver = memory.solver.filter(|_| self.meter.take_resumption());
        if memory.solver.is_none() {
            let mut cost_alike = true;
            for first in (0..goals.len()).step_by(SLICE) {
                let slice = (first..goals.len().min(first + SLICE)).map(|nth| goals.get(nth));
                self.grid.check_all_on_board(slice.clone().map(|goal| goal.at))?;
                cost_alike = cost_alike && slice.clone().all(|goal| goal.cost == goals.get(0).cost);
                self.meter.upkeep(slice.len() as u64 / 8)?;
            }
            memory.solver = Some(self.planner.for_field(graph, cost_alike));
            memory.tiles.begin();
            memory.buckets.begin()?;
            memory.costs.clear();
            memory.next.clear();
        }
        self.planner.last = memory.solver.expect("it was chosen");
        Ok(self.planner.last)
    }
}

/// An array that has no way anywhere: the sink's if there is one.
fn blank<'a>(
    sink: Option<&'a mut impl Sink<u32>>,
    spare: &'a mut Vec<u32>,
    area: usize,
    meter: &mut Meter,
) -> Result<&'a mut [u32]> {
    match sink {
        Some(sink) => fill(sink, area, meter),
        None => fill(spare, area, meter),
    }
}

fn fill<'a>(sink: &'a mut impl Sink<u32>, area: usize, meter: &mut Meter) -> Result<&'a mut [u32]> {
    sink.begin(area)?;
    for first in (0..area).step_by(SLICE) {
        let count = SLICE.min(area - first);
        meter.spend((count / VALUES_PER_UNIT) as u64)?;
        sink.append(repeat_n(FIELD_NO_WAY, count));
    }
    Ok(sink.written())
}

/// Fills an array up with no way. It may pause.
fn extend(values: &mut Vec<u32>, length: usize, meter: &mut Meter) -> Result<()> {
    values.try_reserve_exact(length - values.len())?;
    while values.len() < length {
        meter.pause()?;
        let count = SLICE.min(length - values.len());
        meter.spend((count / VALUES_PER_UNIT) as u64)?;
        values.try_extend(repeat_n(FIELD_NO_WAY, count))?;
    }
    Ok(())
}
