//! Journeys, paths, ranges and fields.

use crate::boundary::{Buffer, Twin, array, check_flags, output, required, value};
use crate::grid::lg_grid;
use crate::search::{lg_search, query};
use crate::status::{LG_PARTIAL, LG_UNREACHABLE, NotOk, Outcome, lg_status};
use crate::values::{LG_MAX_SQUARES, LG_NO_WAY, lg_point};
use crate::wormholes::lg_wormhole;
use leapgrid_core::{Arrival, Direction, Error, PathOptions, Step};
use std::mem::{MaybeUninit, offset_of};

/// Step flag: the square was reached by a jump through the step's network, not by a leap.
#[allow(dead_code, reason = "the core writes it")]
pub const LG_STEP_JUMP: u32 = 1;
/// Path flag: if the end is unreachable, walled or blocked, give LG_PARTIAL and the way, maybe of
/// no steps, to the square nearest it as the crow flies, the cheapest among those.
pub const LG_PATH_NEAREST: u32 = 1;
/// Path flag: a short buffer is no error. It gets the first steps, and *count says how many.
pub const LG_PATH_PREFIX: u32 = 2;
/// Field flag: give the cost from the cheapest goal to each square instead.
pub const LG_FIELD_OUTWARD: u32 = 1;

/// What the cheapest way costs, and how it uses wormholes.
#[derive(Default)]
#[repr(C)]
pub struct lg_journey {
    pub distance: u64,
    /// 0 whenever walking alone is as cheap; entry and exit are then zeroed.
    pub jumps: u64,
    /// The first wormhole entered.
    pub entry: lg_wormhole,
    /// The last wormhole left.
    pub exit: lg_wormhole,
}

/// A square, the total cost of getting there, and how it was reached.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct lg_step {
    pub at: lg_point,
    pub cost: u64,
    /// The network of a jump; 0 for a leap.
    pub network: u32,
    /// 0 or LG_STEP_JUMP.
    pub flags: u32,
}

// SAFETY: both are `repr(C)` with the same integers in the same order.
unsafe impl Twin for lg_step {
    type Core = Step;
}

const _: () = assert!(
    size_of::<lg_step>() == size_of::<Step>()
        && offset_of!(lg_step, cost) == offset_of!(Step, cost)
);

/// Passes a result on, setting the cost if it says that there is no way.
fn marking_no_way<T>(result: Result<T, Error>, cost: &mut u64) -> Outcome<T> {
    result.map_err(NotOk::from).inspect_err(|not_ok| {
        if not_ok.status == LG_UNREACHABLE {
            *cost = LG_NO_WAY;
        }
    })
}

/// Finds the wormhole that is cheapest to walk to and can be entered, and that cost. The earliest
/// added wins a tie. LG_UNREACHABLE if there is none.
#[unsafe(no_mangle)]
pub extern "C" fn lg_grid_nearest_wormhole(
    grid: Option<&lg_grid>,
    search: Option<&mut lg_search>,
    from: Option<&lg_point>,
    nearest: Option<&mut MaybeUninit<lg_wormhole>>,
    distance: Option<&mut MaybeUninit<u64>>,
) -> lg_status {
    query(search, |search| {
        let (nearest, distance) = (output(nearest, lg_wormhole::default()), output(distance, 0));
        let (nearest, distance) = (nearest?, distance?);
        let found = search.nearest_wormhole(&required(grid)?.0, value(from)?);
        let (wormhole, cost) = marking_no_way(found, distance)?;
        (*nearest, *distance) = (wormhole.into(), cost);
        Ok(())
    })
}

/// Finds what the cheapest way costs. For a king with one network and no terrain or blockers, a tie
/// between wormholes goes to the earliest added.
#[unsafe(no_mangle)]
pub extern "C" fn lg_grid_shortest_journey(
    grid: Option<&lg_grid>,
    search: Option<&mut lg_search>,
    start: Option<&lg_point>,
    end: Option<&lg_point>,
    journey: Option<&mut MaybeUninit<lg_journey>>,
) -> lg_status {
    query(search, |search| {
        let journey = output(journey, lg_journey::default())?;
        let found = search.journey(&required(grid)?.0, value(start)?, value(end)?);
        let found = marking_no_way(found, &mut journey.distance)?;
        let [entry, exit] = [found.entry, found.exit].map(|end| end.unwrap_or_default().into());
        *journey = lg_journey { distance: found.distance, jumps: found.jumps, entry, exit };
        Ok(())
    })
}

/// Sets costs[i] to the cost from starts[i] to ends[i], or to LG_NO_WAY; the status stays LG_OK.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lg_grid_distances(
    grid: Option<&lg_grid>,
    search: Option<&mut lg_search>,
    starts: *const lg_point,
    ends: *const lg_point,
    count: usize,
    costs: *mut u64,
) -> lg_status {
    query(search, |search| {
        // SAFETY: the header's rules.
        let (starts, ends, mut costs) = unsafe {
            (
                array(starts, count, usize::MAX)?,
                array(ends, count, usize::MAX)?,
                Buffer::new(costs, count)?,
            )
        };
        Ok(search.distances(&required(grid)?.0, starts, ends, &mut costs)?)
    })
}

/// Writes the steps of the cheapest way, start left out and end included. On open ground it hugs
/// the straight line. flags: 0, or LG_PATH_NEAREST and LG_PATH_PREFIX in any mix.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lg_grid_path(
    grid: Option<&lg_grid>,
    search: Option<&mut lg_search>,
    start: Option<&lg_point>,
    end: Option<&lg_point>,
    flags: u32,
    steps: *mut lg_step,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> lg_status {
    query(search, |search| {
        let count = output(count, 0)?;
        // SAFETY: the header's rules.
        let mut steps = unsafe { Buffer::new(steps, capacity) }?;
        check_flags(flags, LG_PATH_NEAREST | LG_PATH_PREFIX)?;
        let options = PathOptions::default()
            .nearest(flags & LG_PATH_NEAREST != 0)
            .prefix((flags & LG_PATH_PREFIX != 0).then_some(capacity));
        let result =
            search.path(&required(grid)?.0, value(start)?, value(end)?, options, &mut steps);
        match steps.finish(result, count)? {
            Arrival::Complete => Ok(()),
            Arrival::Partial => Err(LG_PARTIAL.into()),
        }
    })
}

/// Writes every square that costs at most max_cost from start: start first, then by cost. It takes
/// time for those squares, whatever the size of the grid. flags: 0.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lg_grid_range(
    grid: Option<&lg_grid>,
    search: Option<&mut lg_search>,
    start: Option<&lg_point>,
    max_cost: u64,
    flags: u32,
    squares: *mut lg_step,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> lg_status {
    query(search, |search| {
        let count = output(count, 0)?;
        // SAFETY: the header's rules.
        let mut squares = unsafe { Buffer::new(squares, capacity) }?;
        check_flags(flags, 0)?;
        let result = search.range(&required(grid)?.0, value(start)?, max_cost, &mut squares);
        squares.finish(result, count)
    })
}

/// Writes for every square, row by row, the cost from it to its cheapest goal, or LG_FIELD_NO_WAY
/// if there is no way within max_cost. A blocked square holds the cost of a piece that starts
/// there; with LG_FIELD_OUTWARD it has no way. A goal on a wall counts for nothing. At most
/// LG_MAX_SQUARES goals.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lg_grid_field(
    grid: Option<&lg_grid>,
    search: Option<&mut lg_search>,
    goals: *const lg_point,
    goal_count: usize,
    max_cost: u32,
    flags: u32,
    costs: *mut u32,
    capacity: usize,
) -> lg_status {
    query(search, |search| {
        // SAFETY: the header's rules.
        let (goals, mut costs) = unsafe {
            (array(goals, goal_count, LG_MAX_SQUARES as usize)?, Buffer::new(costs, capacity)?)
        };
        check_flags(flags, LG_FIELD_OUTWARD)?;
        let direction = if flags == 0 { Direction::Inward } else { Direction::Outward };
        Ok(search.field(&required(grid)?.0, goals, max_cost, direction, &mut costs)?)
    })
}
