//! Turns the stored costs that a way adds up from into its squares.
//!
//! A stored cost is split at the members whose costs from one end and to the other add up to it.
//! What lies between two of them is one arc, or passes through a child, where it is split again.
//! A leaf's hops give the squares themselves, unless a clear straight line did so first. Most of the
//! time goes to cache misses, so all legs go down a level together, and what they are about to read
//! is loaded first.

use super::arcs::{FAR, Moves, Vertex, line};
use super::climb::View;
use super::kernels::{self, LANES, touch};
use super::leaf::{Leaf, LeafSearch};
use super::tree::{Detail, NO_LINK, Node, NodeId, TOP, Tree};
use crate::base::{Grow, Meter, Result};
use crate::graph::Direction;
use crate::piece::COMPASS;
use std::hint::black_box;

const LAST: u32 = u32::MAX;

/// Part of a way, between two positions of a node's front.
#[derive(Clone, Copy, Debug)]
pub(super) struct Leg {
    node: NodeId,
    from: u16,
    to: u16,
    cost: u32,
}

impl Leg {
    pub fn new(node: NodeId, from: usize, to: usize, cost: u32) -> Self {
        Self { node, from: from as u16, to: to as u16, cost }
    }
}

/// What is known of a stretch of the way.
#[derive(Clone, Copy, Debug)]
enum Course {
    Unknown,
    /// The stretches that follow it have taken its place.
    Split,
    Arc(Vertex),
    /// Straight to this square.
    Line(Vertex),
    Leaf(Leg),
}

#[derive(Clone, Copy, Debug)]
struct Stretch {
    course: Course,
    next: u32,
}

/// A node that a stretch may pass through. Where both children could have it, each gets a probe.
#[derive(Clone, Copy, Debug)]
struct Probe {
    leg: Leg,
    stretch: u32,
}

#[derive(Default)]
pub(super) struct Unpacker {
    /// A linked list that begins at the first item.
    stretches: Vec<Stretch>,
    /// A queue that is never shortened: each level of the tree follows the one above.
    probes: Vec<Probe>,
    bits: Vec<u16>,
    /// The members that lie on a cheapest way along a leg: the cost to each, and its position.
    stops: Vec<(u32, u16)>,
    leaf: LeafSearch,
    costs: Vec<u32>,
}

impl Unpacker {
    /// Appends the vertices of some legs but for the very first, given the legs from last to first.
    /// False if the grid's edits have spoilt one.
    pub fn unpack<M: Moves>(
        &mut self,
        view: &View<M>,
        legs: &[Leg],
        way: &mut Vec<Vertex>,
        meter: &mut Meter,
    ) -> Result<bool> {
        self.resolve(view, legs, meter)?;
        self.append(view, way, meter)
    }

    /// Finds the course of every stretch of the legs.
    fn resolve<M: Moves>(&mut self, view: &View<M>, legs: &[Leg], meter: &mut Meter) -> Result<()> {
        self.stretches.clear();
        self.stretches.try_push(Stretch { course: Course::Split, next: LAST })?;
        self.probes.clear();
        for &leg in legs {
            let node = view.tree.node(leg.node);
            if let Some(course) = known_course(view, node, leg) {
                self.insert(course, 0)?;
            } else if leg.node == TOP
                || !self.split(view, node, Probe { leg, stretch: 0 }, meter)?
            {
                self.add_unknown(node, leg, 0)?;
            }
        }
        let mut done = 0;
        while done < self.probes.len() {
            let batch = done..self.probes.len().min(done + 64);
            done = batch.end;
            load_ahead(view.tree, &self.probes[batch.clone()]);
            for at in batch {
                self.try_probe(view, self.probes[at], meter)?;
            }
        }
        Ok(())
    }

    fn try_probe<M: Moves>(
        &mut self,
        view: &View<M>,
        probe: Probe,
        meter: &mut Meter,
    ) -> Result<()> {
        let (Probe { leg, stretch }, node) = (probe, view.tree.node(probe.leg.node));
        let course = &mut self.stretches[stretch as usize].course;
        if !matches!(course, Course::Unknown) {
            return Ok(());
        }
        if node.is_leaf() {
            if node.leaf_cost(&node.table, leg.from.into(), leg.to.into()) == leg.cost {
                *course = Course::Leaf(leg);
            }
        } else if !self.split(view, node, probe, meter)? {
            self.probe_children(node, probe)?;
        }
        Ok(())
    }

    /// Inserts a stretch that passes no member of the node after another, and gives its number.
    fn add_stretch<M: Moves>(
        &mut self,
        view: &View<M>,
        node: &Node,
        leg: Leg,
        after: u32,
    ) -> Result<u32> {
        match known_course(view, node, leg) {
            Some(course) => self.insert(course, after),
            None => self.add_unknown(node, leg, after),
        }
    }

    /// The same for one that has to be looked for in the node's children.
    fn add_unknown(&mut self, node: &Node, leg: Leg, after: u32) -> Result<u32> {
        let stretch = self.insert(Course::Unknown, after)?;
        self.probe_children(node, Probe { leg, stretch }).map(|()| stretch)
    }

    fn insert(&mut self, course: Course, after: u32) -> Result<u32> {
        let stretch = self.stretches.len() as u32;
        let next = std::mem::replace(&mut self.stretches[after as usize].next, stretch);
        self.stretches.try_push(Stretch { course, next }).map(|()| stretch)
    }

    fn probe_children(&mut self, node: &Node, Probe { leg, stretch }: Probe) -> Result<()> {
        let (from, to) = (node.links[usize::from(leg.from)], node.links[usize::from(leg.to)]);
        for side in 0..2 {
            if (from[side] != NO_LINK) & (to[side] != NO_LINK) {
                let leg = Leg { node: node.children[side], from: from[side], to: to[side], ..leg };
                self.probes.try_push(Probe { leg, stretch })?;
            }
        }
        Ok(())
    }

    /// Replaces a stretch by ones that pass no member of the node, unless it passes none itself.
    fn split<M: Moves>(
        &mut self,
        view: &View<M>,
        node: &Node,
        probe: Probe,
        meter: &mut Meter,
    ) -> Result<bool> {
        let Probe { leg, mut stretch } = probe;
        meter.spend(kernels::work(2, node.size()) + 4)?;
        self.find_stops(view, node, leg)?;
        if self.stops.is_empty() {
            return Ok(false);
        }
        self.stretches[stretch as usize].course = Course::Split;
        let (mut from, mut paid) = (leg.from, 0);
        while let Some(&(cost, stop)) = self.stops.iter().min() {
            meter.spend(self.stops.len() as u64 / 4 + 2)?;
            let part = Leg { from, to: stop, cost: cost - paid, ..leg };
            stretch = self.add_stretch(view, node, part, stretch)?;
            let onward = node.rows(Direction::Outward, stop.into());
            self.stops.retain(|&(total, next)| {
                total > cost && cost + onward.get(0, next.into()) == total
            });
            (from, paid) = (stop, cost);
        }
        self.add_stretch(view, node, Leg { from, cost: leg.cost - paid, ..leg }, stretch)?;
        Ok(true)
    }

    fn find_stops<M>(&mut self, view: &View<M>, node: &Node, leg: Leg) -> Result<()> {
        let (rows, vectors) = (node.rows(Direction::Outward, 0), node.size().div_ceil(LANES));
        if self.bits.len() < vectors {
            self.bits.try_resize(vectors, 0)?;
        }
        let pair = [leg.from.into(), node.row(Direction::Inward, leg.to.into())];
        kernels::match_sums(view.level, rows, pair, leg.cost, &mut self.bits[..vectors]);
        self.stops.clear();
        for (vector, mut bits) in self.bits[..vectors].iter().copied().enumerate() {
            while bits != 0 {
                let stop = (vector * LANES) as u16 + bits.trailing_zeros() as u16;
                if (stop < node.member_count) & (stop != leg.from) & (stop != leg.to) {
                    self.stops.try_push((rows.get(pair[0], stop.into()), stop))?;
                }
                bits &= bits - 1;
            }
        }
        Ok(())
    }

    /// Appends each stretch's vertices but its first, if all are known.
    fn append<M: Moves>(
        &mut self,
        view: &View<M>,
        way: &mut Vec<Vertex>,
        meter: &mut Meter,
    ) -> Result<bool> {
        let mut at = 0;
        while let Some(&Stretch { course, next }) = self.stretches.get(at) {
            let length = way.len();
            match course {
                Course::Unknown => return Ok(false),
                Course::Split => {}
                Course::Arc(to) => way.try_push(to)?,
                Course::Line(to) => {
                    let mut at = way[length - 1].cell();
                    way.try_extend(line(at, to.cell()).map(|direction| {
                        at = at.after(COMPASS[direction % 8]);
                        Vertex::square(at)
                    }))?;
                }
                Course::Leaf(leg) if view.tree.node(leg.node).detail >= Detail::Hops => {
                    view.tree.node(leg.node).follow_hops(
                        Direction::Outward,
                        leg.from.into(),
                        leg.to.into(),
                        way,
                    )?;
                }
                Course::Leaf(leg) => self.search_leaf(view, leg, way, meter)?,
            }
            meter.spend((way.len() - length) as u64 / 2 + 1)?;
            at = next as usize;
        }
        Ok(true)
    }

    fn search_leaf<M: Moves>(
        &mut self,
        view: &View<M>,
        leg: Leg,
        way: &mut Vec<Vertex>,
        meter: &mut Meter,
    ) -> Result<()> {
        let (node, leaf) = (view.tree.node(leg.node), Leaf::new(view.tree, view.moves, leg.node));
        self.costs.try_fill(node.front.len(), FAR)?;
        self.costs[usize::from(leg.to)] = 0;
        meter.spend(self.leaf.run(&leaf, Direction::Inward, &mut self.costs)?)?;
        self.leaf.trace(leg.from.into()).skip(1).try_for_each(|at| way.try_push(node.front[at]))
    }
}

/// The course of a leg that is one arc or a straight line, which needs no table.
fn known_course<M: Moves>(view: &View<M>, node: &Node, leg: Leg) -> Option<Course> {
    let (from, to) = (node.front[usize::from(leg.from)], node.front[usize::from(leg.to)]);
    let (moves, cost) = (view.moves, u64::from(leg.cost));
    match (from.hub(), to.hub()) {
        (None, None) if moves.is_line(from.cell(), to.cell(), cost) => Some(Course::Line(to)),
        (None, None) => {
            (moves.move_cost(from.cell(), to.cell()) == Some(cost)).then_some(Course::Arc(to))
        }
        (Some(_), Some(_)) => None,
        _ => (cost == 0).then_some(Course::Arc(to)),
    }
}

/// Brings into the cache what the probes will read: first their nodes, then what those point to.
fn load_ahead(tree: &Tree, probes: &[Probe]) {
    let mut all = 0;
    for probe in probes {
        let node = tree.node(probe.leg.node);
        all |= node.parent | (node.front.len() | node.links.len() | node.hops.len()) as u32;
    }
    for &Probe { leg, .. } in probes {
        let (node, from, to) = (tree.node(leg.node), usize::from(leg.from), usize::from(leg.to));
        if node.is_leaf() {
            all |= node.leaf_cost(&node.table, from, to)
                | touch(node.members(), |member| member.cell().x);
            if node.detail >= Detail::Hops {
                all |= touch(node.hops_to(Direction::Outward, to), u32::from);
            }
        } else {
            let rows = node.rows(Direction::Outward, 0);
            all |= rows.touch(from) | rows.touch(node.row(Direction::Inward, to));
            all |= u32::from(node.links[from][0] | node.links[to][0] | node.links[0][0]);
            all |= node.front[from].cell().x | node.front[to].cell().x | node.front[0].cell().x;
        }
    }
    black_box(all);
}
