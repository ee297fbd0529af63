//! What the solvers ask of a board on which no leg has to be searched.

use crate::base::Point;

/// A symmetric distance that obeys the triangle inequality, between points that all reach each
/// other. It is below 2^36.
pub trait DistanceFormula {
    fn distance(&self, a: Point, b: Point) -> u64;

    /// No two points that are at least this many columns and rows apart are nearer than this.
    fn at_least(&self, columns: u32, rows: u32) -> u64;
}
