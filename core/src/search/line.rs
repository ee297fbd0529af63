//! A shortest walk on open ground that hugs the straight line, one leap at a time.
//!
//! Of the leaps that bring the end one move nearer, it takes the one that lands closest to the
//! line, then the one that goes furthest along it, then the first.

use crate::base::{Point, Rect, ones};
use crate::graph::{Features, MoveGraph};
use crate::mover::GridView;
use crate::piece::{COMPASS, Leap, LineSteps, Metric, Piece, knight_leaps_towards};

/// What a line is drawn with.
#[derive(Clone, Copy)]
pub(super) struct LineDrawer<'a> {
    pub piece: &'a Piece,
    pub metric: &'a Metric,
    pub extent: Rect,
}

impl<'a> LineDrawer<'a> {
    pub fn of(grid: GridView<'a>) -> Self {
        Self { piece: grid.piece(), metric: grid.metric(), extent: grid.extent() }
    }

    /// For lines in a board's cells, which may run on past a seam. `None` unless the fewest moves
    /// on open ground are the cheapest, and the metric counts them.
    pub fn on(graph: &MoveGraph<'a>, metric: Option<&'a Metric>) -> Option<Self> {
        use Features as F;
        let (piece, features, wrap) = (graph.piece(), graph.features(), graph.wrap());
        let is_exact = !features.has_any(F::ASYMMETRIC_MOVES | F::RIDES | F::HEXAGONS)
            && (!features.has_any(F::UNEVEN_MOVE_COSTS) || piece.is_king_like());
        let beyond = (u32::from(wrap.x) << 29, u32::from(wrap.y) << 29);
        let extent = graph.shape().whole().window().grown(beyond, beyond);
        metric.filter(|_| is_exact).map(|metric| Self { piece, metric, extent })
    }

    /// The work of choosing one leap.
    pub fn work_per_leap(&self) -> u64 {
        match self.metric {
            Metric::King | Metric::Wazir => 1,
            _ => self.piece.leaps().len() as u64 / 2,
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Line {
    pub at: Point,
    pub end: Point,
    pub moves_left: u64,
    heading: (i64, i64),
    /// The signed distance from the line, times the line's length.
    drift: i64,
    steps: LineSteps,
}

impl Line {
    /// `moves` is the metric's distance between the two.
    pub fn new(start: Point, end: Point, moves: u64) -> Self {
        let along = |from: i32, to: i32| i64::from(to) - i64::from(from);
        let heading = (along(start.x, end.x), along(start.y, end.y));
        Self {
            at: start,
            end,
            moves_left: moves,
            heading,
            drift: 0,
            steps: LineSteps::along(heading, moves),
        }
    }

    /// Takes the next leap. `None` at the end, or in a corner that every such leap would leave.
    #[inline(always)]
    pub fn advance(&mut self, drawer: &LineDrawer) -> Option<Leap> {
        if self.moves_left == 0 {
            return None;
        }
        match drawer.metric {
            Metric::King | Metric::Wazir => {
                let leap = COMPASS[self.steps.direction() % 8];
                Some(self.take(leap))
            }
            _ => self.advance_avoiding(drawer, |_| false),
        }
    }

    pub fn advance_avoiding(
        &mut self,
        drawer: &LineDrawer,
        avoid: impl Fn(Point) -> bool,
    ) -> Option<Leap> {
        let leaps = drawer.piece.leaps();
        let mut best: Option<((i64, i64), Leap)> = None;
        let (likely, is_sure) = self.likely_leaps(drawer);
        for leap in ones(likely).map(|nth| leaps[nth]) {
            let along = i64::from(leap.dx) * self.heading.0 + i64::from(leap.dy) * self.heading.1;
            let rank = (self.drift_after(leap).abs(), -along);
            if best.is_none_or(|(best, _)| rank < best)
                && let Some(x) = self.at.x.checked_add(leap.dx.into())
                && let Some(y) = self.at.y.checked_add(leap.dy.into())
                && drawer.extent.contains(Point::new(x, y))
                && (is_sure
                    || drawer.metric.between(Point::new(x, y), self.end)
                        == Some(self.moves_left - 1))
                && !avoid(Point::new(x, y))
            {
                best = Some((rank, leap));
            }
        }
        best.map(|(_, leap)| self.take(leap))
    }

    /// The set of the leaps that may bring the end one move nearer, and whether all of them do.
    #[inline(always)]
    fn likely_leaps(&self, drawer: &LineDrawer) -> (u64, bool) {
        let leaps = drawer.piece.leaps();
        match (drawer.metric, leaps.try_into()) {
            (Metric::Knight, Ok(leaps)) if self.moves_left < 1 << 28 => {
                let offset = (self.end.x - self.at.x, self.end.y - self.at.y);
                (knight_leaps_towards(leaps, offset, self.moves_left as u32).into(), true)
            }
            _ => (u64::MAX >> (64 - leaps.len()), false),
        }
    }

    fn drift_after(&self, leap: Leap) -> i64 {
        self.drift + i64::from(leap.dx) * self.heading.1 - i64::from(leap.dy) * self.heading.0
    }

    #[inline(always)]
    fn take(&mut self, leap: Leap) -> Leap {
        self.drift = self.drift_after(leap);
        self.at = Point::new(self.at.x + i32::from(leap.dx), self.at.y + i32::from(leap.dy));
        self.moves_left -= 1;
        leap
    }
}
