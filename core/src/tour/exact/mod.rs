//! Exhaustive search over the leaps of a tour: it finds one or proves that there is none.
//!
//! After each decision, counting ([`choices`]), bottlenecks ([`blocks`]), [`flow`] and [`parity`]
//! decide all that they can. The search branches where it has failed most, and starts again at
//! every call, so that it soon works on the part of the board that is at fault. The rest of each
//! call goes to proofs without branching: [`one_tree`], [`toughness`] and the [`frontier`] count.

mod blocks;
pub(super) mod choices;
mod flow;
pub(super) mod frontier;
mod one_tree;
mod parity;
mod schedule;
mod toughness;

use super::cover::Cover;
use super::graph::{Cell, Graph};
use super::proof;
use crate::base::{Error, Grow, Meter, Result, Rng};
use blocks::Blocks;
use choices::{Arc, Choices, EdgeState};
use flow::Flow;
use frontier::Frontier;
use one_tree::OneTreeBound;
use parity::Parity;
use toughness::Toughness;

/// Past this many moves the search would need gigabytes, and could take no more than a few steps.
const MAX_ARCS: usize = 1 << 27;
/// About the work of planning a frontier count, for each square.
const PLANNING_EFFORT: u64 = 250;

#[derive(Clone, Copy, Debug)]
struct Decision {
    arc: Arc,
    /// The number of edges that were decided before.
    moment: usize,
}

/// The arguments that look at the whole board.
#[derive(Debug, Default)]
pub(super) struct Filters {
    blocks: Blocks,
    flow: Flow,
    parity: Parity,
}

impl Filters {
    pub fn reset(
        &mut self,
        choices: &Choices,
        cover: Option<&Cover>,
        meter: &mut Meter,
    ) -> Result<()> {
        self.flow.reset(choices, cover, meter)
    }

    /// Tries each until one decides an edge. Returns the proof if the decisions cannot be.
    pub fn apply(&mut self, choices: &mut Choices, meter: &mut Meter) -> Result<Option<Error>> {
        let decided = choices.decided();
        Ok(if !self.blocks.filter(choices, meter)? {
            Some(proof::BOTTLENECK)
        } else if choices.decided() == decided && !self.flow.filter(choices, meter)? {
            Some(proof::FORCED_LEAPS)
        } else if choices.decided() == decided && !self.parity.filter(choices, meter)? {
            Some(proof::PARITY)
        } else {
            None
        })
    }
}

#[derive(Debug, Default)]
pub(super) struct ExhaustiveSearch {
    choices: Choices,
    filters: Filters,
    frontier: Frontier,
    is_counting: bool,
    one_tree: OneTreeBound,
    toughness: Toughness,
    decisions: Vec<Decision>,
    /// How often decisions at each vertex have failed at once.
    failures: Vec<u32>,
}

impl ExhaustiveSearch {
    /// `moves` are those of all squares together.
    pub fn can_take(moves: usize) -> bool {
        moves <= MAX_ARCS
    }

    /// Decides what needs no guess, which may already prove that there is no tour.
    pub fn begin(&mut self, graph: &Graph, cover: &Cover, meter: &mut Meter) -> Result<()> {
        self.decisions.clear();
        if !self.choices.reset(graph, meter)? {
            return Err(proof::FORCED_LEAPS);
        }
        self.filters.reset(&self.choices, Some(cover), meter)?;
        self.one_tree.reset(&self.choices, meter)?;
        meter.refill(&mut self.failures, self.choices.vertices(), 0)?;
        self.is_counting = false;
        self.contradiction(meter)?.map_or(Ok(()), Err)
    }

    /// Searches for about so much `work`, and says whether it found a tour.
    pub fn search(
        &mut self,
        graph: &Graph,
        work: u64,
        rng: &mut Rng,
        meter: &mut Meter,
    ) -> Result<bool> {
        if let Some(first) = self.decisions.first() {
            self.choices.rewind(first.moment, meter)?;
            self.decisions.clear();
        }
        self.refute_by_counting(work, meter)?;
        let deadline = meter.deadline_after(work);
        while meter.spent() < deadline - work / 2 {
            if self.one_tree.refute(&self.choices, meter)? {
                return Err(proof::WEIGHTED_COUNT);
            }
        }
        if self.toughness.refute(graph.mailbox(), &self.choices, &self.one_tree, meter)? {
            return Err(proof::TOUGHNESS);
        }
        while meter.spent() < deadline {
            let Some(mut arc) = self.branch(rng, meter)? else { return Ok(true) };
            self.decisions.try_push(Decision { arc, moment: self.choices.decided() })?;
            let mut state = EdgeState::In;
            while !self.choices.decide(arc, state) || self.contradiction(meter)?.is_some() {
                for vertex in [self.choices.tail(arc), self.choices.head(arc)] {
                    self.failures[vertex] = self.failures[vertex].saturating_add(1);
                }
                let Some(refuted) = self.decisions.pop() else { return Err(proof::EXHAUSTED) };
                self.choices.rewind(refuted.moment, meter)?;
                (arc, state) = (refuted.arc, EdgeState::Out);
            }
        }
        Ok(false)
    }

    /// Replaces the cover by the tour that was found. Returns an end, if it is a path.
    pub fn write(
        &self,
        graph: &Graph,
        cover: &mut Cover,
        meter: &mut Meter,
    ) -> Result<Option<Cell>> {
        cover.reset(graph, meter)?;
        let mut end = None;
        for (vertex, &cell) in self.choices.cells.iter().enumerate() {
            meter.spend(graph.scan_cost())?;
            for linked in self.choices.links(vertex) {
                match self.choices.cells.get(linked) {
                    Some(&other) if cell < other => cover.link(cell, other),
                    Some(_) => {}
                    None => end = Some(cell),
                }
            }
        }
        Ok(end)
    }

    /// Joins in once a turn is long enough to pay for its plan.
    fn refute_by_counting(&mut self, work: u64, meter: &mut Meter) -> Result<()> {
        if !self.is_counting && work >= PLANNING_EFFORT * self.choices.vertices() as u64 {
            self.frontier.begin(&self.choices, meter)?;
            self.is_counting = true;
        }
        if self.is_counting && self.frontier.count(work, meter)? == Some(0) {
            return Err(proof::NO_PASSAGE);
        }
        Ok(())
    }

    /// Draws every consequence of the decisions, and returns the proof if they cannot be.
    fn contradiction(&mut self, meter: &mut Meter) -> Result<Option<Error>> {
        loop {
            if !self.choices.propagate(meter)? {
                return Ok(Some(proof::FORCED_LEAPS));
            }
            let decided = self.choices.decided();
            let proof = self.filters.apply(&mut self.choices, meter)?;
            if proof.is_some() || self.choices.decided() == decided {
                return Ok(proof);
            }
        }
    }

    /// An undecided arc of the square with the most failures for its number of options.
    fn branch(&self, rng: &mut Rng, meter: &mut Meter) -> Result<Option<Arc>> {
        let mut best = None;
        for vertex in 0..self.choices.cells.len() {
            meter.spend(1)?;
            let options = u64::from(self.choices.undecided(vertex));
            if let Some(urgency) =
                ((u64::from(self.failures[vertex]) + 1) << 16).checked_div(options)
            {
                best = best.max(Some((urgency, rng.next() as u32, vertex)));
            }
        }
        Ok(best.and_then(|(.., vertex)| {
            let arcs = self.choices.arcs(vertex);
            arcs.filter(|&arc| self.choices.state(arc) == EdgeState::Undecided).max_by_key(|&arc| {
                (self.filters.flow.carries(arc), self.failures[self.choices.head(arc)])
            })
        }))
    }
}
