//! The walls as one bit a square, so that a search can look ahead many squares at a time.

use super::Cell;
use crate::base::{Grow, Result, try_copy};
use crate::piece::Leap;

/// Bytes after the last line, so that a word can be read anywhere.
const MARGIN: usize = 8;

/// The walls as seen when heading along rows or columns, one way: the next square is always the
/// next bit. Each line ends in a wall, and a line of walls lies on either side of the board.
pub(crate) struct WallBits {
    /// Bytes from one line to the next.
    stride: usize,
    /// The number of the bit of cell (0, 0), and what a column and a row add to it.
    origin: usize,
    per_x: usize,
    per_y: usize,
    bytes: Vec<u8>,
}

impl WallBits {
    /// No walls yet. `heading` is a wazir's step.
    pub(super) fn new(width: u32, height: u32, heading: Leap) -> Result<Self> {
        let (length, lines) = if heading.dy == 0 { (width, height) } else { (height, width) };
        let whole_bytes = length as usize / 8;
        let stride = whole_bytes + 1;
        let mut bytes = Vec::new();
        bytes.try_fill((lines as usize + 2) * stride + MARGIN, u8::MAX)?;
        for line in bytes[stride..].chunks_mut(stride).take(lines as usize) {
            line[..whole_bytes].fill(0);
            line[whole_bytes] <<= length % 8;
        }
        let (along, across) = ((heading.dx + heading.dy) as usize, stride * 8);
        let origin = across + if along == 1 { 0 } else { length as usize - 1 };
        let (per_x, per_y) = if heading.dy == 0 { (along, across) } else { (across, along) };
        Ok(Self { stride, origin, per_x, per_y, bytes })
    }

    pub(super) fn try_clone(&self) -> Result<Self> {
        Ok(Self { bytes: try_copy(&self.bytes)?, ..*self })
    }

    #[inline]
    pub(super) fn toggle(&mut self, cell: Cell) {
        let address = self.address(cell);
        self.bytes[address / 8] ^= 1 << (address % 8);
    }

    /// The number of a square's bit.
    #[inline(always)]
    pub fn address(&self, cell: Cell) -> usize {
        let (x, y) =
            (self.per_x.wrapping_mul(cell.x as usize), self.per_y.wrapping_mul(cell.y as usize));
        self.origin.wrapping_add(x).wrapping_add(y)
    }

    /// At least 57 squares from an address on: of the line before, its own line and the line after.
    #[inline(always)]
    pub fn ahead(&self, address: usize) -> [u64; 3] {
        let bytes = &self.bytes[address / 8 - self.stride..][..2 * self.stride + 8];
        let word =
            |at: usize| u64::from_le_bytes(*bytes[at..].first_chunk().expect("there is a margin"));
        [word(0), word(self.stride), word(2 * self.stride)].map(|word| word >> (address % 8))
    }

    /// One line, eight squares a byte.
    pub fn line(&self, line: u32) -> &[u8] {
        &self.bytes[(line as usize + 1) * self.stride..][..self.stride]
    }
}
