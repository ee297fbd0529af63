//! Crowds. A referee that knows only the header's words checks every tick of every test.
#![cfg(feature = "crowds")]

#[allow(dead_code, unused_imports, reason = "the tests of paths use the rest")]
#[path = "../paths/model/mod.rs"]
mod model;

mod game;
mod large_units;
mod promises;
mod random_crowds;
mod random_game;
mod referee;
mod scenes;
#[path = "../paths/seeded.rs"]
mod seeded;

use proptest::prelude::*;
use proptest::test_runner::TestRng;
use seeded::cases;

fn rngs() -> impl Strategy<Value = TestRng> {
    Just(()).prop_perturb(|(), rng| rng)
}

fn pick<T: Copy>(rng: &mut TestRng, choices: &[T]) -> T {
    choices[rng.random_range(0..choices.len())]
}
