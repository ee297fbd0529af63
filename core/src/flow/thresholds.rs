//! When starting afresh is quicker than mending, and when a field solver is quicker than either.
//!
//! Each limit is a share of what a fresh flow costs, so no update takes more than a few times that.

use super::mender::Mender;
use crate::graph::Features;

/// So much work is never a reason to change the method.
const FEW_SUSPECTS: usize = 1024;
const LITTLE_WORK: u64 = 4096;
const FEW_SPREADS: usize = 256;
/// A flow that has a way on one square in so many repays a field solver's work on all of them.
const DENSE: usize = 32;

/// The squares that edits may make suspect, in a flow that reaches `size` squares.
pub(super) fn most_suspects(size: usize) -> usize {
    FEW_SUSPECTS + size / 4
}

/// The limits for one call of an update.
pub(super) struct Thresholds {
    /// Past this work on suspects, start afresh.
    pub raising_work: u64,
    /// After so many squares have spread their costs, leave the flow to a field solver.
    pub spreads: usize,
    /// Whether a fresh flow is left to a field solver from the start.
    pub prefers_field: bool,
}

impl Thresholds {
    /// `size` is about how many squares a fresh flow reaches.
    pub fn new(mender: &Mender, size: usize, has_field_solver: bool) -> Self {
        let (features, dense) = (mender.graph.features(), mender.graph.area() / DENSE);
        let may_use_field = has_field_solver && mender.graph.has_plain_moves();
        // On even ground the field is a flood on bitboards, many times as quick as any other.
        let is_even = mender.steps.as_ref().is_some_and(|steps| steps.rules.are_even());
        let raising_work = match size as u64 {
            size if may_use_field && is_even => size / 8,
            size if may_use_field => size * 5 / 4,
            size if features.has_any(Features::RIDES) => size * 8,
            size => size * 3,
        };
        let is_fresh = mender.agenda.is_clearing;
        let spreads = FEW_SPREADS + dense + if is_even || is_fresh { 0 } else { size / 2 };
        Self {
            raising_work: LITTLE_WORK + raising_work,
            spreads: if may_use_field { spreads } else { usize::MAX },
            prefers_field: may_use_field
                && size.max(mender.goals.items().len()) > FEW_SPREADS + dense,
        }
    }
}
