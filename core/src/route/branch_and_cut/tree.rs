//! The depth-first search over edges fixed in or out. It can pause between any two nodes.

use super::ProofContext;
use super::branching::{Brancher, Fixing};
use super::linear_program::Bounds;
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
struct OpenNode {
    fixing: Fixing,
    /// How many edges were fixed above it.
    depth: usize,
    lower_bound: i128,
}

#[derive(Debug, Default)]
pub struct SearchTree {
    is_open: bool,
    /// The variables that are fixed, in order.
    fixed: Vec<u32>,
    pending: Vec<OpenNode>,
    /// The best lower bound that is known for the present node.
    lower_bound: i128,
    brancher: Brancher,
}

impl SearchTree {
    pub fn reset(&mut self) {
        self.is_open = false;
        self.fixed.clear();
    }

    pub fn is_open(&self) -> bool {
        self.is_open
    }

    pub(super) fn open(&mut self, context: &ProofContext) -> Result<()> {
        (self.is_open, self.lower_bound) = (true, 0);
        self.pending.clear();
        self.brancher.reset(context.relaxation.program.bounds.len())
    }

    /// Frees every edge again.
    pub(super) fn abandon(&mut self, context: &mut ProofContext) -> Result<()> {
        self.is_open = false;
        self.free_below(context, 0)
    }

    pub(super) fn search(&mut self, context: &mut ProofContext, work: u64) -> Result<()> {
        let deadline = context.meter.deadline_after(work);
        while self.is_open && !context.best.is_proved() && context.meter.spent() < deadline {
            if let Some((variable, value)) = self.expand(context)? {
                let (fixing, depth) = ((variable, 1 - value), self.fixed.len());
                self.pending.try_push(OpenNode { fixing, depth, lower_bound: self.lower_bound })?;
                self.fix(context, (variable, value))?;
            } else if let Some(OpenNode { fixing, depth, lower_bound }) = self.pending.pop() {
                self.free_below(context, depth)?;
                self.fix(context, fixing)?;
                self.lower_bound = lower_bound;
            } else {
                self.lower_bound = i128::MAX;
            }
            // Lower bounds only rise on the way down.
            context.raise_bound(
                self.pending.first().map_or(self.lower_bound, |highest| highest.lower_bound),
            );
        }
        Ok(())
    }

    /// Solves the present node. `None` if it holds no cheaper cycle, or no longer does.
    fn expand(&mut self, context: &mut ProofContext) -> Result<Option<Fixing>> {
        let is_optimal = loop {
            if self.lower_bound > context.limit() {
                return Ok(None);
            }
            let solution = context.cut_and_solve(PATIENCE, TRIES)?;
            self.lower_bound = self.lower_bound.max(solution.lower_bound);
            if self.lower_bound <= context.limit()
                && self.fix_by_reduced_cost(context, solution.lower_bound)?
            {
                break solution.is_optimal;
            }
        };
        let limit = context.limit();
        if is_optimal
            && let Some(fixing) = self.brancher.choose(context.relaxation, limit, context.meter)?
        {
            return Ok(Some(fixing));
        }
        // The arithmetic has failed, and any free edge keeps the search complete.
        let Relaxation { program, basis, .. } = &*context.relaxation;
        let free = program.edge_variables().filter(|&variable| program.bounds[variable].is_free());
        let fullest = free.max_by_key(|&variable| basis.variables[variable].value);
        if fullest.is_none() {
            context.offer(|it, variable| it.program.bounds[variable].lower == 1)?;
        }
        Ok(fullest.map(|variable| (variable, 1)))
    }

    /// Fixes each edge that would take the lower bound past the limit if it left its better bound.
    /// Returns whether the solution still stands.
    fn fix_by_reduced_cost(
        &mut self,
        context: &mut ProofContext,
        lower_bound: i128,
    ) -> Result<bool> {
        context.meter.spend(context.relaxation.program.edges.len() as u64 / 4)?;
        let gap = context.limit() - lower_bound;
        let narrow_gap =
            gap - (i128::from(context.granularity.step) << context.relaxation.program.shift);
        let is_doubled = context.granularity.doubling(context.graph, &context.best.cycle);
        let mut stands = true;
        for variable in context.relaxation.program.edge_variables() {
            let Relaxation { program, basis, certificate, .. } = &*context.relaxation;
            let reduced_cost = certificate.reduced_costs[variable];
            if !program.bounds[variable].is_free() {
                continue;
            }
            if reduced_cost.max(0) > narrow_gap && is_doubled(program.edge(variable).nodes()) {
                stands &= basis.variables[variable].value.round_to(USED_BITS) == 0;
                self.fix(context, (variable, 0))?;
            } else if reduced_cost.abs() > gap {
                self.fix(context, (variable, (reduced_cost < 0).into()))?;
            }
        }
        Ok(stands)
    }

    fn fix(&mut self, context: &mut ProofContext, (variable, value): Fixing) -> Result<()> {
        self.fixed.try_push(variable as u32)?;
        context.relaxation.set_bounds(variable, Bounds::exactly(value), context.meter)
    }

    fn free_below(&mut self, context: &mut ProofContext, depth: usize) -> Result<()> {
        let mut fixed = self.fixed.drain(depth..);
        fixed.try_for_each(|variable| {
            context.relaxation.set_bounds(variable as usize, FREE, context.meter)
        })
    }
}
