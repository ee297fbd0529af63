//! The steps by which the costs of cycles differ. A proof need not rule out the costs between.
//!
//! All costs are multiples of the edges' common divisor. If the nodes have two colours and the odd
//! multiples are the edges between them, as for a knight, every cycle has the same parity and the
//! step is twice that. If only the anchor's edges break the rule, as on a route that may end
//! anywhere, then the double step holds among the cycles whose last nodes have the same colour.

use crate::base::{Meter, Result, gcd};
use crate::route::cycle::Cycle;
use crate::route::graph::Graph;
use crate::route::{ANCHOR, FORBIDDEN};

#[derive(Clone, Copy, Debug, Default)]
pub struct Granularity {
    /// The costs of any two cycles differ by a multiple of this.
    pub step: i64,
    /// The bit of a cycle's cost that its last node decides, or 0.
    parity_bit: i64,
}

/// The parity of this is the node's colour, if there are colours.
fn colour(graph: &Graph, node: usize) -> i64 {
    let last = graph.nodes() - 1;
    if node == last { 0 } else { graph.cost(node, last) }
}

impl Granularity {
    /// The greatest steps that it can tell, up to `upper_bound`.
    pub fn of(graph: &Graph, upper_bound: i64, meter: &mut Meter) -> Result<Self> {
        let (mut divisor, mut misfits, mut anchor_misfits) = (0, 0, 0);
        for a in 0..graph.nodes() {
            meter.spend(a as u64 / 2)?;
            for b in (0..a).filter(|&b| !graph.is_fixed(a, b)) {
                let cost = graph.cost(a, b);
                if cost != FORBIDDEN && divisor != 1 {
                    divisor = gcd(divisor, cost);
                }
                let misfit = cost ^ colour(graph, a) ^ colour(graph, b);
                *if b == ANCHOR { &mut anchor_misfits } else { &mut misfits } |= misfit;
            }
        }
        let bit = divisor & -divisor;
        let (step, parity_bit) = match (misfits & bit, anchor_misfits & bit) {
            (0, 0) => (2 * divisor, 0),
            (0, _) if graph.partner(ANCHOR).is_some() => (divisor, bit),
            _ => (divisor, 0),
        };
        Ok(Self { step: step.clamp(1, upper_bound.max(1)), parity_bit })
    }

    /// Tells of an edge whether all cycles through it differ from `cycle` by double steps.
    pub fn doubling<'a>(
        self,
        graph: &'a Graph<'a>,
        cycle: &Cycle,
    ) -> impl Fn([usize; 2]) -> bool + use<'a> {
        let parity = move |node| (graph.cost(node, ANCHOR) ^ colour(graph, node)) & self.parity_bit;
        let [after, before] = [1, cycle.len() - 1].map(|position| cycle.node_at(position, ANCHOR));
        let wanted = parity(if graph.is_fixed(ANCHOR, after) { before } else { after });
        move |[a, b]| {
            self.parity_bit != 0 && a == ANCHOR && !graph.is_fixed(a, b) && parity(b) == wanted
        }
    }
}
