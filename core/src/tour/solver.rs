//! Tours a window square by square, trying the quickest method first.

use super::graph::{Cell, Ends, Graph};
use super::observer::Observer;
use super::portfolio::{Portfolio, SolveOptions};
use super::shuffle::Shuffler;
use super::task::Task;
use super::warnsdorff::Warnsdorff;
use crate::base::{Grow, Lazy, Meter, Point, Result, Rng, Sink};
use fearless_simd::{Level, dispatch};

/// The squares that are written between two charges.
const SLICE: usize = 4096;

#[derive(Debug, Default)]
pub(super) struct Solver {
    graph: Graph,
    /// The tour of the graph, once there is one, and scratch until then.
    order: Vec<Cell>,
    warnsdorff: Warnsdorff,
    portfolio: Lazy<Portfolio>,
    shuffler: Lazy<Shuffler>,
}

impl Solver {
    /// Says whether it found a tour in time. The task must have a square, and three if it is
    /// closed.
    pub fn solve(
        &mut self,
        task: &Task,
        options: SolveOptions,
        rng: &mut Rng,
        observer: &mut Observer,
        meter: &mut Meter,
    ) -> Result<bool> {
        let Self { graph, order, warnsdorff, portfolio, .. } = self;
        graph.build(task, meter)?;
        Ok(warnsdorff.tour(graph, task.start_colour, order, rng, observer, meter)?
            || portfolio.get()?.tour(graph, options, order, rng, observer, meter)?)
    }

    /// Appends the tour that was found for `task`, its opening and its ending included.
    pub fn write(&self, task: &Task, path: &mut impl Sink<Point>, meter: &mut Meter) -> Result<()> {
        append(task.opening.split_last().map_or(&[], |(_, played)| played), path, meter)?;
        let mailbox = self.graph.mailbox();
        let repeats_first = task.is_closed && matches!(self.graph.ends(), Ends::PathBetween(..));
        for cells in self.order[..self.order.len() - usize::from(repeats_first)].chunks(SLICE) {
            meter.spend(cells.len() as u64 / 4)?;
            dispatch!(Level::new(), _ => path.append(cells.iter().map(move |&cell| mailbox.point(cell))));
        }
        append(task.ending.split_first().map_or(&[], |(_, played)| played), path, meter)
    }

    /// Takes a tour of `task` that was found before, and mixes it.
    pub fn shuffle(
        &mut self,
        task: &Task,
        tour: &[Point],
        rng: &mut Rng,
        meter: &mut Meter,
    ) -> Result<()> {
        let Self { graph, order, portfolio, shuffler, .. } = self;
        graph.build(task, meter)?;
        order.clear_for(graph.squares())?;
        let unplayed = tour.iter().cycle().skip(task.opening.len().saturating_sub(1));
        for &at in unplayed.take(graph.squares()) {
            meter.spend(1)?;
            order.push_reserved(graph.mailbox().cell(at));
        }
        shuffler.get()?.shuffle(graph, order, portfolio, rng, meter)
    }
}

fn append(squares: &[Point], path: &mut impl Sink<Point>, meter: &mut Meter) -> Result<()> {
    for squares in squares.chunks(SLICE) {
        meter.spend(squares.len() as u64 / 4)?;
        path.append(squares.iter().copied());
    }
    Ok(())
}
