//! Each vector kernel against its naive twin, on every CPU path.

use crate::base::{Rng, simd_levels};
use crate::index::FAR;
use crate::index::kernels::*;
use crate::index::table::Table;
use fearless_simd::Level;

struct Case {
    level: Level,
    matrix: Vec<Vec<u32>>,
    table: Table,
    /// Along a row, padded, and down a column.
    along: Vec<u32>,
    down: Vec<u32>,
}

impl Case {
    fn width(&self) -> usize {
        self.matrix[0].len()
    }

    fn rows(&self) -> Rows<'_> {
        self.table.rows(0, self.width())
    }

    fn padded_matrix(&self) -> Vec<u32> {
        self.matrix.iter().flat_map(|row| with_padding(row)).collect()
    }
}

fn with_padding(costs: &[u32]) -> Vec<u32> {
    let mut row = Vec::new();
    pad(&mut row, costs).unwrap();
    row
}

fn cases() -> Vec<Case> {
    let (mut rng, mut cases) = (Rng::new(1), Vec::new());
    for level in simd_levels() {
        for width in [1, 5, 16, 17, 50] {
            for dearest in
                [4, 32_767, 32_768, Table::DEAREST_NARROW, Table::DEAREST_NARROW + 1, FAR - 1]
            {
                let mut row = |length| -> Vec<u32> {
                    let mut cost = || match rng.below(8) {
                        0 => FAR,
                        1 => dearest,
                        _ => rng.below(dearest as usize) as u32,
                    };
                    (0..length).map(|_| cost()).collect()
                };
                let matrix: Vec<_> = (0..7).map(|_| row(width)).collect();
                let mut table = Table::with_room(7 * width).unwrap();
                matrix.iter().for_each(|row| table.append(row).unwrap());
                table.finish().unwrap();
                cases.push(Case {
                    level,
                    matrix,
                    table,
                    along: with_padding(&row(width)),
                    down: row(7),
                });
            }
        }
    }
    cases
}

#[test]
fn rows_read_back() {
    for case in cases() {
        let mut row = case.along.clone();
        read_row(case.level, case.rows(), 6, &mut row);
        assert_eq!(row, with_padding(&case.matrix[6]));
    }
}

#[test]
fn least_sums_and_relax_are_min_plus_products() {
    for case in cases() {
        let naive = |row: usize, least: u32| {
            case.matrix[row].iter().zip(&case.along).fold(least, |least, (a, b)| least.min(a + b))
        };
        let (mut all, mut some) = (case.down.clone(), [FAR; 2]);
        let mut operand = Operand::default();
        operand.set(case.level, &case.along).unwrap();
        least_sums(case.level, case.rows(), None, &operand, &mut all);
        least_sums(case.level, case.rows(), Some(&[6, 2]), &operand, &mut some);
        assert!((0..7).all(|row| all[row] == naive(row, case.down[row])));
        assert_eq!(some, [naive(6, FAR), naive(2, FAR)]);

        let mut out = case.along.clone();
        relax(case.level, case.rows(), &case.down, &mut out);
        for (column, &ours) in out[..case.width()].iter().enumerate() {
            let sums = (0..7).map(|row| case.down[row] + case.matrix[row][column]);
            assert_eq!(ours, sums.fold(case.along[column], u32::min));
        }
    }
}

#[test]
fn a_pivot_goes_by_way_of_one_column() {
    for case in cases() {
        let (mut ours, via) = (case.padded_matrix(), case.width() - 1);
        pivot(case.level, &mut ours, via, &case.along);
        for (ours, row) in ours.chunks(case.along.len()).zip(&case.matrix) {
            assert!((0..=via).all(|at| ours[at] == row[at].min(row[via] + case.along[at])));
        }
    }
}

#[test]
fn sums_are_matched_and_the_best_is_found() {
    for case in cases() {
        let sum = |at: usize| case.matrix[1][at] + case.matrix[6][at];
        let mut bits = vec![0; case.along.len() / LANES];
        match_sums(case.level, case.rows(), [1, 6], sum(0), &mut bits);
        let is_set = |at: usize| bits[at / LANES] >> (at % LANES) & 1 == 1;
        assert!((0..case.width()).all(|at| is_set(at) == (sum(at) == sum(0))));

        let pair = [1, 6].map(|row| with_padding(&case.matrix[row]));
        let naive = (0..case.width()).map(|at| (at, sum(at))).min_by_key(|&(_, sum)| sum);
        for limit in [2, FAR] {
            let ours = best_column(case.level, [&pair[0], &pair[1]], limit);
            assert_eq!(ours, naive.filter(|&(_, sum)| sum < limit));
        }
    }
}

#[test]
fn bounds_are_raised() {
    for case in cases() {
        let (mut ours, total) = (case.along.clone(), case.down[0]);
        raise_bounds(case.level, case.rows(), 3, total, &mut ours);
        let naive = |at: usize| case.along[at].max(total.saturating_sub(case.matrix[3][at]));
        assert!((0..case.width()).all(|at| ours[at] == naive(at)));
    }
}

#[test]
fn arcs_are_followed() {
    for case in cases() {
        let (mut costs, stride) = (case.padded_matrix(), case.along.len());
        let mut hops = vec![9; costs.len()];
        let arcs = [1, 4, 6].map(|to| Arc { to, cost: case.down[to as usize] });
        let is_improved = follow_arcs(case.level, (&mut costs, &mut hops), stride, 2, &arcs);
        for at in 0..case.width() {
            let ways = arcs.map(|arc| (arc.cost + case.matrix[arc.to as usize][at], arc.to));
            let naive = [(case.matrix[2][at], 9)].into_iter().chain(ways).min_by_key(|way| way.0);
            assert_eq!(Some((costs[2 * stride + at], hops[2 * stride + at])), naive);
        }
        assert_eq!(is_improved, costs != case.padded_matrix());
    }
}
