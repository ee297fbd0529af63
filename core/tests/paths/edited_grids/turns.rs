//! Movement points and masks on the same random grids.

use super::case::Case;
use super::mix::{Mix, square};
use super::pieces::{any_piece, game_piece};
use super::question::{Answer, Flags, Manner, Question};
use super::scene::Scene;
use crate::model::{Model, Turns, squares_of};
use crate::{Dice, cases, dice};
use leapgrid_core::limits::NO_WAY;
use leapgrid_core::{
    Arrival, ErrorKind, Goal, MovementPoints, Overspend, PathOptions, Point, Step, StepFlags,
};
use proptest::prelude::*;
use std::collections::BTreeMap;

const RULES: [Overspend; 3] = [Overspend::Never, Overspend::FullTurn, Overspend::LastPoint];

/// Calls `check` on the scene after each round of edits, with that round's start.
fn each_round(dice: &mut Dice, side: i32, mut check: impl FnMut(&mut Dice, &mut Scene, Point)) {
    let pieces = dice.pick(&[any_piece, game_piece, game_piece]);
    let (mix, size) = (Mix::draw(dice, pieces, 55), (dice.between(1, side), dice.between(1, side)));
    let case = Case::draw(dice, &mix, size, 3);
    let mut scene = Scene::of(&case.empty_model());
    for round in &case.rounds {
        round.edits.iter().for_each(|edit| scene.apply(edit));
        check(dice, &mut scene, round.start);
    }
}

fn draw_turns(dice: &mut Dice, scene: &mut Scene) -> Turns {
    let step = scene.model.unit.rules[0].cost as u32;
    // The model has a state for each square and each number of points left.
    let per_turn = dice.pick(&[1, 2, step, 2 * step, 3 * step + 1, 5 * step]).min(400);
    let left = dice.pick(&[per_turn, per_turn, per_turn / 2, 1, 0]);
    let turns = Turns { per_turn, left, rule: dice.pick(&RULES) };
    scene
        .search
        .set_movement_points(Some(MovementPoints::new(per_turn, left, turns.rule).unwrap()));
    turns
}

/// One start under movement points, and the model's arrivals from there.
struct Game<'a> {
    scene: &'a mut Scene,
    model: Model,
    turns: Turns,
    start: Point,
    arrivals: BTreeMap<Point, (u64, bool)>,
    walking: BTreeMap<Point, (u64, bool)>,
}

impl Game<'_> {
    /// Also checks that resuming in slices gives the same.
    fn ask(&mut self, question: &Question) -> Option<Answer> {
        let Scene { grid, search, .. } = &mut *self.scene;
        let outcome = question.ask(grid, search, self.start, Manner::default());
        if question.can_resume() {
            let (manner, calls) = (Manner { resume: true, prefix: None }, 2 * search.spent() + 100);
            search.set_effort(7);
            let mut slices = (0..calls).map(|_| question.ask(grid, search, self.start, manner));
            assert_eq!(slices.find(|it| *it != Err(ErrorKind::GaveUp)).as_ref(), Some(&outcome));
            search.set_effort(0);
        }
        outcome.inspect_err(|&error| assert_eq!(error, ErrorKind::Unreachable)).ok()
    }

    fn cost(&self, end: Point) -> Option<u64> {
        self.arrivals.get(&end).map(|time| time.0)
    }

    /// Returns where the path ends.
    fn check_steps(&self, steps: &[Step]) -> Point {
        self.turns.check_steps(&self.model.view_from(self.start), self.start, steps);
        let (end, cost) = steps.last().map_or((self.start, 0), |step| (step.at, step.cost));
        assert_eq!(Some(cost), self.cost(end), "{steps:?} under {:?}", self.turns);
        let is_walked = self.walking.get(&end).is_some_and(|time| time.0 == cost);
        assert_eq!(steps.iter().all(|step| step.jump().is_none()), is_walked, "walking wins a tie");
        end
    }

    fn check_range(&mut self, max_cost: u64) {
        let steps = self.ask(&Question::Range(max_cost)).map_or(Vec::new(), |answer| answer.steps);
        assert!(steps.is_sorted_by_key(|step| step.cost));
        let time = |step: &Step| (step.at, (step.cost, step.flags().contains(StepFlags::NEW_TURN)));
        let mut found: Vec<_> = steps.iter().map(time).collect();
        found.sort();
        let within = self.arrivals.clone().into_iter().filter(|(_, time)| time.0 <= max_cost);
        assert_eq!(found, within.collect::<Vec<_>>(), "under {:?}", self.turns);
    }

    fn check_end(&mut self, end: Point) {
        let cost = self.cost(end);
        let journey = self.ask(&Question::Journey(end)).and_then(|answer| answer.journey);
        assert_eq!(journey.map(|journey| journey.distance), cost, "under {:?}", self.turns);
        assert_eq!(self.ask(&Question::Reachable(end)).unwrap().is_reachable, cost.is_some());
        let flags = Flags { nearest: true, ..Flags::default() };
        let Some(answer) = self.ask(&Question::Path(end, flags)) else {
            return assert!(self.arrivals.is_empty());
        };
        let (last, distances) =
            (self.check_steps(&answer.steps), self.model.as_the_crow_flies(end));
        let rank = |at: &Point| (distances[at], self.cost(*at));
        assert_eq!(Some(rank(&last)), self.arrivals.keys().map(rank).min());
        assert_eq!(answer.arrival == Some(Arrival::Complete), cost.is_some());
    }

    fn check_goals(&mut self, goals: Vec<Goal>, max_cost: u64) {
        let ends: Vec<_> = goals.iter().map(|goal| goal.at).collect();
        let (starts, mut costs) = (vec![self.start; ends.len()], Vec::new());
        self.scene.search.distances(&self.scene.grid, &starts, &ends, &mut costs).unwrap();
        assert!(ends.iter().map(|&end| self.cost(end).unwrap_or(NO_WAY)).eq(costs));
        let total =
            |(nth, goal): (usize, &Goal)| Some((self.cost(goal.at)? + u64::from(goal.cost), nth));
        let best = goals.iter().enumerate().filter_map(total).min().filter(|it| it.0 <= max_cost);
        let answer = self.ask(&Question::PathToAny { goals, max_cost, flags: Flags::default() });
        let reached = answer.map(|answer| (self.check_steps(&answer.steps), answer.chosen));
        assert_eq!(reached, best.map(|(_, nth)| (ends[nth], nth)));
    }
}

proptest! {
    #![proptest_config(cases(160))]

    #[test]
    fn movement_points_agree_with_the_model(mut dice in dice()) {
        each_round(&mut dice, 9, |dice, scene, start| {
            let (turns, model) = (draw_turns(dice, scene), scene.model.clone());
            let [arrivals, walking] =
                [true, false].map(|may_jump| turns.arrivals(&model.view_from(start), start, may_jump));
            let ends: Vec<_> = (0..12).map(|_| square(dice, &model)).collect();
            let mut game = Game { scene, model, turns, start, arrivals, walking };
            let max_cost = dice.pick(&[turns.left.into(), 2 * u64::from(turns.per_turn), NO_WAY, NO_WAY]);
            game.check_range(max_cost);
            ends[..4].iter().for_each(|&end| game.check_end(end));
            let goals = ends.iter().map(|&at| Goal { at, cost: dice.pick(&[0, 0, 1, turns.per_turn]) });
            game.check_goals(goals.collect(), max_cost);
        });
    }
}

proptest! {
    #![proptest_config(cases(100))]

    /// The model vouches for paths to a list of goals.
    #[test]
    fn a_mask_is_the_list_of_its_squares(mut dice in dice()) {
        each_round(&mut dice, 24, |dice, scene, start| {
            if dice.chance(25) {
                draw_turns(dice, scene);
            }
            let Scene { grid, search, model } = scene;
            let (chance, step) = (dice.pick(&[1, 5, 60]), model.unit.rules[0].cost);
            let mask: Vec<u8> = squares_of(model.bounds).map(|_| 7 * u8::from(dice.chance(chance))).collect();
            let masked = squares_of(model.bounds).zip(&mask).filter(|(_, byte)| **byte != 0);
            let goals: Vec<Goal> = masked.map(|(at, _)| at.into()).collect();
            let (max_cost, options) = (dice.pick(&[4 * step, NO_WAY, NO_WAY]), PathOptions::default());
            let (mut listed, mut steps) = (Vec::new(), Vec::new());
            let expected = search.path_to_any(grid, start, &goals, max_cost, options, &mut listed);
            search.set_effort(dice.pick(&[0, 20]));
            let mut calls = (0..100_000)
                .map(|_| search.path_to_mask(grid, start, &mask, max_cost, options.resume(true), &mut steps));
            let found = calls.find(|it| it.is_ok() || it.unwrap_err().kind() != ErrorKind::GaveUp).unwrap();
            search.set_effort(0);
            let end = |steps: &[Step]| steps.last().map(|step| (step.at, step.cost));
            let kind = |error: leapgrid_core::Error| error.kind();
            assert_eq!(found.map(|()| end(&steps)).map_err(kind), expected.map(|_| end(&listed)).map_err(kind));
        });
    }

    #[test]
    fn distances_to_one_end_agree_with_the_model(mut dice in dice()) {
        each_round(&mut dice, 10, |dice, Scene { grid, search, model }, end| {
            let starts: Vec<_> = (0..12).map(|_| square(dice, model)).collect();
            let cost = |&start: &Point| {
                let view = model.view_from(start);
                view.costs_from(start, true).get(&end).copied().filter(|_| view.may_end(end))
            };
            let expected: Vec<_> = starts.iter().map(|start| cost(start).unwrap_or(NO_WAY)).collect();
            let mut costs = Vec::new();
            search.distances(grid, &starts, &[end; 12], &mut costs).unwrap();
            assert_eq!(costs, expected);
        });
    }
}
