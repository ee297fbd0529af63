//! The kinds of unit in a crowd.

use crate::map::Mover;
use std::sync::Arc;

/// The movers that `Unit::grid` counts. The first is the crowd's own, and it also fills the place
/// of one that has lost its last unit, since the core checks every grid that it is given.
pub struct Kinds {
    movers: Vec<Arc<Mover>>,
    unit_counts: Vec<usize>,
}

impl Kinds {
    pub fn new(own: Arc<Mover>) -> Self {
        Self { movers: vec![own], unit_counts: vec![0] }
    }

    pub fn movers(&self) -> &[Arc<Mover>] {
        &self.movers
    }

    /// Gives the place of the unit's mover.
    pub fn add_unit(&mut self, mover: Arc<Mover>) -> u32 {
        let known = self.movers.iter().position(|known| Arc::ptr_eq(known, &mover));
        let place = known.unwrap_or_else(|| self.free_place());
        self.movers[place] = mover;
        self.unit_counts[place] += 1;
        place as u32
    }

    pub fn remove_unit(&mut self, place: u32) {
        let place = place as usize;
        self.unit_counts[place] -= 1;
        if self.unit_counts[place] == 0 {
            self.movers[place] = self.movers[0].clone();
        }
    }

    fn free_place(&mut self) -> usize {
        (1..self.movers.len()).find(|&place| self.unit_counts[place] == 0).unwrap_or_else(|| {
            self.movers.push(self.movers[0].clone());
            self.unit_counts.push(0);
            self.movers.len() - 1
        })
    }
}
