//! Which solver the planner picks for ordinary cases. One stray unit or puddle must not lose a fast path.

use crate::edited_grids::Scene;
use crate::model::{Model, squares_of};
use leapgrid_core::{
    Corners, Direction, Edge, Goal, Mark, PathOptions, Point, Rect, Solver, Wormhole,
};

const START: Point = Point::new(5, 50);
const END: Point = Point::new(95, 60);
const ASIDE: Point = Point::new(30, 30);

/// Two rooms, with a door far from the straight line.
fn rooms(piece: &str) -> Model {
    let mut model = Model::new(piece, Rect::of_size(100, 100).unwrap());
    model.terrain.extend((4..100).map(|y| (Point::new(50, y), 0)));
    Model { corners: Corners::NoCut, ..model }
}

/// One end is within a few steps of the start.
fn with_portals(mut model: Model) -> Model {
    let ends = [Point::new(4, 48), ASIDE];
    model.wormholes.extend(ends.map(|at| Wormhole { at, ..Wormhole::default() }));
    model
}

fn solver_of_path(model: &Model, allowed: Option<Solver>) -> Option<Solver> {
    let Scene { grid, mut search, .. } = Scene::of(model);
    search.force_solver(allowed);
    search.path(&grid, START, END, PathOptions::default(), &mut Vec::new()).unwrap();
    search.last_plan().map(|plan| plan.solver)
}

fn solver_of_field(model: &Model, allowed: Option<Solver>) -> Option<Solver> {
    let Scene { grid, mut search, .. } = Scene::of(model);
    search.force_solver(allowed);
    search.field(&grid, &[END], u32::MAX, Direction::Inward, &mut Vec::new()).unwrap();
    search.last_plan().map(|plan| plan.solver)
}

#[test]
fn open_ground_gets_a_formula() {
    for piece in ["king", "wazir", "knight"] {
        let model = Model::new(piece, Rect::of_size(100, 100).unwrap());
        assert_eq!(solver_of_path(&model, None), Some(Solver::Formula), "{piece}");
        assert_eq!(solver_of_path(&model, Some(Solver::General)), Some(Solver::General), "{piece}");
    }
}

#[test]
fn a_game_map_keeps_jump_points_among_units_mud_doors_and_portals() {
    let changes: [fn(&mut Model); 6] = [
        |_| {},
        |model| model.blockers.push(ASIDE),
        |model| model.update_marks(&[Mark { at: ASIDE, toll: 3, flags: Mark::END_ONLY }]),
        |model| _ = model.terrain.insert(ASIDE, 3),
        |model| {
            let to = Point::new(ASIDE.x + 1, ASIDE.y);
            model.set_edges(&[Edge { from: ASIDE, to, toll: 0, flags: Edge::CLOSED }]);
        },
        |model| {
            let places = squares_of(Rect::new(ASIDE, Point::new(39, 39)));
            model.wormholes.extend(places.map(|at| Wormhole { at, ..Wormhole::default() }));
        },
    ];
    for piece in ["king", "octile", "wazir", "wazir*10+ferz*14", "2x2 octile"] {
        let mut model = rooms(piece);
        for (index, change) in changes.iter().enumerate() {
            change(&mut model);
            let solver = solver_of_path(&model, None);
            assert_eq!(solver, Some(Solver::JumpPoints), "{piece} after change {index}");
        }
        assert_eq!(solver_of_path(&model, Some(Solver::General)), Some(Solver::General));
    }
}

#[test]
fn many_goals_get_jump_points_if_the_near_ones_are_far_to_walk_to() {
    let Scene { grid, mut search, .. } = Scene::of(&rooms("king"));
    let behind_the_wall = squares_of(Rect::new(Point::new(50, 80), Point::new(59, 99)));
    let goals: Vec<Goal> = behind_the_wall.map(Goal::from).collect();
    for (start, moves, solver) in
        [(Point::new(49, 99), 175, Solver::JumpPoints), (Point::new(62, 99), 3, Solver::General)]
    {
        let (options, mut steps) = (PathOptions::default(), Vec::new());
        search.path_to_any(&grid, start, &goals, u64::MAX, options, &mut steps).unwrap();
        assert_eq!((steps.len(), search.last_plan().unwrap().solver), (moves, solver));
    }
}

#[test]
fn a_host_of_goals_is_kept_from_jump_points() {
    let Scene { grid, mut search, .. } = Scene::of(&rooms("king"));
    let (goals, options) = (vec![Goal::from(END); 20_000], PathOptions::default());
    search.force_solver(Some(Solver::JumpPoints));
    search.path_to_any(&grid, START, &goals, u64::MAX, options, &mut Vec::new()).unwrap();
    assert_eq!(search.last_plan().map(|plan| plan.solver), Some(Solver::General));
}

#[test]
fn fields_get_bitboards_on_level_ground_and_buckets_elsewhere() {
    assert_eq!(solver_of_field(&rooms("king"), None), Some(Solver::Bitboards));
    assert_eq!(solver_of_field(&rooms("octile"), None), Some(Solver::Buckets));
    assert_eq!(solver_of_field(&rooms("knight"), None), Some(Solver::Buckets));
    for (piece, solver) in [("king", Solver::Bitboards), ("octile", Solver::Buckets)] {
        assert_eq!(solver_of_field(&with_portals(rooms(piece)), None), Some(solver));
    }
    assert_eq!(solver_of_field(&rooms("king"), Some(Solver::Buckets)), Some(Solver::Buckets));
    assert_eq!(solver_of_field(&rooms("king"), Some(Solver::General)), Some(Solver::General));
}

#[test]
fn a_range_of_a_few_steps_gets_a_window_among_units_and_portals() {
    for (piece, step) in [("wazir", 1), ("octile", 70), ("2x2 king", 1), ("hex-odd-r", 1)] {
        let mut model = with_portals(rooms(piece));
        model.update_marks(&[Mark { at: Point::new(7, 51), toll: 3, flags: Mark::END_ONLY }]);
        let Scene { grid, mut search, .. } = Scene::of(&model);
        for (moves, solver) in
            [(6, Some(Solver::Window)), (15, Some(Solver::Window)), (16, Some(Solver::General))]
        {
            search.range(&grid, START, moves * step, &mut Vec::new()).unwrap();
            assert_eq!(
                search.last_plan().map(|plan| plan.solver),
                solver,
                "{piece}, {moves} moves"
            );
        }
    }
}

#[test]
fn a_mask_on_even_ground_gets_a_breadth_first_search() {
    for piece in ["wazir", "king", "2x2 king", "hex-odd-r"] {
        let Scene { grid, mut search, model } = Scene::of(&rooms(piece));
        let mask: Vec<u8> = squares_of(model.bounds).map(|at| u8::from(at.y < 30)).collect();
        let options = PathOptions::default();
        search.path_to_mask(&grid, START, &mask, u64::MAX, options, &mut Vec::new()).unwrap();
        assert_eq!(
            search.last_plan().map(|plan| plan.solver),
            Some(Solver::BreadthFirst),
            "{piece}"
        );
    }
}
