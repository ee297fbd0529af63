//! The order in which the methods work on a graph.
//!
//! The order never depends on the effort allowed, which only says where it is cut off. So more
//! effort cannot give a worse route or a weaker bound.

use super::breeding::Population;
use super::candidates::Candidates;
use super::cycle::{Cycle, cost_of};
use super::graph::Graph;
use super::greedy::Greedy;
use super::lin_kernighan::LinKernighan;
use super::one_tree::OneTree;
use super::proof::Proof;
use super::{Best, paced, unless_stopped};
use crate::base::{Meter, Result, Rng};

/// The largest graph for which breeding pays within seconds.
const MAX_BRED_NODES: usize = 2600;
/// A population has at most this many nodes in all.
const MAX_POPULATION_NODES: usize = 1 << 20;
/// Rounds stop growing after this many.
const MAX_DOUBLINGS: u32 = 10;

#[derive(Debug, Default)]
pub struct Solver {
    candidates: Candidates,
    greedy: Greedy,
    local: LinKernighan,
    one_tree: OneTree,
    proof: Proof,
    population: Population,
    member: Cycle,
    order: Vec<u32>,
}

/// One run of a [`Solver`].
pub struct Run<'a, 'm> {
    pub solver: &'a mut Solver,
    pub graph: &'a Graph<'a>,
    pub best: &'a mut Best,
    pub rng: Rng,
    pub meter: &'a mut Meter<'m>,
}

impl Run<'_, '_> {
    /// Improves on `visits` and `bound` until they meet, the meter stops it or a round ends
    /// after `units`. Then `best` has the cost and the bound, and `visits` the order.
    pub fn solve(mut self, visits: &mut [u32], bound: i64, units: u64) -> Result<()> {
        let Self { solver: Solver { order, .. }, graph, best, meter, .. } = &mut self;
        paced::tabulate(order, graph.nodes(), 1, meter, |at| graph.node_at(at, visits))?;
        best.cycle.load(order, cost_of(graph, order, meter)?, meter)?;
        best.bound = bound;
        unless_stopped(self.improve(units))?;
        self.graph.read_visits(self.best.cycle.order(), visits);
        Ok(())
    }

    fn improve(&mut self, units: u64) -> Result<()> {
        let (nodes, pause) = (self.graph.nodes(), self.meter.spent().saturating_add(units));
        self.descend()?;
        if self.best.is_proved() {
            return Ok(());
        }
        self.kick(if nodes <= MAX_BRED_NODES { nodes.min(nodes * nodes / 100) } else { 0 })?;
        let Self { solver, graph, best, meter, .. } = self;
        let is_provable = solver.proof.start(graph, &solver.candidates, best, meter)?;
        let mut round = 0;
        while !self.best.is_proved() && self.meter.spent() < pause {
            if is_provable {
                self.prove(round)?
            } else {
                self.ascend(round)?
            }
            if nodes <= MAX_BRED_NODES {
                let first = if is_provable { 10 + nodes / 10 } else { (60_000 / nodes).min(100) };
                self.breed((first << round).min(MAX_POPULATION_NODES / nodes))?;
            } else {
                self.kick((nodes / 2) << round)?;
            }
            round = MAX_DOUBLINGS.min(round + 1);
        }
        Ok(())
    }

    /// A first good cycle and a first bound.
    fn descend(&mut self) -> Result<()> {
        let Self { solver, graph, best, meter, .. } = self;
        let Solver { candidates, greedy, local, one_tree, order, .. } = solver;
        if best.is_proved() {
            return Ok(());
        }
        candidates.build(graph, meter)?;
        greedy.build(graph, candidates, None, order, meter)?;
        best.offer(graph, order, meter)?;
        local.descend(graph, candidates, &mut best.cycle, meter)?;
        if best.is_proved() {
            return Ok(());
        }
        one_tree.start(graph, candidates, best.cycle.cost, &mut best.bound, meter)
    }

    fn kick(&mut self, count: usize) -> Result<()> {
        let Self { solver: Solver { candidates, local, .. }, graph, best, rng, meter } = self;
        for _ in 0..count {
            if best.is_proved() {
                break;
            }
            local.kick(graph, candidates, &mut best.cycle, rng, meter)?;
        }
        Ok(())
    }

    fn prove(&mut self, round: u32) -> Result<()> {
        let Self { solver, graph, best, rng, meter } = self;
        solver.proof.advance(graph, best, 500_000 << (2 * round), rng, meter)
    }

    fn ascend(&mut self, round: u32) -> Result<()> {
        let Self { solver: Solver { candidates, one_tree, .. }, graph, best, meter, .. } = self;
        // On a small graph a round is short, and the next is a long way off.
        let more = if graph.nodes() <= MAX_BRED_NODES { 2 } else { 0 };
        for round in if round == 0 { 0 } else { round + more }..=round + more {
            one_tree.ascend(graph, candidates, round, &mut best.bound, meter)?;
        }
        Ok(())
    }

    /// Breeds a new population for as long as that pays.
    fn breed(&mut self, size: usize) -> Result<()> {
        let Self { solver, graph, best, rng, meter } = self;
        let Solver { candidates, greedy, local, population, member, order, .. } = solver;
        if best.is_proved() {
            return Ok(());
        }
        population.reset(graph, size, meter)?;
        for _ in 0..size {
            greedy.build(graph, candidates, Some(rng), order, meter)?;
            member.load(order, cost_of(graph, order, meter)?, meter)?;
            local.descend(graph, candidates, member, meter)?;
            member.copy_order(order, meter)?;
            population.add(order, member.cost)?;
        }
        let mut goes_on = true;
        while goes_on && !best.is_proved() {
            goes_on = population.advance(graph, candidates, rng, meter)?;
            let (cost, mut nodes) = population.best();
            if cost < best.cycle.cost {
                order.fill_with(|| nodes.next().unwrap_or_default());
                best.offer(graph, order, meter)?;
            }
        }
        Ok(())
    }
}
