//! Reads a piece from text.

use super::{Leap, Piece};
use crate::base::limits::{MAX_LEAP, MAX_LEAP_KINDS};
use crate::base::{CompactSort, Error, ErrorKind, Result};
use std::str::FromStr;

const NAMES: [(&str, &[Leap]); 10] = [
    ("king", &[Leap::new(0, 1), Leap::new(1, 1)]),
    ("knight", &[Leap::new(1, 2)]),
    ("wazir", &[Leap::new(0, 1)]),
    ("ferz", &[Leap::new(1, 1)]),
    ("dabbaba", &[Leap::new(0, 2)]),
    ("alfil", &[Leap::new(2, 2)]),
    ("threeleaper", &[Leap::new(0, 3)]),
    ("camel", &[Leap::new(1, 3)]),
    ("zebra", &[Leap::new(2, 3)]),
    ("giraffe", &[Leap::new(1, 4)]),
];

const UNKNOWN: Error = Error::new(
    ErrorKind::BadPiece,
    c"a piece is names (king, knight, wazir, ferz, dabbaba, alfil, threeleaper, camel, zebra, \
      giraffe) or leaps such as 2,3, joined by +",
);

impl FromStr for Piece {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let mut kinds = Kinds::default();
        for part in text.split('+') {
            match part.split_once(',') {
                Some((first, second)) => kinds.add(leap(first, second)?)?,
                None => named(part)?.iter().try_for_each(|&kind| kinds.add(kind))?,
            }
        }
        let kinds = &mut kinds.found[..kinds.count];
        kinds.compact_sort();
        Ok(Self::of_kinds(kinds))
    }
}

#[derive(Default)]
struct Kinds {
    found: [Leap; MAX_LEAP_KINDS],
    count: usize,
}

impl Kinds {
    fn add(&mut self, kind: Leap) -> Result<()> {
        if self.found[..self.count].contains(&kind) {
            return Ok(());
        }
        if self.count == MAX_LEAP_KINDS {
            return ErrorKind::TooLarge.because(c"a piece has at most 8 distinct leaps");
        }
        self.found[self.count] = kind;
        self.count += 1;
        Ok(())
    }
}

fn named(word: &str) -> Result<&'static [Leap]> {
    let word = word.trim();
    let found = NAMES.iter().find(|(name, _)| name.eq_ignore_ascii_case(word));
    found.map(|&(_, kinds)| kinds).ok_or(UNKNOWN)
}

fn leap(first: &str, second: &str) -> Result<Leap> {
    let (first, second) = (component(first)?, component(second)?);
    match first.max(second) {
        0 => ErrorKind::BadPiece.because(c"the leap 0,0 goes nowhere"),
        long @ 1..=MAX_LEAP => Ok(Leap::new(first.min(second) as i8, long as i8)),
        _ => ErrorKind::TooLarge.because(c"a leap is at most 16 squares each way"),
    }
}

/// Saturates, so that an overflowing number is too large rather than malformed.
fn component(word: &str) -> Result<u32> {
    let digits = word.trim();
    if digits.is_empty() || !digits.bytes().all(|letter| letter.is_ascii_digit()) {
        return Err(UNKNOWN);
    }
    Ok(digits.parse().unwrap_or(u32::MAX))
}
