//! `leapgrid puzzle`: clues that one tour meets, and that more would meet without any one of them.

mod args;

pub use args::Puzzle;

use super::tour::{DEFAULT_BOARD, DEFAULT_PIECE, clue_file, random_seed, shape};
use crate::args::WormholeArgs;
use crate::board::Board;
use crate::draw::{Heat, Scene};
use crate::failure::{Failure, Result, Status};
use crate::output::{Output, json, remark};
use crate::watch::{Searcher, Watch};
use crate::words::counted;
use leapgrid_core::{Clue, Error, ErrorKind, Grid, Point, Rect, Search, TourOptions};
use serde::{Serialize, Serializer};

/// Each square takes a search of the whole board.
const MOST_SQUARES: u64 = 4096;
/// The default effort for each clue. The last few to be tried take by far the most.
const EFFORT_A_CLUE: u64 = 3_000_000_000;

#[derive(Serialize)]
struct Answer<'a> {
    status: Status,
    piece: String,
    #[serde(serialize_with = "json::rect")]
    bounds: Rect,
    closed: bool,
    seed: u64,
    count: usize,
    #[serde(serialize_with = "clue_list")]
    clues: &'a [Clue],
    #[serde(serialize_with = "json::points")]
    solution: &'a [Point],
}

pub fn run(mut args: Puzzle) -> Result<()> {
    if !args.board.has_extent() {
        args.board.size = Some(DEFAULT_BOARD);
    }
    let board = Board::new(&args.board, &WormholeArgs::default(), DEFAULT_PIECE)?;
    let bounds = board.bounds_for("puzzle")?;
    if bounds.area() > MOST_SQUARES {
        return Err(Failure::error(format!("a puzzle's board has at most {MOST_SQUARES} squares")));
    }
    let output = Output::new(&args.output, &board)?;
    let seed = args.seed.unwrap_or_else(random_seed);
    if args.limits.time_limit.is_none() {
        args.limits.effort.get_or_insert(EFFORT_A_CLUE);
    }
    let mut searcher = Searcher::new(&board, &args.limits, !args.output.no_progress)?;
    let made = searcher.ask(|search| make(&board.grid, shape(args.closed).into(), seed, search));
    let mut scene = Scene::new(&board);
    let (solution, clues) = &output.or_picture(made, &mut scene)?;

    let (piece, count, closed) = (board.grid.piece().to_string(), solution.len(), args.closed);
    let tour = if closed { "closed tour" } else { "tour" };
    let (given, squares) = (counted(clues.len() as u64, "clue"), counted(count as u64, "square"));
    scene.caption = format!("A {tour} of {squares} for the piece {piece}, with {given}.");
    scene.heat = Some(Heat::Clues(clues));
    let answer = Answer { status: Status::Ok, piece, bounds, closed, seed, count, clues, solution };
    if args.seed.is_none() && !args.output.json {
        remark(&format!("note: --seed {seed} repeats this puzzle"));
    }
    output.deliver(&scene, &answer, |out| clue_file::write(&board, bounds, clues, out))
}

/// Numbers a shuffled tour, then takes away each clue that the solution stays unique without. A
/// clue that is needed stays needed as others go, so one try of each leaves none to spare.
fn make(
    grid: &Grid,
    options: TourOptions,
    seed: u64,
    search: &mut Search<Watch>,
) -> Result<(Vec<Point>, Vec<Clue>), Error> {
    let mut tour = Vec::new();
    search.set_seed(seed);
    search.find_tours(grid, &[], options.shuffled(true), 1, &mut tour)?;
    let mut clues: Vec<Clue> =
        tour.iter().zip(1..).map(|(&at, visit)| Clue::new(at, visit)).collect();
    let mut random = fastrand::Rng::with_seed(seed);
    clues.sort_by_cached_key(|_| random.u64(..));
    for index in (0..clues.len()).rev() {
        let clue = clues.swap_remove(index);
        let count = search.count_tours(grid, &clues, options, 2)?;
        if !count.is_complete {
            return Err(Error::new(ErrorKind::GaveUp, c"a clue could not be settled"));
        } else if count.found > 1 {
            clues.push(clue);
        }
    }
    clues.sort_by_key(|clue| clue.visit);
    Ok((tour, clues))
}

fn clue_list<S: Serializer>(clues: &[Clue], serializer: S) -> Result<S::Ok, S::Error> {
    #[derive(Serialize)]
    struct Fields {
        #[serde(serialize_with = "json::point")]
        at: Point,
        visit: u32,
    }
    serializer.collect_seq(clues.iter().map(|&Clue { at, visit }| Fields { at, visit }))
}
