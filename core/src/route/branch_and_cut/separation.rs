//! Looks for subtour and comb inequalities that a solution of the program breaks.
//!
//! Subtours are minimum cuts. Combs are blossoms, found as Letchford, Reinelt and Theis do, in a
//! graph whose nodes may be groups, so that a tooth is two groups.

use super::comb::{HANDLE, MAX_TEETH};
use super::min_cut::FlowGraph;
use super::support::{SLOP, Support, Used, WHOLE};
use crate::base::{Grow, Meter, Result};

/// A cut that is broken by less is not worth a row.
const LEAST_VIOLATION: i32 = WHOLE / 64;

#[derive(Debug, Default)]
pub struct Separator {
    flow: FlowGraph,
    /// By group.
    labels: Vec<u8>,
    /// The labels of each cut that was found, by node.
    pub found: Vec<u8>,
}

impl Separator {
    pub fn find_subtours(&mut self, support: &Support, meter: &mut Meter) -> Result<()> {
        let Self { flow, labels, found } = self;
        flow.reset(support.groups)?;
        support.edges.iter().try_for_each(|edge| flow.add_edge(edge.ends, edge.value))?;
        flow.for_small_cuts(2 * WHOLE - LEAST_VIOLATION, meter, |side, meter| {
            if side.len() == support.groups {
                return Ok(());
            }
            mark_handle(labels, support, side)?;
            emit(found, support, labels, meter)
        })
    }

    pub fn find_combs(&mut self, support: &Support, meter: &mut Meter) -> Result<()> {
        let Self { flow, labels, found } = self;
        flow.reset(support.groups)?;
        for edge in support.edges.iter().filter(|edge| edge.value < WHOLE - SLOP) {
            flow.add_edge(edge.ends, edge.value.min(WHOLE - edge.value))?;
        }
        flow.for_small_cuts(WHOLE - LEAST_VIOLATION, meter, |side, meter| {
            if side.len() < 3 {
                return Ok(());
            }
            meter.spend(support.edges.len() as u64)?;
            mark_handle(labels, support, side)?;
            if mark_teeth(labels, &support.edges) {
                emit(found, support, labels, meter)
            } else {
                Ok(())
            }
        })
    }
}

fn mark_handle(labels: &mut Vec<u8>, support: &Support, side: &[u32]) -> Result<()> {
    labels.try_fill(support.groups, 0)?;
    side.iter().for_each(|&group| labels[group as usize] = HANDLE);
    Ok(())
}

/// Chooses the teeth for a handle; false if the blossom is not broken.
fn mark_teeth(labels: &mut [u8], edges: &[Used]) -> bool {
    // Where two teeth meet, moving that group across the handle drops both and loses nothing.
    const ATTEMPTS: usize = 8;
    'attempts: for _ in 0..ATTEMPTS {
        labels.iter_mut().for_each(|label| *label &= HANDLE);
        let Some(switched) = edge_to_switch(labels, edges) else { return false };
        let mut teeth = 0;
        for (index, &Used { ends: [a, b], value }) in edges.iter().enumerate() {
            if !crosses(labels, [a, b]) || (value > WHOLE / 2) == (switched == Some(index)) {
                continue;
            }
            if let Some(shared) = [a, b].into_iter().find(|&end| labels[end] & !HANDLE != 0) {
                labels[shared] ^= HANDLE;
                continue 'attempts;
            }
            if usize::from(teeth) == MAX_TEETH {
                return false;
            }
            teeth += 1;
            labels[a] |= teeth;
            labels[b] |= teeth;
        }
        return teeth >= 3;
    }
    false
}

fn crosses(labels: &[u8], [a, b]: [usize; 2]) -> bool {
    (labels[a] ^ labels[b]) & HANDLE != 0
}

/// The teeth are the crossing edges above one half, but for one edge switched in or out if their
/// number is even. `None` if that blossom holds.
fn edge_to_switch(labels: &[u8], edges: &[Used]) -> Option<Option<usize>> {
    let (mut shortfall, mut is_odd, mut cheapest) = (0, false, (WHOLE, 0));
    for (index, edge) in edges.iter().enumerate().filter(|(_, edge)| crosses(labels, edge.ends)) {
        shortfall += edge.value.min(WHOLE - edge.value);
        is_odd ^= edge.value > WHOLE / 2;
        cheapest = cheapest.min(((WHOLE - 2 * edge.value).abs(), index));
    }
    shortfall += if is_odd { 0 } else { cheapest.0 };
    (shortfall < WHOLE - LEAST_VIOLATION).then_some((!is_odd).then_some(cheapest.1))
}

/// Writes the cut by node. Either side can be the handle, and the smaller makes the shorter row.
fn emit(found: &mut Vec<u8>, support: &Support, labels: &[u8], meter: &mut Meter) -> Result<()> {
    let (start, nodes) = (found.len(), support.group_of_node.len());
    meter.spend(nodes as u64 / 4)?;
    found.try_extend(support.group_of_node.iter().map(|&group| labels[group as usize]))?;
    let cut = &mut found[start..];
    let in_handle = cut.iter().filter(|&&label| label >= HANDLE).count();
    if 2 * in_handle + usize::from(cut[0] >= HANDLE) > nodes {
        cut.iter_mut().for_each(|label| *label ^= HANDLE);
    }
    Ok(())
}
