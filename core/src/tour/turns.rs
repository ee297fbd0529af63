//! The two methods that take any graph: cover and merge, and exhaustive search.

use super::augment::Augmenter;
use super::connectivity::Connectivity;
use super::cover::Cover;
use super::exact::Exact;
use super::graph::{Cell, Graph};
use super::greedy::{GreedyCover, copy_draft, scatter};
use super::merge::Merger;
use super::pairing::Pairing;
use super::watch::{TourEvent, TourMethod, Watcher};
use super::workbench::Workbench;
use crate::base::{ErrorKind, Grow, Meter, Point, Result, Rng};

/// What limits and helps one search.
#[derive(Clone, Copy)]
pub(super) struct Terms<'a> {
    /// Empty, or a tour of the window without its holes and its opening.
    pub draft: &'a [Point],
    /// No turn begins once the meter has passed this.
    pub deadline: u64,
}

#[derive(Debug, Default)]
pub(super) struct Turns {
    cover: Cover,
    augmenter: Augmenter,
    methods: Methods,
}

#[derive(Debug, Default)]
struct Methods {
    connectivity: Connectivity,
    greedy: GreedyCover,
    pairing: Pairing,
    merger: Merger,
    exact: Exact,
}

impl Turns {
    /// Says whether it found a tour, which is then in `order`.
    pub fn tour(
        &mut self,
        graph: &Graph,
        terms: Terms,
        order: &mut Vec<Cell>,
        rng: &mut Rng,
        watcher: &mut Watcher,
        meter: &mut Meter,
    ) -> Result<bool> {
        let Self { cover, augmenter, methods } = self;
        order.clear_for(graph.squares())?;
        let bench = &mut Workbench { graph, cover, augmenter, rng, meter };
        // Checking connectivity would add a third to the time that mending takes, so it comes second.
        if !terms.draft.is_empty() && graph.squares() > 1 {
            watcher.tell(TourEvent::Method(TourMethod::CoverAndMerge));
            match methods.mend(terms.draft, order, bench) {
                Ok(false) => {}
                // Connectivity may be a plainer reason.
                Err(proof) if proof.kind() == ErrorKind::NoTour => {
                    return methods.connectivity.check(graph, order, bench.meter).and(Err(proof));
                }
                result => return result,
            }
        }
        methods.connectivity.check(graph, order, bench.meter)?;
        // The check leaves a lone square in `order`.
        Ok(graph.squares() == 1 || methods.alternate(terms.deadline, order, watcher, bench)?)
    }

    /// Merges a random cover for about `units` of work. Says whether that made a tour, which is
    /// then in `order`; otherwise `order` means nothing.
    pub fn tour_at_random(
        &mut self,
        graph: &Graph,
        units: u64,
        order: &mut Vec<Cell>,
        rng: &mut Rng,
        meter: &mut Meter,
    ) -> Result<bool> {
        let Self { cover, augmenter, methods } = self;
        order.clear_for(graph.squares())?;
        let bench = &mut Workbench { graph, cover, augmenter, rng, meter };
        bench.reset()?;
        scatter(bench)?;
        match methods.begin_merging(order, bench) {
            Ok(true) => methods.merge(units, order, bench),
            Err(error) if error.kind() != ErrorKind::NoTour => Err(error),
            _ => Ok(false),
        }
    }
}

impl Methods {
    /// One turn of cover and merge, starting from a draft.
    fn mend(
        &mut self,
        draft: &[Point],
        order: &mut Vec<Cell>,
        bench: &mut Workbench,
    ) -> Result<bool> {
        bench.reset()?;
        copy_draft(draft, bench)?;
        Ok(self.begin_merging(order, bench)?
            && self.merge(first_turn(bench.graph), order, bench)?)
    }

    /// Merging finds nearly every tour and exhaustive search every proof, so they take ever
    /// longer turns. A cover that a whole turn does not improve is dropped.
    fn alternate(
        &mut self,
        deadline: u64,
        order: &mut Vec<Cell>,
        watcher: &mut Watcher,
        bench: &mut Workbench,
    ) -> Result<bool> {
        let mut turn = first_turn(bench.graph);
        let (mut is_merging, mut is_first_turn) = (false, true);
        while bench.meter.spent() < deadline {
            watcher.tell(TourEvent::Method(TourMethod::CoverAndMerge));
            if !is_merging {
                bench.reset()?;
                self.greedy.run(bench)?;
                is_merging = self.begin_merging(order, bench)?;
            }
            if is_merging {
                let before = self.merger.fewest();
                if self.merge(turn, order, bench)? {
                    return Ok(true);
                }
                is_merging = self.merger.fewest() < before;
            }
            if Exact::can_take(bench.graph.most_moves()) {
                watcher.tell(TourEvent::Method(TourMethod::Exhaustive));
                if std::mem::take(&mut is_first_turn) {
                    self.exact.begin(bench.graph, bench.cover, bench.meter)?;
                } else if self.exact.search(bench.graph, turn, bench.rng, bench.meter)? {
                    let end = self.exact.write(bench.graph, bench.cover, bench.meter)?;
                    return trace(end, order, bench);
                }
            }
            turn = turn.saturating_add(turn / 4);
        }
        Ok(false)
    }

    /// Says whether the cover could be completed.
    fn begin_merging(&mut self, order: &mut Vec<Cell>, bench: &mut Workbench) -> Result<bool> {
        let is_complete = self.pairing.complete(bench)?;
        if is_complete {
            self.merger.begin(order, bench)?;
        }
        Ok(is_complete)
    }

    /// Says whether one turn made a tour of the cover.
    fn merge(&mut self, turn: u64, order: &mut Vec<Cell>, bench: &mut Workbench) -> Result<bool> {
        self.merger.search(turn, bench)?;
        Ok(self.merger.fewest() == 1 && trace(self.merger.path_end(bench), order, bench)?)
    }
}

/// The work of a method's first turn: a few times that of making a cover.
fn first_turn(graph: &Graph) -> u64 {
    4000 + 32 * graph.squares() as u64
}

/// Reads the tour off a cover of one strand.
fn trace(path_end: Option<Cell>, order: &mut Vec<Cell>, bench: &mut Workbench) -> Result<bool> {
    let first = match bench.graph.ends().start().or(path_end) {
        Some(first) => first,
        None => bench.graph.first_open(bench.meter)?,
    };
    bench.cover.trace(first, order, bench.meter)?;
    assert_eq!(order.len(), bench.graph.squares());
    Ok(true)
}
