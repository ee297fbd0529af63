//! Decides the edges that every cover, or none, must use.
//!
//! Each vertex sends two units and receives two, at most one along each arc. A tour is such a
//! flow, using both arcs of its edges. So if there is no flow there is no tour, and an arc that
//! carries the same in all flows decides its edge. Those arcs are the ones between strongly
//! connected components of the residual graph. That holds for any piece, bipartite or not.

use super::choices::{Arc, Choices, State, Vertex};
use crate::base::{Grow, Meter, Result};
use crate::tour::cover::Cover;

/// A vertex of the residual graph: twice the vertex as a sender, one more as a receiver.
type Node = usize;
const UNSEEN: u32 = u32::MAX;
/// Added to the rank of a component's root, it names a finished component.
const FINISHED: u32 = 1 << 31;

#[derive(Clone, Copy, Debug)]
struct Call {
    node: u32,
    next_arc: u32,
    rank: u32,
}

#[derive(Debug, Default)]
pub(super) struct Flow {
    carries: Vec<bool>,
    /// The units that each node sends or receives.
    load: Vec<u32>,
    /// While augmenting, the arc that reached each node; then its low link or its component.
    marks: Vec<u32>,
    pending: Vec<u32>,
    calls: Vec<Call>,
}

impl Flow {
    /// Starting from the links of a cover leaves little to augment.
    pub fn reset(
        &mut self,
        choices: &Choices,
        cover: Option<&Cover>,
        meter: &mut Meter,
    ) -> Result<()> {
        self.pending.clear_for(2 * choices.vertices())?;
        self.calls.clear_for(2 * choices.vertices())?;
        meter.refill(&mut self.carries, choices.arc_count(), false)?;
        meter.refill(&mut self.load, 2 * choices.vertices(), 0)?;
        let Some(cover) = cover else { return Ok(()) };
        for (vertex, &cell) in choices.cells.iter().enumerate() {
            for arc in choices.arcs(vertex) {
                meter.spend(1)?;
                let other = choices.cells.get(choices.head(arc));
                if other.is_some_and(|&other| cover.are_linked(cell, other)) {
                    self.set(choices, arc, true);
                }
            }
        }
        Ok(())
    }

    pub fn carries(&self, arc: Arc) -> bool {
        self.carries[arc]
    }

    /// `false` is a contradiction.
    pub fn filter(&mut self, choices: &mut Choices, meter: &mut Meter) -> Result<bool> {
        self.follow_choices(choices, meter)?;
        self.clear_marks(meter)?;
        for sender in (0..self.load.len()).step_by(2) {
            meter.spend(1)?;
            while self.load[sender] < 2 {
                if !self.augment(choices, sender, meter)? {
                    return Ok(false);
                }
            }
        }
        self.find_components(choices, meter)?;
        for vertex in 0..choices.vertices() {
            for arc in choices.arcs(vertex) {
                meter.spend(u64::from(arc % 4 == 0))?;
                if choices.state(arc) == State::Undecided
                    && self.marks[2 * vertex] != self.marks[2 * choices.head(arc) + 1]
                    && !choices.decide(arc, if self.carries[arc] { State::In } else { State::Out })
                {
                    return Ok(false);
                }
            }
        }
        Ok(true)
    }

    /// Makes the flow agree with the decided edges, and sheds what then overloads a node.
    fn follow_choices(&mut self, choices: &Choices, meter: &mut Meter) -> Result<()> {
        for arc in 0..choices.arc_count() {
            meter.spend(u64::from(arc % 4 == 0))?;
            let contrary = if self.carries[arc] { State::Out } else { State::In };
            if choices.state(arc) == contrary {
                self.set(choices, arc, !self.carries[arc]);
            }
        }
        for node in 0..self.load.len() {
            meter.spend(u64::from(node % 8 == 0))?;
            for arc in choices.arcs(node / 2) {
                if self.load[node] <= 2 {
                    break;
                }
                meter.spend(1)?;
                let arc = carrier(choices, node, arc);
                if self.carries[arc] && choices.state(arc) == State::Undecided {
                    self.set(choices, arc, false);
                }
            }
        }
        Ok(())
    }

    /// Sends one more unit by a shortest residual path.
    fn augment(&mut self, choices: &Choices, sender: Node, meter: &mut Meter) -> Result<bool> {
        self.pending.clear();
        self.pending.try_push(sender as u32)?;
        self.marks[sender] = 0;
        let mut expanded = 0;
        let mut node = loop {
            let Some(node) = self.pending.get(expanded).map(|&node| node as Node) else {
                return Ok(false);
            };
            if node % 2 == 1 && self.load[node] < 2 {
                break node;
            }
            expanded += 1;
            for arc in choices.arcs(node / 2) {
                meter.spend(u64::from(arc % 2 == 0))?;
                if let Some(next) = self.residual(choices, node, arc)
                    && self.marks[next] == UNSEEN
                {
                    self.marks[next] = arc as u32;
                    self.pending.try_push(next as u32)?;
                }
            }
        };
        while node != sender {
            meter.spend(1)?;
            let arc = self.marks[node] as Arc;
            node = opposite(node, choices.tail(arc));
            self.set(choices, carrier(choices, node, arc), node % 2 == 0);
        }
        self.pending.iter().try_for_each(|&node| {
            self.marks[node as Node] = UNSEEN;
            meter.spend(u64::from(node % 4 == 0))
        })?;
        Ok(true)
    }

    /// Tarjan's algorithm, on a stack of its own.
    fn find_components(&mut self, choices: &Choices, meter: &mut Meter) -> Result<()> {
        self.pending.clear();
        self.calls.clear();
        let mut ranked = 0;
        for root in 0..self.marks.len() {
            meter.spend(1)?;
            if self.marks[root] != UNSEEN || choices.undecided(root / 2) == 0 {
                continue;
            }
            self.enter(choices, root, &mut ranked)?;
            while let Some(&Call { node, next_arc, rank }) = self.calls.last() {
                let node = node as Node;
                if let Some((arc, child)) = self.next_child(choices, node, next_arc, meter)? {
                    // The arc is looked at again afterwards, for the child's low link.
                    let top = self.calls.len() - 1;
                    self.calls[top].next_arc = arc as u32;
                    self.enter(choices, child, &mut ranked)?;
                } else {
                    self.calls.pop();
                    if self.marks[node] == rank {
                        self.finish_component(node, rank, meter)?;
                    }
                }
            }
        }
        Ok(())
    }

    fn enter(&mut self, choices: &Choices, node: Node, ranked: &mut u32) -> Result<()> {
        *ranked += 1;
        self.marks[node] = *ranked;
        self.pending.try_push(node as u32)?;
        let next_arc = choices.arcs(node / 2).start as u32;
        self.calls.try_push(Call { node: node as u32, next_arc, rank: *ranked })
    }

    /// Lowers the node's low link over its arcs from `first` on, up to one to an unseen node.
    #[inline]
    fn next_child(
        &mut self,
        choices: &Choices,
        node: Node,
        first: u32,
        meter: &mut Meter,
    ) -> Result<Option<(Arc, Node)>> {
        for arc in first as Arc..choices.arcs(node / 2).end {
            meter.spend(u64::from(arc % 2 == 0))?;
            let Some(next) = self.residual(choices, node, arc) else { continue };
            if self.marks[next] == UNSEEN {
                return Ok(Some((arc, next)));
            }
            self.marks[node] = self.marks[node].min(self.marks[next]);
        }
        Ok(None)
    }

    fn finish_component(&mut self, root: Node, rank: u32, meter: &mut Meter) -> Result<()> {
        while let Some(node) = self.pending.pop() {
            meter.spend(1)?;
            self.marks[node as Node] = FINISHED + rank;
            if node as Node == root {
                break;
            }
        }
        Ok(())
    }

    /// Where an arc out of the node's vertex leads in the residual graph, if anywhere.
    #[inline]
    fn residual(&self, choices: &Choices, node: Node, arc: Arc) -> Option<Node> {
        let is_open = choices.state(arc) == State::Undecided
            && self.carries[carrier(choices, node, arc)] == (node % 2 == 1);
        is_open.then(|| opposite(node, choices.head(arc)))
    }

    fn set(&mut self, choices: &Choices, arc: Arc, carries: bool) {
        self.carries[arc] = carries;
        for node in [2 * choices.tail(arc), 2 * choices.head(arc) + 1] {
            self.load[node] = if carries { self.load[node] + 1 } else { self.load[node] - 1 };
        }
    }

    fn clear_marks(&mut self, meter: &mut Meter) -> Result<()> {
        meter.refill(&mut self.marks, self.load.len(), UNSEEN)
    }
}

/// The vertex as a receiver if `node` is a sender, and the other way round.
#[inline]
fn opposite(node: Node, vertex: Vertex) -> Node {
    2 * vertex + 1 - node % 2
}

/// Of an arc out of the node's vertex and its twin, the one that loads the node.
#[inline]
fn carrier(choices: &Choices, node: Node, arc: Arc) -> Arc {
    if node % 2 == 1 { choices.twin(arc) } else { arc }
}
