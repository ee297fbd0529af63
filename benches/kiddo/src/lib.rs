//! kiddo behind three C functions, so that it is called just as leapgrid is.

#![allow(clippy::disallowed_methods)]

use kiddo::{Chebyshev, ImmutableKdTree};

type Tree = ImmutableKdTree<f32, 2>;

/// # Safety
/// `points` holds `count` points.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn kiddo_build(points: *const [f32; 2], count: usize) -> Box<Tree> {
    // SAFETY: the caller's promise.
    let points = unsafe { std::slice::from_raw_parts(points, count) };
    Box::new(Tree::new_from_slice(points).expect("kiddo builds a tree"))
}

#[unsafe(no_mangle)]
pub extern "C" fn kiddo_nearest(tree: &Tree, x: f32, y: f32) -> f32 {
    tree.query(&[x, y]).nearest_one::<Chebyshev<f32>>().execute().distance
}

#[unsafe(no_mangle)]
pub extern "C" fn kiddo_free(_tree: Box<Tree>) {}
