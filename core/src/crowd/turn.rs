//! One unit's turn to list its moves, and whom it may push.
//!
//! The *leader* is the first of a chain of pushes. *Mates* are units that are sent to one place.
//!
//! - A marching leader pushes anyone, but settled mates only along their [chains](super::packing).
//! - A settled leader pushes only idle units, so that a crowd comes to rest.

use super::collisions::{Reservations, squares_under};
use super::guide::Guide;
use super::member::{LONG_PATIENCE, Member, PATIENCE, Stage};
use super::packing::Packing;
use super::scene::Scene;
use crate::graph::MoveGraph;
use crate::map::Cell;

/// Who is on a place, from the least hindrance to the greatest.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Tenant {
    /// Nobody, or a unit that is likely to move on by itself.
    Nobody,
    Pushable,
    Immovable,
    SettledMate,
}

pub(super) struct Turn<'a> {
    pub scene: Scene<'a>,
    pub reservations: &'a Reservations,
    pub packing: &'a Packing,
    pub unit: u32,
    pub member: &'a Member,
    pub graph: &'a MoveGraph<'a>,
    pub guide: Guide<'a>,
    pub leader: &'a Member,
    pub pusher: Option<u32>,
}

impl Turn<'_> {
    pub fn index(&self, cell: Cell) -> u32 {
        self.graph.index(cell) as u32
    }

    pub fn offset(&self, to: Cell) -> (i32, i32) {
        self.graph.shape().offset(self.member.cell, to)
    }

    /// Whether it may only step nearer its goal, or wait: it leads, or its own group pushes it along.
    pub fn only_advances(&self) -> bool {
        let Some(pusher) = self.pusher.map(|unit| self.scene.member(unit)) else { return true };
        let is_alike = |other: &Member| other.group == self.member.group && !self.member.is_large();
        matches!(self.guide, Guide::Costs(..)) && is_alike(self.leader) && is_alike(pusher)
    }

    /// Whether its group knows the way from a place.
    pub fn has_cost(&self, place: Cell) -> bool {
        matches!(self.guide, Guide::Costs(group, _) if group.cost(place, self.graph.index(place)).is_some())
    }

    pub fn tenant(&self, place: Cell) -> Tenant {
        if !self.member.is_large() {
            return self.tenant_of_square(self.index(place), place);
        }
        let squares = squares_under(self.graph.shape(), self.index(place), self.member.size);
        squares.map(|square| self.tenant_of_square(square, place)).max().unwrap_or(Tenant::Nobody)
    }

    fn tenant_of_square(&self, square: u32, place: Cell) -> Tenant {
        let reserver = self.reservations.reserver(square);
        let unit = reserver.or_else(|| self.reservations.undecided_occupant(square));
        let Some(unit) = unit.filter(|&unit| unit != self.unit) else { return Tenant::Nobody };
        let (other, leader) = (self.scene.member(unit), self.leader);
        if leader.stage == Stage::Settled {
            let may_push = reserver.is_none()
                && !other.has_order()
                && (!leader.is_large() || leader.stalled < PATIENCE);
            if may_push { Tenant::Pushable } else { Tenant::Immovable }
        } else if self.is_settled_mate(other) && !self.may_shift(unit) {
            Tenant::SettledMate
        } else if reserver.is_some() || (other.is_skirting && other.is_mate_of(leader)) {
            Tenant::Immovable
        } else if self.moves_on(other, place) {
            Tenant::Nobody
        } else {
            Tenant::Pushable
        }
    }

    /// Settled mates block only a marching unit: one that a stranger pushes must find room among them.
    fn is_settled_mate(&self, other: &Member) -> bool {
        self.scene.has_settled_before(other, self.leader)
            && self.member.is_mate_of(self.leader)
            && self.member.is_marching()
    }

    /// Whether it may push a settled mate along that one's chain.
    fn may_shift(&self, mate: u32) -> bool {
        let member = self.member;
        self.packing.has_chain(mate)
            && self.scene.member(mate).group == member.group
            && member.stalled < LONG_PATIENCE
            && self.only_advances()
            && self.packing.is_outside(member, self.scene)
    }

    /// Whether the unit on a place is marching away from this one.
    fn moves_on(&self, other: &Member, place: Cell) -> bool {
        other.is_marching()
            && other.stalled == 0
            && match other.route.next() {
                Some(next) => next != self.member.cell,
                None => other.heading.is_towards(self.offset(place)),
            }
    }
}
