//! One tick of many units, by priority inheritance with backtracking (PIBT: Okumura, Machida,
//! Défago and Tamura, 2022).
//!
//! Units decide in order of priority. Each reserves the best place that is left, and *pushes* any
//! undecided unit there, which must decide at once and may push in turn. A pushed unit with nowhere
//! to go waits, and its pusher tries its next place. Each unit decides at most twice, so a tick
//! takes linear time. Chains of pushes can be thousands long, hence the explicit stack.
//!
//! Among large units, one that cannot clear its pusher's place may well have a move once the pusher
//! has given up. Only then does it decide a second time, in its own turn.

use super::collisions::{ONE_SQUARE, Reservations, squares_under};
use crate::base::{Grow, Result};

/// Where units want to go.
pub(crate) trait Policy {
    /// Offers the places that the unit may take, each a legal move or its own place. It waits if it
    /// gets none of them. A pusher has already reserved its destination.
    fn list(
        &mut self,
        reservations: &Reservations,
        unit: u32,
        pusher: Option<u32>,
        candidates: &mut Candidates,
    );
}

/// The best few places that were offered for one unit.
#[derive(Default)]
pub(crate) struct Candidates {
    /// Ranks and places, best first.
    ranked: Vec<(u64, u32)>,
    limit: usize,
    follower: Option<u32>,
}

impl Candidates {
    /// The lowest rank is tried first, and among equals the first offered.
    pub fn offer(&mut self, rank: u64, place: u32) {
        if self.ranked.len() < self.limit {
            self.ranked.push_reserved((rank, place));
        } else if self.ranked.last().is_none_or(|worst| worst.0 <= rank) {
            return;
        }
        let mut nth = self.ranked.len() - 1;
        while nth > 0 && self.ranked[nth - 1].0 > rank {
            self.ranked[nth] = self.ranked[nth - 1];
            nth -= 1;
        }
        self.ranked[nth] = (rank, place);
    }

    pub fn clear(&mut self) {
        self.ranked.clear();
    }

    pub fn retain(&mut self, keeps: impl Fn(u32) -> bool) {
        self.ranked.retain(|&(_, place)| keeps(place));
    }

    pub fn best(&self) -> Option<u32> {
        self.ranked.first().map(|&(_, place)| place)
    }

    /// Turns the order round, for a [swap](super::swap). If the unit gets what is now its first
    /// place, the partner follows onto the square that it leaves, which must be a legal move.
    pub fn retreat_before(&mut self, partner: u32) {
        self.ranked.reverse();
        self.follower = Some(partner);
    }
}

/// A unit that is deciding.
#[derive(Clone, Copy)]
struct Frame {
    unit: u32,
    /// Where its places begin in [`Pibt::untried`].
    first: usize,
    /// The partner of a swap, until the unit's first place has failed.
    follower: Option<u32>,
}

/// The scratch memory of the method. It allocates only in [`Self::prepare`].
#[derive(Default)]
pub(crate) struct Pibt {
    /// Each unit here is pushed by the one before.
    stack: Vec<Frame>,
    /// The places that those units have yet to try, each unit's best last.
    untried: Vec<u32>,
    candidates: Candidates,
    /// Whether each unit is on the stack, and how many there are large. Kept only with `LARGE`.
    is_deciding: Vec<bool>,
    large_deciding: u32,
    /// Whether each unit waits only because it could not clear a pusher's place. Kept only with `LARGE`.
    was_pushed_in_vain: Vec<bool>,
}

impl Pibt {
    /// Makes room for so many units, each of which tries at most its `limit` best places.
    pub fn prepare(&mut self, unit_count: usize, limit: usize) -> Result<()> {
        self.stack.try_reserve(unit_count)?;
        self.untried.try_reserve(unit_count.saturating_mul(limit))?;
        self.is_deciding.try_resize(unit_count, false)?;
        self.was_pushed_in_vain.try_fill(unit_count, false)?;
        self.candidates.ranked.clear_for(limit)?;
        self.candidates.limit = limit;
        Ok(())
    }

    /// Gives a destination to the unit, unless it has one, and to all that it pushes.
    ///
    /// Moves may be fixed beforehand with [`Reservations::allows`] and [`Reservations::reserve`];
    /// with `LARGE`, only waits. False means that a fixed move takes this unit's square and it has
    /// nowhere to go. The reservations are then of no use.
    pub fn decide<const LARGE: bool>(
        &mut self,
        reservations: &mut Reservations,
        policy: &mut impl Policy,
        unit: u32,
    ) -> bool {
        if LARGE && std::mem::take(&mut self.was_pushed_in_vain[unit as usize]) {
            reservations.release::<LARGE>(unit);
        } else if reservations.destination(unit).is_some() {
            return true;
        }
        let may_wait = reservations.reserver(reservations.place(unit)).is_none();
        self.begin::<LARGE>(reservations, policy, unit, None);
        let mut has_place = false;
        while let Some(&Frame { unit, .. }) = self.stack.last() {
            has_place = self.keep_or_find_place::<LARGE>(reservations, unit);
            match has_place.then(|| in_the_way::<LARGE>(reservations, unit)).flatten() {
                Some(other) => self.begin::<LARGE>(reservations, policy, other, Some(unit)),
                None => self.finish::<LARGE>(reservations, has_place),
            }
        }
        has_place || may_wait
    }

    fn begin<const LARGE: bool>(
        &mut self,
        reservations: &Reservations,
        policy: &mut impl Policy,
        unit: u32,
        pusher: Option<u32>,
    ) {
        self.candidates.clear();
        policy.list(reservations, unit, pusher, &mut self.candidates);
        let follower = self.candidates.follower.take();
        self.stack.push_reserved(Frame { unit, first: self.untried.len(), follower });
        for &(_, place) in self.candidates.ranked.iter().rev() {
            self.untried.push_reserved(place);
        }
        if LARGE {
            self.is_deciding[unit as usize] = true;
            self.large_deciding += u32::from(reservations.size(unit) != ONE_SQUARE);
        }
    }

    /// Leaves the top unit with a reservation, unless it has tried all its places. A pushed unit
    /// that had to wait has taken its squares back from the reservation before.
    fn keep_or_find_place<const LARGE: bool>(
        &mut self,
        reservations: &mut Reservations,
        unit: u32,
    ) -> bool {
        let top = self.stack.len() - 1;
        if let Some(place) = reservations.destination(unit) {
            let is_lost = |square| (reservations.reserver(square) != Some(unit)).then_some(unit);
            if find_under::<LARGE>(reservations, unit, place, is_lost).is_none() {
                return true;
            }
            reservations.release::<LARGE>(unit);
            self.stack[top].follower = None;
        }
        while self.untried.len() > self.stack[top].first {
            let place = self.untried.pop().expect("one is left");
            if reservations.allows::<LARGE>(unit, place)
                && !(LARGE && self.is_unsafe_ring(reservations, unit, place))
            {
                reservations.reserve::<LARGE>(unit, place);
                return true;
            }
            self.stack[top].follower = None;
        }
        false
    }

    /// Whether the place has a square of a unit that is deciding and may yet have to wait. In a
    /// chain of one-square units all move once the last does, so their ring may turn. A large unit
    /// may have others still to push.
    fn is_unsafe_ring(&self, reservations: &Reservations, unit: u32, place: u32) -> bool {
        let is_deciding = |&other: &u32| other != unit && self.is_deciding[other as usize];
        let deciding = |square| reservations.occupant(square).filter(is_deciding);
        self.large_deciding > 0 && find_under::<true>(reservations, unit, place, deciding).is_some()
    }

    fn finish<const LARGE: bool>(&mut self, reservations: &mut Reservations, has_place: bool) {
        let Frame { unit, first, follower } = self.stack.pop().expect("a unit is deciding");
        self.untried.truncate(first);
        if LARGE {
            self.was_pushed_in_vain[unit as usize] =
                !has_place && !self.stack.is_empty() && self.large_deciding > 0;
            self.is_deciding[unit as usize] = false;
            self.large_deciding -= u32::from(reservations.size(unit) != ONE_SQUARE);
        }
        let left = reservations.place(unit);
        if !has_place {
            reservations.reserve::<LARGE>(unit, left);
        } else if let Some(follower) = follower
            && reservations.destination(follower).is_none()
            && reservations.allows::<LARGE>(follower, left)
        {
            reservations.reserve::<LARGE>(follower, left);
        }
    }
}

/// An undecided unit on the place that this one has reserved.
fn in_the_way<const LARGE: bool>(reservations: &Reservations, unit: u32) -> Option<u32> {
    let place = reservations.destination(unit)?;
    find_under::<LARGE>(reservations, unit, place, |square| reservations.undecided_occupant(square))
}

/// The first answer for any square that the unit would cover at a place.
fn find_under<const LARGE: bool>(
    reservations: &Reservations,
    unit: u32,
    place: u32,
    mut ask: impl FnMut(u32) -> Option<u32>,
) -> Option<u32> {
    if LARGE && reservations.size(unit) != ONE_SQUARE {
        squares_under(reservations.shape(), place, reservations.size(unit)).find_map(ask)
    } else {
        ask(place)
    }
}
