//! The cheapest way between two squares: climb from both, and meet in a common ancestor.

use super::arcs::{FAR, Moves, Vertex};
use super::climb::{Climb, View};
use super::hubs::HubSearch;
use super::kernels::{self, Operand};
use super::tree::{NO_NODE, NodeId, TOP, Tree};
use super::unpack::{Leg, Unpacker};
use crate::base::{Grow, Meter, Result};
use crate::graph::Direction;
use crate::map::Cell;
use fearless_simd::Level;

/// The highest node that a way passes, and the positions there of its first and last member.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Meeting {
    pub cost: u32,
    pub(super) node: NodeId,
    first: usize,
    last: usize,
}

/// Finds ways from one start to any number of ends.
#[derive(Default)]
pub(crate) struct Query {
    outward: Climb,
    inward: Climb,
    hubs: HubSearch,
    unpacker: Unpacker,
    /// The stored costs that the last way adds up from, last first.
    legs: Vec<Leg>,
    /// Padded, for the members of a node: the costs from the start, and to the end as the climb
    /// found them, and lower bounds on those to the end through other members.
    before: Vec<u32>,
    after: Operand,
    bounds: Vec<u32>,
}

impl Query {
    /// The start is no wall.
    pub fn begin<M: Moves>(
        &mut self,
        view: &View<M>,
        start: Cell,
        meter: &mut Meter,
    ) -> Result<()> {
        self.outward.begin(view, Vertex::square(start), Direction::Outward, false, meter)
    }

    /// Finds the cheapest way to `end` that the tables know, if it costs less than [`FAR`].
    pub fn meet<M: Moves>(
        &mut self,
        view: &View<M>,
        end: Cell,
        meter: &mut Meter,
    ) -> Result<Option<Meeting>> {
        let place = view.tree.place(Vertex::square(end));
        if place.node() == NO_NODE {
            return Ok(None);
        }
        let (node, slot) = (self.outward.origin.node(), self.outward.origin.slot());
        self.inward.begin(
            view,
            Vertex::square(end),
            Direction::Inward,
            node == place.node(),
            meter,
        )?;
        let node = view.tree.common_ancestor(node, place.node());
        let mut best = Meeting { cost: FAR, node, first: slot, last: slot };
        self.meet_from(view.level, view.tree, &mut best, meter)?;
        Ok((best.cost < FAR).then_some(best))
    }

    /// Tries each ancestor from `best.node` up, while a way that leaves its region might be cheaper.
    fn meet_from(
        &mut self,
        level: Level,
        tree: &Tree,
        best: &mut Meeting,
        meter: &mut Meter,
    ) -> Result<()> {
        for id in tree.lineage(best.node) {
            let out = self.outward.reach(level, tree, id, meter)?;
            let back = self.inward.reach(level, tree, id, meter)?;
            let (node, size) = (tree.node(id), tree.node(id).size());
            if node.is_leaf() {
                best.cost = self.inward.costs(back)[best.first];
            } else if size > 0 {
                kernels::pad(&mut self.before, &self.outward.costs(out)[..size])?;
                self.after.set(level, &self.inward.costs(back)[..size])?;
                match id {
                    TOP => self.meet_by_jumping(level, tree, best, meter)?,
                    _ => self.meet_in(level, tree, id, best, meter)?,
                }
            }
            let leaving = least(self.outward.spread(level, tree, out, meter)?);
            if leaving >= best.cost
                || leaving + least(self.inward.spread(level, tree, back, meter)?) >= best.cost
            {
                break;
            }
        }
        Ok(())
    }

    /// Tries the most promising first member, and again until none could do better. By the triangle
    /// inequality, each try bounds what is left to pay from all the others.
    fn meet_in(
        &mut self,
        level: Level,
        tree: &Tree,
        id: NodeId,
        best: &mut Meeting,
        meter: &mut Meter,
    ) -> Result<()> {
        let node = tree.node(id);
        self.bounds.try_fill(self.before.len(), self.after.least)?;
        let mut found = None;
        while let Some((first, _)) =
            kernels::best_column(level, [&self.before, &self.bounds], best.cost)
        {
            meter.spend(kernels::work(5, node.size()) + 2)?;
            let (row, mut left) = (node.rows(Direction::Outward, first), [FAR]);
            kernels::least_sums(level, row, None, &self.after, &mut left);
            kernels::raise_bounds(level, row, 0, left[0], &mut self.bounds);
            if self.before[first] + left[0] < best.cost {
                (best.cost, found) = (self.before[first] + left[0], Some(first));
            }
        }
        if let Some(first) = found {
            kernels::read_row(level, node.rows(Direction::Outward, 0), first, &mut self.bounds);
            let last = kernels::best_column(level, [&self.bounds, &self.after.costs], FAR);
            *best = Meeting { node: id, first, last: last.expect("it had a sum").0, ..*best };
        }
        Ok(())
    }

    fn meet_by_jumping(
        &mut self,
        level: Level,
        tree: &Tree,
        best: &mut Meeting,
        meter: &mut Meter,
    ) -> Result<()> {
        self.hubs.begin(tree, &self.before[..tree.node(TOP).size()])?;
        let last_walk = self.after.least;
        while let Some((hub, cost)) = self.hubs.settle(
            level,
            tree,
            Direction::Outward,
            best.cost.saturating_sub(last_walk),
            meter,
        )? {
            if cost + self.after.costs[hub] < best.cost {
                *best = Meeting {
                    cost: cost + self.after.costs[hub],
                    node: TOP,
                    first: hub,
                    last: hub,
                };
            }
        }
        Ok(())
    }
}

/// Listing a way.
impl Query {
    /// Sets `way` to the vertices of the last meeting's way, both ends included. It can fail, or
    /// give moves that are no longer legal, if the grid was edited since the tables were filled.
    pub fn unpack<M: Moves>(
        &mut self,
        view: &View<M>,
        meeting: Meeting,
        way: &mut Vec<Vertex>,
        meter: &mut Meter,
    ) -> Result<bool> {
        let (tree, legs) = (view.tree, &mut self.legs);
        legs.clear();
        way.clear();
        let last = descend(tree, &self.inward, meeting.node, meeting.last, legs)?;
        legs.reverse();
        let first = self.add_middle(tree, meeting)?;
        let first = descend(tree, &self.outward, meeting.node, first, &mut self.legs)?;
        self.outward.append_first_leg(tree, first, way)?;
        if !self.unpacker.unpack(view, &self.legs, way, meter)? {
            return Ok(false);
        }
        way.pop();
        self.inward.append_first_leg(tree, last, way)?;
        Ok(true)
    }

    /// Adds the legs between the meeting's members, backwards. Returns where they begin.
    fn add_middle(&mut self, tree: &Tree, meeting: Meeting) -> Result<usize> {
        let (Meeting { node: id, mut first, last, .. }, node) = (meeting, tree.node(meeting.node));
        if first != last {
            let cost = node.cost(Direction::Outward, first, last);
            self.legs.try_push(Leg::new(id, first, last, cost))?;
        }
        let walks = self.outward.costs(self.outward.rung_of(id).expect("they met there"));
        while id == TOP && walks[first] != self.hubs.arrivals[first] {
            let (settled, arrival) = (self.hubs.settled.iter(), self.hubs.arrivals[first]);
            let (earlier, cost) = settled
                .map(|&(hub, jumped)| (hub, jumped, node.cost(Direction::Outward, hub, first)))
                .find_map(|(hub, jumped, walk)| (jumped + walk == arrival).then_some((hub, walk)))
                .expect("a settled hub gave the arrival");
            self.legs.try_push(Leg::new(TOP, earlier, first, cost))?;
            first = earlier;
        }
        Ok(first)
    }
}

/// Adds the legs of a climb from a position of one of its nodes down. Returns the position in
/// the lowest at which they end.
fn descend(
    tree: &Tree,
    climb: &Climb,
    top: NodeId,
    mut position: usize,
    legs: &mut Vec<Leg>,
) -> Result<usize> {
    for rung in (0..=climb.rung_of(top).expect("they met there")).rev() {
        let (id, costs) = (climb.rungs[rung].node, climb.costs(rung));
        let node = tree.node(id);
        if position >= node.size() && !node.is_leaf() {
            let row = node.rows(climb.direction.reversed(), position);
            let gives_cost =
                |&member: &usize| costs[member] + row.get(0, member) == costs[position];
            if let Some(member) = (0..node.size()).find(gives_cost) {
                let (from, to) = match climb.direction {
                    Direction::Outward => (member, position),
                    Direction::Inward => (position, member),
                };
                legs.try_push(Leg::new(id, from, to, row.get(0, member)))?;
                position = member;
            }
        }
        if let Some(below) = rung.checked_sub(1) {
            let side = usize::from(node.children[1] == climb.rungs[below].node);
            position = node.links[position][side].into();
        }
    }
    Ok(position)
}

fn least(costs: &[u32]) -> u32 {
    costs.iter().fold(FAR, |least, &cost| least.min(cost))
}
