//! The domain of each missing number: the blank squares that could have it, as the bits of one
//! integer.
//!
//! A number's squares must be a leap from those of the numbers beside it. A square that is some
//! number's last is taken from the others, and one that only one number could have is given to it.

use crate::base::{Grow, Result, has_several_ones};
use std::hint::select_unpredictable;

/// The most blanks, and so the most missing numbers.
pub(super) const MAX_BLANKS: usize = 128;
/// Some blanks, or some missing numbers, each counted from 0.
pub(super) type Bits = u128;

/// A table is quicker than shifting across two words.
#[inline(always)]
pub(super) fn bit(nth: usize) -> Bits {
    static BITS: [Bits; MAX_BLANKS] = {
        let (mut bits, mut nth) = ([0; MAX_BLANKS], 0);
        while nth < MAX_BLANKS {
            bits[nth] = 1 << nth;
            nth += 1;
        }
        bits
    };
    BITS[nth % MAX_BLANKS]
}

/// Calls `visit` with each member, the least first. Two loops over words beat one over both.
#[inline(always)]
pub(super) fn for_each(set: Bits, mut visit: impl FnMut(usize)) {
    for (first, mut word) in [(0, set as u64), (64, (set >> 64) as u64)] {
        while word != 0 {
            visit(first + word.trailing_zeros() as usize % 64);
            word &= word - 1;
        }
    }
}

/// What a dead end is blamed on.
#[derive(Clone, Copy, Debug)]
pub(super) enum Wipeout {
    Number(usize),
    Blanks(Bits),
}

/// What does not change during a search.
#[derive(Debug, Default)]
pub(super) struct Adjacency {
    /// For each byte of a set of blanks and each value of it, the blanks a leap from those.
    neighbours: Vec<[Bits; 256]>,
    /// The missing numbers whose next number is missing too.
    pub chained: Bits,
}

impl Adjacency {
    pub fn reset(&mut self, blanks: usize) -> Result<()> {
        self.chained = 0;
        self.neighbours.try_resize(blanks.div_ceil(8), [0; 256])
    }

    /// The blanks must come in their order.
    pub fn set_neighbours(&mut self, blank: usize, neighbours: Bits) {
        let (without, with) = self.neighbours[blank / 8].split_at_mut(1 << (blank % 8));
        without.iter().zip(with).for_each(|(&others, all)| *all = others | neighbours);
    }

    fn around(&self, blanks: Bits) -> Bits {
        let bytes = blanks.to_le_bytes().into_iter().zip(&self.neighbours);
        bytes.fold(0, |all, (byte, neighbours)| all | neighbours[usize::from(byte)])
    }
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Domains {
    pub blanks: [Bits; MAX_BLANKS],
    /// The numbers that have several blanks left, and the blanks that no other number has taken.
    pub unplaced: Bits,
    pub free: Bits,
}

impl Default for Domains {
    fn default() -> Self {
        Self { blanks: [0; MAX_BLANKS], unplaced: 0, free: 0 }
    }
}

impl Domains {
    /// Propagates a change to some numbers. Adds the steps that it took to `work`.
    pub fn propagate(
        &mut self,
        mut changed: Bits,
        adjacency: &Adjacency,
        work: &mut u64,
    ) -> Result<(), Wipeout> {
        while changed != 0 {
            while changed != 0 {
                let number = changed.trailing_zeros() as usize;
                changed &= changed - 1;
                changed |= self.revise_beside(number, adjacency)?;
                *work += 3;
            }
            changed = self.assign_hidden_singles()?;
            *work += 4 * adjacency.neighbours.len() as u64;
        }
        Ok(())
    }

    /// Returns which of the two numbers beside this one have changed.
    #[inline(always)]
    fn revise_beside(&mut self, number: usize, adjacency: &Adjacency) -> Result<Bits, Wipeout> {
        let own = bit(number);
        let blanks = self.blanks[number % MAX_BLANKS] & self.free;
        self.blanks[number % MAX_BLANKS] = blanks;
        if blanks == 0 {
            return Err(Wipeout::Number(number));
        } else if !has_several_ones(blanks) {
            (self.free, self.unplaced) = (self.free ^ blanks, self.unplaced ^ own);
        }
        let beside =
            (own >> 1 & adjacency.chained | (own & adjacency.chained) << 1) & self.unplaced;
        if beside == 0 {
            return Ok(0);
        }
        let (around, mut changed) = (adjacency.around(blanks), 0);
        for (other, its_bit) in [(number.wrapping_sub(1), own >> 1), (number + 1, own << 1)] {
            if beside & its_bit != 0 {
                let blanks = &mut self.blanks[other % MAX_BLANKS];
                changed |= select_unpredictable(*blanks & !around != 0, its_bit, 0);
                *blanks &= around;
            }
        }
        Ok(changed)
    }

    /// Each free blank must get one number. Returns the numbers that have changed.
    #[inline(always)]
    fn assign_hidden_singles(&mut self) -> Result<Bits, Wipeout> {
        let (mut once, mut twice, mut changed) = (0, 0, 0);
        for_each(self.unplaced, |number| {
            let blanks = self.blanks[number];
            changed |= select_unpredictable(blanks & !self.free != 0, bit(number), 0);
            (once, twice) = (once | blanks, twice | once & blanks);
        });
        if self.free & !once != 0 {
            return Err(Wipeout::Blanks(self.free & !once));
        }
        let (lone, mut rivals) = (self.free & !twice, 0);
        for_each(if lone == 0 { 0 } else { self.unplaced }, |number| {
            let own = self.blanks[number] & lone;
            if own != 0 {
                (self.blanks[number], changed) = (own, changed | bit(number));
                rivals |= if has_several_ones(own) { own } else { 0 };
            }
        });
        if rivals == 0 { Ok(changed) } else { Err(Wipeout::Blanks(rivals)) }
    }
}
