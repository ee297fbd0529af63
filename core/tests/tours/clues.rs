//! Listing and counting tours, with and without clues.

use crate::oracle::{Puzzle, meets};
use crate::{config, seeded, small_puzzle};
use leapgrid_core::{Clue, ErrorKind, Point, Search, TourShape};
use proptest::prelude::*;
use proptest::sample::{Index, select};
use std::collections::HashSet;

const ALL: u64 = u64::MAX;

fn clue(x: i32, y: i32, visit: u32) -> Clue {
    Clue::new(Point::new(x, y), visit)
}

#[derive(Clone, Copy, Debug)]
enum Kind {
    Number,
    NearAnEnd,
    Last,
    InOrder,
    /// Any number on any square, which is mostly false.
    Wild,
}

fn wishes(most: usize) -> impl Strategy<Value = Vec<(Kind, Index, Index)>> {
    use Kind::*;
    let kinds = [Number, Number, NearAnEnd, NearAnEnd, Last, InOrder, InOrder, InOrder, InOrder];
    let kind = prop_oneof![12 => select(kinds.to_vec()), 1 => Just(Wild)];
    prop::collection::vec((kind, any::<Index>(), any::<Index>()), 0..most)
}

/// Clues read off a sequence of squares. Those in order come as they were wished, not as it has them.
fn clues_of(squares: &[Point], wishes: &[(Kind, Index, Index)]) -> Vec<Clue> {
    let length = squares.len();
    let numbered = |place: usize| Clue::new(squares[place], place as u32 + 1);
    let clue = |&(kind, place, other): &(Kind, Index, Index)| match kind {
        Kind::Number => numbered(place.index(length)),
        Kind::NearAnEnd => numbered((2 * length + place.index(4) - 2) % length),
        Kind::Last => Clue::new(squares[length - 1], Clue::LAST),
        Kind::InOrder => Clue::new(*place.get(squares), Clue::IN_ORDER),
        Kind::Wild => Clue::new(*place.get(squares), other.index(length + 1) as u32 + 1),
    };
    wishes.iter().map(clue).collect()
}

proptest! {
    #![proptest_config(config(1200))]

    #[test]
    fn small_puzzles_agree_with_exhaustive_search(
        board in small_puzzle(12),
        wish_lists in prop::collection::vec(wishes(6), 4),
        (source, limit, is_shuffled, seed) in any::<(Index, Index, bool, u64)>(),
    ) {
        let board = Puzzle { is_shuffled, ..board.opened(&[]) };
        prop_assume!(board.squares().map(|at| board.moves_from(at).count()).sum::<usize>() < 60);
        let (tours, search) = (board.all_tours(), &mut seeded(seed));
        let squares = if tours.is_empty() { board.squares().collect() } else { source.get(&tours).clone() };
        for clues in wish_lists.iter().map(|wishes| clues_of(&squares, wishes)) {
            let expected: HashSet<_> = tours.iter().filter(|tour| meets(tour, &clues)).cloned().collect();
            let (total, listed) = (expected.len() as u64, board.list(&clues, ALL, search));
            prop_assert_eq!(listed.into_iter().collect::<HashSet<_>>(), expected, "{:?}", clues);
            prop_assert_eq!(board.count(&clues, ALL, search), total, "{:?}", clues);
            let limit = 1 + limit.index(total as usize + 2) as u64;
            prop_assert_eq!(board.list(&clues, limit, search).len() as u64, total.min(limit));
            prop_assert_eq!(board.count(&clues, limit, search), total.min(limit));
        }
    }
}

/// Boards with enough tours for the search to start again several times.
#[test]
fn clues_pick_out_the_tours_of_larger_boards_that_meet_them() {
    let mut runner = prop::test_runner::TestRunner::new(config(40));
    let knight = Puzzle::new("knight", 6, 5);
    for board in [Puzzle::new("wazir", 5, 5), Puzzle::new("wazir", 6, 5).closed(), knight] {
        let tours = board.list(&[], ALL, &mut Search::new());
        assert_eq!(tours.len() as u64, board.count(&[], ALL, &mut Search::new()));
        let agrees = |(wishes, source, seed): (Vec<_>, Index, u64)| {
            let clues = clues_of(&tours[source.index(tours.len())], &wishes);
            let expected = tours.iter().filter(|tour| meets(tour, &clues)).count();
            prop_assert_eq!(board.count(&clues, ALL, &mut seeded(seed)), expected as u64);
            Ok(())
        };
        runner.run(&(wishes(8), any::<Index>(), any::<u64>()), agrees).unwrap();
        runner = prop::test_runner::TestRunner::new(config(40));
    }
}

#[test]
fn known_counts() {
    let corner = [clue(0, 0, 1)];
    let (knight, wazir) =
        (Puzzle::new("knight", 6, 6).closed(), Puzzle::new("wazir", 6, 6).closed());
    for (board, clues, total) in [
        (Puzzle::new("knight", 5, 5), &[][..], 1728),
        (knight, &corner, 19_724),
        (wazir, &corner, 2144),
    ] {
        assert_eq!(board.count(clues, ALL, &mut Search::new()), total);
        assert_eq!(board.list(clues, ALL, &mut Search::new()).len() as u64, total);
        assert_eq!(board.shuffled().list(clues, ALL, &mut Search::new()).len() as u64, total);
    }
    let count = |board: Puzzle, clues: &[Clue]| board.count(clues, ALL, &mut Search::new());
    assert_eq!(count(Puzzle::new("knight", 6, 6), &[]), 6_637_920);
    assert_eq!(count(Puzzle::new("wazir", 10, 10).closed(), &corner), 2 * 467_260_456_608);
    // A cycle of 3 by 2n squares has a choice of two at each of n - 1 places.
    assert_eq!(count(Puzzle::new("wazir", 3, 120).closed(), &corner), 1 << 60);
    assert_eq!(count(Puzzle::new("wazir", 3, 140).closed(), &corner), ALL);
}

/// Numbers take two words up to 128 squares and eight up to 512, and then share their bits.
#[test]
fn a_planted_tour_is_among_the_solutions_on_boards_of_every_size() {
    for (piece, side, every) in
        [("king", 11, 2), ("knight", 16, 4), ("wazir", 20, 5), ("knight", 40, 3), ("king", 14, 4)]
    {
        for shape in [TourShape::Open, TourShape::Closed] {
            let board = Puzzle { shape, ..Puzzle::new(piece, side, side) };
            let tour = board.shuffled().solve(&mut Search::new()).unwrap();
            let all = tour.iter().zip(1..).map(|(&at, visit)| Clue::new(at, visit));
            let sparse: Vec<_> = all.clone().skip(1).step_by(every).collect();
            assert!(!board.list(&sparse, 2, &mut Search::new()).is_empty());
            let dense: Vec<_> = all.filter(|clue| clue.visit % 40 > 4).collect();
            assert!(board.list(&dense, ALL, &mut Search::new()).contains(&tour));
        }
    }
}

/// Too many blanks for the quickest search, and few enough tours to compare two ways of counting.
#[test]
fn one_more_clue_picks_out_the_listed_tours_that_meet_it() {
    for (piece, side, every, shape) in [
        ("wazir", 14, 6, TourShape::Open),
        ("wazir", 14, 5, TourShape::Closed),
        ("wazir", 24, 3, TourShape::Closed),
    ] {
        let board = Puzzle { shape, ..Puzzle::new(piece, side, side) };
        let tour = board.shuffled().solve(&mut Search::new()).unwrap();
        let all = tour.iter().zip(1..).map(|(&at, visit)| Clue::new(at, visit));
        let clues: Vec<_> = all.clone().skip(2).step_by(every).collect();
        let tours = board.list(&clues, ALL, &mut Search::new());
        assert!(tours.contains(&tour));
        for more in [all.clone().step_by(2).collect::<Vec<_>>(), all.skip(60).collect()] {
            let expected = tours.iter().filter(|tour| meets(tour, &more)).count() as u64;
            assert_eq!(
                board.count(&[more, clues.clone()].concat(), ALL, &mut Search::new()),
                expected
            );
        }
    }
}

#[test]
fn a_few_clues_are_met_anywhere_on_a_large_board() {
    for (piece, side) in [("knight", 30), ("king", 20), ("wazir", 16)] {
        for (shape, is_in_order) in
            [(TourShape::Open, false), (TourShape::Closed, false), (TourShape::Open, true)]
        {
            let board = Puzzle { shape, ..Puzzle::new(piece, side, side) };
            let tour = board.shuffled().solve(&mut Search::new()).unwrap();
            let clues = [1, 4, 7].map(|eighths| eighths * tour.len() / 8).map(|place| {
                Clue::new(tour[place], if is_in_order { Clue::IN_ORDER } else { place as u32 + 1 })
            });
            assert_eq!(board.list(&clues, 2, &mut Search::new()).len(), 2);
        }
    }
}

#[test]
fn waypoints_are_met_in_order() {
    for (piece, side, every) in
        [("wazir", 8, 6), ("wazir", 10, 5), ("king", 8, 5), ("wazir", 14, 2)]
    {
        for seed in 0..4 {
            let board = Puzzle::new(piece, side, side);
            let tour = board.shuffled().solve(&mut seeded(seed)).unwrap();
            let mut clues =
                vec![Clue::new(tour[0], 1), Clue::new(tour[tour.len() - 1], Clue::LAST)];
            clues.extend(tour.iter().step_by(every).map(|&at| Clue::new(at, Clue::IN_ORDER)));
            assert_eq!(board.list(&clues, 1, &mut Search::new()).len(), 1);
        }
    }
}

#[test]
fn large_boards_take_clues_at_their_ends() {
    for piece in ["knight", "king", "wazir", "zebra"] {
        let board = Puzzle::new(piece, 150, 120);
        for clues in [
            &[clue(0, 0, 1), clue(149, 118, Clue::LAST)][..],
            &[clue(70, 60, 1), clue(72, 63, 18_000)],
            &[clue(33, 44, Clue::LAST)],
        ] {
            assert_eq!(board.list(clues, 3, &mut Search::new()).len(), 3);
            assert_eq!(board.shuffled().list(clues, 1, &mut Search::new()).len(), 1);
        }
        assert_eq!(board.closed().list(&[clue(9, 9, 777)], 2, &mut Search::new()).len(), 2);
    }
    let corridor = Puzzle::new("wazir", 5000, 1);
    assert_eq!(corridor.list(&[], 5, &mut Search::new()).len(), 2);
}

#[test]
fn the_tours_so_far_come_back_when_the_effort_is_spent() {
    let (board, mut search, mut paths) = (Puzzle::new("knight", 8, 8), Search::new(), Vec::new());
    search.set_effort(100_000);
    let count =
        search.find_tours(&board.grid(), &[], board.options(), 1 << 40, &mut paths).unwrap();
    assert!(!count.is_complete && count.found > 1);
    assert_eq!(paths.len() as u64, 64 * count.found);
    assert!(paths.chunks(64).all(|tour| board.is_tour(tour)));
    search.set_effort(1);
    let result = search.count_tours(&board.grid(), &[], board.options(), ALL);
    assert_eq!(result.unwrap_err().kind(), ErrorKind::GaveUp);
}

#[test]
fn the_reason_says_what_is_wrong_with_the_clues() {
    let mut board = Puzzle::new("wazir", 5, 5);
    board.walls.insert(Point::new(4, 4));
    let in_order = |x, y| clue(x, y, Clue::IN_ORDER);
    for (clues, limit, kind, reason) in [
        (&[][..], 0, ErrorKind::BadArgument, "the limit"),
        (&[clue(4, 4, 1), clue(5, 0, 2)], 1, ErrorKind::OutOfBounds, "a clue is off"),
        (&[clue(4, 4, 1), clue(0, 0, 0)], 1, ErrorKind::BadArgument, "a clue is numbered 0"),
        (&[in_order(4, 4)], 1, ErrorKind::NoTour, "clues: one is on a wall"),
        (&[clue(0, 0, 25)], 1, ErrorKind::NoTour, "clues: one is past"),
        (
            &[clue(0, 0, 24), clue(2, 0, Clue::LAST)],
            1,
            ErrorKind::NoTour,
            "clues: some are at odds",
        ),
        (&[in_order(1, 1), in_order(0, 0), clue(0, 0, 1)], 1, ErrorKind::NoTour, "clues: some are"),
        (&[clue(0, 0, 1), clue(2, 2, 10)], 1, ErrorKind::NoTour, "colour count"),
        (&[clue(0, 0, 3), clue(3, 3, 7)], 1, ErrorKind::NoTour, "clues: what follows"),
    ] {
        let result = Search::new().count_tours(&board.grid(), clues, board.options(), limit);
        let error = result.unwrap_err();
        assert!(
            error.kind() == kind && error.to_string().starts_with(reason),
            "{error}: {clues:?}"
        );
    }
}
