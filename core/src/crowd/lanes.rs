//! Clears the way for the units that have a [claim](super::claim).
//!
//! A claimant's *lane* is the squares that it covers now and over its next few moves. Each unit in
//! it is given a [way out](super::way_out), which then belongs to the lane too, so that the units on
//! that leave in turn. No other unit may enter. Lanes are drawn afresh in each tick.

use super::collisions::{Reservations, squares_under};
use super::guide::Guide;
use super::member::Member;
use super::scene::Scene;
use super::way_out::WayOut;
use crate::base::{Grow, HashMap, HashSet, Meter, Result};
use crate::map::Cell;

/// A lane is long enough that stepping aside is the nearest way out, even for a unit of several squares.
const LANE_MOVES: usize = 8;
/// The board is cut into square districts of this side, each of which has one claim in force at most.
/// Many lanes side by side would bar every move.
const DISTRICT: u32 = 32;
/// The most units that make way for one claim.
const MOST_LEAVERS: usize = 48;

#[derive(Clone, Copy, Default)]
pub(super) enum Role {
    #[default]
    Claimant,
    /// It takes this place next, if it has a way out.
    Leaver(Option<Cell>),
}

#[derive(Default)]
pub(super) struct Lanes {
    squares: HashSet<u32>,
    districts: HashSet<Cell>,
    roles: HashMap<u32, Role>,
    /// The units that have a role, each after the one that it makes way for.
    pub units: Vec<u32>,
    /// The units that stand in a lane, in the order in which they were met.
    met: Vec<u32>,
    /// When each claim was made, the rank of its unit, and that unit.
    claims: Vec<(u64, usize, u32)>,
    places: Vec<Cell>,
    way_out: WayOut,
}

impl Lanes {
    pub fn clear(&mut self) {
        self.squares.clear();
        self.districts.clear();
        self.roles.clear();
        self.units.clear();
    }

    /// Draws the lanes of the claims, before any unit has moved. One that would cross an older claim's waits.
    pub fn draw(
        &mut self,
        order: &[u32],
        (scene, reservations): (Scene, &Reservations),
        meter: &mut Meter,
    ) -> Result<()> {
        self.claims.clear();
        for (rank, &unit) in order.iter().enumerate() {
            if let Some(claim) = scene.member(unit).claim {
                self.claims.try_push((claim.since, rank, unit))?;
            }
        }
        self.claims.sort_unstable();
        for nth in 0..self.claims.len() {
            let (.., unit) = self.claims[nth];
            let member = scene.member(unit);
            let district = Cell::new(member.cell.x / DISTRICT, member.cell.y / DISTRICT);
            if self.districts.contains(district) {
                continue;
            }
            self.look_ahead(member, (scene, reservations))?;
            let is_taken = |&place: &Cell| self.is_in_lane(member, place, reservations);
            if self.places.len() > 1 && !self.places.iter().any(is_taken) {
                self.districts.insert(district, (), meter)?;
                self.clear_lane(unit, (scene, reservations), meter)?;
            }
        }
        Ok(())
    }

    pub fn role(&self, unit: u32) -> Option<Role> {
        self.roles.get(unit).copied()
    }

    /// Whether the unit must keep out of the lanes.
    pub fn bar(&self, unit: u32) -> bool {
        !self.units.is_empty() && !self.roles.contains(unit)
    }

    pub fn is_in_lane(&self, member: &Member, place: Cell, reservations: &Reservations) -> bool {
        covers_any(&self.squares, member, place, reservations)
    }

    /// Lists the member's place and the next few of its way, up to any mate that has settled.
    fn look_ahead(
        &mut self,
        member: &Member,
        (scene, reservations): (Scene, &Reservations),
    ) -> Result<()> {
        let graph = scene.graph(member);
        self.places.clear_for(1 + LANE_MOVES)?;
        self.places.push_reserved(member.cell);
        let add = |place| self.places.push_reserved(place);
        match scene.guide(member) {
            Guide::Costs(group, _) => {
                let next = |&cell: &Cell| group.next(cell, graph).filter(|&next| next != cell);
                std::iter::successors(next(&member.cell), next).take(LANE_MOVES).for_each(add);
            }
            Guide::Route => {
                member.route.moves(graph.shape()).map(|(_, to)| to).take(LANE_MOVES).for_each(add);
            }
            Guide::None => {}
        }
        let has_settled_mate = |&place: &Cell| {
            occupants(member, place, reservations)
                .any(|unit| scene.has_settled_before(scene.member(unit), member))
        };
        self.places.truncate(self.places.iter().position(has_settled_mate).unwrap_or(usize::MAX));
        Ok(())
    }

    /// Gives the listed places to a claimant, and finds ways out for the units on them.
    fn clear_lane(
        &mut self,
        claimant: u32,
        (scene, reservations): (Scene, &Reservations),
        meter: &mut Meter,
    ) -> Result<()> {
        self.met.clear();
        self.enlist(claimant, Role::Claimant, (scene, reservations), meter)?;
        for nth in 0..MOST_LEAVERS {
            let Some(&unit) = self.met.get(nth) else { break };
            let member = scene.member(unit);
            let in_the_way = |place| {
                let mut others = occupants(member, place, reservations).filter(|&it| it != unit);
                others.try_fold(0, |squares, other| {
                    (!self.roles.contains(other)).then_some(squares + 1)
                })
            };
            let is_out = |place| !covers_any(&self.squares, member, place, reservations);
            self.way_out.find(
                scene.graph(member),
                member.cell,
                (in_the_way, is_out),
                &mut self.places,
                meter,
            )?;
            let role = Role::Leaver(self.places.get(1).copied());
            self.enlist(unit, role, (scene, reservations), meter)?;
        }
        Ok(())
    }

    /// Gives a unit its role, and adds the listed places to the lanes.
    fn enlist(
        &mut self,
        unit: u32,
        role: Role,
        (scene, reservations): (Scene, &Reservations),
        meter: &mut Meter,
    ) -> Result<()> {
        self.roles.insert(unit, role, meter)?;
        self.units.try_push(unit)?;
        let member = scene.member(unit);
        for square in self.places.iter().flat_map(|&place| body(member, place, reservations)) {
            self.squares.insert(square, (), meter)?;
            if let Some(other) = reservations.occupant(square)
                && !self.roles.contains(other)
                && !self.met.contains(&other)
            {
                self.met.try_push(other)?;
            }
        }
        Ok(())
    }
}

/// The squares that the member would cover at a place.
fn body(member: &Member, place: Cell, reservations: &Reservations) -> impl Iterator<Item = u32> {
    let shape = reservations.shape();
    squares_under(shape, shape.index(place) as u32, member.size)
}

fn covers_any(
    squares: &HashSet<u32>,
    member: &Member,
    place: Cell,
    reservations: &Reservations,
) -> bool {
    body(member, place, reservations).any(|square| squares.contains(square))
}

/// The unit on each square that the member would cover at a place, where there is one.
pub(super) fn occupants(
    member: &Member,
    place: Cell,
    reservations: &Reservations,
) -> impl Iterator<Item = u32> {
    body(member, place, reservations).filter_map(|square| reservations.occupant(square))
}
