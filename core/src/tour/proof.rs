//! The reasons why a tour cannot exist, and the tests for those that need no search.

use super::task::{Survey, Task, colour};
use crate::base::{Error, ErrorKind, Point, Result};
use std::ffi::CStr;

const fn proof(reason: &'static CStr) -> Error {
    Error::new(ErrorKind::NoTour, reason)
}

const TOO_FEW: Error = proof(c"too few squares: a closed tour takes at least two");
pub(super) const NO_SQUARES: Error = proof(c"too few squares: no square is free");
pub(super) const CLUE_ON_HOLE: Error = proof(c"clues: one is on a wall or a blocker");
pub(super) const CLUE_TOO_HIGH: Error = proof(c"clues: one is past the number of squares");
pub(super) const CLUES_AT_ODDS: Error = proof(c"clues: some are at odds with each other");
pub(super) const CLUES_UNMET: Error =
    proof(c"clues: what follows from them leaves some square no number or too few leaps");
pub(super) const CLUE_COLOURS: Error =
    proof(c"colour count: every leap changes colour, and a clue is on the wrong one");
pub(super) const DISCONNECTED: Error =
    proof(c"connectivity: the piece cannot get from some squares to the others");
const UNEVEN_COLOURS: Error =
    proof(c"colour count: every leap changes colour, and one colour has too many squares");
const WRONG_COLOUR: Error =
    proof(c"colour count: every leap changes colour, and the start is on the rarer one");
pub(super) const DEAD_ENDS: Error =
    proof(c"degrees: more squares have only one move than the tour has ends for");
pub(super) const NO_COVER: Error =
    proof(c"no cover: some squares have too few neighbours between them to be entered and left");
pub(super) const FORCED_LEAPS: Error =
    proof(c"forced leaps: those that every tour must make strand a square or close a short cycle");
pub(super) const BOTTLENECK: Error =
    proof(c"bottleneck: the leaps that a tour could use leave a part that it cannot pass through");
pub(super) const PARITY: Error =
    proof(c"parity: a tour would have to enter some part more often than it leaves it");
pub(super) const WEIGHTED_COUNT: Error =
    proof(c"weighted count: any leaps that join all the squares use some of them too often");
pub(super) const TOUGHNESS: Error =
    proof(c"toughness: without some squares, the rest fall into more parts than those could join");
pub(super) const NO_PASSAGE: Error =
    proof(c"frontier count: no way across some line of the board can be carried on");
pub(super) const EXHAUSTED: Error = proof(c"exhaustive search: every choice of leaps fails");

/// The proofs that take no time. Returns the colour that a tour must start on, if there is one.
pub(super) fn check_counts(task: &Task, survey: &Survey) -> Result<Option<bool>> {
    if task.is_closed && survey.squares < 2 {
        return Err(TOO_FEW);
    }
    // On a small board a walk of the graph finds this out soon enough.
    let is_large_and_empty = survey.holes.is_none() && survey.squares > 1024;
    if is_large_and_empty
        && task.has_only_fitting_leaps()
        && keeps_to_a_lattice(task.fitting_leaps())
    {
        return Err(DISCONNECTED);
    }
    if survey.surplus == 0 || !task.is_two_coloured() {
        return Ok(None);
    }
    let majority = survey.surplus > 0;
    if task.is_closed || survey.surplus.abs() > 1 {
        Err(UNEVEN_COLOURS)
    } else if task.opening.first().is_some_and(|&start| colour(start) != majority) {
        Err(WRONG_COLOUR)
    } else {
        Ok(Some(majority))
    }
}

/// Whether the piece can never reach an adjacent square: it keeps to one colour, or all its leaps
/// have an odd factor in common.
fn keeps_to_a_lattice(leaps: impl Iterator<Item = Point> + Clone) -> bool {
    let divides_all =
        |factor| leaps.clone().all(|leap| leap.x % factor == 0 && leap.y % factor == 0);
    !leaps.clone().any(colour) || [3, 5, 7, 11, 13].into_iter().any(divides_all)
}
