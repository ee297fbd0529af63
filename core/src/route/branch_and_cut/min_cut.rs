//! Finds the small cuts of a sparse graph: its components, then Gusfield's minimum cuts.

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
struct Node {
    first_arc: u32,
    /// The node that it is to be cut from; `NONE` for the first of a component.
    parent: u32,
    /// The arc by which the last search reached it, or `NONE`.
    reached_by: u32,
}

#[derive(Debug, Default)]
pub struct FlowGraph {
    nodes: Vec<Node>,
    arcs: Vec<Arc>,
    /// The nodes that the last search reached.
    side: Vec<u32>,
}

impl FlowGraph {
    pub fn reset(&mut self, nodes: usize) -> Result<()> {
        self.arcs.clear();
        self.side.clear();
        self.side.try_reserve(nodes)?;
        self.nodes.try_fill(nodes, Node { first_arc: NONE, parent: NONE, reached_by: NONE })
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
    pub fn for_small_cuts(
        &mut self,
        limit: i32,
        meter: &mut Meter,
        mut visit: impl FnMut(&[u32], &mut Meter) -> Result<()>,
    ) -> Result<()> {
        for first in 0..self.nodes.len() {
            if self.nodes[first].parent == NONE {
                self.search_residual(first, NONE, meter)?;
                self.side[1..].iter().for_each(|&it| self.nodes[it as usize].parent = first as u32);
                visit(&self.side, meter)?;
            }
        }
        for source in 0..self.nodes.len() {
            let sink = self.nodes[source].parent;
            if sink != NONE && self.can_cut(source, sink, limit, meter)? {
                for &node in &self.side[1..] {
                    let parent = &mut self.nodes[node as usize].parent;
                    *parent = if *parent == sink { source as u32 } else { *parent };
                }
                visit(&self.side, meter)?;
            }
        }
        Ok(())
    }

    /// Whether less than `limit` can flow. If so, `side` is the source's side of a least cut.
    fn can_cut(&mut self, source: usize, sink: u32, limit: i32, meter: &mut Meter) -> Result<bool> {
        meter.spend(self.arcs.len() as u64 / 16)?;
        self.arcs.iter_mut().for_each(|arc| arc.unused = arc.capacity);
        let mut wanted = limit;
        while wanted > 0 {
            if !self.search_residual(source, sink, meter)? {
                return Ok(true);
            }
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

    /// Spreads through unused capacity; true as soon as it reaches the sink.
    fn search_residual(&mut self, source: usize, sink: u32, meter: &mut Meter) -> Result<bool> {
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
                    if arc.to == sink {
                        return Ok(true);
                    }
                }
                index = arc.next;
            }
        }
        Ok(false)
    }
}
