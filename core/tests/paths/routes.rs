//! Routes on every kind of grid.

use crate::edited_grids::Scene;
use crate::model::squares_of;
use crate::route_oracle::{Errand, Oracle};
use crate::{Dice, KING, cases, dice, new_grid, square_around};
use leapgrid_core::limits::NO_WAY;
use leapgrid_core::{Access, ErrorKind, Grid, Point, Rect, Search, Wormhole, knight_distance};
use proptest::prelude::*;
use std::collections::BTreeMap;

type Legs = BTreeMap<Point, BTreeMap<Point, u64>>;

fn errand(dice: &mut Dice, count: i32, mut square: impl FnMut(&mut Dice) -> Point) -> Errand {
    let (start, elsewhere) = (square(dice), square(dice));
    let end = dice.pick(&[None, Some(start), Some(elsewhere)]);
    Errand { start, end, targets: (0..count).map(|_| square(dice)).collect() }
}

/// By the model. The start is free of blockers on every leg.
fn legs_of(scene: &Scene, errand: &Errand) -> Legs {
    let mut model = scene.model.clone();
    model.blockers.retain(|&at| at != errand.start);
    let sources = errand.targets.iter().chain([&errand.start]);
    sources.map(|&from| (from, model.costs_from(&[from], true))).collect()
}

/// Open boards have their distances tested elsewhere.
fn distance(grid: &Grid, from: Point, to: Point) -> Option<u64> {
    let mut costs = Vec::new();
    Search::new().distances(grid, &[from], &[to], &mut costs).unwrap();
    Some(costs[0]).filter(|&cost| cost != NO_WAY)
}

fn check_exact(oracle: &Oracle, grid: &Grid, search: &mut Search) {
    let cheapest = oracle.cheapest();
    let answer = oracle.ask(grid, search).map(|route| (route.cost, route.lower_bound));
    assert_eq!(answer, cheapest.map(|cost| (cost, cost)).ok_or(ErrorKind::Unreachable));
    let route = oracle.ask_ever_harder(grid, search, 1 << 30);
    assert_eq!(route.map(|route| route.cost), cheapest);
}

/// Rooms in a row, with walls between them and one-way portals that mostly lead onward.
fn one_way_rooms(dice: &mut Dice, rooms: i32, side: i32) -> Scene {
    let piece = dice.pick(&[KING, "0,1"]);
    let mut scene = Scene::new(dice, piece, rooms * (side + 1), side);
    let Rect { min, max } = scene.model.bounds;
    let columns =
        |left, right| Rect::new(Point::new(min.x + left, min.y), Point::new(min.x + right, max.y));
    let room = |index: i32| columns(index * (side + 1), index * (side + 1) + side - 1);
    let palette = dice.pick(&[&[1][..], &[1, 2, 3], &[1, 255]]);
    scene.paint(dice, scene.model.bounds, 100, palette);
    (0..rooms).for_each(|index| scene.paint(dice, room(index), 0, palette));
    for network in 0..3 * rooms {
        let from = network / 3;
        let onward = if network % 3 == 0 { 1 } else { dice.pick(&[0, 0, 0, 1, 2, -1]) };
        for (index, access) in [(from, Access::EntryOnly), (from + onward, Access::ExitOnly)] {
            let at = dice.point(room(index.clamp(0, rooms - 1)));
            scene.model.wormholes.push(Wormhole { at, id: 0, network: network as u32, access });
        }
        let fare = dice.pick(&[0, 0, 2, u32::MAX]);
        scene.grid.set_wormhole_cost(network as u32, fare).unwrap();
        scene.model.fares.insert(network as u32, fare);
    }
    scene.grid.add_wormholes(&scene.model.wormholes).unwrap();
    scene
}

fn errand_through_rooms(dice: &mut Dice, scene: &Scene, count: i32) -> Errand {
    let floor: Vec<_> =
        squares_of(scene.model.bounds).filter(|&at| scene.model.cost(at) > 0).collect();
    let mut errand = errand(dice, count, |dice| dice.pick(&floor));
    errand.start = dice.pick(&[floor[0], floor[0], floor[0], errand.start]);
    errand.end = dice.pick(&[None, floor.last().copied(), floor.last().copied(), errand.end]);
    errand
}

proptest! {
    #![proptest_config(cases(150))]

    #[test]
    fn edited_grids_get_the_cheapest_route(mut dice in dice()) {
        let (piece, width, height) = (dice.piece(), dice.between(1, 14), dice.between(1, 14));
        let mut scene = Scene::new(&mut dice, &piece, width, height);
        let palette = dice.pick(&[&[1][..], &[1, 2, 9], &[255, 254]]);
        (0..dice.between(0, 8)).for_each(|_| scene.edit(&mut dice, palette));
        let (count, bounds) = (dice.pick(&[0, 1, 2, 7, 14, 16]), scene.model.bounds);
        let mut errand = errand(&mut dice, count, |dice| dice.point(bounds));
        errand.start = *scene.model.blockers.first().unwrap_or(&errand.start);
        let reach: Vec<_> = scene.model.costs_from(&[errand.start], true).into_keys().collect();
        if !reach.is_empty() && dice.between(0, 5) > 0 {
            errand.targets.iter_mut().for_each(|target| *target = dice.pick(&reach));
            errand.end = dice.pick(&[None, Some(errand.start), reach.last().copied()]);
        }
        let legs = legs_of(&scene, &errand);
        let oracle = Oracle { errand: &errand, leg: &|from, to| legs[&from].get(&to).copied() };
        check_exact(&oracle, &scene.grid, &mut scene.search);
    }

    #[test]
    fn one_way_portals_allow_only_some_orders(mut dice in dice()) {
        let (rooms, count) = (dice.between(1, 5), dice.pick(&[3, 9, 14, 15, 16]));
        let mut scene = one_way_rooms(&mut dice, rooms, 6);
        let errand = errand_through_rooms(&mut dice, &scene, count);
        let legs = legs_of(&scene, &errand);
        let oracle = Oracle { errand: &errand, leg: &|from, to| legs[&from].get(&to).copied() };
        check_exact(&oracle, &scene.grid, &mut scene.search);
    }

    /// From boards so dense that nearly every leg ties, to the whole of `i32`.
    #[test]
    fn infinite_boards_get_the_cheapest_route(mut dice in dice()) {
        let piece = dice.piece();
        let mut grid = new_grid(dice.pick(&["1,2", &piece]), None);
        let area = square_around(Point::ORIGIN, dice.pick(&[2, 3, 5, 15, 1000, i32::MAX]));
        let count = dice.pick(&[0, 0, 0, 2, 6]);
        let wormholes: Vec<_> = (0..count).map(|_| dice.wormhole(area, 3)).collect();
        grid.add_wormholes(&wormholes).unwrap();
        let count = dice.pick(&[5, 13, 14, 15, 16]);
        let errand = errand(&mut dice, count, |dice| dice.point(area));
        let oracle = Oracle { errand: &errand, leg: &|from, to| distance(&grid, from, to) };
        check_exact(&oracle, &grid, &mut Search::new());
    }
}

proptest! {
    #![proptest_config(cases(6))]

    /// A false proof would show as a difference between seeds, or between the two directions.
    #[test]
    fn proofs_beyond_brute_force_agree(mut dice in dice()) {
        let grid = new_grid("1,2", None);
        let area = square_around(Point::ORIGIN, dice.pick(&[6, 15, 1_000_000]));
        let mut errand = errand(&mut dice, 60, |dice| dice.point(area));
        let costs = [0, 1, 2].map(|seed| {
            if let Some(end) = &mut errand.end {
                std::mem::swap(&mut errand.start, end);
            }
            let mut search = Search::new();
            search.set_seed(seed);
            let oracle = Oracle { errand: &errand, leg: &|a, b| Some(knight_distance(a, b)) };
            let route = oracle.ask_ever_harder(&grid, &mut search, 1 << 28).unwrap();
            assert!(route.is_proved());
            route.cost
        });
        prop_assert_eq!(costs, [costs[0]; 3]);
    }

    #[test]
    fn many_targets_behind_one_way_portals_get_a_possible_order(mut dice in dice()) {
        let (rooms, count) = (dice.between(1, 6), dice.pick(&[40, 120, 500]));
        let mut scene = one_way_rooms(&mut dice, rooms, 11);
        let mut errand = errand_through_rooms(&mut dice, &scene, count);
        (errand.start, errand.end) = (scene.model.bounds.min, None);
        let legs = legs_of(&scene, &errand);
        let oracle = Oracle { errand: &errand, leg: &|from, to| legs[&from].get(&to).copied() };
        prop_assert!(oracle.ask_ever_harder(&scene.grid, &mut scene.search, 1 << 24).is_some());
    }

    #[test]
    fn more_effort_is_never_worse_on_large_open_boards(mut dice in dice()) {
        let grid = new_grid(dice.pick(&[KING, "0,1", "1,2", "2,3"]), None);
        let area = square_around(Point::ORIGIN, dice.pick(&[25, 1_000_000, i32::MAX]));
        let count = dice.pick(&[700, 4000]);
        let errand = errand(&mut dice, count, |dice| dice.point(area));
        let oracle = Oracle { errand: &errand, leg: &|from, to| distance(&grid, from, to) };
        let route = oracle.ask_ever_harder(&grid, &mut Search::new(), 12_000_000).unwrap();
        prop_assert!(route.cost * 100 <= route.lower_bound * 110, "{route:?}");
    }
}

proptest! {
    #![proptest_config(cases(3))]

    /// With any kind of end, on a plane or, with a wormhole far away, from a table.
    #[test]
    fn tight_clusters_get_a_route_near_its_bound(mut dice in dice()) {
        let mut grid = new_grid(KING, None);
        let far = square_around(Point::new(1 << 30, 1 << 30), 9);
        let wormholes: Vec<_> = (0..dice.between(0, 1)).map(|_| dice.wormhole(far, 1)).collect();
        grid.add_wormholes(&wormholes).unwrap();
        let area = square_around(Point::ORIGIN, 500_000);
        let centres: Vec<_> = (0..dice.between(40, 70)).map(|_| dice.point(area)).collect();
        let errand = errand(&mut dice, 600, |dice| {
            let centre = dice.pick(&centres);
            dice.point(square_around(centre, 300))
        });
        let oracle = Oracle { errand: &errand, leg: &|from, to| distance(&grid, from, to) };
        let route = oracle.ask_ever_harder(&grid, &mut Search::new(), 24_000_000).unwrap();
        prop_assert!(route.cost * 100 <= route.lower_bound * 105, "{route:?}");
    }
}

/// A wazir's round trip through a lattice with an even side takes one step of it for each point.
#[test]
fn a_lattice_gets_its_known_cost_and_no_more_of_a_bound() {
    let lattice = squares_of(Rect::of_size(40, 31).unwrap());
    let targets = lattice.map(|at| Point::new(7 * at.x, 7 * at.y)).collect();
    let errand = Errand { start: Point::ORIGIN, end: Some(Point::ORIGIN), targets };
    let grid = new_grid("0,1", None);
    let oracle = Oracle { errand: &errand, leg: &|from, to| distance(&grid, from, to) };
    let route = oracle.ask(&grid, &mut Search::new()).unwrap();
    assert_eq!((route.cost, route.lower_bound), (7 * 40 * 31, 7 * 40 * 31));
}

#[test]
fn equal_and_collinear_targets_are_proved_with_little_effort() {
    let grid = new_grid(KING, None);
    let king = |a: Point, b: Point| Some(a.x.abs_diff(b.x).max(a.y.abs_diff(b.y)).into());
    let mut search = Search::new();
    search.set_effort(30_000_000);
    for (step, end, cost) in
        [(0, None, 0), (3, None, 210_000 - 3), (3, Some(Point::ORIGIN), 300_000 - 6)]
    {
        let targets =
            (-20_000..30_000).map(|index| Point::new(step * index, index * step / 3)).collect();
        let errand = Errand { start: Point::ORIGIN, end, targets };
        let route = Oracle { errand: &errand, leg: &king }.ask(&grid, &mut search).unwrap();
        assert_eq!((route.cost, route.lower_bound), (cost, cost));
    }
}
