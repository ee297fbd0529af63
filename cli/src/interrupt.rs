//! Ctrl-C as a request for the best answer so far.

use signal_hook::consts::SIGINT;
use signal_hook::flag;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::thread;
use std::time::Duration;

/// One key press may come as several signals, through a wrapper and through the process group.
const ECHO: Duration = Duration::from_millis(250);

/// While this lives, Ctrl-C is only noted. Afterwards it ends the program again.
pub struct Interrupt {
    has_come: Arc<AtomicBool>,
    is_fatal: Arc<AtomicBool>,
}

impl Interrupt {
    /// Where the signal cannot be caught, it just keeps its usual effect.
    pub fn catch() -> Self {
        let caught = Self { has_come: Arc::default(), is_fatal: Arc::default() };
        _ = flag::register_conditional_default(SIGINT, caught.is_fatal.clone())
            .and_then(|_| flag::register(SIGINT, caught.has_come.clone()));
        caught
    }

    pub fn has_come(&self) -> bool {
        self.has_come.load(SeqCst)
    }
}

impl Drop for Interrupt {
    fn drop(&mut self) {
        let is_fatal = self.is_fatal.clone();
        let after_echo = move || {
            thread::sleep(ECHO);
            is_fatal.store(true, SeqCst);
        };
        if !self.has_come() || thread::Builder::new().spawn(after_echo).is_err() {
            self.is_fatal.store(true, SeqCst);
        }
    }
}
