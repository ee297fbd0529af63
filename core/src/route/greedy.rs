//! The greedy edge heuristic: takes the cheapest candidate edges that fit, then goes from the end
//! of each path that this leaves to the nearest other.

use super::candidates::Candidates;
use super::graph::Graph;
use super::groups::{Groups, Scale};
use super::links::{Links, NONE, link, walk};
use super::{ANCHOR, FORBIDDEN};
use crate::base::{DisjointSets, Grow, Meter, Result, Rng, paced};

/// Candidates of a node that are tried as edges.
const TRIED: usize = 4;
/// The low bits of a sort key, which are the edge's id. They suffice for the most targets.
const ID_BITS: u32 = 23;
/// The node that the cycle leaves the anchor for.
const FIRST: usize = ANCHOR + 1;
const USED: u32 = 0;
const OPEN_END: u32 = 1;
const LEAF_LIMIT: usize = 256;

#[derive(Debug, Default)]
pub struct Greedy {
    edges: Vec<u64>,
    spare: Vec<u64>,
    links: Vec<Links>,
    paths: DisjointSets,
    ends: Groups,
}

impl Greedy {
    /// Writes a cycle without forbidden edges. With `noise`, costs are blurred so that each
    /// call gives another.
    pub fn build(
        &mut self,
        graph: &Graph,
        candidates: &Candidates,
        mut noise: Option<&mut Rng>,
        order: &mut Vec<u32>,
        meter: &mut Meter,
    ) -> Result<()> {
        // The last node is settled first, or an open route would end wherever the others left it.
        let lasts = || candidates.of(ANCHOR).map(|(node, _)| node).filter(|&node| node != FIRST);
        let rank = noise.as_mut().map_or(0, |rng| rng.below(lasts().count()));
        let last = lasts().nth(rank).expect("some target reaches the end");
        self.sort_edges(graph, candidates, noise, meter)?;
        self.take_edges(graph, candidates, last, meter)?;
        self.join_paths(graph, order, meter)
    }

    fn sort_edges(
        &mut self,
        graph: &Graph,
        candidates: &Candidates,
        mut noise: Option<&mut Rng>,
        meter: &mut Meter,
    ) -> Result<()> {
        const DEAREST: u64 = u64::MAX >> (ID_BITS + 9);
        // Large weights lose their low bits, or all would be the dearest.
        let mut heaviest: i64 = 0;
        paced::each(graph.nodes(), 1, meter, |node| {
            heaviest = candidates.of(node).next().map_or(0, |it| it.1).max(heaviest);
        })?;
        let excess = DEAREST.leading_zeros().saturating_sub(heaviest.leading_zeros());
        let clip = |weight: i64| (weight as u64 >> excess).min(DEAREST);
        self.edges.clear_for(graph.nodes() * TRIED)?;
        paced::each(graph.nodes(), 12, meter, |a| {
            let spread = clip(candidates.weights.weight_change(candidates.near_cost(a)));
            for (id, (b, weight)) in Candidates::edge_ids(a).zip(candidates.of(a).take(TRIED)) {
                if a.min(b) != ANCHOR && graph.stage(a) == graph.stage(b) {
                    let blur = noise.as_mut().map_or(0, |rng| rng.below(256) as u64);
                    let key = clip(weight) * 256 + blur * spread;
                    self.edges.push_reserved(key << ID_BITS | u64::from(id));
                }
            }
        })?;
        paced::sort(&mut self.edges, &mut self.spare, meter)
    }

    fn take_edges(
        &mut self,
        graph: &Graph,
        candidates: &Candidates,
        last: usize,
        meter: &mut Meter,
    ) -> Result<()> {
        let Self { edges, links, paths, .. } = self;
        paths.reset(graph.nodes(), meter)?;
        paced::tabulate(links, graph.nodes(), 2, meter, |node| {
            let partner = graph.partner(node).or((node == FIRST).then_some(ANCHOR));
            paths.join(node, partner.unwrap_or(node));
            [partner.map_or(NONE, |partner| partner as u32), NONE]
        })?;
        links[ANCHOR][0] = FIRST as u32;
        paths.join(ANCHOR, last);
        link(links, ANCHOR, last);
        paced::each(edges.len(), 8, meter, |index| {
            let (a, b, _) = candidates.edge((edges[index] % (1 << ID_BITS)) as u32);
            if links[a][1] == NONE && links[b][1] == NONE && paths.join(a, b) {
                link(links, a, b);
            }
        })
    }

    fn join_paths(&mut self, graph: &Graph, order: &mut Vec<u32>, meter: &mut Meter) -> Result<()> {
        // Each stage is finished before the next, whatever that costs.
        let stage_penalty = FORBIDDEN / 2 / graph.nodes() as i64;
        let Self { links, ends, .. } = self;
        ends.reset(graph.nodes(), meter)?;
        paced::each(graph.nodes(), 2, meter, |node| {
            ends.of_node[node] = if links[node][1] == NONE { OPEN_END } else { USED };
            ends.penalties[node] = i64::from(graph.stage(node)) * stage_penalty;
        })?;
        // The path that leads back to the anchor comes last.
        let mut last_entry = ANCHOR;
        for node in walk(links, ANCHOR, FIRST as u32) {
            meter.spend(1)?;
            last_entry = node as usize;
        }
        ends.of_node[last_entry] = USED;
        ends.index(graph, meter)?;
        order.clear_for(graph.nodes())?;
        order.push_reserved(ANCHOR as u32);
        let scale = Scale { clip: FORBIDDEN, shift: 0 };
        let (mut entry, mut behind) = (FIRST, ANCHOR as u32);
        loop {
            for node in walk(links, entry, behind).take_while(|&node| node != ANCHOR as u32) {
                meter.spend(1)?;
                order.push_reserved(node);
            }
            if entry == last_entry {
                return Ok(());
            }
            let exit = order[order.len() - 1] as usize;
            ends.assign(graph, entry, USED);
            ends.assign(graph, exit, USED);
            let nearest = ends.nearest_outside(graph, exit, scale, FORBIDDEN, LEAF_LIMIT, meter)?;
            (entry, behind) = (nearest.map_or(last_entry, |(_, node)| node), NONE);
        }
    }
}
