//! The way in: picks the method for a set of sites and keeps the best order whatever happens.

use super::graph::{Graph, Shape};
use super::held_karp::{self, HeldKarp};
use super::plane::{Metric, Plane, build_boxes};
use super::proof::Proof;
use super::sites::Sites;
use super::solver::{Run, Solver};
use super::table::Table;
use super::{Best, END, FIRST_TARGET, Route, START, paced, unless_stopped};
use crate::base::{ErrorKind, Meter, Point, Rect, Result, Rng, Sink};

/// Up to this many targets, Held-Karp is the quickest method.
const FEW_TARGETS: usize = 12;
/// Targets far apart whose cheapest route is a first bound on a plane.
const SAMPLED_TARGETS: usize = 10;

/// The default effort, once the costs are known.
fn default_effort(targets: usize) -> u64 {
    150_000_000 + 4_000 * targets as u64
}

/// All the scratch memory of routes.
#[derive(Debug, Default)]
pub struct Router {
    pub sites: Sites,
    /// To be filled before [`Self::solve_table`].
    pub table: Table,
    /// The best order so far, as sites.
    visits: Vec<u32>,
    stages: Vec<u32>,
    /// One number a site.
    numbers: Vec<i64>,
    boxes: Vec<Rect>,
    held_karp: HeldKarp,
    solver: Solver,
    best: Best,
}

fn route(cost: i64, bound: i64) -> Route {
    assert!((0..=cost).contains(&bound), "a bound is never above a route's cost");
    Route { cost: cost as u64, lower_bound: bound as u64 }
}

impl Router {
    /// Orders the gathered sites under a closed-form distance.
    pub fn solve_plane(
        &mut self,
        metric: &impl Metric,
        seed: u64,
        meter: &mut Meter,
    ) -> Result<Route> {
        let Sites { points, has_free_end, .. } = &self.sites;
        let targets = points.len() - FIRST_TARGET;
        if Proof::takes(points.len()) {
            measure(&mut self.table, metric, points, *has_free_end, meter)?;
            return self.solve_table(seed, meter);
        }
        meter.allow_by_default(default_effort(targets));
        paced::tabulate(&mut self.visits, targets, 1, meter, |at| (FIRST_TARGET + at) as u32)?;
        let bound = self.sample_bound(metric, meter)?;
        let Self { sites: Sites { points, has_free_end, .. }, visits, boxes, solver, best, .. } =
            self;
        let is_round_trip = !*has_free_end && points[END] == points[START];
        let shape = if is_round_trip { Shape::RoundTrip } else { Shape::Path };
        let points = &points[shape.first_site()..];
        build_boxes(points, boxes, meter)?;
        let plane = Plane { metric, points, boxes, has_free_end: *has_free_end };
        let graph = &Graph::on_plane(plane, shape);
        Run { solver, graph, best, rng: Rng::new(seed), meter }.solve(visits, bound, u64::MAX)?;
        Ok(route(best.cycle.cost, best.bound))
    }

    /// The cheapest route through a few targets that are far apart. By the triangle inequality,
    /// more targets make it no cheaper. It is strong where 1-trees are weak: on lines and clumps.
    fn sample_bound(&mut self, metric: &impl Metric, meter: &mut Meter) -> Result<i64> {
        let Sites { points, has_free_end, .. } = &self.sites;
        let mut sample = [points[START]; FIRST_TARGET + SAMPLED_TARGETS];
        sample[END] = points[END];
        paced::fill(&mut self.numbers, points.len(), i64::MAX, meter)?;
        for taken in START..sample.len() - 1 {
            let mut furthest = (0, START);
            paced::each(points.len(), 2, meter, |site| {
                let distance = metric.distance(sample[taken], points[site]) as i64;
                self.numbers[site] = self.numbers[site].min(distance);
                furthest = furthest.max((self.numbers[site], site));
            })?;
            sample[taken + 1] = points[furthest.1];
        }
        measure(&mut self.table, metric, &sample, *has_free_end, meter)?;
        self.held_karp.solve(&self.table, &mut [0; SAMPLED_TARGETS], meter)
    }

    /// Orders the sites of the table.
    pub fn solve_table(&mut self, seed: u64, meter: &mut Meter) -> Result<Route> {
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
        let mut tolls = 0;
        if bound < cost && targets > FEW_TARGETS {
            let found = self.solve_graph(bound, &mut tolls, seed, meter);
            (cost, bound) = unless_stopped(found)?.unwrap_or((cost, bound));
        }
        if bound < cost && targets <= held_karp::MAX_TARGETS {
            let solved = self.held_karp.solve(&self.table, &mut self.visits, meter);
            if let Some(least) = unless_stopped(solved)? {
                (cost, bound) = (least - tolls, least - tolls);
            }
        }
        Ok(route(cost, bound))
    }

    /// The cost and the bound that the solver reaches. `tolls` becomes what the table has gained.
    fn solve_graph(
        &mut self,
        bound: i64,
        tolls: &mut i64,
        seed: u64,
        meter: &mut Meter,
    ) -> Result<(i64, i64)> {
        let Self { table, visits, stages, numbers, solver, best, .. } = self;
        let (graph, surplus) = if let Some(sum) = table.level(numbers, meter)? {
            *tolls = sum;
            let surplus = table.round_trip_surplus();
            let shape = if surplus.is_some() { Shape::RoundTrip } else { Shape::Path };
            (Graph::symmetric(table, shape), surplus.unwrap_or(0) - sum)
        } else {
            table.forbid_skips(stages, visits, meter)?;
            (Graph::directed(table, stages), 0)
        };
        // Held-Karp is slower as a rule, but its time is certain.
        let is_certain = visits.len() <= held_karp::MAX_TARGETS;
        let units = if is_certain { HeldKarp::effort(visits.len()) / 4 } else { u64::MAX };
        let run = Run { solver, graph: &graph, best, rng: Rng::new(seed), meter };
        run.solve(visits, bound - surplus, units)?;
        Ok((best.cycle.cost + surplus, best.bound + surplus))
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

fn measure(
    table: &mut Table,
    metric: &impl Metric,
    points: &[Point],
    has_free_end: bool,
    meter: &mut Meter,
) -> Result<()> {
    table.measure(points.len(), meter, |a, b| match b {
        END if has_free_end => 0,
        _ => metric.distance(points[a], points[b]),
    })
}
