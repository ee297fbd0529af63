//! A walk as short as the metric says that stays inside a rectangle, found without taking it all.
//!
//! Beside one edge a [`Line`] is never stuck, because the moves of a shortest walk can come in any
//! order and one of them does not cross that edge. Only corners can trap it. So where an end is
//! near one, the first and the last few moves are found by backtracking, and a line joins them.

use crate::base::{Grow, HashSet, Meter, Point, Result};
use crate::search::line::{Line, LineDrawer};

#[derive(Default)]
pub(in crate::search) struct Walk {
    head: Stretch,
    /// Runs backwards from the end.
    tail: Stretch,
}

impl Walk {
    /// Whether planning is sound on a bounded board, and quicker there than a search.
    pub fn suits(drawer: &LineDrawer, line: &Line) -> bool {
        let is_roomy = drawer.extent.width().min(drawer.extent.height())
            >= 2 * u64::from(drawer.piece.reach());
        is_roomy
            && (line.moves_left > 2 * moves_to_get_clear(drawer) || !is_near_corner(drawer, line))
    }

    /// Plans the walk along a new line, and says whether there is one.
    pub fn plan(&mut self, drawer: &LineDrawer, line: Line, meter: &mut Meter) -> Result<bool> {
        let Self { head, tail } = self;
        let clear = if is_near_corner(drawer, &line) { moves_to_get_clear(drawer) } else { 0 };
        let tail_moves = clear.min(line.moves_left);
        let head_moves = clear.min(line.moves_left - tail_moves);
        let mut has_tail = |from: &Line, meter: &mut Meter| {
            let backward = Line::new(from.end, from.at, from.moves_left);
            tail.find(drawer, backward, tail_moves, &mut |_, _| Ok(true), meter)
        };
        // Looking at the tail alone first spares trying it for every head when it is hopeless.
        Ok((head_moves == 0 || has_tail(&line, meter)?)
            && head.find(drawer, line, head_moves, &mut has_tail, meter)?)
    }

    /// The squares of the planned walk, start left out.
    pub fn squares<'a>(&'a self, drawer: &'a LineDrawer) -> impl Iterator<Item = Point> + 'a {
        let (head, tail) = (&self.head.lines, &self.tail.lines);
        let (from, to) = (head[head.len() - 1], tail[tail.len() - 1]);
        let mut middle = Line::new(from.at, to.at, to.moves_left);
        let middle = std::iter::from_fn(move || middle.advance(drawer).map(|_| middle.at));
        let square = |line: &Line| line.at;
        head[1..].iter().map(square).chain(middle).chain(tail.iter().rev().skip(1).map(square))
    }
}

/// Few moves of a shortest walk make less than full progress, so this many get out of a corner.
fn moves_to_get_clear(drawer: &LineDrawer) -> u64 {
    2 * drawer.metric.slack() + 8
}

fn is_near_corner(drawer: &LineDrawer, line: &Line) -> bool {
    let near = moves_to_get_clear(drawer) as u32 * drawer.piece.reach();
    let is_near = |at: Point| {
        let (low, high) = (at.gap(drawer.extent.min), at.gap(drawer.extent.max));
        low.0.min(high.0) < near && low.1.min(high.1) < near
    };
    !drawer.metric.ignores_edges() && (is_near(line.at) || is_near(line.end))
}

/// The first moves along a line.
#[derive(Default)]
struct Stretch {
    /// The line before the first move and after each.
    lines: Vec<Line>,
    dead_ends: HashSet<Point>,
}

impl Stretch {
    /// Searches depth first for so many moves that end somewhere acceptable.
    fn find(
        &mut self,
        drawer: &LineDrawer,
        line: Line,
        moves: u64,
        accept: &mut dyn FnMut(&Line, &mut Meter) -> Result<bool>,
        meter: &mut Meter,
    ) -> Result<bool> {
        self.dead_ends.clear();
        self.lines.clear();
        self.lines.try_push(line)?;
        while let Some(mut line) = self.lines.last().copied() {
            meter.spend(drawer.work_per_leap())?;
            if self.lines.len() as u64 > moves {
                if accept(&line, meter)? {
                    return Ok(true);
                }
            } else if line.advance_avoiding(drawer, |at| self.dead_ends.contains(at)).is_some() {
                self.lines.try_push(line)?;
                continue;
            }
            self.dead_ends.insert(line.at, (), meter)?;
            self.lines.pop();
        }
        Ok(false)
    }
}
