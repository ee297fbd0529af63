//! Lists of squares as people save them. What could be read in two ways is refused.

use super::columns::{Columns, HEADER_ADVICE};
use super::table::{Cells, SEPARATORS, SPACES, looks_numeric, records};
use super::{Malformed, decode};
use crate::words::quoted;
use leapgrid_core::Point;
use leapgrid_core::limits::MAX_TARGETS;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Target {
    pub at: Point,
    pub name: Option<String>,
}

/// All that a target file says.
#[derive(Debug, Default, PartialEq, Eq)]
pub struct Targets {
    pub targets: Vec<Target>,
    /// The line of each target.
    pub lines: Vec<usize>,
    /// The last line with digits that was passed over as a title, which the user should hear of.
    pub doubtful_title: Option<usize>,
}

/// Reads one square a line, below any titles and a header row.
pub fn parse_targets(bytes: &[u8]) -> Result<Targets, Malformed> {
    let text = decode(bytes);
    if bytes.starts_with(b"PK\x03\x04") || bytes.starts_with(b"\xd0\xcf\x11\xe0") {
        return Err(fault(1, "this is a workbook or an archive; save it as CSV".to_owned()));
    }
    let mut reader = Reader::default();
    for (line, record) in records(&text) {
        // Each of several files that were joined may have brought a byte-order mark.
        let record = record.trim_start_matches('\u{feff}');
        reader.read(line, record).map_err(|reason| reader.first_fault(line, record, &reason))?;
    }
    reader.finish()
}

fn fault(line: usize, reason: String) -> Malformed {
    Malformed { line, column: None, reason }
}

#[derive(Default)]
struct Reader {
    found: Targets,
    /// The last header row's columns and separator.
    header: Option<(Columns, char)>,
    /// The columns of the first target, where no header came before it.
    guessed: Option<Columns>,
    /// The first line that is either a title or a spoilt target. Only a header below it shows
    /// that it was a title.
    suspect: Option<Malformed>,
    first_title: Option<usize>,
}

impl Reader {
    fn read(&mut self, line: usize, record: &str) -> Result<(), String> {
        let trimmed = record.trim();
        if let Some(comment) = comment_in(trimmed) {
            self.read_comment(comment);
            return Ok(());
        }
        let cells =
            Cells::of(record, self.header.map(|(_, separator)| separator).filter(|&s| s != SPACES));
        if cells.texts.is_empty() || trimmed.starts_with("```") || trimmed.starts_with("sep=") {
            return Ok(());
        }
        let Err(reason) = self.read_target(line, &cells) else { return Ok(()) };
        if let Some(columns) = Columns::named_by(&cells)? {
            self.set_header(columns, &cells);
        } else if self.header.is_some() || self.guessed.is_some() {
            return Err(reason);
        } else if could_be_target(record, &cells) {
            self.suspect.get_or_insert_with(|| fault(line, in_record(&reason, record)));
        } else {
            self.first_title.get_or_insert(line);
            if record.contains(char::is_numeric) {
                self.found.doubtful_title = Some(line);
            }
        }
        Ok(())
    }

    fn read_target(&mut self, line: usize, cells: &Cells) -> Result<(), String> {
        let columns = match self.header {
            Some((columns, _)) => columns,
            None => Columns::guessed_from(cells)?,
        };
        let target = columns.read(cells)?;
        if self.header.is_none() && !self.guessed.get_or_insert(columns).has_numbers_as(&columns) {
            let first = self.found.lines[0];
            return Err(format!(
                "the numbers are not where line {first} has them; {HEADER_ADVICE}"
            ));
        }
        if self.found.targets.len() == MAX_TARGETS {
            return Err(format!("a file lists at most {MAX_TARGETS} squares"));
        }
        self.found.targets.push(target);
        self.found.lines.push(line);
        Ok(())
    }

    /// NumPy writes the header as a comment. Prose that mentions x and y is not one.
    fn read_comment(&mut self, comment: &str) {
        let cells = Cells::of(comment, None);
        let is_terse = match cells.separator {
            SPACES => cells.texts.len() == 2,
            _ => cells.texts.iter().all(|cell| !cell.contains(' ')),
        };
        if let (true, None, Ok(Some(columns))) = (is_terse, self.header, Columns::named_by(&cells))
        {
            self.set_header(columns, &cells);
        }
    }

    fn set_header(&mut self, columns: Columns, cells: &Cells) {
        self.header = Some((columns, cells.separator));
        if self.found.targets.is_empty() {
            self.suspect = None;
            self.found.doubtful_title = None;
        }
    }

    fn first_fault(&mut self, line: usize, record: &str, reason: &str) -> Malformed {
        self.suspect.take().unwrap_or_else(|| fault(line, in_record(reason, record)))
    }

    fn finish(self) -> Result<Targets, Malformed> {
        let is_only_text = self.header.is_none() && self.found.targets.is_empty();
        match (self.suspect, self.first_title) {
            (Some(suspect), _) => Err(suspect),
            (None, Some(line)) if is_only_text => {
                Err(fault(line, "there is text here, but no line with x and y".to_owned()))
            }
            _ => Ok(self.found),
        }
    }
}

fn in_record(reason: &str, record: &str) -> String {
    format!("{}: {reason}", quoted(record.trim()))
}

/// A comment's `#` stands alone, which a spreadsheet's `#N/A` does not.
fn comment_in(record: &str) -> Option<&str> {
    let text = record.strip_prefix('#')?.trim_start_matches('#');
    (text.is_empty() || text.starts_with(' ')).then_some(text)
}

/// Tells a target gone wrong, such as "3 four" or "three,4", from a title, such as "Level 3".
fn could_be_target(record: &str, cells: &Cells) -> bool {
    match (cells.separator, cells.texts.as_slice()) {
        (SPACES, [only]) => is_mangled_number(only),
        (SPACES, [first, second]) => {
            looks_numeric(first) || (is_stand_in(first) && looks_numeric(second))
        }
        (SPACES, words) => words.windows(2).any(|pair| pair.iter().all(|w| is_mangled_number(w))),
        // A name may have a separator in it, and so have misled the split.
        _ => record.split(SEPARATORS).any(|cell| is_mangled_number(cell.trim())),
    }
}

/// Whether the cell is nearer to a number than to a word, a date or a time.
fn is_mangled_number(cell: &str) -> bool {
    let count = |is_kind: fn(char) -> bool| cell.matches(is_kind).count();
    looks_numeric(cell)
        && count(char::is_alphabetic) <= 1
        && count(|letter| letter == '-' || letter == '/') <= 1
        && !cell.contains(':')
}

/// Whether the word is too short for a title, or is what programs write for a missing number.
fn is_stand_in(word: &str) -> bool {
    word.matches(char::is_alphabetic).count() < 3
        || ["nan", "inf", "null", "none"].contains(&word.to_lowercase().as_str())
}
