//! Hexagons and diamonds, measured in pixels. Squares need less, and the canvas does that itself.

use super::pen::Spot;
use crate::board::{Board, Offset};
use crate::draw::frame::Frame;
use crate::input::Tiling;

pub struct Lattice {
    /// The pixels for each unit of a cell's position.
    pub unit: Spot,
    /// The least position of a cell.
    origin: Offset,
    /// The corners of a cell, from its centre.
    corners: Vec<Spot>,
    /// From the centre of a cell to the corner of the box round it.
    reach: Spot,
    pub size: Spot,
    pub side: f64,
}

impl Lattice {
    /// `cell` is the distance between the centres of two cells that share a side.
    pub fn new(board: &Board, frame: &Frame, cell: f64) -> Self {
        // Measured for shifted rows, and then turned if it is the columns that shift.
        let turned = |x: f64, y: f64| {
            if board.shifts_columns() { Spot { x: y, y: x } } else { Spot { x, y } }
        };
        let (side, half_width, half_height, upright) = match board.tiling {
            Tiling::Staggered => (cell, cell / 2_f64.sqrt(), cell / 2_f64.sqrt(), 0.0),
            _ => (cell / 3_f64.sqrt(), cell / 2.0, cell / 3_f64.sqrt(), cell / 12_f64.sqrt()),
        };
        let right = [(0.0, -half_height), (half_width, -upright), (half_width, upright)];
        let corners = right.into_iter().chain(right.map(|(x, y)| (-x, -y)));
        let (unit, reach) =
            (turned(half_width, (half_height + upright) / 2.0), turned(half_width, half_height));
        let (origin, far) = frame.positions(board);
        let length = |span: i64, unit: f64, reach: f64| (span as f64 * unit + 2.0 * reach).ceil();
        let size = Spot {
            x: length(far.0 - origin.0, unit.x, reach.x),
            y: length(far.1 - origin.1, unit.y, reach.y),
        };
        Self {
            unit,
            origin,
            corners: corners.map(|(x, y)| turned(x, y)).collect(),
            reach,
            size,
            side,
        }
    }

    pub fn centre(&self, (x, y): Offset) -> Spot {
        self.reach.shifted(
            (x - self.origin.0) as f64 * self.unit.x,
            (y - self.origin.1) as f64 * self.unit.y,
        )
    }

    /// The path round the cell with this centre.
    pub fn outline(&self, centre: Spot) -> String {
        let corners: Vec<String> = self
            .corners
            .iter()
            .map(|corner| centre.shifted(corner.x, corner.y).to_string())
            .collect();
        format!("M{}z", corners.join("L"))
    }
}
