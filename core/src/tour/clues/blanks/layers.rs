//! For each missing number, the blank squares that could have it, as the bits of one integer.
//!
//! A number's squares must be a leap from those of the numbers beside it. A square that is some
//! number's last is taken from the others, and one that only one number could have is given to it.

use crate::base::{Grow, Result, has_several_ones};
use std::hint::select_unpredictable;

/// The most blanks, and so the most missing numbers.
pub(super) const MOST: usize = 128;
/// Some blanks, or some missing numbers, each counted from 0.
pub(super) type Bits = u128;

/// A table is quicker than shifting across two words.
#[inline(always)]
pub(super) fn bit(nth: usize) -> Bits {
    static BITS: [Bits; MOST] = {
        let (mut bits, mut nth) = ([0; MOST], 0);
        while nth < MOST {
            bits[nth] = 1 << nth;
            nth += 1;
        }
        bits
    };
    BITS[nth % MOST]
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
pub(super) enum Fault {
    Number(usize),
    Blanks(Bits),
}

/// What does not change during a search.
#[derive(Debug, Default)]
pub(super) struct Moves {
    /// For each byte of a set of blanks and each value of it, the blanks a leap from those.
    neighbours: Vec<[Bits; 256]>,
    /// The missing numbers whose next number is missing too.
    pub chained: Bits,
}

impl Moves {
    pub fn reset(&mut self, blanks: usize) -> Result<()> {
        self.chained = 0;
        self.neighbours.try_resize(blanks.div_ceil(8), [0; 256])
    }

    /// The blanks must come in their order.
    pub fn set_neighbours(&mut self, blank: usize, neighbours: Bits) {
        let (without, with) = self.neighbours[blank / 8].split_at_mut(1 << (blank % 8));
        without.iter().zip(with).for_each(|(&others, all)| *all = others | neighbours);
    }

    #[inline(always)]
    fn around(&self, blanks: Bits) -> Bits {
        let bytes = blanks.to_le_bytes().into_iter().zip(&self.neighbours);
        bytes.fold(0, |all, (byte, neighbours)| all | neighbours[usize::from(byte)])
    }
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Layers {
    pub blanks: [Bits; MOST],
    /// The numbers that have several blanks left, and the blanks that no other number has taken.
    pub unplaced: Bits,
    pub free: Bits,
}

impl Default for Layers {
    fn default() -> Self {
        Self { blanks: [0; MOST], unplaced: 0, free: 0 }
    }
}

impl Layers {
    /// Draws all consequences of a change to some numbers. Adds the units that it took to `work`.
    pub fn narrow(
        &mut self,
        mut changed: Bits,
        moves: &Moves,
        work: &mut u64,
    ) -> Result<(), Fault> {
        while changed != 0 {
            while changed != 0 {
                let number = changed.trailing_zeros() as usize;
                changed &= changed - 1;
                changed |= self.narrow_beside(number, moves)?;
                *work += 3;
            }
            changed = self.share_out()?;
            *work += 4 * moves.neighbours.len() as u64;
        }
        Ok(())
    }

    /// Returns which of the two numbers beside this one have changed.
    #[inline(always)]
    fn narrow_beside(&mut self, number: usize, moves: &Moves) -> Result<Bits, Fault> {
        let (own, blanks) = (bit(number), self.blanks[number % MOST] & self.free);
        self.blanks[number % MOST] = blanks;
        if blanks == 0 {
            return Err(Fault::Number(number));
        } else if !has_several_ones(blanks) {
            (self.free, self.unplaced) = (self.free ^ blanks, self.unplaced ^ own);
        }
        let beside = (own >> 1 & moves.chained | (own & moves.chained) << 1) & self.unplaced;
        if beside == 0 {
            return Ok(0);
        }
        let (around, mut changed) = (moves.around(blanks), 0);
        for (other, its_bit) in [(number.wrapping_sub(1), own >> 1), (number + 1, own << 1)] {
            if beside & its_bit != 0 {
                let blanks = &mut self.blanks[other % MOST];
                changed |= select_unpredictable(*blanks & !around != 0, its_bit, 0);
                *blanks &= around;
            }
        }
        Ok(changed)
    }

    /// Each free blank must get one number. Returns the numbers that have changed.
    #[inline(always)]
    fn share_out(&mut self) -> Result<Bits, Fault> {
        let (mut once, mut twice, mut changed) = (0, 0, 0);
        for_each(self.unplaced, |number| {
            let blanks = self.blanks[number];
            changed |= select_unpredictable(blanks & !self.free != 0, bit(number), 0);
            (once, twice) = (once | blanks, twice | once & blanks);
        });
        if self.free & !once != 0 {
            return Err(Fault::Blanks(self.free & !once));
        }
        let (lone, mut rivals) = (self.free & !twice, 0);
        for_each(if lone == 0 { 0 } else { self.unplaced }, |number| {
            let own = self.blanks[number] & lone;
            if own != 0 {
                (self.blanks[number], changed) = (own, changed | bit(number));
                rivals |= if has_several_ones(own) { own } else { 0 };
            }
        });
        if rivals == 0 { Ok(changed) } else { Err(Fault::Blanks(rivals)) }
    }
}
