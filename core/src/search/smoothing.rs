//! Straight lines across a board: as a whole way, or in place of stretches of one at the same cost.

use super::line::{Line, LineDrawer};
use super::way::{Way, Waypoint, retrace};
use crate::base::{Grow, Meter, Point, Result, push_paced};
use crate::graph::{Features, MoveGraph, PlainSteps};
use crate::map::Cell;
use crate::piece::{Layout, Leap, LineSteps, Metric};

/// Shorter stretches are not worth smoothing.
const SHORTEST_STRETCH: usize = 2;
/// The fewest moves of a long line, and on uneven terrain the most.
const LONG_LINE: usize = 12;
const LONGEST_LEVEL_LINE: usize = 256;
const MAX_HEADINGS: usize = 6;

impl Way {
    /// Takes the straight line, if it is legal and costs no more than `cost`.
    pub fn draw(
        &mut self,
        graph: &MoveGraph,
        metric: Option<&Metric>,
        (start, end): (Cell, Cell),
        cost: u64,
        meter: &mut Meter,
    ) -> Result<bool> {
        let Some(drawer) = LineDrawer::on(graph, metric) else { return Ok(false) };
        let Some(mut line) = line_between(graph, &drawer, start, end) else { return Ok(false) };
        let (first, last) = (Waypoint { cell: start, cost: 0 }, Waypoint { cell: end, cost });
        self.clear();
        self.smoothed = usize::MAX;
        self.points.try_push(first)?;
        let leaps = |_| line.advance(&drawer);
        follow(graph, (first, last), leaps, drawer.work_per_leap(), meter, |point, meter| {
            push_paced(&mut self.points, point, meter)
        })
    }

    /// For a way that took less time to find than smoothing every short stretch would.
    #[cfg(feature = "index")]
    pub fn smooth_only_long_lines(&mut self, graph: &MoveGraph) {
        self.wants_long_lines = graph.keeps_all_moves();
    }

    /// Replaces stretches between jumps by straight lines of the same cost, until the first `wanted`
    /// moves are final. It may pause.
    pub fn smooth(
        &mut self,
        graph: &MoveGraph,
        metric: Option<&Metric>,
        wanted: usize,
        meter: &mut Meter,
    ) -> Result<()> {
        if graph.features().has_any(Features::RIDES) {
            return Ok(());
        }
        let (drawer, steps) = (LineDrawer::on(graph, metric), graph.plain_steps_within_seams());
        let wants_long_lines = self.wants_long_lines;
        let mut smoother = Smoother { graph, drawer, steps, wants_long_lines, meter };
        while self.smoothed < wanted {
            smoother.meter.pause()?;
            let leg = self.landings.partition_point(|&landing| landing <= self.smoothed);
            let first = leg.checked_sub(1).map_or(0, |before| self.landings[before]);
            let end = self.landings.get(leg).copied().unwrap_or(self.points.len());
            self.smoothed += smoother
                .smooth_start(&mut self.points[self.smoothed..end], self.smoothed == first)?;
        }
        Ok(())
    }
}

/// In the cells' coordinates. Its end may lie beyond a seam.
fn line_between(graph: &MoveGraph, drawer: &LineDrawer, start: Cell, end: Cell) -> Option<Line> {
    let (from, (dx, dy)) = (start.window().min, graph.shape().offset(start, end));
    let to = Point::new(from.x + dx, from.y + dy);
    drawer.metric.between(from, to).map(|moves| Line::new(from, to, moves))
}

/// Takes leaps from one waypoint for as long as they are legal and cost no more than the other.
/// Returns whether they led there at its cost. A way that is soonest in turns may have a cheaper line.
#[inline(always)]
fn follow(
    graph: &MoveGraph,
    (mut at, end): (Waypoint, Waypoint),
    mut next_leap: impl FnMut(Cell) -> Option<Leap>,
    work: u64,
    meter: &mut Meter,
    mut visit: impl FnMut(Waypoint, &mut Meter) -> Result<()>,
) -> Result<bool> {
    while let Some(leap) = next_leap(at.cell) {
        meter.spend(work)?;
        let Some((cell, cost)) = graph.follow(at.cell, leap) else { return Ok(false) };
        if at.cost + cost > end.cost || !graph.may_leave(graph.index(at.cell)) {
            return Ok(false);
        }
        at = Waypoint { cell, cost: at.cost + cost };
        visit(at, meter)?;
    }
    Ok(at.cell == end.cell && at.cost == end.cost)
}

/// A stretch's own moves, spread evenly. That makes a line for a piece that has no exact metric.
#[derive(Clone, Copy, Default)]
struct Blend {
    /// A heading, how many moves have it, and how overdue the next of them is.
    parts: [((i32, i32), i64, i64); MAX_HEADINGS],
    moves: i64,
    taken: i64,
}

impl Blend {
    fn of(graph: &MoveGraph, stretch: &[Waypoint]) -> Option<Self> {
        let mut blend = Self { moves: stretch.len() as i64 - 1, ..Self::default() };
        for pair in stretch.windows(2) {
            let (dx, dy) = graph.shape().offset(pair[0].cell, pair[1].cell);
            let heading = graph.heading(pair[0].cell, Leap::new(dx as i8, dy as i8));
            let part = blend.parts.iter_mut().find(|part| part.0 == heading || part.1 == 0)?;
            (part.0, part.1) = (heading, part.1 + 1);
        }
        Some(blend)
    }

    fn next(&mut self, graph: &MoveGraph, from: Cell) -> Option<Leap> {
        self.taken += 1;
        self.parts.iter_mut().for_each(|part| part.2 += part.1);
        let part =
            self.parts.iter_mut().max_by_key(|part| part.2).filter(|_| self.taken <= self.moves)?;
        part.2 -= self.moves;
        Some(graph.piece().layout().leap(graph.point(from), part.0))
    }
}

struct Smoother<'a, 'm> {
    graph: &'a MoveGraph<'a>,
    drawer: Option<LineDrawer<'a>>,
    steps: Option<PlainSteps<'a>>,
    wants_long_lines: bool,
    meter: &'a mut Meter<'m>,
}

/// How the line between a stretch's ends compares with it.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Fit {
    No,
    /// The stretch is that line already.
    Same,
    /// As [`PlainSteps::follow`] found.
    Steps,
    Moves,
}

impl Smoother<'_, '_> {
    /// Straightens as long a first part of a walk as it can, and returns how many points are then
    /// final. The next line starts a little before this one ends, which rounds off needless corners.
    fn smooth_start(&mut self, points: &mut [Waypoint], is_whole_walk: bool) -> Result<usize> {
        if points.len() <= SHORTEST_STRETCH {
            return Ok(points.len());
        } else if self.wants_long_lines {
            return self.smooth_long_start(points);
        }
        let whole = if is_whole_walk { self.fit(points)? } else { Fit::No };
        let (moves, fit) = if whole == Fit::No {
            self.longest_line(points, (1, Fit::Same))?
        } else {
            (points.len() - 1, whole)
        };
        self.redraw(&mut points[..=moves], fit)?;
        Ok(if moves + 1 == points.len() {
            points.len()
        } else {
            (moves - (moves / 4).max(1)).max(1)
        })
    }

    /// The same, but it passes over stretches that are short or change terrain.
    fn smooth_long_start(&mut self, points: &mut [Waypoint]) -> Result<usize> {
        let (graph, mut level) = (self.graph, points.len() - 1);
        if graph.features().has_any(Features::UNEVEN_TERRAIN) {
            let terrain = graph.terrain(points[1].cell);
            let ahead = points[1..].iter().take(LONGEST_LEVEL_LINE);
            level = ahead.take_while(|point| graph.terrain(point.cell) == terrain).count();
            self.meter.spend(1 + level as u64 / 8)?;
        }
        if level < LONG_LINE {
            return Ok(level);
        }
        let (moves, fit) = match self.fit(&points[..=LONG_LINE])? {
            Fit::No => return Ok(LONG_LINE / 2),
            fit => self.longest_line(&points[..=level], (LONG_LINE, fit))?,
        };
        self.redraw(&mut points[..=moves], fit)?;
        Ok(if moves == level { moves } else { moves - moves / 4 })
    }

    /// How many of the first moves a line can replace, given some that it can, by quadrupling and
    /// then halving the guess. It may fall short by an eighth, which the next line takes up.
    fn longest_line(
        &mut self,
        points: &[Waypoint],
        mut fitting: (usize, Fit),
    ) -> Result<(usize, Fit)> {
        let (mut failing, slack) =
            (points.len(), if self.wants_long_lines { LONG_LINE / 2 } else { 0 });
        while fitting.0 + 1 < failing {
            let is_growing = failing == points.len();
            let guess = if is_growing {
                (4 * fitting.0).min(failing - 1)
            } else if failing - fitting.0 <= slack.max(fitting.0 / 8) {
                break;
            } else {
                fitting.0.midpoint(failing)
            };
            match self.fit(&points[..=guess])? {
                Fit::No => failing = guess,
                fit => fitting = (guess, fit),
            }
        }
        Ok(fitting)
    }

    /// A line fits if it has as many moves and costs as little.
    #[inline(always)]
    fn fit(&mut self, points: &[Waypoint]) -> Result<Fit> {
        let (graph, first, last) = (self.graph, points[0], points[points.len() - 1]);
        let (Some(drawer), true) = (&self.drawer, graph.piece().only_steps()) else {
            return match graph.piece().layout() {
                Layout::HexAxial => self.fit_on_axial_hexagons(points),
                _ => self.fit_by_moves(points),
            };
        };
        let ((dx, dy), moves, cost) = (
            graph.shape().offset(first.cell, last.cell),
            points.len() as u64 - 1,
            last.cost - first.cost,
        );
        let (columns, rows, is_king) =
            (dx.unsigned_abs(), dy.unsigned_abs(), matches!(drawer.metric, Metric::King));
        self.meter.spend(1)?;
        let is_even = !graph
            .features()
            .has_any(Features::UNEVEN_TERRAIN | Features::SQUARE_TOLLS | Features::EDGE_TOLLS);
        if drawer.metric.distance(columns, rows) != Some(moves)
            || (is_even && cost != graph.lower_bound(first.cell, last.cell))
        {
            return Ok(Fit::No);
        }
        let zigzags_cost_more = is_even && graph.features().has_any(Features::UNEVEN_MOVE_COSTS);
        let is_along_axis =
            columns.min(rows) == 0 && (zigzags_cost_more || matches!(drawer.metric, Metric::Wazir));
        if is_along_axis || (is_king && columns == rows) {
            return Ok(Fit::Same);
        }
        match drawer.metric {
            Metric::King | Metric::Wazir => self.fit_by_steps(points, (dx, dy)),
            _ => self.fit_by_moves(points),
        }
    }

    /// Their lines are a king's along the diagonal that is a step, and a wazir's along the other.
    fn fit_on_axial_hexagons(&mut self, points: &[Waypoint]) -> Result<Fit> {
        let (graph, first, moves) = (self.graph, points[0].cell, points.len() - 1);
        let offset = graph.shape().offset(first, points[moves].cell);
        self.meter.spend(1)?;
        match Layout::HexAxial.steps(graph.point(first), offset) as usize == moves {
            true => self.fit_by_steps(points, offset),
            false => Ok(Fit::No),
        }
    }

    /// For a stretch with as many moves as the [`LineSteps`] along its offset.
    #[inline]
    fn fit_by_steps(&mut self, points: &[Waypoint], (dx, dy): (i32, i32)) -> Result<Fit> {
        let (first, last, moves) = (points[0], points[points.len() - 1], points.len() as u64 - 1);
        let crosses_seam = first.cell.x.wrapping_add_signed(dx) != last.cell.x
            || first.cell.y.wrapping_add_signed(dy) != last.cell.y;
        let Some(steps) = self.steps.as_ref().filter(|_| !crosses_seam) else {
            return self.fit_by_moves(points);
        };
        self.meter.spend(moves / 4)?;
        let directions = LineSteps::along((dx.into(), dy.into()), moves).directions();
        let price = steps.follow(self.graph.index(first.cell), directions, |_, _| {});
        Ok(if price == Some(last.cost - first.cost) { Fit::Steps } else { Fit::No })
    }

    fn fit_by_moves(&mut self, points: &[Waypoint]) -> Result<Fit> {
        let (graph, ends) = (self.graph, (points[0], points[points.len() - 1]));
        let fits = if let Some(drawer) = &self.drawer {
            let line = line_between(graph, drawer, ends.0.cell, ends.1.cell);
            let Some(mut line) = line.filter(|line| line.moves_left == points.len() as u64 - 1)
            else {
                return Ok(Fit::No);
            };
            follow(
                graph,
                ends,
                |_| line.advance(drawer),
                drawer.work_per_leap(),
                self.meter,
                |_, _| Ok(()),
            )?
        } else {
            self.meter.spend(points.len() as u64)?;
            let Some(mut blend) = Blend::of(graph, points) else { return Ok(Fit::No) };
            follow(graph, ends, |from| blend.next(graph, from), 2, self.meter, |_, _| Ok(()))?
        };
        Ok(if fits { Fit::Moves } else { Fit::No })
    }

    fn redraw(&mut self, points: &mut [Waypoint], fit: Fit) -> Result<()> {
        match (fit, &self.steps) {
            (Fit::No | Fit::Same, _) => Ok(()),
            (Fit::Steps, Some(steps)) => {
                let moves = points.len() - 1;
                let (dx, dy) = self.graph.shape().offset(points[0].cell, points[moves].cell);
                let directions =
                    LineSteps::along((dx.into(), dy.into()), moves as u64).directions();
                retrace(self.graph, steps, points, directions);
                self.meter.spend(moves as u64 / 4)
            }
            _ => self.redraw_by_moves(points),
        }
    }

    fn redraw_by_moves(&mut self, points: &mut [Waypoint]) -> Result<()> {
        let (graph, ends) = (self.graph, (points[0], points[points.len() - 1]));
        let mut blend = self.drawer.is_none().then(|| Blend::of(graph, points)).flatten();
        let mut places = points[1..].iter_mut();
        let place = |point, _: &mut Meter| {
            *places.next().expect("the line has as many moves") = point;
            Ok(())
        };
        if let Some(drawer) = &self.drawer {
            let mut line = line_between(graph, drawer, ends.0.cell, ends.1.cell).expect("it fits");
            follow(
                graph,
                ends,
                |_| line.advance(drawer),
                drawer.work_per_leap(),
                self.meter,
                place,
            )?;
        } else {
            follow(graph, ends, |from| blend.as_mut()?.next(graph, from), 3, self.meter, place)?;
        }
        Ok(())
    }
}
