//! `leapgrid tour`.

use crate::{fails, json, leap, point, run, text};
use serde_json::Value;
use std::collections::BTreeSet;

/// Checks that no square comes twice and that every move is one of these.
#[track_caller]
fn checked(answer: &Value, leaps: &[(u64, u64)]) -> Vec<(i64, i64)> {
    let path: Vec<_> = answer["path"].as_array().unwrap().iter().map(point).collect();
    assert_eq!(answer["count"], path.iter().collect::<BTreeSet<_>>().len());
    assert_eq!(answer["count"], path.len());
    assert!(path.windows(2).all(|pair| leaps.contains(&leap(pair[0], pair[1]))));
    path
}

#[test]
fn the_default_is_ten_by_ten_and_the_seed_repeats_it() {
    let out = text("tour", "");
    let seed = out.lines().last().unwrap().strip_prefix("Seed: ").unwrap();
    assert_eq!(text(&format!("tour --seed {seed}"), ""), out);

    let path = checked(&json(&format!("tour --seed {seed}"), ""), &[(0, 3), (2, 2)]);
    let (x, y) = path[0];
    assert!(out.contains(&format!("Squares visited: 100\nStart: row {y}, column {x}\n")), "{out}");
    let cells: Vec<&str> =
        out.lines().skip(1).take(10).flat_map(|row| row.split('|').skip(1).take(10)).collect();
    for ((x, y), number) in path.into_iter().zip(1..) {
        assert_eq!(cells[(10 * y + x) as usize].trim().parse(), Ok(number));
    }
}

#[test]
fn starts_vary_and_one_without_a_tour_is_replaced() {
    let start = |seed| {
        checked(&json(&format!("tour --piece knight --size 5x5 --seed {seed}"), ""), &[(1, 2)])[0]
    };
    assert!((0..16).map(start).collect::<BTreeSet<_>>().len() > 3);
}

#[test]
fn options_shape_the_tour() {
    let path = checked(
        &json("tour --piece knight --bounds -3,-3 2,2 --closed --start -3,-1", ""),
        &[(1, 2)],
    );
    assert_eq!((path.len(), path[0], leap(path[0], path[35])), (36, (-3, -1), (1, 2)));

    let path = checked(
        &json("tour --piece wazir --map - --opening 0,0 0,1", "...\n.#.\n...\n"),
        &[(0, 1)],
    );
    assert_eq!((path.len(), path[1], path[7]), (8, (0, 1), (1, 0)));
    assert_eq!(json("tour --piece king --size 2x2 --blocker 1,1", "")["count"], 3);
    assert_eq!(json("tour --map -", "##\n")["start"], Value::Null);
}

#[test]
fn debug_shows_the_empty_board_each_move_and_repairs() {
    let out = text("tour --debug --start 0,0", "");
    assert!(out.starts_with("+-+-+-+-+-+-+-+-+-+-+\n|0|0|0|0|0|0|0|0|0|0|\n"), "{out}");
    let second = out.lines().find(|line| line.starts_with("Square 2:")).unwrap();
    for candidate in ["(3, 0) rank 4", "(0, 3) rank 4", "(2, 2) rank 5"] {
        assert!(second.contains(candidate), "{second}");
    }
    assert!(out.contains("\nSquare 100: ") && out.ends_with(&text("tour --start 0,0", "")));
    assert!(
        (0..100)
            .any(|seed| text(&format!("tour --debug --seed {seed}"), "").contains("\nRepair: "))
    );

    let scripted = run("tour --debug --json", "");
    assert!(
        scripted.err.contains("Square 1:") && serde_json::from_str::<Value>(&scripted.out).is_ok()
    );
}

#[test]
fn interactive_asks_until_it_understands() {
    let asked = run("tour --interactive --seed 1", "99\n0\n100\nmaybe\nn\n");
    assert_eq!(asked.out, text("tour --seed 1", ""));
    assert_eq!(asked.err.matches("Board size").count(), 3);
    assert_eq!(asked.err.matches("Debug mode").count(), 2);
    let asked = run("tour --interactive --seed 1", "6x7\r\nY\r\n");
    assert_eq!(asked.out, text("tour --seed 1 --size 6x7 --debug", ""));
    fails("tour --interactive", "100\n", "error", "the input ended");
}

#[test]
fn failures_name_their_cause() {
    fails("tour --piece knight --size 5x5 --closed", "", "no_tour", "colour");
    fails("tour --piece knight --size 5x5 --start 1,0", "", "no_tour", "colour");
    fails("tour --piece knight --size 3x3", "", "no_tour", "no tour: ");
    fails("tour --size 100x100 --effort 1", "", "gave_up", "effort");
    fails("tour --size 0x5", "", "error", "no width");
    fails("tour --size 100", "", "error", "10x10");
    fails("tour --size 100000x100000 --piece king", "", "error", "268435456");
    fails("tour --start 10,0", "", "error", "(10, 0) is off the board");
    fails("tour --opening 0,0 0,1", "", "error", "not a leap");
}

#[test]
fn an_end_is_kept_with_or_without_a_start() {
    let both = json("tour --piece knight --size 8x8 --start 0,0 --end 7,0 --shuffled", "");
    let path = checked(&both, &[(1, 2)]);
    assert_eq!((path[0], path[63]), ((0, 0), (7, 0)));
    assert_eq!(checked(&json("tour --end 3,4", ""), &[(0, 3), (2, 2)])[99], (3, 4));
    fails("tour --piece knight --start 0,0 --end 2,2", "", "no_tour", "colour count");
    fails("tour --end 10,0", "", "error", "the end (10, 0) is off the board");
}

#[test]
fn tours_are_counted_or_said_to_be_at_least_so_many() {
    assert!(text("tour --piece knight --size 5x5 --count", "").contains("Tours: 1728\n"));
    let closed = json("tour --piece wazir --size 6x6 --start 0,0 --closed --count --unique", "");
    assert_eq!((&closed["tours"], &closed["unique"]), (&2144.into(), &false.into()));
    let stopped = "tour --piece knight --count --effort 100000";
    assert!(text(stopped, "").contains("Tours: at least "));
    assert_eq!(json(stopped, "")["status"], "unproved");
}

#[test]
fn a_file_of_clues_sets_the_board() {
    let solution = [(0, 0), (1, 0), (2, 0), (2, 1), (2, 2), (1, 2), (1, 1), (0, 1), (0, 2)];
    for clues in [
        "1 . 3\n. . 4\n9 . .\n",
        "1.3\r\n..4\r\n9..",
        "\n 1,__, 3\n__ __\t4\n 9 __ __\n\n",
        "1,,3\r\n,,4\r\n9,,\r\n",
        "1;.;3\n;;4\n9;;\n",
        "1\t\t3\n\t\t4\n9\t\t\n",
    ] {
        let answer = json("tour --piece wazir --clues - --unique", clues);
        assert_eq!(
            (checked(&answer, &[(0, 1)]), &answer["unique"]),
            (solution.into(), &true.into())
        );
    }
    let ring = text("tour --piece wazir --clues - --unique", "1 . .\n. # .\n. . .\n");
    assert!(ring.contains("Squares visited: 8\n") && ring.contains("not unique"), "{ring}");
    let zip = json("tour --piece wazir --clues - --in-order --count", "1 . 3\n2 . .\n. . 4\n");
    assert_eq!((checked(&zip, &[(0, 1)])[1], &zip["tours"]), ((0, 1), &1.into()));
}

#[test]
fn a_fault_in_the_clues_is_placed() {
    for (clues, cause) in [
        ("1 . 3\n. x 4\n", "line 2, column 3: expected a number"),
        ("1 . 3\n. -2 4\n", "line 2, column 3: expected a number"),
        ("1 . 3\n\n. . 0\n", "line 3, column 5: visits count from 1"),
        ("1 . 3\n. .\n", "line 2, column 4: this row has 2 squares, but the first has 3"),
        ("1 .\n. .  4\n", "line 2, column 6: this row has 3 squares"),
        (". 4294967295\n", "line 1, column 3: \"4294967295\" is past the largest"),
        ("\n", "no rows"),
    ] {
        fails("tour --piece wazir --clues -", clues, "error", cause);
    }
    fails("tour --piece wazir --clues -", "1 .\n. 1\n", "no_tour", "at odds");
    fails("tour --clues - --size 3x3", "", "error", "cannot be used with");
}
