//! Edits, made to the library and to the model alike.

use crate::Game;
use crate::abi::*;
use crate::model::{moves_of, squares_of};
use leapgrid_core::{Access, Corners, Rect, Wormhole};
use std::ffi::CString;
use std::ptr;

impl Game<'_> {
    pub fn set_terrain(&mut self) {
        let bounds = self.model.bounds;
        let min = self.script.point(bounds);
        let part = Rect::new(min, self.script.point(Rect::new(min, bounds.max)));
        let area = self.script.pick(&[part, bounds]);
        let palette = self.script.pick(&[[1, 1, 1, 0], [1, 0, 1, 0], [3, 3, 3, 0], [1, 2, 255, 0]]);
        let pattern: Vec<_> =
            (0..=self.script.below(24)).map(|_| self.script.pick(&palette)).collect();
        let costs: Vec<_> = pattern.into_iter().cycle().take(area.area() as usize).collect();
        let (items, count) = (costs.as_ptr(), costs.len());
        if self.edit(OK, |grid, _| unsafe { lg_grid_set_terrain(grid, &area, items, count) }) {
            self.model.terrain.extend(squares_of(area).zip(costs));
        }
    }

    pub fn set_corners(&mut self) {
        let rule = self.script.below(4);
        let corners = [Corners::Free, Corners::NoSqueeze, Corners::NoCut].get(rule);
        let expected = corners.map_or(BAD_ARGUMENT, |_| OK);
        if self.edit(expected, |grid, _| unsafe { lg_grid_set_corners(grid, rule as u32) }) {
            self.model.corners = *corners.unwrap();
        }
    }

    pub fn add_wormholes(&mut self) {
        let count = self.script.pick(&[2, 1, 0, 3, 6, 22]);
        let added: Vec<_> = (0..count).map(|_| self.wormhole()).collect();
        let is_valid = added.iter().all(|wormhole| self.are_on_board(&[wormhole.at]));
        let expected = if is_valid { OK } else { OUT_OF_BOUNDS };
        let items = added.as_ptr();
        if self.edit(expected, |grid, _| unsafe { lg_grid_add_wormholes(grid, items, count) }) {
            self.model.wormholes.extend(added);
        }
    }

    fn wormhole(&mut self) -> Wormhole {
        let (id, network) = (self.script.below(16) as u64, self.network());
        let access = self.script.pick(&[Access::Both, Access::EntryOnly, Access::ExitOnly]);
        Wormhole { at: self.point(), id, network, access }
    }

    fn network(&mut self) -> u32 {
        self.script.pick(&[0, 1, 2, 3, 4, u32::MAX])
    }

    pub fn remove_wormholes(&mut self) {
        let count = self.script.below(6);
        let ids: Vec<_> = (0..count).map(|_| self.script.below(16) as u64).collect();
        let is_known = |&id: &u64| self.model.wormholes.iter().any(|wormhole| wormhole.id == id);
        let expected = if ids.iter().all(is_known) { OK } else { NO_SUCH_WORMHOLE };
        let items = ids.as_ptr();
        if self.edit(expected, |grid, _| unsafe { lg_grid_remove_wormholes(grid, items, count) }) {
            self.model.wormholes.retain(|wormhole| !ids.contains(&wormhole.id));
        }
    }

    pub fn set_wormhole_cost(&mut self) {
        let network = self.network();
        let cost = self.script.pick(&[0, 1, 2, 5, 511, 1024, 1 << 31, u32::MAX - 1, u32::MAX]);
        if self.edit(OK, |grid, _| unsafe { lg_grid_set_wormhole_cost(grid, network, cost) }) {
            self.model.fares.insert(network, cost);
        }
    }

    pub fn set_blockers(&mut self) {
        let squares: Vec<_> = (0..self.script.below(9)).map(|_| self.point()).collect();
        let (items, count) = (squares.as_ptr(), squares.len());
        if self.edit(OK, |_, search| unsafe { lg_search_set_blockers(search, items, count) }) {
            self.model.blockers = squares;
        }
    }

    pub fn clone_grid(&mut self) {
        let mut copy = ptr::null_mut();
        if self.edit(OK, |grid, _| unsafe { lg_grid_clone(grid, &mut copy) }) {
            unsafe { lg_grid_free(std::mem::replace(&mut self.grid, copy)) };
        }
    }

    pub fn change_piece(&mut self) {
        let (piece, mut copy) = (self.script.piece(), ptr::null_mut());
        let text = CString::new(piece.clone()).unwrap();
        if self.edit(OK, |grid, _| unsafe { lg_grid_clone_as(grid, text.as_ptr(), &mut copy) }) {
            unsafe { lg_grid_free(std::mem::replace(&mut self.grid, copy)) };
            (self.model.moves, self.piece) = (moves_of(&piece), piece);
        }
    }

    pub fn read_back(&mut self) {
        let (bounds, capacity) = (self.model.bounds, self.model.wormholes.len());
        let (mut wormholes, mut count) = (Vec::with_capacity(capacity), 0);
        let items = room(&mut wormholes);
        assert_eq!(unsafe { lg_grid_get_wormholes(self.grid, items, capacity, &mut count) }, OK);
        assert_eq!(unsafe { written(wormholes, count) }, self.model.wormholes);

        let area = bounds.area() as usize;
        let mut costs = Vec::with_capacity(area);
        assert_eq!(unsafe { lg_grid_get_terrain(self.grid, &bounds, room(&mut costs), area) }, OK);
        let expected = squares_of(bounds).map(|at| self.model.cost(at) as u8);
        assert!(expected.eq(unsafe { written(costs, area) }));
    }
}
