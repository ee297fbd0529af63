//! Exhaustive search for a puzzle of few blanks, which gives them the missing numbers one by one.
//!
//! It knows less than the [search of the leaps](super::leap_search), but its [`domains`] fit in a
//! few cache lines and a step takes a tenth of the time. It branches where it has failed most of
//! late, for the fewest options: a variant of dom/wdeg (Boussemart and others, 2004).

mod domains;

use super::findings::Findings;
use super::reading::Clues;
use crate::base::{Grow, Meter, Point, Result, Rng};
use crate::tour::graph::{Cell, Graph};
use crate::tour::proof;
use domains::{Adjacency, Bits, Domains, MAX_BLANKS, Wipeout, bit, for_each};

/// The weight of the first dead end. It grows, and past the ceiling all weights are scaled down.
const FIRST_WEIGHT: u64 = 1 << 16;
const WEIGHT_CEILING: u64 = 1 << 34;
/// Deciding a blank's number beats deciding a number's blank unless the latter is so much more
/// urgent.
const BLANKS_FIRST: u64 = 4;
/// The urgency of having so many options: the inverse of their square.
const URGENCY: [u64; MAX_BLANKS + 1] = {
    let (mut urgency, mut options) = ([0; MAX_BLANKS + 1], 1);
    while options <= MAX_BLANKS {
        urgency[options] = 1 + 8192 / (options * options) as u64;
        options += 1;
    }
    urgency
};

#[derive(Clone, Copy, Debug)]
struct NumberDecision {
    number: usize,
    blank: usize,
    /// Those of the domains before it.
    unplaced: Bits,
    free: Bits,
}

#[derive(Debug, Default)]
pub(super) struct BlankSearch {
    /// The cell of each blank, in rising order, and the place in the tour of each missing number.
    cells: Vec<Cell>,
    places: Vec<u32>,
    /// The clues in their places.
    tour: Vec<Point>,
    adjacency: Adjacency,
    domains: Domains,
    decisions: Vec<NumberDecision>,
    /// The domains before each decision, back to back.
    saved: Vec<Bits>,
    /// The weight of the dead ends so far: that of each number, and that of each blank.
    weights: Vec<[u64; 2]>,
    weight_step: u64,
}

impl BlankSearch {
    pub fn can_take(clues: &Clues) -> bool {
        clues.has_inner_numbers() && clues.length() as usize - clues.numbered.len() <= MAX_BLANKS
    }

    /// The graph must be of the whole board.
    pub fn begin(
        &mut self,
        graph: &Graph,
        clues: &Clues,
        rng: &mut Rng,
        meter: &mut Meter,
    ) -> Result<()> {
        self.decisions.clear();
        self.saved.clear();
        self.list_blanks(graph, clues, meter)?;
        self.list_numbers(graph, clues, meter)?;
        self.weight_step = FIRST_WEIGHT;
        self.weights.clear();
        self.weights.try_extend((0..MAX_BLANKS).map(|_| [FIRST_WEIGHT + rng.next() % 256; 2]))?;
        if self.propagate(self.domains.unplaced, meter)? { Ok(()) } else { Err(proof::CLUES_UNMET) }
    }

    /// Carries on for about so much `work`. Says whether it has found all the tours that are
    /// wanted, or all that there are.
    pub fn search(
        &mut self,
        graph: &Graph,
        clues: &Clues,
        work: u64,
        findings: &mut Findings,
        meter: &mut Meter,
    ) -> Result<bool> {
        let deadline = meter.deadline_after(work);
        loop {
            if meter.spent() >= deadline {
                return Ok(false);
            } else if self.domains.unplaced == 0 {
                self.report(graph, clues, findings, meter)?;
            } else if self.decide(meter)? {
                continue;
            }
            if !findings.wants_more() || !self.backtrack(meter)? {
                return Ok(true);
            }
        }
    }

    fn list_blanks(&mut self, graph: &Graph, clues: &Clues, meter: &mut Meter) -> Result<()> {
        self.cells.clear_for(MAX_BLANKS)?;
        for cell in graph.span() {
            meter.spend(2)?;
            if graph.is_open(cell) && clues.number_of(graph.point(cell)).is_none() {
                self.cells.push_reserved(cell);
            }
        }
        self.adjacency.reset(self.cells.len())?;
        for blank in 0..self.cells.len() {
            meter.spend(16 * graph.scan_cost())?;
            self.adjacency.set_neighbours(blank, self.blanks_around(self.cells[blank], graph));
        }
        Ok(())
    }

    /// A closed tour is gone round from a clue, so that its last and first numbers can be chained.
    fn list_numbers(&mut self, graph: &Graph, clues: &Clues, meter: &mut Meter) -> Result<()> {
        let length = clues.length() as usize;
        let first = if graph.ends().is_cycle() { clues.numbered[0].visit as usize - 1 } else { 0 };
        let all = !Bits::MAX.unbounded_shl(self.cells.len() as u32);
        self.domains = Domains { blanks: [all; MAX_BLANKS], unplaced: all, free: all };
        self.places.clear_for(MAX_BLANKS)?;
        meter.refill(&mut self.tour, length, Point::ORIGIN)?;
        let mut before = None;
        for step in 0..length + usize::from(graph.ends().is_cycle()) {
            meter.spend(3)?;
            let (place, number) = ((first + step) % length, self.places.len());
            let clue = clues.square_of(place as u32 + 1);
            let around = |at| self.blanks_around(graph.mailbox().cell(at), graph);
            match (before.replace(clue), clue) {
                (Some(Some(at)), None) => self.domains.blanks[number] &= around(at),
                (Some(None), Some(at)) => self.domains.blanks[number - 1] &= around(at),
                (Some(None), None) => self.adjacency.chained |= bit(number - 1),
                _ => {}
            }
            match clue {
                Some(at) => self.tour[place] = at,
                None => self.places.push_reserved(place as u32),
            }
        }
        Ok(())
    }

    fn blanks_around(&self, cell: Cell, graph: &Graph) -> Bits {
        let blanks =
            graph.neighbours(cell).filter_map(|other| self.cells.binary_search(&other).ok());
        blanks.fold(0, |all, blank| all | bit(blank))
    }

    fn report(
        &mut self,
        graph: &Graph,
        clues: &Clues,
        findings: &mut Findings,
        meter: &mut Meter,
    ) -> Result<()> {
        for (&place, blanks) in self.places.iter().zip(&self.domains.blanks) {
            self.tour[place as usize] = graph.point(self.cells[blanks.trailing_zeros() as usize]);
        }
        meter.spend(self.places.len() as u64 / 2)?;
        if clues.has_waypoints_in_order(&self.tour, meter)? {
            findings.add_listed([&self.tour, &[]], meter)?;
        }
        Ok(())
    }

    /// `false` is a dead end.
    fn decide(&mut self, meter: &mut Meter) -> Result<bool> {
        let (count, (number, blank)) = (self.cells.len(), self.pick_branch());
        meter.spend(count as u64)?;
        let Domains { unplaced, free, .. } = self.domains;
        self.decisions.try_push(NumberDecision { number, blank, unplaced, free })?;
        self.saved.try_extend(self.domains.blanks[..count].iter().copied())?;
        self.domains.blanks[number] = bit(blank);
        if self.propagate(bit(number), meter)? {
            return Ok(true);
        }
        self.weights[number][0] += self.weight_step;
        self.weights[blank][1] += self.weight_step;
        self.weight_step += self.weight_step / 256;
        if self.weight_step > WEIGHT_CEILING {
            self.weight_step >>= 16;
            self.weights
                .as_flattened_mut()
                .iter_mut()
                .for_each(|weight| *weight = (*weight >> 16) + 1);
        }
        Ok(false)
    }

    /// Does without the last decision. `false` if every choice has been made.
    fn backtrack(&mut self, meter: &mut Meter) -> Result<bool> {
        while let Some(NumberDecision { number, blank, unplaced, free }) = self.decisions.pop() {
            let count = self.cells.len();
            let kept = self.saved.len() - self.cells.len();
            self.domains.blanks[..count].copy_from_slice(&self.saved[kept..]);
            self.saved.truncate(kept);
            (self.domains.unplaced, self.domains.free) = (unplaced, free);
            self.domains.blanks[number] ^= bit(blank);
            if self.propagate(bit(number), meter)? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// `false` is a dead end.
    fn propagate(&mut self, changed: Bits, meter: &mut Meter) -> Result<bool> {
        let (mut work, amount) = (0, self.weight_step);
        let outcome = self.domains.propagate(changed, &self.adjacency, &mut work);
        match outcome {
            Ok(()) => {}
            Err(Wipeout::Number(number)) => self.weights[number][0] += amount,
            Err(Wipeout::Blanks(blanks)) => {
                for_each(blanks, |blank| self.weights[blank][1] += amount)
            }
        }
        meter.spend(work / 2).map(|()| outcome.is_ok())
    }

    /// A number and a blank: the most urgent one of either kind, and its most urgent option.
    fn pick_branch(&self) -> (usize, usize) {
        let Domains { blanks, unplaced, free } = &self.domains;
        let weights = &self.weights[..MAX_BLANKS];
        // An urgency has its number or blank in its low bits.
        let rank = |urgency: u64, nth: usize| urgency << 7 | nth as u64;
        let (mut by_number, mut best_number) = ([0; MAX_BLANKS], 0);
        // Each blank's options, counted in binary across four sets. The last one stands for many.
        let mut digits = [0; 4];
        for_each(*unplaced, |number| {
            let urgency = weights[number][0] * URGENCY[blanks[number].count_ones() as usize];
            by_number[number] = rank(urgency, number);
            best_number = best_number.max(by_number[number]);
            let mut carry = blanks[number];
            for digit in &mut digits[..3] {
                (*digit, carry) = (*digit ^ carry, *digit & carry);
            }
            digits[3] |= carry;
        });
        let mut best_blank = 0;
        for_each(free & !digits[3], |blank| {
            let options = (0..3).map(|nth| usize::from(digits[nth] & bit(blank) != 0) << nth);
            let urgency = weights[blank][1] * URGENCY[options.sum::<usize>()] * BLANKS_FIRST;
            best_blank = best_blank.max(rank(urgency, blank));
        });
        let [number, blank] = [best_number, best_blank].map(|best| best as usize % MAX_BLANKS);
        let mut best = 0;
        if best_blank > best_number {
            for_each(*unplaced, |number| {
                best = best.max(by_number[number] * u64::from(blanks[number] & bit(blank) != 0));
            });
            (best as usize % MAX_BLANKS, blank)
        } else {
            for_each(blanks[number], |blank| best = best.max(rank(weights[blank][1], blank)));
            (number, best as usize % MAX_BLANKS)
        }
    }
}
