//! Queries about cheapest ways.

use crate::Game;
use crate::abi::*;
use crate::model::squares_of;
use leapgrid_core::limits::{FIELD_NO_WAY, NO_WAY};
use leapgrid_core::{Access, Point, Wormhole};

const PATH_NEAREST: u32 = 1;
const PATH_PREFIX: u32 = 2;

fn status_and_cost(cost: Option<&u64>) -> (Status, u64) {
    cost.map_or((UNREACHABLE, NO_WAY), |&cost| (OK, cost))
}

impl Game<'_> {
    pub fn nearest_wormhole(&mut self) {
        let (from, mut nearest, mut distance) = (self.point(), Wormhole::default(), 0);
        let call = |grid, search| unsafe {
            lg_grid_nearest_wormhole(grid, search, &from, &mut nearest, &mut distance)
        };
        let Some(status) = self.ask(&[from], call) else { return };
        let walks = self.model.costs_from(&[from], false);
        let entries = self.model.wormholes.iter().filter(|it| it.access != Access::ExitOnly);
        let best = entries.filter_map(|&it| Some((it, walks.get(&it.at)?))).min_by_key(|it| it.1);
        assert_eq!((status, distance), status_and_cost(best.map(|best| best.1)));
        assert_eq!(nearest, best.map_or(Wormhole::default(), |best| best.0));
    }

    pub fn journey(&mut self) {
        let (start, end, mut way) = (self.point(), self.point(), Journey::default());
        let call = |grid, search| unsafe {
            lg_grid_shortest_journey(grid, search, &start, &end, &mut way)
        };
        let Some(status) = self.ask(&[start, end], call) else { return };
        let [costs, walks] = [true, false].map(|jumps| self.model.costs_from(&[start], jumps));
        assert_eq!((status, way.distance), status_and_cost(costs.get(&end)));
        assert_eq!(way.jumps == 0, costs.get(&end) == walks.get(&end));
        if way.jumps == 0 {
            return assert_eq!([way.entry, way.exit], [Wormhole::default(); 2]);
        }
        assert!(way.entry.access != Access::ExitOnly && way.exit.access != Access::EntryOnly);
        assert!([way.entry, way.exit].iter().all(|end| self.model.wormholes.contains(end)));
        let last_leg = self.model.costs_from(&[way.exit.at], false)[&end];
        assert_eq!(walks[&way.entry.at], costs[&way.entry.at]);
        assert_eq!(costs[&way.exit.at] + last_leg, way.distance);
    }

    pub fn distances(&mut self) {
        let count = self.script.below(4);
        let squares: Vec<_> = (0..2 * count).map(|_| self.point()).collect();
        let ((starts, ends), mut costs) = (squares.split_at(count), Vec::with_capacity(count));
        let call = |grid, search| unsafe {
            lg_grid_distances(grid, search, starts.as_ptr(), ends.as_ptr(), count, room(&mut costs))
        };
        let Some(status) = self.ask(&squares, call) else { return };
        assert_eq!(status, OK);
        for ((&start, end), cost) in starts.iter().zip(ends).zip(unsafe { written(costs, count) }) {
            assert_eq!(cost, status_and_cost(self.model.costs_from(&[start], true).get(end)).1);
        }
    }

    pub fn path(&mut self) {
        let (start, end, flags) = (self.point(), self.point(), self.script.below(4) as u32);
        let capacity = self.script.pick(&[1000, 1000, 0, 1, 4]);
        let (mut steps, mut count) = (Vec::with_capacity(capacity), 0);
        let call = |grid, search| unsafe {
            lg_grid_path(grid, search, &start, &end, flags, room(&mut steps), capacity, &mut count)
        };
        let Some(status) = self.ask(&[start, end], call) else { return };
        let costs = self.model.costs_from(&[start], true);
        let rank = |at: Point, cost: u64| ((at.x - end.x).pow(2) + (at.y - end.y).pow(2), cost);
        let best = costs.iter().map(|(&at, &cost)| rank(at, cost)).min();
        let Some(best) = best.filter(|best| best.0 == 0 || flags & PATH_NEAREST != 0) else {
            return assert_eq!((status, count), (UNREACHABLE, 0));
        };
        if status == BUFFER_TOO_SMALL {
            return assert!(count > capacity && flags & PATH_PREFIX == 0);
        }
        assert_eq!(status, if best.0 == 0 { OK } else { PARTIAL });
        let (last, cost) = self.model.check_steps(start, &unsafe { written(steps, count) });
        assert_eq!(cost, costs[&last]);
        assert!(rank(last, cost) == best || (flags & PATH_PREFIX != 0 && count == capacity));
    }

    pub fn range(&mut self) {
        let (start, most) = (self.point(), self.script.pick(&[2, 0, 1, 6, 600, 1 << 32, u64::MAX]));
        let capacity = self.script.pick(&[400, 400, 0, 1, 9]);
        let (mut steps, mut count) = (Vec::with_capacity(capacity), 0);
        let call = |grid, search| unsafe {
            lg_grid_range(grid, search, &start, most, 0, room(&mut steps), capacity, &mut count)
        };
        let Some(status) = self.ask(&[start], call) else { return };
        let mut costs = self.model.costs_from(&[start], true);
        costs.retain(|_, cost| *cost <= most);
        assert_eq!(count, costs.len());
        if count == 0 || count > capacity {
            return assert_eq!(status, if count == 0 { UNREACHABLE } else { BUFFER_TOO_SMALL });
        }
        assert_eq!(status, OK);
        let steps = unsafe { written(steps, count) };
        assert!(steps[0].at == start && steps.is_sorted_by_key(|step| step.cost));
        assert!(steps.iter().all(|step| costs.remove(&step.at) == Some(step.cost)));
    }

    pub fn field(&mut self) {
        let goals: Vec<_> = (0..self.script.below(4)).map(|_| self.point()).collect();
        let (most, flags) = (self.script.pick(&[u32::MAX, 0, 3, 600]), self.script.below(2) as u32);
        let (items, area) = (goals.as_ptr(), self.model.bounds.area() as usize);
        let mut field = Vec::with_capacity(area);
        let call = |grid, search| unsafe {
            lg_grid_field(grid, search, items, goals.len(), most, flags, room(&mut field), area)
        };
        let Some(status) = self.ask(&goals, call) else { return };
        assert_eq!(status, OK);
        let model = &self.model;
        let costs =
            if flags == 0 { model.costs_to(&goals) } else { model.costs_from(&goals, true) };
        for (at, value) in squares_of(model.bounds).zip(unsafe { written(field, area) }) {
            let cost = costs.get(&at).filter(|&&cost| cost <= most.into());
            assert_eq!(value, cost.map_or(FIELD_NO_WAY, |&cost| cost as u32), "{at}");
        }
    }
}
