//! Reading maps and lists of squares.

mod columns;
mod header;
mod map;
mod moving_ai;
mod rows;
mod table;
mod targets;
mod words;
mod wormhole;

pub use header::parse_corners;
pub use map::{Map, parse_map};
pub use rows::WALL;
pub use targets::{Target, Targets, parse_targets};
pub use wormhole::NamedWormhole;

use crate::failure::{Failure, Result};
use std::borrow::Cow;
use std::fmt;
use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

/// Room for the largest map, however narrow, and an end to endless input.
const MAX_BYTES: u64 = 1 << 30;

/// What is wrong with a file, and where. Lines and columns count from 1.
#[derive(Debug, PartialEq, Eq)]
pub struct Malformed {
    pub line: usize,
    pub column: Option<usize>,
    pub reason: String,
}

impl fmt::Display for Malformed {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "line {}", self.line)?;
        if let Some(column) = self.column {
            write!(formatter, ", column {column}")?;
        }
        write!(formatter, ": {}", self.reason)
    }
}

/// Whether the path is `-`, which names standard input or output.
pub fn is_standard_stream(path: &Path) -> bool {
    path.as_os_str() == "-"
}

/// What messages call an input file.
pub fn name_of(path: &Path) -> Cow<'_, str> {
    if is_standard_stream(path) { "standard input".into() } else { path.to_string_lossy() }
}

pub fn load<T>(path: &Path, parse: fn(&[u8]) -> Result<T, Malformed>) -> Result<T> {
    let name = name_of(path);
    let bytes =
        read(path).map_err(|error| Failure::error(format!("cannot read {name}: {error}")))?;
    parse(&bytes).map_err(|fault| Failure::error(format!("{name}: {fault}")))
}

fn read(path: &Path) -> io::Result<Vec<u8>> {
    let source: Box<dyn Read> =
        if is_standard_stream(path) { Box::new(io::stdin()) } else { Box::new(File::open(path)?) };
    let mut bytes = Vec::new();
    if source.take(MAX_BYTES + 1).read_to_end(&mut bytes)? as u64 > MAX_BYTES {
        return Err(io::Error::other("it is larger than 1 GiB"));
    }
    Ok(bytes)
}

/// The text of a file in UTF-8, in UTF-16 with a byte-order mark or else in Latin-1, with every
/// kind of line end as `\n`.
fn decode(bytes: &[u8]) -> Cow<'_, str> {
    let text = match bytes {
        [0xff, 0xfe, rest @ ..] => from_utf16(rest, u16::from_le_bytes).into(),
        [0xfe, 0xff, rest @ ..] => from_utf16(rest, u16::from_be_bytes).into(),
        [0xef, 0xbb, 0xbf, rest @ ..] => String::from_utf8_lossy(rest),
        _ => match str::from_utf8(bytes) {
            Ok(text) => text.into(),
            Err(_) => bytes.iter().copied().map(char::from).collect(),
        },
    };
    if text.contains('\r') { text.replace("\r\n", "\n").replace('\r', "\n").into() } else { text }
}

fn from_utf16(bytes: &[u8], unit: fn([u8; 2]) -> u16) -> String {
    let units: Vec<u16> = bytes.as_chunks().0.iter().copied().map(unit).collect();
    String::from_utf16_lossy(&units)
}
