//! The provers on their own. In the solver they see only boards on which the quick methods fail,
//! which would hide a false proof.

use super::augment::Augmenter;
use super::context::CoverContext;
use super::cover::Cover;
use super::exact::ExhaustiveSearch;
use super::exact::choices::Choices;
use super::exact::frontier::Frontier;
use super::graph::{Cell, Ends, Graph};
use super::pairing::Pairing;
use super::square_set::row_major;
use super::task::Task;
use crate::base::{ErrorKind, Meter, NoProgress, Point, Rect, Result, Rng};
use crate::grid::Grid;
use crate::map::Corners;
use crate::piece::Piece;
use std::collections::HashSet;

fn random_piece(rng: &mut Rng) -> Piece {
    let pieces = ["king", "king", "wazir", "knight", "1,1+1,2", "0,1+0,2", "0,3+2,2", "1,2+0,1"];
    pieces[rng.below(pieces.len())].parse().unwrap()
}

/// The opening is not checked, so the two squares of a closed one can be any two ends.
fn graph_of(grid: &Grid, opening: &[Point], is_closed: bool, meter: &mut Meter) -> Graph {
    let reading = grid.read();
    let board = &reading.view().bare_graph().unwrap();
    let mut task = Task { opening, ..Task::new(board, is_closed).unwrap() };
    task.simplify(&task.survey(meter).unwrap());
    let mut graph = Graph::default();
    graph.build(&task, meter).unwrap();
    graph
}

/// From 3 to 15 open squares, with ends of any kind.
fn random_graph(rng: &mut Rng, meter: &mut Meter) -> Option<Graph> {
    let (width, height) = (2 + rng.below(6) as i32, 2 + rng.below(4) as i32);
    let window = Rect::of_size(width as u32, height as u32).unwrap();
    let mut grid = Grid::new(random_piece(rng), Some(window)).unwrap();
    let odds = 3 + rng.below(12);
    let costs: Vec<_> = (0..window.area()).map(|_| rng.below(odds) as u8).collect();
    grid.set_terrain(None, &costs).unwrap();
    grid.set_corners([Corners::Free, Corners::NoSqueeze, Corners::NoCut][rng.below(3)]);
    let squares = (0..width * height).map(|nth| Point::new(nth % width, nth / width));
    let mut open: Vec<_> = squares.filter(|&at| costs[row_major(window, at)] > 0).collect();
    (3..=15).contains(&open.len()).then(|| {
        let (length, is_closed) = [(0, false), (1, false), (0, true), (2, true)][rng.below(4)];
        let opening: Vec<_> =
            (0..length).map(|_| open.swap_remove(rng.below(open.len()))).collect();
        graph_of(&grid, &opening, is_closed, meter)
    })
}

fn has_tour(graph: &Graph) -> bool {
    let open: Vec<Cell> = graph.span().filter(|&cell| graph.is_open(cell)).collect();
    let bit = |cell: Cell| 1u32 << open.binary_search(&cell).unwrap();
    let starts = match graph.ends() {
        Ends::AnyPath => open.clone(),
        ends => vec![ends.start().unwrap_or(open[0])],
    };
    let mut paths: HashSet<_> = starts.iter().map(|&start| (start, bit(start))).collect();
    for _ in 1..open.len() {
        let longer = paths.iter().flat_map(|&(end, seen)| {
            let onward = graph.neighbours(end).filter(move |&next| seen & bit(next) == 0);
            onward.map(move |next| (next, seen | bit(next)))
        });
        paths = longer.collect();
    }
    paths.iter().any(|&(end, _)| match graph.ends() {
        Ends::PathBetween(_, finish) => end == finish,
        Ends::Cycle(_) => graph.are_neighbours(end, open[0]),
        Ends::AnyPath | Ends::PathFrom(_) => true,
    })
}

fn search_exhaustively(context: &mut CoverContext) -> Result<()> {
    let mut exact = ExhaustiveSearch::default();
    exact.begin(context.graph, context.cover, context.meter)?;
    // Turns this short make it start again after nearly every step.
    let mut turn = 400;
    while !exact.search(context.graph, turn, context.rng, context.meter)? {
        turn += turn / 4;
    }
    let end = exact.write(context.graph, context.cover, context.meter)?;
    let first = end.unwrap_or(context.graph.first_open(context.meter)?);
    assert_eq!(context.cover.walk(first).count(), context.graph.squares());
    Ok(())
}

/// Whether there is a tour by the frontier count, unless the board is too wide for that to be
/// quick.
fn has_tour_by_counting(graph: &Graph, meter: &mut Meter) -> Option<bool> {
    let (mut choices, mut frontier) = (Choices::default(), Frontier::default());
    choices.reset(graph, meter).unwrap().then_some(())?;
    frontier.begin(&choices, meter).unwrap();
    frontier.count(20_000, meter).unwrap().map(|tours| tours > 0)
}

fn check_provers(graph: &Graph, has_tour: bool, rng: &mut Rng, meter: &mut Meter) {
    assert_ne!(has_tour_by_counting(graph, meter), Some(!has_tour), "{graph:?}");
    let (cover, augmenter) = (&mut Cover::default(), &mut Augmenter::default());
    let context = &mut CoverContext { graph, cover, augmenter, rng, meter };
    context.reset().unwrap();
    assert!(Pairing::default().complete(context).is_ok() || !has_tour, "{graph:?}");
    let verdict = search_exhaustively(context).map_err(|error| error.kind());
    assert_eq!(verdict, if has_tour { Ok(()) } else { Err(ErrorKind::NoTour) }, "{graph:?}");
}

#[test]
fn the_provers_agree_with_trying_every_path() {
    let (rng, mut progress) = (&mut Rng::new(1), NoProgress);
    let meter = &mut Meter::new(0, &mut progress);
    let mut verdicts = [0; 2];
    while verdicts.iter().any(|&count| count < 1000) {
        let Some(graph) = &random_graph(rng, meter) else { continue };
        let expected = has_tour(graph);
        verdicts[usize::from(expected)] += 1;
        check_provers(graph, expected, rng, meter);
    }
}

/// The squares of a long random walk, which is a tour of them. They are too many to try every path.
fn planted_graph(rng: &mut Rng, meter: &mut Meter) -> Option<Graph> {
    let window = Rect::of_size(4 + rng.below(12) as u32, 4 + rng.below(12) as u32).unwrap();
    let mut grid = Grid::new(random_piece(rng), Some(window)).unwrap();
    let moves: Vec<_> = grid.piece().moves().collect();
    let mut walk = vec![Point::new(rng.below(4) as i32, rng.below(4) as i32)];
    for _ in 0..400 {
        let (at, (x, y)) = (walk[walk.len() - 1], moves[rng.below(moves.len())]);
        let to = Point::new(at.x + x, at.y + y);
        if window.contains(to) && !walk.contains(&to) {
            walk.push(to);
        }
    }
    let mut costs = vec![0; window.area() as usize];
    walk.iter().for_each(|&at| costs[row_major(window, at)] = 1);
    grid.set_terrain(None, &costs).unwrap();
    let (ends, length) = ([walk[walk.len() - 1], walk[0]], rng.below(3));
    (walk.len() > 15).then(|| graph_of(&grid, &ends[..length], length == 2, meter))
}

#[test]
fn the_provers_never_deny_a_planted_tour() {
    let (rng, mut progress) = (&mut Rng::new(2), NoProgress);
    let meter = &mut Meter::new(0, &mut progress);
    for _ in 0..200 {
        if let Some(graph) = planted_graph(rng, meter) {
            check_provers(&graph, true, rng, meter);
        }
    }
}
