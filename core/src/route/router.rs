//! The way in: picks the method for a set of sites and keeps the best order whatever happens.

use super::branch_and_cut::BranchAndCut;
use super::formula::DistanceFormula;
use super::graph::{Formulation, Graph};
use super::held_karp::{self, HeldKarp};
use super::outline::Outline;
use super::plane::{Plane, build_boxes};
use super::sites::Sites;
use super::solver::Solver;
use super::table::Table;
use super::{END, FIRST_TARGET, Route, START, unless_stopped};
use crate::base::{ErrorKind, Lazy, Meter, Pace, Rect, Result, Sink, paced};

/// Up to this many targets, Held-Karp is the quickest method.
const FEW_TARGETS: usize = 12;

/// The default effort, once the costs are known.
fn default_effort(targets: usize) -> u64 {
    130_000_000 + 2_500 * targets as u64
}

/// All the scratch memory of routes.
#[derive(Debug, Default)]
pub struct Router {
    pub sites: Sites,
    /// To be filled before [`Self::solve_table`].
    pub table: Table,
    /// For whoever fills the table.
    pub row: Vec<u64>,
    /// The best order so far, as sites.
    visits: Vec<u32>,
    stages: Vec<u32>,
    potentials: Vec<i64>,
    boxes: Vec<Rect>,
    outline: Outline,
    held_karp: HeldKarp,
    /// Lazy, because making and dropping it would be a good part of the time for a few targets.
    solver: Lazy<Solver>,
}

fn route(cost: i64, bound: i64) -> Route {
    assert!((0..=cost).contains(&bound), "a bound is never above a route's cost");
    Route { cost: cost as u64, lower_bound: bound as u64 }
}

impl Router {
    /// Orders the gathered sites under a closed-form distance.
    pub fn solve_plane(
        &mut self,
        formula: &impl DistanceFormula,
        seed: u64,
        meter: &mut Meter,
    ) -> Result<Route> {
        meter.set_pace(Pace::ROUTE);
        let Self { sites, table, visits, boxes, outline, held_karp, solver, .. } = self;
        if BranchAndCut::takes(sites.points.len()) {
            table.measure(formula, &sites.points, sites.has_free_end, meter)?;
            return self.solve_table(seed, meter);
        }
        let targets = sites.points.len() - FIRST_TARGET;
        meter.allow_by_default(default_effort(targets));
        paced::tabulate(visits, targets, 1, meter, |at| (FIRST_TARGET + at) as u32)?;
        // Sites differ, so each takes a move.
        let bound = outline.draw(sites, formula, (table, held_karp), meter)?.max(targets as i64);
        outline.follow(sites, formula, visits, meter)?;
        let (formulation, free_reach) = match sites.has_free_end {
            true => (Formulation::Path, usize::MAX),
            false if sites.points[END] == sites.points[START] => (Formulation::RoundTrip, 0),
            false => (Formulation::Path, START),
        };
        let points = &sites.points[formulation.first_site()..];
        build_boxes(points, boxes, meter)?;
        let graph = &Graph::on_plane(Plane { formula, points, boxes, free_reach }, formulation);
        let (cost, bound) = solver.get()?.solve(graph, visits, (bound, u64::MAX), seed, meter)?;
        Ok(route(cost, bound))
    }

    /// Orders the sites of the table.
    pub fn solve_table(&mut self, seed: u64, meter: &mut Meter) -> Result<Route> {
        meter.set_pace(Pace::ROUTE);
        let Self { table, visits, stages, .. } = self;
        table.check_range()?;
        table.order_by_stage(stages, visits, meter)?;
        let Some(mut cost) = table.cost_of(visits) else {
            return ErrorKind::Unreachable.because(c"no order reaches every target and the end");
        };
        let targets = visits.len();
        meter.allow_by_default(default_effort(targets));
        let detour = |&site: &u32| table.get(START, site as usize) + table.get(site as usize, END);
        let mut bound = visits.iter().map(detour).max().unwrap_or(cost);
        let mut potentials = 0;
        if bound < cost && targets > FEW_TARGETS {
            let found = self.solve_graph(bound, &mut potentials, seed, meter);
            (cost, bound) = unless_stopped(found)?.unwrap_or((cost, bound));
        }
        if bound < cost && targets <= held_karp::MAX_TARGETS {
            let solved = self.held_karp.solve(&self.table, &mut self.visits, meter);
            if let Some(least) = unless_stopped(solved)? {
                (cost, bound) = (least - potentials, least - potentials);
            }
        }
        Ok(route(cost, bound))
    }

    /// The cost and the bound that the solver reaches. `gained` becomes what the table has gained.
    fn solve_graph(
        &mut self,
        bound: i64,
        gained: &mut i64,
        seed: u64,
        meter: &mut Meter,
    ) -> Result<(i64, i64)> {
        let Self { table, visits, stages, potentials, solver, .. } = self;
        let (graph, surplus) = if let Some(sum) = table.symmetrize(potentials, meter)? {
            *gained = sum;
            let surplus = table.round_trip_surplus();
            let formulation =
                if surplus.is_some() { Formulation::RoundTrip } else { Formulation::Path };
            (Graph::symmetric(table, formulation), surplus.unwrap_or(0) - sum)
        } else {
            table.forbid_skips(stages, visits, meter)?;
            (Graph::directed(table, stages), 0)
        };
        // Held-Karp is slower as a rule, but its time is certain.
        let is_certain = visits.len() <= held_karp::MAX_TARGETS;
        let work = if is_certain { HeldKarp::effort(visits.len()) / 4 } else { u64::MAX };
        let (cost, bound) =
            solver.get()?.solve(&graph, visits, (bound - surplus, work), seed, meter)?;
        Ok((cost + surplus, bound + surplus))
    }

    /// Appends the indices of the targets, in the order that was found.
    pub fn write_order(&self, order: &mut impl Sink<u32>, meter: &mut Meter) {
        let visits = self.visits.iter().map(|&site| site as usize);
        for site in [START].into_iter().chain(visits).chain([END]) {
            // The answer is complete, so it is too late to cancel.
            let _ = meter.upkeep(self.sites.write_targets(site, order));
        }
    }
}
