//! Any sequence of edits and queries through the C ABI agrees with the naive model, also when
//! calls run out of memory or effort on the way.
//!
//! The edits, the questions and their judge are those of the random tests, drawn here from the
//! fuzzer's input. Every `unsafe` call passes live handles, and arrays with their true sizes.

#![no_main]
#![allow(clippy::undocumented_unsafe_blocks)]

mod abi;
mod edits;
mod famine;
mod paths;
mod tours;

#[allow(dead_code, unused_imports, reason = "it also drives the Rust API")]
#[path = "../../../core/tests/paths"]
mod tests {
    pub mod drawing;
    pub mod model;
    pub mod route_oracle;
    pub mod edited_grids {
        pub mod edit;
        pub mod judge;
        pub mod judge_fields;
        pub mod mix;
        pub mod pieces;
        pub mod question;
        pub mod quiz;
    }
}

use abi::*;
use leapgrid_core::{Point, Wrap};
use model::Model;
use std::ffi::CString;
use std::ptr;
use tests::drawing::square_around;
use tests::edited_grids::mix::{Mix, draw_bounds};
use tests::edited_grids::pieces::any_piece;
use tests::{model, route_oracle};

const MOST_CALLS: usize = 24;

libfuzzer_sys::fuzz_target!(init: famine::install(), |bytes: &[u8]| {
    let mut game = Game::new(Dice(Vec::from(bytes).into_iter()));
    for _ in 0..MOST_CALLS {
        if game.dice.0.len() > 0 {
            game.play_one_call();
        }
    }
});

/// The fuzzer's input, read a byte for each choice. It goes on with zeros.
struct Dice(std::vec::IntoIter<u8>);

impl Dice {
    fn between(&mut self, low: i32, high: i32) -> i32 {
        low + self.0.next().map_or(0, |byte| i32::from(byte) % (high - low + 1))
    }
}

/// The library's handles, and the model of what they should hold.
struct Game {
    dice: Dice,
    mix: Mix<'static>,
    model: Model,
    grid: Grid,
    search: Search,
}

impl Game {
    fn new(mut dice: Dice) -> Self {
        let (piece, mix) = (any_piece(&mut dice), Mix::draw(&mut dice, any_piece, 80));
        let [width, height] = [(); 2].map(|()| dice.pick(&[4, 3, 5, 1, 2, 6, 8, 11, 17, 20, 35]));
        let bounds = draw_bounds(&mut dice, width, height);
        let mut model = Model::new(&piece, bounds);
        model.wrap = Wrap { x: !dice.chance(80), y: !dice.chance(80) };
        if !model.can_wrap() {
            model.wrap = Wrap::NONE;
        }
        let (text, wrap) = (CString::new(piece).unwrap(), flags_of([model.wrap.x, model.wrap.y]));
        let (mut grid, mut search) = (ptr::null_mut(), ptr::null_mut());
        assert_eq!(unsafe { lg_grid_new_wrapped(text.as_ptr(), &bounds, wrap, &mut grid) }, OK);
        assert_eq!(unsafe { lg_search_new(&mut search) }, OK);
        Self { dice, mix, model, grid, search }
    }

    fn play_one_call(&mut self) {
        let call = match self.dice.between(0, 20) {
            0..=7 => Self::edit,
            8..=14 => Self::ask,
            15 => Self::ask_off_the_board,
            16 => Self::make_a_bad_edit,
            17 => Self::read_back,
            18 => Self::tour,
            19 => Self::prepare,
            _ => Self::find_tours,
        };
        call(self);
    }

    fn beside_the_board(&self) -> Point {
        Point::new(self.model.bounds.max.x.wrapping_add(1), self.model.bounds.max.y)
    }

    /// Makes a query, perhaps after a few attempts that were short of memory or effort.
    fn persist(&mut self, effort: u64, mut call: impl FnMut(Grid, Search) -> Status) -> Status {
        let (grid, search) = (self.grid, self.search);
        let mut attempts = Vec::new();
        for _ in 0..self.dice.pick(&[0, 0, 1, 3]) {
            let (is_famine, amount) = (self.dice.chance(50), self.dice.between(0, 255) as usize);
            let grants = if is_famine { amount % 64 } else { usize::MAX };
            let units = if is_famine { effort } else { 1 + (amount * amount) as u64 / 8 };
            unsafe { lg_search_set_effort(search, units) };
            attempts.push(famine::starve(grants, || call(grid, search)));
            assert!(attempts.last() != Some(&GAVE_UP) || unsafe { lg_search_spent(search) } > 0);
        }
        unsafe { lg_search_set_effort(search, effort) };
        let status = call(grid, search);
        let excuses = [OUT_OF_MEMORY, GAVE_UP, UNPROVED];
        assert!(attempts.iter().all(|attempt| *attempt == status || excuses.contains(attempt)));
        status
    }
}

/// The first is the lowest bit.
fn flags_of<const COUNT: usize>(bits: [bool; COUNT]) -> u32 {
    bits.into_iter().rfold(0, |flags, bit| flags << 1 | u32::from(bit))
}

impl Drop for Game {
    fn drop(&mut self) {
        unsafe { lg_grid_free(self.grid) };
        unsafe { lg_search_free(self.search) };
    }
}
