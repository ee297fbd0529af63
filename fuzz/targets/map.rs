//! Any bytes are refused with their line, or are a map that holds together.

#![no_main]

mod files;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Some(map) = files::parse_checked(bytes, leapgrid_cli::parse_map) else { return };
    let Some(bounds) = map.bounds else { return assert!(map.terrain.is_empty()) };
    assert!(bounds.area() > 0);
    assert!(map.terrain.is_empty() || map.terrain.len() as u64 == bounds.area());
    assert!(map.wormholes.iter().all(|wormhole| bounds.contains(wormhole.at)));
});
