//! The nearest way out of a [lane](super::lanes), by Dijkstra's algorithm of bounded size.

use crate::base::{Grow, HashMap, Heap, Meter, Result};
use crate::graph::MoveGraph;
use crate::map::Cell;

const MOST_PLACES: usize = 256;
/// Each square of another unit that lies in the way is worth so many moves round it.
const MOVES_PER_SQUARE_IN_THE_WAY: u32 = 2;

#[derive(Clone, Copy, Default)]
struct Label {
    cost: u32,
    before: Cell,
}

#[derive(Default)]
pub(super) struct WayOut {
    labels: HashMap<Cell, Label>,
    open: Heap<(u32, Cell)>,
}

impl WayOut {
    /// Lists the places from `start` to the nearest that `is_out`, or only the start if none is near.
    /// `in_the_way` counts the squares of other units at a place, or gives `None` if it is barred.
    pub fn find(
        &mut self,
        graph: &MoveGraph,
        start: Cell,
        (in_the_way, is_out): (impl Fn(Cell) -> Option<u32>, impl Fn(Cell) -> bool),
        places: &mut Vec<Cell>,
        meter: &mut Meter,
    ) -> Result<()> {
        self.labels.clear();
        self.open.clear();
        self.reach(start, Label { cost: 0, before: start }, meter)?;
        while let Some((cost, before)) =
            self.open.pop().filter(|_| self.labels.len() <= MOST_PLACES)
        {
            if is_out(before) {
                return self.trace(before, places);
            }
            if graph.is_wall(before) {
                continue;
            }
            graph.try_successors(before, &mut |place, _| {
                let Some(squares) = in_the_way(place) else { return Ok(()) };
                let cost = cost + 1 + squares * MOVES_PER_SQUARE_IN_THE_WAY;
                self.reach(place, Label { cost, before }, meter)
            })?;
        }
        self.trace(start, places)
    }

    /// What a move costs depends only on where it lands, so the first label of a place is its best.
    fn reach(&mut self, place: Cell, label: Label, meter: &mut Meter) -> Result<()> {
        if !self.labels.contains(place) {
            self.labels.insert(place, label, meter)?;
            self.open.try_push((label.cost, place))?;
        }
        Ok(())
    }

    fn trace(&self, end: Cell, places: &mut Vec<Cell>) -> Result<()> {
        let before = |&place: &Cell| {
            self.labels.get(place).map(|label| label.before).filter(|&before| before != place)
        };
        places.clear();
        std::iter::successors(Some(end), before).try_for_each(|place| places.try_push(place))?;
        places.reverse();
        Ok(())
    }
}
