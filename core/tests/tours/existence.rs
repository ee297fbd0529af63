//! Boards whose answers are known, or must at least be found. The ignored tests are the complete sweeps.

use crate::oracle::Puzzle;
use leapgrid_core::{Point, Search};
use proptest::prelude::Rng;
use proptest::test_runner::{RngAlgorithm, TestRng};
use std::collections::HashSet;

const PIECES: [&str; 4] = ["knight", "0,3+2,2", "zebra", "giraffe"];

#[test]
fn every_entry_of_the_table_is_answered() {
    let mut search = Search::new();
    let mut has_tour = |puzzle: &Puzzle| puzzle.solve(&mut search).is_some();
    let lines: Vec<_> = include_str!("../data/tour_existence.tsv").lines().skip(1).collect();
    assert_eq!(lines.len(), 268);
    for line in lines {
        let fields: Vec<_> = line.split('\t').collect();
        let [piece, width, height, closed, starts] = fields[..] else { panic!("{line}") };
        let board = Puzzle::new(piece, width.parse().unwrap(), height.parse().unwrap());
        assert_eq!(has_tour(&board.closed()), closed == "1", "{line}");
        assert_eq!(has_tour(&board), starts.contains('1'), "{line}");
        for (start, mark) in board.squares().zip(starts.chars()) {
            assert_eq!(has_tour(&board.opened(&[start])), mark == '1', "{start} of {line}");
        }
    }
}

#[test]
fn closed_knight_tours_agree_with_schwenk() {
    let mut search = Search::new();
    for (width, height) in (1..=40).flat_map(|width| (1..=40).map(move |height| (width, height))) {
        let (short, long) = (i32::min(width, height), i32::max(width, height));
        let is_impossible =
            short * long % 2 == 1 || matches!((short, long), (1 | 2 | 4, _) | (3, 4 | 6 | 8));
        let tour = Puzzle::new("knight", width, height).closed().solve(&mut search);
        assert_eq!(tour.is_none(), is_impossible, "{width}x{height}");
    }
}

#[test]
fn some_roomy_boards_have_no_tour() {
    for (piece, side) in [("zebra", 11), ("zebra", 12), ("zebra", 13), ("giraffe", 11)] {
        let board = Puzzle::new(piece, side, side);
        assert_eq!(board.solve(&mut Search::new()), None, "{piece} {side}");
        assert_eq!(board.closed().solve(&mut Search::new()), None, "{piece} {side}");
    }
}

/// Every question must be settled, and the answers must agree with each other.
fn settle_board(board: &Puzzle, search: &mut Search) {
    let starts: Vec<_> =
        board.squares().map(|start| board.opened(&[start]).solve(search).is_some()).collect();
    assert!(starts.iter().eq(starts.iter().rev()), "{board:?}");
    assert_eq!(board.solve(search).is_some(), starts.contains(&true), "{board:?}");
    assert!(board.closed().solve(search).is_none() || !starts.contains(&false), "{board:?}");
}

fn settle_boards(is_wanted: impl Fn(i32, i32) -> bool, seed: u64) {
    let mut search = Search::new();
    search.set_seed(seed);
    for (width, height) in (1..=16).flat_map(|width| (1..=16).map(move |height| (width, height))) {
        for piece in PIECES.into_iter().filter(|_| is_wanted(width, height)) {
            settle_board(&Puzzle::new(piece, width, height), &mut search);
        }
    }
}

#[test]
fn some_boards_up_to_16x16_are_settled() {
    settle_boards(|width, height| (width + 3 * height) % 7 == 0, 0);
}

#[test]
#[ignore = "takes about a minute"]
fn all_boards_up_to_16x16_are_settled() {
    (0..4).for_each(|seed| settle_boards(|_, _| true, seed));
}

/// From nine columns on, a knight tours three rows from wherever the colours allow, and four rows
/// from the outer two.
fn check_thin_boards(widths: impl Iterator<Item = i32>, column_step: usize) {
    let mut search = Search::new();
    for (width, height) in widths.flat_map(|width| [(width, 3), (width, 4)]) {
        let board = Puzzle::new("knight", width, height);
        let columns = (0..3).chain((3..width - 2).step_by(column_step)).chain(width - 2..width);
        for start in columns.flat_map(|x| (0..height).map(move |y| Point::new(x, y))) {
            let expected = match height {
                3 => width % 2 == 0 || (start.x + start.y) % 2 == 0,
                _ => start.y % 3 == 0,
            };
            let tour = board.opened(&[start]).solve(&mut search);
            assert_eq!(tour.is_some(), expected, "{width}x{height} from {start}");
        }
        assert!(board.solve(&mut search).is_some());
        assert_eq!(board.closed().solve(&mut search).is_some(), height == 3 && width % 2 == 0);
    }
}

#[test]
fn some_thin_knight_boards_are_settled() {
    check_thin_boards(9..=24, 1);
    check_thin_boards([101, 250, 999, 1000].into_iter(), 97);
}

#[test]
#[ignore = "takes a few minutes"]
fn thin_knight_boards_of_every_length_are_settled() {
    check_thin_boards((9..=100).chain([999, 1000]), 1);
    check_thin_boards(101..999, 167);
}

/// Open and closed, on every width at which the piece is cramped.
fn settle_narrow_boards(leaps: &[(i32, i32)], lengths: &[i32]) {
    for (&(short, long), &length) in
        leaps.iter().flat_map(|leap| lengths.iter().map(move |length| (leap, length)))
    {
        for height in short + long..2 * (short + long) + 2 {
            let board = Puzzle::new(&format!("{short},{long}"), length, height);
            let [open, closed] =
                [board.clone(), board.closed()].map(|board| board.solve(&mut Search::new()));
            assert!(open.is_some() || closed.is_none(), "{board:?}");
        }
    }
}

#[test]
fn a_long_leaper_on_narrow_boards_is_settled() {
    settle_narrow_boards(&[(2, 5)], &[60]);
}

#[test]
#[ignore = "takes about a minute"]
fn long_leapers_on_narrow_boards_are_settled() {
    let leaps = [(1, 4), (2, 3), (2, 5), (3, 4), (1, 6), (4, 5), (2, 7), (3, 8), (5, 6), (4, 7)];
    settle_narrow_boards(&leaps, &[60, 101, 200]);
}

/// Random holes, and more wherever a square would be a dead end or cut off from the first.
fn holed_board(side: i32, percent: u32, seed: u8) -> Puzzle {
    let mut random = TestRng::from_seed(RngAlgorithm::ChaCha, &[seed; 32]);
    let mut board = Puzzle::new("king", side, side);
    board.walls = board.squares().filter(|_| random.next_u32() % 100 < percent).collect();
    let is_dead_end = |board: &Puzzle, at| board.is_free(at) && board.moves_from(at).count() < 2;
    while let Some(at) = board.squares().find(|&at| is_dead_end(&board, at)) {
        board.walls.insert(at);
    }
    let mut waiting: Vec<_> = board
        .squares()
        .skip((side * side / 2) as usize)
        .filter(|&at| board.is_free(at))
        .take(1)
        .collect();
    let mut unreached: HashSet<_> = board.squares().collect();
    while let Some(at) = waiting.pop() {
        waiting.extend(board.moves_from(at).filter(|to| unreached.remove(to)));
    }
    Puzzle { walls: unreached, ..board }
}

fn settle_holed_boards(side: i32, seeds: u8) {
    let mut tours = 0;
    for (percent, seed) in
        [40, 45, 50].into_iter().flat_map(|percent| (0..seeds).map(move |seed| (percent, seed)))
    {
        let board = holed_board(side, percent, seed);
        let [open, closed] =
            [board.clone(), board.closed()].map(|board| board.solve(&mut Search::new()));
        assert!(open.is_some() || closed.is_none(), "{board:?}");
        tours += usize::from(open.is_some());
    }
    assert!(0 < tours && tours < 3 * usize::from(seeds));
}

#[test]
fn some_kings_among_many_holes_are_settled() {
    settle_holed_boards(16, 8);
}

#[test]
#[ignore = "takes about a minute"]
fn kings_among_many_holes_are_settled() {
    settle_holed_boards(20, 250);
}
