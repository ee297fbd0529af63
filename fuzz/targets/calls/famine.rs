//! An allocator hook that runs out on demand. The fuzz target's own memory comes through it too.

use crate::abi::{Allocator, OK, Status, lg_set_allocator};
use std::alloc::{GlobalAlloc, Layout, System};
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::{panic, ptr};

static GRANTS_LEFT: AtomicUsize = AtomicUsize::new(usize::MAX);

extern "C" fn allocate(_: usize, size: usize, alignment: usize) -> *mut u8 {
    if GRANTS_LEFT.fetch_update(Relaxed, Relaxed, |left| left.checked_sub(1)).is_err() {
        return ptr::null_mut();
    }
    // SAFETY: the library asks for no empty block.
    unsafe { System.alloc(Layout::from_size_align(size, alignment).unwrap()) }
}

unsafe extern "C" fn release(_: usize, block: *mut u8, size: usize, alignment: usize) {
    // SAFETY: with the hook or before it, every block came from `System`.
    unsafe { System.dealloc(block, Layout::from_size_align(size, alignment).unwrap()) }
}

pub fn install() {
    // The library's first call silences panics, and here it shares the fuzzer's hook.
    let fuzzers_hook = panic::take_hook();
    // SAFETY: no other call is running.
    assert_eq!(unsafe { lg_set_allocator(&Allocator { allocate, release, context: 0 }) }, OK);
    panic::set_hook(Box::new(move |panic| {
        GRANTS_LEFT.store(usize::MAX, Relaxed);
        fuzzers_hook(panic);
    }));
}

/// Makes a call that is granted only so many allocations.
pub fn starve(grants: usize, call: impl FnOnce() -> Status) -> Status {
    GRANTS_LEFT.store(grants, Relaxed);
    let status = call();
    GRANTS_LEFT.store(usize::MAX, Relaxed);
    status
}
