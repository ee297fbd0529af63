//! A search's marks and settings.

use super::{LeapGrid, call};
use crate::arguments::{Cells, Flags, choose, to_u32, to_u64};
use crate::constants::{MARK_BLOCKED, MARK_END_ONLY, MARK_PASS_ONLY, MARK_WALL};
use crate::failure::Result;
use crate::frame::Frame;
use crate::locks::lock;
use godot::global::Error;
use godot::prelude::*;
use leapgrid_core::{Mark, MarkFlags, MovementPoints, Overspend, Point, Search};

// In the order of their constants.
const OVERSPEND_RULES: [Overspend; 3] =
    [Overspend::Never, Overspend::FullTurn, Overspend::LastPoint];

fn configure(
    this: Gd<LeapGrid>,
    method: &str,
    body: impl FnOnce(&mut Search, Frame) -> Result,
) -> Error {
    call(this, method, |handle| {
        body(&mut lock(&handle.session).search, handle.frame()).map(|()| Error::OK)
    })
}

/// Marks and blockers outside the grid are ignored.
fn squares_inside(frame: Frame, cells: &[Vector2i]) -> Vec<Point> {
    cells.iter().filter_map(|&cell| frame.try_square(cell)).collect()
}

fn mark(search: &mut Search, squares: &[Point], flags: i64, toll: i64) -> Result {
    let flags = Flags::new(flags, MARK_BLOCKED | MARK_PASS_ONLY | MARK_END_ONLY | MARK_WALL)?;
    let (flags, toll) = (MarkFlags::from_bits_retain(flags.bits()), to_u32("toll", toll)?);
    let marks: Vec<_> = squares.iter().map(|&at| Mark { at, toll, flags }).collect();
    Ok(search.update_marks(&marks)?)
}

#[godot_api(secondary)]
impl LeapGrid {
    #[func(gd_self)]
    fn set_blockers(this: Gd<Self>, cells: Cells) -> Error {
        configure(this, "set_blockers", |search, frame| {
            Ok(search.set_blockers(&squares_inside(frame, &cells.read()?))?)
        })
    }

    #[func(gd_self)]
    fn set_mark(
        this: Gd<Self>,
        cell: Vector2i,
        flags: i64,
        #[opt(default = 0)] toll: i64,
    ) -> Error {
        configure(this, "set_mark", |search, frame| {
            mark(search, &squares_inside(frame, &[cell]), flags, toll)
        })
    }

    #[func(gd_self)]
    fn set_marks(this: Gd<Self>, cells: Cells, flags: i64, #[opt(default = 0)] toll: i64) -> Error {
        configure(this, "set_marks", |search, frame| {
            mark(search, &squares_inside(frame, &cells.read()?), flags, toll)
        })
    }

    #[func(gd_self)]
    fn clear_marks(this: Gd<Self>) -> Error {
        configure(this, "clear_marks", |search, _| Ok(search.set_marks(&[])?))
    }

    #[func(gd_self)]
    fn set_effort(this: Gd<Self>, units: i64) -> Error {
        configure(this, "set_effort", |search, _| {
            to_u64("units", units).map(|units| search.set_effort(units))
        })
    }

    #[func(gd_self)]
    fn set_seed(this: Gd<Self>, seed: i64) -> Error {
        lock(&this.bind().handle.session).search.set_seed(seed as u64);
        Error::OK
    }

    #[func(gd_self)]
    fn set_movement_points(
        this: Gd<Self>,
        per_turn: i64,
        #[opt(default = -1)] left: i64,
        #[opt(default = 0)] rule: i64,
    ) -> Error {
        configure(this, "set_movement_points", |search, _| {
            let per_turn = to_u32("per_turn", per_turn)?;
            let left = if left == -1 { per_turn } else { to_u32("left", left)? };
            let rule = choose("rule", rule, &OVERSPEND_RULES)?;
            let has_turns = per_turn != 0 || left != 0;
            let points =
                has_turns.then(|| MovementPoints::new(per_turn, left, rule)).transpose()?;
            search.set_movement_points(points);
            Ok(())
        })
    }
}
