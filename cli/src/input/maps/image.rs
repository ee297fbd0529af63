//! Images as maps: each pixel is a square, and a dark one a wall.

use super::options::{MapOptions, Value};
use super::{Map, WALL, claimed_bounds};
use crate::input::Malformed;
use png::{Decoder, Limits, Transformations};
use std::io::Cursor;

/// The most memory for the decoder's own rows and for what else the file holds.
const DECODER_BYTES: usize = 1 << 27;

/// The cost of each grey level from black to `white`.
pub fn shades(white: u16, options: &MapOptions) -> Vec<u8> {
    let cost = |grey: u16| {
        let own = if 2 * u32::from(grey) < u32::from(white) { WALL } else { 1 };
        options.cost(Value::Number(grey.into()), Some(own)).unwrap_or(own)
    };
    (0..=white).map(cost).collect()
}

/// The luma of ITU-R BT.601, which is what image programs give as a colour's grey.
pub fn grey_of(colour: [u16; 3]) -> u16 {
    let [red, green, blue] = colour.map(u32::from);
    ((299 * red + 587 * green + 114 * blue + 500) / 1000) as u16
}

pub fn read_png(bytes: &[u8], options: &MapOptions) -> Result<Map, Malformed> {
    let fault = |error| Malformed::whole(format!("the PNG image cannot be read: {error}"));
    let mut decoder = Decoder::new_with_limits(Cursor::new(bytes), Limits { bytes: DECODER_BYTES });
    decoder.set_transformations(Transformations::normalize_to_color8());
    decoder.set_ignore_text_chunk(true);
    decoder.set_ignore_iccp_chunk(true);
    let (width, height) = decoder.read_header_info().map_err(fault)?.size();
    let bounds = claimed_bounds(width.into(), height.into())?;
    let mut reader = decoder.read_info().map_err(fault)?;
    let (samples, shades) = (reader.output_color_type().0.samples(), shades(255, options));
    let mut terrain = Vec::with_capacity(bounds.area() as usize);
    let mut add = |pixels: &[u8]| {
        terrain.extend(pixels.chunks(samples).map(|pixel| shades[usize::from(on_white(pixel))]));
    };
    if reader.info().interlaced {
        let mut pixels = vec![0; bounds.area() as usize * samples];
        reader.next_frame(&mut pixels).map_err(fault)?;
        add(&pixels);
    } else {
        while let Some(row) = reader.next_row().map_err(fault)? {
            add(row.data());
        }
    }
    reader.finish().map_err(fault)?;
    if terrain.len() as u64 != bounds.area() {
        return Err(Malformed::whole("the PNG image has fewer pixels than its size says"));
    }
    Ok(Map::of_terrain(bounds, terrain))
}

/// The grey of a pixel on white paper, so that where nothing was drawn is open ground.
fn on_white(pixel: &[u8]) -> u16 {
    let sample = |index: usize| u16::from(pixel[index]);
    let grey = if pixel.len() < 3 { sample(0) } else { grey_of([0, 1, 2].map(sample)) };
    let opacity = if pixel.len().is_multiple_of(2) { sample(pixel.len() - 1) } else { 255 };
    255 - (255 - grey) * opacity / 255
}
