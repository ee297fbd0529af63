//! What a path looks like, and how much work an answer takes, counted in units of effort.

use crate::{KING, cases, dice, new_grid};
use leapgrid_core::{Access, Arrival, ErrorKind, Grid, PathOptions, Point, Rect, Search, Wormhole};
use proptest::prelude::*;

fn board(piece: &str, width: u32, height: u32) -> Grid {
    new_grid(piece, Some(Rect::of_size(width, height).unwrap()))
}

fn search_with_effort(units: u64) -> Search {
    let mut search = Search::new();
    search.set_effort(units);
    search
}

fn build_wall(grid: &mut Grid, min: (i32, i32), max: (i32, i32)) {
    let area = Rect::new(Point::new(min.0, min.1), Point::new(max.0, max.1));
    grid.set_terrain(Some(area), &vec![0; area.area() as usize]).unwrap();
}

fn portal(network: u32, from: (i32, i32), to: (i32, i32)) -> [Wormhole; 2] {
    let end = |(x, y), access| Wormhole { at: Point::new(x, y), id: 0, network, access };
    [end(from, Access::EntryOnly), end(to, Access::ExitOnly)]
}

proptest! {
    #![proptest_config(cases(200))]
    #[test]
    fn paths_hug_the_line_on_open_ground(mut dice in dice()) {
        let (piece, leeway) = dice.pick(&[(KING, 0.51), ("0,1", 1.0), ("1,2", 3.0), ("2,3", 6.0)]);
        let mut grid = new_grid(piece, dice.pick(&[None, Rect::of_size(300, 300).ok()]));
        if grid.bounds().is_some() && dice.pick(&[true, false]) {
            build_wall(&mut grid, (0, 0), (0, 9));
            grid.add_wormholes(&portal(0, (1, 1), (2, 2))).unwrap();
        }
        let middle = Rect::new(Point::new(20, 20), Point::new(280, 280));
        let (start, end, mut steps) = (dice.point(middle), dice.point(middle), Vec::new());
        Search::new().path(&grid, start, end, PathOptions::default(), &mut steps).unwrap();
        let (dx, dy) = (f64::from(end.x - start.x), f64::from(end.y - start.y));
        for at in steps.iter().map(|step| step.at) {
            let off_line = (f64::from(at.x - start.x) * dy - f64::from(at.y - start.y) * dx).abs() / dx.hypot(dy);
            assert!(off_line <= leeway, "{piece} from {start} to {end} strays to {at}");
        }
    }
}

#[test]
fn a_path_runs_straight_to_a_door_and_on() {
    let mut grid = board(KING, 101, 41);
    build_wall(&mut grid, (50, 0), (50, 29));
    build_wall(&mut grid, (50, 31), (50, 40));
    for blockers in [&[][..], &[Point::ORIGIN]] {
        let (mut search, mut steps) = (Search::new(), Vec::new());
        search.set_blockers(blockers).unwrap();
        search
            .path(&grid, Point::new(0, 20), Point::new(100, 20), PathOptions::default(), &mut steps)
            .unwrap();
        let ideal_row = |x: i32| 30.0 - f64::from((x - 50).abs()) / 5.0;
        assert!(
            steps.iter().all(|step| (f64::from(step.at.y) - ideal_row(step.at.x)).abs() <= 1.5),
            "{steps:?}"
        );
    }
}

#[test]
fn the_first_steps_of_a_long_path_cost_only_those_steps() {
    let options = PathOptions::default().prefix(Some(10));
    for grid in
        [board(KING, 4_000_000, 4_000_000), board("1,2", 4_000_000, 8), new_grid("2,3", None)]
    {
        let mut steps = Vec::new();
        let arrival = search_with_effort(2000).path(
            &grid,
            Point::ORIGIN,
            Point::new(3_999_999, 7),
            options,
            &mut steps,
        );
        assert_eq!((arrival, steps.len()), (Ok(Arrival::Complete), 10));
    }
}

#[test]
fn an_end_that_is_cut_off_is_refused_without_a_flood() {
    let refusal = |grid: &Grid, blockers: &[Point], end: (i32, i32)| {
        let mut search = search_with_effort(50_000);
        search.set_blockers(blockers).unwrap();
        search.journey(grid, Point::new(5, 5), Point::new(end.0, end.1)).unwrap_err().kind()
    };
    let mut grid = board("0,1", 1000, 1000);
    build_wall(&mut grid, (500, 0), (500, 999));
    assert_eq!(refusal(&grid, &[], (900, 900)), ErrorKind::Unreachable);

    grid.add_wormholes(&[portal(0, (800, 8), (9, 9)), portal(1, (20, 20), (400, 400))].concat())
        .unwrap();
    assert_eq!(refusal(&grid, &[], (900, 900)), ErrorKind::Unreachable, "a one-way portal");

    build_wall(&mut grid, (495, 995), (499, 995));
    build_wall(&mut grid, (495, 995), (495, 999));
    assert_eq!(refusal(&grid, &[], (497, 997)), ErrorKind::Unreachable, "a later pocket");
    assert_eq!(
        refusal(&grid, &[Point::new(0, 998), Point::new(1, 999)], (0, 999)),
        ErrorKind::Unreachable,
        "blockers"
    );
}

#[test]
fn a_range_and_a_click_on_a_wall_cost_nothing_for_the_map() {
    let mut grid = board(KING, 2000, 2000);
    build_wall(&mut grid, (1010, 1000), (1012, 1002));
    let (mut search, mut steps, start) =
        (search_with_effort(5000), Vec::new(), Point::new(1000, 1001));
    search.range(&grid, start, 5, &mut steps).unwrap();
    assert_eq!(steps.len(), 121);
    search
        .path(
            &grid,
            start,
            Point::new(1011, 1001),
            PathOptions::default().nearest(true),
            &mut steps,
        )
        .unwrap();
    assert_eq!(steps.last().unwrap().at, Point::new(1009, 1001));
}

#[test]
fn awkward_layouts_of_portals_take_nearly_linear_work() {
    const COUNT: i32 = 10_000;
    let chain = |i: i32| portal(i as u32, (100 * i + 1, 0), (100 * i + 100, 0));
    let on_one_square = |i: i32| portal(i as u32, (1, 0), (100 * i + 100, 0));
    // A hub's exits crowd together, far from the many portals that any of them may lead to.
    let hub = |i: i32| {
        let [entry, exit] = portal(i as u32 + 1, (500_000 + i % 100 * 999, i / 100 * 999), (-9, 9));
        let [hub_entry, hub_exit] = portal(0, (0, 0), (300_000 + i % 100, i / 100));
        [entry, exit, hub_entry, hub_exit]
    };
    let layouts: [(Vec<_>, u64); 3] = [
        ((0..COUNT).flat_map(chain).collect(), COUNT as u64),
        ((0..COUNT).flat_map(on_one_square).collect(), 1),
        ((0..COUNT).flat_map(hub).collect(), 699_901),
    ];
    for (wormholes, cost) in layouts {
        let mut grid = new_grid(KING, None);
        grid.add_wormholes(&wormholes).unwrap();
        let journey = search_with_effort(600 * COUNT as u64).journey(
            &grid,
            Point::ORIGIN,
            Point::new(100 * COUNT, 0),
        );
        assert_eq!(journey.map(|journey| journey.distance), Ok(cost));
    }
}
