//! Hamiltonian paths and cycles, proofs that there is none, and the text table.
//!
//! [`Tours::find`] checks the [`task`] and tries each [`proof`] that takes no time. The [`finder`]
//! then stitches a large board from tiles ([`stitch`]). The tiles, and every board that cannot be
//! stitched, go to the [`solver`], which builds their [`graph`] and tries [`warnsdorff`]. If that
//! fails, a [`portfolio`] of two methods takes over:
//!
//! - a [`cover`] by cycles is begun by a [`greedy`] pass, completed by [`pairing`] and made one tour by
//!   [`merge`];
//! - the [`exact`] search finds a tour or proves that there is none.
//!
//! A tour that was found can be mixed by [`shuffle`]. Listing and counting tours, and the puzzles
//! whose [`clues`] say when squares are visited, build on all this.

mod augment;
mod backbite;
mod clues;
mod connectivity;
mod context;
mod cover;
mod exact;
mod finder;
mod graph;
mod greedy;
mod mailbox;
mod merge;
mod move_lists;
mod observer;
mod pairing;
mod patching;
mod portfolio;
mod proof;
mod shuffle;
mod solver;
mod square_set;
mod stitch;
mod subtours;
mod table;
mod task;
#[cfg(test)]
mod tests;
mod warnsdorff;

pub use clues::{Clue, TourCount};
pub(crate) use observer::Observer;
pub use observer::{TourCandidate, TourEvent, TourMethod};
pub use table::format_tour;

use crate::base::{Lazy, Meter, Pace, Point, Result, Rng, Sink};
use crate::graph::MoveGraph;
use clues::{Puzzles, Question};
use finder::{Finder, Job, prepare};
use square_set::SquareSet;
use task::Task;

/// The default effort: so many steps, and so many more for each square.
const BASE_EFFORT: u64 = 300_000_000;
const EFFORT_PER_SQUARE: u64 = 500;

/// Whether a tour must come back to its start.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum TourShape {
    /// The tour may end anywhere.
    #[default]
    Open,
    /// The last square is one leap from the first, which takes at least two squares.
    Closed,
}

/// The kind of tour that is wanted. The default is an open one, found the quickest way.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct TourOptions {
    shape: TourShape,
    is_shuffled: bool,
}

impl TourOptions {
    /// Whether the tour must come back to its start.
    #[must_use]
    pub const fn shape(self, shape: TourShape) -> Self {
        Self { shape, ..self }
    }

    /// Mixes the tour well, so that seeds give varied, irregular ones.
    #[must_use]
    #[doc(alias = "random")]
    pub const fn shuffled(self, is_shuffled: bool) -> Self {
        Self { is_shuffled, ..self }
    }

    fn is_closed(self) -> bool {
        self.shape == TourShape::Closed
    }
}

impl From<TourShape> for TourOptions {
    fn from(shape: TourShape) -> Self {
        Self::default().shape(shape)
    }
}

/// The board and the settings of a query.
#[derive(Clone, Copy)]
pub(crate) struct Request<'a> {
    pub board: MoveGraph<'a>,
    pub options: TourOptions,
    pub seed: u64,
}

/// The scratch memory of tours.
#[derive(Debug, Default)]
pub(crate) struct Tours {
    seen: SquareSet,
    finder: Finder,
    puzzles: Lazy<Puzzles>,
}

impl Tours {
    /// One tour that begins with the opening.
    pub fn find(
        &mut self,
        Request { board, options, seed }: Request,
        opening: &[Point],
        path: &mut impl Sink<Point>,
        observer: &mut Observer,
        meter: &mut Meter,
    ) -> Result<()> {
        let start = opening.first().filter(|&&start| board.bounds().contains(start));
        let board = &start.map_or(board, |&start| board.sparing(start));
        let mut task = Task { opening, ..Task::new(board, options.is_closed())? };
        allow_default_effort(&task, meter);
        task.check_opening(&mut self.seen, meter)?;
        let survey = task.survey(meter)?;
        path.begin(survey.squares)?;
        prepare(&mut task, &survey)?;
        if survey.squares == 0 {
            return Ok(());
        }
        let job = Job { task, survey, is_shuffled: options.is_shuffled };
        self.finder.write(&job, path, &mut Rng::new(seed), observer, meter)
    }

    /// Up to `limit` tours that meet the clues, and those of them that fit in `room` squares.
    pub fn find_all(
        &mut self,
        Request { board, options, seed }: Request,
        clues: &[Clue],
        limit: u64,
        room: usize,
        meter: &mut Meter,
    ) -> Result<(TourCount, &[Point])> {
        let task = Task::new(&board, options.is_closed())?;
        allow_default_effort(&task, meter);
        let question = Question { clues, is_shuffled: options.is_shuffled, limit, room };
        let puzzles = self.puzzles.get()?;
        let count = puzzles.find(task, question, &mut self.finder, &mut Rng::new(seed), meter)?;
        Ok((count, puzzles.tours()))
    }
}

fn allow_default_effort(task: &Task, meter: &mut Meter) {
    meter.set_pace(Pace::TOUR);
    meter.allow_by_default(BASE_EFFORT + EFFORT_PER_SQUARE * task.window.area());
}
