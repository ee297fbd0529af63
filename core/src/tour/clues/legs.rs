//! Keeps the tour to the order of its waypoints.
//!
//! The waypoints, and the dummy if there is one, cut the cycle into legs. A square can be on a leg
//! only if both of that leg's waypoints reach it without passing another, and a leap must have a
//! leg that both its ends can be on. Legs that are 64 apart share a bit, which only rules out less.

use crate::base::{Grow, Meter, Result};
use crate::tour::exact::choices::{Choices, EdgeState, Vertex};

/// Leg `n` leads from waypoint `n` to the next.
type LegSet = u64;

#[derive(Clone, Copy, Debug, Default)]
struct VertexLegs {
    is_waypoint: bool,
    is_waiting: bool,
    /// The legs that the chosen leaps leave it.
    allowed: LegSet,
    /// The legs whose first waypoint reaches it, and those whose last does.
    reached: [LegSet; 2],
}

#[derive(Debug, Default)]
pub(super) struct Legs {
    /// In the order of the cycle; empty if there is no order to keep.
    pub waypoints: Vec<u32>,
    squares: Vec<VertexLegs>,
    now: Vec<u32>,
    later: Vec<u32>,
}

impl Legs {
    /// `false` is a contradiction.
    pub fn filter(&mut self, choices: &mut Choices, meter: &mut Meter) -> Result<bool> {
        if self.waypoints.is_empty() {
            return Ok(true);
        }
        self.reset(choices, meter)?;
        let Some(unfinished) = self.follow_runs(choices, meter)? else { return Ok(false) };
        self.spread(unfinished, choices, meter)?;
        for vertex in 0..choices.cells.len() {
            meter.spend(2)?;
            if choices.undecided(vertex) == 0 {
                continue;
            }
            for arc in choices.arcs(vertex) {
                let shared = self.legs_of(vertex) & self.legs_of(choices.head(arc));
                if shared == 0 && choices.state(arc) == EdgeState::Undecided {
                    choices.decide(arc, EdgeState::Out);
                }
            }
        }
        Ok(true)
    }

    fn legs_of(&self, vertex: Vertex) -> LegSet {
        let VertexLegs { is_waypoint, allowed, reached, .. } = self.squares[vertex];
        if is_waypoint { allowed } else { reached[0] & reached[1] }
    }

    fn reset(&mut self, choices: &Choices, meter: &mut Meter) -> Result<()> {
        let blank = VertexLegs { allowed: LegSet::MAX, ..VertexLegs::default() };
        meter.refill(&mut self.squares, choices.vertices(), blank)?;
        self.now.clear_for(choices.vertices())?;
        self.later.clear_for(choices.vertices())?;
        let mut arriving = 1 << ((self.waypoints.len() - 1) % 64);
        for (nth, &vertex) in self.waypoints.iter().enumerate() {
            meter.spend(1)?;
            let leaving = 1 << (nth % 64);
            let (allowed, reached) = (arriving | leaving, [leaving, arriving]);
            self.squares[vertex as Vertex] =
                VertexLegs { is_waypoint: true, is_waiting: false, allowed, reached };
            self.later.push_reserved(vertex);
            arriving = leaving;
        }
        Ok(())
    }

    /// Ties the chosen leaps out of each waypoint to its two legs. Returns the legs that may be
    /// unfinished, or `None` if two waypoints are joined out of turn.
    fn follow_runs(&mut self, choices: &Choices, meter: &mut Meter) -> Result<Option<LegSet>> {
        let mut unfinished = 0;
        for (nth, &waypoint) in self.waypoints.iter().enumerate() {
            let waypoint = waypoint as Vertex;
            let legs = self.squares[waypoint].allowed;
            let next = self.waypoints[(nth + 1) % self.waypoints.len()] as Vertex;
            let mut is_finished = false;
            for mut at in choices.links(waypoint) {
                let mut from = waypoint;
                while !self.squares[at].is_waypoint {
                    meter.spend(1)?;
                    self.squares[at].allowed &= legs;
                    let Some(onward) = choices.links(at).find(|&to| to != from) else { break };
                    (from, at) = (at, onward);
                }
                if self.squares[at].allowed & legs == 0 {
                    return Ok(None);
                }
                is_finished |= at == next;
            }
            meter.spend(1 + choices.arcs(waypoint).len() as u64 / 8)?;
            unfinished |= LegSet::from(!is_finished) << (nth % 64);
        }
        Ok(Some(unfinished))
    }

    /// Spreads all unfinished legs at once, from both their waypoints.
    fn spread(&mut self, unfinished: LegSet, choices: &Choices, meter: &mut Meter) -> Result<()> {
        while !self.later.is_empty() {
            std::mem::swap(&mut self.now, &mut self.later);
            while let Some(vertex) = self.now.pop() {
                let square = &mut self.squares[vertex as Vertex];
                square.is_waiting = false;
                let offered = square.reached;
                let arcs = choices.arcs(vertex as Vertex);
                meter.spend(1 + arcs.len() as u64 / 3)?;
                for arc in arcs.filter(|&arc| choices.state(arc) != EdgeState::Out) {
                    let other = &mut self.squares[choices.head(arc)];
                    let taken = other.allowed & unfinished;
                    let reached = [0, 1].map(|end| other.reached[end] | offered[end] & taken);
                    if !other.is_waypoint
                        && std::mem::replace(&mut other.reached, reached) != reached
                        && !std::mem::replace(&mut other.is_waiting, true)
                    {
                        self.later.push_reserved(choices.head(arc) as u32);
                    }
                }
            }
        }
        Ok(())
    }
}
