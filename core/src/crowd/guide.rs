//! Which of a unit's moves take it nearer its goal, and how much each loses against the best.

use super::group::Group;
use super::groups::Groups;
use super::member::Member;
use super::moves::Move;
use super::traffic::Traffic;
use crate::base::limits::NO_WAY;
use crate::graph::{Features, MoveGraph};
use crate::map::{Cell, Shape};

/// A unit on a route judges its other moves by the place so many moves ahead.
const LOOKAHEAD: usize = 8;
/// The loss, in strides, of a move from which there may be no way back.
const RISKY: u64 = 16;

/// What shows a member its way.
#[derive(Clone, Copy)]
pub(super) enum Guide<'a> {
    /// The costs of its group, and the one where it stands.
    Costs(&'a Group, u64),
    Route,
    /// It has no order, or no way yet.
    None,
}

impl<'a> Guide<'a> {
    pub fn of(member: &Member, groups: &'a Groups, shape: &Shape) -> Self {
        if let Some(group) = groups.of(member)
            && let Some(cost) = group.cost(member.cell, shape.index(member.cell))
        {
            Self::Costs(group, cost)
        } else if member.route.start() == Some(member.cell) {
            Self::Route
        } else {
            Self::None
        }
    }
}

#[derive(Clone, Copy)]
pub(super) struct Rating {
    pub is_nearer: bool,
    /// What the way by this move costs more than the best.
    pub loss: u64,
}

/// Rates the moves of one member.
pub(super) struct Compass<'a> {
    graph: &'a MoveGraph<'a>,
    traffic: &'a Traffic,
    here: Cell,
    guide: Guide<'a>,
    /// On a route: its next place.
    next: Option<Cell>,
    /// Without costs, moves are judged by their lower bounds to this place.
    landmark: Cell,
    /// What the cheapest move costs on the terrain here.
    pub stride: u64,
}

impl<'a> Compass<'a> {
    pub fn new(
        member: &Member,
        guide: Guide<'a>,
        graph: &'a MoveGraph<'a>,
        traffic: &'a Traffic,
    ) -> Self {
        let here = member.cell;
        let next = matches!(guide, Guide::Route).then(|| member.route.next()).flatten();
        let landmark = if next.is_some() { landmark(member, graph) } else { here };
        let stride = graph.piece().cost_range().0 * u64::from(graph.terrain(here));
        Self { graph, traffic, here, guide, next, landmark, stride }
    }

    /// `None` for a move after which there is surely no way to the goal.
    pub fn rate(&self, step: Move) -> Option<Rating> {
        let Guide::Costs(group, here) = self.guide else { return Some(self.estimate(step)) };
        let Some(there) = group.cost(step.cell, self.graph.index(step.cell)) else {
            let loss = 2 * step.cost + self.risk(step);
            return group.field().is_none().then_some(Rating { is_nearer: false, loss });
        };
        // Costs cannot show that a free jump is on the way.
        let is_nearer = there < here
            || (step.cost == 0 && group.next(self.here, self.graph) == Some(step.cell));
        Some(Rating { is_nearer, loss: (step.cost + there).saturating_sub(here) })
    }

    fn estimate(&self, step: Move) -> Rating {
        if Some(step.cell) == self.next {
            return Rating { is_nearer: true, loss: 0 };
        }
        let left =
            |cell| Some(self.graph.lower_bound(cell, self.landmark)).filter(|&it| it != NO_WAY);
        let here = left(self.here).unwrap_or(0);
        let there = left(step.cell).filter(|_| step.network.is_none()).unwrap_or(here + step.cost);
        let (risk, oncoming) = (self.risk(step), self.traffic.against(self.here, step.cell));
        let loss = (step.cost + there).saturating_sub(here) + risk + oncoming * self.stride / 2;
        Rating { is_nearer: there < here && risk == 0, loss }
    }

    fn risk(&self, step: Move) -> u64 {
        let is_one_way = || {
            let mut leads_back = false;
            self.graph.successors(step.cell, |cell, _| leads_back |= cell == self.here);
            !leads_back
        };
        let is_risky = step.network.is_some()
            || (self.graph.features().has_any(Features::ONE_WAY) && is_one_way());
        u64::from(is_risky) * RISKY * self.stride
    }
}

/// The place ahead by which a member at the start of its route judges its other moves.
pub(super) fn landmark(member: &Member, graph: &MoveGraph) -> Cell {
    let (near, far) =
        (member.route.ahead(1, graph.shape()).0, member.route.ahead(LOOKAHEAD, graph.shape()).0);
    // Where the route winds, the straight line is no guide beyond its next place.
    if graph.lower_bound(near, far) < graph.lower_bound(member.cell, far) { far } else { near }
}
