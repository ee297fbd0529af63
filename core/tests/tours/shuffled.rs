//! Shuffled tours are varied and irregular.

use crate::oracle::Puzzle;
use crate::seeded;
use leapgrid_core::Point;
use std::collections::HashSet;

fn tours(board: &Puzzle, seeds: u64) -> impl Iterator<Item = Vec<Point>> {
    (0..seeds).map(|seed| board.shuffled().solve(&mut seeded(seed)).unwrap())
}

/// Drawing 2,000 times at random from the 2,144 tours would give about 1,300.
#[test]
fn seeds_give_about_as_many_tours_as_chance_would() {
    let board = Puzzle::new("wazir", 6, 6).closed().opened(&[Point::ORIGIN]);
    let different = tours(&board, 2000).collect::<HashSet<_>>().len();
    assert!(different >= 1200, "{different}");
}

#[test]
fn every_tour_of_a_small_board_comes_up() {
    for board in [
        Puzzle::new("wazir", 4, 3),
        Puzzle::new("wazir", 4, 3).closed(),
        Puzzle::new("knight", 4, 3),
    ] {
        let different = tours(&board, 1500).collect::<HashSet<_>>();
        assert_eq!(different.len(), board.all_tours().len(), "{board:?}");
    }
}

/// Warnsdorff's rule spends the first half of a tour on the rim.
#[test]
fn tours_do_not_hug_the_walls() {
    for piece in ["wazir", "king", "knight"] {
        let is_on_rim = |at: &&Point| at.x % 9 == 0 || at.y % 9 == 0;
        let board = Puzzle::new(piece, 10, 10);
        let early: usize =
            tours(&board, 100).map(|tour| tour[..50].iter().filter(is_on_rim).count()).sum();
        assert!((1600..2000).contains(&early), "{piece}: {early} of 3600");
    }
}

/// A random tour of the wazir turns on about 3 squares in 5.
#[test]
fn large_tours_turn_often_and_do_not_repeat_a_tile() {
    let board = Puzzle::new("wazir", 100, 100);
    for tour in tours(&board, 2).chain(tours(&board.closed(), 2)) {
        let moves: Vec<_> =
            tour.windows(2).map(|at| (at[1].x - at[0].x, at[1].y - at[0].y)).collect();
        let turns = moves.windows(2).filter(|pair| pair[0] != pair[1]).count();
        assert!((5000..7500).contains(&turns), "{turns}");
        assert!(moves.windows(40).collect::<HashSet<_>>().len() > 9900);
    }
}
