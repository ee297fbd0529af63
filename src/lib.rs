//! The C ABI of leapgrid: checks pointers, calls the core, maps errors and catches panics.
//!
//! The comments on exported items become `include/leapgrid.h`, whose opening rules are the safety
//! contract of every function. Constants are literals because cbindgen cannot see into the core.

#![allow(non_camel_case_types, clippy::missing_safety_doc)]
#![warn(clippy::disallowed_methods, clippy::disallowed_macros)]

mod boundary;
mod guard;
/// cbindgen:ignore
#[cfg(all(
    target_os = "linux",
    any(target_arch = "x86_64", target_arch = "aarch64"),
    not(debug_assertions)
))]
mod no_backtrace;
mod reserve;

// The header follows this order.
mod status;

mod values;

mod memory;

mod search;

mod marks;

mod grid;

mod edges;

mod wormholes;

mod save;

mod prepare;

mod paths;

mod fields;

mod route;

mod tour;
