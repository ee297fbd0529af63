//! The depth-first search over edges fixed in or out. It can pause between any two nodes.

use super::Task;
use super::branching::{Brancher, Choice};
use super::program::Bounds;
use super::relaxation::Relaxation;
use crate::base::{Grow, Result};

/// Rounds of cuts that may gain little at one node, and random shrinkings for each.
const PATIENCE: u32 = 2;
const TRIES: usize = 1;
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
    trail: Vec<u32>,
    pending: Vec<Pending>,
    /// The best floor that is known for the present node.
    floor: i128,
    brancher: Brancher,
}

impl Tree {
    pub fn reset(&mut self) {
        self.is_open = false;
        self.trail.clear();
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
        let pause = task.meter.spent().saturating_add(units);
        while self.is_open && !task.best.is_proved() && task.meter.spent() < pause {
            if let Some((variable, value)) = self.expand(task)? {
                let (choice, depth) = ((variable, 1 - value), self.trail.len());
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
        if self.floor > task.limit() {
            return Ok(None);
        }
        let solved = task.tighten(PATIENCE, TRIES)?;
        self.floor = self.floor.max(solved.floor);
        if self.floor > task.limit() {
            return Ok(None);
        }
        self.fix_by_reduced_cost(task, task.limit() - solved.floor)?;
        let limit = task.limit();
        if solved.is_optimal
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

    /// Fixes each edge that would cost more than `gap` to move from its better bound.
    fn fix_by_reduced_cost(&mut self, task: &mut Task, gap: i128) -> Result<()> {
        task.meter.spend(task.relaxation.program.edges.len() as u64 / 4)?;
        for variable in task.relaxation.program.edge_variables() {
            let reduced_cost = task.relaxation.certificate.reduced_costs[variable];
            if reduced_cost.abs() > gap && task.relaxation.program.bounds[variable].is_free() {
                self.fix(task, (variable, (reduced_cost < 0).into()))?;
            }
        }
        Ok(())
    }

    fn fix(&mut self, task: &mut Task, (variable, value): Choice) -> Result<()> {
        self.trail.try_push(variable as u32)?;
        task.relaxation.set_bounds(variable, Bounds::exactly(value), task.meter)
    }

    fn free_below(&mut self, task: &mut Task, depth: usize) -> Result<()> {
        let mut fixed = self.trail.drain(depth..);
        fixed.try_for_each(|variable| {
            task.relaxation.set_bounds(variable as usize, FREE, task.meter)
        })
    }
}
