//! Exhaustive search for a puzzle of few blanks, which gives them the missing numbers one by one.
//!
//! It knows less than the [lister](super::lister), but its [`layers`] fit in a few cache lines and a
//! step takes a tenth of the time. It guesses where it has failed most of late, for the fewest options.

mod layers;

use super::findings::Findings;
use super::reading::Clues;
use crate::base::{Grow, Meter, Point, Result, Rng};
use crate::tour::graph::{Cell, Graph};
use crate::tour::proof;
use layers::{Bits, Fault, Layers, MOST, Moves, bit, for_each};

/// The blame for the first dead end. It grows, and past the ceiling all blame is scaled down.
const FIRST_BLAME: u64 = 1 << 16;
const BLAME_CEILING: u64 = 1 << 34;
/// Guessing a blank's number beats guessing a number's blank unless the latter is so much more urgent.
const BLANKS_FIRST: u64 = 4;
/// The urgency of having so many options: the inverse of their square.
const URGENCY: [u64; MOST + 1] = {
    let (mut urgency, mut options) = ([0; MOST + 1], 1);
    while options <= MOST {
        urgency[options] = 1 + 8192 / (options * options) as u64;
        options += 1;
    }
    urgency
};

#[derive(Clone, Copy, Debug)]
struct Guess {
    number: usize,
    blank: usize,
    /// Those of the layers before it.
    unplaced: Bits,
    free: Bits,
}

#[derive(Debug, Default)]
pub(super) struct Blanks {
    /// The cell of each blank, in rising order, and the place in the tour of each missing number.
    cells: Vec<Cell>,
    places: Vec<u32>,
    /// The clues in their places.
    tour: Vec<Point>,
    moves: Moves,
    layers: Layers,
    guesses: Vec<Guess>,
    /// The layers before each guess, back to back.
    saved: Vec<Bits>,
    /// For the dead ends so far: that of each number, and that of each blank.
    blame: Vec<[u64; 2]>,
    next_blame: u64,
}

impl Blanks {
    pub fn can_take(clues: &Clues) -> bool {
        clues.has_inner_numbers() && clues.length() as usize - clues.numbered.len() <= MOST
    }

    /// The graph must be of the whole board.
    pub fn begin(
        &mut self,
        graph: &Graph,
        clues: &Clues,
        rng: &mut Rng,
        meter: &mut Meter,
    ) -> Result<()> {
        self.guesses.clear();
        self.saved.clear();
        self.list_blanks(graph, clues, meter)?;
        self.list_numbers(graph, clues, meter)?;
        self.next_blame = FIRST_BLAME;
        self.blame.clear();
        self.blame.try_extend((0..MOST).map(|_| [FIRST_BLAME + rng.next() % 256; 2]))?;
        if self.narrow(self.layers.unplaced, meter)? { Ok(()) } else { Err(proof::CLUES_UNMET) }
    }

    /// Carries on for about `units` of work. Says whether it has found all the tours that are
    /// wanted, or all that there are.
    pub fn search(
        &mut self,
        (graph, clues): (&Graph, &Clues),
        units: u64,
        findings: &mut Findings,
        meter: &mut Meter,
    ) -> Result<bool> {
        let deadline = meter.deadline_after(units);
        loop {
            if meter.spent() >= deadline {
                return Ok(false);
            } else if self.layers.unplaced == 0 {
                self.report(graph, clues, findings, meter)?;
            } else if self.guess(meter)? {
                continue;
            }
            if !findings.wants_more() || !self.backtrack(meter)? {
                return Ok(true);
            }
        }
    }

    fn list_blanks(&mut self, graph: &Graph, clues: &Clues, meter: &mut Meter) -> Result<()> {
        self.cells.clear_for(MOST)?;
        for cell in graph.span() {
            meter.spend(2)?;
            if graph.is_open(cell) && clues.number_of(graph.point(cell)).is_none() {
                self.cells.push_reserved(cell);
            }
        }
        self.moves.reset(self.cells.len())?;
        for blank in 0..self.cells.len() {
            meter.spend(16 * graph.scan_cost())?;
            self.moves.set_neighbours(blank, self.blanks_around(self.cells[blank], graph));
        }
        Ok(())
    }

    /// A closed tour is gone round from a clue, so that its last and first numbers can be chained.
    fn list_numbers(&mut self, graph: &Graph, clues: &Clues, meter: &mut Meter) -> Result<()> {
        let length = clues.length() as usize;
        let first = if graph.ends().is_cycle() { clues.numbered[0].visit as usize - 1 } else { 0 };
        let all = !Bits::MAX.unbounded_shl(self.cells.len() as u32);
        self.layers = Layers { blanks: [all; MOST], unplaced: all, free: all };
        self.places.clear_for(MOST)?;
        meter.refill(&mut self.tour, length, Point::ORIGIN)?;
        let mut before = None;
        for step in 0..length + usize::from(graph.ends().is_cycle()) {
            meter.spend(3)?;
            let (place, number) = ((first + step) % length, self.places.len());
            let clue = clues.square_of(place as u32 + 1);
            let around = |at| self.blanks_around(graph.frame().cell(at), graph);
            match (before.replace(clue), clue) {
                (Some(Some(at)), None) => self.layers.blanks[number] &= around(at),
                (Some(None), Some(at)) => self.layers.blanks[number - 1] &= around(at),
                (Some(None), None) => self.moves.chained |= bit(number - 1),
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
        for (&place, blanks) in self.places.iter().zip(&self.layers.blanks) {
            self.tour[place as usize] = graph.point(self.cells[blanks.trailing_zeros() as usize]);
        }
        meter.spend(self.places.len() as u64 / 2)?;
        if clues.has_waypoints_in_order(&self.tour, meter)? {
            findings.add_listed([&self.tour, &[]], meter)?;
        }
        Ok(())
    }

    /// `false` is a dead end.
    fn guess(&mut self, meter: &mut Meter) -> Result<bool> {
        let (count, (number, blank)) = (self.cells.len(), self.pick());
        meter.spend(count as u64)?;
        let Layers { unplaced, free, .. } = self.layers;
        self.guesses.try_push(Guess { number, blank, unplaced, free })?;
        self.saved.try_extend(self.layers.blanks[..count].iter().copied())?;
        self.layers.blanks[number] = bit(blank);
        if self.narrow(bit(number), meter)? {
            return Ok(true);
        }
        self.blame[number][0] += self.next_blame;
        self.blame[blank][1] += self.next_blame;
        self.next_blame += self.next_blame / 256;
        if self.next_blame > BLAME_CEILING {
            self.next_blame >>= 16;
            self.blame.as_flattened_mut().iter_mut().for_each(|blame| *blame = (*blame >> 16) + 1);
        }
        Ok(false)
    }

    /// Does without the last guess. `false` if every choice has been made.
    fn backtrack(&mut self, meter: &mut Meter) -> Result<bool> {
        while let Some(Guess { number, blank, unplaced, free }) = self.guesses.pop() {
            let (count, kept) = (self.cells.len(), self.saved.len() - self.cells.len());
            self.layers.blanks[..count].copy_from_slice(&self.saved[kept..]);
            self.saved.truncate(kept);
            (self.layers.unplaced, self.layers.free) = (unplaced, free);
            self.layers.blanks[number] ^= bit(blank);
            if self.narrow(bit(number), meter)? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// `false` is a dead end.
    fn narrow(&mut self, changed: Bits, meter: &mut Meter) -> Result<bool> {
        let (mut work, amount) = (0, self.next_blame);
        let outcome = self.layers.narrow(changed, &self.moves, &mut work);
        match outcome {
            Ok(()) => {}
            Err(Fault::Number(number)) => self.blame[number][0] += amount,
            Err(Fault::Blanks(blanks)) => for_each(blanks, |blank| self.blame[blank][1] += amount),
        }
        meter.spend(work / 2).map(|()| outcome.is_ok())
    }

    /// A number and a blank: the most urgent one of either kind, and its most urgent option.
    fn pick(&self) -> (usize, usize) {
        let Layers { blanks, unplaced, free } = &self.layers;
        let blame = &self.blame[..MOST];
        // An urgency has its number or blank in its low bits.
        let rank = |urgency: u64, nth: usize| urgency << 7 | nth as u64;
        let (mut by_number, mut best_number) = ([0; MOST], 0);
        // Each blank's options, counted in binary across four sets. The last one stands for many.
        let mut digits = [0; 4];
        for_each(*unplaced, |number| {
            let urgency = blame[number][0] * URGENCY[blanks[number].count_ones() as usize];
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
            let urgency = blame[blank][1] * URGENCY[options.sum::<usize>()] * BLANKS_FIRST;
            best_blank = best_blank.max(rank(urgency, blank));
        });
        let ([number, blank], mut best) =
            ([best_number, best_blank].map(|best| best as usize % MOST), 0);
        if best_blank > best_number {
            for_each(*unplaced, |number| {
                best = best.max(by_number[number] * u64::from(blanks[number] & bit(blank) != 0));
            });
            (best as usize % MOST, blank)
        } else {
            for_each(blanks[number], |blank| best = best.max(rank(blame[blank][1], blank)));
            (number, best as usize % MOST)
        }
    }
}
