//! Which cells of a record hold x, y and a name.

use super::Target;
use super::table::{Cells, SPACES, coordinate, looks_numeric};
use crate::words::quoted;
use leapgrid_core::Point;

pub const HEADER_ADVICE: &str = "a header row that names x and y settles it";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Columns {
    x: usize,
    y: usize,
    name: Option<usize>,
    count: usize,
}

impl Columns {
    /// The columns that a header row names, if this is one.
    pub fn named_by(cells: &Cells) -> Result<Option<Self>, String> {
        if cells.texts.iter().any(|cell| coordinate(cell).is_ok()) {
            return Ok(None);
        }
        let titles: Vec<String> = cells.texts.iter().map(|cell| cell.to_lowercase()).collect();
        let find = |words: &[&str], is_match: fn(&str, &str) -> bool| -> Vec<usize> {
            let is_named = |&at: &usize| words.iter().any(|word| is_match(&titles[at], word));
            (0..titles.len()).filter(is_named).collect()
        };
        let is = |title: &str, word: &str| title == word;
        let has =
            |title: &str, word: &str| title.split(|l: char| !l.is_alphabetic()).any(|w| w == word);
        let name = ["name", "label", "id"].iter().find_map(|word| find(&[word], is).pop());
        for is_match in [is, has] {
            for (across, down) in [(&["x"][..], ["y"]), (&["column", "col"], ["row"])] {
                match (&find(across, is_match)[..], &find(&down, is_match)[..]) {
                    ([], _) | (_, []) => {}
                    (&[x], &[y]) if x == y => {}
                    (&[x], &[y]) => return Ok(Some(Self { x, y, name, count: titles.len() })),
                    _ => return Err("more than one column could be x or y".to_owned()),
                }
            }
        }
        if cells.separator != SPACES && !find(&["x", "y"], is).is_empty() {
            return Err("the header names only one of x and y".to_owned());
        }
        Ok(None)
    }

    /// Without a header, the two cells that are numbers are x and y, and the first other a name.
    pub fn guessed_from(cells: &Cells) -> Result<Self, String> {
        let texts = &cells.texts;
        let filled = (0..texts.len()).filter(|&at| !texts[at].is_empty());
        let (numbers, others): (Vec<_>, Vec<_>) = filled.partition(|&at| looks_numeric(&texts[at]));
        match numbers[..] {
            [x, y] => Ok(Self { x, y, name: others.first().copied(), count: texts.len() }),
            [] | [_] => Err("expected two whole numbers, x and y".to_owned()),
            _ => Err(format!(
                "which of these {} numbers are x and y? {HEADER_ADVICE}",
                numbers.len()
            )),
        }
    }

    pub fn has_numbers_as(&self, other: &Self) -> bool {
        (self.x, self.y) == (other.x, other.y)
    }

    pub fn read(&self, cells: &Cells) -> Result<Target, String> {
        let texts = &cells.texts;
        // Between spaces an empty cell cannot be seen, so it would shift the others.
        if texts.len() > self.count || (cells.separator == SPACES && texts.len() < self.count) {
            return Err(format!(
                "the header has {} cells, but this row {}",
                self.count,
                texts.len()
            ));
        }
        if let Some(label) = texts.iter().find(|cell| is_total(cell)) {
            return Err(format!(
                "{} looks like a row of totals; remove or rename it",
                quoted(label)
            ));
        }
        let filled = |at: usize| texts.get(at).filter(|cell| !cell.is_empty());
        let axis = |at, axis| coordinate(filled(at).ok_or_else(|| format!("{axis} is missing"))?);
        Ok(Target {
            at: Point::new(axis(self.x, 'x')?, axis(self.y, 'y')?),
            name: self.name.and_then(filled).cloned(),
        })
    }
}

fn is_total(cell: &str) -> bool {
    let labels = ["total", "totals", "grand total", "subtotal", "sum", "average", "mean"];
    labels.iter().any(|label| label.eq_ignore_ascii_case(cell.trim_end_matches(':')))
}
