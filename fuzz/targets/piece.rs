//! Any text is refused, or is a piece that means what the model reads and has exact distances.

#![no_main]

#[allow(dead_code, reason = "only the reading of text is wanted")]
#[path = "../../core/tests/paths/model/piece.rs"]
mod model;

use leapgrid_core::limits::{MAX_LEAP, MAX_MOVES, NO_WAY};
use leapgrid_core::{ErrorKind, Grid, Piece, Point, Search};
use model::Unit;
use std::collections::BTreeSet;
use std::hash::{DefaultHasher, Hash, Hasher};

libfuzzer_sys::fuzz_target!(|text: &str| match text.parse::<Piece>() {
    Ok(piece) => {
        assert_eq!(Unit::read(text).unwrap().differences_from(&piece), None);
        check_spellings(text, piece);
        check_moves(piece);
        if !piece.needs_bounds() {
            check_distances(text, piece);
        }
    }
    // The model does not count leaps and moves, so it may take what is too large.
    Err(error) if error.kind() == ErrorKind::TooLarge => {}
    Err(error) => assert!(error.kind() == ErrorKind::BadPiece && Unit::read(text).is_err()),
});

fn check_spellings(text: &str, piece: Piece) {
    let has_size = text.contains(['x', 'X']);
    let reversed = text.rsplit('+').collect::<Vec<_>>().join(" + ");
    let spellings = [piece.to_string(), text.to_uppercase()].into_iter();
    for spelling in spellings.chain((!has_size).then_some(reversed)) {
        assert_eq!(spelling.parse(), Ok(piece));
    }
}

fn check_moves(piece: Piece) {
    let moves: BTreeSet<_> = piece.moves().collect();
    assert!(piece.move_rules().count() <= MAX_MOVES);
    for &(dx, dy) in &moves {
        assert!((dx, dy) != (0, 0) && dx.unsigned_abs().max(dy.unsigned_abs()) <= MAX_LEAP);
        assert!(piece.needs_bounds() || moves.contains(&(dy, dx)) && moves.contains(&(-dx, dy)));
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
