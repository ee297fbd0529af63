//! Which moves a unit offers to [PIBT](super::pibt), and when it settles.
//!
//! - A leader steps nearer its goal or waits. So does a unit that its own group pushes along.
//! - Any other pushed unit may go anywhere.
//! - A unit settles when settled mates block every move that is nearer. A large one first tries to
//!   skirt them, since no chain of theirs can make room for it.

use super::collisions::Reservations;
use super::groups::Groups;
use super::guide::{Compass, Guide, Rating};
use super::lanes::{Lanes, Role};
use super::member::{LONG_PATIENCE, Member, PATIENCE, Stage, Verdict};
use super::moves::{Move, Moves};
use super::packing::Packing;
use super::pibt::{Candidates, Pibt, Policy};
use super::preference::{Preference, TIE_BITS};
use super::queues::Queues;
use super::scene::Scene;
use super::traffic::Traffic;
use super::turn::{Tenant, Turn};
use super::{PerGrid, swap};
use crate::base::Result;
use crate::graph::{Direction, MoveGraph};
use crate::map::Cell;

/// A place with more moves than this is no part of a corridor, even if units fill niches beside it.
const MOST_CORRIDOR_EXITS: u32 = 4;

pub(super) struct Steering<'a> {
    pub graphs: &'a PerGrid<MoveGraph<'a>>,
    pub members: &'a mut [Member],
    pub groups: &'a Groups,
    pub traffic: &'a Traffic,
    pub packing: &'a Packing,
    pub queues: &'a Queues,
    pub lanes: &'a Lanes,
    pub moves: &'a mut Moves,
    pub tick: u64,
    pub leader: u32,
    /// A refused allocation, after which a unit was not offered all its jumps.
    pub outcome: Result<()>,
}

impl Steering<'_> {
    /// The units of the lanes decide first, each before the one that it makes way for. Then come the
    /// marching units, in order, and the settled ones last. Those that have strayed
    /// come between: with its old priority, each would push back the unit that displaced it, for ever.
    pub fn decide_all<const LARGE: bool>(
        &mut self,
        order: &[u32],
        reservations: &mut Reservations,
        pibt: &mut Pibt,
    ) -> Result<()> {
        for &unit in self.lanes.units.iter().rev() {
            pibt.decide::<LARGE>(reservations, self, unit);
        }
        let mut has_strays = false;
        for stage in [Stage::Marching, Stage::Strayed] {
            for &unit in order {
                let member = &self.members[unit as usize];
                has_strays |= member.stage == Stage::Strayed;
                if member.stage == stage && !matches!(self.scene().guide(member), Guide::None) {
                    pibt.decide::<LARGE>(reservations, self, unit);
                }
            }
            if !has_strays {
                break;
            }
        }
        for &unit in self.packing.chained() {
            if self.packing.is_outside(&self.members[unit as usize], self.scene()) {
                pibt.decide::<LARGE>(reservations, self, unit);
            }
        }
        for &unit in order {
            let member = &self.members[unit as usize];
            if member.stage == Stage::Settled && member.group.is_some() {
                pibt.decide::<LARGE>(reservations, self, unit);
            }
        }
        self.outcome
    }

    fn scene(&self) -> Scene<'_> {
        Scene { graphs: self.graphs, members: self.members, groups: self.groups }
    }
}

impl Policy for Steering<'_> {
    fn list(
        &mut self,
        reservations: &Reservations,
        unit: u32,
        pusher: Option<u32>,
        candidates: &mut Candidates,
    ) {
        if pusher.is_none() {
            self.leader = unit;
        }
        if let Some(Role::Leaver(Some(place))) = self.lanes.role(unit) {
            self.members[unit as usize].verdict.is_jostled = true;
            return candidates.offer(0, reservations.shape().index(place) as u32);
        }
        self.list_by_guide(reservations, unit, pusher, candidates);
        if self.lanes.bar(unit) {
            let (member, shape) = (&self.members[unit as usize], reservations.shape());
            candidates
                .retain(|place| !self.lanes.is_in_lane(member, shape.cell_at(place), reservations));
        }
    }
}

impl Steering<'_> {
    fn list_by_guide(
        &mut self,
        reservations: &Reservations,
        unit: u32,
        pusher: Option<u32>,
        candidates: &mut Candidates,
    ) {
        let Self { graphs, groups, traffic, packing, queues, tick, .. } = *self;
        let scene = Scene { graphs, members: self.members, groups };
        let (member, leader) = (scene.member(unit), scene.member(self.leader));
        let (graph, guide) = (scene.graph(member), scene.guide(member));
        let turn =
            &Turn { scene, reservations, packing, unit, member, graph, guide, leader, pusher };
        let listed = if is_shifting(turn) {
            packing
                .list(unit, (scene, reservations), self.moves, candidates)
                .map(|()| Verdict::default())
        } else if let Some(place) = clear_next_place(turn) {
            return candidates.offer(0, place);
        } else {
            let compass = &Compass::new(member, guide, graph, traffic);
            let preference = &Preference { turn, queues, stride: compass.stride, tick };
            list_moves(compass, preference, self.moves, candidates)
        };
        let is_jostled = leader.stage == Stage::Marching && !member.is_mate_of(leader);
        match listed {
            Ok(verdict) => self.members[unit as usize].verdict = Verdict { is_jostled, ..verdict },
            Err(error) => self.outcome = Err(error),
        }
    }
}

/// What a unit learns of its nearer moves while it lists them.
#[derive(Default)]
struct Outlook {
    nearer: u32,
    blocked_by_mates: u32,
    cheapest: u32,
    /// The least loss, and that move's place.
    best: Option<(u64, Cell)>,
}

impl Outlook {
    fn note(&mut self, cell: Cell, loss: u64, tenant: Tenant) {
        self.nearer += 1;
        self.blocked_by_mates += u32::from(tenant == Tenant::SettledMate);
        self.cheapest += u32::from(loss == 0);
        if self.best.is_none_or(|(least, _)| loss < least) {
            self.best = Some((loss, cell));
        }
    }

    fn is_hemmed_in(&self) -> bool {
        self.nearer > 0 && self.blocked_by_mates == self.nearer
    }
}

/// Whether the unit starts a chain of its group's [packing](super::packing), or a mate pushes
/// it along one. For a stranger it must make room elsewhere, since the chain may end on that stranger.
fn is_shifting(turn: &Turn) -> bool {
    turn.packing.has_chain(turn.unit)
        && turn.leader.group == turn.member.group
        && match turn.pusher {
            Some(pusher) => turn.scene.member(pusher).group == turn.member.group,
            None => turn.packing.is_outside(turn.member, turn.scene),
        }
}

/// The next place of a checked route, if nothing stands in the way: by far the commonest case.
fn clear_next_place(turn: &Turn) -> Option<u32> {
    let Turn { member, reservations, .. } = *turn;
    let is_leading =
        matches!(turn.guide, Guide::Route) && turn.pusher.is_none() && member.stalled == 0;
    let next = member
        .route
        .next()
        .filter(|_| is_leading && !member.is_large() && !member.route.is_suspect)?;
    Some(turn.index(next)).filter(|&place| {
        reservations.undecided_occupant(place).is_none()
            && reservations.allows::<true>(turn.unit, place)
    })
}

fn list_moves(
    compass: &Compass,
    preference: &Preference,
    moves: &mut Moves,
    candidates: &mut Candidates,
) -> Result<Verdict> {
    let turn @ &Turn { member, graph, .. } = preference.turn;
    let (mut outlook, only_advances) = (Outlook::default(), turn.only_advances());
    let only_nearer = only_advances && !member.is_skirting;
    let consider = |step: Move| {
        // A unit skirts only on its group's ground. Off it, it would get a route back, which counts as
        // progress, and so it would never settle.
        let may_take = |rating: &Rating| {
            rating.is_nearer || !only_advances || (member.is_skirting && turn.has_cost(step.cell))
        };
        if let Some(rating) = compass.rate(step).filter(may_take) {
            let tenant = turn.tenant(step.cell);
            if rating.is_nearer {
                outlook.note(step.cell, rating.loss, tenant);
            }
            if tenant < Tenant::Immovable
                && (!only_advances || beats_waiting(member, rating, compass.stride))
            {
                candidates.offer(preference.rank(step.cell, rating, tenant), turn.index(step.cell));
            }
        }
        Ok(())
    };
    match turn.guide {
        Guide::Costs(group, cost) if only_nearer && group.field().is_some() => {
            let field = group.field().map_or(&[][..], |flow| flow.costs());
            moves.each_downhill(graph, member.cell, (field, cost), consider)
        }
        _ => moves.each(graph, member.cell, Direction::Outward, consider),
    }?;
    let best = outlook.best.map(|(_, cell)| cell);
    if let Some(partner) = best.and_then(|best| swap_partner(turn, best)) {
        list_retreat(partner, compass, preference, candidates);
        return Ok(Verdict::default());
    }
    Ok(Verdict {
        settles: settles(turn, &outlook),
        skirts: member.is_large() && outlook.is_hemmed_in(),
        wish: best.filter(|_| member.is_marching()),
        has_one_cheapest: outlook.cheapest == 1,
        is_jostled: false,
    })
}

/// A unit that has waited for longer takes a dearer move. A settled unit takes any that is nearer,
/// or a crowd that seems at rest would stir again.
fn beats_waiting(member: &Member, rating: Rating, stride: u64) -> bool {
    let waits = 2 + 2 * u64::from(member.stalled) * u64::from(rating.is_nearer);
    member.stage == Stage::Settled || rating.loss <= stride.saturating_mul(waits)
}

fn settles(turn: &Turn, outlook: &Outlook) -> bool {
    let Member { stage, stalled, group, .. } = *turn.member;
    let is_inside = || matches!(turn.guide, Guide::Costs(group, cost) if cost <= group.rim());
    group.is_some()
        && turn.member.is_marching()
        && turn.member.is_mate_of(turn.leader)
        && ((outlook.is_hemmed_in() && is_inside())
            || (stalled >= PATIENCE && outlook.blocked_by_mates > 0)
            || (stalled >= LONG_PATIENCE && (stage == Stage::Strayed || is_inside())))
}

/// Only a unit that has made no progress looks for a partner, which spares all others the test.
fn swap_partner(turn: &Turn, best: Cell) -> Option<u32> {
    let Turn { member, scene, .. } = *turn;
    if member.stalled == 0 || member.is_large() || !turn.leader.is_marching() {
        return None;
    }
    let mut exits = 0;
    turn.graph.successors(best, |_, _| exits += 1);
    if exits > MOST_CORRIDOR_EXITS {
        return None;
    }
    let partner = swap::find_partner(&scene, turn.reservations, turn.unit, turn.index(best))?;
    let other = scene.member(partner);
    (!other.is_large() && !other.is_mate_of(member)).then_some(partner)
}

/// The order is turned round: free places behind come first, then other ones, then waiting.
fn list_retreat(
    partner: u32,
    compass: &Compass,
    preference: &Preference,
    candidates: &mut Candidates,
) {
    let turn = preference.turn;
    candidates.clear();
    candidates.offer(1 << TIE_BITS, turn.index(turn.member.cell));
    turn.graph.successors(turn.member.cell, |cell, cost| {
        let Some(rating) = compass.rate(Move { cell, cost, network: None }) else { return };
        let class = match turn.tenant(cell) {
            Tenant::Immovable | Tenant::SettledMate => return,
            _ if rating.is_nearer => 0,
            Tenant::Pushable => 2,
            Tenant::Nobody => 3,
        };
        candidates.offer(class << TIE_BITS | preference.random(cell), turn.index(cell));
    });
    candidates.retreat_before(partner);
}
