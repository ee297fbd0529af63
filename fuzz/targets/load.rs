//! Any bytes are refused as bad data, or are a grid that works as one built by calls does.
//!
//! The checksum is mended first, or hardly any input would get past it.

#![no_main]

use leapgrid_core::{Direction, ErrorKind, Grid, PathOptions, Point, Search};

const CHECKSUM_BYTES: usize = 4;
/// A few bytes may rightly describe a huge empty board, which is not worth searching.
const MOST_SEARCHED_SQUARES: u64 = 1 << 12;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let body = &bytes[..bytes.len().saturating_sub(CHECKSUM_BYTES)];
    let mended = [body, &crc32(body).to_le_bytes()].concat();
    if bytes != mended {
        assert_eq!(Grid::load(bytes).err().map(|error| error.kind()), Some(ErrorKind::BadData));
    }
    match Grid::load(&mended) {
        Ok(grid) => check_grid(&grid),
        Err(error) => assert_eq!(error.kind(), ErrorKind::BadData),
    }
});

fn crc32(bytes: &[u8]) -> u32 {
    let shift = |sum: u32, _| sum >> 1 ^ if sum & 1 == 1 { 0xedb8_8320 } else { 0 };
    !bytes.iter().fold(u32::MAX, |sum, &byte| (0..8).fold(sum ^ u32::from(byte), shift))
}

fn saved(grid: &Grid) -> Vec<u8> {
    let mut bytes = Vec::new();
    grid.save(&mut bytes).unwrap();
    bytes
}

fn check_grid(grid: &Grid) {
    let bytes = saved(grid);
    assert_eq!(saved(&Grid::load(&bytes).unwrap()), bytes);
    if grid.bounds().is_some_and(|bounds| bounds.area() <= MOST_SEARCHED_SQUARES) {
        let rebuilt = rebuilt(grid);
        assert_eq!(answers(grid), answers(&rebuilt));
    }
}

/// The loader must let nothing in that the calls would refuse.
fn rebuilt(grid: &Grid) -> Grid {
    let piece = grid.piece().to_string().parse().unwrap();
    let mut copy = Grid::new_wrapped(piece, grid.bounds(), grid.wrap()).unwrap();
    let (mut terrain, mut edges) = (Vec::new(), Vec::new());
    grid.terrain(None, &mut terrain).unwrap();
    grid.edges(&mut edges).unwrap();
    copy.set_corners(grid.corners());
    copy.set_terrain(None, &terrain).unwrap();
    copy.set_edges(&edges).unwrap();
    copy.add_wormholes(&grid.wormholes().collect::<Vec<_>>()).unwrap();
    for network in grid.wormholes().map(|wormhole| wormhole.network) {
        copy.set_wormhole_cost(network, grid.wormhole_cost(network)).unwrap();
    }
    copy
}

/// A field, and the end of a path across the board.
fn answers(grid: &Grid) -> (Vec<u32>, Option<(Point, u64)>) {
    let (bounds, mut search) = (grid.bounds().unwrap(), Search::new());
    let (mut field, mut steps) = (Vec::new(), Vec::new());
    search.field(grid, &[bounds.max], u32::MAX, Direction::Inward, &mut field).unwrap();
    let path = search.path(grid, bounds.min, bounds.max, PathOptions::default(), &mut steps);
    (field, path.ok().and(steps.last()).map(|step| (step.at, step.cost)))
}
