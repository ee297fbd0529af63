//! The rows of a map: one symbol a square.

use super::Malformed;
use super::words::Line;
use crate::words::quoted;
use leapgrid_core::limits::MAX_SQUARES;
use std::collections::BTreeMap;

pub const WALL: u8 = 0;

/// The cost that each symbol stands for.
pub struct Legend {
    ascii: [Option<u8>; 128],
    others: BTreeMap<char, u8>,
    /// Tells the reader of an error which symbols there are.
    hint: &'static str,
}

impl Legend {
    pub fn new(open: &str, walls: &str, hint: &'static str) -> Self {
        let mut legend = Self { ascii: [None; 128], others: BTreeMap::new(), hint };
        open.chars().for_each(|symbol| legend.set(symbol, 1));
        walls.chars().for_each(|symbol| legend.set(symbol, WALL));
        legend
    }

    pub fn set(&mut self, symbol: char, cost: u8) {
        match self.ascii.get_mut(symbol as usize) {
            Some(slot) => *slot = Some(cost),
            None => _ = self.others.insert(symbol, cost),
        }
    }

    pub fn cost(&self, symbol: char) -> Option<u8> {
        self.ascii.get(symbol as usize).map_or_else(|| self.others.get(&symbol).copied(), |&c| c)
    }

    /// Appends the costs of one row, which must have `width` squares.
    pub fn read_row(&self, row: &Line, width: usize, costs: &mut Vec<u8>) -> Result<(), Malformed> {
        if costs.len() as u64 + width as u64 > MAX_SQUARES {
            return Err(row.fault_at(1, format!("a map has at most {MAX_SQUARES} squares")));
        }
        let first = costs.len();
        for (symbol, column) in row.text.chars().zip(1..) {
            costs.push(self.cost(symbol).ok_or_else(|| {
                let symbol = quoted(&symbol.to_string());
                row.fault_at(column, format!("{symbol} is not a square: {}", self.hint))
            })?);
        }
        match costs.len() - first {
            found if found == width => Ok(()),
            found => Err(row.fault_at(
                found.min(width) + 1,
                format!("this row is {found} wide, but the map is {width}"),
            )),
        }
    }
}
