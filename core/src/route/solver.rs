//! The order in which the methods work on a graph.
//!
//! The order never depends on the effort allowed, which only says where it is cut off. So more
//! effort cannot give a worse route or a weaker bound.

use super::branch_and_cut::BranchAndCut;
use super::candidates::Candidates;
use super::cycle::{Cycle, cost_of};
use super::eax::Population;
use super::graph::Graph;
use super::greedy::Greedy;
use super::lin_kernighan::{Depth, LinKernighan};
use super::one_tree::OneTree;
use super::{Best, paced, unless_stopped};
use crate::base::{Meter, Result, Rng};

/// Up to here a proof comes so soon that a rough cycle and no penalties are start enough.
const MAX_SMALL_NODES: usize = 128;
/// The largest graph for which EAX pays within seconds.
const MAX_EAX_NODES: usize = 2600;
/// The most members of the first population. Each later one has as many again.
const MAX_FIRST_MEMBERS: usize = 60;
/// Rounds stop growing here.
const LAST_ROUND: u32 = 10;

#[derive(Debug, Default)]
pub struct Solver {
    candidates: Candidates,
    greedy: Greedy,
    local: LinKernighan,
    one_tree: OneTree,
    branch_and_cut: BranchAndCut,
    population: Population,
    member: Cycle,
    order: Vec<u32>,
    best: Best,
}

/// One run of a [`Solver`].
pub struct Run<'a, 'm> {
    pub solver: &'a mut Solver,
    pub graph: &'a Graph<'a>,
    pub rng: Rng,
    pub meter: &'a mut Meter<'m>,
}

impl Run<'_, '_> {
    /// Improves on `visits` and `bound` until they meet, the meter stops it or a round ends
    /// after `units`. Returns the cost of the new `visits` and the new bound.
    pub fn solve(mut self, visits: &mut [u32], bound: i64, units: u64) -> Result<(i64, i64)> {
        let Self { solver: Solver { order, best, .. }, graph, meter, .. } = &mut self;
        paced::tabulate(order, graph.nodes(), 1, meter, |at| graph.node_at(at, visits))?;
        best.cycle.load(order, cost_of(graph, order, meter)?, meter)?;
        best.bound = bound;
        unless_stopped(self.improve(units))?;
        let Best { cycle, bound } = &self.solver.best;
        self.graph.read_visits(cycle.order(), visits);
        Ok((cycle.cost, *bound))
    }

    fn improve(&mut self, units: u64) -> Result<()> {
        let (nodes, pause) = (self.graph.nodes(), self.meter.spent().saturating_add(units));
        self.unless_proved(Self::construct)?;
        self.unless_proved(Self::span)?;
        let mut searches = 0;
        if nodes <= MAX_SMALL_NODES {
            self.kick(nodes * nodes / 200, Depth::Shallow)?;
        } else {
            self.unless_proved(Self::reweigh)?;
            self.search(searches)?;
            searches += 1;
        }
        let Self { solver: Solver { branch_and_cut, candidates, best, .. }, graph, meter, .. } =
            self;
        let is_provable =
            !best.is_proved() && branch_and_cut.start(graph, candidates, best, meter)?;
        let mut round = 0;
        while !self.solver.best.is_proved() && self.meter.spent() < pause {
            if is_provable {
                self.prove(round)?;
            } else if round + 1 >= self.first_ascents() {
                self.ascend(round + 1)?;
            }
            self.search(searches + round)?;
            round = LAST_ROUND.min(round + 1);
        }
        Ok(())
    }

    fn unless_proved(&mut self, step: fn(&mut Self) -> Result<()>) -> Result<()> {
        if self.solver.best.is_proved() { Ok(()) } else { step(self) }
    }

    /// A first good cycle.
    fn construct(&mut self) -> Result<()> {
        let Self { solver, graph, meter, .. } = self;
        let Solver { candidates, greedy, local, order, best, .. } = solver;
        candidates.weights.reset(graph, meter)?;
        candidates.build(graph, meter)?;
        greedy.build(graph, candidates, None, order, meter)?;
        best.offer(graph, order, meter)?;
        local.descend(graph, candidates, &mut best.cycle, Depth::Shallow, meter)
    }

    /// A first bound from a 1-tree.
    fn span(&mut self) -> Result<()> {
        let Self { solver: Solver { candidates, one_tree, best, .. }, graph, meter, .. } = self;
        one_tree.start(graph, candidates, best.cycle.cost, &mut best.bound, meter)
    }

    /// How many rounds of ascent come before the penalties are used.
    fn first_ascents(&self) -> u32 {
        match self.graph.nodes() {
            nodes if BranchAndCut::takes(nodes) => 2,
            ..=MAX_EAX_NODES => 3,
            _ => 1,
        }
    }

    /// Tunes the penalties, and then lets them guide the heuristics.
    fn reweigh(&mut self) -> Result<()> {
        (0..self.first_ascents()).try_for_each(|round| self.ascend(round))?;
        let Self { solver: Solver { candidates, one_tree, .. }, graph, meter, .. } = self;
        one_tree.reweigh(graph, candidates, meter)?;
        self.unless_proved(Self::polish)
    }

    fn polish(&mut self) -> Result<()> {
        let Self { solver: Solver { candidates, local, best, .. }, graph, meter, .. } = self;
        local.descend(graph, candidates, &mut best.cycle, Depth::Deep, meter)
    }

    fn ascend(&mut self, round: u32) -> Result<()> {
        let Self { solver: Solver { candidates, one_tree, best, .. }, graph, meter, .. } = self;
        one_tree.ascend(graph, candidates, round, &mut best.bound, meter)
    }

    fn prove(&mut self, round: u32) -> Result<()> {
        let Self { solver: Solver { branch_and_cut, best, .. }, graph, rng, meter } = self;
        branch_and_cut.advance(graph, best, round, rng, meter)
    }

    /// Looks for a cheaper cycle, for longer in each round.
    fn search(&mut self, round: u32) -> Result<()> {
        let nodes = self.graph.nodes();
        if self.solver.best.is_proved() {
            return Ok(());
        }
        if nodes > MAX_EAX_NODES {
            return self.kick(nodes << round, Depth::Deep);
        }
        self.populate(MAX_FIRST_MEMBERS.min(10 + nodes / 10) * (1 + round as usize))?;
        self.evolve()?;
        // The best cycle joins only now, since it would soon have crowded out all variety.
        let Self { solver: Solver { population, order, best, .. }, meter, .. } = self;
        if population.best().0 > best.cycle.cost {
            best.cycle.copy_order(order, meter)?;
            population.add(order, best.cycle.cost)?;
            self.evolve()?;
        }
        self.unless_proved(Self::polish)
    }

    #[inline(never)]
    fn kick(&mut self, count: usize, depth: Depth) -> Result<()> {
        let Self { solver: Solver { candidates, local, best, .. }, graph, rng, meter } = self;
        for _ in 0..count {
            if best.is_proved() {
                break;
            }
            local.kick(graph, candidates, &mut best.cycle, depth, rng, meter)?;
        }
        Ok(())
    }

    /// Makes a new population, with room for one more member.
    fn populate(&mut self, size: usize) -> Result<()> {
        let Self { solver, graph, rng, meter } = self;
        let Solver { candidates, greedy, local, population, member, order, .. } = solver;
        population.reset(graph, size + 1, meter)?;
        for _ in 0..size {
            greedy.build(graph, candidates, Some(rng), order, meter)?;
            member.load(order, cost_of(graph, order, meter)?, meter)?;
            local.descend(graph, candidates, member, Depth::Shallow, meter)?;
            member.copy_order(order, meter)?;
            population.add(order, member.cost)?;
        }
        Ok(())
    }

    /// Runs generations of EAX for as long as that pays.
    fn evolve(&mut self) -> Result<()> {
        let Self { solver, graph, rng, meter } = self;
        let Solver { candidates, population, order, best, .. } = solver;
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
