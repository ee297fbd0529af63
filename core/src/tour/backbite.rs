//! The backbite (Mansfield, 1982): the path's end is linked to a neighbour, and the part after that
//! neighbour is reversed. It is Pósa's rotation, made at random.

use super::graph::{Cell, Graph};
use crate::base::{Meter, Result, Rng};

/// A path through every square, whose last square backbites.
pub(super) struct Path<'a> {
    graph: &'a Graph,
    cells: &'a mut [Cell],
    /// Where in the path each cell is.
    places: &'a mut [u32],
    /// Two squares that must stay next to each other: the ends of the tour, while it is a cycle.
    tied: Option<[Cell; 2]>,
}

impl<'a> Path<'a> {
    pub fn new(
        graph: &'a Graph,
        cells: &'a mut [Cell],
        places: &'a mut [u32],
        tied: Option<[Cell; 2]>,
    ) -> Self {
        let mut path = Self { graph, cells, places, tied };
        path.note_places(0);
        path
    }

    pub fn cells(&self) -> &[Cell] {
        self.cells
    }

    /// Backbites until the end picks the first square. Returns how often, unless that is over
    /// `most`.
    pub fn wander_home(
        &mut self,
        most: u64,
        rng: &mut Rng,
        meter: &mut Meter,
    ) -> Result<Option<u64>> {
        for made in 0..most {
            meter.spend(backbite_cost(self.cells))?;
            match self.pick_pivot(rng) {
                Some(0) => return Ok(Some(made)),
                Some(pivot) => self.backbite(pivot),
                None => {}
            }
        }
        Ok(None)
    }

    /// The place of a neighbour of the end. Each has the same chance wherever the end is, or the
    /// end would linger where it has many.
    pub fn pick_pivot(&self, rng: &mut Rng) -> Option<usize> {
        let end = self.cells[self.cells.len() - 1];
        let step = self.graph.steps_from(end).get(rng.below(self.graph.max_degree()))?;
        let cell = end.wrapping_add_signed(*step);
        self.graph.is_open(cell).then(|| self.places[cell as usize] as usize)
    }

    pub fn backbite(&mut self, pivot: usize) {
        if !self.is_tied(self.cells[pivot], self.cells[pivot + 1]) {
            self.reverse_from(pivot + 1);
        }
    }

    pub fn is_tied(&self, a: Cell, b: Cell) -> bool {
        self.tied == Some([a, b]) || self.tied == Some([b, a])
    }

    pub fn reverse_from(&mut self, first: usize) {
        self.cells[first..].reverse();
        self.note_places(first);
    }

    fn note_places(&mut self, first: usize) {
        for (place, &cell) in (first as u32..).zip(&self.cells[first..]) {
            self.places[cell as usize] = place;
        }
    }
}

/// The work in one backbite.
pub(super) fn backbite_cost(order: &[Cell]) -> u64 {
    2 + order.len() as u64 / 48
}
