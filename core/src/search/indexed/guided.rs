//! A* with the index's costs to the goals as its heuristic. It strays from the unmarked way only as
//! far as the marks make it dearer.

use crate::base::{Error, Meter, NoProgress, Result};
use crate::graph::MoveGraph;
use crate::index::{CostMap, Rules, View};
use crate::map::Cell;
use crate::search::a_star::{AStar, Attempt};
use crate::search::best_first::{BestFirst, Heuristic};
use crate::search::target::{Found, Outcome, Storage, Target};
use std::mem::take;

/// [`Heuristic::estimate`] has no meter and cannot fail, so this keeps the work and any error until
/// the expansion ends.
struct IndexHeuristic<'a> {
    view: View<'a, Rules<'a>>,
    map: &'a mut CostMap,
    work: u64,
    refusal: &'a mut Option<Error>,
}

impl IndexHeuristic<'_> {
    fn work_out(&mut self, cell: Cell) -> u32 {
        let mut silent = NoProgress;
        let meter = &mut Meter::new(0, &mut silent);
        let cost = self.map.get(&self.view, cell, meter);
        self.work += meter.spent();
        cost.inspect_err(|&refusal| *self.refusal = Some(refusal)).unwrap_or(0)
    }
}

impl Heuristic for IndexHeuristic<'_> {
    fn estimate(&mut self, _: &MoveGraph, cell: Cell) -> (u64, u64) {
        let cost = self.map.known(&self.view, cell).unwrap_or_else(|| self.work_out(cell));
        (cost.into(), cost.into())
    }
}

fn charge_estimates(search: &mut BestFirst<IndexHeuristic>) -> Result<()> {
    search.heuristic.refusal.map_or(Ok(()), Err)?;
    search.meter.spend(take(&mut search.heuristic.work))
}

/// `map` was begun for the target's goals. It may pause.
pub(super) fn search(
    map: &mut CostMap,
    attempt: Attempt,
    target: &mut Target,
    a_star: &mut AStar,
    meter: &mut Meter,
) -> Result<Outcome> {
    let (rules, mut refusal) = (attempt.grid.index_rules()?, None);
    let view = attempt.grid.index().view(&rules);
    let heuristic = IndexHeuristic { view, map, work: 0, refusal: &mut refusal };
    let outcome = a_star.search_by(attempt, target, heuristic, meter, |search, visit| {
        search.expand(visit).and_then(|()| charge_estimates(search))
    });
    Ok(match refusal.map_or(outcome, Err)? {
        Outcome::Settled(Some(it)) => {
            Outcome::Settled(Some(Found { storage: Storage::Index, ..it }))
        }
        other => other,
    })
}
