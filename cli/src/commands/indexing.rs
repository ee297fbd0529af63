//! Prepares the grid when a sample of a command's queries shows that all of them would gain.
//!
//! The choice counts work units, not time, so it is the same on every machine.

use crate::args::Prepare;
use crate::board::Board;
use crate::failure::Result;
use crate::memory;
use crate::watch::Searcher;
use leapgrid_core::limits::MAX_SEARCHED_TARGETS;
use leapgrid_core::{ErrorKind, Point};

const MOST_BYTES: u64 = 1 << 30;
/// What building takes for each square of a map with hills, which is near the most.
const BUILD_UNITS: u64 = 150;
/// What an indexed cost takes, and an indexed path.
const COST_UNITS: u64 = 1_500;
const PATH_UNITS: u64 = 5_000;
const SAMPLES: usize = 8;
/// With fewer queries, the sample would be much of the work.
const FEWEST_QUERIES: usize = 4 * SAMPLES;

/// Before a path between each pair. Tells whether the library was asked to prepare.
pub fn for_paths(
    pairs: &[(Point, Point)],
    when: Prepare,
    board: &mut Board,
    searcher: &mut Searcher,
) -> Result<bool> {
    let mut saving = 0;
    if when == Prepare::Auto && pairs.len() >= FEWEST_QUERIES {
        let stride = pairs.len() / SAMPLES;
        let mut units = 0;
        for &(start, end) in pairs.iter().skip(stride / 2).step_by(stride).take(SAMPLES) {
            units += units_of(&[start], &[end], board, searcher)?;
        }
        saving =
            (units / SAMPLES as u64).saturating_sub(PATH_UNITS).saturating_mul(pairs.len() as u64);
    }
    prepare(when, saving, board, searcher)
}

/// Before a route, which needs the cost from each target to half of the others.
pub fn for_route(
    start: Point,
    targets: &[Point],
    when: Prepare,
    board: &mut Board,
    searcher: &mut Searcher,
) -> Result<bool> {
    let (mut saving, count) = (0, targets.len());
    let is_searched =
        board.has_terrain() && (FEWEST_QUERIES..=MAX_SEARCHED_TARGETS).contains(&count);
    if when == Prepare::Auto && is_searched {
        let half = &targets[count / 2..];
        let units = units_of(&vec![start; half.len()], half, board, searcher)?;
        saving = units.saturating_sub(COST_UNITS * half.len() as u64).saturating_mul(count as u64);
    }
    prepare(when, saving, board, searcher)
}

fn units_of(
    starts: &[Point],
    ends: &[Point],
    board: &Board,
    searcher: &mut Searcher,
) -> Result<u64> {
    searcher.ask(|search| {
        search.distances(&board.grid, starts, ends, &mut Vec::new()).map(|()| search.spent())
    })
}

fn prepare(when: Prepare, saving: u64, board: &mut Board, searcher: &mut Searcher) -> Result<bool> {
    let area = board.grid.bounds().map_or(u64::MAX, |bounds| bounds.area());
    if when == Prepare::Never
        || (when == Prepare::Auto && saving <= area.saturating_mul(BUILD_UNITS))
    {
        return Ok(false);
    }
    searcher.ask(|search| match memory::optional(|| search.prepare(&mut board.grid, MOST_BYTES)) {
        // The queries do without.
        Err(error) if error.kind() == ErrorKind::OutOfMemory => Ok(false),
        outcome => outcome.map(|()| true),
    })
}
