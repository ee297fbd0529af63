//! Move costs, hexagons, wrapping, edges, marks, large units, and the questions that games ask.

use crate::{fails, json, point, run, text};
use serde_json::{Value, json};

fn squares(list: &Value) -> Vec<(i64, i64)> {
    list.as_array().unwrap().iter().map(|step| point(&step["at"])).collect()
}

/// Each rule is given as an option, and as the same words in a header.
#[test]
fn every_rule_is_an_option_and_a_header_line() {
    let cases: [(&str, &str, &[&str], Option<u64>); 14] = [
        ("0,0 3,2", "3,2", &["piece octile"], Some(268)),
        ("0,0 2,3", "4,4", &["piece hex"], Some(5)),
        ("0,0 2,3", "4,4", &["piece hex-even-r"], Some(3)),
        ("0,0 9,2", "9,2", &["piece wazir", "wrap x"], Some(3)),
        ("0,0 9,2", "9,2", &["piece wazir", "wrap xy"], Some(2)),
        ("1,0 0,0", "1,1", &["piece wazir", "edge 0,0 1,0 closed"], Some(3)),
        ("1,0 0,0", "1,1", &["piece wazir", "edge 0,0 1,0 closed one-way"], Some(1)),
        ("0,0 1,1", "1,1", &["corners no-cut", "edge 0,0 1,0 one-way closed"], Some(2)),
        ("0,0 3,0", "3,0", &["edge 0,0 1,0 closed", "edge 0,0 1,0 toll=2 one-way"], Some(5)),
        ("0,0 2,0", "2,1", &["piece wazir", "mark 1,0 toll=5"], Some(4)),
        ("0,0 2,0", "2,0", &["mark 1,0 end-only"], None),
        ("0,1 3,1", "4,2", &["piece 2x2 wazir", "mark 2,0 wall"], Some(3)),
        ("0,1 3,1", "4,2", &["piece 2x2 wazir", "mark 2,0 wall", "mark 2,2 blocked"], None),
        ("0,0 7,0", "7,7", &["piece rook", "mark 3,0 wall"], Some(3)),
    ];
    for (ends, max, rules, cost) in cases {
        let option = |rule: &&str| format!("--{}", rule.replace(' ', "_").replacen('_', " ", 1));
        let options: Vec<String> = rules.iter().map(option).collect();
        let header = format!("leapgrid-map 1\nbounds 0,0 {max}\n{}\n", rules.join("\n"));
        for board in [format!("--bounds 0,0 {max} {}", options.join(" ")), "--map -".to_owned()] {
            let Some(cost) = cost else {
                fails(&format!("reachable {ends} {board}"), &header, "unreachable", "no way");
                continue;
            };
            assert_eq!(
                json(&format!("journey {ends} {board}"), &header)["cost"],
                cost,
                "{rules:?}"
            );
            assert_eq!(
                json(&format!("reachable {ends} {board}"), &header),
                json!({"status": "ok"})
            );
        }
    }
}

#[test]
fn bad_rules_are_refused_by_name() {
    for (options, cause) in [
        ("--size 3x3 --edge 0,0_2,0_closed", "the edge from (0, 0) to (2, 0)"),
        ("--size 3x3 --edge 0,0_1,0", "closed, open and toll=N"),
        ("--size 3x3 --edge 0,0_1,0_closed_toll=1", "closed, open and toll=N"),
        ("--size 3x3 --mark 1,1_toll=65536", "from 0 to 65535"),
        ("--size 3x3 --mark 1,1", "expected blocked"),
        ("--size 3x3 --mark 5,5_wall", "the mark (5, 5) is off the board"),
        ("--size 3x3 --wrap z", "x, y, xy or none"),
        ("--size 2x2 --wrap x", "wrap"),
        ("--piece octile", "give --map, --size or --bounds"),
        ("--wrap x", "give --map, --size or --bounds"),
        ("--mark 1,1_wall", "needs a board with bounds"),
        ("--edge 0,0_1,0_closed", "needs a board with bounds"),
    ] {
        fails(&format!("path 0,0 1,1 {options}"), "", "error", cause);
    }
    let header = "leapgrid-map 1\nedge 0,0 0,1 closed\nmap\n..\n";
    fails("path 0,0 1,0 --map -", header, "error", "line 2, column 1: (0, 1) is off the map");
}

#[test]
fn a_path_may_stop_beside_its_end_and_turn_little() {
    let beside = text("path 0,0 3,3 --size 5x5 --blocker 3,3 --beside", "");
    assert!(beside.ends_with("to (2, 2), in 2 moves. That is one move from (3, 3).\n"), "{beside}");
    let steps = squares(&json("path 0,0 4,4 --size 5x5 --piece wazir --fewest-turns", "")["steps"]);
    assert!(steps.len() == 8 && matches!(steps[3], (4, 0) | (0, 4)), "{steps:?}");
}

#[test]
fn a_path_takes_the_goal_that_is_cheapest_with_its_own_cost() {
    let answer = json("path 2,0 0,0_cost=4 7,0 --size 8x1", "");
    assert_eq!(answer["cost"], 5);
    assert_eq!(answer["goal"], json!({"index": 1, "at": [7, 0], "name": null, "cost": 0}));
    let (line, file) = ("path 2,0 --size 8x1 --goals -", "name,x,y,Guards\nkey,0,0,4\ngem,7,0,\n");
    assert_eq!(json(line, file)["goal"]["name"], "key");
    assert_eq!(json(&format!("{line} --cost-column guards"), file)["goal"]["name"], "gem");
    fails(&format!("{line} --max-cost 1"), file, "unreachable", "");
    fails(&format!("{line} --cost-column toll"), file, "error", "no column \"toll\"");
    fails(&format!("{line} --cost-column toll"), "1,0\n", "error", "no header row");
    fails("path 0,0 1,1 2,2 --nearest", "", "error", "--nearest takes one end");
}

#[test]
fn a_field_has_directions_and_goals_with_costs() {
    let line = "field 0,0_cost=3 4,0 --size 5x1";
    assert_eq!(
        json(line, ""),
        json!({"status": "ok", "bounds": {"min": [0, 0], "max": [4, 0]}, "count": 5, "costs": [[3, 3, 2, 1, 0]]})
    );
    let next = &json(&format!("{line} --directions"), "")["next"];
    assert_eq!(next, &json!([[[0, 0], [2, 0], [3, 0], [4, 0], [4, 0]]]));
    assert!(text("field 1,1 --size 3x3 --directions", "").starts_with("↘↓↙\n→G←\n↗↑↖\n"));
    assert!(text("field 1,1 --size 3x3 --directions --outward", "").starts_with("↖↑↗\n←G→\n"));
    assert!(text("field 0,0 --size 5x1 --wrap x --directions", "").contains("G   ←   ←   →   → ~"));
    let shores = json("field 0,0 3,0 --map files/water.map", "");
    assert_eq!(shores["costs"], json!([[0, 2, 1, 0, null]]));
}

#[test]
fn marks_shape_ranges_and_moves() {
    let ally = "0,0 --size 5x1 --mark 1,0_pass-only";
    assert_eq!(
        squares(&json(&format!("range {ally} --max-cost 3"), "")["squares"]),
        [(0, 0), (2, 0), (3, 0)]
    );
    assert_eq!(squares(&json(&format!("moves {ally}"), "")["squares"]), [(1, 0)]);
    let rook = json("moves 0,0 --size 5x2 --piece rook --mark 2,0_end-only", "");
    assert_eq!(squares(&rook["squares"]), [(1, 0), (2, 0), (0, 1)]);
    let route =
        json("capture 2,0 --piece king --size 3x1 --round-trip --moves --mark 0,0_blocked", "");
    assert_eq!(squares(&route["moves"]), [(1, 0), (2, 0), (1, 0), (0, 0)]);
}

#[track_caller]
fn draws(line: &str, rows: &[&str]) {
    let out = text(line, "");
    assert_eq!(out.split_once("\nBoard").unwrap().0, rows.join("\n") + "\n", "\n{out}");
}

#[test]
fn text_draws_hexagons_sides_and_large_units() {
    let range = "range 1,1 --max-cost 1 --size 3x3 --piece";
    draws(&format!("{range} hex"), &[". 1 1", " 1 S 1", "  1 1 ."]);
    draws(&format!("{range} hex-odd-r"), &[". 1 1", " 1 S 1", ". 1 1"]);
    draws(&format!("{range} hex-even-q"), &["  1", "1   1", "  S", "1   1", "  1", ".   ."]);
    draws(
        "range 0,0 --max-cost 0 --size 3x2 --wrap x --edge 0,0_1,0_closed --edge 1,0_1,1_closed --edge 1,1_0,1_closed_one-way --edge 2,0_2,1_toll=1 --edge 2,0_0,0_closed",
        &["| S | .   . |", "     ---  :", "~ . > .   . ~"],
    );
    draws("path 0,0 3,0 --size 5x2 --piece 2x2_wazir", &["S**Ee", "ss.ee"]);
}

#[test]
fn pictures_explain_every_rule_that_they_show() {
    let picture = text("path S Old_well --map every-rule.map --svg -", "");
    for entry in
        ["thin wall", "one way", "toll to cross", "seam", "water", "pass only", "end only", "toll"]
    {
        assert!(picture.contains(&format!(">{entry}</text>")), "{entry}");
    }
    // The step leaves by the left side and comes in by the right.
    let seam = text("path 0,0 4,0 --size 5x1 --wrap x --svg -", "");
    assert!(seam.contains("M22 22L-22 22M242 22L198 22"), "{seam}");
    for piece in ["hex", "hex-odd-r", "hex-even-q"] {
        let picture =
            text(&format!("field 0,0 --size 4x4 --directions --piece {piece} --svg -"), "");
        roxmltree::Document::parse(&picture).unwrap();
        let outlines = picture
            .split(['M', '"'])
            .filter(|path| path.ends_with('z') && path.matches('L').count() == 5);
        assert_eq!(outlines.count(), 16, "{piece}");
    }
}

#[test]
fn scenarios_are_checked_under_their_published_rules() {
    let row =
        |rest: &str| format!("version 1\n0\tmaps/moving-ai.map\t{}\n", rest.replace(' ', "\t"));
    // The diagonal step past the wall at (2, 1) would cut its corner.
    let good = row("5 3 0 0 2 2 3.41421") + "1 moving-ai.map 5 3 0 0 4 0 0\n";
    assert!(text("scenarios -", &good).starts_with("2 scenarios, 0 mismatches.\n"));
    let wrong = run("scenarios - --json", &row("5 3 0 0 2 2 2.82843"));
    let report: Value = serde_json::from_str(&wrong.out).unwrap();
    assert_eq!(
        (wrong.code, &report["status"], &report["mismatches"][0]["line"]),
        (1, &"mismatch".into(), &2.into())
    );
    fails(
        "scenarios -",
        &row("9 9 0 0 2 2 3"),
        "error",
        "line 2: the scenario is for a map of 9x9",
    );
    fails("scenarios -", &row("5 3 0 0 7 2 3"), "error", "line 2: the goal (7, 2) is off");
    fails("scenarios -", &row("5 3 0 0 2 2"), "error", "line 2");
    fails("scenarios -", "version 1\n0 lost.map 1 1 0 0 0 0 0", "error", "cannot find the map");
    let water = "0 any.map 1 0 3 0 2\n0 any.map 0 0 4 0 0\n";
    assert_eq!(json("scenarios - --map files/water.map", water)["mismatches"], json!([]));
}

#[test]
fn the_command_prepares_only_for_many_queries() {
    let (folder, mut random) = (tempfile::tempdir().unwrap(), fastrand::Rng::with_seed(1));
    let hills: String = (0..100 * 101)
        .map(|at| if at % 101 == 100 { '\n' } else { random.char('1'..='9') })
        .collect();
    std::fs::write(folder.path().join("hills.map"), hills).unwrap();
    let ask = |line: &str, input: &str| {
        let mut command = crate::command(&format!("{line} --map hills.map --json"));
        serde_json::from_str::<Value>(&crate::finish(command.current_dir(folder.path()), input).out)
            .unwrap()
    };
    // Every length is wrong, so that each one found is listed.
    let far = |count: i32| {
        (0..count).map(|row| format!("0 m 0 {} 99 {} 1\n", row % 100, row / 3)).collect::<String>()
    };
    assert!(ask("scenarios -", &far(33))["prepare_seconds"].is_null());
    let (auto, never) =
        (ask("scenarios -", &far(300)), ask("scenarios - --prepare never", &far(300)));
    assert!(auto["prepare_seconds"].is_number() && never["prepare_seconds"].is_null());
    assert_eq!(auto["mismatches"], never["mismatches"]);
    let route = |when: &str| ask(&format!("capture 99,0 5,90 60,60 --prepare {when}"), "");
    assert!(route("always")["proved"] == true && route("always") == route("never"));
}
