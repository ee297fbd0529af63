//! `LeapCrowd`: units that keep out of each other's way.

mod kinds;
mod roster;

use crate::arguments::Optional;
use crate::constants::{UNIT_BUSY, UNIT_HOLD, UNIT_IDLE, UNIT_MOVING};
use crate::failure::{Failure, Fallback, Result, reported, require};
use crate::grid::LeapGrid;
use crate::locks::lock;
use crate::session::Handle;
use godot::global::Error;
use godot::prelude::*;
use leapgrid_core::{Unit, UnitFlags};
use roster::Roster;
use std::sync::{Arc, Mutex};

#[derive(GodotClass)]
#[class(no_init, tool, base = RefCounted)]
pub struct LeapCrowd {
    /// The grid whose marks and effort hold for every unit.
    handle: Arc<Handle>,
    roster: Mutex<Roster>,
}

fn call<T: Fallback>(
    this: Gd<LeapCrowd>,
    method: &str,
    body: impl FnOnce(&mut Roster, &Handle) -> Result<T>,
) -> T {
    let crowd = this.bind();
    crowd.handle.run(method, |handle| body(&mut lock(&crowd.roster), handle))
}

#[godot_api]
impl LeapCrowd {
    #[func]
    fn create(grid: Option<Gd<LeapGrid>>) -> Option<Gd<Self>> {
        reported("create", || {
            let handle =
                grid.ok_or_else(|| Failure::invalid("grid is null"))?.bind().handle.clone();
            handle.frame().region()?;
            let roster = Roster::new(handle.mover.clone());
            Ok(Some(Gd::from_object(Self { handle, roster: Mutex::new(roster) })))
        })
    }

    #[func(gd_self)]
    fn add_unit(
        this: Gd<Self>,
        id: i64,
        cell: Vector2i,
        #[opt(default = Optional::default())] grid: Optional,
    ) -> Error {
        let own = grid.read::<Gd<LeapGrid>>().map(|own| own.map(|own| own.bind().handle.clone()));
        call(this, "add_unit", |roster, handle| {
            let mover = handle.mover_of(own?.as_deref().unwrap_or(handle))?;
            roster.add(id, handle.frame().square(cell)?, mover).map(|()| Error::OK)
        })
    }

    #[func(gd_self)]
    fn remove_unit(this: Gd<Self>, id: i64) -> Error {
        call(this, "remove_unit", |roster, _| roster.remove(id).map(|()| Error::OK))
    }

    #[func(gd_self)]
    fn has_unit(this: Gd<Self>, id: i64) -> bool {
        call(this, "has_unit", |roster, _| Ok(roster.has(id)))
    }

    #[func(gd_self)]
    fn set_cell(this: Gd<Self>, id: i64, cell: Vector2i) -> Error {
        call(this, "set_cell", |roster, handle| {
            let at = handle.frame().square(cell)?;
            roster.change(id, |unit| unit.at = at)
        })
    }

    #[func(gd_self)]
    fn get_cell(this: Gd<Self>, id: i64) -> Vector2i {
        call(this, "get_cell", |roster, handle| Ok(handle.frame().cell(roster.unit(id)?.at)))
    }

    #[func(gd_self)]
    fn get_cells(this: Gd<Self>) -> Dictionary<i64, Vector2i> {
        call(this, "get_cells", |roster, handle| {
            let entry = |unit: &Unit| (unit.id as i64, handle.frame().cell(unit.at));
            Ok(roster.units().iter().map(entry).collect())
        })
    }

    #[func(gd_self)]
    fn set_goal(this: Gd<Self>, id: i64, goal: Vector2i) -> Error {
        call(this, "set_goal", |roster, handle| {
            let goal = handle.frame().square(goal)?;
            // A slow unit that gets an order must still finish its step.
            roster.change(id, |unit| (unit.goal, unit.flags) = (goal, unit.flags & UnitFlags::BUSY))
        })
    }

    #[func(gd_self)]
    fn get_goal(this: Gd<Self>, id: i64) -> Vector2i {
        call(this, "get_goal", |roster, handle| Ok(handle.frame().cell(roster.unit(id)?.goal)))
    }

    #[func(gd_self)]
    fn set_state(this: Gd<Self>, id: i64, state: i64) -> Error {
        call(this, "set_state", |roster, _| {
            let is_known = matches!(state, UNIT_MOVING | UNIT_IDLE | UNIT_HOLD | UNIT_BUSY);
            require(is_known, "state is not one of the UNIT_ values")?;
            roster.change(id, |unit| unit.flags = UnitFlags::from_bits_retain(state as u32))
        })
    }

    #[func(gd_self)]
    fn get_state(this: Gd<Self>, id: i64) -> i64 {
        call(this, "get_state", |roster, _| Ok(roster.unit(id)?.flags.bits().into()))
    }

    #[func(gd_self)]
    fn step(this: Gd<Self>) -> Dictionary<i64, Vector2i> {
        call(this, "step", Roster::step)
    }

    #[func(gd_self)]
    fn get_step_flags(this: Gd<Self>, id: i64) -> i64 {
        call(this, "get_step_flags", |roster, _| {
            Ok(roster.last_step(id)?.map_or(0, |step| step.flags().bits().into()))
        })
    }

    #[func(gd_self)]
    fn get_step_cost(this: Gd<Self>, id: i64) -> i64 {
        call(this, "get_step_cost", |roster, _| {
            Ok(roster.last_step(id)?.map_or(0, |step| step.cost as i64))
        })
    }
}
