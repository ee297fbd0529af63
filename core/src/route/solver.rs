//! The order in which the methods work on a graph.
//!
//! The order never depends on the effort allowed, which only says where it is cut off. So more
//! effort cannot give a worse route or a weaker bound.

use super::branch_and_cut::BranchAndCut;
use super::graph::Graph;
use super::heuristics::{HeuristicContext, Heuristics};
use super::lin_kernighan::Depth;
use super::sample::{Sample, Spread};
use super::unless_stopped;
use crate::base::{Lazy, Meter, Result, Rng};

/// Up to here a proof comes so soon that a rough cycle and no penalties are start enough.
const MAX_SMALL_NODES: usize = 128;
/// Up to here the penalties are tuned well before the search, since that takes little time.
const MAX_MEDIUM_NODES: usize = 2600;
/// The largest graph for which EAX pays within seconds.
const MAX_EAX_NODES: usize = 10_500;
/// The most members of the first population, and the most nodes of them all.
const MAX_FIRST_MEMBERS: usize = 60;
const MAX_FIRST_NODES: usize = 90_000;
/// The sizes of the samples that give a population its frames, in halves of the least.
const FRAME_SIZES: [usize; 3] = [2, 3, 4];
/// Rounds stop growing here.
const LAST_ROUND: u32 = 10;

#[derive(Debug, Default)]
pub struct Solver {
    heuristics: Heuristics,
    branch_and_cut: BranchAndCut,
    frames: Lazy<Frames>,
}

/// What it takes to put clusters in order.
#[derive(Debug, Default)]
struct Frames {
    sample: Sample,
    heuristics: Heuristics,
    visits: Vec<u32>,
}

struct Schedule<'a, 'm> {
    context: HeuristicContext<'a, 'm>,
    branch_and_cut: &'a mut BranchAndCut,
    frames: &'a mut Lazy<Frames>,
    spread: Spread,
    searches: u32,
}

impl Solver {
    /// Improves on `visits` and `bound` until they meet, the meter stops it or a round ends
    /// after so much `work`. Returns the cost of the new `visits` and the new bound.
    pub fn solve(
        &mut self,
        graph: &Graph,
        visits: &mut [u32],
        (bound, work): (i64, u64),
        seed: u64,
        meter: &mut Meter,
    ) -> Result<(i64, i64)> {
        let Self { heuristics, branch_and_cut, frames } = self;
        let mut context =
            HeuristicContext { state: heuristics, graph, rng: &mut Rng::new(seed), meter };
        context.load(visits, bound)?;
        let mut schedule =
            Schedule { context, branch_and_cut, frames, spread: Spread::Even, searches: 0 };
        unless_stopped(schedule.follow(work))?;
        schedule.context.read(visits);
        Ok((heuristics.best.cycle.cost, heuristics.best.bound))
    }
}

/// How many rounds of ascent come before the penalties are used.
fn first_ascents(nodes: usize) -> u32 {
    match nodes {
        _ if BranchAndCut::takes(nodes) => 2,
        ..=MAX_MEDIUM_NODES => 3,
        _ => 1,
    }
}

/// Local search does less on a directed graph, which leaves EAX more generations to run.
fn suits_eax(graph: &Graph) -> bool {
    graph.nodes() <= if graph.is_directed() { MAX_MEDIUM_NODES } else { MAX_EAX_NODES }
}

/// Each later population has as many members again as the first.
fn population_size(nodes: usize, searches: u32) -> usize {
    MAX_FIRST_MEMBERS.min(10 + nodes / 10).min(MAX_FIRST_NODES / nodes) * (1 + searches as usize)
}

impl Schedule<'_, '_> {
    fn follow(&mut self, work: u64) -> Result<()> {
        let nodes = self.context.graph.nodes();
        let deadline = self.context.meter.deadline_after(work);
        self.context.construct()?;
        if nodes <= MAX_SMALL_NODES {
            self.context.kick(nodes * nodes / 200, Depth::Shallow)?;
        } else {
            if !suits_eax(self.context.graph) {
                self.improve_quickly()?;
            }
            self.context.reweigh(first_ascents(nodes))?;
            self.search()?;
        }
        let HeuristicContext { state: Heuristics { candidates, best, .. }, graph, meter, .. } =
            &mut self.context;
        let is_provable =
            !best.is_proved() && self.branch_and_cut.start(graph, candidates, best, meter)?;
        let mut round: u32 = 0;
        while !self.context.is_proved() && self.context.meter.spent() < deadline {
            if is_provable {
                let HeuristicContext { state, graph, rng, meter } = &mut self.context;
                self.branch_and_cut.advance(graph, &mut state.best, round, rng, meter)?;
            } else {
                self.context.ascend(first_ascents(nodes) + round)?;
            }
            // Where a proof is in reach the first searches nearly always find the cheapest cycle.
            if !is_provable || 2 * self.searches <= round + 1 {
                self.search()?;
            }
            round = LAST_ROUND.min(round + 1);
        }
        Ok(())
    }

    fn survey(&mut self) -> Result<()> {
        if !self.context.is_proved() && Sample::suits(self.context.graph) {
            self.spread =
                self.frames.get()?.sample.survey(self.context.graph, self.context.meter)?;
        }
        Ok(())
    }

    /// What a large graph gains most from, before the penalties, which may take all the effort.
    fn improve_quickly(&mut self) -> Result<()> {
        self.survey()?;
        if let Spread::Clusters(count) = self.spread {
            self.frames.get()?.try_one(&mut self.context, count)?;
        }
        let nodes = self.context.graph.nodes();
        if self.context.graph.is_directed() && nodes > 2 * MAX_MEDIUM_NODES {
            self.context.kick(2 * nodes, Depth::Shallow)?;
        }
        Ok(())
    }

    /// Looks for a cheaper cycle, for longer each time.
    fn search(&mut self) -> Result<()> {
        if self.context.is_proved() {
            return Ok(());
        }
        let (nodes, searches) = (self.context.graph.nodes(), self.searches);
        self.searches = LAST_ROUND.min(searches + 1);
        if !suits_eax(self.context.graph) {
            return self.context.kick(nodes << searches, Depth::Deep);
        }
        if searches == 0 {
            self.survey()?;
        }
        let mut size = population_size(nodes, searches);
        self.context.begin_population(size)?;
        if let Some(sites) = self.spread.sample_size() {
            // More than a quarter would cost the population its variety.
            let each = (size / 4).div_ceil(FRAME_SIZES.len());
            self.frames.get()?.add_members(&mut self.context, sites, each)?;
            size -= each * FRAME_SIZES.len();
        }
        self.context.add_greedy_members(size)?;
        self.context.evolve()
    }
}

impl Frames {
    /// Orders a sample of each size, and gives the population `each` members that follow it.
    fn add_members(
        &mut self,
        whole: &mut HeuristicContext,
        sites: usize,
        each: usize,
    ) -> Result<()> {
        self.sample.restart(whole.graph, whole.meter)?;
        for halves in FRAME_SIZES {
            self.order_sample(whole, sites * halves / 2)?;
            for _ in 0..each {
                self.sample.expand(whole.graph, &mut self.visits, whole.rng, whole.meter)?;
                whole.add_member(&self.visits)?;
            }
        }
        Ok(())
    }

    /// Offers a single cycle, for a graph that has no population.
    fn try_one(&mut self, whole: &mut HeuristicContext, clusters: usize) -> Result<()> {
        self.sample.restart(whole.graph, whole.meter)?;
        self.order_sample(whole, 2 * clusters)?;
        self.sample.expand(whole.graph, &mut self.visits, whole.rng, whole.meter)?;
        whole.try_visits(&self.visits)
    }

    fn order_sample(&mut self, whole: &mut HeuristicContext, sites: usize) -> Result<()> {
        let HeuristicContext { graph, rng, meter, .. } = whole;
        let (graph, frame) = self.sample.grow(graph, sites, meter)?;
        let mut context =
            HeuristicContext { state: &mut self.heuristics, graph: &graph, rng, meter };
        context.load(frame, 0)?;
        context.construct()?;
        context.reweigh(first_ascents(graph.nodes()))?;
        if !context.is_proved() {
            let size = population_size(graph.nodes(), 0);
            context.begin_population(size)?;
            context.add_greedy_members(size)?;
            context.evolve()?;
        }
        context.read(frame);
        Ok(())
    }
}
