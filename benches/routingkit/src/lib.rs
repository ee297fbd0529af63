//! RoutingKit's customizable contraction hierarchy behind three C functions. Nothing is ever freed:
//! the benchmark gives each map a process of its own.

#![allow(clippy::disallowed_methods)]

use routingkit_cch::{CCH, CCHMetric, CCHQuery, compute_order_inertial};
use std::slice::{from_raw_parts, from_raw_parts_mut};

#[repr(C)]
pub struct Graph {
    vertex_count: usize,
    arc_count: usize,
    xs: *const f32,
    ys: *const f32,
    tails: *const u32,
    heads: *const u32,
    weights: *const u32,
}

/// Orders the vertices by inertial flow.
///
/// # Safety
/// The graph's arrays are as long as it says, and `order` has room for every vertex.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn routingkit_order(graph: &Graph, order: *mut u32) {
    // SAFETY: the caller's promise.
    unsafe {
        let [tails, heads] =
            [graph.tails, graph.heads].map(|at| from_raw_parts(at, graph.arc_count));
        let [xs, ys] = [graph.xs, graph.ys].map(|at| from_raw_parts(at, graph.vertex_count));
        let found = compute_order_inertial(graph.vertex_count as u32, tails, heads, ys, xs);
        from_raw_parts_mut(order, graph.vertex_count).copy_from_slice(&found);
    }
}

/// Contracts and customizes.
///
/// # Safety
/// The graph's arrays are as long as it says, and `order` holds every vertex.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn routingkit_build(
    graph: &Graph,
    order: *const u32,
) -> Box<CCHQuery<'static>> {
    // SAFETY: the caller's promise.
    let (order, [tails, heads, weights]) = unsafe {
        let arcs = [graph.tails, graph.heads, graph.weights];
        (
            from_raw_parts(order, graph.vertex_count),
            arcs.map(|at| from_raw_parts(at, graph.arc_count)),
        )
    };
    let hierarchy = Box::leak(Box::new(CCH::new(order, tails, heads, |_| {}, false)));
    let metric = Box::leak(Box::new(CCHMetric::new(hierarchy, weights.to_vec())));
    Box::new(CCHQuery::new(metric))
}

/// Finds the whole path, and gives its cost.
#[unsafe(no_mangle)]
pub extern "C" fn routingkit_path(query: &mut CCHQuery<'static>, start: u32, end: u32) -> u32 {
    query.add_source(start, 0);
    query.add_target(end, 0);
    let found = query.run();
    std::hint::black_box(found.node_path());
    found.distance().unwrap_or(u32::MAX)
}
