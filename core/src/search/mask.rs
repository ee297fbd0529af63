//! The cheapest square of a mask. Unless the search gives the way too, a path then leads there as to
//! any other end.

use super::breadth_first::BreadthFirst;
use super::goals::RankedGoal;
use super::range::WindowRange;
use super::target::{Found, Storage};
use super::way_finder::{Flood, Onward};
use super::{Scene, Solver, Step, WayFinder};
use crate::base::{Meter, Point, Result};
use crate::graph::{MoveGraph, Window};
use crate::map::Cell;

/// The most moves of a range that fits a window.
const WINDOW_MOVES: u32 = Window::LONGEST_SIDE / 2 - 1;

#[derive(Default)]
pub(super) struct MaskSearch {
    breadth_first: BreadthFirst,
    window: WindowRange,
    range: Vec<Step>,
    /// The cost and the index of the best square that the flood has met.
    best: Option<(u64, usize)>,
}

/// What a search knows of the best masked square.
pub(super) enum Nearest {
    Square(Point),
    Way(Found),
}

impl Nearest {
    fn way(at: Point, cost: u64, storage: Storage) -> Self {
        Self::Way(Found { goal: RankedGoal { at, cost: 0, rank: 0 }, cost, storage })
    }
}

impl MaskSearch {
    /// The masked square that is cheapest to reach within `max_cost`, the first of a tie in the
    /// order of rows. It may pause.
    pub fn find(
        &mut self,
        scene: &Scene,
        ways: &mut WayFinder,
        start: Point,
        (mask, max_cost): (&[u8], u64),
        meter: &mut Meter,
    ) -> Result<Option<Nearest>> {
        let graph = &scene.graph()?;
        let (start, is_resuming) = (graph.cell(start), meter.take_resumption());
        let Some(plan) = scene.planner().for_mask(graph) else {
            let flood = Flood { max_cost, is_resuming, ..Flood::from(start) };
            return self.find_by_cost(scene, ways, flood, mask, meter);
        };
        scene.record(plan);
        if !is_resuming {
            self.breadth_first.begin(graph, start, meter)?;
        }
        let is_found = self.breadth_first.find(graph, (mask, max_cost), &mut ways.way, meter)?;
        let end = ways.way.points.last().filter(|_| is_found);
        Ok(end.map(|end| Nearest::way(graph.point(end.cell), end.cost, Storage::Way)))
    }

    fn find_by_cost(
        &mut self,
        scene: &Scene,
        ways: &mut WayFinder,
        flood: Flood,
        mask: &[u8],
        meter: &mut Meter,
    ) -> Result<Option<Nearest>> {
        let (graph, Flood { source: start, max_cost, .. }) = (&scene.graph()?, flood);
        if !flood.is_resuming {
            self.best = None;
            if let Some(at) = self.find_close_by(scene, graph, start, (mask, max_cost), meter)? {
                return Ok(Some(Nearest::Square(at)));
            }
        }
        ways.flood(scene, graph, flood, meter, |reached, _| {
            if mask[reached.index] == 0 {
                return Ok(Onward::Everywhere);
            }
            let found = (reached.cost, reached.index);
            self.best = Some(self.best.map_or(found, |best| best.min(found)));
            Ok(Onward::UpTo(reached.cost))
        })?;
        Ok(self.best.map(|(cost, index)| {
            let at = graph.point(graph.cell_at(index as u32));
            match scene.planner().for_flood(graph).solver {
                // These labels cannot show whether a walk ties with a way that jumps.
                Solver::Turns => Nearest::Square(at),
                _ => Nearest::way(at, cost, Storage::Labels),
            }
        }))
    }

    /// Looks in a range a little wider than the nearest masked cell is far, and then in the widest
    /// that fits a window. Those are several times quicker than a flood.
    fn find_close_by(
        &mut self,
        scene: &Scene,
        graph: &MoveGraph,
        start: Cell,
        (mask, max_cost): (&[u8], u64),
        meter: &mut Meter,
    ) -> Result<Option<Point>> {
        let widest = (u64::from(WINDOW_MOVES + 1) * graph.least_move() - 1).min(max_cost);
        let plan = scene.planner().for_range(graph, start, widest);
        if plan.solver != Solver::Window {
            return Ok(None);
        }
        let Some(least) = least_bound(graph, start, mask, meter)?.filter(|&it| it <= widest) else {
            return Ok(None);
        };
        scene.record(plan);
        let likely = least + least / 8 + graph.least_move();
        for cost in [likely, widest].into_iter().skip(usize::from(likely >= widest)) {
            if !self.window.list(graph, (start, cost), &mut self.range, meter)? {
                break;
            }
            let index = |step: &Step| graph.index(graph.cell(step.at));
            let mut rest = self.range.iter();
            if let Some(first) = rest.find(|step| mask[index(step)] != 0) {
                let ties = rest.take_while(|step| step.cost == first.cost);
                let masked = ties.filter(|step| mask[index(step)] != 0).chain([first]);
                return Ok(masked.min_by_key(|step| index(step)).map(|step| step.at));
            }
        }
        Ok(None)
    }
}

/// The least that a walk to a masked cell within the widest window could cost.
fn least_bound(
    graph: &MoveGraph,
    start: Cell,
    mask: &[u8],
    meter: &mut Meter,
) -> Result<Option<u64>> {
    let span =
        |at: u32, size: u32| at.saturating_sub(WINDOW_MOVES)..size.min(at + WINDOW_MOVES + 1);
    let (columns, rows) = (span(start.x, graph.width()), span(start.y, graph.height()));
    meter.spend(rows.len() as u64)?;
    let nearest_in_row = |y: u32| {
        let row = &mask[graph.index(Cell::new(columns.start, y))..][..columns.len()];
        let (left, right) = row.split_at((start.x - columns.start) as usize);
        let is_set = |&byte: &u8| byte != 0;
        let gaps =
            [left.iter().rev().position(is_set).map(|gap| gap + 1), right.iter().position(is_set)];
        let gap = gaps.into_iter().flatten().min()?;
        Some(graph.bound_across(gap as u32, y.abs_diff(start.y)))
    };
    Ok(rows.filter_map(nearest_in_row).min())
}
