//! A path as a ruled table of visit numbers.

use super::square_set::{SquareSet, row_major};
use crate::base::{ErrorKind, Grow, Meter, NoProgress, Point, Rect, Result, Sink, limits};
use std::iter::repeat_n;

/// Writes the board as a ruled table of visit numbers from 1, with 0 where the path has not been.
///
/// The lowest row comes first. Each column is right-aligned and as wide as its widest number, and
/// each line ends in a newline. The path need not be a tour, or even made of leaps, but it must
/// stay on the board and visit no square twice.
///
/// ```
/// # use leapgrid_core::{Point, Rect, format_tour};
/// let mut text = Vec::new();
/// format_tour(Rect::of_size(3, 2)?, &[Point::new(0, 0), Point::new(2, 1)], &mut text)?;
/// assert_eq!(text, b"+-+-+-+\n|1|0|0|\n|0|0|2|\n+-+-+-+\n");
/// # Ok::<(), leapgrid_core::Error>(())
/// ```
pub fn format_tour(bounds: Rect, path: &[Point], text: &mut impl Sink<u8>) -> Result<()> {
    check(bounds.checked()?, path)?;
    let mut widths = Vec::new();
    widths.try_fill(bounds.width() as usize, 1)?;
    for (at, number) in path.iter().zip(1u32..) {
        widths[bounds.min.x.abs_diff(at.x) as usize] = number.ilog10() as u8 + 1;
    }
    let line = widths.iter().map(|&width| u64::from(width) + 1).sum::<u64>() + 2;
    let Ok(length) = isize::try_from(line * (bounds.height() + 2)) else {
        return ErrorKind::TooLarge.because(c"the table is too long for this platform");
    };
    text.begin(length as usize)?;

    let mut numbers = Vec::new();
    numbers.try_fill(bounds.area() as usize, 0)?;
    for (&at, number) in path.iter().zip(1..) {
        numbers[row_major(bounds, at)] = number;
    }
    write_rule(&widths, text);
    numbers.chunks(widths.len()).for_each(|row| write_row(row, &widths, text));
    write_rule(&widths, text);
    Ok(())
}

fn check(bounds: Rect, path: &[Point]) -> Result<()> {
    if bounds.area() > limits::MAX_SQUARES {
        ErrorKind::TooLarge.because(c"the board has too many squares for a table")
    } else if !path.iter().all(|&at| bounds.contains(at)) {
        ErrorKind::OutOfBounds.because(c"a square of the path is off the board")
    } else if SquareSet::default().has_repeat(bounds, path, &mut Meter::new(0, &mut NoProgress))? {
        ErrorKind::BadArgument.because(c"the path visits a square twice")
    } else {
        Ok(())
    }
}

fn write_rule(widths: &[u8], text: &mut impl Sink<u8>) {
    for &width in widths {
        text.put(b'+');
        text.append(repeat_n(b'-', width.into()));
    }
    text.append(b"+\n".iter().copied());
}

fn write_row(numbers: &[u32], widths: &[u8], text: &mut impl Sink<u8>) {
    for (&(mut number), &width) in numbers.iter().zip(widths) {
        let mut cell = *b"|         ";
        for digit in cell[1..=width.into()].iter_mut().rev() {
            *digit = b'0' + (number % 10) as u8;
            number /= 10;
            if number == 0 {
                break;
            }
        }
        text.append(cell[..=width.into()].iter().copied());
    }
    text.append(b"|\n".iter().copied());
}
