//! Prepares the vectors that a search keeps between queries.

use crate::base::{Meter, Result};

/// Replaces the contents by `length` copies of `value`, in slices short enough to cancel.
#[inline]
pub(super) fn refill<T: Clone>(
    items: &mut Vec<T>,
    length: usize,
    value: T,
    meter: &mut Meter,
) -> Result<()> {
    items.clear();
    meter.grow(items, length, value)
}

/// Empties the vector and reserves all that it will need: growing a large one means copying it,
/// which cannot be cancelled.
#[inline]
pub(super) fn make_room<T>(items: &mut Vec<T>, length: usize) -> Result<()> {
    items.clear();
    Ok(items.try_reserve_exact(length)?)
}
