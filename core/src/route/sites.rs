//! Turns the caller's targets into distinct sites, and an order of sites back into targets.

use super::FIRST_TARGET;
use crate::base::{Grow, Meter, Point, Result, Sink, hilbert, paced};

/// Up to this many targets, their order in memory makes no difference.
const FEW: usize = 16;

/// A target's place along the curve, in two halves, and its index.
type Entry = [u32; 3];

#[derive(Debug, Default)]
pub struct Sites {
    /// The end, the start, then each target that is on neither, along a Hilbert curve.
    /// A route that may end anywhere has the start in the end's place.
    pub points: Vec<Point>,
    pub has_free_end: bool,
    entries: Vec<Entry>,
    spare: Vec<Entry>,
    /// For each site, the first entry of the targets on it, or a place past them all.
    first_entries: Vec<u32>,
}

impl Sites {
    pub fn gather(
        &mut self,
        start: Point,
        end: Option<Point>,
        targets: &[Point],
        meter: &mut Meter,
    ) -> Result<()> {
        let Self { points, has_free_end, entries, spare, first_entries } = self;
        let is_few = targets.len() <= FEW;
        paced::tabulate(entries, targets.len(), if is_few { 1 } else { 32 }, meter, |index| {
            let at = targets[index];
            if is_few {
                return [at.x as u32, at.y as u32, index as u32];
            }
            let place = hilbert::position(at);
            [(place >> 32) as u32, place as u32, index as u32]
        })?;
        paced::sort(entries, spare, meter)?;
        *has_free_end = end.is_none();
        points.clear_for(FIRST_TARGET + targets.len())?;
        first_entries.clear_for(FIRST_TARGET + targets.len())?;
        points.try_extend([end.unwrap_or(start), start].into_iter())?;
        first_entries.try_resize(FIRST_TARGET, u32::MAX)?;
        paced::each(targets.len(), 4, meter, |entry| {
            if entry > 0 && entries[entry - 1][..2] == entries[entry][..2] {
                return;
            }
            let at = targets[entries[entry][2] as usize];
            if let Some(site) = points[..FIRST_TARGET].iter().rposition(|&point| point == at) {
                first_entries[site] = entry as u32;
            } else {
                points.push_reserved(at);
                first_entries.push_reserved(entry as u32);
            }
        })
    }

    /// Appends the indices of the targets on a site, lowest first, and returns the work.
    pub fn write_targets(&self, site: usize, order: &mut impl Sink<u32>) -> u64 {
        let entries = self.entries.get(self.first_entries[site] as usize..).unwrap_or_default();
        let count = entries.iter().take_while(|entry| entry[..2] == entries[0][..2]).count();
        order.append(entries[..count].iter().map(|entry| entry[2]));
        count as u64
    }
}
