//! A flat grid of buckets over a tree's wormholes: a short cut to a king's nearest one.
//!
//! Where wormholes are spread evenly the four buckets round a square settle the question, with half
//! the tree's cache misses. Where they are not, it declines and the tree answers.

use super::tree::Item;
use super::{NONE, Slot};
use crate::base::{Grow, Point, Rect, Result, try_copy};
use std::ops::Range;

/// An average bucket holds from this many wormholes to twice as many.
const DENSITY: u64 = 3;
/// The most wormholes in two buckets that are worth reading one by one.
const CROWD: usize = 32;

/// How one coordinate is divided: into `count` stretches of `1 << shift`.
#[derive(Clone, Copy)]
struct Axis {
    low: i32,
    shift: u32,
    count: u64,
}

impl Axis {
    /// Widens the stretches if there would be more than `most`.
    fn new(low: i32, length: u64, shift: u32, most: u64) -> Self {
        let shift = shift.max(bits_for(length.div_ceil(most)));
        Self { low, shift, count: length.div_ceil(1 << shift) }
    }

    #[inline]
    fn bucket(self, at: i32) -> usize {
        (u64::from(at.wrapping_sub(self.low) as u32) >> self.shift) as usize
    }

    /// The two buckets nearest a coordinate, and the distance from it to any other.
    #[inline]
    fn window(self, at: i32) -> (Range<usize>, u64) {
        let (offset, count) = (i64::from(at) - i64::from(self.low), self.count as i64);
        let first = ((offset - (1 << self.shift >> 1)) >> self.shift).min(count - 2).max(0);
        let end = (first + 2).min(count);
        let before = if first > 0 { offset - (first << self.shift) + 1 } else { i64::MAX };
        let after = if end < count { (end << self.shift) - offset } else { i64::MAX };
        (first as usize..end as usize, before.min(after) as u64)
    }
}

/// The binary logarithm, rounded up.
fn bits_for(value: u64) -> u32 {
    u64::BITS - value.saturating_sub(1).leading_zeros()
}

pub(super) struct Buckets {
    columns: Axis,
    rows: Axis,
    /// Where each bucket begins in `items`, row by row, and where the last ends.
    starts: Vec<u32>,
    /// A removed item's slot is `NONE`, except in a crowd, which is never read.
    items: Vec<Item>,
}

impl Buckets {
    /// Sorts `source`, which lies in `area`, into `items`, which has the same length.
    pub fn new(
        area: Rect,
        source: impl Iterator<Item = Item> + Clone,
        items: Vec<Item>,
    ) -> Result<Self> {
        let wanted = (items.len() as u64).div_ceil(DENSITY);
        let bits = bits_for(area.area() / wanted);
        let columns = Axis::new(area.min.x, area.width(), bits.div_ceil(2), wanted);
        let rows = Axis::new(area.min.y, area.height(), bits / 2, wanted);
        let mut buckets = Self { columns, rows, starts: Vec::new(), items };
        buckets.starts.try_fill((columns.count * rows.count) as usize + 1, 0)?;
        buckets.fill(source);
        Ok(buckets)
    }

    fn fill(&mut self, source: impl Iterator<Item = Item> + Clone) {
        source.clone().for_each(|item| {
            let bucket = self.bucket(item.at);
            self.starts[bucket] += 1;
        });
        let mut end = 0;
        for start in &mut self.starts {
            end += *start;
            *start = end;
        }
        source.for_each(|item| {
            let bucket = self.bucket(item.at);
            self.starts[bucket] -= 1;
            self.items[self.starts[bucket] as usize] = item;
        });
    }

    pub fn try_clone(&self) -> Result<Self> {
        Ok(Self { starts: try_copy(&self.starts)?, items: try_copy(&self.items)?, ..*self })
    }

    pub fn remove(&mut self, Item { at, slot }: Item) {
        let bucket = self.bucket(at);
        let span = self.span(bucket..bucket + 1);
        if span.len() <= CROWD {
            let removed = self.items[span].iter_mut().find(|item| item.slot == slot);
            removed.expect("every item is in its bucket").slot = NONE;
        }
    }

    /// A king's least distance to a wormhole and the lowest slot there, if it is easy to tell.
    #[inline]
    pub fn nearest(&self, from: Point) -> Option<(u64, Slot)> {
        let (columns, across) = self.columns.window(from.x);
        let (rows, along) = self.rows.window(from.y);
        let runs = [rows.start, rows.end - 1].map(|row| {
            let first = row * self.columns.count as usize;
            &self.items[self.span(first + columns.start..first + columns.end)]
        });
        if runs.iter().any(|run| run.len() > CROWD) {
            return None;
        }
        // Reading the ends of both runs first lets their cache misses overlap.
        let slot = |item: Option<&Item>| item.map_or(0, |item| item.slot);
        std::hint::black_box(runs.map(|run| slot(run.first()) ^ slot(run.last())));
        let mut best = u64::MAX;
        for run in runs {
            for item in run {
                let (dx, dy) = from.gap(item.at);
                let distance = dx.max(dy) | u32::from(item.slot == NONE).wrapping_neg();
                best = best.min(u64::from(distance) << 32 | u64::from(item.slot));
            }
        }
        let (distance, slot) = (best >> 32, best as Slot);
        (slot != NONE && distance < across.min(along)).then_some((distance, slot))
    }

    #[inline]
    fn bucket(&self, at: Point) -> usize {
        self.rows.bucket(at.y) * self.columns.count as usize + self.columns.bucket(at.x)
    }

    #[inline]
    fn span(&self, buckets: Range<usize>) -> Range<usize> {
        self.starts[buckets.start] as usize..self.starts[buckets.end] as usize
    }
}
