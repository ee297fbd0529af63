//! Keeps a panic from reaching the host, or its standard error.

use crate::status::{LG_INTERNAL_ERROR, LG_OK, Outcome, lg_status};
use std::panic::{self, AssertUnwindSafe};
use std::sync::Once;

/// Runs the body of an export.
#[inline]
pub(crate) fn guard(body: impl FnOnce() -> Outcome) -> lg_status {
    catch(body).map_or_else(|not_ok| not_ok.status, |()| LG_OK)
}

/// Turns a panic into `LG_INTERNAL_ERROR`.
#[inline]
pub(crate) fn catch(body: impl FnOnce() -> Outcome) -> Outcome {
    // The library has a standard library of its own, so this hook is not the host's.
    static SILENCE: Once = Once::new();
    #[allow(clippy::disallowed_methods, reason = "boxing an empty closure allocates nothing")]
    SILENCE.call_once(|| panic::set_hook(Box::new(|_| {})));
    panic::catch_unwind(AssertUnwindSafe(body)).unwrap_or(Err(LG_INTERNAL_ERROR.into()))
}
