//! `leapgrid path`: the cheapest way between two squares, step by step.

use super::{prepare, steps};
use crate::args::Path;
use crate::board::Board;
use crate::capped::{Capped, MAX_LISTED, too_long};
use crate::draw::Scene;
use crate::failure::{Result, Status};
use crate::output::json;
use crate::words::counted;
use leapgrid_core::{Arrival, PathOptions, Piece, Point, Step};
use serde::Serialize;

#[derive(Serialize)]
struct Answer<'a> {
    status: Status,
    /// Of the steps listed.
    cost: u64,
    /// Whether `--max-steps` left some out.
    truncated: bool,
    #[serde(serialize_with = "json::steps")]
    steps: &'a [Step],
}

pub fn run(args: &Path) -> Result<()> {
    let mut board = Board::of(&args.setting, Piece::KING)?;
    let (start, end) = (board.start_at(&args.start)?, board.locate("the end", &args.end)?);
    let mut scene = Scene::between(&board, start, end);
    let (mut searcher, output) = prepare(&args.setting, &board)?;

    // One step more than was asked for tells whether the path goes on.
    let prefix = args.max_steps.map(|most| most.saturating_add(1));
    let options = PathOptions::default().nearest(args.nearest).prefix(prefix);
    let path = searcher.ask(|search| {
        Capped::list(MAX_LISTED, |steps| search.path(&board.grid, start, end, options, steps))
    });
    let (arrival, found) = output
        .or_picture(path, &mut scene)?
        .ok_or_else(|| too_long("use --max-steps, or journey for the cost alone"))?;

    let steps = &found[..args.max_steps.map_or(found.len(), |most| most.min(found.len()))];
    let answer = Answer {
        status: if arrival == Arrival::Complete { Status::Ok } else { Status::Partial },
        cost: steps.last().map_or(0, |step| step.cost),
        truncated: steps.len() < found.len(),
        steps,
    };
    scene.follow(start, steps);
    if answer.truncated {
        // A far end would shrink the drawing of the first steps to nothing.
        scene.marks.retain(|mark| mark.at == start);
    }
    scene.caption = summary(start, end, &answer);
    output.deliver(&scene, &answer, |out| {
        output.draw(&scene, out)?;
        steps::write_table(steps, out)?;
        writeln!(out, "{}", scene.caption)
    })
}

fn summary(start: Point, end: Point, answer: &Answer) -> String {
    let stop = answer.steps.last().map_or(start, |step| step.at);
    let mut summary = format!("Cost {} from {start} to {stop}", answer.cost);
    summary += &format!(", in {}", counted(answer.steps.len() as u64, "move"));
    match answer.steps.iter().filter_map(Step::jump).count() {
        0 => {}
        jumps => summary += &format!(" including {}", counted(jumps as u64, "jump")),
    }
    summary += &match (answer.status, answer.truncated) {
        (Status::Ok, false) => ".".to_owned(),
        (Status::Ok, true) => format!(". The path goes on to {end}."),
        (_, false) => format!(". That is as near to {end} as the piece can get."),
        (_, true) => format!(". The path goes on, but stops short of {end}."),
    };
    summary
}
