//! The Held-Karp recurrence (Bellman, and Held and Karp, 1962), one vector a subset of the targets.
//!
//! Lane `j` of a subset's row is the cheapest way from the start through the subset to target `j`:
//! `row[S] = min over k in S of (row[S - k][k] + legs[k])`. Ties go to the lowest last target.

use super::table::Table;
use super::{END, FIRST_TARGET, START};
use crate::base::{Grow, Meter, Result, ones};
use fearless_simd::{Level, dispatch, prelude::*, u32x16};
use std::ops::Add;

/// The most targets that it takes. They need 160 MiB.
pub const MAX_TARGETS: usize = 20;
const NARROW_LANES: usize = 16;
/// Subsets that differ in these lowest bits share one pass over the other bits.
const LOW_BITS: usize = 2;
const BLOCK_ROWS: usize = 1 << LOW_BITS;

trait Lane: Copy + Ord + Add<Output = Self> + Into<u64> {
    /// Stands for no way. Twice this does not overflow.
    const FAR: Self;
    fn clip(cost: i64) -> Self;
}

impl Lane for u32 {
    const FAR: Self = Self::MAX / 2;
    fn clip(cost: i64) -> Self {
        cost.min(Self::FAR.into()) as Self
    }
}

impl Lane for u64 {
    const FAR: Self = super::FORBIDDEN as Self;
    fn clip(cost: i64) -> Self {
        cost as Self
    }
}

#[derive(Clone, Copy, Debug)]
#[repr(align(64))]
struct Block<T, const LANES: usize>([[T; LANES]; BLOCK_ROWS]);

/// The costs to each target, a lane each.
struct Legs<T, const LANES: usize> {
    targets: usize,
    from_start: [T; LANES],
    from_target: [[T; LANES]; LANES],
}

impl<T: Lane, const LANES: usize> Legs<T, LANES> {
    fn of(table: &Table) -> Self {
        let targets = table.sites() - FIRST_TARGET;
        let mut legs =
            Self { targets, from_start: [T::FAR; LANES], from_target: [[T::FAR; LANES]; LANES] };
        for site in START..table.sites() {
            let target = site.checked_sub(FIRST_TARGET);
            let row = target.map_or(&mut legs.from_start, |target| &mut legs.from_target[target]);
            let costs = &table.row(site)[FIRST_TARGET..];
            row.iter_mut().zip(costs).for_each(|(leg, &cost)| *leg = T::clip(cost));
        }
        legs
    }
}

#[derive(Debug, Default)]
pub struct HeldKarp {
    narrow: Vec<Block<u32, NARROW_LANES>>,
    wide: Vec<Block<u64, MAX_TARGETS>>,
}

impl HeldKarp {
    /// About what [`Self::solve`] charges at most.
    pub fn effort(targets: usize) -> u64 {
        block_count(targets) as u64 * block_work::<u64>(targets)
    }

    /// The cheapest order of a table that has a possible one, and its cost.
    /// `visits` has a place for each target, and stays as it is after an error.
    pub fn solve(&mut self, table: &Table, visits: &mut [u32], meter: &mut Meter) -> Result<i64> {
        self.solve_on(Level::new(), table, visits, meter)
    }

    fn solve_on(
        &mut self,
        level: Level,
        table: &Table,
        visits: &mut [u32],
        meter: &mut Meter,
    ) -> Result<i64> {
        if visits.len() <= NARROW_LANES && table.upper_bound() < u32::FAR.into() {
            let legs = &Legs::of(table);
            dispatch!(level, simd => fill_narrow(simd, &mut self.narrow, legs, meter))?;
            return Ok(trace(&self.narrow, table, visits));
        }
        fill(&mut self.wide, &Legs::of(table), meter, relax_wide)?;
        Ok(trace(&self.wide, table, visits))
    }
}

fn block_count(targets: usize) -> usize {
    1 << targets.saturating_sub(LOW_BITS)
}

fn block_work<T>(targets: usize) -> u64 {
    (if size_of::<T>() == size_of::<u32>() { 1 + targets / 8 } else { 2 * targets }) as u64
}

fn relax_wide(best: &mut [u64; MAX_TARGETS], reach: u64, legs: &[u64; MAX_TARGETS]) {
    best.iter_mut().zip(legs).for_each(|(best, leg)| *best = (reach + leg).min(*best));
}

#[inline(always)]
fn fill_narrow<S: Simd>(
    simd: S,
    blocks: &mut Vec<Block<u32, NARROW_LANES>>,
    legs: &Legs<u32, NARROW_LANES>,
    meter: &mut Meter,
) -> Result<()> {
    fill(
        blocks,
        legs,
        meter,
        #[inline(always)]
        |best, reach, legs| {
            let through = u32x16::simd_from(simd, *legs) + reach;
            *best = through.min(u32x16::simd_from(simd, *best)).into();
        },
    )
}

/// `relax(best, reach, legs)` lowers each lane of `best` to that of `reach + legs`.
#[inline(always)]
fn fill<T: Lane, const LANES: usize>(
    blocks: &mut Vec<Block<T, LANES>>,
    &Legs { targets, from_start, from_target: ref legs }: &Legs<T, LANES>,
    meter: &mut Meter,
    relax: impl Fn(&mut [T; LANES], T, &[T; LANES]),
) -> Result<()> {
    blocks.clear_for(block_count(targets))?;
    let mut rows = [[T::FAR; LANES]; BLOCK_ROWS];
    rows[0] = from_start;
    for high in 0..block_count(targets) {
        meter.spend(block_work::<T>(targets))?;
        let mut members = high;
        while members != 0 {
            let bit = members.trailing_zeros() as usize;
            members &= members - 1;
            let (last, without) = (bit + LOW_BITS, &blocks[high ^ (1 << bit)].0);
            for (row, before) in rows.iter_mut().zip(without) {
                relax(row, before[last], &legs[last]);
            }
        }
        let [neither, first, second, both] = &mut rows;
        relax(first, neither[0], &legs[0]);
        relax(second, neither[1], &legs[1]);
        relax(both, second[0], &legs[0]);
        relax(both, first[1], &legs[1]);
        blocks.push_reserved(Block(rows));
        rows = [[T::FAR; LANES]; BLOCK_ROWS];
    }
    Ok(())
}

/// Walks back from the end, and returns the cost of the order.
fn trace<T: Lane, const LANES: usize>(
    blocks: &[Block<T, LANES>],
    table: &Table,
    visits: &mut [u32],
) -> i64 {
    let mut subset = (1_usize << visits.len()) - 1;
    let (mut next, mut total) = (END, 0);
    for visit in visits.iter_mut().rev() {
        let mut best = (u64::MAX, 0);
        for last in ones(subset as u64) {
            let before = subset ^ (1 << last);
            let reach = blocks[before / BLOCK_ROWS].0[before % BLOCK_ROWS][last];
            let cost = reach.into() + T::clip(table.get(FIRST_TARGET + last, next)).into();
            best = if cost < best.0 { (cost, last) } else { best };
        }
        subset ^= 1 << best.1;
        total += table.get(FIRST_TARGET + best.1, next);
        next = FIRST_TARGET + best.1;
        *visit = next as u32;
    }
    total + table.get(START, next)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::{NoProgress, Rng, simd_levels};

    /// The textbook triple loop.
    fn naive(table: &Table) -> i64 {
        let targets = table.sites() - FIRST_TARGET;
        let mut best = vec![vec![i64::MAX; table.sites()]; 1 << targets];
        best[0][START] = 0;
        for subset in 0..1 << targets {
            for last in START..table.sites() {
                for next in (0..targets).filter(|next| subset >> next & 1 == 0) {
                    let site = FIRST_TARGET + next;
                    let cost = best[subset][last].saturating_add(table.get(last, site));
                    let cell = &mut best[subset | 1 << next][site];
                    *cell = cost.min(*cell);
                }
            }
        }
        let finish =
            |last: usize| best[(1 << targets) - 1][last].saturating_add(table.get(last, END));
        (START..table.sites()).map(finish).min().unwrap()
    }

    #[test]
    fn every_cpu_path_agrees_with_the_textbook_and_with_the_others() {
        let mut rng = Rng::new(1);
        for round in 0..260 {
            let targets = if round < 256 { round % 11 } else { round - 242 };
            let sites = FIRST_TARGET + targets;
            // Many ties, the top of the narrow lanes, and the wide lanes.
            let dearest = [3, 1000, u64::from(u32::FAR) / sites as u64, 1 << 40][round % 4];
            let mut quiet = NoProgress;
            let mut meter = Meter::new(0, &mut quiet);
            let mut table = Table::default();
            table.reset(sites, &mut meter).unwrap();
            for (from, to) in (0..sites).flat_map(|from| (0..sites).map(move |to| (from, to))) {
                if to == (from + 1) % sites || rng.below(4) > 0 {
                    table.set(from, to, dearest - 1 - rng.next() % dearest / 2);
                }
            }
            let answers = simd_levels().into_iter().map(|level| {
                let (mut visits, before) = (vec![0; targets], meter.spent());
                let cost = HeldKarp::default().solve_on(level, &table, &mut visits, &mut meter);
                (cost.unwrap(), visits, meter.spent() - before)
            });
            let answers: Vec<_> = answers.collect();
            assert_eq!(answers[0].0, naive(&table));
            assert_eq!(table.cost_of(&answers[0].1), Some(answers[0].0));
            assert!(answers.iter().all(|answer| *answer == answers[0]));
        }
    }
}
