//! Exact answers to movement questions on grids, for any leaping piece.
//!
//! A [`Grid`] is one [`Piece`] on one board, with terrain and [`Wormhole`]s. A [`Search`] holds one
//! thread's scratch memory and settings, and asks the questions: [paths](Search::path),
//! [ranges](Search::range), [fields](Search::field), [routes](Search::route) through many targets
//! and [tours](Search::tour) of every square. [`quick_knight`] and [`piece_tour`] need neither.
//!
//! ```
//! use leapgrid_core::{ErrorKind, Grid, Piece, Point, Rect, Search};
//!
//! let grid = Grid::new(Piece::KNIGHT, Some(Rect::of_size(3, 3)?))?;
//! let mut search = Search::new();
//! assert_eq!(search.journey(&grid, Point::ORIGIN, Point::new(2, 2))?.distance, 4);
//!
//! let to_the_centre = search.journey(&grid, Point::ORIGIN, Point::new(1, 1));
//! assert_eq!(to_the_centre.unwrap_err().kind(), ErrorKind::Unreachable);
//! # Ok::<(), leapgrid_core::Error>(())
//! ```
//!
//! Whatever has no answer is an [`Error`]: bad input, a refused allocation, spent effort, or a
//! proof that there is no way. Answers of many items go to a [`Sink`], such as a `Vec`. Within a
//! version, the same input, seed and effort give the same answer on every platform.

#![forbid(unsafe_code)]
#![warn(missing_docs)]
#![cfg_attr(not(test), warn(clippy::disallowed_methods, clippy::disallowed_macros))]

mod base;
mod derived;
mod graph;
mod grid;
mod index;
mod map;
mod piece;
mod query;
mod route;
mod search;
mod tour;

pub use base::{Error, ErrorKind, NoProgress, Point, Progress, Rect, Result, Sink, limits};
pub use graph::{Corners, Mark};
pub use grid::Grid;
pub use map::{Access, Edge, Wormhole, Wrap};
pub use piece::{Layout, Move, MoveKind, Piece, knight_distance};
pub use query::{Search, piece_tour, quick_knight};
pub use route::Route;
pub use search::{Arrival, Direction, FieldOptions, Goal, Journey, PathOptions, Solvers, Step};
pub use tour::{
    Clue, TourCandidate, TourCount, TourEvent, TourMethod, TourOptions, TourShape, format_tour,
};
