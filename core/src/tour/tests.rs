//! The provers on their own. In the solver they see only boards on which the quick methods fail,
//! which would hide a false proof.

use super::augment::Augmenter;
use super::cover::Cover;
use super::exact::Exact;
use super::graph::{Cell, Goal, Graph};
use super::pairing::Pairing;
use super::task::Task;
use super::workbench::Workbench;
use crate::base::{ErrorKind, Meter, NoProgress, Point, Rect, Result, Rng};
use crate::grid::{Blockers, Corners, Grid};
use std::collections::HashSet;

/// From 3 to 15 open squares, with any goal.
fn random_graph(rng: &mut Rng, meter: &mut Meter) -> Option<Graph> {
    let pieces = ["king", "king", "wazir", "knight", "1,1+1,2", "0,1+0,2", "0,3+2,2", "1,2+0,1"];
    let window = Rect::of_size(2 + rng.below(6) as u32, 2 + rng.below(4) as u32).unwrap();
    let mut grid = Grid::new(pieces[rng.below(8)].parse().unwrap(), Some(window)).unwrap();
    let odds = 3 + rng.below(12);
    let costs: Vec<_> = (0..window.area()).map(|_| rng.below(odds) as u8).collect();
    grid.set_terrain(None, &costs).unwrap();
    grid.set_corners([Corners::Free, Corners::NoSqueeze, Corners::NoCut][rng.below(3)]);
    let blockers = Blockers::default();
    let board = &grid.board(&blockers).unwrap();
    let cells = (0..window.area() as u32).map(|index| board.cell_at(index));
    let mut open: Vec<Point> =
        cells.filter(|&at| board.is_free(at)).map(|at| board.point(at)).collect();
    (3..=15).contains(&open.len()).then(|| {
        let (length, is_closed) = [(0, false), (1, false), (0, true), (2, true)][rng.below(4)];
        let opening: &Vec<_> =
            &(0..length).map(|_| open.swap_remove(rng.below(open.len()))).collect();
        let task = Task { board, window, has_holes: true, opening, is_closed, start_colour: None };
        let mut graph = Graph::default();
        graph.build(&task, meter).unwrap();
        graph
    })
}

fn has_tour(graph: &Graph) -> bool {
    let open: Vec<Cell> = graph.span().filter(|&cell| graph.is_open(cell)).collect();
    let bit = |cell: Cell| 1u32 << open.binary_search(&cell).unwrap();
    let starts = match graph.goal() {
        Goal::AnyPath => open.clone(),
        goal => vec![goal.start().unwrap_or(open[0])],
    };
    let mut paths: HashSet<_> = starts.iter().map(|&start| (start, bit(start))).collect();
    for _ in 1..open.len() {
        let longer = paths.iter().flat_map(|&(end, seen)| {
            let onward = graph.neighbours(end).filter(move |&next| seen & bit(next) == 0);
            onward.map(move |next| (next, seen | bit(next)))
        });
        paths = longer.collect();
    }
    paths.iter().any(|&(end, _)| match graph.goal() {
        Goal::PathBetween(_, finish) => end == finish,
        Goal::Cycle(_) => graph.are_neighbours(end, open[0]),
        Goal::AnyPath | Goal::PathFrom(_) => true,
    })
}

fn search_exhaustively(bench: &mut Workbench) -> Result<()> {
    let mut exact = Exact::default();
    exact.begin(bench.graph, bench.cover, bench.meter)?;
    // Turns this short make it start again after nearly every step.
    let mut turn = 400;
    while !exact.search(turn, bench.rng, bench.meter)? {
        turn += turn / 4;
    }
    let end = exact.write(bench.graph, bench.cover, bench.meter)?;
    let first = end.unwrap_or(bench.graph.first_open(bench.meter)?);
    assert_eq!(bench.cover.walk(first).count(), bench.graph.squares());
    Ok(())
}

#[test]
fn the_provers_agree_with_trying_every_path() {
    let (rng, mut progress) = (&mut Rng::new(1), NoProgress);
    let meter = &mut Meter::new(0, &mut progress);
    let (cover, augmenter) = (&mut Cover::default(), &mut Augmenter::default());
    let mut verdicts = [0; 2];
    while verdicts.iter().any(|&count| count < 1000) {
        let Some(graph) = &random_graph(rng, meter) else { continue };
        let expected = has_tour(graph);
        verdicts[usize::from(expected)] += 1;
        let bench = &mut Workbench { graph, cover, augmenter, rng, meter };
        bench.reset().unwrap();
        assert!(Pairing::default().complete(bench).is_ok() || !expected, "{graph:?}");
        let verdict = search_exhaustively(bench).map_err(|error| error.kind());
        assert_eq!(verdict, if expected { Ok(()) } else { Err(ErrorKind::NoTour) }, "{graph:?}");
    }
}
