//! Random grids with every feature, edited between queries, against the model.

use crate::model::{Model, moves_of, squares_of};
use crate::{Dice, KING, cases, dice, new_grid};
use leapgrid_core::limits::{FIELD_NO_WAY, NO_WAY};
use leapgrid_core::{
    Access, Arrival, Corners, Direction, ErrorKind, Grid, PathOptions, Point, Rect, Search,
};
use proptest::prelude::*;
use std::collections::BTreeMap;

pub struct Scene {
    pub grid: Grid,
    pub search: Search,
    pub model: Model,
}

impl Scene {
    pub fn new(dice: &mut Dice, piece: &str, width: i32, height: i32) -> Self {
        let mut low = |size: i32| dice.pick(&[0, -7, i32::MIN, i32::MAX - (size - 1)]);
        let min = Point::new(low(width), low(height));
        let bounds = Rect::new(min, Point::new(min.x + (width - 1), min.y + (height - 1)));
        Self {
            grid: new_grid(piece, Some(bounds)),
            search: Search::new(),
            model: Model::new(piece, bounds),
        }
    }

    pub fn paint(&mut self, dice: &mut Dice, area: Rect, wall_percent: i32, palette: &[u8]) {
        let mut cost = || if dice.between(0, 99) < wall_percent { 0 } else { dice.pick(palette) };
        let costs: Vec<u8> = squares_of(area).map(|_| cost()).collect();
        self.grid.set_terrain(Some(area), &costs).unwrap();
        self.model.terrain.extend(squares_of(area).zip(costs));
    }

    pub fn edit(&mut self, dice: &mut Dice, palette: &[u8]) {
        let (bounds, model) = (self.model.bounds, &mut self.model);
        let networks = dice.pick(&[1, 3, 30]);
        match dice.between(0, 10) {
            0..=3 => {
                let (a, b) = (dice.point(bounds), dice.point(bounds));
                let (min, max) = (
                    Point::new(a.x.min(b.x), a.y.min(b.y)),
                    Point::new(a.x.max(b.x), a.y.max(b.y)),
                );
                let max =
                    dice.pick(&[min, max, Point::new(min.x, max.y), Point::new(max.x, min.y)]);
                let walls = dice.pick(&[0, 30, 100]);
                self.paint(dice, Rect::new(min, max), walls, palette);
            }
            4 => {
                model.corners = dice.pick(&[Corners::Free, Corners::NoSqueeze, Corners::NoCut]);
                self.grid.set_corners(model.corners);
            }
            5 => {
                let added: Vec<_> = (0..dice.pick(&[1, 2, 5, 12, 70]))
                    .map(|_| dice.wormhole(bounds, networks))
                    .collect();
                self.grid.add_wormholes(&added).unwrap();
                model.wormholes.extend(added);
            }
            6 => {
                let ids: Vec<_> = model
                    .wormholes
                    .iter()
                    .map(|hole| hole.id)
                    .step_by(dice.pick(&[1, 5]))
                    .collect();
                self.grid.remove_wormholes(&ids).unwrap();
                model.wormholes.retain(|hole| !ids.contains(&hole.id));
            }
            7 => {
                let (network, fare) = (
                    dice.wormhole(bounds, networks).network,
                    dice.pick(&[0, 1, 4, 700, 1 << 31, u32::MAX]),
                );
                self.grid.set_wormhole_cost(network, fare).unwrap();
                model.fares.insert(network, fare);
            }
            8 => {
                let most = dice.pick(&[0, 0, 3, 40]);
                model.blockers = dice.points(most, bounds);
                self.search.set_blockers(&model.blockers).unwrap();
            }
            9 => {
                let piece = dice.piece();
                self.grid = self.grid.try_clone_as(piece.parse().unwrap()).unwrap();
                model.moves = moves_of(&piece);
            }
            _ => self.grid = self.grid.try_clone().unwrap(),
        }
    }

    fn check_everything(&mut self, dice: &mut Dice) {
        let bounds = self.model.bounds;
        assert_eq!(self.grid.wormholes().collect::<Vec<_>>(), self.model.wormholes);
        let anywhere = dice.point(bounds);
        let start = dice.pick(&[anywhere, anywhere, anywhere, bounds.min]);
        let (costs, walking) =
            (self.model.costs_from(&[start], true), self.model.costs_from(&[start], false));
        let ends: Vec<_> = (0..12).map(|_| dice.point(bounds)).chain([start, bounds.max]).collect();
        let mut distances = Vec::new();
        self.search.distances(&self.grid, &vec![start; ends.len()], &ends, &mut distances).unwrap();
        for (end, distance) in ends.into_iter().zip(distances) {
            assert_eq!(distance, costs.get(&end).copied().unwrap_or(NO_WAY), "{start} to {end}");
            self.check_journey(start, end, costs.get(&end), walking.get(&end));
            self.check_path(start, end, &costs);
        }
        self.check_nearest_wormhole(start, &walking);
        self.check_range(start, dice.pick(&[0, 1, 3, 9, 300, u64::MAX]), &costs);
        self.check_fields(&dice.points(3, bounds), dice.pick(&[0, 6, 300, u32::MAX, u32::MAX]));
    }

    fn check_journey(
        &mut self,
        start: Point,
        end: Point,
        cost: Option<&u64>,
        walking: Option<&u64>,
    ) {
        let journey = self.search.journey(&self.grid, start, end).map_err(|error| error.kind());
        assert_eq!(
            journey.map(|journey| journey.distance),
            cost.copied().ok_or(ErrorKind::Unreachable)
        );
        let Ok(journey) = journey else { return };
        assert_eq!(journey.jumps == 0, cost == walking);
        let mut steps = Vec::new();
        self.search.path(&self.grid, start, end, PathOptions::default(), &mut steps).unwrap();
        let jumps: Vec<_> =
            (0..steps.len()).filter(|&index| steps[index].jump().is_some()).collect();
        assert_eq!(journey.jumps, jumps.len() as u64);
        let before = |index: usize| index.checked_sub(1).map_or(start, |index| steps[index].at);
        assert_eq!(journey.entry.map(|hole| hole.at), jumps.first().map(|&index| before(index)));
        assert_eq!(journey.exit.map(|hole| hole.at), jumps.last().map(|&index| steps[index].at));
    }

    fn check_path(&mut self, start: Point, end: Point, costs: &BTreeMap<Point, u64>) {
        let (mut steps, mut prefix) = (Vec::new(), Vec::new());
        let options = PathOptions::default().nearest(true);
        let arrival = self.search.path(&self.grid, start, end, options, &mut steps);
        let rank = |at: Point, cost: u64| ((at.x - end.x).pow(2) + (at.y - end.y).pow(2), cost);
        let Some(best) = costs.iter().map(|(&at, &cost)| rank(at, cost)).min() else {
            return assert_eq!(arrival.unwrap_err().kind(), ErrorKind::Unreachable);
        };
        let (last, cost) = self.model.check_steps(start, &steps);
        assert_eq!(rank(last, cost), best);
        assert_eq!(arrival, Ok(if last == end { Arrival::Complete } else { Arrival::Partial }));

        let mut fresh = Search::new();
        fresh.set_blockers(&self.model.blockers).unwrap();
        assert_eq!(
            fresh.path(&self.grid, start, end, options.prefix(Some(5)), &mut prefix),
            arrival
        );
        assert_eq!(prefix, steps[..steps.len().min(5)]);
    }

    fn check_nearest_wormhole(&mut self, start: Point, walking: &BTreeMap<Point, u64>) {
        let entries = self.model.wormholes.iter().filter(|hole| hole.access != Access::ExitOnly);
        let expected = entries
            .filter_map(|&hole| Some((hole, *walking.get(&hole.at)?)))
            .min_by_key(|found| found.1);
        let found = self.search.nearest_wormhole(&self.grid, start).map_err(|error| error.kind());
        assert_eq!(found, expected.ok_or(ErrorKind::Unreachable));
    }

    fn check_range(&mut self, start: Point, max_cost: u64, costs: &BTreeMap<Point, u64>) {
        let mut squares = Vec::new();
        if let Err(error) = self.search.range(&self.grid, start, max_cost, &mut squares) {
            return assert!(error.kind() == ErrorKind::Unreachable && costs.is_empty());
        }
        assert!(squares[0].at == start && squares.is_sorted_by_key(|step| step.cost));
        let mut found: Vec<_> = squares.iter().map(|step| (step.at, step.cost)).collect();
        found.sort();
        let within = costs.iter().filter(|&(_, &cost)| cost <= max_cost);
        assert_eq!(found, within.map(|(&at, &cost)| (at, cost)).collect::<Vec<_>>());
        let moves = squares.iter().flat_map(|from| {
            let moves = self.model.successors(from.at, &[start]).into_iter();
            moves.map(|(to, cost, jump)| (to, from.cost + cost, jump))
        });
        let moves: std::collections::BTreeSet<_> = moves.collect();
        assert!(squares[1..].iter().all(|step| moves.contains(&(step.at, step.cost, step.jump()))));
    }

    fn check_fields(&mut self, goals: &[Point], max_cost: u32) {
        let inward = (Direction::Inward, self.model.costs_to(goals));
        for (direction, costs) in [inward, (Direction::Outward, self.model.costs_from(goals, true))]
        {
            let value = |at| {
                costs
                    .get(&at)
                    .filter(|&&cost| cost <= max_cost.into())
                    .map_or(FIELD_NO_WAY, |&cost| cost as u32)
            };
            let mut field = Vec::new();
            self.search.field(&self.grid, goals, max_cost, direction, &mut field).unwrap();
            assert_eq!(
                field,
                squares_of(self.model.bounds).map(value).collect::<Vec<_>>(),
                "{direction:?}"
            );
        }
    }

    fn play(mut self, dice: &mut Dice, rounds: usize) {
        let palette = dice.pick(&[&[1][..], &[1], &[1], &[3], &[1, 2, 9], &[1, 1, 1, 255]]);
        if let walls @ 0.. = dice.pick(&[-1, 0, 2, 15, 40]) {
            self.paint(dice, self.model.bounds, walls, palette);
        }
        for _ in 0..rounds {
            self.check_everything(dice);
            (0..3).for_each(|_| self.edit(dice, palette));
        }
    }
}

proptest! {
    #![proptest_config(cases(400))]
    #[test]
    fn small_boards_agree_with_the_model(mut dice in dice(), width in 1..12, height in 1..12) {
        let piece = dice.piece();
        Scene::new(&mut dice, &piece, width, height).play(&mut dice, 6);
    }
}

proptest! {
    #![proptest_config(cases(40))]
    #[test]
    fn boards_of_many_tiles_agree_with_the_model(mut dice in dice(), width in 16..45, height in 16..45) {
        let piece = dice.piece();
        Scene::new(&mut dice, &piece, width, height).play(&mut dice, 4);
    }

    #[test]
    fn boards_longer_than_a_word_agree_with_the_model(mut dice in dice(), long in 50..200, short in 1..9) {
        let (width, height) = dice.pick(&[(long, short), (short, long)]);
        let piece = dice.piece();
        let piece = dice.pick(&[KING, &piece]);
        Scene::new(&mut dice, piece, width, height).play(&mut dice, 4);
    }
}

#[test]
fn knights_are_exact_at_the_edges_of_every_small_board() {
    for (width, height) in (1..=9).flat_map(|width| (1..=12).map(move |height| (width, height))) {
        let bounds = Rect::of_size(width, height).unwrap();
        let (grid, model) = (new_grid("1,2", Some(bounds)), Model::new("1,2", bounds));
        let ends: Vec<_> = squares_of(bounds).collect();
        for &start in &ends {
            let (costs, mut found) = (model.costs_from(&[start], false), Vec::new());
            Search::new().distances(&grid, &vec![start; ends.len()], &ends, &mut found).unwrap();
            assert!(ends.iter().map(|end| costs.get(end).copied().unwrap_or(NO_WAY)).eq(found));
        }
    }
}
