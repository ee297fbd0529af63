//! The methods that find cheap cycles, and the 1-trees that guide them, as steps on one graph.

use super::Incumbent;
use super::candidates::Candidates;
use super::cycle::{Cycle, cost_of};
use super::eax::Population;
use super::graph::Graph;
use super::greedy::Greedy;
use super::lin_kernighan::{Depth, LinKernighan};
use super::one_tree::OneTree;
use crate::base::{Meter, Result, Rng, paced};

/// Beyond this many nodes a population is small, and its members make up for that in quality.
const MAX_SHALLOW_NODES: usize = 4500;

/// Their memory, and what they have found.
#[derive(Debug, Default)]
pub struct Heuristics {
    pub candidates: Candidates,
    pub one_tree: OneTree,
    pub best: Incumbent,
    greedy: Greedy,
    local: LinKernighan,
    population: Population,
    member: Cycle,
    order: Vec<u32>,
}

/// The heuristics at work on a graph. Those that look for a cycle stop once the best is proved.
pub struct HeuristicContext<'a, 'm> {
    pub state: &'a mut Heuristics,
    pub graph: &'a Graph<'a>,
    pub rng: &'a mut Rng,
    pub meter: &'a mut Meter<'m>,
}

impl HeuristicContext<'_, '_> {
    pub fn is_proved(&self) -> bool {
        self.state.best.is_proved()
    }

    /// Starts from the cycle that makes these visits, and from a known bound.
    pub fn load(&mut self, visits: &[u32], bound: i64) -> Result<()> {
        self.write_cycle(visits)?;
        let Self { state: Heuristics { order, best, .. }, graph, meter, .. } = self;
        best.bound = bound;
        best.cycle.load(order, cost_of(graph, order, meter)?, meter)
    }

    fn write_cycle(&mut self, visits: &[u32]) -> Result<()> {
        let Self { state: Heuristics { order, .. }, graph, meter, .. } = self;
        paced::tabulate(order, graph.nodes(), 1, meter, |at| graph.node_at(at, visits))
    }

    /// The visits of the best cycle.
    pub fn read(&self, visits: &mut [u32]) {
        self.graph.read_visits(self.state.best.cycle.order(), visits);
    }

    /// A first good cycle, and a first bound from a 1-tree. All other steps need it.
    pub fn construct(&mut self) -> Result<()> {
        let Self { state, graph, meter, .. } = self;
        let Heuristics { candidates, one_tree, greedy, local, order, best, .. } = state;
        if best.is_proved() {
            return Ok(());
        }
        candidates.weights.reset(graph, meter)?;
        candidates.build(graph, meter)?;
        greedy.build(graph, candidates, None, order, meter)?;
        best.offer(graph, order, meter)?;
        local.descend(graph, candidates, &mut best.cycle, Depth::Shallow, meter)?;
        if best.is_proved() {
            return Ok(());
        }
        one_tree.start(graph, candidates, best.cycle.cost, &mut best.bound, meter)
    }

    /// Tunes the penalties for some rounds, and then lets them guide the other steps.
    pub fn reweigh(&mut self, rounds: u32) -> Result<()> {
        (0..rounds).try_for_each(|round| self.ascend(round))?;
        if self.is_proved() {
            return Ok(());
        }
        let Self { state: Heuristics { candidates, one_tree, .. }, graph, meter, .. } = self;
        one_tree.reweigh(graph, candidates, meter)?;
        self.polish()
    }

    pub fn ascend(&mut self, round: u32) -> Result<()> {
        let Self { state: Heuristics { candidates, one_tree, best, .. }, graph, meter, .. } = self;
        if best.is_proved() {
            return Ok(());
        }
        one_tree.ascend(graph, candidates, round, (best.cycle.cost, &mut best.bound), meter)
    }

    fn polish(&mut self) -> Result<()> {
        let Self { state: Heuristics { candidates, local, best, .. }, graph, meter, .. } = self;
        if best.is_proved() {
            return Ok(());
        }
        local.descend(graph, candidates, &mut best.cycle, Depth::Deep, meter)
    }

    /// Chained Lin-Kernighan on the best cycle.
    pub fn kick(&mut self, count: usize, depth: Depth) -> Result<()> {
        let Self { state: Heuristics { candidates, local, best, .. }, graph, rng, meter } = self;
        for _ in 0..count {
            if best.is_proved() {
                break;
            }
            local.kick(graph, candidates, &mut best.cycle, depth, rng, meter)?;
        }
        Ok(())
    }

    /// Makes an empty population with room for `size` members, and for the best cycle.
    pub fn begin_population(&mut self, size: usize) -> Result<()> {
        self.state.population.reset(self.graph, size + 1, self.meter)
    }

    pub fn add_greedy_members(&mut self, count: usize) -> Result<()> {
        for _ in 0..count {
            let Self { state, graph, rng, meter } = self;
            state.greedy.build(graph, &state.candidates, Some(rng), &mut state.order, meter)?;
            self.improve_order()?;
            self.state.population.add(&self.state.order, self.state.member.cost)?;
        }
        Ok(())
    }

    pub fn add_member(&mut self, visits: &[u32]) -> Result<()> {
        self.try_visits(visits)?;
        self.state.population.add(&self.state.order, self.state.member.cost)
    }

    /// Improves the cycle that makes these visits, and keeps it if it is then the best.
    pub fn try_visits(&mut self, visits: &[u32]) -> Result<()> {
        self.write_cycle(visits)?;
        self.improve_order()
    }

    fn improve_order(&mut self) -> Result<()> {
        let Self { state, graph, meter, .. } = self;
        let Heuristics { candidates, local, member, order, best, .. } = state;
        let depth = if graph.nodes() > MAX_SHALLOW_NODES { Depth::Deep } else { Depth::Shallow };
        member.load(order, cost_of(graph, order, meter)?, meter)?;
        local.descend(graph, candidates, member, depth, meter)?;
        member.copy_order(order, meter)?;
        if member.cost < best.cycle.cost {
            best.cycle.load(order, member.cost, meter)?;
        }
        Ok(())
    }

    /// Lets the population converge, first alone and then with the best cycle, which would soon
    /// have crowded out all variety.
    pub fn evolve(&mut self) -> Result<()> {
        self.converge()?;
        let Self { state: Heuristics { population, order, best, .. }, meter, .. } = self;
        if population.best().0 > best.cycle.cost {
            best.cycle.copy_order(order, meter)?;
            population.add(order, best.cycle.cost)?;
            self.converge()?;
        }
        self.polish()
    }

    /// Runs generations of EAX for as long as that pays.
    fn converge(&mut self) -> Result<()> {
        let Self { state, graph, rng, meter } = self;
        let Heuristics { candidates, population, order, best, .. } = state;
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
