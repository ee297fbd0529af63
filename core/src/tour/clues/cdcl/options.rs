//! The options of a puzzle, each a square with a number, and which of them follow each other.
//!
//! In the terms of Knuth's exact cover, every number and every square is an item, of whose options
//! a tour takes exactly one. An item has at most 128, so any set of them is one integer.

use crate::base::{Meter, Result, push_paced};

/// An option, by its index. Those of one number are consecutive.
pub(super) type OptionId = usize;
/// The numbers in their order, and then the squares.
pub(super) type ItemId = usize;
/// Some of the options of one item.
pub(super) type OptionSet = u128;

/// With more options, picking one would take too long.
const MAX_OPTIONS: usize = 1 << 16;

/// Where an option stands in one of its two items.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Membership {
    pub item: u32,
    pub bit: u8,
}

#[derive(Debug, Default)]
pub(in crate::tour) struct Options {
    /// Each option's place among those of its number, and among those of its square.
    pub(super) memberships: Vec<[Membership; 2]>,
    /// For each option, those of the number before and of the number after that are a leap away.
    pub(super) beside: Vec<[OptionSet; 2]>,
    /// Where each item's options begin in `members`, and where the last one's end.
    starts: Vec<u32>,
    members: Vec<u32>,
    numbers: usize,
    /// For each square, its latest option plus one, and how many it has.
    latest: Vec<(u32, u8)>,
}

impl Options {
    /// There are as many numbers as squares, and both count from 0.
    pub fn reset(&mut self, squares: usize, meter: &mut Meter) -> Result<()> {
        self.numbers = squares;
        self.memberships.clear();
        self.beside.clear();
        self.starts.clear();
        meter.refill(&mut self.latest, squares, (0, 0))
    }

    /// Goes on to the next number, and returns the options of the one before.
    pub fn next_number(&mut self, meter: &mut Meter) -> Result<std::ops::Range<OptionId>> {
        let before = self.starts.last().map_or(0, |&start| start as OptionId)..self.len();
        push_paced(&mut self.starts, before.end as u32, meter).map(|()| before)
    }

    /// Lets a square have the current number, after an option of the number before if there is one.
    /// `false` if that makes too many options.
    pub fn add(
        &mut self,
        square: usize,
        after: Option<OptionId>,
        meter: &mut Meter,
    ) -> Result<bool> {
        let number = self.starts.len() - 1;
        let first = self.starts[self.starts.len() - 1];
        let (latest, count) = &mut self.latest[square];
        if *latest <= first {
            let bit = self.memberships.len() as u32 - first;
            if bit.max((*count).into()) == OptionSet::BITS || self.memberships.len() == MAX_OPTIONS
            {
                return Ok(false);
            }
            let of_square = Membership { item: (self.numbers + square) as u32, bit: *count };
            push_paced(
                &mut self.memberships,
                [Membership { item: number as u32, bit: bit as u8 }, of_square],
                meter,
            )?;
            push_paced(&mut self.beside, [0; 2], meter)?;
            (*latest, *count) = (self.memberships.len() as u32, *count + 1);
        }
        if let Some(before) = after {
            let option = *latest as OptionId - 1;
            self.beside[option][0] |= 1 << self.memberships[before][0].bit;
            self.beside[before][1] |= 1 << self.memberships[option][0].bit;
        }
        Ok(true)
    }

    /// Lists the items, once every number has its options.
    pub(super) fn finish(&mut self, meter: &mut Meter) -> Result<()> {
        let mut start = self.len() as u32;
        for &(_, count) in self.latest.iter().chain([&(0, 0)]) {
            push_paced(&mut self.starts, start, meter)?;
            start += u32::from(count);
        }
        meter.refill(&mut self.members, 2 * self.memberships.len(), 0)?;
        for (memberships, option) in self.memberships.iter().zip(0..) {
            meter.spend(1)?;
            for Membership { item, bit } in memberships {
                self.members[self.starts[*item as ItemId] as usize + usize::from(*bit)] = option;
            }
        }
        Ok(())
    }

    pub(super) fn len(&self) -> usize {
        self.memberships.len()
    }

    pub(super) fn numbers(&self) -> usize {
        self.numbers
    }

    pub fn square(&self, option: OptionId) -> usize {
        self.memberships[option][1].item as usize - self.numbers
    }

    pub(super) fn all(&self, item: ItemId) -> OptionSet {
        !OptionSet::MAX.unbounded_shl(self.starts[item + 1] - self.starts[item])
    }

    #[inline(always)]
    pub(super) fn each(&self, item: ItemId, mut set: OptionSet) -> impl Iterator<Item = OptionId> {
        let members = &self.members[self.starts[item] as usize..];
        std::iter::from_fn(move || {
            let option = (set != 0).then(|| members[set.trailing_zeros() as usize] as OptionId);
            set &= set.wrapping_sub(1);
            option
        })
    }
}
