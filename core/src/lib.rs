//! Exact answers to movement questions on square grids.

#![forbid(unsafe_code)]
#![warn(missing_docs)]
#![cfg_attr(not(test), warn(clippy::disallowed_methods, clippy::disallowed_macros))]

mod base;
mod grid;
mod piece;
mod query;
mod route;
mod search;
mod tour;

pub use base::{Error, ErrorKind, NoProgress, Point, Progress, Rect, Result, Sink, limits};
pub use grid::{Access, Corners, Grid, Wormhole};
pub use piece::{Piece, knight_distance};
pub use query::{Search, piece_tour, quick_knight};
pub use route::Route;
pub use search::{Arrival, Direction, Journey, PathOptions, Step};
pub use tour::{TourCandidate, TourEvent, TourMethod, TourShape, format_tour};
