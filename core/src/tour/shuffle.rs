//! Mixes a tour, so that any of them is about as likely as any other.
//!
//! The one move is the [backbite](super::backbite), which mixes a path with a free end. Fixed ends
//! and cycles are mixed by excursions: the cycle is cut anywhere, and one end backbites until it
//! meets the other again.
//!
//! A reversal takes time for the whole tour, so a large one is first replaced by a random cover,
//! merged.

use super::backbite::{Path, backbite_cost};
use super::graph::{Cell, Ends, Graph};
use super::portfolio::Portfolio;
use crate::base::{Grow, Lazy, Meter, Result, Rng, paced};

/// Backbites alone mix a tour of up to so many squares.
const SMALL: usize = 200;
const BACKBITES_PER_SQUARE: u64 = 48;
/// The most work on backbites of each of the two kinds, which is what limits them on a large tour.
const BACKBITE_EFFORT: u64 = 1 << 17;
/// The random covers to try, and the work on merging each: so many steps, and more for each square.
const COVERS: usize = 3;
const MERGING_EFFORT: u64 = 1 << 18;
const MERGING_EFFORT_PER_SQUARE: u64 = 40;

#[derive(Debug, Default)]
pub(super) struct Shuffler {
    /// The tour while it is being changed.
    trial: Vec<Cell>,
    places: Vec<u32>,
}

impl Shuffler {
    /// `order` is a tour of the graph, before and after.
    pub fn shuffle(
        &mut self,
        graph: &mut Graph,
        order: &mut [Cell],
        portfolio: &mut Lazy<Portfolio>,
        rng: &mut Rng,
        meter: &mut Meter,
    ) -> Result<()> {
        if order.len() > SMALL {
            self.replace_at_random(graph, order, portfolio.get()?, rng, meter)?;
        }
        let squares = order.len() as u64;
        let backbites =
            (BACKBITES_PER_SQUARE * squares).min(BACKBITE_EFFORT / backbite_cost(order));
        if squares > 2 && backbites >= squares.isqrt() {
            meter.grow(&mut self.places, graph.cell_count(), 0)?;
            self.move_free_ends(graph, order, backbites, rng, meter)?;
            self.make_excursions(graph, order, backbites, rng, meter)?;
        }
        turn_at_random(graph.ends(), order, rng, meter)
    }

    /// Keeps the tour as it is if no cover can be merged in time.
    fn replace_at_random(
        &mut self,
        graph: &mut Graph,
        order: &mut [Cell],
        portfolio: &mut Portfolio,
        rng: &mut Rng,
        meter: &mut Meter,
    ) -> Result<()> {
        let ends = graph.ends();
        let work = MERGING_EFFORT + MERGING_EFFORT_PER_SQUARE * order.len() as u64;
        for attempt in 0..COVERS {
            // Left to itself, a cover has its free ends wherever it was finished.
            graph.set_ends(if attempt == 0 { with_random_ends(ends, order, rng) } else { ends });
            if portfolio.tour_at_random(graph, work, &mut self.trial, rng, meter)? {
                copy(&self.trial, order, meter)?;
                break;
            }
        }
        graph.set_ends(ends);
        Ok(())
    }

    fn move_free_ends(
        &mut self,
        graph: &Graph,
        order: &mut [Cell],
        backbites: u64,
        rng: &mut Rng,
        meter: &mut Meter,
    ) -> Result<()> {
        let free_ends = graph.ends().free_ends();
        let mut path = Path::new(graph, order, &mut self.places, None);
        for _ in (0..backbites).filter(|_| free_ends > 0) {
            meter.spend(backbite_cost(path.cells()))?;
            if free_ends == 2 && rng.below(8) == 0 {
                path.reverse_from(0);
            }
            if let Some(pivot) = path.pick_pivot(rng) {
                path.backbite(pivot);
            }
        }
        Ok(())
    }

    /// An excursion that is not back in time is dropped.
    fn make_excursions(
        &mut self,
        graph: &Graph,
        order: &mut [Cell],
        mut backbites: u64,
        rng: &mut Rng,
        meter: &mut Meter,
    ) -> Result<()> {
        let (squares, first, last) = (order.len(), order[0], order[order.len() - 1]);
        let tied = (!graph.ends().is_cycle()).then_some([first, last]);
        self.trial.try_fill(squares, first)?;
        while backbites > 0 {
            meter.spend(4 * backbite_cost(order))?;
            backbites -= 1;
            self.trial.copy_from_slice(order);
            self.trial.rotate_left(rng.below(squares));
            if rng.below(2) == 0 {
                self.trial.reverse();
            }
            let mut path = Path::new(graph, &mut self.trial, &mut self.places, tied);
            let most = backbites.min(8 * squares as u64);
            if !path.is_tied(path.cells()[0], path.cells()[squares - 1]) {
                let made = path.wander_home(most, rng, meter)?;
                backbites -= made.unwrap_or(most);
                if made.is_some() {
                    order.copy_from_slice(&self.trial);
                }
            }
        }
        order.rotate_left(order.iter().take_while(|&&cell| cell != first).count());
        if tied.is_some() && order[1] == last {
            order[1..].reverse();
        }
        Ok(())
    }
}

/// Fixes the free ends on squares of the colours that those of `order` have.
fn with_random_ends(ends: Ends, order: &[Cell], rng: &mut Rng) -> Ends {
    let mut steps_in = || 2 * rng.below(order.len() / 2);
    let finish = order[order.len() - 1 - steps_in()];
    let start = ends.start().unwrap_or_else(|| order[steps_in()]);
    if ends.free_ends() > 0 && start != finish { Ends::PathBetween(start, finish) } else { ends }
}

/// Picks the direction and the first square, as far as they are not fixed.
fn turn_at_random(ends: Ends, order: &mut [Cell], rng: &mut Rng, meter: &mut Meter) -> Result<()> {
    let mut reverse = |cells: &mut [Cell]| paced::reverse(cells, meter);
    match ends {
        Ends::Cycle(None) => {
            // Reversing two parts of a cycle reverses it, and starts it elsewhere.
            let (before, after) = order.split_at_mut(rng.below(order.len()));
            reverse(before)?;
            reverse(after)?;
        }
        Ends::PathFrom(_) | Ends::PathBetween(..) => return Ok(()),
        Ends::AnyPath | Ends::Cycle(Some(_)) => {}
    }
    let kept = usize::from(ends.start().is_some());
    if rng.below(2) == 0 { reverse(&mut order[kept..]) } else { Ok(()) }
}

fn copy(from: &[Cell], to: &mut [Cell], meter: &mut Meter) -> Result<()> {
    for (from, to) in from.chunks(4096).zip(to.chunks_mut(4096)) {
        meter.spend(1 + from.len() as u64 / 16)?;
        to.copy_from_slice(from);
    }
    Ok(())
}
