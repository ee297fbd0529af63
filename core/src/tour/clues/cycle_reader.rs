//! Reads a cycle of chosen leaps as tours: in both directions, and if it is closed from any square.

use super::findings::Findings;
use super::reading::Clues;
use crate::base::{Meter, Point, Result};
use crate::tour::exact::choices::{Choices, Vertex};
use crate::tour::graph::Graph;

#[derive(Debug, Default)]
pub(super) struct CycleReader {
    /// The squares in one direction and in the other, without the dummy.
    squares: [Vec<Point>; 2],
    /// Where each vertex comes in the first direction.
    places: Vec<u32>,
}

impl CycleReader {
    /// Adds each reading that meets the clues, and says whether any was new.
    pub fn report(
        &mut self,
        graph: &Graph,
        choices: &Choices,
        clues: &Clues,
        findings: &mut Findings,
        meter: &mut Meter,
    ) -> Result<bool> {
        self.trace(graph, choices, meter)?;
        let (length, mut is_any_new) = (choices.cells.len(), false);
        for (direction, squares) in self.squares.iter().enumerate() {
            let place = |at: Point| {
                let place = self.places[choices.vertex(graph.mailbox().cell(at))] as usize;
                if direction == 0 { place } else { length - 1 - place }
            };
            let mut starts = match (choices.dummy(), clues.numbered.first(), &clues.waypoints[..]) {
                (Some(_), ..) => 0..1,
                (None, Some(clue), _) => {
                    let start = place(clue.at) + length + 1 - clue.visit as usize;
                    start..start + 1
                }
                // Any start after the last waypoint and no later than the first is as good.
                (None, None, &[first, .., last]) => {
                    let (first, last) = (place(first), place(last));
                    last + 1..first + 1 + if first < last { length } else { 0 }
                }
                (None, None, _) => 0..length,
            };
            meter.spend((clues.numbered.len() + clues.waypoints.len()) as u64)?;
            let visit = |at: Point| (place(at) + 2 * length - starts.start) % length + 1;
            if !clues.numbered.iter().all(|clue| visit(clue.at) == clue.visit as usize)
                || !clues.waypoints.iter().is_sorted_by_key(|&at| visit(at))
            {
                continue;
            }
            while let Some(start) = starts.next().filter(|_| findings.wants_more()) {
                meter.spend(1)?;
                let (before, after) = squares.split_at(start % length);
                is_any_new |= findings.add_listed([after, before], meter)?;
            }
        }
        Ok(is_any_new)
    }

    fn trace(&mut self, graph: &Graph, choices: &Choices, meter: &mut Meter) -> Result<()> {
        let length = choices.cells.len();
        meter.grow(&mut self.places, length, 0)?;
        for squares in &mut self.squares {
            squares.truncate(length);
            meter.grow(squares, length, Point::ORIGIN)?;
        }
        let onward = |at: Vertex, from| choices.links(at).find(|&to| to != from).expect("a cycle");
        let mut from = choices.dummy().unwrap_or(0);
        let mut at = onward(from, from);
        for place in 0..length {
            meter.spend(2)?;
            let square = graph.point(choices.cells[at]);
            self.squares[0][place] = square;
            self.squares[1][length - 1 - place] = square;
            self.places[at] = place as u32;
            (from, at) = (at, onward(at, from));
        }
        Ok(())
    }
}
