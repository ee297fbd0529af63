//! A grid as bytes, and back. `docs/saved-grids.md` describes the format, which may only grow.

use super::Grid;
use crate::base::limits::MAX_WORMHOLES;
use crate::base::{CompactSort, Error, ErrorKind, Grow, Point, Rect, Result, Sink};
use crate::graph::Corners;
use crate::map::{Access, Edge, Wormhole, Wrap};
use std::fmt::{self, Write};

/// As in PNG, the first byte is not text, so that no map file begins this way.
const MAGIC: [u8; 8] = *b"\x89LEAPGRD";
const VERSION: u32 = 1;
const CORNERS: [Corners; 3] = [Corners::Free, Corners::NoSqueeze, Corners::NoCut];
const ACCESSES: [Access; 3] = [Access::Both, Access::EntryOnly, Access::ExitOnly];
const HAS_BOUNDS: u32 = 1;
const WRAPS_X: u32 = 2;
const WRAPS_Y: u32 = 4;
/// The header: the magic and twelve numbers.
const HEADER_BYTES: usize = 56;
const EDGE_BYTES: usize = 12;
const WORMHOLE_BYTES: usize = 24;
const COST_BYTES: usize = 8;
const CLOSED: u32 = u32::MAX;

const DAMAGED: Error = Error::new(ErrorKind::BadData, c"the bytes are not a whole saved grid");

impl Grid {
    /// The first bytes of every saved grid.
    pub const SAVE_MAGIC: [u8; 8] = MAGIC;

    /// Writes all that the grid holds but its index, in a form that every platform and every later
    /// release can load. Within a version equal contents give equal bytes.
    ///
    /// ```
    /// # use leapgrid_core::*;
    /// let mut bytes = Vec::new();
    /// Grid::new("2x2 octile".parse()?, Some(Rect::of_size(9, 9)?))?.save(&mut bytes)?;
    /// assert_eq!(Grid::load(&bytes)?.piece().size(), (2, 2));
    /// assert_eq!(Grid::load(&bytes[1..]).unwrap_err().kind(), ErrorKind::BadData);
    /// # Ok::<(), Error>(())
    /// ```
    #[doc(alias = "serialize")]
    pub fn save(&self, bytes: &mut impl Sink<u8>) -> Result<()> {
        let (mut piece_length, mut costs) = (0, Vec::new());
        self.write_piece(&mut |text| piece_length += text.len());
        self.wormholes.costs().try_for_each(|cost| costs.try_push(cost))?;
        costs.compact_sort();
        // With edges the terrain is written even if it is level, so that no few bytes can ask for
        // a great deal of memory.
        let terrain = self.ground().map_or(&[][..], |ground| ground.terrain.costs());
        let counts =
            [piece_length, terrain.len(), self.edge_count(), self.wormholes.len(), costs.len()];
        let Ok(length) = usize::try_from(total_length(counts)) else {
            return ErrorKind::TooLarge
                .because(c"the saved grid has more bytes than memory can hold");
        };
        bytes.begin(length)?;
        let mut put = |part: &[u8]| bytes.append(part.iter().copied());
        self.write_header(counts, &mut put);
        self.write_piece(&mut put);
        put(terrain);
        self.write_records(&costs, &mut put);
        let checksum = crc32(bytes.written());
        bytes.append(checksum.to_le_bytes().into_iter());
        Ok(())
    }

    fn write_header(&self, counts: [usize; 5], put: &mut dyn FnMut(&[u8])) {
        let flags =
            [(HAS_BOUNDS, self.bounds.is_some()), (WRAPS_X, self.wrap.x), (WRAPS_Y, self.wrap.y)];
        let flags = flags.into_iter().filter(|it| it.1).map(|it| it.0).sum();
        let corners = CORNERS.iter().position(|&it| it == self.corners).expect("it is listed");
        let Rect { min, max } = self.bounds.unwrap_or(Rect::new(Point::ORIGIN, Point::ORIGIN));
        put(&MAGIC);
        put_words(put, &[VERSION, flags, corners as u32]);
        put_words(put, &[min.x, min.y, max.x, max.y].map(i32::cast_unsigned));
        put_words(put, &counts.map(|count| count as u32));
    }

    fn write_piece(&self, put: &mut dyn FnMut(&[u8])) {
        struct Adapter<'a>(&'a mut dyn FnMut(&[u8]));
        impl Write for Adapter<'_> {
            fn write_str(&mut self, text: &str) -> fmt::Result {
                self.0(text.as_bytes());
                Ok(())
            }
        }
        write!(Adapter(put), "{}", self.piece).expect("the adapter does not fail");
    }

    /// Writes the piece as text that parses back, without taking memory for it.
    #[doc(hidden)]
    pub fn piece_text(&self, text: &mut impl Sink<u8>, suffix: &[u8]) -> Result<()> {
        let mut length = suffix.len();
        self.write_piece(&mut |part| length += part.len());
        text.begin(length)?;
        self.write_piece(&mut |part| text.append(part.iter().copied()));
        text.append(suffix.iter().copied());
        Ok(())
    }

    fn write_records(&self, costs: &[(u32, u32)], put: &mut dyn FnMut(&[u8])) {
        if let Ok(shape) = self.shape() {
            self.each_edge(&mut |edge| {
                let [from, to] = [edge.from, edge.to].map(|at| shape.index(shape.cell(at)) as u32);
                put_words(put, &[from, to, if edge.flags == 0 { edge.toll } else { CLOSED }]);
            });
        }
        for Wormhole { at, id, network, access } in self.wormholes() {
            put_words(
                put,
                &[at.x as u32, at.y as u32, id as u32, (id >> 32) as u32, network, access as u32],
            );
        }
        costs.iter().for_each(|&(network, cost)| put_words(put, &[network, cost]));
    }

    /// Makes a grid from what [`Self::save`] wrote, in this release or an earlier one. It takes memory
    /// only in proportion to the bytes.
    #[doc(alias = "deserialize")]
    pub fn load(bytes: &[u8]) -> Result<Self> {
        let (body, checksum) = bytes.split_last_chunk().ok_or(DAMAGED)?;
        let (header, rest) = body.split_first_chunk::<HEADER_BYTES>().ok_or(DAMAGED)?;
        let [version, flags, corners, left, top, right, bottom, counts @ ..] =
            words::<12>(&header[8..]);
        let counts = counts.map(|count| count as usize);
        if header[..8] == MAGIC && version > VERSION {
            return ErrorKind::BadData
                .because(c"the grid was saved by a later version, or is damaged");
        }
        let is_whole = header[..8] == MAGIC
            && version == VERSION
            && total_length(counts) == bytes.len() as u64;
        if !is_whole || crc32(body) != u32::from_le_bytes(*checksum) {
            return Err(DAMAGED);
        }
        let bounds =
            Rect::new(Point::new(left as i32, top as i32), Point::new(right as i32, bottom as i32));
        let corners = *CORNERS.get(corners as usize).ok_or(DAMAGED)?;
        let contents = Contents::split(rest, counts);
        // Whatever the calls refuse was not written by `save`.
        contents.build(flags, bounds, corners).map_err(|error| match error.kind() {
            ErrorKind::OutOfMemory => error,
            _ => DAMAGED,
        })
    }
}

fn total_length(counts: [usize; 5]) -> u64 {
    let sizes = [1, 1, EDGE_BYTES, WORMHOLE_BYTES, COST_BYTES];
    let parts = counts.into_iter().zip(sizes).map(|(count, size)| count as u64 * size as u64);
    parts.sum::<u64>() + (HEADER_BYTES + size_of::<u32>()) as u64
}

fn put_words(put: &mut dyn FnMut(&[u8]), words: &[u32]) {
    words.iter().for_each(|word| put(&word.to_le_bytes()));
}

fn words<const N: usize>(bytes: &[u8]) -> [u32; N] {
    let words = bytes.as_chunks().0;
    std::array::from_fn(|nth| u32::from_le_bytes(words[nth]))
}

/// The parts of a saved grid after its header.
struct Contents<'a> {
    piece: &'a [u8],
    terrain: &'a [u8],
    edges: &'a [u8],
    wormholes: &'a [u8],
    costs: &'a [u8],
}

impl<'a> Contents<'a> {
    fn split(rest: &'a [u8], [piece, terrain, edges, wormholes, _]: [usize; 5]) -> Self {
        let (piece, rest) = rest.split_at(piece);
        let (terrain, rest) = rest.split_at(terrain);
        let (edges, rest) = rest.split_at(edges * EDGE_BYTES);
        let (wormholes, costs) = rest.split_at(wormholes * WORMHOLE_BYTES);
        Self { piece, terrain, edges, wormholes, costs }
    }

    fn build(&self, flags: u32, bounds: Rect, corners: Corners) -> Result<Grid> {
        let has_ground = !(self.terrain.is_empty() && self.edges.is_empty());
        if flags & !(HAS_BOUNDS | WRAPS_X | WRAPS_Y) != 0
            || (has_ground && self.terrain.len() as u64 != bounds.area())
            || self.wormholes.len() / WORMHOLE_BYTES > MAX_WORMHOLES
        {
            return Err(DAMAGED);
        }
        let piece = str::from_utf8(self.piece).map_err(|_| DAMAGED)?.parse()?;
        let wrap = Wrap { x: flags & WRAPS_X != 0, y: flags & WRAPS_Y != 0 };
        let mut grid = Grid::new_wrapped(piece, (flags & HAS_BOUNDS != 0).then_some(bounds), wrap)?;
        grid.set_corners(corners);
        self.add_wormholes(&mut grid)?;
        if has_ground {
            self.add_ground(&mut grid)?;
        }
        Ok(grid)
    }

    fn add_wormholes(&self, grid: &mut Grid) -> Result<()> {
        let mut wormholes = Vec::new();
        wormholes.clear_for(self.wormholes.len() / WORMHOLE_BYTES)?;
        for [x, y, low, high, network, access] in self.wormholes.chunks(WORMHOLE_BYTES).map(words) {
            let (at, id) = (Point::new(x as i32, y as i32), u64::from(high) << 32 | u64::from(low));
            let access = *ACCESSES.get(access as usize).ok_or(DAMAGED)?;
            wormholes.push_reserved(Wormhole { at, id, network, access });
        }
        grid.add_wormholes(&wormholes)?;
        let mut costs = self.costs.chunks(COST_BYTES).map(words);
        costs.try_for_each(|[network, cost]| grid.set_wormhole_cost(network, cost))
    }

    fn add_ground(&self, grid: &mut Grid) -> Result<()> {
        let (shape, layout) = (grid.shape()?, grid.piece.layout());
        let records = self.edges.chunks(EDGE_BYTES).map(words);
        if records.clone().any(|[from, to, _]| from.max(to) as usize >= shape.area()) {
            return Err(DAMAGED);
        }
        let edges = records.map(|[from, to, toll]| {
            let [from, to] = [from, to].map(|index| shape.point(shape.cell_at(index)));
            Edge { from, to, toll, flags: if toll == CLOSED { Edge::CLOSED } else { 0 } }
        });
        grid.reserve_edges(edges.clone())?;
        grid.reserve_ground()?;
        grid.edit_ground(|edit| {
            edit.paint(shape.bounds, self.terrain);
            edges.for_each(|edge| edit.set_edge(layout, &edge));
        });
        Ok(())
    }
}

/// The CRC-32 of zlib and PNG, a byte at a time (Sarwate, 1988). The crates for it bring tables of
/// 16 KB, and this is still several times faster than building the grid.
fn crc32(bytes: &[u8]) -> u32 {
    const TABLE: [u32; 256] = {
        let (mut table, mut bit) = ([0; 256], 0);
        while bit < 8 * 256 {
            let value = if bit % 8 == 0 { bit as u32 / 8 } else { table[bit / 8] };
            (table[bit / 8], bit) = (value >> 1 ^ ((value & 1) * 0xedb8_8320), bit + 1);
        }
        table
    };
    !bytes.iter().fold(u32::MAX, |crc, &byte| crc >> 8 ^ TABLE[usize::from(crc as u8 ^ byte)])
}
