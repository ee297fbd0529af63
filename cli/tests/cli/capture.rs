//! `leapgrid capture`.

use crate::{fails, json, leap, point, run, text};
use serde_json::json;
use std::time::{Duration, Instant};

fn scattered(count: usize) -> String {
    let mut random = fastrand::Rng::with_seed(1);
    let mut number = || random.i32(-100_000..100_000);
    (0..count).map(|_| format!("{} {}\n", number(), number())).collect()
}

#[test]
fn prints_the_order_the_cost_and_the_proof() {
    let expected = "order  cost  target\n    1     1  (-2, -1)  rook\n    2     3  (-6, -3)\n\n\
                    Cost 3 for 2 targets from (0, 0): proved optimal.\n";
    assert_eq!(text("capture -6,-3 --targets -", "rook,-2,-1\n"), expected);
    let expected = json!({
        "status": "ok", "cost": 3, "lower_bound": 3, "proved": true, "start": [0, 0], "end": null,
        "order": [1, 0],
        "visits": [{"at": [-2, -1], "name": null, "cost": 1}, {"at": [-6, -3], "name": null, "cost": 3}],
    });
    assert_eq!(json("capture -6_-3 (-2,_-1)", ""), expected);
}

#[test]
fn targets_come_from_arguments_a_file_or_standard_input() {
    let typed = json("capture 0_7 7_7 7_0", "");
    assert_eq!(typed["cost"], 15);
    assert_eq!(json("capture", "0 7\n7 7\n7 0\n"), typed);
    assert_eq!(json("capture --targets version-1-targets.csv", "")["order"], typed["order"]);
}

#[test]
fn what_was_passed_over_is_mentioned() {
    assert!(run("capture", "Level 3\n1 2\n").err.contains("line 1 was taken for a title"));
    let empty = run("capture", "");
    assert!(empty.code == 0 && empty.out.starts_with("Cost 0") && empty.err.contains("no targets"));
}

#[test]
fn moves_are_legal_and_pass_every_target() {
    for (ending, last) in [("--round-trip", (-1, -1)), ("--end -9,4", (-9, 4))] {
        let answer = json(&format!("capture 0,7 7,7 7,7 -1,-1 --start -1,-1 --moves {ending}"), "");
        let mut squares = vec![(-1, -1)];
        for (step, cost) in answer["moves"].as_array().unwrap().iter().zip(1..) {
            assert_eq!(leap(*squares.last().unwrap(), point(&step["at"])), (1, 2));
            assert_eq!(step["cost"], cost);
            squares.push(point(&step["at"]));
        }
        assert_eq!((squares.last(), &answer["cost"]), (Some(&last), &json!(squares.len() - 1)));
        for visit in answer["visits"].as_array().unwrap() {
            assert_eq!(squares[visit["cost"].as_u64().unwrap() as usize], point(&visit["at"]));
        }
    }
}

#[test]
fn a_route_is_drawn_on_its_map() {
    let out = text("capture 4,0 0,2 --piece wazir --map -", ".###.\n.#...\n...#.\n");
    assert!(out.starts_with("S # # # 2\n* # * * *\n1 * * # .\n"), "{out}");
    assert!(out.ends_with("Cost 8 for 2 targets from (0, 0): proved optimal.\n"), "{out}");
    // A piece may come back to its start even if that is listed as a blocker.
    let answer = json("capture 2,0 --piece king --size 3x1 --blocker 0,0 --round-trip --moves", "");
    assert_eq!(answer["moves"].as_array().unwrap().len(), 4);
}

#[test]
fn a_limit_gives_the_best_so_far_with_its_bound() {
    let targets = scattered(2000);
    let answer = json("capture --effort 3000000", &targets);
    assert_eq!((&answer["status"], &answer["proved"]), (&json!("unproved"), &json!(false)));
    assert!(answer["lower_bound"].as_u64() < answer["cost"].as_u64());
    let bound = format!("not proved; lower bound {}.", answer["lower_bound"]);
    assert!(text("capture --effort 3000000", &targets).contains(&bound));
    fails("capture --effort 1", &targets, "gave_up", "the effort ran out");
    fails("capture --time-limit 0.000000001", &scattered(20_000), "gave_up", "the time ran out");

    // Only the time limit can stop this search. A busy machine may not have a route by then.
    let began = Instant::now();
    let stopped = run("capture --time-limit 500ms", &targets);
    assert!(stopped.out.contains("not proved") || stopped.err.contains("the time ran out"));
    assert!(began.elapsed() >= Duration::from_millis(500));
}

#[test]
fn failures_name_their_cause() {
    fails("capture 1,0 --piece ferz", "", "unreachable", "cannot be reached");
    fails("capture 1,2147483648", "", "error", "two 32-bit integers");
    fails("capture -3 4", "", "error", "'-3'");
    fails("capture 1,2 --piece dragon", "", "error", "a piece is");
    fails("capture 1,2 --time-limit 0", "", "error", "above 0");
    fails("capture --targets missing.csv", "", "error", "cannot read missing.csv");
    fails("capture", "1 2\n3\n", "error", "standard input: line 2");
    fails(
        "capture --size 8x8",
        "1 2\n\n8 0\n",
        "error",
        "line 3: the target (8, 0) is off the board",
    );
    fails("capture --map -", "...\n", "error", "cannot share standard input");
    fails("capture 2000000000,0 --moves", "", "error", "leave out --moves");
}
