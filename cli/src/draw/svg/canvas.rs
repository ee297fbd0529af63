//! A scene measured out in pixels, with (0, 0) at the board's top left corner.

use super::pen::{Spot, Token};
use crate::draw::frame::Frame;
use crate::draw::{Heat, Role, Scene};
use leapgrid_core::Point;

/// A board is about this many pixels along its longer side, if its cells can be.
const USUAL_PIXELS: usize = 640;
const LARGEST_CELL: usize = 44;
/// A board that would be thinner is stretched.
const THINNEST_BOARD: f64 = 16.0;
const ROOMY_CELL: f64 = 9.0;
const SMALLEST_NUMBER: f64 = 8.0;

/// A token on its square, with its name.
pub type Standing<'a> = (Point, Token, Option<&'a str>);

pub struct Canvas<'a> {
    pub scene: &'a Scene<'a>,
    pub frame: Frame,
    /// By cell.
    pub terrain: Vec<u8>,
    pub heat: Vec<Option<u64>>,
    /// The greatest heat, in view or not.
    pub most: u64,
    /// A cell's side, which is whole so that edges stay sharp.
    pub cell: f64,
}

impl<'a> Canvas<'a> {
    pub fn new(scene: &'a Scene, frame: Frame) -> Self {
        Self {
            scene,
            terrain: frame.terrain(scene),
            heat: frame.heat(scene),
            most: scene.heat.as_ref().map_or(0, Heat::most),
            cell: USUAL_PIXELS.div_ceil(frame.columns.max(frame.rows)).min(LARGEST_CELL) as f64,
            frame,
        }
    }

    pub fn width(&self) -> f64 {
        (self.frame.columns as f64 * self.cell).max(THINNEST_BOARD)
    }

    pub fn height(&self) -> f64 {
        (self.frame.rows as f64 * self.cell).max(THINNEST_BOARD)
    }

    /// How far apart the cells are.
    pub fn pitch(&self) -> Spot {
        Spot {
            x: self.width() / self.frame.columns as f64,
            y: self.height() / self.frame.rows as f64,
        }
    }

    pub fn centre(&self, at: Point) -> Spot {
        let (column, row) = self.frame.place(at);
        let pitch = self.pitch();
        Spot { x: (column as f64 + 0.5) * pitch.x, y: (row as f64 + 0.5) * pitch.y }
    }

    /// Whether single squares can be told apart.
    pub fn is_roomy(&self) -> bool {
        self.frame.scale == 1 && self.cell >= ROOMY_CELL
    }

    pub fn is_tour(&self) -> bool {
        matches!(self.scene.heat, Some(Heat::Tour(_)))
    }

    /// The font size for the heat's numbers, if there are any and they fit their squares.
    pub fn number_size(&self) -> Option<f64> {
        let digits = self.heat.iter().flatten().max()?.to_string().len() as f64;
        let room = self.cell * if self.is_tour() { 0.7 } else { 1.0 };
        let size = room * (1.3 / digits).min(0.45);
        (self.is_roomy() && size >= SMALLEST_NUMBER).then_some(size)
    }

    /// The wormholes, blockers and marks in view, those that matter most last.
    pub fn standing(&self) -> impl Iterator<Item = Standing<'a>> + Clone {
        let board = self.scene.board;
        let wormholes = board.wormholes.iter().map(|hole| {
            (hole.at, Token::Wormhole(hole.network, hole.access), hole.name.as_deref())
        });
        let blockers = board.blockers.iter().map(|&at| (at, Token::Blocker, None));
        let marks = |are_ends: bool| {
            let marks = self.scene.marks.iter().rev();
            let marks = marks.filter(move |mark| (mark.role >= Role::End) == are_ends);
            marks.map(|mark| (mark.at, Token::Mark(mark.role), mark.name))
        };
        let all = wormholes.chain(blockers).chain(marks(false)).chain(marks(true));
        all.filter(|(at, ..)| self.frame.area.contains(*at))
    }
}

/// 1 for a few things, and less as they multiply, so that they leave each other room.
pub fn crowding(count: usize) -> f64 {
    (60.0 / count.max(1) as f64).sqrt().clamp(0.2, 1.0)
}
