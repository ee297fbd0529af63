//! Which options are taken or dropped, in what order and why.

use super::options::{Group, Members, OptionId, Options};
use crate::base::{Grow, Meter, Result};

/// That an option is taken, or that it is dropped.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Literal(u32);

impl Literal {
    #[inline(always)]
    pub fn taken(option: OptionId) -> Self {
        Self(2 * option as u32)
    }

    #[inline(always)]
    pub fn dropped(option: OptionId) -> Self {
        Self::taken(option).opposite()
    }

    #[inline(always)]
    pub fn opposite(self) -> Self {
        Self(self.0 ^ 1)
    }

    #[inline(always)]
    pub fn is_taken(self) -> bool {
        self.0 & 1 == 0
    }

    #[inline(always)]
    pub fn option(self) -> OptionId {
        self.0 as OptionId / 2
    }

    #[inline(always)]
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

/// Why a literal holds.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Reason {
    #[default]
    Guess,
    /// It is dropped since this option is taken, which shares a group with it or cannot be beside it.
    ExcludedBy(u32),
    /// It is dropped since all those beside it are: before it (0) or after it (1).
    NoneBeside(u32),
    /// It is taken since the rest of this group are dropped.
    LastOf(u32),
    /// The other literals of this clause are false.
    Clause(u32),
}

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Origin {
    /// The number of guesses that were open.
    pub level: u32,
    pub reason: Reason,
}

#[derive(Debug, Default)]
pub(super) struct Trail {
    pub literals: Vec<Literal>,
    /// Where among the literals each open guess is.
    pub guesses: Vec<u32>,
    pub origins: Vec<Origin>,
    holds: Vec<bool>,
    /// The options of each group that are not dropped.
    pub left: Vec<Members>,
    /// The option that each number took before it was last rewound, if any.
    pub last_taken: Vec<Option<u32>>,
}

impl Trail {
    pub fn reset(&mut self, options: &Options, meter: &mut Meter) -> Result<()> {
        self.literals.clear_for(options.len())?;
        self.guesses.clear_for(options.numbers())?;
        meter.refill(&mut self.origins, options.len(), Origin::default())?;
        meter.refill(&mut self.holds, 2 * options.len(), false)?;
        meter.refill(&mut self.last_taken, options.numbers(), None)?;
        self.left.clear_for(2 * options.numbers())?;
        self.left.try_extend((0..2 * options.numbers()).map(|group: Group| options.all(group)))
    }

    #[inline(always)]
    pub fn holds(&self, literal: Literal) -> bool {
        self.holds[literal.index()]
    }

    #[inline(always)]
    pub fn fails(&self, literal: Literal) -> bool {
        self.holds(literal.opposite())
    }

    #[inline(always)]
    pub fn level(&self, literal: Literal) -> u32 {
        self.origins[literal.option()].level
    }

    /// The literal's option must be undecided.
    #[inline(always)]
    pub fn assign(&mut self, literal: Literal, reason: Reason, options: &Options) {
        self.holds[literal.index()] = true;
        self.origins[literal.option()] = Origin { level: self.guesses.len() as u32, reason };
        self.literals.push_reserved(literal);
        self.toggle(literal, options);
    }

    pub fn guess(&mut self, option: OptionId, options: &Options) {
        self.guesses.push_reserved(self.literals.len() as u32);
        self.assign(Literal::taken(option), Reason::Guess, options);
    }

    /// Takes back all but so many guesses, with what followed from them.
    pub fn rewind(&mut self, level: usize, options: &Options) {
        let kept = self.guesses.get(level).map_or(self.literals.len(), |&place| place as usize);
        self.guesses.truncate(level);
        for place in kept..self.literals.len() {
            let literal = self.literals[place];
            self.holds[literal.index()] = false;
            if literal.is_taken() {
                self.last_taken[options.seats[literal.option()][0].group as Group] =
                    Some(literal.option() as u32);
            }
            self.toggle(literal, options);
        }
        self.literals.truncate(kept);
    }

    #[inline(always)]
    fn toggle(&mut self, literal: Literal, options: &Options) {
        for seat in options.seats[literal.option()] {
            self.left[seat.group as Group] ^=
                Members::from(!literal.is_taken()) << (seat.bit % 128);
        }
    }
}
