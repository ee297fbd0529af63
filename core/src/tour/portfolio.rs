//! A portfolio of the two methods that take any graph, in turns: cover and merge, and exhaustive
//! search.

use super::augment::Augmenter;
use super::connectivity::Connectivity;
use super::context::CoverContext;
use super::cover::Cover;
use super::exact::ExhaustiveSearch;
use super::graph::{Cell, Graph};
use super::greedy::{GreedyCover, copy_draft, scatter};
use super::merge::Merger;
use super::observer::{Observer, TourEvent, TourMethod};
use super::pairing::Pairing;
use crate::base::{ErrorKind, Grow, Meter, Point, Result, Rng};

/// What limits and helps one search.
#[derive(Clone, Copy)]
pub(super) struct SolveOptions<'a> {
    /// Empty, or a tour of the window without its holes and its opening.
    pub draft: &'a [Point],
    /// No turn begins once the meter has passed this.
    pub deadline: u64,
}

#[derive(Debug, Default)]
pub(super) struct Portfolio {
    cover: Cover,
    augmenter: Augmenter,
    solvers: Solvers,
}

#[derive(Debug, Default)]
struct Solvers {
    connectivity: Connectivity,
    greedy: GreedyCover,
    pairing: Pairing,
    merger: Merger,
    exact: ExhaustiveSearch,
}

impl Portfolio {
    /// Says whether it found a tour, which is then in `order`.
    pub fn tour(
        &mut self,
        graph: &Graph,
        options: SolveOptions,
        order: &mut Vec<Cell>,
        rng: &mut Rng,
        observer: &mut Observer,
        meter: &mut Meter,
    ) -> Result<bool> {
        let Self { cover, augmenter, solvers } = self;
        order.clear_for(graph.squares())?;
        let context = &mut CoverContext { graph, cover, augmenter, rng, meter };
        // Checking connectivity would add a third to the time that mending takes, so it comes
        // second.
        if !options.draft.is_empty() && graph.squares() > 1 {
            observer.notify(TourEvent::Method(TourMethod::CoverAndMerge));
            match solvers.mend(options.draft, order, context) {
                Ok(false) => {}
                // Connectivity may be a plainer reason.
                Err(proof) if proof.kind() == ErrorKind::NoTour => {
                    return solvers.connectivity.check(graph, order, context.meter).and(Err(proof));
                }
                result => return result,
            }
        }
        solvers.connectivity.check(graph, order, context.meter)?;
        // The check leaves a lone square in `order`.
        Ok(graph.squares() == 1 || solvers.alternate(options.deadline, order, observer, context)?)
    }

    /// Merges a random cover for about so much `work`. Says whether that made a tour, which is
    /// then in `order`; otherwise `order` means nothing.
    pub fn tour_at_random(
        &mut self,
        graph: &Graph,
        work: u64,
        order: &mut Vec<Cell>,
        rng: &mut Rng,
        meter: &mut Meter,
    ) -> Result<bool> {
        let Self { cover, augmenter, solvers } = self;
        order.clear_for(graph.squares())?;
        let context = &mut CoverContext { graph, cover, augmenter, rng, meter };
        context.reset()?;
        scatter(context)?;
        match solvers.begin_merging(order, context) {
            Ok(true) => solvers.merge(work, order, context),
            Err(error) if error.kind() != ErrorKind::NoTour => Err(error),
            _ => Ok(false),
        }
    }
}

impl Solvers {
    /// One turn of cover and merge, starting from a draft.
    fn mend(
        &mut self,
        draft: &[Point],
        order: &mut Vec<Cell>,
        context: &mut CoverContext,
    ) -> Result<bool> {
        context.reset()?;
        copy_draft(draft, context)?;
        Ok(self.begin_merging(order, context)?
            && self.merge(first_turn(context.graph), order, context)?)
    }

    /// Merging finds nearly every tour and exhaustive search every proof, so they take ever
    /// longer turns. A cover that a whole turn does not improve is dropped.
    fn alternate(
        &mut self,
        deadline: u64,
        order: &mut Vec<Cell>,
        observer: &mut Observer,
        context: &mut CoverContext,
    ) -> Result<bool> {
        let mut turn = first_turn(context.graph);
        let (mut is_merging, mut is_first_turn) = (false, true);
        while context.meter.spent() < deadline {
            observer.notify(TourEvent::Method(TourMethod::CoverAndMerge));
            if !is_merging {
                context.reset()?;
                self.greedy.run(context)?;
                is_merging = self.begin_merging(order, context)?;
            }
            if is_merging {
                let before = self.merger.fewest();
                if self.merge(turn, order, context)? {
                    return Ok(true);
                }
                is_merging = self.merger.fewest() < before;
            }
            if ExhaustiveSearch::can_take(context.graph.max_arcs()) {
                observer.notify(TourEvent::Method(TourMethod::Exhaustive));
                if std::mem::take(&mut is_first_turn) {
                    self.exact.begin(context.graph, context.cover, context.meter)?;
                } else if self.exact.search(context.graph, turn, context.rng, context.meter)? {
                    let end = self.exact.write(context.graph, context.cover, context.meter)?;
                    return trace(end, order, context);
                }
            }
            turn = turn.saturating_add(turn / 4);
        }
        Ok(false)
    }

    /// Says whether the cover could be completed.
    fn begin_merging(&mut self, order: &mut Vec<Cell>, context: &mut CoverContext) -> Result<bool> {
        let is_complete = self.pairing.complete(context)?;
        if is_complete {
            self.merger.begin(order, context)?;
        }
        Ok(is_complete)
    }

    /// Says whether one turn made a tour of the cover.
    fn merge(
        &mut self,
        turn: u64,
        order: &mut Vec<Cell>,
        context: &mut CoverContext,
    ) -> Result<bool> {
        self.merger.search(turn, context)?;
        Ok(self.merger.fewest() == 1 && trace(self.merger.path_end(context), order, context)?)
    }
}

/// The work of a method's first turn: a few times that of making a cover.
fn first_turn(graph: &Graph) -> u64 {
    4000 + 32 * graph.squares() as u64
}

/// Reads the tour off a cover of one subtour.
fn trace(
    path_end: Option<Cell>,
    order: &mut Vec<Cell>,
    context: &mut CoverContext,
) -> Result<bool> {
    let first = match context.graph.ends().start().or(path_end) {
        Some(first) => first,
        None => context.graph.first_open(context.meter)?,
    };
    context.cover.trace(first, order, context.meter)?;
    assert_eq!(order.len(), context.graph.squares());
    Ok(true)
}
