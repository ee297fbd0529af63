//! Branch-and-cut (Padberg and Rinaldi, 1991): proves that no cycle is cheaper than the best one,
//! or finds one that is.
//!
//! At the root, edges join the program as their reduced costs ask for them. Then all edges that
//! could still be in a cheaper cycle join it, and a depth-first search fixes them in or out. A
//! branch is closed only by a [`certificate`], or when it has no free edge left.

mod basis;
mod branching;
mod certificate;
mod comb;
mod fixed;
mod granularity;
mod inverse;
mod linear_program;
mod min_cut;
mod pool;
mod relaxation;
mod root;
mod separation;
mod simplex;
mod support;
#[cfg(test)]
mod tests;
mod tighten;
mod tree;

use super::Incumbent;
use super::candidates::Candidates;
use super::graph::Graph;
use super::links::{self, Links, NONE, link};
use crate::base::{Grow, Meter, Result, Rng};
use granularity::Granularity;
use linear_program::LinearProgram;
use relaxation::{Relaxation, Solution};

/// The largest graph that it takes. The inverse of the basis grows with the square of this.
const MAX_NODES: usize = 514;
/// The effort of the search in the first round. Each later round has four times as much.
const FIRST_TURN_WORK: u64 = 500_000;

#[derive(Debug, Default)]
pub struct BranchAndCut {
    relaxation: Relaxation,
    granularity: Granularity,
    /// The best cost when the root was last solved.
    rooted_at: i64,
    root: root::Root,
    tree: tree::SearchTree,
    links: Vec<Links>,
    order: Vec<u32>,
}

/// What the parts of a proof work on.
struct ProofContext<'a, 'm> {
    graph: &'a Graph<'a>,
    best: &'a mut Incumbent,
    relaxation: &'a mut Relaxation,
    granularity: Granularity,
    links: &'a mut Vec<Links>,
    order: &'a mut Vec<u32>,
    rng: &'a mut Rng,
    meter: &'a mut Meter<'m>,
}

impl BranchAndCut {
    pub fn takes(nodes: usize) -> bool {
        nodes <= MAX_NODES
    }

    /// Sets up the program; false if the graph is too large or too dear.
    pub fn start(
        &mut self,
        graph: &Graph,
        candidates: &Candidates,
        best: &Incumbent,
        meter: &mut Meter,
    ) -> Result<bool> {
        let upper_bound = best.cycle.cost;
        if !Self::takes(graph.nodes()) || !LinearProgram::can_hold(upper_bound) {
            return Ok(false);
        }
        self.granularity = Granularity::of(graph, upper_bound, meter)?;
        self.rooted_at = i64::MAX;
        self.tree.reset();
        let program = &mut self.relaxation.program;
        program.reset(graph.nodes(), upper_bound, self.granularity.step)?;
        meter.spend(8 * graph.nodes() as u64)?;
        // The best cycle keeps the program feasible, and brings the fixed edges.
        for (a, b) in best.cycle.order().zip(best.cycle.order().skip(1).chain([0])) {
            program.add_edge(graph, a as usize, b as usize, upper_bound)?;
            for (b, _) in candidates.of(a as usize) {
                program.add_edge(graph, a as usize, b, upper_bound)?;
            }
        }
        self.relaxation.start(graph.is_directed(), meter)?;
        Ok(true)
    }

    /// Works on until the best cycle is proved or the search has had its turn for this round.
    pub fn advance(
        &mut self,
        graph: &Graph,
        best: &mut Incumbent,
        round: u32,
        rng: &mut Rng,
        meter: &mut Meter,
    ) -> Result<()> {
        let Self { relaxation, granularity, rooted_at, root, tree, links, order } = self;
        let mut context = ProofContext {
            graph,
            best,
            relaxation,
            granularity: *granularity,
            links,
            order,
            rng,
            meter,
        };
        let (cost, bound) = (context.best.cycle.cost, context.best.bound);
        // A narrower gap leaves fewer edges, which is worth a new search.
        let is_narrower = cost - bound < (*rooted_at - bound) / 4 * 3;
        if is_narrower || (!tree.is_open() && cost < *rooted_at) {
            tree.abandon(&mut context)?;
            if root.solve(&mut context)? {
                tree.open(&context)?;
            }
            *rooted_at = context.best.cycle.cost;
        }
        tree.search(&mut context, FIRST_TURN_WORK << (2 * round))
    }
}

impl ProofContext<'_, '_> {
    /// The scaled cost that a cheaper cycle would not exceed.
    fn limit(&self) -> i128 {
        i128::from(self.best.cycle.cost - self.granularity.step) << self.relaxation.program.shift
    }

    /// Raises the bound, given a scaled cost that no cycle cheaper than the best goes below.
    fn raise_bound(&mut self, lower_bound: i128) {
        let (cost, shift) = (self.best.cycle.cost, self.relaxation.program.shift);
        let gap = ((i128::from(cost) << shift) - lower_bound.max(0)).max(0) >> shift;
        let step = self.granularity.step;
        self.best.bound = self.best.bound.max(cost - gap as i64 / step * step);
    }

    /// Takes the edges with `is_used` as the best cycle if they are a cycle, and a cheaper one.
    fn offer(&mut self, is_used: fn(&Relaxation, usize) -> bool) -> Result<()> {
        let Self { graph, best, relaxation, links, order, meter, .. } = self;
        meter.spend(relaxation.program.edges.len() as u64)?;
        links.try_fill(graph.nodes(), [NONE; 2])?;
        for variable in relaxation.program.edge_variables().filter(|&it| is_used(relaxation, it)) {
            let [a, b] = relaxation.program.edge(variable).nodes();
            if links[a][1] != NONE || links[b][1] != NONE {
                return Ok(());
            }
            link(links, a, b);
        }
        let is_linked = |(node, links): (usize, &Links)| {
            links[1] != NONE && graph.partner(node).is_none_or(|it| links.contains(&(it as u32)))
        };
        if !links.iter().enumerate().all(is_linked) {
            return Ok(());
        }
        order.clear();
        links::cycle_order(links).try_for_each(|node| order.try_push(node))?;
        if order[1..].contains(&order[0]) { Ok(()) } else { best.offer(graph, order, meter) }
    }

    /// Solves and cuts until the lower bound passes the limit, no cut is found or `patience` rounds
    /// in a row have gained little. The lower bound is that of the certificate, for the present
    /// program.
    fn cut_and_solve(&mut self, patience: u32, tries: usize) -> Result<Solution> {
        let (mut mark, mut idle_rounds) = (0, 0);
        loop {
            let solution = self.relaxation.solve(self.limit(), self.meter)?;
            if solution.lower_bound > self.limit() || !solution.is_optimal {
                return Ok(solution);
            }
            idle_rounds += 1;
            if solution.lower_bound - mark > (self.limit() - mark).max(0) / 16 {
                (mark, idle_rounds) = (solution.lower_bound, 0);
            }
            let wants_combs = idle_rounds < patience;
            if idle_rounds > patience + self.graph.nodes() as u32 {
                return Ok(solution);
            }
            if !self.relaxation.separate(wants_combs.then_some(tries), self.rng, self.meter)? {
                if self.relaxation.support.is_integral() {
                    self.offer(|it, variable| it.basis.variables[variable].value.round_to(0) == 1)?;
                }
                return Ok(solution);
            }
        }
    }
}
