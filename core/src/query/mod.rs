//! The public [`Search`]: it owns scratch memory and settings, and hands a query to its solvers.

mod distances;
mod paths;
mod prepare;
mod resume;
mod route;
mod tour;

pub use route::quick_knight;
pub use tour::piece_tour;

use crate::base::{Lazy, Meter, NoProgress, Point, Progress, Result};
use crate::graph::{Mark, Marks, MoveGraph};
use crate::grid::Grid;
use crate::search::{Pathfinder, Planner, Solvers};
use crate::tour::Tours;
use std::fmt;
use std::ops::{Deref, DerefMut};

/// One thread's scratch memory and settings, for use with any grid.
///
/// A new search costs nothing to make, and a query repeated on a used one allocates nothing. Both
/// give the same answers.
#[derive(Default)]
pub struct Search<P = NoProgress> {
    seed: u64,
    effort: u64,
    progress: P,
    marks: Marks,
    planner: Planner,
    spent: u64,
    queries: u32,
    bookmark: resume::Bookmark,
    memory: Memory,
}

/// Each family of solvers' scratch memory.
#[derive(Default)]
struct Memory {
    tours: Lazy<Tours>,
    paths: Lazy<crate::search::Scratch>,
    groups: Lazy<distances::Groups>,
    routes: Lazy<crate::route::Router>,
}

/// What one query works with. It is not generic, so the solvers are compiled once.
struct Query<'a> {
    seed: u64,
    meter: Account<'a>,
    marks: &'a mut Marks,
    planner: &'a mut Planner,
    memory: &'a mut Memory,
}

impl<'m> Query<'m> {
    /// See [`Pathfinder::new`].
    #[inline]
    fn pathfinder<'a>(
        &'a mut self,
        grid: &'a Grid,
        start: Option<Point>,
        seeks_goals: bool,
    ) -> Result<Pathfinder<'a, 'm>> {
        Pathfinder::new(
            grid,
            self.marks,
            (start, seeks_goals),
            self.planner,
            &mut self.memory.paths,
            &mut self.meter,
        )
    }
}

/// A meter that leaves what it has spent with the search, however the query ends.
struct Account<'a> {
    meter: Meter<'a>,
    spent: &'a mut u64,
}

impl<'a> Deref for Account<'a> {
    type Target = Meter<'a>;

    #[inline]
    fn deref(&self) -> &Meter<'a> {
        &self.meter
    }
}

impl DerefMut for Account<'_> {
    #[inline]
    fn deref_mut(&mut self) -> &mut Self::Target {
        &mut self.meter
    }
}

impl Drop for Account<'_> {
    #[inline]
    fn drop(&mut self) {
        *self.spent = self.meter.spent();
    }
}

/// The move graph under a search's marks, none of them lifted.
fn marked_graph<'a>(
    grid: &'a Grid,
    marks: &'a mut Marks,
    meter: &mut Meter,
) -> Result<MoveGraph<'a>> {
    Ok(grid.bare_graph()?.with_marks(grid.overlay(marks, None, false, meter)?))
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
        let Self { seed, effort, marks, planner, spent, queries, bookmark, memory, .. } = self;
        Search { seed, effort, progress, marks, planner, spent, queries, bookmark, memory }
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
        self.marks.set_blockers(squares).map(|()| self.bookmark.forget())
    }

    /// Replaces all marks, which add to the blockers. Several on one square join their flags and add
    /// their tolls, up to [`MAX_TOLL`](crate::limits::MAX_TOLL). Those off the board are ignored.
    ///
    /// ```
    /// # use leapgrid_core::*;
    /// let grid = Grid::new(Piece::KING, Some(Rect::of_size(5, 1)?))?;
    /// let (mut search, mut squares) = (Search::new(), Vec::new());
    /// search.set_marks(&[Mark { at: Point::new(1, 0), toll: 0, flags: Mark::PASS_ONLY }])?;
    /// search.range(&grid, Point::ORIGIN, 3, &mut squares)?;
    /// assert_eq!(squares.iter().map(|step| step.at.x).collect::<Vec<_>>(), [0, 2, 3]);
    /// # Ok::<(), Error>(())
    /// ```
    pub fn set_marks(&mut self, marks: &[Mark]) -> Result<()> {
        self.marks.set(marks).map(|()| self.bookmark.forget())
    }

    /// Replaces the marks of the named squares alone, in time for those. No flags and no toll
    /// clears one.
    pub fn update_marks(&mut self, marks: &[Mark]) -> Result<()> {
        self.marks.update(marks).map(|()| self.bookmark.forget())
    }

    /// The effort that the last query spent, so that several can share a frame's budget.
    pub fn spent(&self) -> u64 {
        self.spent
    }

    /// A count of the queries that have begun, which wraps round.
    #[doc(hidden)]
    #[inline]
    pub fn queries(&self) -> u32 {
        self.queries
    }

    /// Notes a query that was refused before it got here.
    #[doc(hidden)]
    pub fn note_refusal(&mut self) {
        drop(self.query());
    }

    /// Keeps to these solvers and the general search.
    #[doc(hidden)]
    pub fn allow_solvers(&mut self, solvers: Solvers) {
        self.planner.allowed = solvers;
        self.bookmark.forget();
    }

    /// The solver that the last query about ways used last.
    #[doc(hidden)]
    pub fn last_solver(&self) -> Solvers {
        self.planner.last
    }

    #[inline]
    fn query(&mut self) -> Query<'_> {
        self.bookmark.forget();
        self.queries = self.queries.wrapping_add(1);
        Query {
            seed: self.seed,
            meter: Account {
                meter: Meter::new(self.effort, &mut self.progress),
                spent: &mut self.spent,
            },
            marks: &mut self.marks,
            planner: &mut self.planner,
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
