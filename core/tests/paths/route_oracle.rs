//! The cheapest route by the plainest methods, and the checks that every answer must pass.

use leapgrid_core::{ErrorKind, Grid, Point, Progress, Route, Search};

#[derive(Clone, Debug)]
pub struct Errand {
    pub start: Point,
    pub end: Option<Point>,
    pub targets: Vec<Point>,
}

/// An errand and what a leg of it costs, if there is a way.
pub struct Oracle<'a> {
    pub errand: &'a Errand,
    pub leg: &'a dyn Fn(Point, Point) -> Option<u64>,
}

impl Oracle<'_> {
    fn finish(&self, last: Point) -> Option<u64> {
        (self.leg)(last, self.errand.end.unwrap_or(last))
    }

    pub fn cost_of(&self, order: &[u32]) -> Option<u64> {
        let (mut at, mut cost) = (self.errand.start, 0);
        for target in order.iter().map(|&index| self.errand.targets[index as usize]) {
            cost += (self.leg)(std::mem::replace(&mut at, target), target)?;
        }
        Some(cost + self.finish(at)?)
    }

    /// Tries every order, remembering only the cheapest way to each set of targets and last one.
    pub fn cheapest(&self) -> Option<u64> {
        let Errand { start, targets, .. } = self.errand;
        let count = targets.len();
        let squares: Vec<Point> = targets.iter().chain([start]).copied().collect();
        let row = |&from| targets.iter().map(|&to| (self.leg)(from, to)).collect();
        let legs: Vec<Vec<_>> = squares.iter().map(row).collect();
        let mut best = vec![u64::MAX; (count + 1) << count];
        best[count] = 0;
        for state in 0..best.len() {
            let (visited, last, cost) = (state / (count + 1), state % (count + 1), best[state]);
            let mut unvisited = if cost == u64::MAX { 0 } else { !visited & ((1 << count) - 1) };
            while unvisited != 0 {
                let next = unvisited.trailing_zeros() as usize;
                unvisited &= unvisited - 1;
                if let Some(leg) = legs[last][next] {
                    let onward = &mut best[(visited | 1 << next) * (count + 1) + next];
                    *onward = (cost + leg).min(*onward);
                }
            }
        }
        let whole = squares.iter().zip(&best[best.len() - count - 1..]);
        let whole = whole.filter(|(_, cost)| **cost != u64::MAX);
        whole.filter_map(|(&last, cost)| Some(cost + self.finish(last)?)).min()
    }

    /// Asks the library, and checks that the order has each target once and costs what it says.
    pub fn ask(&self, grid: &Grid, search: &mut Search<impl Progress>) -> Result<Route, ErrorKind> {
        let Errand { start, end, targets } = self.errand;
        let mut order = Vec::new();
        let route =
            search.route(grid, *start, *end, targets, &mut order).map_err(|it| it.kind())?;
        assert_eq!(self.cost_of(&order), Some(route.cost));
        assert!(route.lower_bound <= route.cost);
        order.sort_unstable();
        assert!(order.into_iter().eq(0..targets.len() as u32));
        Ok(route)
    }

    /// Doubles the effort up to `most`. Neither the cost nor the bound may get worse on the way.
    pub fn ask_ever_harder(&self, grid: &Grid, search: &mut Search, most: u64) -> Option<Route> {
        let mut best = None::<Route>;
        for effort in (0..=most.ilog2()).rev().map(|halvings| most >> halvings) {
            search.set_effort(effort);
            let route = self.ask(grid, search);
            if let Some(before) = best {
                let route = route.unwrap();
                assert!(route.cost <= before.cost && route.lower_bound >= before.lower_bound);
            }
            best = route.ok();
            if best.is_some_and(|route| route.is_proved()) {
                break;
            }
        }
        search.set_effort(0);
        best
    }
}
