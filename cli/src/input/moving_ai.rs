//! The map format of the Moving AI Lab's benchmarks: a type, a height, a width, `map`, then rows.

use super::rows::Legend;
use super::words::Line;
use super::{Malformed, Map};
use leapgrid_core::Rect;
use leapgrid_core::limits::MAX_SQUARES;

/// `first` is the `type` line, and `lines` are those after it.
pub fn parse<'a>(
    first: Line<'a>,
    mut lines: impl Iterator<Item = Line<'a>>,
) -> Result<Map, Malformed> {
    let (bounds, mut last) = read_size(first, &mut lines)?;
    let legend =
        Legend::new(".GS", "@OTW", "a Moving AI map has . G S for open, @ O T W for walls");
    let (mut terrain, height) = (Vec::new(), bounds.height());
    for row in 0..height {
        last = lines.next().unwrap_or(Line::new("", last.number + 1));
        if last.text.is_empty() {
            return Err(
                last.fault_at(1, format!("the height is {height}, but {row} rows are here"))
            );
        }
        legend.read_row(&last, bounds.width() as usize, &mut terrain)?;
    }
    if let Some(extra) = lines.find(|line| !line.text.is_empty()) {
        return Err(extra.fault_at(1, format!("the height is {height}, but there are more rows")));
    }
    Ok(Map { bounds: Some(bounds), terrain, ..Map::default() })
}

/// Reads up to the `map` line, and returns that too.
fn read_size<'a>(
    first: Line<'a>,
    lines: &mut impl Iterator<Item = Line<'a>>,
) -> Result<(Rect, Line<'a>), Malformed> {
    let (mut width, mut height, mut line) = (None, None, first);
    loop {
        line = lines.next().ok_or_else(|| line.fault_at(1, "the file ends before \"map\""))?;
        let side = match line.word() {
            "" => continue,
            "width" if width.is_none() => &mut width,
            "height" if height.is_none() => &mut height,
            "map" => break,
            _ => return Err(line.fault("expected one height, one width and then \"map\"")),
        };
        let number = line.rest();
        *side = Some(line.whole(number, 1..=MAX_SQUARES as u32)?);
    }
    let (Some(width), Some(height)) = (width, height) else {
        return Err(line.fault("the height and the width must come before \"map\""));
    };
    let bounds = Rect::of_size(width, height).map_err(|error| line.fault(error))?;
    if bounds.area() > MAX_SQUARES {
        return Err(line.fault(format!("a map has at most {MAX_SQUARES} squares")));
    }
    line.expect_end()?;
    Ok((bounds, line))
}
