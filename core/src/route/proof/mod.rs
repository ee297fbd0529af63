//! Branch-and-cut: proves that no cycle is cheaper than the best one, or finds one that is.
//!
//! At the root, edges join the program as their reduced costs ask for them. Then all edges that
//! could still be in a cheaper cycle join it, and a depth-first search fixes them in or out. A
//! branch is closed only by a [`certificate`], or when it has no free edge left.

mod basis;
mod branching;
mod certificate;
mod comb;
mod fixed;
mod inverse;
mod network;
mod program;
mod relaxation;
mod root;
mod separation;
mod simplex;
mod support;
mod tree;

use super::Best;
use super::FORBIDDEN;
use super::candidates::Candidates;
use super::graph::Graph;
use super::links::{LOOSE, Links, link, round};
use crate::base::{Grow, Meter, Result, Rng};
use program::Program;
use relaxation::{Relaxation, Solved};

/// The largest graph that it takes. The inverse of the basis grows with the square of this.
const MAX_NODES: usize = 514;

#[derive(Debug, Default)]
pub struct Proof {
    relaxation: Relaxation,
    /// The costs of any two cycles differ by a multiple of this.
    step: i64,
    /// The best cost when the root was last solved.
    rooted_at: i64,
    root: root::Root,
    tree: tree::Tree,
    links: Vec<Links>,
    order: Vec<u32>,
}

/// What the parts of a proof work on.
struct Task<'a, 'm> {
    graph: &'a Graph<'a>,
    best: &'a mut Best,
    relaxation: &'a mut Relaxation,
    step: i64,
    links: &'a mut Vec<Links>,
    order: &'a mut Vec<u32>,
    rng: &'a mut Rng,
    meter: &'a mut Meter<'m>,
}

impl Proof {
    pub fn takes(nodes: usize) -> bool {
        nodes <= MAX_NODES
    }

    /// Sets up the program; false if the graph is too large or too dear.
    pub fn start(
        &mut self,
        graph: &Graph,
        candidates: &Candidates,
        best: &Best,
        meter: &mut Meter,
    ) -> Result<bool> {
        let ceiling = best.cycle.cost;
        if !Self::takes(graph.nodes()) || !Program::can_hold(ceiling) {
            return Ok(false);
        }
        self.step = cost_step(graph, meter)?.clamp(1, ceiling.max(1));
        self.rooted_at = i64::MAX;
        self.tree.reset();
        let program = &mut self.relaxation.program;
        program.reset(graph.nodes(), ceiling, self.step)?;
        meter.spend(8 * graph.nodes() as u64)?;
        // The best cycle keeps the program feasible, and brings the fixed edges.
        for (a, b) in best.cycle.order().zip(best.cycle.order().skip(1).chain([0])) {
            program.add_edge(graph, a as usize, b as usize, ceiling)?;
            for (b, _) in candidates.of(a as usize) {
                program.add_edge(graph, a as usize, b, ceiling)?;
            }
        }
        self.relaxation.start(meter)?;
        Ok(true)
    }

    /// Works on until the best cycle is proved or the search has had about `units`.
    pub fn advance(
        &mut self,
        graph: &Graph,
        best: &mut Best,
        units: u64,
        rng: &mut Rng,
        meter: &mut Meter,
    ) -> Result<()> {
        let Self { relaxation, step, rooted_at, root, tree, links, order } = self;
        let mut task = Task { graph, best, relaxation, step: *step, links, order, rng, meter };
        // A narrower gap leaves fewer edges, which is worth a new search.
        let (cost, bound) = (task.best.cycle.cost, task.best.bound);
        if cost - bound < (*rooted_at - bound) / 4 * 3 || (cost < *rooted_at && !tree.is_open()) {
            tree.abandon(&mut task)?;
            if root.solve(&mut task)? {
                tree.open(&task)?;
            }
            *rooted_at = task.best.cycle.cost;
        }
        tree.search(&mut task, units)
    }
}

impl Task<'_, '_> {
    /// The scaled cost that a cheaper cycle would not exceed.
    fn limit(&self) -> i128 {
        i128::from(self.best.cycle.cost - self.step) << self.relaxation.program.shift
    }

    /// Raises the bound, given a scaled cost that no cycle cheaper than the best goes below.
    fn raise_bound(&mut self, floor: i128) {
        let (cost, shift) = (self.best.cycle.cost, self.relaxation.program.shift);
        let gap = ((i128::from(cost) << shift) - floor.max(0)).max(0) >> shift;
        self.best.bound = self.best.bound.max(cost - gap as i64 / self.step * self.step);
    }

    /// Takes the edges with `is_used` as the best cycle if they are a cycle, and a cheaper one.
    fn offer(&mut self, is_used: fn(&Relaxation, usize) -> bool) -> Result<()> {
        let Self { graph, best, relaxation, links, order, meter, .. } = self;
        meter.spend(relaxation.program.edges.len() as u64)?;
        links.try_fill(graph.nodes(), [LOOSE; 2])?;
        for variable in relaxation.program.edge_variables().filter(|&it| is_used(relaxation, it)) {
            let [a, b] = relaxation.program.edge(variable).nodes();
            if links[a][1] != LOOSE || links[b][1] != LOOSE {
                return Ok(());
            }
            link(links, a, b);
        }
        let is_linked = |(node, links): (usize, &Links)| {
            links[1] != LOOSE && graph.partner(node).is_none_or(|it| links.contains(&(it as u32)))
        };
        if !links.iter().enumerate().all(is_linked) {
            return Ok(());
        }
        order.clear();
        round(links).try_for_each(|node| order.try_push(node))?;
        if order[1..].contains(&order[0]) { Ok(()) } else { best.offer(graph, order, meter) }
    }

    /// Solves and cuts until the floor passes the limit, no cut is found or `patience` rounds in
    /// a row have gained little. The floor is that of the certificate, for the present program.
    fn tighten(&mut self, patience: u32, tries: usize) -> Result<Solved> {
        let (mut mark, mut idle_rounds) = (0, 0);
        loop {
            let solved = self.relaxation.solve(self.limit(), self.meter)?;
            if solved.floor > self.limit() || !solved.is_optimal {
                return Ok(solved);
            }
            idle_rounds += 1;
            if solved.floor - mark > (self.limit() - mark).max(0) / 16 {
                (mark, idle_rounds) = (solved.floor, 0);
            }
            let wants_combs = idle_rounds < patience;
            if idle_rounds > patience + self.graph.nodes() as u32 {
                return Ok(solved);
            }
            if !self.relaxation.separate(wants_combs.then_some(tries), self.rng, self.meter)? {
                if self.relaxation.support.is_whole() {
                    self.offer(|it, variable| it.basis.variables[variable].value.coarse(0) == 1)?;
                }
                return Ok(solved);
            }
        }
    }
}

/// The greatest step by which, as far as it can tell, the costs of all cycles differ: the common
/// divisor of the edges, or twice that if the odd edges are those between two colours of nodes.
fn cost_step(graph: &Graph, meter: &mut Meter) -> Result<i64> {
    let last = graph.nodes() - 1;
    let (mut divisor, mut parities) = (0, 0);
    for a in 0..last {
        meter.spend(a as u64 / 2)?;
        for b in (0..a).chain([last]).filter(|&b| !graph.is_fixed(a, b)) {
            let cost = graph.cost(a, b);
            let mut rest = if cost == FORBIDDEN || divisor == 1 { 0 } else { cost };
            while rest != 0 {
                (divisor, rest) = (rest, divisor % rest);
            }
            if b != last {
                parities |= cost ^ graph.cost(a, last) ^ graph.cost(b, last);
            }
        }
    }
    let is_coloured = parities & divisor & -divisor == 0;
    Ok(if is_coloured { 2 * divisor } else { divisor })
}
