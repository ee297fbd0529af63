//! The same random cases on grids that are prepared, half mended or edited since.

use super::case::Case;
use super::judge::Judge;
use super::mix::Mix;
use super::pieces::{any_piece, game_piece};
use super::question::{Manner, Question};
use super::scene::Scene;
use crate::{Dice, cases, dice};
use leapgrid_core::{ErrorKind, Point, Solver};
use proptest::strategy::{Strategy, ValueTree};
use proptest::test_runner::TestRunner;

/// Prepares in full, in part or not at all. Forcing the index gives it leaves of a few squares.
fn prepare(scene: &mut Scene, dice: &mut Dice, solvers: Option<Solver>) {
    let Some(effort) = dice.pick(&[Some(0), Some(0), Some(0), Some(50), Some(3000), None]) else {
        return;
    };
    scene.search.force_solver(solvers);
    scene.search.set_effort(effort);
    let outcome = scene.search.prepare(&mut scene.grid, u64::MAX);
    assert!(outcome.map_or_else(|stop| effort > 0 && stop.kind() == ErrorKind::GaveUp, |()| true));
    scene.search.set_effort(0);
}

/// Returns whether the index gave the answer.
fn ask(scene: &mut Scene, judge: &Judge, start: Point, question: &Question, slice: u64) -> bool {
    let Scene { grid, search, .. } = scene;
    let outcome = question.ask(grid, search, start, Manner::default());
    let is_indexed = search.last_plan().map(|plan| plan.solver) == Some(Solver::Index);
    judge.check(question, &outcome);
    if question.can_resume() {
        let (manner, most_calls) =
            (Manner { resume: true, prefix: None }, 2 * search.spent() + 100);
        search.set_effort(slice);
        let mut calls = (0..most_calls).map(|_| question.ask(grid, search, start, manner));
        assert_eq!(calls.find(|it| *it != Err(ErrorKind::GaveUp)), Some(outcome), "in slices");
        search.set_effort(0);
    }
    is_indexed
}

/// Returns how many answers the index gave.
fn play(count: u32, solvers: Option<Solver>, draw: impl Fn(&mut Dice) -> Case) -> usize {
    let (mut runner, mut indexed) = (TestRunner::new(cases(count)), 0);
    for _ in 0..runner.config().cases {
        let dice = &mut dice().new_tree(&mut runner).unwrap().current();
        let case = draw(dice);
        let mut scene = Scene::of(&case.empty_model());
        for round in &case.rounds {
            for edit in &round.edits {
                scene.apply(edit);
                if dice.chance(30) {
                    prepare(&mut scene, dice, solvers);
                }
            }
            prepare(&mut scene, dice, solvers);
            scene.search.force_solver(solvers);
            let model = scene.model.clone();
            let judge = Judge::new(&model, round.start);
            let crowd =
                Question::Distances((0..30).map(|_| super::mix::square(dice, &model)).collect());
            for question in round.questions.iter().chain([&crowd]) {
                let ask = || ask(&mut scene, &judge, round.start, question, case.slice);
                let outcome = std::panic::catch_unwind(std::panic::AssertUnwindSafe(ask));
                indexed +=
                    usize::from(outcome.unwrap_or_else(|_| panic!("{question:?} in {case}")));
            }
        }
    }
    indexed
}

#[test]
fn deep_trees_on_small_boards_agree_with_the_model() {
    let indexed = play(60, Some(Solver::Index), |dice| {
        let size = (dice.between(2, 24), dice.between(2, 24));
        let pieces = dice.pick(&[any_piece, game_piece]);
        let mix = Mix::draw(dice, pieces, 40);
        Case::draw(dice, &mix, size, 5)
    });
    assert!(indexed > 100, "the index gave only {indexed} answers");
}

#[test]
fn large_prepared_boards_agree_with_the_model() {
    let indexed = play(4, None, |dice| {
        let size = (dice.between(50, 90), dice.between(50, 90));
        let mix = Mix::draw(dice, game_piece, 30);
        Case::draw(dice, &mix, size, 4)
    });
    assert!(indexed > 0, "the index gave only {indexed} answers");
}
