//! `leapgrid range`: every square within a cost.

use super::prepare;
use crate::args::Range;
use crate::board::Board;
use crate::capped::{Capped, MAX_LISTED, too_long};
use crate::draw::{Heat, Scene};
use crate::failure::{Result, Status};
use crate::output::json;
use crate::words::counted;
use leapgrid_core::{Piece, Step};
use serde::Serialize;

#[derive(Serialize)]
struct Answer<'a> {
    status: Status,
    count: usize,
    #[serde(serialize_with = "json::steps")]
    squares: &'a [Step],
}

pub fn run(&Range { ref start, max_cost, ref setting }: &Range) -> Result<()> {
    let mut board = Board::of(setting, Piece::KING)?;
    let start = board.start_at(start)?;
    let mut scene = Scene::starting(&board, start);
    let (mut searcher, output) = prepare(setting, &board)?;
    let range = searcher.ask(|search| {
        Capped::list(MAX_LISTED, |squares| search.range(&board.grid, start, max_cost, squares))
    });
    let ((), squares) =
        output.or_picture(range, &mut scene)?.ok_or_else(|| too_long("lower --max-cost"))?;

    scene.heat = Some(Heat::Range(&squares));
    let count = squares.len();
    scene.caption =
        format!("{} within cost {max_cost} of {start}.", counted(count as u64, "square"));
    output.deliver(&scene, &Answer { status: Status::Ok, count, squares: &squares }, |out| {
        output.draw(&scene, out)?;
        writeln!(out, "{}", scene.caption)
    })
}
