//! The options of a puzzle, each a square with a number, and which of them follow each other.
//!
//! Every number and every square is a group, of whose options a tour takes exactly one. A group has
//! at most 128, so any set of them is one integer.

use crate::base::{Meter, Result, push_paced};

/// An option, by its index. Those of one number are consecutive.
pub(super) type OptionId = usize;
/// The numbers in their order, and then the squares.
pub(super) type Group = usize;
/// Some of the options of one group.
pub(super) type Members = u128;

/// With more options, picking one would take too long.
const MOST_OPTIONS: usize = 1 << 16;

/// Where an option stands in one of its two groups.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Seat {
    pub group: u32,
    pub bit: u8,
}

#[derive(Debug, Default)]
pub(in crate::tour) struct Options {
    /// Each option's seat among those of its number, and among those of its square.
    pub(super) seats: Vec<[Seat; 2]>,
    /// For each option, those of the number before and of the number after that are a leap away.
    pub(super) beside: Vec<[Members; 2]>,
    /// Where each group's options begin in `members`, and where the last one's end.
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
        self.seats.clear();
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
        let (number, first) = (self.starts.len() - 1, self.starts[self.starts.len() - 1]);
        let (latest, count) = &mut self.latest[square];
        if *latest <= first {
            let bit = self.seats.len() as u32 - first;
            if bit.max((*count).into()) == Members::BITS || self.seats.len() == MOST_OPTIONS {
                return Ok(false);
            }
            let of_square = Seat { group: (self.numbers + square) as u32, bit: *count };
            push_paced(
                &mut self.seats,
                [Seat { group: number as u32, bit: bit as u8 }, of_square],
                meter,
            )?;
            push_paced(&mut self.beside, [0; 2], meter)?;
            (*latest, *count) = (self.seats.len() as u32, *count + 1);
        }
        if let Some(before) = after {
            let option = *latest as OptionId - 1;
            self.beside[option][0] |= 1 << self.seats[before][0].bit;
            self.beside[before][1] |= 1 << self.seats[option][0].bit;
        }
        Ok(true)
    }

    /// Lists the groups, once every number has its options.
    pub(super) fn finish(&mut self, meter: &mut Meter) -> Result<()> {
        let mut start = self.len() as u32;
        for &(_, count) in self.latest.iter().chain([&(0, 0)]) {
            push_paced(&mut self.starts, start, meter)?;
            start += u32::from(count);
        }
        meter.refill(&mut self.members, 2 * self.seats.len(), 0)?;
        for (seats, option) in self.seats.iter().zip(0..) {
            meter.spend(1)?;
            for Seat { group, bit } in seats {
                self.members[self.starts[*group as Group] as usize + usize::from(*bit)] = option;
            }
        }
        Ok(())
    }

    pub(super) fn len(&self) -> usize {
        self.seats.len()
    }

    pub(super) fn numbers(&self) -> usize {
        self.numbers
    }

    pub fn square(&self, option: OptionId) -> usize {
        self.seats[option][1].group as usize - self.numbers
    }

    pub(super) fn all(&self, group: Group) -> Members {
        !Members::MAX.unbounded_shl(self.starts[group + 1] - self.starts[group])
    }

    #[inline(always)]
    pub(super) fn each(&self, group: Group, mut set: Members) -> impl Iterator<Item = OptionId> {
        let members = &self.members[self.starts[group] as usize..];
        std::iter::from_fn(move || {
            let option = (set != 0).then(|| members[set.trailing_zeros() as usize] as OptionId);
            set &= set.wrapping_sub(1);
            option
        })
    }
}
