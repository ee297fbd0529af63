//! `journey`, `nearest`, `path`, `range` and `field`.

use crate::{fails, json, text};
use serde_json::json;

const BOARD: &str = "--bounds 0,0 99,99 --wormhole 3,9 --wormhole 40_70_name='Far_gate'";

#[test]
fn a_journey_names_its_wormholes() {
    let expected = "Cost 12 from (3, 10) to (45, 78), with 1 jump.\n\
                    In by wormhole 1 at (3, 9).\nOut by wormhole \"Far gate\" at (40, 70).\n";
    assert_eq!(text(&format!("journey 3,10 45,78 {BOARD} --wormhole-cost 3"), ""), expected);
    let expected = json!({
        "status": "ok", "cost": 9, "jumps": 1,
        "entry": {"index": 0, "name": null, "at": [3, 9], "network": 0, "access": "both"},
        "exit": {"index": 1, "name": "Far gate", "at": [40, 70], "network": 0, "access": "both"},
    });
    assert_eq!(json(&format!("journey 3,10 45,78 {BOARD}"), ""), expected);
    let expected = json!({"status": "ok", "cost": 2, "jumps": 0, "entry": null, "exit": null});
    assert_eq!(json("journey --bounds -5,-5 5,5 -1,0 1,1", ""), expected);
}

#[test]
fn portals_are_one_way_and_a_network_has_its_own_cost() {
    let portal =
        "--size 12x1 --wormhole 0,0_network=4_entry-only --wormhole 11,0_network=4_exit-only";
    let cost = |rest: &str| json(&format!("journey {portal} {rest}"), "")["cost"].clone();
    assert_eq!(cost("2,0 10,0 --wormhole-cost 1"), 4);
    assert_eq!(cost("10,0 2,0 --wormhole-cost 1"), 8);
    assert_eq!(cost("2,0 10,0 --wormhole-cost 4=2 --wormhole-cost 1"), 5);
}

#[test]
fn the_first_of_two_nearest_wormholes_wins() {
    let answer = json("nearest -5,5 --wormhole -2,5 --wormhole -8,5", "");
    assert_eq!((&answer["cost"], &answer["wormhole"]["at"]), (&json!(3), &json!([-2, 5])));
    assert!(text(&format!("nearest 41,72 {BOARD}"), "").contains("Cost 2 from (41, 72)"));
}

#[test]
fn a_path_is_drawn_and_listed() {
    let expected = "\
@S#..
.+#9@
O.#.E

Board (-2, -1) to (2, 1).  # wall  + costly  2-9 cost  @ jump  E end  O wormhole  S start

move  cost  to
   1     3  (-2, -1)
   2     5  (2, 0)  by a jump through network 0
   3     6  (2, 1)

Cost 6 from (-1, -1) to (2, 1), in 3 moves including 1 jump.
";
    assert_eq!(text("path -1,-1 2,1 --map version-1.map", ""), expected);
    let expected = json!({"status": "ok", "cost": 2, "truncated": false, "steps": [
        {"at": [-2, 1], "cost": 1, "jump": true, "network": 7},
        {"at": [-1, 1], "cost": 2, "jump": false},
    ]});
    assert_eq!(json("path 2,1 -1,1 --map version-1.map", ""), expected);
}

#[test]
fn options_go_before_the_map() {
    let map = "leapgrid-map 1\npiece wazir\ncorners no-cut\nmap\n.#\n..\n";
    assert_eq!(json("path 0,0 1,1 --map -", map)["cost"], 2);
    assert_eq!(json("path 0,0 1,1 --map - --piece king", map)["cost"], 2);
    assert_eq!(json("path 0,0 1,1 --map - --piece king --corners no-squeeze", map)["cost"], 1);
    assert_eq!(json("path -1,-1 2,1 --map version-1.map --wormhole-cost 9", "")["cost"], 13);
}

#[test]
fn a_path_may_stop_short() {
    let answer = json("path 0,1 2,1 --map - --nearest", ".....\n..#..\n.....\n");
    assert_eq!((&answer["status"], &answer["steps"][0]["at"]), (&json!("partial"), &json!([1, 1])));
    for (end, is_truncated) in [("2147483647,0", true), ("2,0", false)] {
        let answer = json(&format!("path 0,0 {end} --max-steps 2"), "");
        assert_eq!((&answer["cost"], &answer["truncated"]), (&json!(2), &json!(is_truncated)));
    }
}

#[test]
fn a_range_is_drawn_with_its_costs() {
    let map = ".#.\n.#.\n...\n";
    assert!(text("range 0,0 --max-cost 2 --map -", map).starts_with("S # .\n1 # .\n2 2 .\n"));
    let expected = json!({"status": "ok", "count": 2, "squares": [
        {"at": [0, 0], "cost": 0, "jump": false}, {"at": [0, 1], "cost": 1, "jump": false},
    ]});
    assert_eq!(json("range 0,0 --max-cost 1 --map -", map), expected);
    assert_eq!(json("range -7,-7 --max-cost 1 --piece knight", "")["count"], 9);
}

#[test]
fn a_field_has_goals_a_limit_and_a_direction() {
    assert!(text("field 0,0 --goals - --size 5x1", "4 0").starts_with("G 1 2 1 G\n"));
    let expected = json!({
        "status": "ok", "bounds": {"min": [0, 0], "max": [2, 1]}, "count": 3,
        "costs": [[0, 1, 6], [null, null, null]],
    });
    assert_eq!(json("field 0,0 --map -", ".5.\n###\n"), expected);
    assert_eq!(
        json("field 0,0 --map - --outward --max-cost 5", ".5.\n")["costs"],
        json!([[0, 5, null]])
    );
}

#[test]
fn failures_name_their_cause() {
    fails("path 0,0 2,0 --map -", ".#.\n", "unreachable", "unreachable: ");
    fails("path 0,0 2,0 --size 3x1 --blocker 1,0", "", "unreachable", "unreachable: ");
    fails("nearest 0,0", "", "unreachable", "wormhole");
    fails("path 0,0 1,0 --map -", "..\n.?\n", "error", "standard input: line 2, column 2");
    fails("path 0,0 5,0 --map moving-ai.map", "", "error", "the end (5, 0) is off the board");
    fails("journey 0,0 1,1 --bounds 5,5 -5,-5", "", "error", "reversed");
    fails("journey 0,0 1,1 --size 2x2 --wormhole -1,0", "", "error", "wormhole (-1, 0) is off");
    fails("journey 0,0 1,1 --wormhole 1,1_net=2", "", "error", "network=N");
    fails("journey 0,0 1,1 --wormhole-cost -1", "", "error", "from 0 to");
    fails("journey 0,0 1,1 --blocker 5,5", "", "error", "needs a board with bounds");
    fails("field 0,0", "", "error", "needs a board with bounds");
    fails("path -2147483648,0 2147483647,0", "", "error", "--max-steps");
    fails("range 0,0 --max-cost 5000", "", "error", "lower --max-cost");
}
