//! Many distances at once, in vector lanes for the pieces that have a formula.

use super::{Metric, knight, with_metric};
use crate::base::Point;
use crate::base::limits::NO_WAY;
use fearless_simd::{Level, dispatch};

/// The most pairs to pass at a time, so that they stay in the fastest cache.
pub(crate) const BATCH: usize = 256;

/// Sets `costs[i]` to the distance from `starts[i]` to `ends[i]` on the infinite board.
pub(crate) fn batch_distances(
    level: Level,
    metric: &Metric,
    starts: &[Point],
    ends: &[Point],
    costs: &mut [u64],
) {
    dispatch!(level, _ => {
        if !(matches!(metric, Metric::Knight) && short_knight_distances(starts, ends, costs)) {
            with_metric!(metric, metric => {
                for (cost, (&start, &end)) in costs.iter_mut().zip(starts.iter().zip(ends)) {
                    *cost = metric.between(start, end).unwrap_or(NO_WAY);
                }
            });
        }
    });
}

/// Uses 32-bit lanes, and says whether every gap was short enough for them.
#[inline(always)]
fn short_knight_distances(starts: &[Point], ends: &[Point], costs: &mut [u64]) -> bool {
    let (mut gap_bits, mut narrow) = (0, [0; BATCH]);
    for (moves, (&start, &end)) in narrow.iter_mut().zip(starts.iter().zip(ends)) {
        let (dx, dy) = start.gap(end);
        gap_bits |= dx | dy;
        *moves = knight::short_distance(dx, dy);
    }
    // A 64-bit store in the loop above would halve its lanes.
    costs.iter_mut().zip(narrow.iter()).for_each(|(cost, &moves)| *cost = moves.into());
    gap_bits < 1 << 30
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::{Rng, simd_levels};

    #[test]
    fn every_cpu_path_agrees_with_one_pair_at_a_time() {
        let mut rng = Rng::new(1);
        for shift in [0, 1, 2, 3, 12, 29, 30] {
            let mut point = || Point::new(rng.next() as i32 >> shift, rng.next() as i32 >> shift);
            let (starts, ends): (Vec<_>, Vec<_>) = (0..203).map(|_| (point(), point())).unzip();
            for metric in [Metric::King, Metric::Wazir, Metric::Knight] {
                let pairs = starts.iter().zip(&ends);
                let expected: Vec<_> = pairs.flat_map(|(&a, &b)| metric.between(a, b)).collect();
                for level in simd_levels() {
                    let mut costs = vec![0; starts.len()];
                    batch_distances(level, &metric, &starts, &ends, &mut costs);
                    assert_eq!(costs, expected, "{metric:?} on {level:?}");
                }
            }
        }
    }
}
