//! Routes and tours.

use crate::Game;
use crate::abi::*;
use crate::model::squares_of;
use crate::route_oracle::{Errand, Oracle};
use crate::tour_oracle::Puzzle;
use leapgrid_core::limits::NO_WAY;
use leapgrid_core::{Point, TourShape};
use std::collections::BTreeMap;

/// Beyond so many free squares, the naive search cannot confirm that there is no tour.
const MOST_SEARCHED_SQUARES: usize = 18;
/// A tour of a larger board with holes can take all of the default effort.
const MOST_TOURED_SQUARES: u64 = 64;

impl Game<'_> {
    pub fn route(&mut self) {
        let (start, elsewhere) = (self.point(), self.point());
        let end = self.script.pick(&[None, Some(start), Some(elsewhere)]);
        let most = self.script.pick(&[3, 6, 6, 14]);
        let errand = Errand { start, end, targets: self.script.points(most, self.model.bounds) };
        let (items, count) = (errand.targets.as_ptr(), errand.targets.len());
        let (mut order, mut route) = (Vec::with_capacity(count), [0; 2]);
        let call = |grid, search| unsafe {
            let (end, order) = (end.as_ref(), room(&mut order));
            lg_grid_route(grid, search, &start, end, items, count, 0, order, &mut route)
        };
        let Some(status) = self.ask(&[start, end.unwrap_or(start)], call) else { return };

        let costs = self.legs(&errand);
        let oracle = Oracle { errand: &errand, leg: &|from, to| costs[&from].get(&to).copied() };
        let Some(least) = oracle.cheapest() else {
            return assert_eq!((status, route), (UNREACHABLE, [NO_WAY; 2]));
        };
        assert_eq!((status, route), (OK, [least; 2]));
        let mut order = unsafe { written(order, count) };
        assert_eq!(oracle.cost_of(&order), Some(least));
        order.sort_unstable();
        assert!(order.into_iter().eq(0..count as u32));
    }

    /// The costs from each square that a leg can leave. Only the route's own start is spared.
    fn legs(&self, errand: &Errand) -> BTreeMap<Point, BTreeMap<Point, u64>> {
        let mut model = self.model.clone();
        model.blockers.retain(|&at| at != errand.start);
        let sites = errand.targets.iter().chain([&errand.start]);
        sites.map(|&from| (from, model.costs_from(&[from], true))).collect()
    }

    pub fn tour(&mut self) {
        let (bounds, flags) = (self.model.bounds, self.script.below(2) as u32);
        if bounds.area() > MOST_TOURED_SQUARES {
            return;
        }
        let opening = self.opening();
        let (items, area) = (opening.as_ptr(), bounds.area() as usize);
        let (mut path, mut count) = (Vec::with_capacity(area), 0);
        unsafe { lg_search_set_seed(self.search, self.script.below(256) as u64) };
        let call = |grid, search| unsafe {
            let path = room(&mut path);
            lg_grid_tour(grid, search, items, opening.len(), flags, path, area, &mut count)
        };
        let Some(status) = self.ask(&opening, call) else { return };

        let shape = if flags == 0 { TourShape::Open } else { TourShape::Closed };
        let puzzle = Puzzle { shape, ..self.puzzle().opened(&self.shifted(&opening)) };
        let squares = puzzle.squares().filter(|&at| puzzle.is_free(at)).count();
        if opening.first().is_some_and(|&start| self.model.cost(start) == 0) {
            assert_eq!(status, UNREACHABLE);
        } else if (1..opening.len()).any(|next| opening[..next].contains(&opening[next])) {
            assert_eq!(status, BAD_ARGUMENT);
        } else if status == NO_TOUR {
            assert!(squares > MOST_SEARCHED_SQUARES || !puzzle.has_tour(), "{puzzle:?}");
        } else {
            assert_eq!(status, OK, "{puzzle:?}");
            assert!(puzzle.is_tour(&self.shifted(&unsafe { written(path, count) })), "{puzzle:?}");
        }
    }

    /// A few legal leaps, which may come back to a square.
    fn opening(&mut self) -> Vec<Point> {
        let mut opening = self.script.points(1, self.model.bounds);
        for _ in 0..self.script.below(6) {
            let Some(&at) = opening.last().filter(|&&at| self.model.cost(at) != 0) else { break };
            let mut moves = self.model.successors(at, &[]);
            moves.retain(|(.., jump)| jump.is_none());
            opening.extend((!moves.is_empty()).then(|| self.script.pick(&moves).0));
        }
        opening
    }

    fn puzzle(&self) -> Puzzle {
        let bounds = self.model.bounds;
        let walls: Vec<_> = squares_of(bounds).filter(|&at| self.model.cost(at) == 0).collect();
        Puzzle {
            walls: self.shifted(&walls).into_iter().collect(),
            blockers: self.shifted(&self.model.blockers).into_iter().collect(),
            corners: self.model.corners,
            ..Puzzle::new(&self.piece, bounds.width() as i32, bounds.height() as i32)
        }
    }

    /// A puzzle's board begins at (0, 0).
    fn shifted(&self, squares: &[Point]) -> Vec<Point> {
        let min = self.model.bounds.min;
        let shift = |at: &Point| Point::new(at.x.wrapping_sub(min.x), at.y.wrapping_sub(min.y));
        squares.iter().map(shift).collect()
    }
}
