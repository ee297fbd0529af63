//! Any text is refused, or is a piece that has one meaning and exact distances.

#![no_main]

use leapgrid_core::limits::{MAX_LEAP, MAX_LEAP_KINDS, NO_WAY};
use leapgrid_core::{ErrorKind, Grid, Piece, Point, Search};
use std::collections::BTreeSet;
use std::hash::{DefaultHasher, Hash, Hasher};

libfuzzer_sys::fuzz_target!(|text: &str| match text.parse() {
    Ok(piece) => {
        check_spellings(text, piece);
        check_moves(piece);
        check_distances(text, piece);
    }
    Err(error) => assert!(matches!(error.kind(), ErrorKind::BadPiece | ErrorKind::TooLarge)),
});

fn check_spellings(text: &str, piece: Piece) {
    let reversed = text.rsplit('+').collect::<Vec<_>>().join(" + ");
    for spelling in [piece.to_string(), text.to_uppercase(), reversed] {
        assert_eq!(spelling.parse(), Ok(piece));
    }
}

fn check_moves(piece: Piece) {
    let moves: BTreeSet<_> = piece.moves().collect();
    assert!(moves.len() == piece.moves().len() && moves.len() <= 8 * MAX_LEAP_KINDS);
    for &(dx, dy) in &moves {
        assert!((dx, dy) != (0, 0) && dx.unsigned_abs() <= MAX_LEAP);
        assert!(moves.contains(&(dy, dx)) && moves.contains(&(-dx, dy)));
    }
}

/// The true distances are the only ones where each square is one beyond its nearest neighbour.
fn check_distances(text: &str, piece: Piece) {
    let (grid, mut search, mut costs) = (Grid::new(piece, None).unwrap(), Search::new(), vec![]);
    let mut hasher = DefaultHasher::new();
    for (x_shift, y_shift) in [(29, 29), (26, 26), (23, 23), (20, 28), (1, 28), (1, 1)] {
        text.hash(&mut hasher);
        let bits = hasher.finish();
        let end = Point::new(bits as i32 >> x_shift, (bits >> 32) as i32 >> y_shift);
        let neighbours = piece.moves().map(|(dx, dy)| Point::new(end.x + dx, end.y + dy));
        let ends: Vec<_> = neighbours.chain([end]).collect();
        search.distances(&grid, &vec![Point::ORIGIN; ends.len()], &ends, &mut costs).unwrap();
        let cost = costs.pop().unwrap();
        let onward = costs.iter().min().map_or(NO_WAY, |least| least.saturating_add(1));
        assert_eq!(cost, if end == Point::ORIGIN { 0 } else { onward }, "{piece} to {end}");
    }
}
