//! Reading maps.

use crate::mutations;
use leapgrid_cli::{Map, NamedWormhole, parse_map};
use leapgrid_core::{Access, Corners, Piece, Point, Rect};
use proptest::prelude::*;

const VERSION_1: &str = include_str!("../data/version-1.map");
const MOVING_AI: &str = include_str!("../data/moving-ai.map");

fn parse(text: &str) -> Map {
    parse_map(text.as_bytes()).unwrap()
}

/// The map without the names of its symbols, and with its water as the walls that it is on land.
fn ground(text: &str) -> Map {
    Map { landmarks: Default::default(), water: Vec::new(), ..parse(text) }
}

#[test]
fn version_1_keeps_its_meaning() {
    let wormhole = |x, y, network, access, name: Option<&str>| NamedWormhole {
        at: Point::new(x, y),
        network,
        access,
        name: name.map(Into::into),
        id: None,
    };
    let expected = Map {
        bounds: Some(Rect::new(Point::new(-2, -1), Point::new(2, 1))),
        terrain: [[3, 1, 0, 1, 1], [1, 20, 0, 9, 3], [1, 1, 0, 1, 1]].concat(),
        piece: Some(Piece::WAZIR),
        corners: Corners::NoCut,
        wormholes: vec![
            wormhole(-2, -1, 0, Access::Both, Some("North gate")),
            wormhole(2, 0, 0, Access::Both, Some("North gate")),
            wormhole(2, 1, 7, Access::EntryOnly, Some("Chute")),
            wormhole(-2, 1, 7, Access::ExitOnly, None),
        ],
        network_costs: vec![(0, 2), (7, 1)],
        ..Map::default()
    };
    assert_eq!(ground(VERSION_1), expected);
}

#[test]
fn moving_ai_maps_and_bare_rows_are_read() {
    let terrain = [[1, 1, 0, 1, 1], [1, 1, 0, 1, 0], [1, 1, 1, 0, 1]].concat();
    let expected = Map { bounds: Rect::of_size(5, 3).ok(), terrain, ..Map::default() };
    assert_eq!(ground(MOVING_AI), expected);
    assert_eq!(ground("..#..\n..#.#\n...#.\n"), expected);
    assert_eq!(ground("leapgrid-map 1\nterrain █ wall\nmap\n..█..\n..█.█\n...█."), expected);
}

#[test]
fn a_map_may_have_bounds_instead_of_rows() {
    let map = parse("leapgrid-map 1\nbounds -9,-9 2000000000,9\nwormhole 1000000000 -3\n");
    assert_eq!(map.bounds, Some(Rect::new(Point::new(-9, -9), Point::new(2_000_000_000, 9))));
    assert_eq!(map.wormholes[0].at, Point::new(1_000_000_000, -3));
    assert_eq!(parse("leapgrid-map 1\nbounds infinite\n"), Map::default());
}

#[test]
fn the_way_a_map_was_saved_makes_no_difference() {
    for clean in [VERSION_1, MOVING_AI, ".#\n2.\n"] {
        let clean = clean.replace('\r', "");
        let utf16 = format!("\u{feff}{clean}").encode_utf16().flat_map(u16::to_le_bytes).collect();
        let texts = [
            clean.replace('\n', "\r\n"),
            clean.replace('\n', "\r"),
            clean.replace('\n', " \t\n"),
            format!("\u{feff}\n{clean}\n \n"),
            clean.trim_end().to_owned(),
        ];
        for saved in texts.map(String::into_bytes).into_iter().chain([utf16]) {
            assert_eq!(parse_map(&saved), Ok(parse(&clean)));
        }
    }
}

#[track_caller]
fn refused(text: &str, line: usize, column: usize, cause: &str) {
    let fault = parse_map(text.as_bytes()).unwrap_err();
    assert_eq!((fault.line, fault.column), (line, Some(column)), "{text}: {fault}");
    assert!(fault.reason.contains(cause), "{text}: {fault}");
}

#[test]
fn bad_rows_are_refused_with_line_and_column() {
    refused("\n\n", 1, 1, "empty");
    refused("...\n.é.\n", 2, 2, "\"é\" is not a square");
    refused("101\n", 1, 2, "\"0\" is not a square");
    refused("...\n..\n", 2, 3, "2 wide");
    refused("...\n....\n", 2, 4, "4 wide");
    refused("...\n\n...\n", 2, 1, "0 wide");
    refused("leapgrid-map 2\nmap\n.\n", 1, 14, "reads version 1");
    refused("leapgrid-map 1\nmap\n", 2, 1, "no rows");
    refused("leapgrid-map 1\npiece king", 2, 1, "without a line \"map\"");
    refused("leapgrid-map 1\norigin 2147483647,0\nmap\n..\n", 3, 1, "32-bit");
}

#[test]
fn bad_headers_are_refused_with_line_and_column() {
    for (header, line, column, cause) in [
        ("wormhol 0,0", 2, 1, "not \"wormhol\""),
        ("piece dragon", 2, 7, "a piece is"),
        ("piece king\n piece king", 3, 2, "twice"),
        ("corners round", 2, 9, "no-squeeze"),
        ("origin 1", 2, 8, "a point is"),
        ("origin 1,1 up", 2, 12, "to end"),
        ("terrain ab wall", 2, 9, "one character"),
        ("terrain é cost=256", 2, 11, "1 to 255"),
        ("terrain ~ cost=0", 2, 11, "1 to 255"),
        ("terrain ~ 5", 2, 11, "cost=N"),
        ("network -1 cost=2", 2, 9, "whole number"),
        ("network 1 cost=2\nnetwork 1 cost=3", 3, 9, "twice"),
        ("wormhole 2,0", 2, 10, "(2, 0) is off the map"),
        ("wormhole 1 network=1", 2, 10, "a point is"),
        ("wormhole 0,0 one-way", 2, 14, "not \"one-way\""),
        ("wormhole 0,0 entry-only exit-only", 2, 25, "one of"),
        ("wormhole 0,0 name=\"Old well", 2, 14, "never closed"),
        ("bounds 5,5 0,0", 2, 12, "reversed"),
        ("bounds 0,0 1,0", 3, 1, "not both"),
    ] {
        refused(&format!("leapgrid-map 1\n{header}\nmap\n..\n"), line, column, cause);
    }
}

#[test]
fn bad_moving_ai_maps_are_refused_with_line_and_column() {
    for (rest, line, column, cause) in [
        ("height 2\nwidth 2\nmap\n..", 6, 1, "the height is 2"),
        ("height 1\nwidth 2\nmap\n..\n..\n", 6, 1, "more rows"),
        ("height 1\nwidth 2\nmap\n.#\n", 5, 2, "not a square"),
        ("height 1\nwidth 3\nmap\n..\n", 5, 3, "2 wide"),
        ("height 0\nwidth 2\nmap\n", 2, 8, "whole number"),
        ("height 99999\nwidth 99999\nmap\n", 4, 1, "at most"),
        ("height 1\nmap\n.\n", 3, 1, "must come before"),
        ("height 1\nwidth 1\n.\n", 4, 1, "expected"),
        ("height 1", 2, 1, "ends before"),
    ] {
        refused(&format!("type octile\n{rest}"), line, column, cause);
    }
}

proptest! {
    #[test]
    fn a_spoilt_map_is_refused_or_sound(text in prop_oneof![mutations(VERSION_1), mutations(MOVING_AI)]) {
        match parse_map(text.as_bytes()) {
            Ok(map) => {
                let bounds = map.bounds.unwrap();
                prop_assert_eq!(map.terrain.len() as u64, bounds.area());
                prop_assert!(map.wormholes.iter().all(|wormhole| bounds.contains(wormhole.at)));
            }
            Err(fault) => prop_assert!(fault.line <= text.split(['\r', '\n']).count() + 1),
        }
    }
}
