//! The walls as one bit a square, so that a search can look along a line many squares at a time.

use crate::base::{Grow, Result, try_copy};

/// Bytes before the first line and after the last, so that a word can be read anywhere.
const MARGIN: usize = 16;

/// Lines of squares, rows or columns, with a wall all round.
pub(crate) struct WallBits {
    /// Bytes from one line to the next.
    stride: usize,
    bytes: Vec<u8>,
}

impl WallBits {
    pub(super) fn new(length: u32, lines: u32) -> Result<Self> {
        let whole_bytes = length as usize / 8;
        let stride = whole_bytes + 1;
        let mut bytes = Vec::new();
        bytes.try_fill((lines as usize + 2) * stride + 2 * MARGIN, u8::MAX)?;
        for line in bytes[MARGIN + stride..].chunks_mut(stride).take(lines as usize) {
            line[..whole_bytes].fill(0);
            line[whole_bytes] <<= length % 8;
        }
        Ok(Self { stride, bytes })
    }

    pub(super) fn try_clone(&self) -> Result<Self> {
        Ok(Self { stride: self.stride, bytes: try_copy(&self.bytes)? })
    }

    #[inline]
    pub(super) fn set(&mut self, line: u32, position: u32, is_wall: bool) {
        let address = self.address(line, position);
        let byte = &mut self.bytes[address / 8];
        *byte = *byte & !(1 << (address % 8)) | u8::from(is_wall) << (address % 8);
    }

    /// The number of a square's bit.
    #[inline]
    pub fn address(&self, line: u32, position: u32) -> usize {
        (MARGIN + (line as usize + 1) * self.stride) * 8 + position as usize
    }

    /// What to add to an address for the same position on the next line.
    #[inline]
    pub fn line_step(&self) -> usize {
        self.stride * 8
    }

    #[inline]
    pub fn is_wall(&self, address: usize) -> bool {
        self.bytes[address / 8] >> (address % 8) & 1 != 0
    }

    /// The 64 bits from the byte that holds `address`, on the line before, its own and the next.
    #[inline]
    pub fn words_around(&self, address: usize) -> [u64; 3] {
        let bytes = &self.bytes[address / 8 - self.stride..][..2 * self.stride + 8];
        [0, self.stride, 2 * self.stride]
            .map(|at| u64::from_le_bytes(*bytes[at..].first_chunk().expect("within the margin")))
    }

    /// One line, eight squares a byte.
    pub fn line(&self, line: u32) -> &[u8] {
        &self.bytes[self.address(line, 0) / 8..][..self.stride]
    }
}
