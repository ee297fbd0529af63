//! `leapgrid field`: the cost between every square and its cheapest goal.

use super::{prepare, squares};
use crate::args::Field;
use crate::board::Board;
use crate::draw::{Heat, Mark, Role, Scene};
use crate::failure::{Result, Status};
use crate::output::json;
use crate::words::counted;
use leapgrid_core::limits::FIELD_NO_WAY;
use leapgrid_core::{Direction, Piece, Point, Rect};
use serde::Serialize;

#[derive(Serialize)]
struct Answer<Rows> {
    status: Status,
    #[serde(serialize_with = "json::rect")]
    bounds: Rect,
    count: usize,
    costs: Rows,
}

pub fn run(args: &Field) -> Result<()> {
    let board = Board::of(&args.setting, Piece::KING)?;
    let bounds = board.bounds_for("field")?;
    let goals = squares::gather(
        "goal",
        &args.squares,
        (
            args.goals.as_deref(),
            crate::input::TargetOptions { round: args.round, cost_column: None },
        ),
        &args.setting,
        &board,
    )?;
    let (mut searcher, output) = prepare(&args.setting, &board)?;
    let mut scene = Scene::new(&board);
    let marks =
        goals.iter().map(|goal| Mark { at: goal.at, role: Role::Goal, name: goal.name.as_deref() });
    scene.marks.extend(marks);

    let squares: Vec<Point> = goals.iter().map(|goal| goal.at).collect();
    let direction = if args.outward { Direction::Outward } else { Direction::Inward };
    let (max_cost, mut costs) = (args.max_cost.unwrap_or(u32::MAX), Vec::new());
    let field =
        searcher.ask(|search| search.field(&board.grid, &squares, max_cost, direction, &mut costs));
    output.or_picture(field, &mut scene)?;

    let known = |&cost: &u32| (cost != FIELD_NO_WAY).then_some(cost);
    let (count, most) =
        (costs.iter().filter_map(known).count(), costs.iter().filter_map(known).max());
    scene.heat = Some(Heat::Field(bounds, &costs));
    scene.caption = format!(
        "{} with a way {} {}{}.",
        counted(count as u64, "square"),
        if args.outward { "from" } else { "to" },
        counted(goals.len() as u64, "goal"),
        most.map(|most| format!(", at cost {most} or less")).unwrap_or_default(),
    );
    let rows = costs.chunks(bounds.width() as usize).map(|row| json::List(row.iter().map(known)));
    let answer = Answer { status: Status::Ok, bounds, count, costs: json::List(rows) };
    output.deliver(&scene, &answer, |out| {
        output.draw(&scene, out)?;
        writeln!(out, "{}", scene.caption)
    })
}
