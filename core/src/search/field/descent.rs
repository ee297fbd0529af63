//! The directions of a field on even ground: from each cell, to a neighbour that costs one step less.

use crate::base::limits::FIELD_NO_WAY;
use crate::base::{Meter, Result};
use crate::graph::{Features, MoveGraph};
use crate::map::{Block, Cell};
use crate::piece::COMPASS;
use fearless_simd::{Level, dispatch};
use std::hint::select_unpredictable;

/// Later ones are preferred, so that a crowd walks straight where it can.
const ORDER: [usize; 8] = [7, 5, 3, 1, 6, 4, 2, 0];
const RUN: usize = 128;

/// `next` holds `FIELD_NO_WAY` for every square. The piece only steps, each step costs the same and
/// can be undone, and every goal costs `at_goals`.
pub(super) fn write(
    level: Level,
    graph: &MoveGraph,
    costs: &[u32],
    at_goals: u32,
    next: &mut [u32],
    meter: &mut Meter,
) -> Result<()> {
    let (shape, field) =
        (graph.shape(), Field { graph, costs, at_goals, step: graph.least_move() as u32 });
    for y in 1..shape.height.saturating_sub(1) {
        for x in (1..shape.width - 1).step_by(RUN) {
            let (first, length) =
                (shape.index(Cell::new(x, y)), RUN.min((shape.width - 1 - x) as usize));
            meter.spend(1 + length as u64 / 32)?;
            dispatch!(level, _ => field.descend_inside(first, &mut next[first..][..length]));
        }
    }
    let (width, height) = (shape.width, shape.height);
    let rows = [0, height - 1].map(|y| Block { x: 0..width, y: y..y + 1 });
    let columns = [0, width - 1].map(|x| Block { x: x..x + 1, y: 0..height });
    let marked = graph.marked_cells().filter(|_| graph.features().has_any(Features::OBSTACLES));
    let near_marks = marked.flat_map(|cell| shape.cells(cell.window().widened(1)));
    rows.into_iter().chain(columns).flat_map(Block::cells).chain(near_marks).try_for_each(|cell| {
        next[shape.index(cell)] = field.descend(cell);
        meter.spend(2)
    })
}

struct Field<'a> {
    graph: &'a MoveGraph<'a>,
    costs: &'a [u32],
    at_goals: u32,
    step: u32,
}

impl Field<'_> {
    /// For one cell, under all the rules.
    fn descend(&self, cell: Cell) -> u32 {
        let (graph, cost) = (self.graph, self.costs[self.graph.index(cell)]);
        if cost == FIELD_NO_WAY || cost == self.at_goals {
            return if cost == FIELD_NO_WAY { FIELD_NO_WAY } else { graph.index(cell) as u32 };
        }
        let lower = ORDER
            .into_iter()
            .rev()
            .filter(|it| graph.piece().directions() >> it & 1 != 0)
            .find_map(|direction| {
                let to = graph
                    .shape()
                    .neighbour(cell, direction)
                    .filter(|&to| self.costs[graph.index(to)] == cost - self.step)?;
                let may_go_on = cost - self.step == self.at_goals || graph.may_pass(to);
                (may_go_on && graph.clears_corner(cell, COMPASS[direction])).then_some(to)
            });
        graph.index(lower.expect("its cost came from somewhere")) as u32
    }

    /// The same in vector lanes, marks aside, for a run of cells away from the board's edges.
    #[inline(always)]
    fn descend_inside(&self, first: usize, next: &mut [u32]) {
        let (graph, own) = (self.graph, &self.costs[first..][..next.len()]);
        if own.iter().fold(FIELD_NO_WAY, |all, cost| all & cost) == FIELD_NO_WAY {
            return;
        }
        let (everywhere, step) = ([u8::MAX; RUN], self.step);
        let legal_steps = graph.legal_steps().get(first..).unwrap_or(&everywhere);
        for direction in ORDER.into_iter().filter(|it| graph.piece().directions() >> it & 1 != 0) {
            let (beside, bit) =
                (graph.shape().index_after(first, COMPASS[direction]), 1 << direction);
            let cells =
                next.iter_mut().zip(own).zip(&self.costs[beside..]).zip(legal_steps).enumerate();
            for (nth, (((next, &cost), &lower), &legal)) in cells {
                let fits = (lower.wrapping_add(step) == cost) & (u32::from(legal) & bit != 0);
                *next = select_unpredictable(fits, (beside as u32).wrapping_add(nth as u32), *next);
            }
        }
        for (nth, (next, &cost)) in next.iter_mut().zip(own).enumerate() {
            let onward = select_unpredictable(
                cost == self.at_goals,
                (first as u32).wrapping_add(nth as u32),
                *next,
            );
            *next = select_unpredictable(cost == FIELD_NO_WAY, FIELD_NO_WAY, onward);
        }
    }
}
