//! Where in its file a table lies, below titles and size lines.

use super::cells::{Splitter, could_be_value, is_floor, value_of};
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
    /// Whether blank cells are squares, so that a row may have nothing else.
    is_sparse: bool,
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
        let is_sparse =
            lines(text).any(|line| splitter.has_gap(line) && Splitter::of(&line).is_some());
        let width =
            if is_sparse { splitter.cells(fullest).count() } else { splitter.filled(fullest) };
        let bounds = claimed_bounds(width as u64, 1)?;
        let mut table =
            Self { text, splitter, is_sparse, first: 1, last: usize::MAX, margin: 0, bounds };
        let last = table
            .rows()
            .filter(|line| !maze::is_prose(line.text) || Splitter::of(line).is_some())
            .last();
        table.last = last.map_or(fullest.number, |line| line.number);

        table.skip_headings(width, notes);
        if splitter == Splitter::Spaces && table.rows().any(|line| splitter.filled(line) != width) {
            table.splitter = table.aligned_as(fullest).unwrap_or(splitter);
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

    /// Between spaces a blank cell shows only by the columns, which are those of a full row.
    fn aligned_as(&self, full: Line) -> Option<Splitter> {
        self.rows().find(|line| line.with_spaces.contains("  "))?;
        let longest =
            self.rows().flat_map(|line| line.text.split_whitespace()).map(str::len).max()?;
        Splitter::aligned_as(full.text, longest)
    }

    /// Whether the line is the first row, sound or spoilt, and not a heading.
    fn is_first_row(&self, line: Line, width: usize) -> bool {
        let (splitter, filled) = (self.splitter, self.splitter.filled(line));
        let values = || splitter.values(line).filter(|&value| value != Value::BLANK);
        if !splitter.cells(line).all(could_be_value) {
            return filled == width
                && 2 * values().filter(|&value| is_floor(value)).count() > width;
        }
        // A spreadsheet's own headings.
        let count = values().count();
        if count > 2 && values().eq(('A'..='Z').map(Value::Symbol).take(count)) {
            return false;
        }
        // A size, which has two numbers, may be padded to the length of the rows.
        match splitter {
            Splitter::Spaces => filled >= width || (filled > 2 && line.with_spaces.contains("  ")),
            _ => {
                splitter.cells(line).count() >= width
                    && (self.is_sparse || filled > 2.min(width.saturating_sub(1)))
            }
        }
    }

    /// Passes over titles, and over short lines such as a size or a start.
    fn skip_headings(&mut self, width: usize, notes: &mut Vec<String>) {
        let mut short = Vec::new();
        for line in lines(self.text).take(self.last) {
            if self.is_first_row(line, width) {
                break;
            }
            if self.splitter.filled(line) > 0 && !maze::is_prose(line.text) {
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
        let Self { splitter, is_sparse, .. } = *self;
        let is_row = move |line: &Line| {
            splitter.cells(*line).any(|cell| value_of(cell) != Some(Value::BLANK))
                || (is_sparse && splitter.cells(*line).nth(1).is_some())
        };
        lines(self.text).take(self.last).skip(self.first - 1).filter(is_row)
    }

    pub fn cells(&self) -> impl Iterator<Item = Value> + use<'a> {
        let (splitter, margin, width) = (self.splitter, self.margin, self.bounds.width() as usize);
        let row = move |line| {
            splitter.values(line).chain(iter::repeat(Value::BLANK)).skip(margin).take(width)
        };
        self.rows().flat_map(row)
    }
}
