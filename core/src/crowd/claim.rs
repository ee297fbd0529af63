//! When a unit claims the right of way.
//!
//! A push moves a unit by one step, which is often too little to clear a large unit's place, or for
//! a large unit to step aside. Such units would jam, or shove each other to and fro for ever. So the
//! one that is held up makes a claim, and the others leave its [lane](super::lanes).

use super::collisions::Reservations;
use super::lanes::occupants;
use super::member::Member;
use super::scene::Scene;

/// Two units are jammed once neither has made progress for so many ticks.
const JAMMED_TICKS: u32 = 12;
/// A throng that still moves sorts itself out, and lanes would only hold it up. So a claim waits until
/// no unit within so many squares has lately made progress, or until the jam has lasted very long.
const NEARBY: u32 = 12;
const LATELY: u32 = 4;
const LONG_JAM: u32 = 512;
/// A claim ends after so many ticks in force, so that another unit gets a try.
const LONGEST_CLAIM: u8 = 32;
/// A move that makes progress uses up so many of those.
const TICKS_PER_MOVE: u8 = 6;

#[derive(Clone, Copy)]
pub(super) struct Claim {
    /// The tick in which it was made. Older claims come first.
    pub since: u64,
    ticks_left: u8,
}

impl Claim {
    /// The unit's claim once all have decided. `has_lane` says whether it was in force in this tick.
    pub fn after_tick(
        unit: u32,
        has_lane: bool,
        (scene, reservations): (Scene, &Reservations),
        tick: u64,
    ) -> Option<Self> {
        let member = scene.member(unit);
        let Some(claim) = member.claim else {
            let claim = Self { since: tick, ticks_left: LONGEST_CLAIM };
            return is_held_up(unit, (scene, reservations)).then_some(claim);
        };
        let spent = match member.stalled {
            _ if member.is_fixed() => 0,
            0 => TICKS_PER_MOVE,
            _ => has_lane.into(),
        };
        let ticks_left = claim.ticks_left.checked_sub(spent).filter(|_| member.is_marching())?;
        Some(Self { ticks_left, ..claim })
    }
}

fn is_held_up(unit: u32, (scene, reservations): (Scene, &Reservations)) -> bool {
    let member = scene.member(unit);
    let Some(wish) = member.verdict.wish else { return false };
    let others = occupants(member, wish, reservations).filter(|&other| other != unit);
    let mut others = others.map(|other| scene.member(other)).filter(|other| {
        (member.is_large() || other.is_large()) && !scene.has_settled_before(other, member)
    });
    let is_jam = || member.stalled >= LONG_JAM || is_still_around(member, (scene, reservations));
    others.any(|other| is_shoved(other) || (is_stuck(member) && is_stuck(other) && is_jam()))
}

/// Whether it was pushed off a goal of its own, or is large and was pushed from its rest.
fn is_shoved(member: &Member) -> bool {
    let has_own_place = member.has_been_on_goal && member.group.is_none();
    member.verdict.is_jostled && (has_own_place || (member.is_large() && !member.is_marching()))
}

fn is_stuck(member: &Member) -> bool {
    !member.is_marching() || member.stalled >= JAMMED_TICKS
}

fn is_still_around(member: &Member, (scene, reservations): (Scene, &Reservations)) -> bool {
    let shape = reservations.shape();
    let cells = shape.cells(member.cell.window().widened(NEARBY));
    let near = cells.filter_map(|cell| reservations.occupant(shape.index(cell) as u32));
    near.map(|unit| scene.member(unit))
        .all(|other| !other.is_marching() || other.is_fixed() || other.stalled > LATELY)
}
