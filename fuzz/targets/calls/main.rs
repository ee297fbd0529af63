//! Any sequence of edits and queries through the C ABI agrees with the naive model, also when
//! calls run out of memory or effort on the way.
//!
//! Every `unsafe` call here passes live handles, and arrays with their true sizes.

#![no_main]
#![allow(clippy::undocumented_unsafe_blocks)]

mod abi;
mod edits;
mod famine;
#[path = "../../../core/tests/ways/model.rs"]
mod model;
#[allow(dead_code, reason = "it also drives the Rust API")]
#[path = "../../../core/tests/ways/route_oracle.rs"]
mod route_oracle;
#[allow(dead_code, reason = "it also drives the Rust API")]
#[path = "../../../core/tests/tours/oracle.rs"]
mod tour_oracle;
mod visits;
mod ways;

use abi::*;
use leapgrid_core::{Point, Rect};
use model::Model;
use std::ffi::CString;
use std::ptr;

const MOST_CALLS: usize = 24;

libfuzzer_sys::fuzz_target!(init: famine::install(), |bytes: &[u8]| {
    let mut game = Game::new(Script(bytes));
    for _ in 0..MOST_CALLS {
        if !game.script.0.is_empty() {
            game.play_one_call();
        }
    }
});

/// The fuzzer's input, read a byte for each choice. It goes on with zeros.
struct Script<'a>(&'a [u8]);

impl Script<'_> {
    fn below(&mut self, limit: usize) -> usize {
        self.0.split_off_first().map_or(0, |&byte| usize::from(byte) % limit)
    }

    fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.below(choices.len())]
    }

    fn point(&mut self, area: Rect) -> Point {
        let [x, y] = [area.width(), area.height()].map(|size| self.below(size as usize) as i32);
        Point::new(area.min.x + x, area.min.y + y)
    }

    fn points(&mut self, most: usize, area: Rect) -> Vec<Point> {
        (0..self.below(most + 1)).map(|_| self.point(area)).collect()
    }

    fn piece(&mut self) -> String {
        let (short, long) = (self.below(5), 1 + self.below(4));
        let (single, compound) = (format!("{short},{long}"), format!("{short},{long}+0,3"));
        self.pick(&["0,1+1,1", "0,1", "1,2", &single, &compound]).into()
    }

    fn bounds(&mut self) -> Rect {
        let mut side = || {
            let last = self.pick(&[3, 2, 4, 0, 1, 5, 7, 10, 16, 19]);
            let first = self.pick(&[0, -3, i32::MIN, i32::MAX - last]);
            (first, first + last)
        };
        let (across, down) = (side(), side());
        Rect::new(Point::new(across.0, down.0), Point::new(across.1, down.1))
    }
}

/// The library's handles, and the model of what they should hold.
struct Game<'a> {
    script: Script<'a>,
    piece: String,
    model: Model,
    grid: Grid,
    search: Search,
}

impl<'a> Game<'a> {
    fn new(mut script: Script<'a>) -> Self {
        let (piece, bounds) = (script.piece(), script.bounds());
        let text = CString::new(piece.clone()).unwrap();
        let (mut grid, mut search) = (ptr::null_mut(), ptr::null_mut());
        assert_eq!(unsafe { lg_grid_new(text.as_ptr(), Some(&bounds), &mut grid) }, OK);
        assert_eq!(unsafe { lg_search_new(&mut search) }, OK);
        Self { script, model: Model::new(&piece, bounds), piece, grid, search }
    }

    fn play_one_call(&mut self) {
        let calls = [
            Self::set_terrain,
            Self::set_corners,
            Self::add_wormholes,
            Self::remove_wormholes,
            Self::set_wormhole_cost,
            Self::set_blockers,
            Self::clone_grid,
            Self::read_back,
            Self::nearest_wormhole,
            Self::journey,
            Self::distances,
            Self::path,
            Self::range,
            Self::field,
            Self::route,
            Self::tour,
            Self::change_piece,
        ];
        self.script.pick(&calls)(self);
    }

    /// Mostly a square of the board, and now and then one just beside it.
    fn point(&mut self) -> Point {
        let at = self.script.point(self.model.bounds);
        let beside = Point::new(self.model.bounds.max.x.wrapping_add(1), at.y);
        if self.script.below(64) == 63 { beside } else { at }
    }

    /// Makes an edit, perhaps short of memory. Says whether the model should follow.
    fn edit(&mut self, expected: Status, call: impl FnOnce(Grid, Search) -> Status) -> bool {
        let grants = Some(self.script.below(256)).filter(|&grants| grants >= 224);
        let grants = grants.map_or(usize::MAX, |grants| grants % 32);
        let status = famine::starve(grants, || call(self.grid, self.search));
        assert!(status == expected || (status == OUT_OF_MEMORY && grants != usize::MAX));
        status == OK
    }

    /// Makes a query, perhaps after an attempt that was short of memory or effort. Gives its status
    /// unless it was rightly refused for one of the `squares`.
    fn ask(
        &mut self,
        squares: &[Point],
        mut call: impl FnMut(Grid, Search) -> Status,
    ) -> Option<Status> {
        let (grid, search) = (self.grid, self.search);
        let (hardship, amount) = (self.script.below(4), self.script.below(256));
        let attempt = match hardship {
            2 => Some(famine::starve(amount % 64, || call(grid, search))),
            3 => unsafe {
                lg_search_set_effort(search, 1 + (amount * amount) as u64 / 8);
                let status = call(grid, search);
                lg_search_set_effort(search, 0);
                Some(status)
            },
            _ => None,
        };
        let status = call(grid, search);
        let is_excused = |status| [OUT_OF_MEMORY, GAVE_UP, UNPROVED].contains(&status);
        assert!(attempt.is_none_or(|attempt| attempt == status || is_excused(attempt)));
        assert_eq!(status != OUT_OF_BOUNDS, self.are_on_board(squares));
        (status != OUT_OF_BOUNDS).then_some(status)
    }

    fn are_on_board(&self, squares: &[Point]) -> bool {
        squares.iter().all(|&at| self.model.bounds.contains(at))
    }
}

impl Drop for Game<'_> {
    fn drop(&mut self) {
        unsafe { lg_grid_free(self.grid) };
        unsafe { lg_search_free(self.search) };
    }
}
