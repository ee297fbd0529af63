//! Scenario files of the Moving AI Lab's benchmarks: one query a line, with its optimal length.

use super::words::lines;
use super::{Malformed, decode};
use crate::words::quoted;
use leapgrid_core::Point;

/// No published file gives fewer than two decimals, though some leave off zeros at the end.
const COARSEST_ROUNDING: f64 = 0.005;

#[derive(Debug, PartialEq)]
pub struct Scenario {
    pub line: usize,
    pub map: String,
    /// The map's width and height, which files of version 0 do not give.
    pub size: Option<(u64, u64)>,
    pub start: Point,
    pub end: Point,
    pub length: f64,
    /// The most by which writing the length can have changed it.
    pub rounding: f64,
}

pub fn parse_scenarios(bytes: &[u8]) -> Result<Vec<Scenario>, Malformed> {
    let text = decode(bytes)?;
    let mut rows = lines(&text).filter(|line| !line.text.is_empty()).peekable();
    let version = rows.next_if(|line| line.text.trim_start().starts_with("version"));
    let has_size = match version.map(|mut line| (line.word(), line.rest(), line)) {
        None | Some((_, "0" | "0.0", _)) => false,
        Some((_, "1" | "1.0", _)) => true,
        Some((_, other, line)) => {
            return Err(line.fault(format!("versions 0 and 1 are known, not {}", quoted(other))));
        }
    };
    let scenarios = rows.map(|line| {
        read_row(line.text, line.number, has_size).ok_or_else(|| {
            let size = if has_size { "its width and height, " } else { "" };
            let fields = format!("a bucket, a map, {size}the start, the goal and the length");
            Malformed::on_line(line.number, format!("{}: expected {fields}", quoted(line.text)))
        })
    });
    scenarios.collect()
}

/// The numbers are taken from both ends, since a map's name may have spaces.
fn read_row(row: &str, line: usize, has_size: bool) -> Option<Scenario> {
    let (bucket, mut rest) = row.trim_start().split_once(char::is_whitespace)?;
    bucket.parse::<u64>().ok()?;
    let mut last_word = || {
        let (before, word) = rest.trim_end().rsplit_once(char::is_whitespace)?;
        rest = before;
        Some(word)
    };
    let written = last_word()?;
    let mut last_pair = || {
        let second: i32 = last_word()?.parse().ok()?;
        Some(Point::new(last_word()?.parse().ok()?, second))
    };
    let (end, start) = (last_pair()?, last_pair()?);
    let size = match has_size {
        true => last_pair().map(|Point { x, y }| x.try_into().ok().zip(y.try_into().ok()))?,
        false => None,
    };
    let length = written.parse().ok().filter(|length| (0.0..f64::INFINITY).contains(length))?;
    let decimals = written.split_once('.').map_or(0, |(_, decimals)| decimals.len().min(20));
    let rounding = (0.5 / 10_f64.powi(decimals as i32)).min(COARSEST_ROUNDING);
    let map = Some(rest.trim().to_owned()).filter(|map| !map.is_empty())?;
    (size.is_some() == has_size).then_some(Scenario {
        line,
        map,
        size,
        start,
        end,
        length,
        rounding,
    })
}
