//! What every other module stands on: values, errors, limits, memory, effort and output.

mod error;
mod geometry;
mod grow;
pub mod limits;
mod meter;
mod rng;
mod sink;

pub use error::{Error, ErrorKind, Result};
pub use geometry::{Point, Rect};
pub(crate) use grow::{Grow, Heap, try_copy};
pub(crate) use meter::Meter;
pub use meter::{NoProgress, Progress};
pub(crate) use rng::{Rng, mix};
pub use sink::Sink;
