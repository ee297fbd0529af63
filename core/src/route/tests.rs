//! Tables as dear and as lopsided as a grid can make them. Overflow checks are on in tests.

use super::held_karp::HeldKarp;
use super::{END, FIRST_TARGET, Route, Router};
use crate::base::{ErrorKind, Meter, NoProgress, Result, Rng};

type Costs = Vec<Vec<u64>>;

/// Clumps in the plane, with one-way shortcuts if `is_directed`. No leg costs 2^12.
fn random_costs(rng: &mut Rng, targets: usize, is_directed: bool) -> Costs {
    let (sites, spread) = (FIRST_TARGET + targets, [3, 20, 900][rng.below(3)]);
    let centres = [(); 9].map(|()| [rng.below(1000), rng.below(1000)]);
    let points: Vec<_> =
        (0..sites).map(|_| centres[rng.below(9)].map(|at| at + rng.below(spread))).collect();
    let leg = |a: &[usize; 2], b: &[usize; 2]| (a[0].abs_diff(b[0]) + a[1].abs_diff(b[1])) as u64;
    let mut costs: Costs =
        points.iter().map(|a| points.iter().map(|b| leg(a, b)).collect()).collect();
    for _ in 0..if is_directed { sites / 4 } else { 0 } {
        let (entry, exit) = (rng.below(sites), rng.below(sites));
        for (a, b) in (0..sites).flat_map(|a| (0..sites).map(move |b| (a, b))) {
            costs[a][b] = costs[a][b].min(costs[a][entry] + costs[exit][b]);
        }
    }
    costs
}

/// Scales the legs, and charges for landing on each site so that they share no divisor. Returns
/// the router and what every route pays for landings.
fn scaled(costs: &Costs, scale: u64, meter: &mut Meter) -> (Router, u64) {
    let (mut router, sites) = (Router::default(), costs.len());
    let landing = |site: usize| scale / 7 * (site as u64 % 5) + 1;
    router.table.reset(sites, meter).unwrap();
    for (a, b) in (0..sites).flat_map(|a| (0..sites).map(move |b| (a, b))) {
        router.table.set(a, b, if a == b { 0 } else { costs[a][b] * scale + landing(b) });
    }
    (router, (FIRST_TARGET..sites).chain([END]).map(landing).sum())
}

/// The answer for the scaled table, less the landings.
fn solve(costs: &Costs, scale: u64, effort: u64) -> Result<Route> {
    let mut quiet = NoProgress;
    let meter = &mut Meter::new(effort, &mut quiet);
    let (mut router, landings) = scaled(costs, scale, meter);
    let Route { cost, lower_bound } = router.solve_table(0, meter)?;
    Ok(Route { cost: cost - landings, lower_bound: lower_bound.saturating_sub(landings) })
}

/// From a move's cost, through the limits of branch-and-cut and of the weights, to that of a table.
fn scales(sites: usize) -> [u64; 5] {
    [65_535 * 255, 1 << 32, 1 << 35, 1 << 38, (1 << 46) / sites as u64]
}

#[test]
fn dear_tables_get_the_cost_that_the_dynamic_program_finds() {
    let (rng, mut quiet) = (&mut Rng::new(1), NoProgress);
    let meter = &mut Meter::new(0, &mut quiet);
    for round in 0..40 {
        let targets = 13 + round % 3;
        let costs = random_costs(rng, targets, round % 4 > 0);
        let (router, landings) = scaled(&costs, 1, meter);
        let least = HeldKarp::default().solve(&router.table, &mut vec![0; targets], meter).unwrap();
        for scale in scales(costs.len()) {
            let cost = (least as u64 - landings) * scale;
            assert_eq!(solve(&costs, scale, 0), Ok(Route { cost, lower_bound: cost }));
        }
    }
}

#[test]
fn scaling_a_larger_table_neither_breaks_its_bound_nor_spoils_its_route() {
    let rng = &mut Rng::new(2);
    for (round, targets) in [35, 35, 60, 60, 150, 150].into_iter().enumerate() {
        let costs = random_costs(rng, targets, round % 2 == 0);
        let plain = solve(&costs, 1, 12_000_000).unwrap();
        for scale in scales(costs.len()) {
            let dear = solve(&costs, scale, 6_000_000).unwrap();
            assert!(
                dear.lower_bound <= plain.cost * scale && plain.lower_bound * scale <= dear.cost
            );
            assert!(dear.cost / scale * 100 <= plain.cost * 105, "{dear:?} {scale} {plain:?}");
        }
    }
}

#[test]
fn a_table_past_the_limit_is_refused() {
    let costs = random_costs(&mut Rng::new(3), 30, true);
    assert_eq!(solve(&costs, 1 << 50, 0).unwrap_err().kind(), ErrorKind::TooLarge);
}
