//! Every vertex has two edges, so an even number of a tour's edges leave any set of vertices.
//!
//! Call a set odd if an odd number of chosen edges leave it; an undecided one must then leave it
//! too. Flow misses this where odd cycles let it use edges by halves, as for a king in a room with
//! three doors.

use super::choices::{Arc, Choices, EdgeState, Vertex};
use crate::base::{Grow, Meter, Result};
use std::ops::Range;

#[derive(Clone, Copy, Debug)]
struct BridgeFrame {
    vertex: u32,
    /// The arc to the child, while there is one.
    arc: u32,
    low: u32,
    /// Whether the vertex and its finished descendants are an odd set.
    is_odd: bool,
}

/// A depth-first search for the bridges among the undecided edges.
#[derive(Debug, Default)]
pub(super) struct Parity {
    /// The order of discovery, from 1.
    preorders: Vec<u32>,
    discovered: u32,
    stack: Vec<BridgeFrame>,
    /// The preorder numbers of each odd set that can only be left for the dummy.
    needing_ends: Vec<Range<u32>>,
}

impl Parity {
    /// `false` is a contradiction.
    pub fn filter(&mut self, choices: &mut Choices, meter: &mut Meter) -> Result<bool> {
        meter.refill(&mut self.preorders, choices.vertices(), 0)?;
        self.stack.clear_for(choices.vertices())?;
        self.needing_ends.clear();
        self.discovered = 0;
        // The dummy comes first, so that its children are the parts that it alone connects.
        for root in (0..choices.vertices()).rev() {
            meter.spend(1)?;
            if self.preorders[root] == 0 && !self.decide_bridges(root, choices, meter)? {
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
        let mut frame = self.enter(root, choices);
        loop {
            meter.spend(2)?;
            if let Some(child) = self.next_child(&mut frame, choices, meter)? {
                self.stack.push_reserved(frame);
                frame = self.enter(child, choices);
                continue;
            }
            let Some(parent) = self.stack.pop() else { return Ok(!frame.is_odd) };
            let preorder = self.preorders[frame.vertex as Vertex];
            if frame.low == preorder {
                let state = if frame.is_odd { EdgeState::In } else { EdgeState::Out };
                if !choices.decide(parent.arc as Arc, state) {
                    return Ok(false);
                }
            } else if frame.is_odd && choices.dummy() == Some(parent.vertex as Vertex) {
                self.needing_ends.try_push(preorder..self.discovered + 1)?;
            }
            let low = parent.low.min(frame.low);
            let is_odd = parent.is_odd != frame.is_odd;
            frame = BridgeFrame { arc: parent.arc + 1, low, is_odd, ..parent };
        }
    }

    fn enter(&mut self, vertex: Vertex, choices: &Choices) -> BridgeFrame {
        self.discovered += 1;
        self.preorders[vertex] = self.discovered;
        let arc = choices.arcs(vertex).start as u32;
        let is_odd = choices.chosen(vertex) == 1;
        BridgeFrame { vertex: vertex as u32, arc, low: self.discovered, is_odd }
    }

    /// Lowers the frame's low link over its arcs, up to one to an unseen vertex.
    fn next_child(
        &self,
        frame: &mut BridgeFrame,
        choices: &Choices,
        meter: &mut Meter,
    ) -> Result<Option<Vertex>> {
        let parent = self.stack.last().map(|parent| parent.vertex as Vertex);
        for arc in frame.arc as Arc..choices.arcs(frame.vertex as Vertex).end {
            meter.spend(u64::from(arc % 4 == 0))?;
            let head = choices.head(arc);
            if choices.state(arc) != EdgeState::Undecided || Some(head) == parent {
                continue;
            }
            if self.preorders[head] == 0 {
                frame.arc = arc as u32;
                return Ok(Some(head));
            }
            frame.low = frame.low.min(self.preorders[head]);
        }
        Ok(None)
    }

    /// If the odd sets take all the ends that are left, the path can end nowhere else.
    fn place_ends(&self, choices: &mut Choices, meter: &mut Meter) -> Result<bool> {
        let Some(dummy) = choices.dummy() else { return Ok(true) };
        let ends = self.needing_ends.len() + choices.chosen(dummy) as usize;
        for (preorder, arc) in
            self.preorders.iter().zip(choices.arcs(dummy)).take_while(|_| ends == 2)
        {
            meter.spend(1)?;
            let may_end = self.needing_ends.iter().any(|set| set.contains(preorder));
            if !may_end && choices.state(arc) == EdgeState::Undecided {
                choices.decide(arc, EdgeState::Out);
            }
        }
        Ok(ends <= 2)
    }
}
