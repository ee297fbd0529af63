//! Pictures, drawings of huge boards, users' text and closed pipes.

use crate::{command, fails, finish, run, text};
use roxmltree::Document;
use serde_json::Value;
use std::fs;
use std::io::Read;

const EVERY_COMMAND: [&str; 7] = [
    "capture 2,1 -2,0 --map version-1.map --start -1,-1",
    "tour --seed 1",
    "journey -1,-1 2,1 --map version-1.map",
    "nearest -1,-1 --map version-1.map",
    "path -1,-1 2,1 --map version-1.map",
    "range -1,-1 --max-cost 6 --map version-1.map",
    "field -1,-1 --map version-1.map",
];

/// All the text of a picture, which must be well formed.
#[track_caller]
fn texts(svg: &str) -> Vec<String> {
    let document = Document::parse(svg).unwrap();
    let elements = ["svg", "title", "g", "rect", "path", "circle", "text", "clipPath"];
    for node in document.descendants().filter(|node| node.is_element()) {
        assert!(elements.contains(&node.tag_name().name()), "{node:?}");
        assert!(
            node.attributes().all(|a| !a.value().contains("NaN") && !a.value().contains("inf"))
        );
    }
    let nodes = document.descendants().filter(|node| node.is_text());
    nodes.map(|node| node.text().unwrap().to_owned()).collect()
}

#[test]
fn every_command_draws_a_picture_beside_its_json() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("picture.svg");
    for line in EVERY_COMMAND {
        let run = finish(command(line).args(["--json", "--svg"]).arg(&file), "");
        assert_eq!(serde_json::from_str::<Value>(&run.out).unwrap()["status"], "ok", "{line}");
        let picture = fs::read_to_string(&file).unwrap();
        assert_eq!(picture, text(&format!("{line} --svg -"), ""));
        let has = |word: &str| texts(&picture).iter().any(|text| text == word);
        assert_eq!(has("wall") && has("wormhole") && has("North gate"), line.contains("--map"));
        assert!(has("start") || has("goal"), "{line}");
    }
}

#[test]
fn a_picture_has_its_lines_on_the_squares() {
    let picture = text("path -1,-1 2,1 --map version-1.map --svg -", "");
    // Squares are 44 pixels: a step left, a gap and a curve for the jump, then a step down.
    assert!(picture.contains("d=\"M66 22L22 22M198 66L198 110\""), "{picture}");
    assert!(picture.contains("d=\"M22 22Q"), "{picture}");
    assert!(picture.contains("d=\"M2 0h1v1h-1zM2 1h1v1h-1zM2 2h1v1h-1z\""), "{picture}");
    let numbers = texts(&text("tour --size 6x7 --svg -", ""));
    assert!((1..=42).all(|number| numbers.contains(&number.to_string())));
}

#[test]
fn a_picture_shows_the_question_if_there_is_no_answer() {
    let run = run("path 0,0 2,0 --map - --svg -", ".#.\n");
    assert!(run.code == 1 && texts(&run.out)[1].starts_with("unreachable"), "{}", run.out);
}

#[test]
fn text_from_users_stays_text() {
    let name = "</text><script>&\"\\\u{1b}[0m]]>";
    let shown = name.replace('\u{1b}', "\\u{1b}");
    let targets = format!("name,x,y\n\"{}\",1,2\n", name.replace('"', "\"\""));
    let wormhole = format!("nearest 0,0 --wormhole 1,2_name='{name}'");
    for (line, pointer) in [("capture", "/visits/0/name"), (&wormhole, "/wormhole/name")] {
        assert_eq!(crate::json(line, &targets).pointer(pointer).unwrap(), name);
        assert!(text(line, &targets).contains(&shown));
        assert!(texts(&text(&format!("{line} --svg -"), &targets)).contains(&shown));
    }
}

#[test]
fn drawings_of_huge_boards_stay_small() {
    const ALL: &str = "-2147483648,-2147483648 2147483647,2147483647";
    for line in [
        &format!("journey {ALL} --bounds {ALL} --wormhole -2147483648,0 --wormhole 2147483647,9"),
        &format!("capture {ALL}"),
        &format!("capture 5,5 -2000000000,7 --piece king --bounds {ALL}"),
        "range 2147483647,-2147483648 --max-cost 3",
        "range 0,0 --max-cost 100",
        "field 0,0 --size 20000x3",
        "tour --piece knight --size 5x4000 --no-drawing",
    ] {
        let (out, picture) = (text(line, ""), text(&format!("{line} --svg -"), ""));
        assert!(out.lines().count() < 140 && out.lines().all(|line| line.len() <= 200), "{line}");
        assert!(picture.len() < 500_000 && !texts(&picture).is_empty(), "{line}");
    }
}

#[test]
fn a_large_map_is_cut_to_the_answer_or_the_view() {
    let map = format!("{:.<300}\n", "..#").repeat(2) + &format!("{:.<300}\n", "").repeat(298);
    let out = text("range 1,0 --max-cost 1 --map -", &map);
    assert!(
        out.starts_with("1 S # .\n1 1 # .\n. . . .\n. . . .\n\nView (0, 0) to (3, 3)."),
        "{out}"
    );
    let out = text("field 0,0 --map -", &map);
    assert!(out.contains("3x3 squares") && out.contains("divided by 30"), "{out}");
    let out = text("field 0,0 --map - --view 298,298 999,999", &map);
    assert!(out.starts_with("298 299\n299 299\n"), "{out}");
    fails("field 0,0 --size 5x5 --view 6,6 9,9", "", "error", "--view is off the board");
}

#[test]
fn a_closed_pipe_ends_the_command_quietly() {
    for line in ["path 0,0 50000,0", "path 0,0 50000,0 --json", "tour --size 200x200 --debug"] {
        let mut child = command(line).spawn().unwrap();
        child.stdout.take().unwrap().read_exact(&mut [0]).unwrap();
        let output = child.wait_with_output().unwrap();
        assert_eq!((output.status.code(), output.stderr.as_slice()), (Some(0), &[][..]), "{line}");
    }
}

#[test]
fn output_that_cannot_be_written_is_an_error() {
    fails("tour --svg missing/tour.svg", "", "error", "cannot write missing");
    fails("tour --svg .", "", "error", "cannot write .");
    assert_eq!(run("tour --svg - --json", "").code, 2);
    if cfg!(target_os = "linux") {
        let run = finish(command("tour").stdout(fs::File::create("/dev/full").unwrap()), "");
        assert!(run.code == 2 && run.err.contains("cannot write the output"), "{}", run.err);
    }
}
