//! Cuts a board into tiles of four kinds.
//!
//! All columns have one even width and all rows one even height, but for one column and one row
//! that take up the rest. They cross in the home tile, which holds the opening and the holes, and
//! is the only tile that can have an odd area.

use crate::base::{Point, Rect};

/// A tile by its column and row.
pub(super) type Place = [u32; 2];
/// Bit `axis` is set if the tile is level with the home tile on that axis.
pub(super) type Kind = usize;
pub(super) const KINDS: usize = 4;
pub(super) const HOME: Kind = 3;

#[derive(Clone, Copy, Debug)]
struct Axis {
    first: i32,
    tiles: u32,
    home: u32,
    /// The length of the other tiles, and of the home tile.
    lengths: [u32; 2],
}

impl Axis {
    /// The home tile holds `kept`, with `margin` to spare, and is no shorter than the others.
    fn new(board: [i32; 2], kept: [i32; 2], margin: u32, length: u32) -> Self {
        let mut sides =
            [0, 1].map(|end| board[end].abs_diff(kept[end]).saturating_sub(margin) / length);
        let rest =
            |sides: [u32; 2]| board[0].abs_diff(board[1]) + 1 - (sides[0] + sides[1]) * length;
        if rest(sides) < length && sides != [0, 0] {
            sides[usize::from(sides[0] < sides[1])] -= 1;
        }
        let tiles = sides[0] + 1 + sides[1];
        Self { first: board[0], tiles, home: sides[0], lengths: [length, rest(sides)] }
    }

    fn start(&self, tile: u32) -> i32 {
        let [length, of_home] = self.lengths;
        let past_home = if tile > self.home { of_home - length } else { 0 };
        self.first + (tile * length + past_home) as i32
    }
}

#[derive(Clone, Copy, Debug)]
pub(in crate::tour) struct Tiling([Axis; 2]);

impl Tiling {
    pub fn new(board: Rect, kept: Rect, margin: u32, length: u32) -> Self {
        Self([
            Axis::new([board.min.x, board.max.x], [kept.min.x, kept.max.x], margin, length),
            Axis::new([board.min.y, board.max.y], [kept.min.y, kept.max.y], margin, length),
        ])
    }

    pub fn home(&self) -> Place {
        self.0.map(|axis| axis.home)
    }

    pub fn kind(&self, place: Place) -> Kind {
        usize::from(place[0] == self.0[0].home) | usize::from(place[1] == self.0[1].home) << 1
    }

    pub fn corner(&self, place: Place) -> Point {
        Point::new(self.0[0].start(place[0]), self.0[1].start(place[1]))
    }

    /// The squares of one tile of this kind, if there is any.
    pub fn sample(&self, kind: Kind) -> Option<Rect> {
        let tile = |axis: usize| match self.0[axis] {
            Axis { home, .. } if kind >> axis & 1 == 1 => Some(home),
            Axis { home, tiles, .. } => (0..tiles).find(|&tile| tile != home),
        };
        let min = self.corner([tile(0)?, tile(1)?]);
        let [x, y] = [0, 1].map(|axis| self.0[axis].lengths[kind >> axis & 1] as i32 - 1);
        Some(Rect::new(min, Point::new(min.x + x, min.y + y)))
    }

    /// The next tile up or down an axis, if the two are joined. The joins form a comb: all along
    /// each row, and along the home column.
    pub fn joined(&self, mut place: Place, axis: usize, is_up: bool) -> Option<Place> {
        if axis == 1 && place[0] != self.0[0].home {
            return None;
        }
        place[axis] = place[axis].checked_add_signed(if is_up { 1 } else { -1 })?;
        (place[axis] < self.0[axis].tiles).then_some(place)
    }

    /// The tiles near home, among which every sort of join occurs.
    pub fn around_home(&self) -> impl Iterator<Item = Place> {
        let [columns, rows] =
            self.0.map(|axis| axis.home.saturating_sub(2)..axis.tiles.min(axis.home + 2));
        rows.flat_map(move |row| columns.clone().map(move |column| [column, row]))
    }
}
