//! Orders wormholes so that each node of a tree covers a compact region, much as
//! sort-tile-recursive packing does (Leutenegger, Lopez and Edgington, 1997).
//!
//! A node's items are cut into slabs across their longer side, and each slab likewise into
//! children. A cut is a counting sort that is made exact only in the buckets where it falls.

use super::Slot;
use crate::base::{Grow, Point, Rect, Result};

/// The children of a node.
pub(super) const FANOUT: usize = 16;
const MAX_BUCKETS: usize = 256;
/// Items that are read before any is written, since a read may wait for earlier writes' addresses.
const GROUP: usize = 4;

#[derive(Clone, Copy)]
pub(super) struct Item {
    pub at: Point,
    pub slot: Slot,
}

/// Orders the items of a tree whose root's children hold `share` each.
pub(super) fn pack(items: &mut [Item], share: usize) -> Result<()> {
    let mut spare = Vec::new();
    if share > 1 {
        spare.try_fill(items.len(), items[0])?;
        pack_node(items, &mut spare, share);
    }
    Ok(())
}

fn pack_node(items: &mut [Item], spare: &mut [Item], share: usize) {
    let slab_size = share * items.len().div_ceil(share).isqrt();
    let spare = &mut spare[..items.len()];
    cut(items, spare, slab_size);
    for (slab, children) in spare.chunks(slab_size).zip(items.chunks_mut(slab_size)) {
        cut(slab, children, share);
    }
    if share > FANOUT {
        items.chunks_mut(share).for_each(|child| pack_node(child, spare, share / FANOUT));
    }
}

/// Copies the items so that runs of `run` follow each other along the longer side of their box.
fn cut(from: &[Item], to: &mut [Item], run: usize) {
    let area = Rect::around(from.iter().map(|item| Rect::new(item.at, item.at)));
    let is_wide = area.width() >= area.height();
    let side = area.width().max(area.height());
    let low = if is_wide { area.min.x } else { area.min.y };
    let offset =
        |item: &Item| (if is_wide { item.at.x } else { item.at.y }).wrapping_sub(low) as u32;
    let buckets = from.len().div_ceil(2).min(MAX_BUCKETS);
    let scale = ((buckets as u64) << 32) / side;
    let bucket = |item: &Item| ((u64::from(offset(item)) * scale) >> 32) as usize % MAX_BUCKETS;
    let mut ends = [0u32; MAX_BUCKETS];
    let (groups, rest) = from.as_chunks::<GROUP>();
    for group in groups {
        group.each_ref().map(bucket).into_iter().for_each(|bucket| ends[bucket] += 1);
    }
    rest.iter().for_each(|item| ends[bucket(item)] += 1);
    let mut total = 0;
    ends[..buckets].iter_mut().for_each(|end| total += std::mem::replace(end, total));
    let mut take_place = |bucket: usize| {
        ends[bucket] += 1;
        ends[bucket] as usize - 1
    };
    for &group in groups {
        let places = group.each_ref().map(bucket).map(&mut take_place);
        places.into_iter().zip(group).for_each(|(place, item)| to[place] = item);
    }
    rest.iter().for_each(|item| to[take_place(bucket(item))] = *item);
    for boundary in (run..to.len()).step_by(run) {
        let bucket = bucket(&to[boundary]);
        let first =
            bucket.checked_sub(1).map_or(0, |before| ends[before] as usize).max(boundary - run);
        to[first..ends[bucket] as usize].select_nth_unstable_by_key(boundary - first, offset);
    }
}
