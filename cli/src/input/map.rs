//! Maps in the leapgrid format, as bare rows, or in the Moving AI format.

use super::header::{Header, WormholeLine};
use super::words::{Line, lines};
use super::{Malformed, NamedWormhole, decode, moving_ai};
use crate::words::quoted;
use leapgrid_core::limits::MAX_WORMHOLES;
use leapgrid_core::{Corners, Piece, Point, Rect};
use std::collections::BTreeMap;

/// All that a map file says.
#[derive(Debug, Default, PartialEq, Eq)]
pub struct Map {
    /// `None` is the infinite board.
    pub bounds: Option<Rect>,
    /// Costs row by row, with 0 for a wall. Empty if the map has no rows.
    pub terrain: Vec<u8>,
    pub piece: Option<Piece>,
    pub corners: Corners,
    pub wormholes: Vec<NamedWormhole>,
    /// Networks with the cost of a jump.
    pub network_costs: Vec<(u32, u32)>,
}

/// The squares that each wormhole symbol marks, in reading order.
type Marked = BTreeMap<char, Vec<Point>>;

/// Reads a map in any of the formats, which the first line tells apart.
pub fn parse_map(bytes: &[u8]) -> Result<Map, Malformed> {
    let text = decode(bytes);
    let all = lines(&text).skip_while(|line| line.text.is_empty());
    let mut rest = all.clone();
    let mut first = rest.next().ok_or_else(|| Line::new("", 1).fault("the map is empty"))?;
    match first.word() {
        "type" => moving_ai::parse(first, rest),
        "leapgrid-map" => match first.rest() {
            "1" => parse_version_1(first, rest),
            other => {
                Err(first.fault(format!("this leapgrid reads version 1, not {}", quoted(other))))
            }
        },
        _ => read_rows(Header::new(), first, all),
    }
}

fn parse_version_1<'a>(
    mut last: Line<'a>,
    mut lines: impl Iterator<Item = Line<'a>> + Clone,
) -> Result<Map, Malformed> {
    let mut header = Header::new();
    while let Some(line) = lines.next() {
        last = line;
        match line.text.trim_start() {
            "map" if header.has("bounds") => {
                return Err(line.fault("a map has bounds or rows, not both; origin moves rows"));
            }
            "map" => return read_rows(header, line, lines),
            text if text.is_empty() || text.starts_with('#') => {}
            _ => header.read(line)?,
        }
    }
    if !header.has("bounds") || header.has("origin") {
        return Err(last.fault_at(1, "the file ends without a line \"map\" and rows after it"));
    }
    place_wormholes(header.map, header.wormholes, Marked::new())
}

/// Faults of the rows as a whole are laid at `opening`, the line that announces them.
fn read_rows<'a>(
    Header { mut map, origin, legend, wormholes, .. }: Header,
    opening: Line,
    lines: impl Iterator<Item = Line<'a>> + Clone,
) -> Result<Map, Malformed> {
    let lines = lines.skip_while(|line| line.text.is_empty());
    let filled = lines.clone().zip(1..).filter(|(line, _)| !line.text.is_empty());
    let (_, height) = filled.last().ok_or_else(|| opening.fault_at(1, "the map has no rows"))?;
    let rows = lines.take(height);
    let width = rows.clone().next().map_or(0, |row| row.text.chars().count());
    rows.clone().try_for_each(|row| legend.read_row(&row, width, &mut map.terrain))?;

    let far = |near: i32, length: usize| near.checked_add_unsigned(length as u32 - 1);
    let (Some(x), Some(y)) = (far(origin.x, width), far(origin.y, height)) else {
        return Err(opening.fault_at(1, "from this origin the rows pass 32-bit coordinates"));
    };
    let bounds = Rect::new(origin, Point::new(x, y));
    map.bounds = Some(bounds);
    let marked = find_symbols(&wormholes, rows, bounds);
    place_wormholes(map, wormholes, marked)
}

fn find_symbols<'a>(
    wormholes: &[WormholeLine],
    rows: impl Iterator<Item = Line<'a>>,
    Rect { min, max }: Rect,
) -> Marked {
    let symbols = wormholes.iter().filter_map(|wormhole| wormhole.symbol);
    let mut marked: Marked = symbols.map(|symbol| (symbol, Vec::new())).collect();
    if marked.is_empty() {
        return marked;
    }
    for (row, y) in rows.zip(min.y..=max.y) {
        for (symbol, x) in row.text.chars().zip(min.x..=max.x) {
            marked.entry(symbol).and_modify(|squares| squares.push(Point::new(x, y)));
        }
    }
    marked
}

fn place_wormholes(
    mut map: Map,
    wormholes: Vec<WormholeLine>,
    mut marked: Marked,
) -> Result<Map, Malformed> {
    for WormholeLine { wormhole, symbol, line } in wormholes {
        let squares = match symbol {
            Some(symbol) => marked.remove(&symbol).unwrap_or_default(),
            None if map.bounds.is_none_or(|bounds| bounds.contains(wormhole.at)) => {
                vec![wormhole.at]
            }
            None => return Err(line.fault(format!("{} is off the map", wormhole.at))),
        };
        if map.wormholes.len() + squares.len() > MAX_WORMHOLES {
            return Err(line.fault(format!("a map has at most {MAX_WORMHOLES} wormholes")));
        }
        map.wormholes
            .extend(squares.into_iter().map(|at| NamedWormhole { at, ..wormhole.clone() }));
    }
    Ok(map)
}
