//! Another Rust static library, which beside.c links together with leapgrid.

/// Allocates, panics and recovers, so that it needs all of its own runtime.
#[unsafe(no_mangle)]
pub extern "C" fn neighbour_recovers() -> i32 {
    std::panic::catch_unwind(|| panic!("{}", ["its own", "panic message"].join(" ")))
        .is_err()
        .into()
}
