//! Every vertex has two edges, so an even number of a tour's edges leave any set of vertices.
//!
//! Call a set odd if an odd number of chosen edges leave it; an undecided one must then leave it
//! too. Flow misses this where odd cycles let it use edges by halves, as for a king in a room with
//! three doors.

use super::choices::{Arc, Choices, State, Vertex};
use crate::base::{Grow, Meter, Result};
use std::ops::Range;

#[derive(Clone, Copy, Debug)]
struct Call {
    vertex: u32,
    /// The arc to the child, while there is one.
    arc: u32,
    low: u32,
    /// Whether the vertex and its finished descendants are an odd set.
    is_odd: bool,
}

/// A depth-first search along undecided edges.
#[derive(Debug, Default)]
pub(super) struct Parity {
    /// The order of discovery, from 1.
    ranks: Vec<u32>,
    ranked: u32,
    calls: Vec<Call>,
    /// The ranks of each odd set that can only be left for the hub.
    needing_ends: Vec<Range<u32>>,
}

impl Parity {
    /// `false` is a contradiction.
    pub fn filter(&mut self, choices: &mut Choices, meter: &mut Meter) -> Result<bool> {
        meter.refill(&mut self.ranks, choices.vertices(), 0)?;
        self.calls.clear_for(choices.vertices())?;
        self.needing_ends.clear();
        self.ranked = 0;
        // The hub comes first, so that its children are the parts that it alone connects.
        for root in (0..choices.vertices()).rev() {
            meter.spend(1)?;
            if self.ranks[root] == 0 && !self.decide_bridges(root, choices, meter)? {
                return Ok(false);
            }
        }
        self.place_ends(choices, meter)
    }

    /// Decides each edge that is the last undecided one out of a set.
    fn decide_bridges(
        &mut self,
        root: Vertex,
        choices: &mut Choices,
        meter: &mut Meter,
    ) -> Result<bool> {
        let mut call = self.enter(root, choices);
        loop {
            meter.spend(2)?;
            if let Some(child) = self.next_child(&mut call, choices, meter)? {
                self.calls.push_reserved(call);
                call = self.enter(child, choices);
                continue;
            }
            let Some(parent) = self.calls.pop() else { return Ok(!call.is_odd) };
            let rank = self.ranks[call.vertex as Vertex];
            if call.low == rank {
                let state = if call.is_odd { State::In } else { State::Out };
                if !choices.decide(parent.arc as Arc, state) {
                    return Ok(false);
                }
            } else if call.is_odd && choices.hub() == Some(parent.vertex as Vertex) {
                self.needing_ends.try_push(rank..self.ranked + 1)?;
            }
            let (low, is_odd) = (parent.low.min(call.low), parent.is_odd != call.is_odd);
            call = Call { arc: parent.arc + 1, low, is_odd, ..parent };
        }
    }

    fn enter(&mut self, vertex: Vertex, choices: &Choices) -> Call {
        self.ranked += 1;
        self.ranks[vertex] = self.ranked;
        let (arc, is_odd) = (choices.arcs(vertex).start as u32, choices.chosen(vertex) == 1);
        Call { vertex: vertex as u32, arc, low: self.ranked, is_odd }
    }

    /// Lowers the call's low link over its arcs, up to one to an unseen vertex.
    fn next_child(
        &self,
        call: &mut Call,
        choices: &Choices,
        meter: &mut Meter,
    ) -> Result<Option<Vertex>> {
        let parent = self.calls.last().map(|parent| parent.vertex as Vertex);
        for arc in call.arc as Arc..choices.arcs(call.vertex as Vertex).end {
            meter.spend(u64::from(arc % 4 == 0))?;
            let head = choices.head(arc);
            if choices.state(arc) != State::Undecided || Some(head) == parent {
                continue;
            }
            if self.ranks[head] == 0 {
                call.arc = arc as u32;
                return Ok(Some(head));
            }
            call.low = call.low.min(self.ranks[head]);
        }
        Ok(None)
    }

    /// If the odd sets take all the ends that are left, the path can end nowhere else.
    fn place_ends(&self, choices: &mut Choices, meter: &mut Meter) -> Result<bool> {
        let Some(hub) = choices.hub() else { return Ok(true) };
        let ends = self.needing_ends.len() + choices.chosen(hub) as usize;
        for (rank, arc) in self.ranks.iter().zip(choices.arcs(hub)).take_while(|_| ends == 2) {
            meter.spend(1)?;
            let may_end = self.needing_ends.iter().any(|set| set.contains(rank));
            if !may_end && choices.state(arc) == State::Undecided {
                choices.decide(arc, State::Out);
            }
        }
        Ok(ends <= 2)
    }
}
