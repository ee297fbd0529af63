//! A field for a king or a wazir on even ground, by breadth-first search on 8×8 bitboards.
//!
//! A few shifts move the whole wavefront of a tile one step, and masked vector stores write its
//! values. Bit `8 * y + x` of a tile is its square (x, y).

use crate::base::limits::FIELD_NO_WAY;
use crate::base::{Meter, Point, Result};
use crate::grid::{Board, Cell, Corners, Grid};
use crate::piece::{Leap, Piece};
use crate::search::Direction;
use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, mask32x8, mask32x16, u32x8, u32x16};

const WEST_COLUMN: u64 = 0x0101_0101_0101_0101;
const EAST_COLUMN: u64 = WEST_COLUMN << 7;
/// Narrower boards would be mostly margin.
const LEAST_SIDE: u32 = 16;
/// How many tiles to handle between two reports to the meter.
const TILES_AT_ONCE: usize = 1024;

#[derive(Clone, Copy, Default)]
struct Tile {
    /// The squares that the wave may still enter.
    waiting: u64,
    /// The wavefront on even and on odd steps.
    fronts: [u64; 2],
    /// The squares that have a value.
    reached: u64,
    /// The squares that take a value but do not pass the wave on.
    blocked: u64,
}

#[derive(Default)]
pub(in crate::search) struct Tiles {
    /// Row by row, with a margin of one empty tile.
    tiles: Vec<Tile>,
    stride: usize,
    /// Left as they are between floods: only those of reached squares count.
    values: Values,
    /// The tiles with a wavefront, now and on the next step.
    active: [Vec<u32>; 2],
}

/// Sixty-four values for each tile, starting on a cache line without asking that of the allocator.
#[derive(Default)]
struct Values(Vec<u32>);

impl Values {
    const LINE: usize = 16;

    fn grow(&mut self, tiles: usize, meter: &mut Meter) -> Result<()> {
        meter.grow(&mut self.0, 64 * tiles + Self::LINE, 0)
    }

    fn skipped(&self) -> usize {
        (self.0.as_ptr().addr() / 4).wrapping_neg() % Self::LINE
    }

    fn tiles(&self) -> &[[u32; 64]] {
        self.0[self.skipped()..].as_chunks().0
    }

    fn tiles_mut(&mut self) -> &mut [[u32; 64]] {
        let skipped = self.skipped();
        self.0[skipped..].as_chunks_mut().0
    }
}

impl Tiles {
    pub fn suit(grid: &Grid, board: &Board) -> bool {
        let (least, most) = board.cost_range();
        let is_free_king = *board.piece() == Piece::KING && board.corners() == Corners::Free;
        (is_free_king || *board.piece() == Piece::WAZIR)
            && least == most
            && grid.wormhole_index().is_empty()
            && board.width().min(board.height()) >= LEAST_SIDE
    }

    pub fn flood(
        &mut self,
        level: Level,
        board: &Board,
        goals: &[Point],
        max_cost: u32,
        direction: Direction,
        meter: &mut Meter,
    ) -> Result<()> {
        self.lay_out(board, meter)?;
        for cell in board.blocked_cells() {
            meter.spend(1)?;
            let (tile, bit) = self.locate(cell);
            match direction {
                Direction::Inward => self.tiles[tile].blocked |= 1 << bit,
                Direction::Outward => self.tiles[tile].waiting &= !(1 << bit),
            }
        }
        let mut count = 0;
        for cell in goals.iter().map(|&goal| board.cell(goal)) {
            meter.spend(1)?;
            let (index, bit) = self.locate(cell);
            let (tile, square) = (&mut self.tiles[index], u64::from(!board.is_wall(cell)) << bit);
            tile.waiting |= square;
            tile.blocked &= !square;
            enter(tile, index, square, 0, &mut self.active[0], &mut count);
        }
        let diagonals = if *board.piece() == Piece::KING { u64::MAX } else { 0 };
        let step_cost = board.cost_range().0.into();
        dispatch!(level, simd => {
            for (step, value) in (0..=max_cost).step_by(step_cost).enumerate() {
                count = self.advance(simd, count, step % 2, value, diagonals, meter)?;
                if count == 0 {
                    break;
                }
            }
            Ok(())
        })
    }

    /// The value of a square after a flood.
    pub fn cost(&self, cell: Cell) -> Option<u32> {
        let (tile, bit) = self.locate(cell);
        (self.tiles[tile].reached >> bit & 1 != 0).then_some(self.values.tiles()[tile][bit])
    }

    /// Copies the values into `costs`, which holds `FIELD_NO_WAY` for every square.
    pub fn write(
        &self,
        level: Level,
        board: &Board,
        costs: &mut [u32],
        meter: &mut Meter,
    ) -> Result<()> {
        let width = board.width() as usize;
        dispatch!(level, simd => {
            for (band, first) in costs.chunks_mut(8 * width).zip((self.stride + 1..).step_by(self.stride)) {
                for (x, index) in (0..width).step_by(8).zip(first..) {
                    let reached = self.tiles[index].reached;
                    meter.spend(1)?;
                    if reached != 0 {
                        write_tile(simd, &self.values.tiles()[index], reached, band, x, width);
                    }
                }
            }
            Ok(())
        })
    }

    fn locate(&self, cell: Cell) -> (usize, usize) {
        let (x, y) = (cell.x as usize, cell.y as usize);
        ((y / 8 + 1) * self.stride + x / 8 + 1, y % 8 * 8 + x % 8)
    }

    /// Makes every square but the walls wait for the wave.
    fn lay_out(&mut self, board: &Board, meter: &mut Meter) -> Result<()> {
        let across = board.width().div_ceil(8) as usize;
        self.stride = across + 1;
        let count = (board.height().div_ceil(8) as usize + 2) * self.stride + 1;
        meter.grow(&mut self.tiles, count, Tile::default())?;
        self.values.grow(count, meter)?;
        self.active.iter_mut().try_for_each(|list| meter.grow(list, count, 0))?;
        for slice in self.tiles[..count].chunks_mut(TILES_AT_ONCE) {
            meter.spend(slice.len() as u64 / 4)?;
            slice.fill(Tile::default());
        }
        let last_columns = u8::MAX >> (across as u32 * 8 - board.width());
        for y in 0..board.height() {
            let first = self.locate(Cell::new(0, y)).0;
            let walls = board.terrain().map(|terrain| terrain.wall_bits(Leap::new(1, 0)).line(y));
            let row = &mut self.tiles[first..first + across];
            for (part, tiles) in row.chunks_mut(TILES_AT_ONCE).enumerate() {
                meter.spend(1 + tiles.len() as u64 / 16)?;
                let open = |(tile, walls): (&mut Tile, &u8)| {
                    tile.waiting |= u64::from(!walls) << (y % 8 * 8)
                };
                tiles
                    .iter_mut()
                    .zip(
                        walls.map_or(&[0; TILES_AT_ONCE][..], |walls| {
                            &walls[part * TILES_AT_ONCE..]
                        }),
                    )
                    .for_each(open);
            }
            row[across - 1].waiting &= WEST_COLUMN * u64::from(last_columns);
        }
        Ok(())
    }

    /// Gives the wavefront its value and moves it one step. Returns how many tiles it is then in.
    #[inline(always)]
    fn advance<S: Simd>(
        &mut self,
        simd: S,
        count: usize,
        parity: usize,
        value: u32,
        diagonals: u64,
        meter: &mut Meter,
    ) -> Result<usize> {
        let [even, odd] = &mut self.active;
        let (now, next) = if parity == 0 {
            (&even[..count], &mut odd[..])
        } else {
            (&odd[..count], &mut even[..])
        };
        let (tiles, values, stride) = (&mut self.tiles[..], self.values.tiles_mut(), self.stride);
        let mut next_count = 0;
        for slice in now.chunks(TILES_AT_ONCE) {
            meter.spend(slice.len() as u64)?;
            for &index in slice {
                let index = index as usize;
                let tile = &mut tiles[index];
                let front = std::mem::take(&mut tile.fronts[parity]);
                tile.reached |= front;
                paint(simd, &mut values[index], front, value);

                let around = spread(front & !tile.blocked, diagonals);
                for (first, row) in
                    [index - stride - 1, index - 1, index + stride - 1].into_iter().zip(around)
                {
                    let three = &mut tiles[first..first + 3];
                    for (column, squares) in row.into_iter().enumerate() {
                        enter(
                            &mut three[column],
                            first + column,
                            squares,
                            parity ^ 1,
                            next,
                            &mut next_count,
                        );
                    }
                }
            }
        }
        Ok(next_count)
    }
}

/// The squares one step from a wavefront, in its own tile and the eight around, row by row.
#[inline(always)]
fn spread(front: u64, diagonals: u64) -> [[u64; 3]; 3] {
    let (west, east) = ((front & WEST_COLUMN) << 7, (front & EAST_COLUMN) >> 7);
    let sideways = (front & !WEST_COLUMN) >> 1 | (front & !EAST_COLUMN) << 1;
    let rising = [west & diagonals, front | sideways & diagonals, east & diagonals];
    let level = |moved: u64, rising: u64| moved | rising << 8 | rising >> 8;
    [
        [rising[0] << 56, rising[1] << 56, rising[2] << 56],
        [level(west, rising[0]), level(sideways, rising[1]), level(east, rising[2])],
        [rising[0] >> 56, rising[1] >> 56, rising[2] >> 56],
    ]
}

/// Adds squares to a tile's wavefront, and the tile to the list if it had none. It does not branch.
#[inline(always)]
fn enter(
    tile: &mut Tile,
    index: usize,
    squares: u64,
    parity: usize,
    list: &mut [u32],
    count: &mut usize,
) {
    let entered = squares & tile.waiting;
    list[*count] = index as u32;
    *count += usize::from((tile.fronts[parity] == 0) & (entered != 0));
    tile.fronts[parity] |= entered;
    tile.waiting ^= entered;
}

#[inline(always)]
fn paint<S: Simd>(simd: S, values: &mut [u32; 64], squares: u64, value: u32) {
    for (part, values) in values.chunks_exact_mut(16).enumerate() {
        let mask = mask32x16::from_bitmask(simd, squares >> (16 * part) & 0xffff);
        mask.select(u32x16::splat(simd, value), u32x16::from_slice(simd, values))
            .store_slice(values);
    }
}

/// Writes a tile at column `x` of a band of up to eight rows.
#[inline(always)]
fn write_tile<S: Simd>(
    simd: S,
    values: &[u32; 64],
    reached: u64,
    band: &mut [u32],
    x: usize,
    width: usize,
) {
    for (y, values) in values.chunks_exact(8).enumerate() {
        let mask = mask32x8::from_bitmask(simd, reached >> (8 * y) & 0xff);
        let row = mask.select(u32x8::from_slice(simd, values), u32x8::splat(simd, FIELD_NO_WAY));
        match band.get_mut(y * width + x..(y + 1) * width) {
            Some(costs) if costs.len() >= 8 => row.store_slice(&mut costs[..8]),
            Some(costs) => costs.copy_from_slice(&row.as_slice()[..costs.len()]),
            None => return,
        }
    }
}
