//! Looks for weights on the squares that no tour could add up to: Held and Karp's 1-tree bound
//! (1970), with no costs.
//!
//! Let each edge weigh as much as both its ends. A tour then has every weight exactly twice.
//! Without its last vertex a tour is a spanning tree, so it weighs at least as much as the lightest
//! tree and that vertex's two lightest edges. If that is more than twice the weights, there is no
//! tour. Raising the weights where the tree branches and lowering them at its leaves finds such
//! weights. This sees at once what takes branching longest: parts of the board that counting keeps
//! from being joined.

use super::choices::{Arc, Choices, EdgeState, Vertex};
use crate::base::{Heap, Meter, Result};

/// What one edge too many adds to a weight in one round.
const STEP: i64 = 256;

#[derive(Clone, Copy, Debug, Default)]
struct TreeVertex {
    weight: i64,
    /// A fading sum of the recent changes. Following it more than halves the rounds.
    trend: i64,
    /// The edges of the tree here.
    degree: i64,
    /// The lightest known way to join the tree, or `i64::MIN` once it has.
    offer: i64,
    parent: u32,
}

#[derive(Debug, Default)]
pub(super) struct OneTreeBound {
    vertices: Vec<TreeVertex>,
    offers: Heap<(i64, u32)>,
}

impl OneTreeBound {
    pub fn reset(&mut self, choices: &Choices, meter: &mut Meter) -> Result<()> {
        meter.refill(&mut self.vertices, choices.vertices(), TreeVertex::default())
    }

    pub fn weight_of(&self, vertex: Vertex) -> i64 {
        self.vertices[vertex].weight
    }

    /// Adjusts the weights once, and says whether they prove that there is no tour.
    pub fn refute(&mut self, choices: &Choices, meter: &mut Meter) -> Result<bool> {
        self.prim(choices, meter)?;
        self.join_last(choices, meter)?;
        let mut excess = 0;
        for entry in &mut self.vertices {
            meter.spend(1)?;
            let surplus = entry.degree - 2;
            excess += i128::from(entry.weight) * i128::from(surplus);
            entry.trend += surplus * STEP;
            entry.weight += surplus * STEP + entry.trend / 8;
            entry.trend -= entry.trend / 16;
        }
        Ok(excess > 0)
    }

    /// Prim's algorithm on all vertices but the last. Chosen edges come before any other.
    fn prim(&mut self, choices: &Choices, meter: &mut Meter) -> Result<()> {
        for entry in &mut self.vertices {
            meter.spend(1)?;
            (entry.degree, entry.offer) = (0, i64::MAX);
        }
        let last = self.vertices.len() - 1;
        self.offers.clear();
        self.offers.push_paced((i64::MAX, 0), meter)?;
        while let Some((_, vertex)) = self.offers.pop() {
            let vertex = vertex as Vertex;
            meter.spend(4)?;
            if std::mem::replace(&mut self.vertices[vertex].offer, i64::MIN) == i64::MIN {
                continue;
            }
            if vertex != 0 {
                self.add_edge(vertex, self.vertices[vertex].parent as Vertex);
            }
            for arc in choices.arcs(vertex).filter(|&arc| choices.head(arc) != last) {
                let other = choices.head(arc);
                let weight = self.edge_weight(choices, arc);
                if weight < self.vertices[other].offer {
                    self.vertices[other].offer = weight;
                    self.vertices[other].parent = vertex as u32;
                    self.offers.push_paced((weight, other as u32), meter)?;
                }
            }
        }
        Ok(())
    }

    fn join_last(&mut self, choices: &Choices, meter: &mut Meter) -> Result<()> {
        let last = self.vertices.len() - 1;
        let mut lightest = [(i64::MAX, 0); 2];
        for arc in choices.arcs(last) {
            meter.spend(1)?;
            let offer = (self.edge_weight(choices, arc), choices.head(arc));
            lightest = [lightest[0].min(offer), lightest[1].min(lightest[0].max(offer))];
        }
        lightest.into_iter().for_each(|(_, other)| self.add_edge(last, other));
        Ok(())
    }

    fn edge_weight(&self, choices: &Choices, arc: Arc) -> i64 {
        match choices.state(arc) {
            EdgeState::In => i64::MIN + 1,
            EdgeState::Out => i64::MAX,
            EdgeState::Undecided => {
                self.vertices[choices.tail(arc)].weight + self.vertices[choices.head(arc)].weight
            }
        }
    }

    fn add_edge(&mut self, a: Vertex, b: Vertex) {
        self.vertices[a].degree += 1;
        self.vertices[b].degree += 1;
    }
}
