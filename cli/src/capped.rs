//! A bound on lists of steps. A few characters on the command line can ask for billions.

use crate::failure::{Failure, Result};
use leapgrid_core::{Error, ErrorKind, Sink, Step};

/// The most steps or squares that a command lists: under 1 GiB of them.
pub const MAX_LISTED: usize = 1 << 25;

pub struct Capped {
    steps: Vec<Step>,
    limit: usize,
}

impl Capped {
    /// Runs a query that lists steps. `None` means that it has more than `limit`.
    pub fn list<T>(
        limit: usize,
        query: impl FnOnce(&mut Self) -> Result<T, Error>,
    ) -> Result<Option<(T, Vec<Step>)>, Error> {
        let mut sink = Self { steps: Vec::new(), limit };
        match query(&mut sink) {
            Err(error) if error.kind() == ErrorKind::BufferTooSmall => Ok(None),
            outcome => Ok(Some((outcome?, sink.steps))),
        }
    }
}

impl Sink<Step> for Capped {
    fn limit(&self) -> usize {
        self.limit
    }

    fn begin(&mut self, count: usize) -> Result<(), Error> {
        if count > self.limit {
            return Err(Error::new(ErrorKind::BufferTooSmall, c"the answer is too long to list"));
        }
        self.steps.begin(count)
    }

    fn append(&mut self, steps: impl ExactSizeIterator<Item = Step>) {
        Sink::append(&mut self.steps, steps);
    }

    fn written(&mut self) -> &mut [Step] {
        &mut self.steps
    }
}

pub fn too_long(advice: &str) -> Failure {
    Failure::error(format!("the answer has over {MAX_LISTED} squares to list; {advice}"))
}
