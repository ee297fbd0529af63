//! Straight lines across a board: as a whole way, or in place of stretches of one at the same cost.

use super::line::{Line, LineDrawer};
use super::way::{Way, Waypoint};
use crate::base::{Grow, Meter, Point, Result, push_paced};
use crate::graph::{Features, MoveGraph};
use crate::map::Cell;
use crate::piece::{Leap, Metric};

/// Shorter stretches are not worth smoothing.
const SHORTEST_STRETCH: usize = 2;
const MOST_HEADINGS: usize = 6;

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
        self.is_smooth = true;
        self.points.try_push(first)?;
        let leaps = |_| line.advance(&drawer);
        follow(graph, (first, last), leaps, drawer.step_units(), meter, |point, meter| {
            push_paced(&mut self.points, point, meter)
        })
    }

    /// Replaces stretches between jumps by straight lines of the same cost.
    pub fn smooth(
        &mut self,
        graph: &MoveGraph,
        metric: Option<&Metric>,
        meter: &mut Meter,
    ) -> Result<()> {
        if std::mem::replace(&mut self.is_smooth, true) || graph.features().has_any(Features::RIDES)
        {
            return Ok(());
        }
        let (mut smoother, mut first) =
            (Smoother { graph, drawer: LineDrawer::on(graph, metric), meter }, 0);
        for &landing in self.landings.iter().chain([&self.points.len()]) {
            smoother.smooth(&mut self.points[first..landing])?;
            first = landing;
        }
        Ok(())
    }
}

/// In the cells' coordinates. Its end may lie beyond a seam.
#[inline]
fn line_between(graph: &MoveGraph, drawer: &LineDrawer, start: Cell, end: Cell) -> Option<Line> {
    let (from, (dx, dy)) = (start.window().min, graph.shape().offset(start, end));
    let to = Point::new(from.x + dx, from.y + dy);
    drawer.metric.between(from, to).map(|moves| Line::new(from, to, moves))
}

/// Takes leaps from one waypoint for as long as they are legal and cost no more than the other.
/// Returns whether they led there.
#[inline(always)]
fn follow(
    graph: &MoveGraph,
    (mut at, end): (Waypoint, Waypoint),
    mut next_leap: impl FnMut(Cell) -> Option<Leap>,
    units: u64,
    meter: &mut Meter,
    mut visit: impl FnMut(Waypoint, &mut Meter) -> Result<()>,
) -> Result<bool> {
    while let Some(leap) = next_leap(at.cell) {
        meter.spend(units)?;
        let Some((cell, cost)) = graph.follow(at.cell, leap) else { return Ok(false) };
        if at.cost + cost > end.cost || !graph.may_leave(graph.index(at.cell)) {
            return Ok(false);
        }
        at = Waypoint { cell, cost: at.cost + cost };
        visit(at, meter)?;
    }
    Ok(at.cell == end.cell)
}

/// A stretch's own moves, spread evenly. That makes a line for a piece that has no exact metric.
#[derive(Clone, Copy, Default)]
struct Blend {
    /// A heading, how many moves have it, and how overdue the next of them is.
    parts: [((i32, i32), i64, i64); MOST_HEADINGS],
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
    meter: &'a mut Meter<'m>,
}

impl Smoother<'_, '_> {
    /// Each line starts a little before the last one ended, which rounds off needless corners.
    fn smooth(&mut self, mut points: &mut [Waypoint]) -> Result<()> {
        if self.fits(points)? {
            return self.redraw(points);
        }
        while points.len() > SHORTEST_STRETCH {
            let moves = self.longest_line(points)?;
            if moves >= SHORTEST_STRETCH {
                self.redraw(&mut points[..=moves])?;
            }
            let overlap = if moves + 1 == points.len() { 0 } else { (moves / 4).max(1) };
            points = &mut points[(moves - overlap).max(1)..];
        }
        Ok(())
    }

    /// How many of the first moves a line can replace, by quadrupling and then halving the guess.
    fn longest_line(&mut self, points: &[Waypoint]) -> Result<usize> {
        let (mut fitting, mut failing) = (1, points.len());
        while fitting + 1 < failing {
            let is_growing = failing == points.len();
            let guess =
                if is_growing { (4 * fitting).min(failing - 1) } else { fitting.midpoint(failing) };
            if self.fits(&points[..=guess])? { fitting = guess } else { failing = guess }
        }
        Ok(fitting)
    }

    /// Whether the line between a stretch's ends has as many moves and costs as little.
    fn fits(&mut self, points: &[Waypoint]) -> Result<bool> {
        let (graph, ends) = (self.graph, (points[0], points[points.len() - 1]));
        let Some(drawer) = &self.drawer else {
            self.meter.spend(points.len() as u64)?;
            let Some(mut blend) = Blend::of(graph, points) else { return Ok(false) };
            return follow(
                graph,
                ends,
                |from| blend.next(graph, from),
                2,
                self.meter,
                |_, _| Ok(()),
            );
        };
        let line = line_between(graph, drawer, ends.0.cell, ends.1.cell);
        let Some(mut line) = line.filter(|line| line.moves_left == points.len() as u64 - 1) else {
            return Ok(false);
        };
        if matches!(drawer.metric, Metric::King) && graph.has_plain_steps() {
            // Most of the work of smoothing a king's path, in a loop of a few instructions.
            self.meter.spend(1 + line.moves_left / 8)?;
            return Ok(graph.are_steps_legal(
                ends.0.cell,
                (0..line.moves_left).map(|_| line.king.direction()),
            ));
        }
        follow(
            graph,
            ends,
            |_| line.advance(drawer),
            drawer.step_units(),
            self.meter,
            |_, _| Ok(()),
        )
    }

    /// The line fits.
    fn redraw(&mut self, points: &mut [Waypoint]) -> Result<()> {
        let (graph, ends) = (self.graph, (points[0], points[points.len() - 1]));
        let blend = self.drawer.is_none().then(|| Blend::of(graph, points)).flatten();
        let mut places = points[1..].iter_mut();
        let place = |point, _: &mut Meter| {
            *places.next().expect("the line has as many moves") = point;
            Ok(())
        };
        match (&self.drawer, blend) {
            (Some(drawer), _) => {
                let mut line =
                    line_between(graph, drawer, ends.0.cell, ends.1.cell).expect("it fits");
                follow(
                    graph,
                    ends,
                    |_| line.advance(drawer),
                    drawer.step_units(),
                    self.meter,
                    place,
                )
            }
            (None, mut blend) => {
                follow(graph, ends, |from| blend.as_mut()?.next(graph, from), 3, self.meter, place)
            }
        }
        .map(|_| ())
    }
}
