//! A breadth-first search of the whole graph, which proves by connectivity or by degrees.

use super::graph::{Cell, Graph};
use super::proof::{DEAD_ENDS, DISCONNECTED};
use crate::base::{Grow, Meter, Result};

#[derive(Debug, Default)]
pub(super) struct Connectivity {
    is_reached: Vec<bool>,
}

impl Connectivity {
    /// `queue` is scratch.
    pub fn check(&mut self, graph: &Graph, queue: &mut Vec<Cell>, meter: &mut Meter) -> Result<()> {
        meter.refill(&mut self.is_reached, graph.cell_count(), false)?;
        let first = graph.first_open(meter)?;
        self.is_reached[first as usize] = true;
        queue.clear_for(graph.squares())?;
        queue.push_reserved(first);
        let (mut expanded, mut dead_ends) = (0, 0);
        while let Some(&cell) = queue.get(expanded) {
            meter.spend(2 * graph.scan_cost())?;
            expanded += 1;
            let mut moves = 0;
            for other in graph.neighbours(cell) {
                moves += 1;
                if !std::mem::replace(&mut self.is_reached[other as usize], true) {
                    queue.push_reserved(other);
                }
            }
            dead_ends += usize::from(moves < 2 && graph.ends().fixed_ends().all(|end| end != cell));
        }
        if expanded < graph.squares() {
            Err(DISCONNECTED)
        } else if dead_ends > graph.ends().free_ends() {
            Err(DEAD_ENDS)
        } else {
            Ok(())
        }
    }
}
