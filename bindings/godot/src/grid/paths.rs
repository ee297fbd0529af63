//! Paths, distances and ranges, and the index that speeds them up.

use super::{LeapGrid, call};
use crate::answers::{Answer, record};
use crate::arguments::{Cells, Flags, to_limit, to_u64};
use crate::constants::{PATH_BESIDE, PATH_FEWEST_TURNS, PATH_NEAREST, PATH_RESUME, PATH_WAYPOINTS};
use crate::failure::{Result, Status, require};
use crate::frame::Frame;
use crate::locks::lock;
use crate::session::{Handle, LastPath, Session};
use godot::global::Error;
use godot::prelude::*;
use leapgrid_core::{Arrival, Grid, PathOptions, Point, Step, StepFlags};
use std::iter::once;

fn path_options(flags: i64) -> Result<PathOptions> {
    let known = PATH_NEAREST | PATH_BESIDE | PATH_FEWEST_TURNS | PATH_RESUME | PATH_WAYPOINTS;
    let flags = Flags::new(flags, known)?;
    Ok(PathOptions::default()
        .nearest(flags.has(PATH_NEAREST))
        .beside(flags.has(PATH_BESIDE))
        .fewest_turns(flags.has(PATH_FEWEST_TURNS))
        .resume(flags.has(PATH_RESUME))
        .waypoints(flags.has(PATH_WAYPOINTS)))
}

/// Runs a query that writes to the session's last path. The answer has its start, as
/// `AStarGrid2D`'s has, so that only no path is empty.
fn path_from(
    handle: &Handle,
    from: Vector2i,
    find: impl FnOnce(&mut Session, &Grid, Point) -> Result,
) -> Result<Array<Vector2i>> {
    handle.query(|session, grid| {
        (session.last_path.is_found, session.last_path.goal) = (false, None);
        let start = handle.frame().square(from)?;
        find(session, grid, start)?;
        session.last_path.is_found = true;
        let steps = session.last_path.steps.iter().map(|step| step.at);
        Ok(handle.frame().cells(once(start).chain(steps)))
    })
}

fn costs_by_cell(frame: Frame, steps: &[Step]) -> Dictionary<Vector2i, i64> {
    steps.iter().map(|step| (frame.cell(step.at), step.cost as i64)).collect()
}

fn details_of(path: &LastPath) -> VarDictionary {
    let steps: &[Step] = if path.is_found { &path.steps } else { &[] };
    let costs =
        path.is_found.then_some(0).into_iter().chain(steps.iter().map(|step| step.cost as i64));
    let indices_with = |flag: StepFlags| {
        let flagged = steps.iter().zip(1..).filter(|(step, _)| step.flags().contains(flag));
        flagged.map(|(_, index)| index).collect::<PackedInt32Array>().to_variant()
    };
    record([
        ("costs", costs.collect::<PackedInt64Array>().to_variant()),
        ("jumps", indices_with(StepFlags::JUMP)),
        ("new_turns", indices_with(StepFlags::NEW_TURN)),
        ("goal", path.goal.map_or(-1, |index| index as i64).to_variant()),
    ])
}

#[godot_api(secondary)]
impl LeapGrid {
    #[func(gd_self)]
    fn prepare(this: Gd<Self>, #[opt(default = 256 << 20)] max_bytes: i64) -> Error {
        call(this, "prepare", |handle| {
            let max_bytes = to_u64("max_bytes", max_bytes)?;
            handle.begin_query(|session| {
                handle.mover.edit(|editor| session.search.prepare(editor.grid, max_bytes))?;
                Ok(Error::OK)
            })
        })
    }

    #[func(gd_self)]
    fn find_path(
        this: Gd<Self>,
        from: Vector2i,
        to: Vector2i,
        #[opt(default = 0)] flags: i64,
    ) -> Array<Vector2i> {
        call(this, "find_path", |handle| {
            path_from(handle, from, |session, grid, start| {
                let (end, options) = (handle.frame().square(to)?, path_options(flags)?);
                let steps = &mut session.last_path.steps;
                if session.search.path(grid, start, end, options, steps)? == Arrival::Partial {
                    session.end_with(Status::Partial, "the path stops short of the end");
                }
                Ok(())
            })
        })
    }

    #[func(gd_self)]
    fn find_path_to_any(
        this: Gd<Self>,
        from: Vector2i,
        goals: Cells,
        #[opt(default = &PackedInt32Array::new())] goal_costs: PackedInt32Array,
        #[opt(default = -1)] max_cost: i64,
        #[opt(default = 0)] flags: i64,
    ) -> Array<Vector2i> {
        call(this, "find_path_to_any", |handle| {
            path_from(handle, from, |Session { search, last_path, .. }, grid, start| {
                let goals = handle.frame().goals(&goals.read()?, goal_costs.as_slice())?;
                let (limit, options) = (to_limit("max_cost", max_cost)?, path_options(flags)?);
                let steps = &mut last_path.steps;
                last_path.goal =
                    Some(search.path_to_any(grid, start, &goals, limit, options, steps)?);
                Ok(())
            })
        })
    }

    #[func(gd_self)]
    fn find_path_to_mask(
        this: Gd<Self>,
        from: Vector2i,
        mask: PackedByteArray,
        #[opt(default = -1)] max_cost: i64,
        #[opt(default = 0)] flags: i64,
    ) -> Array<Vector2i> {
        call(this, "find_path_to_mask", |handle| {
            path_from(handle, from, |Session { search, last_path, .. }, grid, start| {
                let fits = mask.len() == handle.frame().region()?.area()?;
                require(fits, "mask needs one byte for each cell of the grid")?;
                let mask = handle.frame().scatter_all(mask.as_slice())?;
                let (limit, options) = (to_limit("max_cost", max_cost)?, path_options(flags)?);
                Ok(search.path_to_mask(grid, start, &mask, limit, options, &mut last_path.steps)?)
            })
        })
    }

    #[func(gd_self)]
    fn get_path_details(this: Gd<Self>) -> VarDictionary {
        details_of(&lock(&this.bind().handle.session).last_path)
    }

    #[func(gd_self)]
    fn find_distance(this: Gd<Self>, from: Vector2i, to: Vector2i) -> i64 {
        call(this, "find_distance", |handle| {
            let (start, end) = (handle.frame().square(from)?, handle.frame().square(to)?);
            handle.query(|session, grid| {
                Ok(session.search.journey(grid, start, end)?.distance as i64)
            })
        })
    }

    #[func(gd_self)]
    fn is_reachable(this: Gd<Self>, from: Vector2i, to: Vector2i) -> bool {
        call(this, "is_reachable", |handle| {
            let (start, end) = (handle.frame().square(from)?, handle.frame().square(to)?);
            handle.query(|session, grid| {
                let is_reachable = session.search.reachable(grid, start, end)?;
                if !is_reachable {
                    session.end_with(Status::Unreachable, "there is no way");
                }
                Ok(is_reachable)
            })
        })
    }

    #[func(gd_self)]
    fn find_range(this: Gd<Self>, from: Vector2i, max_cost: i64) -> Dictionary<Vector2i, i64> {
        call(this, "find_range", |handle| {
            let (start, max_cost) = (handle.frame().square(from)?, to_u64("max_cost", max_cost)?);
            let mut steps = Answer::default();
            handle.query(|session, grid| {
                Ok(session.search.range(grid, start, max_cost, &mut steps)?)
            })?;
            Ok(costs_by_cell(handle.frame(), &steps))
        })
    }

    #[func(gd_self)]
    fn find_moves(this: Gd<Self>, from: Vector2i) -> Dictionary<Vector2i, i64> {
        call(this, "find_moves", |handle| {
            let (start, mut steps) = (handle.frame().square(from)?, Answer::default());
            handle.query(|session, grid| Ok(session.search.moves(grid, start, &mut steps)?))?;
            Ok(costs_by_cell(handle.frame(), &steps))
        })
    }
}
