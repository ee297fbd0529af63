//! Loads that several vector kernels share.

use fearless_simd::prelude::*;
use fearless_simd::{u8x16, u16x16};

/// The first sixteen bytes, a lane each.
#[inline(always)]
pub(crate) fn widen_bytes<S: Simd>(simd: S, bytes: &[u8]) -> u16x16<S> {
    let (low, high) = simd.widen_u8x16(u8x16::from_slice(simd, &bytes[..16]));
    simd.combine_u16x8(low, high)
}
