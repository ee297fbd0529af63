//! The index's inner loops: sums and minima over rows of costs, in the CPU's widest vectors.
//!
//! Every operand is at most [`FAR`], and every result is cut to it. A `costs` or `out` that runs
//! along a row is [`padded`] with `FAR`, which hides whatever follows the row.
// A `zip` is not inlined into code for another CPU level, and then costs more than its loop.
#![allow(clippy::needless_range_loop)]

use super::arcs::FAR;
use crate::base::{Grow, Result};
use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, u16x16, u32x16};

pub(super) const LANES: usize = 16;

pub(super) fn padded(length: usize) -> usize {
    length.next_multiple_of(LANES)
}

/// Sets `row` to the costs, padded.
pub(super) fn pad(row: &mut Vec<u32>, costs: &[u32]) -> Result<()> {
    row.clear();
    row.try_extend(costs.iter().copied())?;
    row.try_resize(padded(costs.len()), FAR)
}

/// The work of adding and comparing so many rows.
pub(super) fn work(rows: usize, length: usize) -> u64 {
    (rows * (length / LANES + 3) / 10 + 1) as u64
}

/// How a table stores a cost.
pub(super) trait Entry: Copy {
    fn cost(self) -> u32;

    fn costs<S: Simd>(simd: S, entries: &[Self; LANES]) -> u32x16<S>;
}

impl Entry for u32 {
    #[inline(always)]
    fn cost(self) -> u32 {
        self
    }

    #[inline(always)]
    fn costs<S: Simd>(simd: S, entries: &[Self; LANES]) -> u32x16<S> {
        u32x16::load_array_ref(simd, entries)
    }
}

/// One more than the cost, so that 0 comes out as `FAR` without a comparison.
impl Entry for u16 {
    #[inline(always)]
    fn cost(self) -> u32 {
        u32::from(self).wrapping_sub(1) & FAR
    }

    #[inline(always)]
    fn costs<S: Simd>(simd: S, entries: &[Self; LANES]) -> u32x16<S> {
        let (low, high) = simd.widen_u16x16(u16x16::load_array_ref(simd, entries));
        (simd.combine_u32x8(low, high) - 1) & FAR
    }
}

#[derive(Clone, Copy)]
pub(super) enum Entries<'a> {
    /// With the greatest of them.
    Narrow(&'a [u16], u16),
    Wide(&'a [u32]),
}

/// Part of a matrix.
#[derive(Clone, Copy)]
pub(super) struct Rows<'a> {
    pub entries: Entries<'a>,
    pub stride: usize,
}

/// Compiles the body for each width of entry.
macro_rules! with_entries {
    ($rows:expr, $entries:ident => $body:expr) => {
        match $rows.entries {
            Entries::Narrow($entries, _) => $body,
            Entries::Wide($entries) => $body,
        }
    };
}

impl<'a> Rows<'a> {
    pub fn of(matrix: &'a [u32], stride: usize) -> Self {
        Self { entries: Entries::Wide(matrix), stride }
    }

    /// Loads each cache line of a row, and gives something that depends on them all.
    pub fn touch(&self, row: usize) -> u32 {
        with_entries!(self, entries => touch(&entries[row * self.stride..][..self.stride], |entry| entry.cost()))
    }

    pub fn get(&self, row: usize, column: usize) -> u32 {
        with_entries!(self, entries => entries[row * self.stride + column].cost())
    }
}

/// Safe Rust's prefetch: a short loop of loads, whose cache misses overlap.
#[inline(always)]
pub(super) fn touch<T: Copy>(items: &[T], value: impl Fn(T) -> u32) -> u32 {
    let (mut at, mut all) = (0, items.last().map_or(0, |&last| value(last)));
    while at < items.len() {
        (at, all) = (at + 64 / size_of::<T>(), all | value(items[at]));
    }
    all
}

/// The vectors that hold `count` times [`LANES`] entries from `first` on.
#[inline(always)]
fn vectors<T>(entries: &[T], first: usize, count: usize) -> &[[T; LANES]] {
    entries[first..first + count * LANES].as_chunks().0
}

/// Copies a row to `out`, whose length is padded.
pub(super) fn read_row(level: Level, rows: Rows, row: usize, out: &mut [u32]) {
    let (vectors_out, _) = out.as_chunks_mut();
    dispatch!(level, simd => with_entries!(rows, entries => {
        let row = vectors(entries, row * rows.stride, vectors_out.len());
        for at in 0..row.len() {
            Entry::costs(simd, &row[at]).store_array(&mut vectors_out[at]);
        }
    }));
    out[rows.stride..].fill(FAR);
}

/// Costs that are to be added to many rows.
#[derive(Default)]
pub(super) struct Operand {
    /// Padded.
    pub costs: Vec<u32>,
    pub least: u32,
    /// How far the dearest that is not `FAR` lies above the least.
    spread: u32,
    /// How far each does, cut to 16 bits.
    narrow: Vec<u16>,
}

impl Operand {
    pub fn set(&mut self, level: Level, costs: &[u32]) -> Result<()> {
        pad(&mut self.costs, costs)?;
        if self.narrow.len() < self.costs.len() {
            self.narrow.try_resize(self.costs.len(), 0)?;
        }
        let ((costs, _), (narrow, _)) = (self.costs.as_chunks(), self.narrow.as_chunks_mut());
        (self.least, self.spread) = dispatch!(level, simd => {
            let (mut least, mut most) = (u32x16::splat(simd, FAR), u32x16::splat(simd, 0));
            for costs in costs {
                least = least.min(u32::costs(simd, costs));
                most = most.max((u32::costs(simd, costs) + 1) & FAR);
            }
            let (least, most) = (least.reduce_min(), most.reduce_max());
            for at in 0..costs.len() {
                let costs = u32::costs(simd, &costs[at]);
                let above = costs.simd_eq(FAR).select(costs, costs - least);
                let (low, high) = simd.split_u32x16(above);
                simd.saturating_narrow_u32x8(low, high).store_array(&mut narrow[at]);
            }
            (least, most.saturating_sub(least + 1))
        });
        Ok(())
    }
}

/// Lowers `out[i]` to the least `costs[j] + row[j]` of row `i`, or of row `chosen[i]`.
pub(super) fn least_sums(
    level: Level,
    rows: Rows,
    chosen: Option<&[u16]>,
    operand: &Operand,
    out: &mut [u32],
) {
    let (costs, _) = operand.costs.as_chunks();
    let first = |index: usize| rows.stride * chosen.map_or(index, |chosen| chosen[index].into());
    if let Entries::Narrow(entries, greatest) = rows.entries
        && operand.spread + u32::from(greatest) <= u16::MAX.into()
    {
        // Only a sum with no way in it saturates.
        let (costs, base) = (vectors(&operand.narrow, 0, costs.len()), operand.least);
        return dispatch!(level, simd => for index in 0..out.len() {
            let (row, mut least) = (vectors(entries, first(index), costs.len()), u16x16::splat(simd, u16::MAX));
            for at in 0..costs.len() {
                let entries = u16x16::load_array_ref(simd, &row[at]) - 1;
                least = least.min(entries.saturating_add(u16x16::load_array_ref(simd, &costs[at])));
            }
            out[index] = out[index].min(base + least.reduce_min().wrapping_add(1).cost());
        });
    }
    dispatch!(level, simd => with_entries!(rows, entries => for index in 0..out.len() {
        let (row, mut least) = (vectors(entries, first(index), costs.len()), u32x16::splat(simd, out[index]));
        for at in 0..costs.len() {
            least = least.min(u32::costs(simd, &costs[at]) + Entry::costs(simd, &row[at]));
        }
        out[index] = least.reduce_min();
    }));
}

/// Lowers `out[j]` to the least `costs[i] + row[j]` over the rows `i`. Spoils the padding of `out`.
pub(super) fn relax(level: Level, rows: Rows, costs: &[u32], out: &mut [u32]) {
    dispatch!(level, simd => with_entries!(rows, entries => {
        for (column, out) in out.as_chunks_mut().0.iter_mut().enumerate() {
            let mut least = u32::costs(simd, out);
            for (row, &cost) in costs.iter().enumerate() {
                let entries = &vectors(entries, row * rows.stride + column * LANES, 1)[0];
                least = least.min(Entry::costs(simd, entries) + cost);
            }
            least.store_array(out);
        }
    }));
}

/// A round of Floyd and Warshall's algorithm: lets each of the rows go by way of column `via`,
/// whose own row is `onward`.
pub(super) fn pivot(level: Level, rows: &mut [u32], via: usize, onward: &[u32]) {
    let ((rows, _), (onward, _)) = (rows.as_chunks_mut::<LANES>(), onward.as_chunks());
    dispatch!(level, simd => {
        for row in rows.chunks_exact_mut(onward.len()) {
            let cost = row[via / LANES][via % LANES];
            for at in 0..if cost < FAR { onward.len() } else { 0 } {
                let through = u32::costs(simd, &onward[at]) + cost;
                u32::costs(simd, &row[at]).min(through).store_array(&mut row[at]);
            }
        }
    });
}

/// Sets a bit for each column in which two rows of one matrix add up to `sum`, or would if they
/// went on to the end of `bits`.
pub(super) fn match_sums(level: Level, rows: Rows, pair: [usize; 2], sum: u32, bits: &mut [u16]) {
    dispatch!(level, simd => with_entries!(rows, entries => {
        let first = vectors(entries, pair[0] * rows.stride, bits.len());
        let second = vectors(entries, pair[1] * rows.stride, bits.len());
        for at in 0..bits.len() {
            let sums = Entry::costs(simd, &first[at]) + Entry::costs(simd, &second[at]);
            bits[at] = sums.simd_eq(sum).to_bitmask() as u16;
        }
    }));
}

/// Raises each `bounds[j]` to `total - row[j]`.
pub(super) fn raise_bounds(level: Level, rows: Rows, row: usize, total: u32, bounds: &mut [u32]) {
    let (bounds, _) = bounds.as_chunks_mut();
    dispatch!(level, simd => with_entries!(rows, entries => {
        let row = vectors(entries, row * rows.stride, bounds.len());
        let total = u32x16::splat(simd, total);
        for at in 0..bounds.len() {
            let bound = total - Entry::costs(simd, &row[at]).min(total);
            u32::costs(simd, &bounds[at]).max(bound).store_array(&mut bounds[at]);
        }
    }));
}

/// The first column in which two padded rows have their least sum, and that sum, if below `limit`.
pub(super) fn best_column(level: Level, pair: [&[u32]; 2], limit: u32) -> Option<(usize, u32)> {
    let first = pair[0].as_chunks().0;
    let second = vectors(pair[1], 0, first.len());
    dispatch!(level, simd => {
        let mut least = u32x16::splat(simd, limit);
        for at in 0..first.len() {
            least = least.min(u32::costs(simd, &first[at]) + u32::costs(simd, &second[at]));
        }
        let least = least.reduce_min();
        for at in 0..if least < limit { first.len() } else { 0 } {
            let sums = u32::costs(simd, &first[at]) + u32::costs(simd, &second[at]);
            let bits = sums.simd_eq(least).to_bitmask();
            if bits != 0 {
                return Some((at * LANES + bits.trailing_zeros() as usize, least));
            }
        }
        None
    })
}

/// An arc within a leaf.
#[derive(Clone, Copy, Debug)]
pub(super) struct Arc {
    pub to: u32,
    pub cost: u32,
}

/// Lets row `from` of `costs` go by way of its arcs, and notes in `hops` where each improvement
/// leads. Returns whether there was one.
pub(super) fn follow_arcs(
    level: Level,
    (costs, hops): (&mut [u32], &mut [u32]),
    stride: usize,
    from: usize,
    arcs: &[Arc],
) -> bool {
    let (costs, hops, width) = (costs.as_chunks_mut().0, hops.as_chunks_mut().0, stride / LANES);
    dispatch!(level, simd => {
        let mut is_improved = false;
        for column in 0..width {
            let here = from * width + column;
            let (old, mut hop) = (u32::costs(simd, &costs[here]), u32::costs(simd, &hops[here]));
            let mut least = old;
            for arc in arcs {
                let cost = u32::costs(simd, &costs[arc.to as usize * width + column]) + arc.cost;
                hop = cost.simd_lt(least).select(u32x16::splat(simd, arc.to), hop);
                least = least.min(cost);
            }
            least.store_array(&mut costs[here]);
            hop.store_array(&mut hops[here]);
            is_improved |= least.simd_lt(old).any_true();
        }
        is_improved
    })
}
