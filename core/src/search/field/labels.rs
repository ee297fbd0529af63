//! The labels of a field that is found in order of cost. They are its answer too.

use crate::graph::MoveGraph;
use crate::search::Goal;

/// Both arrays hold `FIELD_NO_WAY` at first, and `next` may be empty.
pub(super) struct FieldLabels<'a> {
    pub costs: &'a mut [u32],
    pub next: &'a mut [u32],
    pub max_cost: u64,
    /// The cell that is being expanded, and its cost.
    pub from: u32,
    pub cost: u64,
}

impl<'a> FieldLabels<'a> {
    pub fn new(costs: &'a mut [u32], next: &'a mut [u32], max_cost: u32) -> Self {
        Self { costs, next, max_cost: max_cost.into(), from: 0, cost: 0 }
    }

    /// Gives a cell its cost, by way of the one that is being expanded.
    #[inline(always)]
    pub fn set(&mut self, index: usize, cost: u32) {
        self.costs[index] = cost;
        if let Some(next) = self.next.get_mut(index) {
            *next = self.from;
        }
    }

    /// Labels a goal's cell and returns its index, unless the goal counts for nothing.
    #[inline(always)]
    pub fn set_goal(&mut self, graph: &MoveGraph, goal: Goal) -> Option<usize> {
        let cell = graph.cell(goal.at);
        let index = graph.index(cell);
        let is_wanted = goal.cost < self.costs[index] && u64::from(goal.cost) <= self.max_cost;
        if !is_wanted || graph.is_wall(cell) {
            return None;
        }
        self.from = index as u32;
        self.set(index, goal.cost);
        Some(index)
    }

    /// Whether a cell is within the limit and cheaper than before, at so much more than the one
    /// that is being expanded.
    #[inline(always)]
    pub fn would_improve(&self, index: usize, cost: u64) -> bool {
        self.cost + cost < self.ceiling(index)
    }

    /// The least cost that is of no use to a cell.
    #[inline(always)]
    pub fn ceiling(&self, index: usize) -> u64 {
        u64::from(self.costs[index]).min(self.max_cost + 1)
    }
}
