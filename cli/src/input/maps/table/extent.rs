//! Where in its file a table lies, below titles and size lines.

use super::cells::{Splitter, is_floor, number_in, value_of};
use crate::input::Malformed;
use crate::input::maps::options::Value;
use crate::input::maps::{claimed_bounds, maze};
use crate::input::words::{Line, lines};
use crate::words::{counted, listed, quoted};
use leapgrid_core::Rect;
use std::iter;

pub struct Table<'a> {
    text: &'a str,
    splitter: Splitter,
    /// The numbers of the first and the last line.
    first: usize,
    last: usize,
    /// The cells at the start of each row that are no squares.
    margin: usize,
    pub bounds: Rect,
}

impl<'a> Table<'a> {
    pub fn find(text: &'a str, notes: &mut Vec<String>) -> Result<Self, Malformed> {
        let rows = lines(text).filter_map(|line| Some((line, Splitter::of(&line)?)));
        // Of the rows with most cells, this is the last, and so the least likely to be a heading.
        let fullest = rows.max_by_key(|&(line, splitter)| splitter.filled(line));
        let (fullest, splitter) = fullest.ok_or_else(|| Malformed::whole("there are no rows"))?;
        let width = splitter.filled(fullest);
        let is_text = |line: &Line| !splitter.cells(*line).all(|cell| value_of(cell).is_some());
        let ending = lines(text).filter(|line| splitter.filled(*line) > 0);
        let last = ending.filter(|line| !is_text(line) || !maze::is_prose(line.text)).last();
        let last = last.map_or(fullest.number, |line| line.number);
        let mut table =
            Self { text, splitter, first: 1, last, margin: 0, bounds: claimed_bounds(1, 1)? };

        table.skip_headings(width, notes);
        if splitter == Splitter::Spaces && table.rows().any(|line| splitter.filled(line) != width) {
            let words = table.rows().flat_map(|line| line.text.split_whitespace());
            let longest = words.map(str::len).max().unwrap_or(1);
            let is_padded = table.rows().any(|line| line.with_spaces.contains("  "));
            table.splitter = Splitter::aligned_as(fullest.text, longest)
                .filter(|_| is_padded)
                .unwrap_or(splitter);
        }
        table.rows().try_for_each(|line| table.check(line, width))?;
        table.skip_numbering(width, notes);
        table.bounds = claimed_bounds((width - table.margin) as u64, table.rows().count() as u64)?;
        let gaps = table.last + 1 - table.first - table.bounds.height() as usize;
        if gaps > 0 {
            notes.push(format!("skipped {} between the rows", counted(gaps as u64, "empty line")));
        }
        Ok(table)
    }

    /// Passes over titles, and over short lines such as a size or a start.
    fn skip_headings(&mut self, width: usize, notes: &mut Vec<String>) {
        let (splitter, mut short) = (self.splitter, Vec::new());
        for line in lines(self.text).take(self.last) {
            let is_numeric = splitter
                .cells(line)
                .all(|cell| value_of(cell).is_some() || number_in(cell).is_some());
            let filled = splitter.filled(line);
            // A row that ends in blank cells is as long as the others, or has gaps of its own.
            let is_long = splitter.cells(line).count() >= width && filled > 2.min(width - 1);
            let has_gaps =
                splitter == Splitter::Spaces && line.with_spaces.contains("  ") && filled > 2;
            let is_spoilt = filled == width
                && splitter.values(line).filter(|&v| is_floor(v)).count() * 2 > width;
            let is_lettered =
                splitter.values(line).all(|value| matches!(value, Value::Symbol('A'..='Z' | ' ')))
                    && splitter
                        .values(line)
                        .filter(|&value| value != Value::BLANK)
                        .is_sorted_by(|a, b| a < b);
            if (is_numeric && !is_lettered && (is_long || has_gaps)) || is_spoilt {
                break;
            }
            if is_numeric && filled > 0 || Splitter::of(&line).is_some() {
                short.push(line.number);
            }
            self.first = line.number + 1;
        }
        if self.skips_size_line(width) {
            short.push(self.first - 1);
        }
        if !short.is_empty() {
            let count = counted(short.len() as u64, "short line");
            notes.push(format!("skipped {count} above the rows: line {}", listed(short.iter())));
        }
    }

    /// In a grid two cells wide, the size looks like a row.
    fn skips_size_line(&mut self, width: usize) -> bool {
        let Some(top) = self.rows().next().filter(|_| width == 2) else { return false };
        let size = [2, self.rows().count() as i64 - 1].map(Value::Number);
        let found: Vec<Value> = self.splitter.values(top).take(2).collect();
        let is_size = found == size || found == [size[1], size[0]];
        if is_size {
            self.first = top.number + 1;
        }
        is_size
    }

    /// Passes over the row and the column of indices that a data frame is saved with.
    fn skip_numbering(&mut self, width: usize, notes: &mut Vec<String>) {
        let Some(top) = self.rows().next() else { return };
        let counts = |values: &mut dyn Iterator<Item = Value>| {
            values.zip(0..).all(|(value, index)| value == Value::Number(index))
        };
        let below = || self.rows().skip(1).map(|line| self.splitter.values(line));
        let has_corner = self.splitter.values(top).next() == Some(Value::BLANK);
        let margin =
            usize::from(has_corner && counts(&mut below().filter_map(|mut row| row.next())));
        let last_index = Value::Number((width - margin) as i64 - 1);
        let is_heading = counts(&mut self.splitter.values(top).take(width).skip(margin))
            && below().next().is_some()
            && (margin == 1 || (width > 2 && below().flatten().all(|value| value < last_index)));
        if is_heading {
            (self.first, self.margin) = (top.number + 1, margin);
            let rows = if margin == 1 { ", and the first column of the rows" } else { "" };
            notes.push(format!(
                "line {} was taken for the numbers of the columns{rows}",
                top.number
            ));
        }
    }

    fn check(&self, line: Line, width: usize) -> Result<(), Malformed> {
        if let Some(cell) = self.splitter.cells(line).find(|cell| value_of(cell).is_none()) {
            let reason = format!("{} is not a whole number or one symbol", quoted(cell.trim()));
            return Err(Malformed::on_line(line.number, reason));
        }
        let (found, filled) = (self.splitter.cells(line).count(), self.splitter.filled(line));
        if filled > width || (found < width && !matches!(self.splitter, Splitter::Aligned { .. })) {
            let reason = format!("this row has {found} cells, but the map is {width} wide");
            return Err(Malformed::on_line(line.number, reason));
        }
        Ok(())
    }

    fn rows(&self) -> impl Iterator<Item = Line<'a>> + use<'a> {
        let (splitter, among) =
            (self.splitter, lines(self.text).take(self.last).skip(self.first - 1));
        among.filter(move |line| {
            splitter.cells(*line).any(|cell| value_of(cell) != Some(Value::BLANK))
        })
    }

    pub fn cells(&self) -> impl Iterator<Item = Value> + use<'a> {
        let (splitter, margin, width) = (self.splitter, self.margin, self.bounds.width() as usize);
        let row = move |line| {
            splitter.values(line).chain(iter::repeat(Value::BLANK)).skip(margin).take(width)
        };
        self.rows().flat_map(row)
    }
}
