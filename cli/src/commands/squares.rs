//! Targets and goals, from the command line and from a file.

use crate::args::Setting;
use crate::board::Board;
use crate::failure::{Failure, Result};
use crate::input::{self, Target, is_standard_stream, parse_targets};
use crate::output::remark;
use leapgrid_core::Point;
use std::path::Path;

/// Those that were typed, then those of the file. `noun` is what messages call one.
pub fn gather(
    noun: &str,
    typed: &[Point],
    file: Option<&Path>,
    setting: &Setting,
    board: &Board,
) -> Result<Vec<Target>> {
    typed.iter().try_for_each(|&at| board.check(format_args!("the {noun}"), at))?;
    let mut squares: Vec<Target> = typed.iter().map(|&at| Target { at, name: None }).collect();
    let Some(path) = file else { return Ok(squares) };
    if is_standard_stream(path) && setting.board.map.as_deref().is_some_and(is_standard_stream) {
        return Err(Failure::error(format!("the map and the {noun}s cannot share standard input")));
    }
    let (found, name) = (input::load(path, parse_targets)?, input::name_of(path));
    for (target, line) in found.targets.iter().zip(found.lines) {
        board.check(format_args!("{name}: line {line}: the {noun}"), target.at)?;
    }
    if let Some(line) = found.doubtful_title {
        remark(&format!("note: {name}: line {line} was taken for a title"));
    }
    if found.targets.is_empty() {
        remark(&format!("note: {name} has no {noun}s"));
    }
    squares.extend(found.targets);
    Ok(squares)
}
