//! A far way over rugged ground, read off a field that spreads from its end until it meets its start.
//!
//! Where most squares cost far more than the cheapest, the heuristic of A* saves few of them, and a
//! field takes a fraction of the time for each.

use super::dial::Dial;
use super::{Arrays, Plan, Sources, extend};
use crate::base::limits::FIELD_NO_WAY;
use crate::base::{Grow, Result, push_paced};
use crate::graph::MoveGraph;
use crate::search::goals::Ranked;
use crate::search::solve::{Found, Keeping, Quest};
use crate::search::way::Waypoint;
use crate::search::{FieldOptions, Pathfinder, Scratch, Solvers};

impl Pathfinder<'_, '_> {
    /// The cheapest way, whose squares it leaves in the scratch memory. It may pause.
    pub(in crate::search) fn solve_by_field(
        &mut self,
        graph: &MoveGraph,
        Quest { start, max_cost, .. }: Quest,
        goal: Ranked,
        is_resuming: bool,
    ) -> Result<Option<Found>> {
        let (end, Some(max_cost)) = (goal.at, max_cost.checked_sub(goal.cost.into())) else {
            return Ok(None);
        };
        self.planner.last = Solvers::BUCKETS;
        let (Scratch { field, way, .. }, meter) = (self.scratch.get()?, &mut *self.meter);
        if !is_resuming {
            let ring_size = Dial::ring_size(graph, 1, (0, 0)).expect("the planner has checked");
            field.dial.begin(graph, &Plan { ring_size, ..Plan::default() }, meter)?;
            field.costs.clear();
        }
        extend(&mut field.costs, graph.area(), meter)?;
        let options =
            FieldOptions::default().max_cost(max_cost.min((FIELD_NO_WAY - 1).into()) as u32);
        let (mut cell, arrays) =
            (graph.cell(start), Arrays { costs: &mut field.costs, next: &mut [] });
        field.dial.flood(
            graph,
            (Sources::Squares(&[end]), options),
            Some(graph.index(cell)),
            arrays,
            meter,
        )?;
        let (left, end) = (|cell| u64::from(field.costs[graph.index(cell)]), graph.cell(end));
        let total = left(cell);
        if total == FIELD_NO_WAY.into() {
            return Ok(None);
        }
        way.clear();
        way.points.try_push(Waypoint { cell, cost: 0 })?;
        while cell != end {
            meter.spend(4)?;
            let (here, mut lower) = (left(cell), None);
            graph.successors(cell, |to, cost| {
                if cost + left(to) == here && (to == end || graph.may_pass(to)) {
                    lower = Some(to);
                }
            });
            cell = lower.expect("its cost came from somewhere");
            push_paced(&mut way.points, Waypoint { cell, cost: total - left(cell) }, meter)?;
        }
        Ok(Some(Found { goal, cost: total, kept_in: Keeping::Way }))
    }
}
