//! Paths with movement points, to a mask, and as waypoints.

use crate::Game;
use crate::abi::*;
use crate::model::{Turns, squares_of};
use crate::tests::edited_grids::mix::square;
use leapgrid_core::{Layout, MoveKind, Overspend, Point, Step};

/// In the order of their `LG_OVERSPEND_` values.
const RULES: [Overspend; 3] = [Overspend::Never, Overspend::FullTurn, Overspend::LastPoint];

fn end_of(start: Point, steps: &[Step]) -> (Point, u64) {
    steps.last().map_or((start, 0), |step| (step.at, step.cost))
}

impl Game {
    /// With movement points a path may come back to an ally's square in a later turn.
    fn most_steps(&self) -> usize {
        (self.model.bounds.area() as usize).pow(2).min(1 << 16)
    }

    fn path(&mut self, start: Point, end: Point, flags: u32) -> (Status, Vec<Step>) {
        let capacity = self.most_steps();
        self.list(capacity, |grid, search, steps, count| unsafe {
            lg_grid_path(grid, search, &start, &end, flags, steps, capacity, count)
        })
    }

    fn draw_ends(&mut self) -> [Point; 2] {
        [(); 2].map(|()| square(&mut self.dice, &self.model))
    }

    pub fn ask_in_turns(&mut self) {
        let ([start, end], step) = (self.draw_ends(), self.model.unit.rules[0].cost as u32);
        // The model has a state for each square and each number of points left.
        let per_turn = self.dice.pick(&[1, 2, step, 2 * step, 3 * step + 1, 5 * step]).min(400);
        let (left, rule) = (self.dice.pick(&[per_turn, per_turn / 2, 0]), self.dice.between(0, 2));
        let (search, flags) = (self.search, self.dice.pick(&[0, RESUME]));
        assert_eq!(
            unsafe { lg_search_set_movement_points(search, per_turn, left, rule as u32) },
            OK
        );
        let (status, steps) = self.path(start, end, flags);
        assert_eq!(unsafe { lg_search_set_movement_points(search, 0, 0, 0) }, OK);

        let (turns, view) =
            (Turns { per_turn, left, rule: RULES[rule as usize] }, self.model.view_from(start));
        match turns.arrivals(&view, start, true).get(&end) {
            Some(&(cost, _)) => assert_eq!((status, end_of(start, &steps)), (OK, (end, cost))),
            None => assert_eq!(status, UNREACHABLE),
        }
        turns.check_steps(&view, start, &steps);
    }

    pub fn ask_for_a_mask(&mut self) {
        let ([start, _], masked) = (self.draw_ends(), self.dice.points(9, self.model.bounds));
        let squares: Vec<_> = squares_of(self.model.bounds).collect();
        let mask: Vec<u8> = squares.iter().map(|at| masked.contains(at).into()).collect();
        let (max_cost, flags) = (self.dice.pick(&[u64::MAX, 3, 200]), self.dice.pick(&[0, RESUME]));
        let capacity = self.most_steps();
        let (status, steps) = self.list(capacity, |grid, search, steps, count| unsafe {
            lg_grid_path_to_mask(
                grid,
                search,
                &start,
                mask.as_ptr(),
                mask.len(),
                max_cost,
                flags,
                steps,
                capacity,
                count,
            )
        });

        let view = self.model.view_from(start);
        let costs = view.costs_from(start, true);
        let ends = squares.into_iter().filter(|&at| masked.contains(&at) && view.may_end(at));
        let reached = ends.filter_map(|at| Some((at, *costs.get(&at)?)));
        match reached.filter(|end| end.1 <= max_cost).min_by_key(|end| end.1) {
            Some(best) => assert_eq!((status, self.model.check_steps(start, &steps)), (OK, best)),
            None => assert_eq!(status, UNREACHABLE),
        }
    }

    /// The geometry has tests of its own. Here they must be some of the path's steps, and its last.
    pub fn ask_for_waypoints(&mut self) {
        let ([start, end], flags) = (self.draw_ends(), self.dice.pick(&[0, RESUME]));
        let (status, waypoints) = self.path(start, end, flags | PATH_WAYPOINTS);
        if status == UNSUPPORTED {
            let unit = &self.model.unit;
            let is_long = |(dx, dy): (i32, i32)| dx.abs().max(dy.abs()) > 1;
            let cannot_slide =
                unit.rules.iter().any(|rule| rule.kind != MoveKind::Leap || is_long(rule.leap));
            return assert!(
                cannot_slide || unit.layout != Layout::Square || unit.text.contains("only")
            );
        }
        let (whole_status, steps) = self.path(start, end, 0);
        assert_eq!((status, waypoints.last()), (whole_status, steps.last()));
        let mut rest = steps.iter();
        assert!(waypoints.iter().all(|waypoint| rest.any(|step| step == waypoint)));
    }
}
