//! A crowd's units, which the core wants anew for every tick.

use super::kinds::Kinds;
use crate::failure::{Failure, Result, Status};
use crate::frame::Frame;
use crate::map::Mover;
use crate::session::Handle;
use godot::global::Error;
use godot::prelude::*;
use leapgrid_core::limits::MAX_UNITS;
use leapgrid_core::{Crowd, CrowdError, Point, Step, Tick, Unit, UnitFlags};
use std::collections::HashMap;
use std::sync::Arc;

pub struct Roster {
    crowd: Crowd,
    units: Vec<Unit>,
    /// Each unit's last step, unless it has had other orders since.
    steps: Vec<Option<Step>>,
    index_by_id: HashMap<i64, usize>,
    kinds: Kinds,
}

impl Roster {
    pub fn new(own: Arc<Mover>) -> Self {
        Self {
            crowd: Crowd::new(),
            units: Vec::new(),
            steps: Vec::new(),
            index_by_id: HashMap::new(),
            kinds: Kinds::new(own),
        }
    }

    pub fn units(&self) -> &[Unit] {
        &self.units
    }

    pub fn has(&self, id: i64) -> bool {
        self.index_by_id.contains_key(&id)
    }

    fn index_of(&self, id: i64) -> Result<usize> {
        let missing =
            || Failure::new(Error::ERR_DOES_NOT_EXIST, format!("no unit has the id {id}"));
        self.index_by_id.get(&id).copied().ok_or_else(missing)
    }

    pub fn unit(&self, id: i64) -> Result<&Unit> {
        Ok(&self.units[self.index_of(id)?])
    }

    pub fn last_step(&self, id: i64) -> Result<Option<Step>> {
        Ok(self.steps[self.index_of(id)?])
    }

    pub fn add(&mut self, id: i64, at: Point, mover: Arc<Mover>) -> Result {
        if self.has(id) {
            return Err(Failure::new(Error::ERR_ALREADY_EXISTS, format!("the id {id} is taken")));
        }
        if self.units.len() == MAX_UNITS {
            return Err(Failure::out_of_range("a crowd has at most 1,000,000 units"));
        }
        let grid = self.kinds.add_unit(mover);
        self.index_by_id.insert(id, self.units.len());
        self.units.push(Unit { id: id as u64, at, goal: at, grid, flags: UnitFlags::IDLE });
        self.steps.push(None);
        Ok(())
    }

    pub fn remove(&mut self, id: i64) -> Result {
        let index = self.index_of(id)?;
        self.index_by_id.remove(&id);
        self.kinds.remove_unit(self.units.swap_remove(index).grid);
        self.steps.swap_remove(index);
        if let Some(moved) = self.units.get(index) {
            self.index_by_id.insert(moved.id as i64, index);
        }
        Ok(())
    }

    pub fn change(&mut self, id: i64, change: impl FnOnce(&mut Unit)) -> Result<Error> {
        let index = self.index_of(id)?;
        let unit = &mut self.units[index];
        let before = (unit.at, unit.goal);
        change(unit);
        if (unit.at, unit.goal) != before {
            self.steps[index] = None;
        }
        Ok(Error::OK)
    }

    /// One tick. Gives the cell of each unit that has moved.
    pub fn step(&mut self, handle: &Handle) -> Result<Dictionary<i64, Vector2i>> {
        let mut next = Vec::new();
        handle.begin_query(|session| {
            let tick = Mover::view_all(self.kinds.movers(), |grids| {
                let grids = grids.iter().copied();
                session.search.step_crowd(&mut self.crowd, grids, &self.units, &mut next)
            });
            if tick.map_err(|error| self.blame(error, handle.frame()))? == Tick::Partial {
                session
                    .end_with(Status::Partial, "the effort was spent while ways were being found");
            }
            Ok(())
        })?;
        let mut moves = Dictionary::new();
        for ((unit, last_step), step) in self.units.iter_mut().zip(&mut self.steps).zip(next) {
            if step.at != unit.at {
                moves.set(unit.id as i64, handle.frame().cell(step.at));
            }
            (unit.at, *last_step) = (step.at, Some(step));
        }
        Ok(moves)
    }

    /// The core's own message has its indices and unsigned ids, which mean nothing to a script.
    fn blame(&self, error: CrowdError, frame: Frame) -> Failure {
        let culprits = error.culprits();
        let mut failure = Failure::from(leapgrid_core::Error::from(error));
        for (joint, (index, id)) in [": ", " and "].into_iter().zip(culprits) {
            let cell = frame.cell(self.units[index].at);
            failure.message += &format!("{joint}id {} at {cell}", id as i64);
        }
        failure
    }
}
