//! Meets a few clues on a large board by changing a tour at random.
//!
//! The tour [backbites](crate::tour::backbite) until the next clue happens to be in its place. The
//! part up to there is then kept, and the rest goes on. If it makes no headway, it starts over.

use super::reading::Clues;
use crate::base::{Grow, Meter, Point, Result, Rng};
use crate::tour::backbite::{Path, backbite_cost};
use crate::tour::graph::{Cell, Graph};

/// Each clue takes about as many backbites as there are squares times clues.
const MAX_CLUES: usize = 64;
/// A backbite cannot be cancelled, and takes time for every square.
const MAX_TOUR_LENGTH: u32 = 1 << 18;
/// The backbites for each square, and for each four clues, after which a kept part is given up.
const PATIENCE: u64 = 16;

/// What the clues ask of a square. Both count from 1, and 0 asks nothing.
#[derive(Clone, Copy, Debug, Default)]
struct Demand {
    number: u32,
    waypoint: u32,
}

/// The beginning of the tour, which meets every clue on it.
#[derive(Clone, Copy, Debug, Default)]
struct Kept {
    squares: usize,
    waypoints: u32,
}

#[derive(Debug, Default)]
pub(super) struct BackbiteSearch {
    /// The tour; empty until it is given one.
    cells: Vec<Cell>,
    places: Vec<u32>,
    demands: Vec<Demand>,
    /// Whether each place of the tour has a clue.
    is_given: Vec<bool>,
    kept: Kept,
    /// The backbites since more was kept.
    idle: u64,
}

impl BackbiteSearch {
    pub fn can_take(clues: &Clues) -> bool {
        !clues.are_only_ends()
            && clues.numbered.len() + clues.waypoints.len() <= clues.prefix() + MAX_CLUES
            && (3..=MAX_TOUR_LENGTH).contains(&clues.length())
    }

    /// The graph must be of the whole board, and the tour must begin as the clues say.
    pub fn begin(
        &mut self,
        graph: &Graph,
        clues: &Clues,
        tour: &[Point],
        meter: &mut Meter,
    ) -> Result<()> {
        let cell = |at: Point| graph.mailbox().cell(at);
        meter.spend(tour.len() as u64)?;
        self.cells.clear();
        self.cells.try_extend(tour.iter().map(|&at| cell(at)))?;
        meter.grow(&mut self.places, graph.cell_count(), 0)?;
        meter.refill(&mut self.demands, graph.cell_count(), Demand::default())?;
        meter.refill(&mut self.is_given, tour.len(), false)?;
        for clue in &clues.numbered {
            self.demands[cell(clue.at) as usize].number = clue.visit;
            self.is_given[clue.visit as usize - 1] = true;
        }
        for (&at, nth) in clues.waypoints.iter().zip(1..) {
            self.demands[cell(at) as usize].waypoint = nth;
        }
        (self.kept, self.idle) = (Kept { squares: clues.prefix(), waypoints: 0 }, 0);
        Ok(())
    }

    /// Carries on until the deadline. Says whether it has put a tour that meets the clues in
    /// `tour`.
    pub fn walk(
        &mut self,
        graph: &Graph,
        clues: &Clues,
        deadline: u64,
        tour: &mut [Point],
        rng: &mut Rng,
        meter: &mut Meter,
    ) -> Result<bool> {
        let Self { cells, places, demands, is_given, kept, idle } = self;
        let (length, cost) = (cells.len(), backbite_cost(cells));
        let inner_clues = clues.numbered.len() - clues.prefix() + clues.waypoints.len();
        let patience = PATIENCE * (length * inner_clues.div_ceil(4)) as u64;
        let mut path = Path::new(graph, cells, places, None);
        while meter.spent() < deadline {
            meter.spend(1)?;
            *idle += 1;
            if *idle == patience {
                *kept = Kept { squares: clues.prefix(), waypoints: 0 };
            }
            if kept.squares == 0 && rng.below(8) == 0 {
                path.reverse_from(0);
            } else if let Some(pivot) =
                path.pick_pivot(rng).filter(|&pivot| pivot + 1 >= kept.squares)
            {
                path.backbite(pivot);
            } else {
                continue;
            }
            meter.spend(2 * cost)?;
            // What was given up must be mixed well, or it would be kept again.
            if (patience..patience + length as u64).contains(idle) {
                continue;
            }
            let (before, cells) = (kept.squares, path.cells());
            let meets_all = advance(kept, cells, demands, is_given, clues.waypoints.len());
            if kept.squares > before || *idle > patience {
                *idle = 0;
            }
            if meets_all
                && (!graph.ends().is_cycle() || graph.are_neighbours(cells[0], cells[length - 1]))
            {
                tour.iter_mut().zip(cells).for_each(|(at, &cell)| *at = graph.point(cell));
                *idle = patience - 1;
                return Ok(true);
            }
        }
        Ok(false)
    }
}

/// Keeps more of the tour if it can, and says whether it meets every clue. A waypoint that comes
/// late is not kept, for it would leave the others too little room.
fn advance(
    kept: &mut Kept,
    cells: &[Cell],
    demands: &[Demand],
    is_given: &[bool],
    waypoints: usize,
) -> bool {
    let mut met = kept.waypoints;
    for (place, &cell) in cells.iter().enumerate().skip(kept.squares) {
        let Demand { number, waypoint } = demands[cell as usize];
        if number == 0 && waypoint == 0 && !is_given[place] {
            continue;
        }
        let is_numbered = number != 0 || is_given[place];
        if is_numbered && number as usize != place + 1 || waypoint != 0 && waypoint != met + 1 {
            return false;
        }
        met += u32::from(waypoint != 0);
        if is_numbered
            || place as u64 * (waypoints as u64 + 1) <= cells.len() as u64 * u64::from(met)
        {
            *kept = Kept { squares: place + 1, waypoints: met };
        }
    }
    true
}
