//! The inequalities that every cycle obeys, written as one label a node.
//!
//! With `x(S)` for the number of a cycle's edges inside the set `S`:
//! - a handle `H` alone is a subtour inequality, `x(H) <= |H| - 1`;
//! - with an odd number `k >= 3` of disjoint teeth `T`, each partly inside `H`, it is a comb:
//!   `x(H) + sum of x(T) <= |H| + sum of (|T| - 1) - (k + 1) / 2`.

/// The bit of a label that puts its node in the handle. The others number its tooth, from 1.
pub const HANDLE: u8 = 0x80;
pub const MAX_TEETH: usize = HANDLE as usize - 1;

/// How often the left-hand side counts the edge between two nodes with these labels.
#[inline]
pub fn coefficient(a: u8, b: u8) -> u8 {
    (a & b) / HANDLE + u8::from((a & !HANDLE != 0) & ((a ^ b) & !HANDLE == 0))
}

/// The right-hand side, or `None` if the labels are no such inequality. Every cut passes through
/// here, so a mistake in finding them cannot make a bound false.
pub fn limit(labels: &[u8]) -> Option<i32> {
    let mut sides_of_tooth = [0_u8; MAX_TEETH + 1];
    let (mut in_handle, mut in_teeth) = (0, 0);
    for &label in labels {
        sides_of_tooth[usize::from(label & !HANDLE)] |= 1 << (label / HANDLE);
        in_handle += i32::from(label / HANDLE);
        in_teeth += i32::from(label & !HANDLE != 0);
    }
    let count =
        |wanted: fn(u8) -> bool| sides_of_tooth[1..].iter().filter(|&&it| wanted(it)).count();
    let teeth = count(|sides| sides != 0) as i32;
    if teeth == 0 {
        return (1..labels.len() as i32).contains(&in_handle).then_some(in_handle - 1);
    }
    let is_comb = teeth >= 3 && teeth % 2 == 1 && count(|sides| sides == 0b11) as i32 == teeth;
    is_comb.then_some(in_handle + in_teeth - teeth - (teeth + 1) / 2)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::Rng;

    /// The greatest left-hand side over all cycles that go on from this path.
    fn greatest(labels: &mut [u8], placed: usize) -> i32 {
        let last = labels[placed - 1];
        let onward = (placed..labels.len()).map(|next| {
            labels.swap(placed, next);
            let side = i32::from(coefficient(last, labels[placed])) + greatest(labels, placed + 1);
            labels.swap(placed, next);
            side
        });
        onward.max().unwrap_or(coefficient(last, labels[0]).into())
    }

    #[test]
    fn whatever_labels_are_accepted_hold_for_every_cycle_and_are_tight() {
        let (mut rng, mut combs) = (Rng::new(3), 0);
        for round in 0..4000 {
            let teeth = if round % 100 == 0 { 1 } else { 4 };
            let mut labels = [0; 8].map(|_| (rng.below(2) as u8 * HANDLE) | rng.below(teeth) as u8);
            if let Some(limit) = limit(&labels) {
                assert_eq!(greatest(&mut labels, 1), limit, "{labels:?}");
                combs += usize::from(teeth > 1);
            }
        }
        assert!(combs > 100);
    }
}
