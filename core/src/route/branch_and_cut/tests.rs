//! The heuristics nearly always find the cheapest cycle, which would hide a proof that closes too
//! soon. So these tests start it from the second cheapest.

use super::{BranchAndCut, Granularity};
use crate::base::{Meter, NoProgress, Point, Rng};
use crate::piece::knight_distance;
use crate::route::candidates::Candidates;
use crate::route::cycle::{Cycle, cost_of};
use crate::route::graph::{Formulation, Graph};
use crate::route::table::Table;
use crate::route::{ANCHOR, END, FIRST_TARGET, Incumbent, START};
use std::collections::BTreeMap;

const SITES: usize = FIRST_TARGET + 7;

/// Costs with and without colours, with a common divisor, and with a free end or a fixed one.
fn random_table(rng: &mut Rng, formulation: Formulation, meter: &mut Meter) -> Table {
    let side = [5, 9, 1000][rng.below(3)];
    let points = [(); SITES].map(|()| Point::new(rng.below(side) as i32, rng.below(side) as i32));
    let kind = rng.below(3);
    let scale = [1, 1, 2, 3, 12][rng.below(5)];
    let has_free_end = rng.below(2) == 0;
    let mut table = Table::default();
    table.reset(SITES, meter).unwrap();
    for (a, b) in (0..SITES).flat_map(|a| (0..=a).map(move |b| (a, b))) {
        let (dx, dy) = points[a].gap(points[b]);
        let moves =
            [knight_distance(points[a], points[b]), (dx + dy).into(), rng.below(side) as u64];
        let is_free = a == b || (b == END && (a == START || has_free_end));
        let cost = if is_free { 0 } else { scale * moves[kind] };
        let uphill = if formulation == Formulation::Directed && !is_free {
            scale * rng.below(5) as u64
        } else {
            0
        };
        table.set(a, b, cost);
        table.set(b, a, cost + uphill);
    }
    table
}

fn each_order(visits: &mut [u32], placed: usize, visit: &mut impl FnMut(&[u32])) {
    if placed == visits.len() {
        visit(visits);
    }
    for next in placed..visits.len() {
        visits.swap(placed, next);
        each_order(visits, placed + 1, visit);
        visits.swap(placed, next);
    }
}

/// A cycle of each cost that there is.
fn cycles_by_cost(graph: &Graph, meter: &mut Meter) -> BTreeMap<i64, Vec<u32>> {
    let mut cycles = BTreeMap::new();
    let mut visits: Vec<_> = (FIRST_TARGET as u32..SITES as u32).collect();
    each_order(&mut visits, 0, &mut |visits| {
        let order: Vec<_> = (0..graph.nodes()).map(|at| graph.node_at(at, visits)).collect();
        cycles.insert(cost_of(graph, &order, meter).unwrap(), order);
    });
    cycles
}

/// No cycle costs what the steps rule out.
fn check_steps(graph: &Graph, cycles: &BTreeMap<i64, Vec<u32>>, meter: &mut Meter) {
    let mut dearest = Cycle::default();
    let (&most, order) = cycles.last_key_value().unwrap();
    dearest.load(order, most, meter).unwrap();
    let steps = Granularity::of(graph, most, meter).unwrap();
    let is_doubled = steps.doubling(graph, &dearest);
    for (cost, order) in cycles {
        let last_edge = [ANCHOR, order[order.len() - 1] as usize];
        assert_eq!((most - cost) % (steps.step << u32::from(is_doubled(last_edge))), 0);
    }
}

fn prove_from(graph: &Graph, order: &[u32], rng: &mut Rng, meter: &mut Meter) -> Incumbent {
    let mut best = Incumbent::default();
    let mut candidates = Candidates::default();
    let mut proof = BranchAndCut::default();
    best.cycle.load(order, cost_of(graph, order, meter).unwrap(), meter).unwrap();
    candidates.weights.reset(graph, meter).unwrap();
    candidates.build(graph, meter).unwrap();
    assert!(proof.start(graph, &candidates, &best, meter).unwrap());
    for round in 0..4 {
        if !best.is_proved() {
            proof.advance(graph, &mut best, round, rng, meter).unwrap();
        }
    }
    best
}

#[test]
fn a_nearly_cheapest_cycle_is_improved_and_never_proved() {
    let (rng, mut progress) = (&mut Rng::new(1), NoProgress);
    let meter = &mut Meter::new(0, &mut progress);
    for formulation in [Formulation::RoundTrip, Formulation::Path, Formulation::Directed]
        .into_iter()
        .cycle()
        .take(1500)
    {
        let table = &random_table(rng, formulation, meter);
        let graph = &match formulation {
            Formulation::Directed => Graph::directed(table, &[0; SITES]),
            _ => Graph::symmetric(table, formulation),
        };
        let cycles = cycles_by_cost(graph, meter);
        let least = *cycles.keys().next().unwrap();
        check_steps(graph, &cycles, meter);
        for order in cycles.values().skip(1).take(3) {
            let best = prove_from(graph, order, rng, meter);
            assert_eq!((best.cycle.cost, best.bound), (least, least), "{formulation:?} {table:?}");
        }
    }
}
