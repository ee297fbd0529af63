//! The public [`Search`]: it owns scratch memory and settings, and picks the solver for a query.

mod route;
mod tour;

pub use route::quick_knight;
pub use tour::piece_tour;

mod ways;

use crate::base::{Lazy, Meter, NoProgress, Point, Progress, Result};
use crate::grid::Blockers;
use crate::tour::Tours;
use std::fmt;

/// One thread's scratch memory and settings, for use with any grid.
///
/// A new search costs nothing to make, and a query repeated on a used one allocates nothing. Both
/// give the same answers.
#[derive(Default)]
pub struct Search<P = NoProgress> {
    seed: u64,
    effort: u64,
    progress: P,
    blockers: Blockers,
    memory: Memory,
}

/// Each family of solvers' scratch memory.
#[derive(Default)]
struct Memory {
    tours: Lazy<Tours>,
    ways: Lazy<crate::search::Scratch>,
    routes: Lazy<crate::route::Router>,
}

/// What one query works with. It is not generic, so the solvers are compiled once.
struct Query<'a> {
    seed: u64,
    meter: Meter<'a>,
    blockers: &'a Blockers,
    memory: &'a mut Memory,
}

impl Search {
    /// A search with the default settings.
    pub fn new() -> Self {
        Self::default()
    }
}

impl<P: Progress> Search<P> {
    /// The same search, reporting to `progress` during long queries.
    pub fn with_progress<Q: Progress>(self, progress: Q) -> Search<Q> {
        let Self { seed, effort, blockers, memory, .. } = self;
        Search { seed, effort, progress, blockers, memory }
    }

    /// What hears of progress.
    pub fn progress_mut(&mut self) -> &mut P {
        &mut self.progress
    }

    /// Varies tours and routes. The default is 0.
    pub fn set_seed(&mut self, seed: u64) {
        self.seed = seed;
    }

    /// Sets the work units, of roughly 10 ns each, that a query may spend. 0 is the default: no
    /// limit, but for routes and tours an amount that grows with the input.
    pub fn set_effort(&mut self, units: u64) {
        self.effort = units;
    }

    /// Replaces the squares, such as other units, that no leap or jump may land on.
    ///
    /// A query's own start and a field's goals are never blocked. Blockers are not walls to the
    /// corner rule, and those off the board are ignored.
    pub fn set_blockers(&mut self, squares: &[Point]) -> Result<()> {
        self.blockers.replace(squares)
    }

    #[inline]
    fn query(&mut self) -> Query<'_> {
        Query {
            seed: self.seed,
            meter: Meter::new(self.effort, &mut self.progress),
            blockers: &self.blockers,
            memory: &mut self.memory,
        }
    }
}

impl<P> fmt::Debug for Search<P> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut fields = formatter.debug_struct("Search");
        fields.field("seed", &self.seed).field("effort", &self.effort).finish_non_exhaustive()
    }
}
