//! Any bytes are refused, or are a map in some format that holds together.

#![no_main]

mod files;

use leapgrid_cli::{Map, MapOptions, read_map};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    // Many formats are refused early unless the walls are named.
    for options in [MapOptions::default(), MapOptions::with_walls("#,1").unwrap()] {
        files::parse_checked(bytes, |bytes| read_map(bytes, &options, None)).inspect(check);
    }
});

fn check(map: &Map) {
    assert!(map.notes.iter().all(|note| !note.contains(char::is_control)));
    assert!(map.water.is_empty() || map.water.len() == map.terrain.len());
    let Some(bounds) = map.bounds else { return assert!(map.terrain.is_empty()) };
    assert!(bounds.area() > 0);
    assert!(map.terrain.is_empty() || map.terrain.len() as u64 == bounds.area());
    assert!(map.wormholes.iter().all(|wormhole| bounds.contains(wormhole.at)));
}
