//! Finds the small cuts of a sparse graph by augmenting paths.

use crate::base::{Grow, Meter, Result};

const NONE: u32 = u32::MAX;

/// One direction of an edge; the other is at `index ^ 1`.
#[derive(Clone, Copy, Debug)]
struct Arc {
    to: u32,
    next: u32,
    capacity: i32,
    unused: i32,
}

#[derive(Clone, Copy, Debug)]
struct FlowNode {
    first_arc: u32,
    /// The node that it is to be cut from; `NONE` for the first of a component.
    parent: u32,
    /// The arc by which the last search reached it, or `NONE`.
    reached_by: u32,
    is_sink: bool,
}

#[derive(Debug, Default)]
pub struct FlowGraph {
    nodes: Vec<FlowNode>,
    arcs: Vec<Arc>,
    /// The nodes that the last search reached.
    side: Vec<u32>,
    /// Nodes beside the sinks, the next source last.
    waiting: Vec<u32>,
}

impl FlowGraph {
    pub fn reset(&mut self, nodes: usize) -> Result<()> {
        self.arcs.clear();
        self.side.clear();
        self.side.try_reserve(nodes)?;
        self.nodes.try_fill(
            nodes,
            FlowNode { first_arc: NONE, parent: NONE, reached_by: NONE, is_sink: false },
        )
    }

    pub fn add_edge(&mut self, [a, b]: [usize; 2], capacity: i32) -> Result<()> {
        for (from, to) in [(a, b), (b, a)] {
            let next = std::mem::replace(&mut self.nodes[from].first_arc, self.arcs.len() as u32);
            self.arcs.try_push(Arc { to: to as u32, next, capacity, unused: capacity })?;
        }
        Ok(())
    }

    /// Calls `visit` with one side of cuts whose capacity is below `limit`. If there is any such
    /// cut, it finds one.
    ///
    /// Each source in turn becomes a sink, and its flow stays (Hao and Orlin, 1994). The next
    /// source is a neighbour, which mostly has only to send that flow back.
    pub fn for_small_cuts(
        &mut self,
        limit: i32,
        meter: &mut Meter,
        mut visit: impl FnMut(&[u32], &mut Meter) -> Result<()>,
    ) -> Result<()> {
        self.waiting.clear_for(self.nodes.len() + self.arcs.len())?;
        self.waiting.try_extend(0..self.nodes.len() as u32)?;
        while let Some(source) = self.waiting.pop().map(|node| node as usize) {
            if self.nodes[source].is_sink {
                continue;
            }
            if self.can_cut(source, limit, meter)? {
                visit(&self.side, meter)?;
            }
            self.nodes[source].is_sink = true;
            let mut index = self.nodes[source].first_arc;
            while let Some(arc) = self.arcs.get(index as usize) {
                self.waiting.push_reserved(arc.to);
                index = arc.next;
            }
        }
        Ok(())
    }

    /// Calls `visit` with each component, and with one side of each cut below `limit` in a tree of
    /// minimum cuts between all pairs (Gusfield, 1990).
    pub fn for_tree_cuts(
        &mut self,
        limit: i32,
        meter: &mut Meter,
        mut visit: impl FnMut(&[u32], &mut Meter) -> Result<()>,
    ) -> Result<()> {
        for first in 0..self.nodes.len() {
            if self.nodes[first].parent == NONE {
                self.search_residual(first, meter)?;
                self.side[1..].iter().for_each(|&it| self.nodes[it as usize].parent = first as u32);
                visit(&self.side, meter)?;
            }
        }
        for source in 0..self.nodes.len() {
            let sink = self.nodes[source].parent;
            if sink == NONE {
                continue;
            }
            meter.spend(self.arcs.len() as u64 / 16)?;
            self.arcs.iter_mut().for_each(|arc| arc.unused = arc.capacity);
            self.nodes[sink as usize].is_sink = true;
            if self.can_cut(source, limit, meter)? {
                for &node in &self.side[1..] {
                    let parent = &mut self.nodes[node as usize].parent;
                    *parent = if *parent == sink { source as u32 } else { *parent };
                }
                visit(&self.side, meter)?;
            }
            self.nodes[sink as usize].is_sink = false;
        }
        Ok(())
    }

    /// Whether less than `limit` can flow to the sinks. If so, `side` is the source's side of a
    /// least cut.
    fn can_cut(&mut self, source: usize, limit: i32, meter: &mut Meter) -> Result<bool> {
        let mut wanted = limit;
        while wanted > 0 {
            let Some(sink) = self.search_residual(source, meter)? else { return Ok(true) };
            let mut flow = i32::MAX;
            self.along_path(source, sink, |arcs, arc| flow = flow.min(arcs[arc].unused));
            self.along_path(source, sink, |arcs, arc| {
                arcs[arc].unused -= flow;
                arcs[arc ^ 1].unused += flow;
            });
            wanted -= flow;
        }
        Ok(false)
    }

    fn along_path(&mut self, source: usize, sink: u32, mut visit: impl FnMut(&mut [Arc], usize)) {
        let mut node = sink as usize;
        while node != source {
            let arc = self.nodes[node].reached_by as usize;
            visit(&mut self.arcs, arc);
            node = self.arcs[arc ^ 1].to as usize;
        }
    }

    /// Spreads through unused capacity; returns the first sink that it reaches.
    fn search_residual(&mut self, source: usize, meter: &mut Meter) -> Result<Option<u32>> {
        meter.spend(1 + self.side.len() as u64)?;
        self.side.drain(..).for_each(|node| self.nodes[node as usize].reached_by = NONE);
        self.side.push_reserved(source as u32);
        self.nodes[source].reached_by = 0;
        let mut done = 0;
        while let Some(&node) = self.side.get(done) {
            done += 1;
            let mut index = self.nodes[node as usize].first_arc;
            while let Some(arc) = self.arcs.get(index as usize) {
                if arc.unused > 0 && self.nodes[arc.to as usize].reached_by == NONE {
                    self.nodes[arc.to as usize].reached_by = index;
                    self.side.push_reserved(arc.to);
                    if self.nodes[arc.to as usize].is_sink {
                        return Ok(Some(arc.to));
                    }
                }
                index = arc.next;
            }
        }
        Ok(None)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::{NoProgress, Rng};

    #[test]
    fn a_small_cut_is_found_exactly_if_there_is_one() {
        const NODES: usize = 8;
        let mut rng = Rng::new(1);
        let mut quiet = NoProgress;
        let mut flow = FlowGraph::default();
        let meter = &mut Meter::new(0, &mut quiet);
        for _ in 0..2000 {
            let edges: Vec<_> = (0..6 + rng.below(20))
                .map(|_| ([rng.below(NODES), rng.below(NODES)], 1 + rng.below(9) as i32))
                .collect();
            let capacity = |side: u32| -> i32 {
                let crosses = |[a, b]: [usize; 2]| (side >> a ^ side >> b) & 1 == 1;
                edges.iter().filter(|edge| crosses(edge.0)).map(|edge| edge.1).sum()
            };
            let least = (1..(1 << NODES) - 1).map(capacity).min().unwrap();
            for limit in [least.max(1), least + 1] {
                flow.reset(NODES).unwrap();
                edges.iter().for_each(|&(ends, value)| flow.add_edge(ends, value).unwrap());
                let mut is_found = false;
                let check = |side: &[u32], _: &mut Meter| {
                    assert!(capacity(side.iter().map(|node| 1 << node).sum()) < limit);
                    is_found |= side.len() < NODES;
                    Ok(())
                };
                flow.for_small_cuts(limit, meter, check).unwrap();
                assert_eq!(is_found, least < limit);
            }
        }
    }
}
