//! Fields at the edge of 32 bits, in each solver.

use crate::new_grid;
use leapgrid_core::limits::FIELD_NO_WAY;
use leapgrid_core::{
    ErrorKind, FieldOptions, Flow, Goal, Grid, Point, Rect, Search, Solver, Wormhole,
};

const SOLVERS: [Solver; 3] = [Solver::Bitboards, Solver::Buckets, Solver::General];
const TOP: u32 = u32::MAX;

/// The costs along the first row, with a goal of this cost on its first square.
fn first_row(grid: &Grid, solver: Solver, cost: u32, max_cost: u32) -> Result<Vec<u32>, ErrorKind> {
    let (mut search, mut costs, mut next) = (Search::new(), Vec::new(), Vec::new());
    search.force_solver(Some(solver));
    let (goals, options) = ([Goal { at: Point::ORIGIN, cost }], FieldOptions::default());
    let outcome =
        search.flow(grid, &goals, options.max_cost(max_cost), Some(&mut costs), Some(&mut next));
    assert_eq!(search.last_plan().map(|plan| plan.solver), Some(solver));
    outcome.map(|()| costs[..4].to_vec()).map_err(|error| error.kind())
}

/// Four squares in a row, above a row of walls.
fn corridor(row: [u8; 4]) -> Grid {
    let mut grid = new_grid("king", Rect::of_size(4, 2).ok());
    grid.set_terrain(None, &[row, [0; 4]].concat()).unwrap();
    grid
}

fn with_portals(mut grid: Grid, fare: u32) -> Grid {
    let ends = [0, 3].map(|x| Wormhole { at: Point::new(x, 0), ..Wormhole::default() });
    grid.add_wormholes(&ends).unwrap();
    grid.set_wormhole_cost(0, fare).unwrap();
    grid
}

#[test]
fn the_first_cost_that_does_not_fit_is_refused_unless_there_is_a_limit() {
    let grid = corridor([1; 4]);
    for solver in SOLVERS {
        let row = |cost, max_cost| first_row(&grid, solver, cost, max_cost);
        assert_eq!(row(TOP - 4, TOP), Ok(vec![TOP - 4, TOP - 3, TOP - 2, TOP - 1]));
        assert_eq!(row(TOP - 3, TOP), Err(ErrorKind::TooLarge));
        assert_eq!(row(TOP - 3, TOP - 1), Ok(vec![TOP - 3, TOP - 2, TOP - 1, FIELD_NO_WAY]));
    }
}

#[test]
fn a_way_that_passes_32_bits_is_not_read_off_a_field() {
    let mut grid = new_grid("wazir*65535", Rect::of_size(300, 1).ok());
    grid.set_terrain(None, &[255; 300]).unwrap();
    for solver in SOLVERS {
        let mut search = Search::new();
        search.force_solver(Some(solver));
        let journey = search.journey(&grid, Point::ORIGIN, Point::new(299, 0)).unwrap();
        assert_eq!(journey.distance, 299 * 255 * 65535);
    }
}

#[test]
fn a_dear_jump_is_refused_only_where_it_is_the_cheapest_way() {
    let (open, shut) = (corridor([1; 4]), corridor([1, 1, 0, 1]));
    let (open, shut) = (with_portals(open, TOP - 5), with_portals(shut, TOP - 5));
    for solver in SOLVERS {
        assert_eq!(first_row(&open, solver, 9, TOP), Ok(vec![9, 10, 11, 12]));
        assert_eq!(first_row(&shut, solver, 4, TOP), Ok(vec![4, 5, FIELD_NO_WAY, TOP - 1]));
        assert_eq!(first_row(&shut, solver, 5, TOP), Err(ErrorKind::TooLarge));
    }
}

#[test]
fn a_square_that_leads_only_to_a_blocked_goal_of_the_top_cost_is_refused() {
    let (grid, blocked) = (corridor([1; 4]), Point::new(2, 0));
    let goals = [Goal::from(Point::ORIGIN), Goal { at: blocked, cost: TOP }];
    for solver in SOLVERS {
        let (mut search, options) = (Search::new(), FieldOptions::default());
        search.set_blockers(&[blocked]).unwrap();
        search.force_solver(Some(solver));
        let fresh = search.flow(&grid, &goals, options, Some(&mut Vec::new()), None);
        let kept = search.update_flow(&mut Flow::new(), &grid, &goals, options);
        assert_eq!(
            [fresh, kept].map(|it| it.map_err(|error| error.kind())),
            [Err(ErrorKind::TooLarge); 2]
        );
    }
}
