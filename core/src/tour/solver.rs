//! Tours a window square by square, trying the methods from the quickest to the surest.

use super::augment::Augmenter;
use super::cover::Cover;
use super::exact::Exact;
use super::graph::{Cell, Goal, Graph};
use super::merge::Merger;
use super::pairing::Pairing;
use super::proof::Flood;
use super::sweep::{Sweep, copy_draft};
use super::task::Task;
use super::warnsdorff::Warnsdorff;
use super::watch::{TourEvent, TourMethod, Watcher};
use super::workbench::Workbench;
use crate::base::{ErrorKind, Meter, Point, Result, Rng, Sink};

#[derive(Debug, Default)]
pub(super) struct Solver {
    graph: Graph,
    /// The tour of the graph, once there is one, and scratch until then.
    order: Vec<Cell>,
    warnsdorff: Warnsdorff,
    flood: Flood,
    cover: Cover,
    augmenter: Augmenter,
    sweep: Sweep,
    pairing: Pairing,
    merger: Merger,
    exact: Exact,
}

impl Solver {
    /// Says whether it found a tour before the meter passed `deadline`. The task must have a
    /// square, and three if it is closed. `draft` is empty, or a tour of the window without holes.
    pub fn solve(
        &mut self,
        task: &Task,
        draft: &[Point],
        deadline: u64,
        rng: &mut Rng,
        watcher: &mut Watcher,
        meter: &mut Meter,
    ) -> Result<bool> {
        self.graph.build(task, meter)?;
        let Self { graph, order, warnsdorff, .. } = self;
        if warnsdorff.tour(graph, task.start_colour, order, rng, watcher, meter)? {
            return Ok(true);
        }
        // A flood would add half to the time that mending takes, so it comes second.
        if !draft.is_empty() && self.graph.squares() > 1 && self.mend(draft, rng, watcher, meter)? {
            return Ok(true);
        }
        self.flood.check(&self.graph, &mut self.order, meter)?;
        if self.graph.squares() == 1 {
            // The flood has left that square in `order`.
            return Ok(true);
        }
        self.search(deadline, rng, watcher, meter)
    }

    /// Appends the tour that was found for `task`, its opening included.
    pub fn write(&self, task: &Task, path: &mut impl Sink<Point>, meter: &mut Meter) -> Result<()> {
        const SLICE: usize = 4096;
        for squares in task.opening[..task.opening.len().saturating_sub(1)].chunks(SLICE) {
            meter.spend(squares.len() as u64 / 4)?;
            path.append(squares.iter().copied());
        }
        let repeats_first = matches!(self.graph.goal(), Goal::PathBetween(..));
        for cells in self.order[..self.order.len() - usize::from(repeats_first)].chunks(SLICE) {
            meter.spend(cells.len() as u64 / 4)?;
            path.append(cells.iter().map(|&cell| self.graph.point(cell)));
        }
        Ok(())
    }

    /// One turn of cover and merge, starting from a draft.
    fn mend(
        &mut self,
        draft: &[Point],
        rng: &mut Rng,
        watcher: &mut Watcher,
        meter: &mut Meter,
    ) -> Result<bool> {
        let Self { graph, order, cover, augmenter, pairing, merger, flood, .. } = self;
        let mut bench = Workbench { graph, cover, augmenter, rng, meter };
        watcher.tell(TourEvent::Method(TourMethod::CoverAndMerge));
        bench.reset()?;
        copy_draft(draft, &mut bench)?;
        match pairing.complete(&mut bench) {
            Ok(true) => merger.begin(order, &mut bench)?,
            Ok(false) => return Ok(false),
            // The flood may have a plainer reason.
            Err(error) if error.kind() == ErrorKind::NoTour => {
                return flood.check(graph, order, bench.meter).and(Err(error));
            }
            Err(error) => return Err(error),
        }
        merger.search(first_turn(graph), &mut bench)?;
        Ok(merger.fewest() == 1 && trace(merger.path_end(&bench), order, &mut bench)?)
    }

    /// Merging finds nearly every tour and exhaustive search every proof, so they take ever
    /// longer turns. A cover that a whole turn does not improve is dropped.
    fn search(
        &mut self,
        deadline: u64,
        rng: &mut Rng,
        watcher: &mut Watcher,
        meter: &mut Meter,
    ) -> Result<bool> {
        let Self { graph, order, cover, augmenter, sweep, pairing, merger, exact, .. } = self;
        let mut bench = Workbench { graph, cover, augmenter, rng, meter };
        let mut turn = first_turn(graph);
        let (mut is_merging, mut is_first_turn) = (false, true);
        while bench.meter.spent() < deadline {
            watcher.tell(TourEvent::Method(TourMethod::CoverAndMerge));
            if !is_merging {
                bench.reset()?;
                sweep.run(&mut bench)?;
                is_merging = pairing.complete(&mut bench)?;
                if is_merging {
                    merger.begin(order, &mut bench)?;
                }
            }
            if is_merging {
                let before = merger.fewest();
                merger.search(turn, &mut bench)?;
                if merger.fewest() == 1 {
                    return trace(merger.path_end(&bench), order, &mut bench);
                }
                is_merging = merger.fewest() < before;
            }
            if Exact::can_take(graph) {
                watcher.tell(TourEvent::Method(TourMethod::Exhaustive));
                if std::mem::take(&mut is_first_turn) {
                    exact.begin(graph, bench.cover, bench.meter)?;
                } else if exact.search(turn, bench.rng, bench.meter)? {
                    let end = exact.write(graph, bench.cover, bench.meter)?;
                    return trace(end, order, &mut bench);
                }
            }
            turn = turn.saturating_add(turn / 4);
        }
        Ok(false)
    }
}

/// The work of a method's first turn: a few times that of making a cover.
fn first_turn(graph: &Graph) -> u64 {
    4000 + 32 * graph.squares() as u64
}

/// Reads the tour off a cover of one strand.
fn trace(path_end: Option<Cell>, order: &mut Vec<Cell>, bench: &mut Workbench) -> Result<bool> {
    let first = match bench.graph.goal().start().or(path_end) {
        Some(first) => first,
        None => bench.graph.first_open(bench.meter)?,
    };
    bench.cover.trace(first, order, bench.meter)?;
    assert_eq!(order.len(), bench.graph.squares());
    Ok(true)
}
