//! The cells of one row of a table.

use crate::input::maps::options::Value;
use crate::input::words::Line;

/// The least ambiguous first.
const SEPARATORS: [char; 4] = ['\t', ';', ',', '|'];
/// What an array in a program's source has around its rows.
const BRACKETS: [char; 4] = ['[', ']', '{', '}'];

/// The line without brackets around it.
pub fn bare<'a>(line: &Line<'a>) -> &'a str {
    if !line.text.contains(BRACKETS) {
        return line.with_spaces.trim_end_matches(' ');
    }
    let is_wrapping = |letter: char| BRACKETS.contains(&letter) || letter.is_whitespace();
    line.text.trim_end_matches([',', ';']).trim_matches(is_wrapping)
}

/// A whole number, however a program wrote it, one symbol, or nothing.
pub fn value_of(cell: &str) -> Option<Value> {
    // Nearly every cell is a bare number, and each is looked at several times.
    if let Ok(number) = cell.parse() {
        return Some(Value::Number(number));
    }
    let cell = cell.trim().trim_matches('"').trim();
    if let Ok(number) = cell.parse() {
        return Some(Value::Number(number));
    }
    if cell.chars().nth(1).is_none() {
        return Some(cell.chars().next().map_or(Value::BLANK, Value::from));
    }
    let number = number_in(cell).filter(|number| number.fract() == 0.0 && number.abs() < 1e15);
    number.map(|number| Value::Number(number as i64))
}

/// Whether the cell is a value, or a number that is spoilt, such as `0.5` or `(1)`.
pub fn could_be_value(cell: &str) -> bool {
    let is_foreign =
        |letter: char| letter.is_alphabetic() || letter.is_whitespace() || letter == '#';
    let is_spoilt = || cell.contains(char::is_numeric) && !cell.trim().contains(is_foreign);
    value_of(cell).is_some() || number_in(cell).is_some() || is_spoilt()
}

fn number_in(cell: &str) -> Option<f64> {
    cell.trim().trim_matches('"').replace('\u{2212}', "-").replace(',', ".").parse().ok()
}

/// How a row falls into cells.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Splitter {
    At(char),
    Spaces,
    /// Cells in columns this far apart, some of which may be blank.
    Aligned {
        pitch: usize,
        indent: usize,
    },
}

impl Splitter {
    /// That of a line that could be a row of several cells.
    pub fn of(line: &Line) -> Option<Self> {
        let splitters = SEPARATORS.into_iter().filter(|&sign| bare(line).trim().contains(sign));
        splitters.map(Self::At).chain([Self::Spaces]).find(|&splitter| splitter.fits(*line))
    }

    fn fits(self, line: Line) -> bool {
        let mut filled = self.cells(line).filter(|cell| !cell.trim().is_empty());
        let is_long = filled.nth(1).is_some();
        match self {
            // A bar is the wall of many a maze, and parts only numbers.
            Self::At('|') => {
                is_long && self.cells(line).all(|cell| cell.is_empty() || number_in(cell).is_some())
            }
            _ => {
                (is_long || self.cells(line).nth(2).is_some())
                    && self.cells(line).all(could_be_value)
            }
        }
    }

    /// Whether a blank cell comes before one that is not.
    pub fn has_gap(self, line: Line) -> bool {
        self.values(line)
            .skip_while(|&value| value != Value::BLANK)
            .any(|value| value != Value::BLANK)
    }

    pub fn cells<'a>(self, line: Line<'a>) -> Box<dyn Iterator<Item = &'a str> + 'a> {
        match self {
            Self::At(separator) => Box::new(bare(&line).split(separator)),
            Self::Spaces => Box::new(bare(&line).split_whitespace()),
            Self::Aligned { pitch, indent } => {
                let row = line.text.get(indent..).unwrap_or_default();
                let cell = move |start: usize| row.get(start..row.len().min(start + pitch));
                Box::new((0..row.len()).step_by(pitch).map(move |start| cell(start).unwrap_or(row)))
            }
        }
    }

    pub fn values<'a>(self, line: Line<'a>) -> impl Iterator<Item = Value> + 'a {
        self.cells(line).filter_map(value_of)
    }

    /// The number of cells up to the last that is not blank.
    pub fn filled(self, line: Line) -> usize {
        let filled =
            self.cells(line).zip(1..).filter(|(cell, _)| value_of(cell) != Some(Value::BLANK));
        filled.last().map_or(0, |(_, count)| count)
    }

    /// The columns of a full row, if they are evenly spaced, whichever way the numbers are set.
    pub fn aligned_as(row: &str, longest_cell: usize) -> Option<Self> {
        let start_of = |word: &str| word.as_ptr().addr() - row.as_ptr().addr();
        let starts: Vec<usize> = row.split_whitespace().map(start_of).collect();
        let ends: Vec<usize> =
            row.split_whitespace().map(|word| start_of(word) + word.len()).collect();
        let pitch = |edges: &[usize]| {
            let pitch = edges.get(1)? - edges[0];
            edges.windows(2).all(|pair| pair[1] - pair[0] == pitch).then_some(pitch)
        };
        let set_right = || Some((pitch(&ends)?, ends[0].saturating_sub(longest_cell)));
        let (pitch, indent) = set_right().or_else(|| Some((pitch(&starts)?, starts[0])))?;
        (pitch > longest_cell).then_some(Self::Aligned { pitch, indent })
    }
}

pub fn is_floor(value: Value) -> bool {
    matches!(value, Value::Number(_) | Value::Symbol('.'))
}
