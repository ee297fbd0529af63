//! Exhaustive search for every tour that meets the clues.
//!
//! It decides leaps one by one, so each cycle of leaps is met once. The clues only prune: whether a
//! cycle meets them is checked from scratch. It branches where it has failed most (Boussemart and
//! others, *Boosting Systematic Search by Weighting Constraints*, 2004), and starts again each turn
//! for as long as the findings allow.

use super::cdcl::Options;
use super::cycle_reader::CycleReader;
use super::findings::Findings;
use super::legs::Legs;
use super::number_set::NumberSet;
use super::numbers::{NO_VERTEX, NumberDomains, NumberFilter};
use super::reading::Clues;
use crate::base::{Grow, Meter, Point, Result, Rng, push_paced};
use crate::tour::exact::Filters;
use crate::tour::exact::choices::{Arc, Choices, EdgeState, Vertex};
use crate::tour::graph::{Cell, Graph};
use crate::tour::proof;

/// The undecided squares that one decision chooses among, so that it takes no longer on a large
/// board.
const CANDIDATES: usize = 512;
/// The filters that look at the whole board rest for up to this many times as long as they took.
const LONGEST_REST: u64 = 32;

/// One turn of the search.
#[derive(Clone, Copy)]
pub(super) struct LeapTurn<'a> {
    pub graph: &'a Graph,
    pub clues: &'a Clues,
    pub work: u64,
    pub is_shuffled: bool,
}

#[derive(Clone, Copy, Debug)]
struct ChoicePoint {
    arc: Arc,
    /// The moment before, for the leaps and for the numbers.
    decided: usize,
    mark: usize,
    /// The vertices before this one had no undecided leap.
    first_open: Vertex,
}

/// The numbers in the narrowest sets that suit, if the clues need any.
#[derive(Debug, Default)]
struct AnyNumberDomains {
    vertices: Option<usize>,
    narrow: NumberDomains<2>,
    wide: NumberDomains<8>,
}

impl AnyNumberDomains {
    fn get(&mut self) -> Option<&mut dyn NumberFilter> {
        Some(if self.vertices? <= NumberSet::<2>::PERIOD {
            &mut self.narrow
        } else {
            &mut self.wide
        })
    }
}

#[derive(Debug, Default)]
pub(super) struct LeapSearch {
    choices: Choices,
    numbers: AnyNumberDomains,
    legs: Legs,
    filters: Filters,
    /// When the filters are next due, and how long they rest if they find nothing then.
    filters_due: u64,
    rest: u64,
    reader: CycleReader,
    decisions: Vec<ChoicePoint>,
    first_open: Vertex,
    /// How often decisions at each vertex have failed at once.
    failures: Vec<u32>,
    /// The vertex of each number.
    given: Vec<u32>,
}

impl LeapSearch {
    /// Decides what needs no guess, which may already prove that there is no tour.
    pub fn begin(&mut self, graph: &Graph, clues: &Clues, meter: &mut Meter) -> Result<()> {
        self.decisions.clear();
        (self.first_open, self.filters_due, self.rest) = (0, 0, 1);
        if !self.choices.reset(graph, meter)? {
            return Err(proof::FORCED_LEAPS);
        }
        meter.refill(&mut self.failures, self.choices.vertices(), 0)?;
        self.filters.reset(&self.choices, None, meter)?;
        self.list_waypoints(graph, clues, meter)?;
        self.number_clues(graph, clues, meter)?;
        if !self.link_clues(meter)? {
            return Err(proof::CLUES_AT_ODDS);
        }
        self.numbers.vertices = clues.has_inner_numbers().then_some(self.choices.vertices());
        if let Some(numbers) = self.numbers.get() {
            numbers.reset(&self.choices, &self.given, meter)?;
        }
        if self.is_consistent(meter)? { Ok(()) } else { Err(proof::CLUES_UNMET) }
    }

    pub fn choices(&self) -> &Choices {
        &self.choices
    }

    /// Lists each square and number that can follow those before it, leaving out the anchor. Says
    /// whether they are few enough. No decision may be open.
    pub fn list_options(&mut self, options: &mut Options, meter: &mut Meter) -> Result<bool> {
        let Self { choices, numbers, given, .. } = self;
        let Some(numbers) = numbers.get() else { return Ok(false) };
        let (anchor, last) = (given[0] as Vertex, choices.vertices() - 1);
        let onward = |vertex| choices.possible_arcs(vertex).map(|arc| choices.head(arc));
        options.reset(last, meter)?;
        for (number, &clue) in (1..).zip(&given[1..=last]) {
            let fits = |&vertex: &Vertex| {
                vertex != anchor
                    && numbers.allows(vertex, number)
                    && [NO_VERTEX, vertex as u32].contains(&clue)
                    && (number < last || onward(vertex).any(|next| next == anchor))
            };
            let earlier = options.next_number(meter)?.map(Some);
            for before in earlier.chain((number == 1).then_some(None)) {
                let from = before
                    .map_or(anchor, |option| vertex_of_square(anchor, options.square(option)));
                for vertex in onward(from) {
                    meter.spend(1)?;
                    if fits(&vertex)
                        && !options.add(vertex - usize::from(vertex > anchor), before, meter)?
                    {
                        return Ok(false);
                    }
                }
            }
        }
        Ok(true)
    }

    /// Visits the anchor, unless it is the dummy, and then some squares of the options.
    pub fn cells(&self, squares: impl Iterator<Item = usize>, visit: impl FnMut(Cell)) {
        let anchor = self.given[0] as Vertex;
        let vertices =
            std::iter::once(anchor).chain(squares.map(|square| vertex_of_square(anchor, square)));
        vertices.filter_map(|vertex| self.choices.cells.get(vertex).copied()).for_each(visit);
    }

    /// Says whether it has found all the tours that are wanted, or all that there are.
    pub fn search(
        &mut self,
        turn: LeapTurn,
        findings: &mut Findings,
        rng: &mut Rng,
        meter: &mut Meter,
    ) -> Result<bool> {
        let deadline = meter.deadline_after(turn.work);
        self.restart(findings, meter)?;
        while meter.spent() < deadline {
            if let Some(arc) = self.branch(turn.is_shuffled, rng, meter)? {
                if self.try_leap(arc, meter)? {
                    continue;
                }
            } else {
                let is_new =
                    self.reader.report(turn.graph, &self.choices, turn.clues, findings, meter)?;
                if !findings.wants_more() {
                    return Ok(true);
                }
                // The next tour in order would differ only in the last few decisions.
                let is_listed = findings.found() < findings.room();
                if is_new && is_listed && turn.is_shuffled && self.restart(findings, meter)? {
                    continue;
                }
            }
            if !self.backtrack(meter)? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// What was refuted or listed in full before the first open decision stays so.
    fn restart(&mut self, findings: &mut Findings, meter: &mut Meter) -> Result<bool> {
        let Some(&first) = self.decisions.first().filter(|_| findings.begin_pass()) else {
            return Ok(false);
        };
        self.decisions.clear();
        self.rewind(first, meter).map(|()| true)
    }

    fn try_leap(&mut self, arc: Arc, meter: &mut Meter) -> Result<bool> {
        let mark = self.numbers.get().map_or(0, NumberFilter::mark);
        let (decided, first_open) = (self.choices.decided(), self.first_open);
        push_paced(&mut self.decisions, ChoicePoint { arc, decided, mark, first_open }, meter)?;
        self.decide(arc, EdgeState::In, meter)
    }

    /// Does without the last leap that was tried. `false` if every choice has been made.
    fn backtrack(&mut self, meter: &mut Meter) -> Result<bool> {
        while let Some(last) = self.decisions.pop() {
            self.rewind(last, meter)?;
            if self.decide(last.arc, EdgeState::Out, meter)? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    fn rewind(&mut self, to: ChoicePoint, meter: &mut Meter) -> Result<()> {
        self.first_open = to.first_open;
        self.choices.rewind(to.decided, meter)?;
        self.numbers.get().map_or(Ok(()), |numbers| numbers.rewind(to.mark, to.decided, meter))
    }

    fn decide(&mut self, arc: Arc, state: EdgeState, meter: &mut Meter) -> Result<bool> {
        let is_consistent = self.choices.decide(arc, state) && self.is_consistent(meter)?;
        for vertex in [self.choices.tail(arc), self.choices.head(arc)] {
            self.failures[vertex] = self.failures[vertex].saturating_add((!is_consistent).into());
        }
        Ok(is_consistent)
    }

    /// Draws the consequences of the decisions, the cheapest first.
    fn is_consistent(&mut self, meter: &mut Meter) -> Result<bool> {
        loop {
            if !self.choices.propagate(meter)? {
                return Ok(false);
            }
            let (decided, choices) = (self.choices.decided(), &mut self.choices);
            let decided_nothing = |choices: &Choices| choices.decided() == decided;
            if !self.numbers.get().map_or(Ok(true), |numbers| numbers.filter(choices, meter))?
                || decided_nothing(choices) && !self.legs.filter(choices, meter)?
                || decided_nothing(choices) && !self.filter_if_due(meter)?
            {
                return Ok(false);
            }
            if decided_nothing(&self.choices) {
                return Ok(true);
            }
        }
    }

    /// These filters save a puzzle with few clues from endless dead ends, and only slow one with
    /// many.
    fn filter_if_due(&mut self, meter: &mut Meter) -> Result<bool> {
        let began = meter.spent();
        if began < self.filters_due {
            return Ok(true);
        }
        if self.filters.apply(&mut self.choices, meter)?.is_some() {
            self.rest /= 2;
            return Ok(false);
        }
        self.filters_due = meter.spent() + self.rest * (meter.spent() - began);
        self.rest = (self.rest + 1).min(LONGEST_REST);
        Ok(true)
    }

    /// An undecided leap of the square with the most failures for its options.
    fn branch(
        &mut self,
        is_shuffled: bool,
        rng: &mut Rng,
        meter: &mut Meter,
    ) -> Result<Option<Arc>> {
        let (choices, numbers) = (&self.choices, self.numbers.get());
        let (mut best, mut candidates, mut noise) = (None, 0, rng.next());
        for vertex in self.first_open..choices.cells.len() {
            meter.spend(u64::from(vertex % 4 == 0))?;
            if choices.undecided(vertex) == 0 {
                self.first_open += usize::from(candidates == 0);
                continue;
            }
            let spare = choices.undecided(vertex) + choices.chosen(vertex) - 2;
            let count = numbers.as_ref().map_or(1, |numbers| numbers.count(vertex));
            let options = u64::from((spare + 1) * (count + 4));
            let urgency = ((u64::from(self.failures[vertex]) + 1) << 16) / options;
            noise = noise.rotate_right(5);
            best = best.max(Some((urgency, noise as u8, vertex)));
            candidates += 1;
            meter.spend(2 + u64::from(numbers.is_some()))?;
            if candidates == CANDIDATES {
                break;
            }
        }
        // Warnsdorff's rule, unless the tours are to be varied.
        let onward = |arc: Arc| if is_shuffled { 0 } else { choices.undecided(choices.head(arc)) };
        Ok(best.and_then(|(.., vertex)| {
            let arcs =
                choices.arcs(vertex).filter(|&arc| choices.state(arc) == EdgeState::Undecided);
            arcs.min_by_key(|&arc| (onward(arc), rng.next()))
        }))
    }

    fn vertex(&self, graph: &Graph, at: Point) -> u32 {
        self.choices.vertex(graph.mailbox().cell(at)) as u32
    }

    /// The given ends are waypoints too, which tells the two directions apart.
    fn list_waypoints(&mut self, graph: &Graph, clues: &Clues, meter: &mut Meter) -> Result<()> {
        self.legs.waypoints.clear_for(clues.waypoints.len() + 3)?;
        let [first, last] = [1, clues.length()].map(|number| clues.square_of(number));
        // Every cycle meets two squares in turn.
        let is_bare_cycle = graph.ends().is_cycle() && first.or(last).is_none();
        if clues.waypoints.len() < 2 + usize::from(is_bare_cycle) {
            return Ok(());
        }
        for &at in first.iter().chain(&clues.waypoints).chain(&last) {
            meter.spend(1)?;
            self.legs.waypoints.push_reserved(self.vertex(graph, at));
        }
        self.legs.waypoints.try_extend(self.choices.dummy().map(|dummy| dummy as u32).into_iter())
    }

    /// Fills `given`, counting from the dummy or else from the first clue.
    fn number_clues(&mut self, graph: &Graph, clues: &Clues, meter: &mut Meter) -> Result<()> {
        let vertices = self.choices.vertices();
        meter.refill(&mut self.given, vertices + 1, NO_VERTEX)?;
        let mut zero = clues.numbered.first().map_or(0, |clue| clue.visit as usize);
        if let Some(dummy) = self.choices.dummy() {
            (zero, self.given[0]) = (0, dummy as u32);
        }
        for clue in &clues.numbered {
            meter.spend(1)?;
            self.given[(clue.visit as usize + vertices - zero) % vertices] =
                self.vertex(graph, clue.at);
        }
        self.given[vertices] = self.given[0];
        Ok(())
    }

    /// Chooses the leaps between consecutive clues. `false` is a contradiction.
    fn link_clues(&mut self, meter: &mut Meter) -> Result<bool> {
        for pair in self.given.windows(2) {
            meter.spend(1)?;
            if !pair.contains(&NO_VERTEX)
                && !self.choices.link(pair[0] as Vertex, pair[1] as Vertex)
            {
                return Ok(false);
            }
        }
        Ok(true)
    }
}

/// The vertex of a square of the options, which skip the anchor.
fn vertex_of_square(anchor: Vertex, square: usize) -> Vertex {
    square + usize::from(square >= anchor)
}
