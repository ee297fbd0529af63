//! Every query as data, and how to put it to the library.

use leapgrid_core::{
    Arrival, Direction, ErrorKind, FieldOptions, Goal, Grid, Journey, PathOptions, Point, Search,
    Step, Wormhole,
};

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Flags {
    pub nearest: bool,
    pub beside: bool,
    pub fewest_turns: bool,
}

/// The start is the round's.
#[derive(Clone, Debug, PartialEq)]
pub enum Question {
    Journey(Point),
    Reachable(Point),
    /// To each of these ends, and back from the first.
    Distances(Vec<Point>),
    Path(Point, Flags),
    PathToAny {
        goals: Vec<Goal>,
        max_cost: u64,
        flags: Flags,
    },
    NearestWormhole,
    Range(u64),
    Moves,
    /// The goals cost nothing.
    Field {
        goals: Vec<Goal>,
        max_cost: u32,
        direction: Direction,
    },
    Flow {
        goals: Vec<Goal>,
        max_cost: u32,
        direction: Direction,
    },
    Route {
        targets: Vec<Point>,
        end: Option<Point>,
    },
}

/// A `Journey`, which only the library can make.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Trip {
    pub distance: u64,
    pub jumps: u64,
    pub entry: Option<Wormhole>,
    pub exit: Option<Wormhole>,
}

/// What a query wrote or returned. Each fills only the parts that it has.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Answer {
    pub steps: Vec<Step>,
    pub arrival: Option<Arrival>,
    pub chosen: usize,
    pub journey: Option<Trip>,
    pub wormhole: Option<Wormhole>,
    pub is_reachable: bool,
    pub costs: Vec<u64>,
    pub field: Vec<u32>,
    /// A flow's directions, or a route's order.
    pub indices: Vec<u32>,
}

pub type Outcome = Result<Answer, ErrorKind>;

/// Ways of asking that must not change the answer, beyond cutting a path short.
#[derive(Clone, Copy, Default)]
pub struct Manner {
    pub resume: bool,
    pub prefix: Option<usize>,
}

pub fn pairs_of(start: Point, ends: &[Point]) -> (Vec<Point>, Vec<Point>) {
    let mut pairs: Vec<_> = ends.iter().map(|&end| (start, end)).collect();
    if let Some(&first) = ends.first() {
        pairs.insert(pairs.len() / 2, (first, start));
    }
    pairs.into_iter().unzip()
}

impl Question {
    pub fn is_path(&self) -> bool {
        matches!(self, Self::Path(..) | Self::PathToAny { .. })
    }

    pub fn can_resume(&self) -> bool {
        self.is_path() || matches!(self, Self::Field { .. } | Self::Flow { .. })
    }

    /// The squares that it names.
    pub fn squares(&self) -> Vec<Point> {
        match self {
            Self::Journey(end) | Self::Reachable(end) | Self::Path(end, _) => vec![*end],
            Self::Distances(ends) => ends.clone(),
            Self::PathToAny { goals, .. }
            | Self::Field { goals, .. }
            | Self::Flow { goals, .. } => goals.iter().map(|goal| goal.at).collect(),
            Self::Route { targets, end } => targets.iter().chain(end).copied().collect(),
            Self::NearestWormhole | Self::Range(_) | Self::Moves => Vec::new(),
        }
    }

    pub fn ask(&self, grid: &Grid, search: &mut Search, start: Point, manner: Manner) -> Outcome {
        let mut answer = Answer::default();
        self.fill(&mut answer, grid, search, start, manner).map_err(|error| error.kind())?;
        Ok(answer)
    }

    fn fill(
        &self,
        answer: &mut Answer,
        grid: &Grid,
        search: &mut Search,
        start: Point,
        Manner { resume, prefix }: Manner,
    ) -> leapgrid_core::Result<()> {
        let Answer { steps, costs, field, indices, .. } = answer;
        let path_options = |Flags { nearest, beside, fewest_turns }| {
            let options = PathOptions::default().prefix(prefix).resume(resume);
            options.nearest(nearest).beside(beside).fewest_turns(fewest_turns)
        };
        let field_options = |max_cost, direction| {
            FieldOptions::default().max_cost(max_cost).direction(direction).resume(resume)
        };
        match *self {
            Self::Journey(end) => {
                let Journey { distance, jumps, entry, exit, .. } =
                    search.journey(grid, start, end)?;
                answer.journey = Some(Trip { distance, jumps, entry, exit });
            }
            Self::Reachable(end) => answer.is_reachable = search.reachable(grid, start, end)?,
            Self::Distances(ref ends) => {
                let (starts, ends) = pairs_of(start, ends);
                search.distances(grid, &starts, &ends, costs)?;
            }
            Self::Path(end, flags) => {
                answer.arrival = Some(search.path(grid, start, end, path_options(flags), steps)?);
            }
            Self::PathToAny { ref goals, max_cost, flags } => {
                let options = path_options(flags);
                answer.chosen = search.path_to_any(grid, start, goals, max_cost, options, steps)?;
            }
            Self::NearestWormhole => {
                let (wormhole, cost) = search.nearest_wormhole(grid, start)?;
                (answer.wormhole, *costs) = (Some(wormhole), vec![cost]);
            }
            Self::Range(max_cost) => search.range(grid, start, max_cost, steps)?,
            Self::Moves => search.moves(grid, start, steps)?,
            Self::Field { max_cost, direction, .. } => {
                let options = field_options(max_cost, direction);
                search.field_with(grid, &self.squares(), options, field)?;
            }
            Self::Flow { ref goals, max_cost, direction } => {
                let options = field_options(max_cost, direction);
                search.flow(grid, goals, options, Some(field), Some(indices))?;
            }
            Self::Route { ref targets, end } => {
                let route = search.route(grid, start, end, targets, indices)?;
                *costs = vec![route.cost, route.lower_bound];
            }
        }
        Ok(())
    }
}
