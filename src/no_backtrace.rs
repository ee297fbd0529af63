//! Leaves out the standard library's backtrace printer, an eighth of the library. The panic hook is
//! silent, so it never runs, but it is reachable. With the stack walk defined as doing nothing,
//! link-time optimisation drops the printer and its DWARF reader.
//!
//! The symbol is hidden in the shared library and local in the sealed archive. In Cargo's own archive
//! it is weak, and would empty the backtraces of a program that links that without sealing it.

std::arch::global_asm!(".hidden _Unwind_Backtrace");

#[unsafe(no_mangle)]
extern "C" fn _Unwind_Backtrace(_visit: *const (), _context: *const ()) -> i32 {
    const END_OF_STACK: i32 = 5;
    // SAFETY: a directive, and no instruction.
    unsafe { std::arch::asm!(".weak _Unwind_Backtrace", options(nomem, nostack, preserves_flags)) };
    END_OF_STACK
}
