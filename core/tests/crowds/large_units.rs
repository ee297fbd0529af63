//! Large units, which one push cannot always move out of the way.

use crate::game::{Game, at};
use crate::{cases, pick, rngs};
use leapgrid_core::{Point, Rect, Unit, UnitFlags};
use proptest::prelude::*;

const SMALL: u32 = 0;
const TANK: u32 = 1;
const GIANT: u32 = 2;
const WALL_COLUMN: i32 = 13;

/// Two rooms of about 13×16, and a gate between them in the given rows.
fn two_rooms(piece: &str, gate: std::ops::Range<i32>) -> Game {
    let mut game = Game::open(&[piece, &format!("2x2 {piece}"), &format!("3x3 {piece}")], 30, 16);
    let wall = Rect::new(at(WALL_COLUMN, 0), at(WALL_COLUMN + 2, 15));
    game.paint(wall, |at| u8::from(gate.contains(&at.y)));
    game
}

fn send(game: &mut Game, grid: u32, from: Point, goal: Point) {
    assert!(game.try_add(Unit { grid, ..Unit::new(0, from, goal) }));
}

#[test]
fn a_tank_that_is_pushed_in_vain_still_takes_its_own_way() {
    let map = "......../......../#..#####/#..#####/#......./#.......";
    let mut game = Game::drawn(&["octile", "2x2 octile"], map);
    send(&mut game, TANK, at(3, 4), at(0, 0));
    game.units[0].flags = UnitFlags::BUSY;
    game.tick();
    // The tank behind now has the older order, and so pushes first.
    game.units[0].flags = UnitFlags::empty();
    send(&mut game, TANK, at(1, 4), at(5, 0));
    game.tick();
    assert_eq!(game.units[1].at, at(1, 3), "{game}");
    game.rest_within(15);
}

#[test]
fn tanks_that_are_wedged_in_a_gate_take_turns() {
    let mut game = two_rooms("octile", 7..9);
    for y in [4, 6, 8, 10] {
        send(&mut game, TANK, at(WALL_COLUMN - 2, y), at(25, 7));
    }
    game.rest_within(80);
}

#[test]
fn an_idle_tank_leaves_a_gate() {
    let mut game = two_rooms("wazir", 1..3);
    send(&mut game, TANK, at(WALL_COLUMN - 2, 0), Point::ORIGIN);
    game.units[0].flags = UnitFlags::IDLE;
    send(&mut game, TANK, at(WALL_COLUMN - 4, 1), at(25, 12));
    game.rest_within(50);
}

#[test]
fn a_tank_steps_aside_for_one_whose_goal_lies_beyond_its_own() {
    for piece in ["octile", "wazir"] {
        let mut game = two_rooms(piece, 0..0);
        send(&mut game, TANK, at(5, 7), at(6, 7));
        send(&mut game, TANK, at(8, 7), at(3, 7));
        game.rest_within(30);
    }
}

#[test]
fn a_tank_settles_beside_a_few_small_mates() {
    let (mut game, goal) = (two_rooms("wazir", 0..0), at(6, 6));
    for place in [goal, at(5, 6), at(4, 6), at(7, 6), at(6, 5), at(6, 7)] {
        send(&mut game, SMALL, place, goal);
    }
    send(&mut game, TANK, at(0, 4), goal);
    game.rest_within(30);
}

proptest! {
    #![proptest_config(cases(40))]

    #[test]
    fn units_of_three_sizes_pass_a_gate_both_ways(mut rng in rngs()) {
        let top = rng.random_range(0..=13);
        let mut game = two_rooms(pick(&mut rng, &["octile", "king", "wazir"]), top..top + 3);
        let goals = [25, 3].map(|x| at(x, rng.random_range(2..12)));
        for nth in 0..16 {
            let (grid, side) = (if nth < 6 { pick(&mut rng, &[TANK, GIANT]) } else { SMALL }, nth % 2);
            let from = at(17 * side + rng.random_range(0..11), rng.random_range(0..14));
            let flags = if nth % 5 == 0 { UnitFlags::IDLE } else { UnitFlags::empty() };
            game.try_add(Unit { grid, flags, ..Unit::new(0, from, goals[side as usize]) });
        }
        game.rest_within(400);
    }
}
