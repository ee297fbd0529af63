//! The nearest wormhole on open ground, by branch and bound down the trees.
//!
//! A key packs a lower bound, a lowest slot and a lane, so that one minimum picks the child to
//! open next and the earliest added wins a tie.

use super::tree::{FAN, MAX_LEVELS, Node, Tree};
use super::{End, NONE, Slot, Wormholes};
use crate::base::{Meter, Point, Result};
use crate::piece::Metric;
use fearless_simd::{Level, dispatch};

const LANE_BITS: u32 = FAN.ilog2();
/// Slots stay below 2^26 and distances below 2^34.
const DISTANCE_SHIFT: u32 = 26 + LANE_BITS;
const EXHAUSTED: u64 = u64::MAX;

/// The best wormhole so far.
struct Best {
    found: Option<(u64, Slot)>,
    /// A child whose key is no less holds nothing better.
    cutoff: u64,
}

impl Best {
    #[inline(always)]
    fn offer(&mut self, cost: u64, slot: Slot) {
        if self.found.is_none_or(|found| (cost, slot) < found) {
            self.found = Some((cost, slot));
            self.cutoff = self.cutoff.min(cutoff(cost, slot));
        }
    }
}

#[inline(always)]
fn cutoff(cost: u64, slot: Slot) -> u64 {
    if cost >> (64 - DISTANCE_SHIFT) == 0 { key(cost, slot) } else { EXHAUSTED }
}

#[inline(always)]
fn key(distance: u64, slot: Slot) -> u64 {
    distance << DISTANCE_SHIFT | u64::from(slot) << LANE_BITS
}

impl Wormholes {
    /// The least distance to a wormhole that serves this end, and the earliest at that distance.
    pub fn nearest(
        &self,
        metric: &Metric,
        from: Point,
        end: End,
        meter: &mut Meter,
    ) -> Result<Option<(u64, Slot)>> {
        if !matches!(metric, Metric::King) {
            return self.cheapest(metric, from, end, u64::MAX, &|_| Some(0), meter);
        }
        let mut best = Best { found: None, cutoff: EXHAUSTED };
        dispatch!(Level::new(), _ => {
            for tree in self.trees(end) {
                descend(tree, &Metric::King, from, &mut best, |_| Some(0), meter)?;
            }
            Ok(best.found)
        })
    }

    /// The same with a surcharge for each wormhole (`None`: out of use), among totals under `limit`.
    pub fn cheapest(
        &self,
        metric: &Metric,
        from: Point,
        end: End,
        limit: u64,
        surcharge: &dyn Fn(Slot) -> Option<u64>,
        meter: &mut Meter,
    ) -> Result<Option<(u64, Slot)>> {
        let mut best = Best { found: None, cutoff: cutoff(limit, 0) };
        for tree in self.trees(end) {
            descend(tree, metric, from, &mut best, surcharge, meter)?;
        }
        Ok(best.found.filter(|&(cost, _)| cost < limit))
    }
}

#[inline(always)]
fn descend(
    tree: &Tree,
    metric: &Metric,
    from: Point,
    best: &mut Best,
    surcharge: impl Fn(Slot) -> Option<u64>,
    meter: &mut Meter,
) -> Result<()> {
    let mut keys = [[0; FAN]; MAX_LEVELS];
    let mut node = tree.root();
    fill_keys(&mut keys[node.level as usize], tree, node, metric, from);
    // Children are taken in the order of their keys; this is the least not yet taken on each level.
    let mut untaken = [0; MAX_LEVELS];
    loop {
        let level = node.level as usize;
        let next = least_from(&keys[level], untaken[level]);
        if next >= best.cutoff {
            if node == tree.root() {
                return Ok(());
            }
            node = node.parent();
            continue;
        }
        untaken[level] = next + 1;
        let lane = next as usize % FAN;
        if level > 0 {
            node = node.child(lane);
            untaken[level - 1] = 0;
            fill_keys(&mut keys[level - 1], tree, node, metric, from);
            continue;
        }
        meter.spend(4)?;
        let lanes = tree.lanes(node);
        let distance = metric.between(from, lanes.area(lane).min);
        if let Some((distance, surcharge)) = distance.zip(surcharge(lanes.slot(lane))) {
            best.offer(distance + surcharge, lanes.slot(lane));
        }
    }
}

#[inline(always)]
fn fill_keys(keys: &mut [u64; FAN], tree: &Tree, node: Node, metric: &Metric, from: Point) {
    let lanes = tree.lanes(node);
    for (lane, lane_key) in keys.iter_mut().enumerate() {
        let (dx, dy) = lanes.gap(lane, from);
        let filled = key(metric.floor(dx, dy), lanes.slot(lane)) | lane as u64;
        *lane_key = if lanes.slot(lane) == NONE { EXHAUSTED } else { filled };
    }
}

#[inline(always)]
fn least_from(keys: &[u64; FAN], lowest: u64) -> u64 {
    let mut least = EXHAUSTED;
    for &key in keys {
        least = least.min(if key >= lowest { key } else { EXHAUSTED });
    }
    least
}
