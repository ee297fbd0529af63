//! A wormhole as it is written, in a map and after `--wormhole` alike.

use super::Malformed;
use super::words::Line;
use crate::words::quoted;
use leapgrid_core::{Access, Point, Wormhole};
use std::str::FromStr;
use std::sync::Arc;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct NamedWormhole {
    pub at: Point,
    pub network: u32,
    pub access: Access,
    /// Shared by all the squares that one symbol marks.
    pub name: Option<Arc<str>>,
    /// Its id in a saved grid, unless that is its index.
    pub id: Option<u64>,
}

impl NamedWormhole {
    pub fn with_id(&self, id: u64) -> Wormhole {
        Wormhole { at: self.at, id, network: self.network, access: self.access }
    }

    /// Reads the options that fill the rest of the line.
    pub(super) fn with_options(at: Point, line: &mut Line) -> Result<Self, Malformed> {
        let mut wormhole = Self { at, ..Self::default() };
        loop {
            let word = line.word();
            match word.split_once('=').ok_or(word) {
                Err("") => return Ok(wormhole),
                Err("entry-only" | "exit-only") if wormhole.access != Access::Both => {
                    return Err(line.fault("give one of entry-only and exit-only"));
                }
                Err("entry-only") => wormhole.access = Access::EntryOnly,
                Err("exit-only") => wormhole.access = Access::ExitOnly,
                Ok(("network", number)) => wormhole.network = line.whole(number, 0..=u32::MAX)?,
                Ok(("name", name)) => wormhole.name = Some(unquoted(name, line)?.into()),
                Ok(("id", id)) => {
                    wormhole.id =
                        Some(id.parse().map_err(|_| line.fault("an id is a 64-bit whole number"))?);
                }
                _ => {
                    let options = "network=N, name=TEXT, id=N, entry-only or exit-only";
                    return Err(line.fault(format!("expected {options}, not {}", quoted(word))));
                }
            }
        }
    }
}

fn unquoted<'a>(value: &'a str, line: &Line) -> Result<&'a str, Malformed> {
    match value.chars().next() {
        Some(quote @ ('"' | '\'')) => {
            value[1..].strip_suffix(quote).ok_or_else(|| line.fault("the quote is never closed"))
        }
        _ => Ok(value),
    }
}

impl FromStr for NamedWormhole {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let mut line = Line::new(text, 1);
        line.point().and_then(|at| Self::with_options(at, &mut line)).map_err(|fault| fault.reason)
    }
}
