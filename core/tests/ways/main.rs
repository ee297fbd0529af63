//! Pieces, grids and the cheapest ways on them, against naive oracles.

mod edited_grids;
mod infinite_board;
mod model;
mod route_oracle;
mod routes;
mod shapes;
mod wormholes;

use leapgrid_core::{Access, Grid, Point, Rect, Wormhole};
use proptest::prelude::*;
use proptest::test_runner::{RngSeed, TestRng};

/// Seeded cases; `PROPTEST_CASES` and `PROPTEST_RNG_SEED` ask for more or others.
fn cases(count: u32) -> ProptestConfig {
    let mut config = ProptestConfig { failure_persistence: None, ..ProptestConfig::default() };
    if std::env::var_os("PROPTEST_CASES").is_none() {
        config.cases = count;
    }
    if config.rng_seed == RngSeed::Random {
        config.rng_seed = RngSeed::Fixed(1);
    }
    config
}

/// Draws a scenario step by step, where a strategy would have to know all of it beforehand.
#[derive(Clone, Debug)]
struct Dice(TestRng);

fn dice() -> impl Strategy<Value = Dice> {
    Just(()).prop_perturb(|(), rng| Dice(rng))
}

impl Dice {
    fn between(&mut self, low: i32, high: i32) -> i32 {
        self.0.random_range(low..=high)
    }

    fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.0.random_range(0..choices.len())]
    }

    fn point(&mut self, area: Rect) -> Point {
        Point::new(self.between(area.min.x, area.max.x), self.between(area.min.y, area.max.y))
    }

    fn points(&mut self, most: i32, area: Rect) -> Vec<Point> {
        (0..self.between(0, most)).map(|_| self.point(area)).collect()
    }

    /// A piece of up to `kinds` random leaps.
    fn compound(&mut self, kinds: i32, reach: i32) -> String {
        let leaps = (0..self.between(1, kinds))
            .map(|_| format!("{},{}", self.between(0, reach), self.between(1, reach)));
        leaps.collect::<Vec<_>>().join("+")
    }

    /// Often one with a solver of its own.
    fn piece(&mut self) -> String {
        let compound = self.compound(3, 4);
        self.pick(&[KING, KING, KING, "0,1", "1,2", "1,1", "2,3", &compound, &compound]).into()
    }

    fn wormhole(&mut self, area: Rect, networks: i32) -> Wormhole {
        let access = self.pick(&[Access::Both, Access::Both, Access::EntryOnly, Access::ExitOnly]);
        let (id, network) = (self.between(0, 40) as u64, self.between(-1, networks - 2) as u32);
        Wormhole { at: self.point(area), id, network, access }
    }
}

const KING: &str = "0,1+1,1";

fn new_grid(piece: &str, bounds: Option<Rect>) -> Grid {
    Grid::new(piece.parse().unwrap(), bounds).unwrap()
}

fn square_around(centre: Point, radius: i32) -> Rect {
    let corner = |by: i32| Point::new(centre.x.saturating_add(by), centre.y.saturating_add(by));
    Rect::new(corner(-radius), corner(radius))
}
