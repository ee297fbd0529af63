//! `leapgrid journey`, `nearest` and `reachable`: ways without their steps.

use super::{prepare, steps};
use crate::args;
use crate::board::{Board, WormholeReport};
use crate::draw::{Link, Scene};
use crate::failure::{Failure, Result, Status};
use crate::watch::Searcher;
use crate::words::counted;
use leapgrid_core::{Journey, Piece, Point};
use serde::Serialize;

#[derive(Serialize)]
struct JourneyAnswer<'a> {
    status: Status,
    cost: u64,
    jumps: u64,
    entry: Option<WormholeReport<'a>>,
    exit: Option<WormholeReport<'a>>,
}

#[derive(Serialize)]
struct NearestAnswer<'a> {
    status: Status,
    cost: u64,
    wormhole: WormholeReport<'a>,
}

pub fn run(args: &args::Journey) -> Result<()> {
    let setting = &args.setting;
    let mut board = Board::of(setting, Piece::KING)?;
    let (start, end) = (board.start_at(&args.start)?, board.locate("the end", &args.end)?);
    let mut scene = Scene::between(&board, start, end);
    let (mut searcher, output) = prepare(setting, &board)?;
    let journey = searcher.ask(|search| search.journey(&board.grid, start, end));
    let journey = output.or_picture(journey, &mut scene)?;

    let jumps = match journey.jumps {
        0 => "no jump".to_owned(),
        jumps => counted(jumps, "jump"),
    };
    scene.caption = format!("Cost {} from {start} to {end}, with {jumps}.", journey.distance);
    if output.wants_picture() {
        scene.trail = trail(start, end, journey, &board, &mut searcher)?;
    }
    let answer = JourneyAnswer {
        status: Status::Ok,
        cost: journey.distance,
        jumps: journey.jumps,
        entry: journey.entry.map(|wormhole| board.describe(wormhole)),
        exit: journey.exit.map(|wormhole| board.describe(wormhole)),
    };
    output.deliver(&scene, &answer, |out| {
        writeln!(out, "{}", scene.caption)?;
        let Some((entry, exit)) = answer.entry.as_ref().zip(answer.exit.as_ref()) else {
            return Ok(());
        };
        let (first, last) = if journey.jumps > 1 { ("first ", "last ") } else { ("", "") };
        writeln!(out, "In {first}by {entry}.\nOut {last}by {exit}.")
    })
}

/// Goes by the wormholes that the journey names; a path might break a tie another way.
fn trail(
    start: Point,
    end: Point,
    journey: Journey,
    board: &Board,
    searcher: &mut Searcher,
) -> Result<Vec<Link>> {
    // Marks may forbid stopping on a wormhole, so with them the way is not cut there.
    let Some((entry, exit)) = journey.entry.zip(journey.exit).filter(|_| board.marks.is_empty())
    else {
        return steps::trail(&[start, end], board, searcher);
    };
    let mut trail = steps::trail(&[start, entry.at], board, searcher)?;
    let mut between = match journey.jumps {
        1 => Vec::new(),
        _ => steps::trail(&[entry.at, exit.at], board, searcher)?,
    };
    if between.iter().all(|link| link.jump.is_none()) {
        between = vec![Link { to: exit.at, jump: Some(exit.network) }];
    }
    trail.extend(between);
    trail.extend(steps::trail(&[exit.at, end], board, searcher)?);
    Ok(trail)
}

pub fn run_nearest(args: &args::Nearest) -> Result<()> {
    let mut board = Board::of(&args.setting, Piece::KING)?;
    let start = board.start_at(&args.start)?;
    let mut scene = Scene::starting(&board, start);
    let (mut searcher, output) = prepare(&args.setting, &board)?;
    let nearest = searcher.ask(|search| search.nearest_wormhole(&board.grid, start));
    let (wormhole, cost) = output.or_picture(nearest, &mut scene)?;

    let answer = NearestAnswer { status: Status::Ok, cost, wormhole: board.describe(wormhole) };
    scene.caption = format!("Cost {cost} from {start} to the nearest, {}.", answer.wormhole);
    if output.wants_picture() {
        scene.trail = steps::trail(&[start, wormhole.at], &board, &mut searcher)?;
    }
    output.deliver(&scene, &answer, |out| writeln!(out, "{}", scene.caption))
}

pub fn run_reachable(args: &args::Journey) -> Result<()> {
    let mut board = Board::of(&args.setting, Piece::KING)?;
    let (start, end) = (board.start_at(&args.start)?, board.locate("the end", &args.end)?);
    let mut scene = Scene::between(&board, start, end);
    let (mut searcher, output) = prepare(&args.setting, &board)?;
    let verdict = searcher.ask(|search| match search.reachable(&board.grid, start, end)? {
        true => Ok(()),
        false => {
            let message = format!("unreachable: no way leads from {start} to {end}");
            Err(Failure { status: Status::Unreachable, message })
        }
    });
    output.or_picture(verdict, &mut scene)?;
    scene.caption = format!("A way leads from {start} to {end}.");
    let answer = serde_json::json!({ "status": Status::Ok });
    output.deliver(&scene, &answer, |out| writeln!(out, "{}", scene.caption))
}
