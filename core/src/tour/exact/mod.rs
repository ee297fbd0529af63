//! Exhaustive search over the leaps of a tour: it finds one or proves that there is none.
//!
//! After each decision, counting ([`choices`]), bottlenecks ([`blocks`]), [`flow`] and [`parity`]
//! decide all that they can. The search branches where it has failed most, and starts again at
//! every call, so that it soon works on the part of the board that is at fault. Half of each
//! call goes to [`tolls`], which prove without branching.

mod blocks;
mod choices;
mod flow;
mod parity;
mod tolls;

use super::cover::Cover;
use super::graph::{Cell, Graph};
use super::proof;
use crate::base::{Error, Grow, Meter, Result, Rng};
use blocks::Blocks;
use choices::{Arc, Choices, State};
use flow::Flow;
use parity::Parity;
use tolls::Tolls;

/// Past this many moves the search would need gigabytes, and could take no more than a few steps.
const MOST_MOVES: usize = 1 << 27;

#[derive(Clone, Copy, Debug)]
struct Decision {
    arc: Arc,
    /// The number of edges that were decided before.
    moment: usize,
}

#[derive(Debug, Default)]
pub(super) struct Exact {
    choices: Choices,
    flow: Flow,
    blocks: Blocks,
    parity: Parity,
    tolls: Tolls,
    decisions: Vec<Decision>,
    /// How often decisions at each vertex have failed at once.
    failures: Vec<u32>,
}

impl Exact {
    pub fn can_take(graph: &Graph) -> bool {
        graph.most_moves() <= MOST_MOVES
    }

    /// Decides what needs no guess, which may already prove that there is no tour.
    pub fn begin(&mut self, graph: &Graph, cover: &Cover, meter: &mut Meter) -> Result<()> {
        self.decisions.clear();
        if !self.choices.reset(graph, meter)? {
            return Err(proof::FORCED_LEAPS);
        }
        self.flow.reset(&self.choices, cover, meter)?;
        self.tolls.reset(&self.choices, meter)?;
        meter.refill(&mut self.failures, self.choices.vertices(), 0)?;
        self.contradiction(meter)?.map_or(Ok(()), Err)
    }

    /// Searches for about `units` of work, and says whether it found a tour.
    pub fn search(&mut self, units: u64, rng: &mut Rng, meter: &mut Meter) -> Result<bool> {
        let deadline = meter.spent().saturating_add(units);
        if let Some(first) = self.decisions.first() {
            self.choices.rewind(first.moment, meter)?;
            self.decisions.clear();
        }
        while meter.spent() < deadline - units / 2 {
            if self.tolls.refute(&self.choices, meter)? {
                return Err(proof::WEIGHTED_COUNT);
            }
        }
        while meter.spent() < deadline {
            let Some(mut arc) = self.branch(rng, meter)? else { return Ok(true) };
            self.decisions.try_push(Decision { arc, moment: self.choices.decided() })?;
            let mut state = State::In;
            while !self.choices.decide(arc, state) || self.contradiction(meter)?.is_some() {
                for vertex in [self.choices.tail(arc), self.choices.head(arc)] {
                    self.failures[vertex] = self.failures[vertex].saturating_add(1);
                }
                let Some(refuted) = self.decisions.pop() else { return Err(proof::EXHAUSTED) };
                self.choices.rewind(refuted.moment, meter)?;
                (arc, state) = (refuted.arc, State::Out);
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
            for arc in self.choices.arcs(vertex).filter(|&arc| self.choices.state(arc) == State::In)
            {
                match self.choices.cells.get(self.choices.head(arc)) {
                    Some(&other) if cell < other => cover.link(cell, other),
                    Some(_) => {}
                    None => end = Some(cell),
                }
            }
        }
        Ok(end)
    }

    /// Draws every consequence of the decisions, and returns the proof if they cannot be.
    fn contradiction(&mut self, meter: &mut Meter) -> Result<Option<Error>> {
        loop {
            if !self.choices.draw_consequences(meter)? {
                return Ok(Some(proof::FORCED_LEAPS));
            }
            let decided = self.choices.decided();
            if !self.blocks.filter(&mut self.choices, meter)? {
                return Ok(Some(proof::BOTTLENECK));
            }
            if self.choices.decided() == decided && !self.flow.filter(&mut self.choices, meter)? {
                return Ok(Some(proof::FORCED_LEAPS));
            }
            if self.choices.decided() == decided && !self.parity.filter(&mut self.choices, meter)? {
                return Ok(Some(proof::PARITY));
            }
            if self.choices.decided() == decided {
                return Ok(None);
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
            arcs.filter(|&arc| self.choices.state(arc) == State::Undecided)
                .max_by_key(|&arc| (self.flow.carries(arc), self.failures[self.choices.head(arc)]))
        }))
    }
}
