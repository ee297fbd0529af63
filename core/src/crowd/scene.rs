//! A crowd as it stands while its units decide, and what the test for a swap asks of it.

use super::PerGrid;
use super::groups::Groups;
use super::guide::Guide;
use super::member::{Member, Stage};
use super::swap::Corridors;
use crate::graph::MoveGraph;

/// How far along a corridor two units look for its end.
const CORRIDOR_HORIZON: usize = 128;

#[derive(Clone, Copy)]
pub(super) struct Scene<'a> {
    /// Under the crowd's own marks.
    pub graphs: &'a PerGrid<MoveGraph<'a>>,
    pub members: &'a [Member],
    pub groups: &'a Groups,
}

impl<'a> Scene<'a> {
    pub fn member(&self, unit: u32) -> &'a Member {
        &self.members[unit as usize]
    }

    pub fn graph(&self, member: &Member) -> &'a MoveGraph<'a> {
        &self.graphs[member.grid]
    }

    pub fn guide(&self, member: &Member) -> Guide<'a> {
        Guide::of(member, self.groups, self.graph(member).shape())
    }

    /// Whether a mate has come to rest where the member must leave it be. One of another grid may have
    /// had to settle far from the goal, at a gap too narrow for it. So it counts only on the member's
    /// own ground.
    pub fn has_settled_before(&self, mate: &Member, member: &Member) -> bool {
        mate.stage == Stage::Settled
            && mate.is_mate_of(member)
            && self.groups.of(member).is_some_and(|group| {
                mate.group == member.group || group.ground.cost(member.cell).is_some()
            })
    }

    /// Whether a move is part of the member's way, looking so many moves along a route.
    pub fn is_on_way(&self, member: &Member, from: u32, to: u32, horizon: usize) -> bool {
        let shape = self.graph(member).shape();
        let (from, to) = (shape.cell_at(from), shape.cell_at(to));
        match self.guide(member) {
            Guide::Costs(group, _) => {
                let cost = |cell| group.cost(cell, shape.index(cell)).unwrap_or(u64::MAX);
                cost(to) < cost(from)
            }
            Guide::Route => member.route.moves(shape).take(horizon).any(|it| it == (from, to)),
            Guide::None => false,
        }
    }
}

impl Corridors for Scene<'_> {
    fn neighbours(&self, unit: u32, square: u32, mut each: impl FnMut(u32)) {
        let graph = self.graph(self.member(unit));
        let cell = graph.cell_at(square);
        if !graph.is_wall(cell) {
            graph.successors(cell, |cell, _| each(graph.index(cell) as u32));
        }
    }

    /// A unit that does not march pushes nobody along.
    fn is_nearer(&self, unit: u32, from: u32, to: u32) -> bool {
        let member = self.member(unit);
        member.is_marching() && self.is_on_way(member, from, to, CORRIDOR_HORIZON)
    }

    /// An idle unit is in the way only where it cannot be pushed any further.
    fn would_return(&self, unit: u32, from: u32, to: u32) -> bool {
        let member = self.member(unit);
        if member.has_order() {
            return !self.is_on_way(member, to, from, CORRIDOR_HORIZON);
        }
        let mut is_dead_end = true;
        self.neighbours(unit, from, |square| is_dead_end &= square == to);
        is_dead_end
    }

    /// A unit may get a new goal as soon as it arrives, and retreating before every unit that it
    /// meets would then starve it. So it is taken to stay only once it has been seen to.
    fn stays_on(&self, unit: u32, square: u32) -> bool {
        let (member, graph) = (self.member(unit), self.graph(self.member(unit)));
        member.stage != Stage::Idle
            && member.has_been_on_goal
            && member.ends_on(graph.cell_at(square), graph)
    }

    fn horizon(&self) -> usize {
        CORRIDOR_HORIZON
    }
}
