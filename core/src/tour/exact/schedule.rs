//! An order of the vertices that keeps the frontier narrow, and a slot for each while it is on it.
//!
//! Row by row is best on a plain board. Among many holes, it is better to take next whichever
//! vertex brings in the fewest others. Both are tried, the second from several starts.

use super::choices::{Choices, EdgeState, Vertex};
use crate::base::{Meter, Result, push_paced};

/// The widest frontier, the dummy included.
pub(super) const SLOTS: usize = 24;
pub(super) const DUMMY: u8 = 0;
pub(super) type SlotSet = u32;

const STARTS: usize = 8;
/// In place of a vertex's slot, before and after it has one.
const UNMET: u8 = u8::MAX;
const DONE: u8 = u8::MAX - 1;

/// One vertex's turn.
#[derive(Clone, Copy, Debug)]
pub(super) struct Stage<T> {
    pub slot: u8,
    /// The slots of the vertices that join the frontier.
    pub entering: SlotSet,
    /// Where its leaps to later vertices lead.
    pub chosen: SlotSet,
    pub undecided: SlotSet,
    /// Whether every vertex has joined the frontier, so that the cycle may close.
    pub has_met_all: bool,
    pub tight: T,
}

/// A vertex of the frontier with under two neighbours beyond it.
#[derive(Clone, Copy, Debug)]
pub(super) struct Tight {
    pub slot: u8,
    /// Its neighbours on the frontier, and the number beyond.
    pub neighbours: SlotSet,
    pub unmet: u8,
    pub may_end: bool,
}

/// How the next vertex is picked.
#[derive(Clone, Copy, Debug)]
enum Order {
    RowByRow,
    GreedyFrom(Vertex),
}

#[derive(Debug, Default)]
pub(super) struct Schedule {
    /// Each has the range of its tight vertices.
    stages: Vec<Stage<[usize; 2]>>,
    tight: Vec<Tight>,
    slot_of: Vec<u8>,
    /// The vertex in each slot that is in use.
    vertices: [u32; SLOTS],
    in_use: SlotSet,
    met: usize,
}

impl Schedule {
    /// Says whether some order fits the slots.
    pub fn plan(&mut self, choices: &Choices, meter: &mut Meter) -> Result<bool> {
        let last = choices.cells.len() - 1;
        let greedy = (0..STARTS).map(|nth| {
            Order::GreedyFrom((nth as u64 * last as u64 / (STARTS as u64 - 1)) as Vertex)
        });
        let mut best = (u64::MAX, None);
        for order in std::iter::once(Order::RowByRow).chain(greedy) {
            if let Some(work) = self.follow(order, best.0, choices, meter)? {
                best = (work, Some(order));
            }
        }
        let Some(order) = best.1 else { return Ok(false) };
        Ok(self.follow(order, u64::MAX, choices, meter)?.is_some())
    }

    pub fn len(&self) -> usize {
        self.stages.len()
    }

    pub fn stage(&self, nth: usize) -> Stage<&[Tight]> {
        let Stage { slot, entering, chosen, undecided, has_met_all, tight } = self.stages[nth];
        let tight = &self.tight[tight[0]..tight[1]];
        Stage { slot, entering, chosen, undecided, has_met_all, tight }
    }

    /// Makes the stages of an order. Returns a guess at their work, if that is under `most`.
    fn follow(
        &mut self,
        order: Order,
        most: u64,
        choices: &Choices,
        meter: &mut Meter,
    ) -> Result<Option<u64>> {
        meter.refill(&mut self.slot_of, choices.vertices(), UNMET)?;
        self.stages.clear();
        self.tight.clear();
        (self.in_use, self.met) = (1 << DUMMY, 0);
        if let Some(dummy) = choices.dummy() {
            self.slot_of[dummy] = DUMMY;
        }
        let mut work: u64 = 0;
        for nth in 0..choices.cells.len() {
            meter.spend(4 * u64::from(self.in_use.count_ones()))?;
            let next = match order {
                Order::RowByRow => Some(nth),
                Order::GreedyFrom(start) if nth == 0 => Some(start),
                Order::GreedyFrom(_) => self.cheapest(choices),
            };
            let Some(stage) = next.and_then(|next| self.take(next, choices)) else {
                return Ok(None);
            };
            let first = self.tight.len();
            self.list_tight(choices, meter)?;
            push_paced(
                &mut self.stages,
                Stage { tight: [first, self.tight.len()], ..stage },
                meter,
            )?;
            work = work.saturating_add(3u64.pow(self.in_use.count_ones()));
            if work >= most {
                return Ok(None);
            }
        }
        Ok(Some(work))
    }

    /// The frontier, without the dummy.
    fn frontier(&self) -> impl Iterator<Item = Vertex> + use<> {
        let (in_use, vertices) = (self.in_use, self.vertices);
        (1..SLOTS)
            .filter(move |slot| in_use >> slot & 1 == 1)
            .map(move |slot| vertices[slot] as Vertex)
    }

    fn cheapest(&self, choices: &Choices) -> Option<Vertex> {
        self.frontier().min_by_key(|&vertex| {
            let around = self.surroundings(vertex, choices);
            (around.unmet, around.neighbours.count_zeros(), vertex)
        })
    }

    /// `None` if the slots run out.
    fn take(&mut self, vertex: Vertex, choices: &Choices) -> Option<Stage<[usize; 2]>> {
        let was_in_use = self.in_use;
        let slot = self.meet(vertex)?;
        let (mut chosen, mut undecided) = (0, 0);
        for arc in choices.arcs(vertex) {
            let leaps = match choices.state(arc) {
                EdgeState::In => &mut chosen,
                EdgeState::Undecided => &mut undecided,
                EdgeState::Out => continue,
            };
            if self.slot_of[choices.head(arc)] != DONE {
                *leaps |= 1 << self.meet(choices.head(arc))?;
            }
        }
        let entering = self.in_use & !was_in_use;
        let has_met_all = self.met == choices.cells.len();
        self.in_use ^= 1 << slot;
        self.slot_of[vertex] = DONE;
        Some(Stage { slot, entering, chosen, undecided, has_met_all, tight: [0; 2] })
    }

    /// The vertex's slot, which it gets now if it has none.
    fn meet(&mut self, vertex: Vertex) -> Option<u8> {
        if self.slot_of[vertex] == UNMET {
            let slot = self.in_use.trailing_ones();
            *self.vertices.get_mut(slot as usize)? = vertex as u32;
            self.in_use |= 1 << slot;
            self.slot_of[vertex] = slot as u8;
            self.met += 1;
        }
        Some(self.slot_of[vertex])
    }

    fn list_tight(&mut self, choices: &Choices, meter: &mut Meter) -> Result<()> {
        for vertex in self.frontier() {
            let around = self.surroundings(vertex, choices);
            if around.unmet < 2 {
                push_paced(&mut self.tight, around, meter)?;
            }
        }
        Ok(())
    }

    fn surroundings(&self, vertex: Vertex, choices: &Choices) -> Tight {
        let mut around =
            Tight { slot: self.slot_of[vertex], neighbours: 0, unmet: 0, may_end: false };
        for arc in choices.possible_arcs(vertex) {
            match self.slot_of[choices.head(arc)] {
                DUMMY => around.may_end = true,
                UNMET => around.unmet += 1,
                DONE => {}
                slot => around.neighbours |= 1 << slot,
            }
        }
        around
    }
}
