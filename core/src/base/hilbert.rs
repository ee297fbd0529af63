//! Hilbert curves, which keep squares that are close along them close on the board.

use super::Point;

/// The nth point of the curve that fills a square from (0, 0) to (0, `side` − 1).
pub fn point(side: u32, mut nth: u32) -> (u32, u32) {
    let (mut x, mut y) = (0, 0);
    for half in (0..side.ilog2()).map(|level| 1 << level) {
        (x, y) = match nth % 4 {
            0 => (y, x),
            1 => (x + half, y),
            2 => (x + half, y + half),
            _ => (half - 1 - y, 2 * half - 1 - x),
        };
        nth /= 4;
    }
    (x, y)
}

/// The place of a point along a Hilbert curve through all points.
pub fn position(at: Point) -> u64 {
    let (mut x, mut y) = (at.x as u32 ^ 1 << 31, at.y as u32 ^ 1 << 31);
    (0..32).rev().fold(0, |position, bit| {
        let (right, up) = (x >> bit & 1, y >> bit & 1);
        let turn = up.wrapping_sub(1);
        let change = ((x ^ y) ^ right.wrapping_neg()) & turn;
        (x, y) = (x ^ change, y ^ change);
        position << 2 | u64::from((3 * right) ^ up)
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_curve_steps_from_square_to_square() {
        let squares = (0..256).map(|index| Point::new(index % 16 - 48, index / 16 + 1024));
        let mut squares: Vec<_> = squares.collect();
        squares.sort_by_key(|&at| position(at));
        for pair in squares.windows(2) {
            assert!(matches!(pair[0].gap(pair[1]), (0, 1) | (1, 0)));
            assert_eq!(position(pair[0]) + 1, position(pair[1]));
        }
    }
}
