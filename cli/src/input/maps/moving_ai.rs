//! The map format of the Moving AI Lab's benchmarks: a type, a height, a width, `map`, then rows.

use super::Map;
use super::options::MapOptions;
use super::rows::{Legend, Rows};
use crate::input::Malformed;
use crate::input::words::{Line, lines};
use crate::words::quoted;
use leapgrid_core::limits::MAX_SQUARES;
use leapgrid_core::{Point, Rect};

/// `first` is the `type` line, read as far as that word.
pub fn read(text: &str, mut first: Line, options: &MapOptions) -> Result<Map, Malformed> {
    let kind = first.rest();
    if !kind.eq_ignore_ascii_case("octile") {
        let reason = format!("Moving AI maps of the type octile are read, not {}", quoted(kind));
        return Err(first.fault(reason));
    }
    let mut rest = lines(text).skip(first.number);
    let (bounds, opening) = read_size(first, &mut rest)?;
    let height = bounds.height() as usize;
    let found = rest.by_ref().take(height).take_while(|line| !line.text.is_empty()).count();
    if found < height {
        let missing = Line::new("", opening.number + found + 1);
        return Err(
            missing.fault_at(1, format!("the height is {height}, but {found} rows are here"))
        );
    }
    if let Some(extra) = rest.find(|line| !line.text.is_empty()) {
        return Err(extra.fault_at(1, format!("the height is {height}, but there are more rows")));
    }
    let mut rows = Rows::new(text, opening.number + 1..=opening.number + height);
    rows.width = bounds.width() as usize;

    let hint = "a Moving AI map has . G S for open ground, @ O T for walls and W for water";
    let (census, legend) = (rows.census()?, Legend::new(".GSgs", "@OTWotw", hint));
    let mut map = rows.read(&census, &legend, Point::ORIGIN, options)?;
    map.water = rows.water(&['W', 'w'], options);
    Ok(map)
}

/// Reads up to the `map` line, and returns that too.
fn read_size<'a>(
    first: Line<'a>,
    lines: &mut impl Iterator<Item = Line<'a>>,
) -> Result<(Rect, Line<'a>), Malformed> {
    let (mut width, mut height, mut line) = (None, None, first);
    loop {
        line = lines.next().ok_or_else(|| line.fault_at(1, "the file ends before \"map\""))?;
        let side = match line.word().to_ascii_lowercase().as_str() {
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
