//! The root of the search, where the lower bound must hold for all edges and not just the
//! program's.

use super::ProofContext;
use super::basis::NONBASIC;
use super::relaxation::Relaxation;
use crate::base::{Grow, Result};

/// Rounds of cuts that may gain little, and random shrinkings for each.
const PATIENCE: u32 = 6;
const TRIES: usize = 4;
/// With more edges than this for each node, a search has no hope.
const MAX_EDGES_PER_NODE: usize = 64;
/// Rounding errors could make pricing go on for ever.
const MAX_ROUNDS: usize = 100;

#[derive(Debug, Default)]
pub struct Root {
    /// For each node, the least reduced cost of its missing edges, and that edge's other end.
    wanted: Vec<(i128, usize)>,
    survivors: Vec<[u16; 2]>,
}

impl Root {
    /// Raises the bound. Returns true if a search is to follow, and the program then has every
    /// edge that a cheaper cycle could use.
    pub(super) fn solve(&mut self, context: &mut ProofContext) -> Result<bool> {
        for round in 0.. {
            let lower_bound = context.cut_and_solve(PATIENCE, TRIES)?.lower_bound;
            // Without the fixed branches, only the program's lack of edges can make it infeasible.
            let lower_bound = match lower_bound {
                i128::MAX => {
                    let Relaxation { program, basis, certificate, .. } = &mut *context.relaxation;
                    certificate.lower_bound(program, basis, context.meter)?
                }
                lower_bound => lower_bound,
            };
            let shortfall = self.price(context)?;
            context.raise_bound(lower_bound + shortfall);
            if context.best.is_proved() {
                break;
            }
            if round == MAX_ROUNDS
                || shortfall >= -i128::from(context.relaxation.program.total_perturbation())
            {
                return self.keep_survivors(context, context.limit() - lower_bound - shortfall);
            }
            for (a, &(_, b)) in self.wanted.iter().enumerate().filter(|(_, it)| it.0 < 0) {
                context.relaxation.program.add_edge(
                    context.graph,
                    a,
                    b,
                    context.best.cycle.cost,
                )?;
            }
            context.relaxation.take_in_edges(context.meter)?;
        }
        Ok(false)
    }

    /// The sum of the negative reduced costs of the missing edges.
    fn price(&mut self, context: &mut ProofContext) -> Result<i128> {
        let Relaxation { program, certificate, .. } = &mut *context.relaxation;
        let mut shortfall = 0;
        self.wanted.try_fill(program.nodes, (0, 0))?;
        certificate.price(
            context.graph,
            program,
            (context.best.cycle.cost, -1),
            context.meter,
            |a, b, cost| {
                shortfall += cost;
                self.wanted[a] = self.wanted[a].min((cost, b));
                self.wanted[b] = self.wanted[b].min((cost, a));
                Ok(())
            },
        )?;
        Ok(shortfall)
    }

    /// An edge whose reduced cost is above `gap` is in no cheaper cycle.
    fn keep_survivors(&mut self, context: &mut ProofContext, gap: i128) -> Result<bool> {
        let Relaxation { program, basis, certificate, .. } = &mut *context.relaxation;
        let upper_bound = context.best.cycle.cost;
        let room = MAX_EDGES_PER_NODE * program.nodes;
        self.survivors.clear();
        certificate.price(
            context.graph,
            program,
            (upper_bound, gap),
            context.meter,
            |a, b, _| self.survivors.try_push([a as u16, b as u16]),
        )?;
        if self.survivors.len() > room {
            return Ok(false);
        }
        context.meter.spend((program.edges.len() + self.survivors.len()) as u64)?;
        for variable in program.edge_variables().rev() {
            let is_idle = basis.variables[variable].place == NONBASIC;
            if is_idle
                && program.bounds[variable].is_free()
                && certificate.reduced_costs[variable] > gap
            {
                basis.remove_edge(program, variable);
            }
        }
        for &[a, b] in &self.survivors {
            program.add_edge(context.graph, a.into(), b.into(), upper_bound)?;
        }
        context.relaxation.take_in_edges(context.meter)?;
        Ok(true)
    }
}
