//! The depth-first search over edges fixed in or out. It can pause between any two nodes.

use super::Task;
use super::branching::{Brancher, Choice};
use super::program::Bounds;
use super::relaxation::Relaxation;
use crate::base::{Grow, Result};

/// Rounds of cuts that may gain little at one node, and random shrinkings for each.
const PATIENCE: u32 = 2;
const TRIES: usize = 1;
/// An edge whose value rounds to zero at this many fractional bits is unused.
const USED_BITS: u32 = 16;
const FREE: Bounds = Bounds { lower: 0, upper: 1 };

/// The side of a branch that is still to be searched.
#[derive(Clone, Copy, Debug)]
struct Pending {
    choice: Choice,
    /// How many edges were fixed above it.
    depth: usize,
    floor: i128,
}

#[derive(Debug, Default)]
pub struct Tree {
    is_open: bool,
    /// The variables that are fixed, in order.
    fixed: Vec<u32>,
    pending: Vec<Pending>,
    /// The best floor that is known for the present node.
    floor: i128,
    brancher: Brancher,
}

impl Tree {
    pub fn reset(&mut self) {
        self.is_open = false;
        self.fixed.clear();
    }

    pub fn is_open(&self) -> bool {
        self.is_open
    }

    pub(super) fn open(&mut self, task: &Task) -> Result<()> {
        (self.is_open, self.floor) = (true, 0);
        self.pending.clear();
        self.brancher.reset(task.relaxation.program.bounds.len())
    }

    /// Frees every edge again.
    pub(super) fn abandon(&mut self, task: &mut Task) -> Result<()> {
        self.is_open = false;
        self.free_below(task, 0)
    }

    pub(super) fn search(&mut self, task: &mut Task, units: u64) -> Result<()> {
        let deadline = task.meter.deadline_after(units);
        while self.is_open && !task.best.is_proved() && task.meter.spent() < deadline {
            if let Some((variable, value)) = self.expand(task)? {
                let (choice, depth) = ((variable, 1 - value), self.fixed.len());
                self.pending.try_push(Pending { choice, depth, floor: self.floor })?;
                self.fix(task, (variable, value))?;
            } else if let Some(Pending { choice, depth, floor }) = self.pending.pop() {
                self.free_below(task, depth)?;
                self.fix(task, choice)?;
                self.floor = floor;
            } else {
                self.floor = i128::MAX;
            }
            // Floors only rise on the way down.
            task.raise_bound(self.pending.first().map_or(self.floor, |highest| highest.floor));
        }
        Ok(())
    }

    /// Solves the present node. `None` if it holds no cheaper cycle, or no longer does.
    fn expand(&mut self, task: &mut Task) -> Result<Option<Choice>> {
        let is_optimal = loop {
            if self.floor > task.limit() {
                return Ok(None);
            }
            let solved = task.cut_and_solve(PATIENCE, TRIES)?;
            self.floor = self.floor.max(solved.floor);
            if self.floor <= task.limit() && self.fix_by_reduced_cost(task, solved.floor)? {
                break solved.is_optimal;
            }
        };
        let limit = task.limit();
        if is_optimal
            && let Some(choice) = self.brancher.choose(task.relaxation, limit, task.meter)?
        {
            return Ok(Some(choice));
        }
        // The arithmetic has failed, and any free edge keeps the search complete.
        let Relaxation { program, basis, .. } = &*task.relaxation;
        let free = program.edge_variables().filter(|&variable| program.bounds[variable].is_free());
        let fullest = free.max_by_key(|&variable| basis.variables[variable].value);
        if fullest.is_none() {
            task.offer(|it, variable| it.program.bounds[variable].lower == 1)?;
        }
        Ok(fullest.map(|variable| (variable, 1)))
    }

    /// Fixes each edge that would take the floor past the limit if it left its better bound.
    /// Returns whether the solution still stands.
    fn fix_by_reduced_cost(&mut self, task: &mut Task, floor: i128) -> Result<bool> {
        task.meter.spend(task.relaxation.program.edges.len() as u64 / 4)?;
        let gap = task.limit() - floor;
        let narrow_gap = gap - (i128::from(task.granularity.step) << task.relaxation.program.shift);
        let is_doubled = task.granularity.doubling(task.graph, &task.best.cycle);
        let mut stands = true;
        for variable in task.relaxation.program.edge_variables() {
            let Relaxation { program, basis, certificate, .. } = &*task.relaxation;
            let reduced_cost = certificate.reduced_costs[variable];
            if !program.bounds[variable].is_free() {
                continue;
            }
            if reduced_cost.max(0) > narrow_gap && is_doubled(program.edge(variable).nodes()) {
                stands &= basis.variables[variable].value.coarse(USED_BITS) == 0;
                self.fix(task, (variable, 0))?;
            } else if reduced_cost.abs() > gap {
                self.fix(task, (variable, (reduced_cost < 0).into()))?;
            }
        }
        Ok(stands)
    }

    fn fix(&mut self, task: &mut Task, (variable, value): Choice) -> Result<()> {
        self.fixed.try_push(variable as u32)?;
        task.relaxation.set_bounds(variable, Bounds::exactly(value), task.meter)
    }

    fn free_below(&mut self, task: &mut Task, depth: usize) -> Result<()> {
        let mut fixed = self.fixed.drain(depth..);
        fixed.try_for_each(|variable| {
            task.relaxation.set_bounds(variable as usize, FREE, task.meter)
        })
    }
}
