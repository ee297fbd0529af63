//! `LeapFlow`, and the methods of `LeapGrid` that fill one.

use crate::answers::require_room;
use crate::arguments::{Cells, Flags, to_limit};
use crate::constants::{FLOW_OUTWARD, FLOW_RESUME};
use crate::failure::{Failure, Fallback, Result, reported};
use crate::frame::Frame;
use crate::grid::{LeapGrid, call};
use crate::locks::{read, write};
use godot::global::Error;
use godot::prelude::*;
use leapgrid_core::limits::FIELD_NO_WAY;
use leapgrid_core::{Direction, FieldOptions, Flow, Step};
use std::sync::RwLock;

#[derive(GodotClass)]
#[class(init, tool, base = RefCounted)]
pub struct LeapFlow {
    field: RwLock<Field>,
}

struct Field {
    flow: Flow,
    /// That of the flow's last answer. Before the first, every cell is on it and has no way.
    frame: Frame,
}

impl Default for Field {
    fn default() -> Self {
        Self { flow: Flow::new(), frame: Frame::Infinite }
    }
}

impl Field {
    fn next(&self, cell: Vector2i) -> Result<Option<Step>> {
        Ok(self.flow.next(self.frame.square(cell)?))
    }
}

fn ask<T: Fallback>(this: Gd<LeapFlow>, method: &str, body: impl FnOnce(&Field) -> Result<T>) -> T {
    reported(method, || body(&read(&this.bind().field)))
}

#[godot_api]
impl LeapFlow {
    #[func(gd_self)]
    fn get_region(this: Gd<Self>) -> Rect2i {
        ask(this, "get_region", |field| field.frame.to_rect())
    }

    #[func(gd_self)]
    fn get_cost(this: Gd<Self>, cell: Vector2i) -> i64 {
        ask(this, "get_cost", |field| Ok(field.next(cell)?.map_or(-1, |step| step.cost as i64)))
    }

    #[func(gd_self)]
    fn get_next(this: Gd<Self>, cell: Vector2i) -> Vector2i {
        ask(this, "get_next", |field| {
            Ok(field.next(cell)?.map_or(cell, |step| field.frame.cell(step.at)))
        })
    }

    #[func(gd_self)]
    fn get_jump_network(this: Gd<Self>, cell: Vector2i) -> i64 {
        ask(this, "get_jump_network", |field| {
            Ok(field.next(cell)?.and_then(|step| step.jump()).map_or(-1, i64::from))
        })
    }

    #[func(gd_self)]
    fn get_costs(this: Gd<Self>) -> PackedInt64Array {
        ask(this, "get_costs", |Field { flow, frame }| {
            let Ok(region) = frame.region() else { return Ok(PackedInt64Array::new()) };
            require_room(region.area()?)?;
            let signed = |cost: u32| if cost == FIELD_NO_WAY { -1 } else { i64::from(cost) };
            Ok(frame.gather(region, flow.costs())?.into_iter().map(signed).collect())
        })
    }
}

fn field_options(max_cost: i64, flags: Flags) -> Result<FieldOptions> {
    let direction = if flags.has(FLOW_OUTWARD) { Direction::Outward } else { Direction::Inward };
    let max_cost = to_limit("max_cost", max_cost)?.try_into().unwrap_or(u32::MAX);
    Ok(FieldOptions::default().max_cost(max_cost).direction(direction))
}

#[godot_api(secondary)]
impl LeapGrid {
    #[func(gd_self)]
    fn find_flow(
        this: Gd<Self>,
        goals: Cells,
        #[opt(default = &PackedInt32Array::new())] goal_costs: PackedInt32Array,
        #[opt(default = -1)] max_cost: i64,
        #[opt(default = 0)] flags: i64,
    ) -> Option<Gd<LeapFlow>> {
        call(this, "find_flow", |handle| {
            let (frame, flags) = (handle.frame(), Flags::new(flags, FLOW_OUTWARD | FLOW_RESUME)?);
            let goals = frame.goals(&goals.read()?, goal_costs.as_slice())?;
            let (options, resumes) = (field_options(max_cost, flags)?, flags.has(FLOW_RESUME));
            let flow = handle.query(|session, grid| {
                let mut flow =
                    session.unfinished_flow.take().filter(|_| resumes).unwrap_or_default();
                match session.search.update_flow(&mut flow, grid, &goals, options) {
                    Ok(()) => Ok(flow),
                    Err(error) => {
                        session.unfinished_flow = resumes.then_some(flow);
                        Err(error.into())
                    }
                }
            })?;
            Ok(Some(Gd::from_object(LeapFlow { field: RwLock::new(Field { flow, frame }) })))
        })
    }

    #[func(gd_self)]
    fn update_flow(
        this: Gd<Self>,
        flow: Option<Gd<LeapFlow>>,
        goals: Cells,
        #[opt(default = &PackedInt32Array::new())] goal_costs: PackedInt32Array,
        #[opt(default = -1)] max_cost: i64,
        #[opt(default = 0)] flags: i64,
    ) -> Error {
        call(this, "update_flow", |handle| {
            let flow = flow.as_ref().ok_or_else(|| Failure::invalid("flow is null"))?.bind();
            let goals = handle.frame().goals(&goals.read()?, goal_costs.as_slice())?;
            let options = field_options(max_cost, Flags::new(flags, FLOW_OUTWARD | FLOW_RESUME)?)?;
            let field = &mut *write(&flow.field);
            handle.query(|session, grid| {
                Ok(session.search.update_flow(&mut field.flow, grid, &goals, options)?)
            })?;
            field.frame = handle.frame();
            Ok(Error::OK)
        })
    }
}
