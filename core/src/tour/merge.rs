//! Turns a complete cover into one subtour, by 2-exchanges and then by local search.
//!
//! A kick forces a link between two subtours, or from a free end, and repairs the cover by the
//! shortest alternating path. It is kept if it leaves no more subtours than before, and now and
//! then if it leaves one more. Kicks stay where subtours touch, so the cost does not depend on the
//! size of the board.

use super::augment::{Augmentation, SearchScope};
use super::context::CoverContext;
use super::cover::Change;
use super::graph::Cell;
use super::patching::{Patcher, two_exchange_at};
use super::subtours::Subtours;
use crate::base::{Grow, Result};

/// One in so many kicks may leave a subtour more than the fewest yet.
const UPHILL_ODDS: usize = 8;

#[derive(Debug, Default)]
pub(super) struct Merger {
    patcher: Patcher,
    subtours: Subtours,
    /// The fewest subtours that this cover has had.
    fewest: usize,
    /// The free ends of the path.
    ends: Vec<Cell>,
    /// Squares that may touch another subtour.
    contacts: Vec<Cell>,
    is_contact: Vec<bool>,
    next_contact: usize,
}

impl Merger {
    /// Takes over a complete cover and joins what 2-exchanges can join. `order` is scratch.
    pub fn begin(&mut self, order: &mut Vec<Cell>, context: &mut CoverContext) -> Result<()> {
        self.find_ends(context)?;
        self.fewest = self.patcher.join(self.path_end(context), context)?;
        if self.fewest == 1 {
            return Ok(());
        }
        self.contacts.clear();
        self.next_contact = 0;
        context.meter.refill(&mut self.is_contact, context.graph.cell_count(), false)?;
        self.subtours.reset(context.graph.cell_count(), context.meter)?;
        if let Some(end) = self.path_end(context) {
            context.cover.trace(end, order, context.meter)?;
            self.subtours.add(order, false, context.meter)?;
        }
        for cell in context.graph.span() {
            context.meter.spend(1)?;
            if self.patcher.is_outside_largest(cell) {
                self.note_contact(cell)?;
            }
            if context.graph.is_open(cell) && !self.subtours.contains(cell) {
                context.cover.trace(cell, order, context.meter)?;
                self.subtours.add(order, true, context.meter)?;
            }
        }
        Ok(())
    }

    /// The fewest subtours so far. At 1 the cover is a tour.
    pub fn fewest(&self) -> usize {
        self.fewest
    }

    /// An end of the path: the start, if that is fixed.
    pub fn path_end(&self, context: &CoverContext) -> Option<Cell> {
        context.graph.ends().fixed_ends().chain(self.ends.iter().copied()).next()
    }

    /// Kicks until one subtour is left or so much `work` is done.
    pub fn search(&mut self, work: u64, context: &mut CoverContext) -> Result<()> {
        let deadline = context.meter.deadline_after(work);
        while self.fewest > 1 && context.meter.spent() < deadline {
            if !self.ends.is_empty() && context.rng.below(4) == 0 {
                let end = self.ends[context.rng.below(self.ends.len())];
                if let Some(other) = context.rng.choose(context.graph.neighbours(end)) {
                    self.kick(end, other, context)?;
                }
            } else {
                self.visit_contact(context)?;
            }
            self.subtours.charge(context.meter)?;
            self.fewest = self.fewest.min(self.subtours.count());
        }
        Ok(())
    }

    fn find_ends(&mut self, context: &mut CoverContext) -> Result<()> {
        self.ends.clear();
        let free_ends = context.graph.ends().free_ends();
        for cell in context.graph.span().filter(|_| free_ends > 0) {
            context.meter.spend(1)?;
            if !context.graph.is_open(cell) {
                continue;
            }
            if context.cover.gaps() < free_ends
                && let Some(other) = context.rng.choose(context.cover.links(cell))
            {
                context.cover.unlink(cell, other);
            }
            if context.cover.gaps_at(cell) > 0 {
                self.ends.try_push(cell)?;
            }
        }
        Ok(())
    }

    fn visit_contact(&mut self, context: &mut CoverContext) -> Result<()> {
        if self.contacts.is_empty() {
            return self.note_every_square(context);
        }
        self.next_contact = self.next_contact.checked_sub(1).unwrap_or(self.contacts.len() - 1);
        let cell = self.contacts[self.next_contact];
        let mut outsider = None;
        for other in context.graph.neighbours(cell) {
            if context.cover.are_linked(cell, other) || self.subtours.are_joined(cell, other) {
                continue;
            }
            if let Some(changes) = two_exchange_at(context.graph, context.cover, cell, other) {
                for change in changes {
                    context.cover.apply(change);
                    self.subtours.apply(change);
                }
                return Ok(());
            }
            outsider = outsider.max(Some((context.rng.next(), other)));
        }
        let Some((_, other)) = outsider else {
            self.is_contact[cell as usize] = false;
            self.contacts.swap_remove(self.next_contact);
            return Ok(());
        };
        context.cover.links(cell).try_for_each(|linked| self.note_contact(linked))?;
        self.kick(cell, other, context)
    }

    fn kick(&mut self, a: Cell, b: Cell, context: &mut CoverContext) -> Result<()> {
        context.augmenter.journal.clear();
        if context.cover.are_linked(a, b)
            || !force_link(a, b, context)?
            || !self.accept_or_undo(context)?
        {
            context.cover.undo(&mut context.augmenter.journal, 0);
            return Ok(());
        }
        for change in &context.augmenter.journal {
            for cell in change.cells {
                self.note_contact(cell)?;
                if context.cover.gaps_at(cell) > 0 && !self.ends.contains(&cell) {
                    self.ends.try_push(cell)?;
                }
            }
        }
        self.ends.retain(|&end| context.cover.gaps_at(end) > 0);
        Ok(())
    }

    /// Brings the subtours up to date with the journal if its changes are to be kept.
    fn accept_or_undo(&mut self, context: &mut CoverContext) -> Result<bool> {
        let uphill = usize::from(context.rng.below(UPHILL_ODDS) == 0);
        let allowed = self.subtours.count().max(self.fewest + uphill);
        for &change in &context.augmenter.journal {
            self.subtours.apply(change);
            self.subtours.charge(context.meter)?;
        }
        if self.subtours.count() <= allowed {
            return Ok(true);
        }
        for change in context.augmenter.journal.iter().rev() {
            self.subtours.apply(change.inverse());
            self.subtours.charge(context.meter)?;
        }
        Ok(false)
    }

    fn note_every_square(&mut self, context: &mut CoverContext) -> Result<()> {
        for cell in context.graph.span() {
            context.meter.spend(1)?;
            if context.graph.is_open(cell) {
                self.note_contact(cell)?;
            }
        }
        Ok(())
    }

    fn note_contact(&mut self, cell: Cell) -> Result<()> {
        if !std::mem::replace(&mut self.is_contact[cell as usize], true) {
            self.contacts.try_push(cell)?;
        }
        Ok(())
    }
}

/// Links two squares and completes the cover again, writing every change in the journal.
fn force_link(a: Cell, b: Cell, context: &mut CoverContext) -> Result<bool> {
    let mut losers = [None; 2];
    for (cell, loser) in [a, b].into_iter().zip(&mut losers) {
        if context.cover.gaps_at(cell) == 0 {
            *loser = context.rng.choose(context.cover.links(cell));
        }
        if let Some(loser) = *loser {
            context.cover.unlink(cell, loser);
            context.augmenter.journal.try_push(Change::unlink(cell, loser))?;
        }
    }
    match losers {
        // Linking the two ends would leave no path.
        [None, None] => return Ok(false),
        _ => context.cover.link(a, b),
    }
    context.augmenter.journal.try_push(Change::link(a, b))?;
    let [Some(one), Some(other)] = losers else { return Ok(true) };
    let root = if context.rng.below(2) == 0 { one } else { other };
    // Each doubling of the reach is half as likely.
    let squares = 32 << context.rng.next().trailing_zeros().min(12);
    Ok(context.fill(root, SearchScope::Near { squares, keep: Some([a, b]) })?
        == Augmentation::Filled)
}
