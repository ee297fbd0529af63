//! Many wormholes on open ground, against brute force over all of them.

use crate::model::Model;
use crate::{Dice, KING, cases, dice, new_grid, square_around};
use leapgrid_core::limits::NO_WAY;
use leapgrid_core::{Access, Grid, PathOptions, Point, Rect, Search, Wormhole};
use proptest::prelude::*;

/// Dijkstra's algorithm on the complete graph of the wormholes.
fn brute_force(grid: &Grid, empty: &Grid, start: Point, ends: &[Point]) -> Vec<u64> {
    let holes: Vec<_> = grid.wormholes().collect();
    let squares: Vec<_> = holes.iter().map(|hole| hole.at).chain(ends.iter().copied()).collect();
    let walks = |from: Point| {
        let mut costs = Vec::new();
        Search::new().distances(empty, &vec![from; squares.len()], &squares, &mut costs).unwrap();
        costs
    };
    let (mut costs, mut pending) = (walks(start), (0..holes.len()).collect::<Vec<_>>());
    while let Some(place) = (0..pending.len()).min_by_key(|&place| costs[pending[place]]) {
        let from = pending.swap_remove(place);
        let (entry, cost) = (holes[from], costs[from]);
        for (to, mut leg) in walks(entry.at).into_iter().enumerate() {
            let is_linked =
                |exit: &Wormhole| exit.network == entry.network && exit.access != Access::EntryOnly;
            if entry.access != Access::ExitOnly && holes.get(to).is_some_and(is_linked) {
                leg = leg.min(grid.wormhole_cost(entry.network).into());
            }
            costs[to] = costs[to].min(cost.saturating_add(leg));
        }
    }
    costs.split_off(holes.len())
}

/// Anywhere, or in one of a few clusters or lines.
fn regions(dice: &mut Dice, area: Rect) -> Vec<Rect> {
    let region = |dice: &mut Dice| {
        let at = dice.point(area);
        let line = Rect::new(Point::new(area.min.x, at.y), Point::new(area.max.x, at.y));
        dice.pick(&[area, line, square_around(at, 0), square_around(at, 8), square_around(at, 30)])
    };
    (0..dice.between(1, 4)).map(|_| region(dice)).collect()
}

proptest! {
    #![proptest_config(cases(150))]
    #[test]
    fn chains_of_jumps_agree_with_brute_force(mut dice in dice(), count in 2..400) {
        let (piece, radius) = (dice.piece(), dice.pick(&[20, 400, i32::MAX]));
        let (mut grid, empty) = (new_grid(&piece, None), new_grid(&piece, None));
        let area = square_around(Point::ORIGIN, radius);
        let mut model = Model::new(&piece, square_around(Point::ORIGIN, i32::MAX));
        let (regions, networks) = (regions(&mut dice, area), dice.pick(&[1, 2, 10, count / 2, count]));
        for _ in 0..count {
            let region = dice.pick(&regions);
            let hole = dice.wormhole(region, networks);
            let fare = dice.pick(&[0, 0, 1, 7, radius as u32 / 4]);
            grid.add_wormholes(&[hole]).unwrap();
            grid.set_wormhole_cost(hole.network, fare).unwrap();
            model.wormholes.push(hole);
            model.fares.insert(hole.network, fare);
        }
        let (start, ends) = (dice.point(area), dice.points(20, area));
        let (mut search, mut steps) = (Search::new(), Vec::new());
        let costs = brute_force(&grid, &empty, start, &ends);
        for (&end, cost) in ends.iter().zip(costs) {
            let journey = search.journey(&grid, start, end).ok();
            assert_eq!(journey.map_or(NO_WAY, |journey| journey.distance), cost);
            let walking = search.journey(&empty, start, end).map_or(NO_WAY, |journey| journey.distance);
            assert_eq!(journey.is_some_and(|journey| journey.jumps > 0), cost < walking);
            if radius < i32::MAX {
                search.path(&grid, start, end, PathOptions::default().nearest(true), &mut steps).unwrap();
                let around: Vec<_> = crate::model::squares_of(square_around(end, if cost == NO_WAY { 4 } else { 0 })).collect();
                let rank = |(at, cost): (Point, u64)| ((at.x - end.x).pow(2) + (at.y - end.y).pow(2), cost);
                let around_costs = if cost == NO_WAY { brute_force(&grid, &empty, start, &around) } else { vec![cost] };
                let reached = around.into_iter().zip(around_costs).filter(|found| found.1 != NO_WAY);
                assert_eq!(Some(rank(model.check_steps(start, &steps))), reached.map(rank).min());
            }
        }
    }

    #[test]
    fn the_earliest_added_wins_through_any_edits(mut dice in dice()) {
        let area = square_around(Point::ORIGIN, dice.pick(&[5, 100, i32::MAX]));
        let (mut grid, mut holes, mut search) = (new_grid(KING, None), Vec::new(), Search::new());
        let regions = regions(&mut dice, area);
        for _ in 0..25 {
            let (region, first) = (dice.pick(&regions), dice.between(0, 2000));
            let ids = first..first + dice.pick(&[1, 1, 3, 40, 700]);
            let added: Vec<_> = ids.map(|id| Wormhole { id: id as u64, ..dice.wormhole(region, 1) }).collect();
            grid.add_wormholes(&added).unwrap();
            holes.extend(added);
            let doomed = dice.between(0, 2000) as u64..dice.between(0, 2000) as u64;
            let ids: Vec<_> = holes.iter().map(|hole| hole.id).filter(|id| doomed.contains(id)).collect();
            grid.remove_wormholes(&ids).unwrap();
            holes.retain(|hole| !doomed.contains(&hole.id));
            assert!(grid.wormholes().eq(holes.iter().copied()));

            let nearest = |to: Point, unusable: Access| {
                let usable = holes.iter().filter(|hole| hole.access != unusable);
                let distance = |at: Point| u64::from(at.x.abs_diff(to.x).max(at.y.abs_diff(to.y)));
                usable.map(|&hole| (hole, distance(hole.at))).min_by_key(|found| found.1)
            };
            let (start, end) = (dice.point(area), dice.point(area));
            for from in dice.points(20, region).into_iter().chain([start]) {
                assert_eq!(search.nearest_wormhole(&grid, from).ok(), nearest(from, Access::ExitOnly));
            }
            let journey = search.journey(&grid, start, end).unwrap();
            if journey.jumps > 0 {
                assert_eq!(journey.entry, nearest(start, Access::ExitOnly).map(|found| found.0));
                assert_eq!(journey.exit, nearest(end, Access::EntryOnly).map(|found| found.0));
            }
        }
    }
}
