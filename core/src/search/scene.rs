//! All that one query about ways reads: the grid, the marks and the settings.

use super::{Plan, Planner, START_ON_WALL};
use crate::base::{Meter, Pace, Point, Result};
use crate::graph::{Features, Marks, MoveGraph, MovementPoints, Overlay};
use crate::mover::GridView;
use crate::piece::Metric;
use std::cell::Cell;

/// The settings of a search that bear on ways.
#[derive(Clone, Copy, Default)]
pub(crate) struct Settings<'a> {
    pub planner: Planner,
    pub movement_points: Option<MovementPoints>,
    /// Where to leave the last plan that was run, for tests.
    pub last_plan: Option<&'a Cell<Option<Plan>>>,
}

impl Settings<'_> {
    /// The rules in force before any marks.
    fn features(&self, grid: GridView) -> Features {
        grid.features().with(Features::MOVEMENT_POINTS, self.movement_points.is_some())
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Scene<'a> {
    pub grid: GridView<'a>,
    /// The rules in force, those of the marks and the movement points included.
    pub features: Features,
    settings: Settings<'a>,
    /// `None` if the board has no marks or blockers.
    marks: Option<&'a Overlay>,
    /// The square whose marks are lifted.
    start: Option<Point>,
    is_open: bool,
    /// Made once, since that takes as long as a short path. Open ground seldom needs it.
    graph: Option<MoveGraph<'a>>,
}

impl<'a> Scene<'a> {
    /// For a query that heads from a start for some goals.
    pub fn for_way(
        grid: GridView<'a>,
        marks: &'a mut Marks,
        start: Point,
        settings: Settings<'a>,
        meter: &mut Meter,
    ) -> Result<Self> {
        let with_scan_lines =
            !marks.is_empty() && settings.planner.uses_jump_points(grid, settings.features(grid));
        Self::new(grid, marks, Some(start), with_scan_lines, settings, meter)
    }

    /// For a query that spreads in all directions: from a start, or with `None` from goals.
    pub fn for_spread(
        grid: GridView<'a>,
        marks: &'a mut Marks,
        start: Option<Point>,
        settings: Settings<'a>,
        meter: &mut Meter,
    ) -> Result<Self> {
        Self::new(grid, marks, start, false, settings, meter)
    }

    #[inline(always)]
    fn new(
        grid: GridView<'a>,
        marks: &'a mut Marks,
        start: Option<Point>,
        with_scan_lines: bool,
        settings: Settings<'a>,
        meter: &mut Meter,
    ) -> Result<Self> {
        let start = start.filter(|&at| grid.extent().contains(at));
        let marks = grid.overlay(marks, start, with_scan_lines, meter)?;
        let features = settings.features(grid) | marks.map_or(Features::NONE, Overlay::features);
        let is_open = settings.planner.is_open(grid, features);
        meter.set_pace(if is_open { Pace::OPEN_GROUND } else { Pace::SEARCH });
        let mut scene = Self { grid, features, settings, marks, start, is_open, graph: None };
        if !is_open {
            scene.graph = scene.make_graph().ok();
        }
        Ok(scene)
    }

    pub fn planner(&self) -> Planner {
        self.settings.planner
    }

    /// Whether the metric gives every walk's cost, so that no square has to be searched.
    pub fn is_open(&self) -> bool {
        self.is_open
    }

    /// The metric, if it gives every journey's cost: the ground is open and has no wormholes.
    pub fn open_metric(&self) -> Option<&'a Metric> {
        (self.is_open && !self.features.has_any(Features::WORMHOLES)).then(|| self.grid.metric())
    }

    /// Refuses a board that cannot be searched cell by cell.
    #[inline]
    pub fn graph(&self) -> Result<MoveGraph<'a>> {
        self.graph.map_or_else(|| self.make_graph(), Ok)
    }

    fn make_graph(&self) -> Result<MoveGraph<'a>> {
        let graph = self.grid.bare_graph()?.with_marks(self.marks);
        let graph = graph.with_movement_points(self.settings.movement_points);
        Ok(self.start.map_or(graph, |start| graph.sparing(start)))
    }

    /// Refuses a start that is off the board or on a wall.
    pub fn check_start(&self, start: Point) -> Result<()> {
        self.grid.check_on_board(start)?;
        if !self.is_open {
            let graph = self.graph()?;
            if graph.is_wall(graph.cell(start)) {
                return Err(START_ON_WALL);
            }
        }
        Ok(())
    }

    /// Notes the plan that is being run. No solver reads this.
    pub fn record(&self, plan: Plan) {
        self.settings.last_plan.inspect(|last| last.set(Some(plan)));
    }
}
