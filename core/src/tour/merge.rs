//! Turns a complete cover into one strand, by switches and then by local search.
//!
//! A kick forces a link between two strands, or from a free end, and repairs the cover by the
//! shortest alternating path. It is kept if it leaves no more strands than before, and now and
//! then if it leaves one more. Kicks stay where strands touch, so the cost does not depend on the
//! size of the board.

use super::augment::{Outcome, Reach};
use super::cover::Change;
use super::graph::Cell;
use super::strands::Strands;
use super::switch::{Switcher, switch_at};
use super::workbench::Workbench;
use crate::base::{Grow, Result};

/// One in so many kicks may leave a strand more than the fewest yet.
const UPHILL_ODDS: usize = 8;

#[derive(Debug, Default)]
pub(super) struct Merger {
    switcher: Switcher,
    strands: Strands,
    /// The fewest strands that this cover has had.
    fewest: usize,
    /// The free ends of the path.
    ends: Vec<Cell>,
    /// Squares that may touch another strand.
    contacts: Vec<Cell>,
    is_contact: Vec<bool>,
    next_contact: usize,
}

impl Merger {
    /// Takes over a complete cover and joins what switches can join. `order` is scratch.
    pub fn begin(&mut self, order: &mut Vec<Cell>, bench: &mut Workbench) -> Result<()> {
        self.find_ends(bench)?;
        self.fewest = self.switcher.join(self.path_end(bench), bench)?;
        if self.fewest == 1 {
            return Ok(());
        }
        self.contacts.clear();
        self.next_contact = 0;
        bench.meter.refill(&mut self.is_contact, bench.graph.cell_count(), false)?;
        self.strands.reset(bench.graph.cell_count(), bench.meter)?;
        if let Some(end) = self.path_end(bench) {
            bench.cover.trace(end, order, bench.meter)?;
            self.strands.add(order, false, bench.meter)?;
        }
        for cell in bench.graph.span() {
            bench.meter.spend(1)?;
            if self.switcher.is_outside_largest(cell) {
                self.note_contact(cell)?;
            }
            if bench.graph.is_open(cell) && !self.strands.contains(cell) {
                bench.cover.trace(cell, order, bench.meter)?;
                self.strands.add(order, true, bench.meter)?;
            }
        }
        Ok(())
    }

    /// The fewest strands so far. At 1 the cover is a tour.
    pub fn fewest(&self) -> usize {
        self.fewest
    }

    /// An end of the path: the start, if that is fixed.
    pub fn path_end(&self, bench: &Workbench) -> Option<Cell> {
        bench.graph.ends().fixed_ends().chain(self.ends.iter().copied()).next()
    }

    /// Kicks until one strand is left or `units` of work are done.
    pub fn search(&mut self, units: u64, bench: &mut Workbench) -> Result<()> {
        let deadline = bench.meter.deadline_after(units);
        while self.fewest > 1 && bench.meter.spent() < deadline {
            if !self.ends.is_empty() && bench.rng.below(4) == 0 {
                let end = self.ends[bench.rng.below(self.ends.len())];
                if let Some(other) = bench.rng.choose(bench.graph.neighbours(end)) {
                    self.kick(end, other, bench)?;
                }
            } else {
                self.visit_contact(bench)?;
            }
            self.strands.settle(bench.meter)?;
            self.fewest = self.fewest.min(self.strands.count());
        }
        Ok(())
    }

    fn find_ends(&mut self, bench: &mut Workbench) -> Result<()> {
        self.ends.clear();
        let free_ends = bench.graph.ends().free_ends();
        for cell in bench.graph.span().filter(|_| free_ends > 0) {
            bench.meter.spend(1)?;
            if !bench.graph.is_open(cell) {
                continue;
            }
            if bench.cover.gaps() < free_ends
                && let Some(other) = bench.rng.choose(bench.cover.links(cell))
            {
                bench.cover.unlink(cell, other);
            }
            if bench.cover.gaps_at(cell) > 0 {
                self.ends.try_push(cell)?;
            }
        }
        Ok(())
    }

    fn visit_contact(&mut self, bench: &mut Workbench) -> Result<()> {
        if self.contacts.is_empty() {
            return self.note_every_square(bench);
        }
        self.next_contact = self.next_contact.checked_sub(1).unwrap_or(self.contacts.len() - 1);
        let cell = self.contacts[self.next_contact];
        let mut stranger = None;
        for other in bench.graph.neighbours(cell) {
            if bench.cover.are_linked(cell, other) || self.strands.are_joined(cell, other) {
                continue;
            }
            if let Some(changes) = switch_at(bench.graph, bench.cover, cell, other) {
                for change in changes {
                    bench.cover.apply(change);
                    self.strands.apply(change);
                }
                return Ok(());
            }
            stranger = stranger.max(Some((bench.rng.next(), other)));
        }
        let Some((_, other)) = stranger else {
            self.is_contact[cell as usize] = false;
            self.contacts.swap_remove(self.next_contact);
            return Ok(());
        };
        bench.cover.links(cell).try_for_each(|linked| self.note_contact(linked))?;
        self.kick(cell, other, bench)
    }

    fn kick(&mut self, a: Cell, b: Cell, bench: &mut Workbench) -> Result<()> {
        bench.augmenter.journal.clear();
        if bench.cover.are_linked(a, b) || !force_link(a, b, bench)? || !self.judge(bench)? {
            bench.cover.undo(&mut bench.augmenter.journal, 0);
            return Ok(());
        }
        for change in &bench.augmenter.journal {
            for cell in change.cells {
                self.note_contact(cell)?;
                if bench.cover.gaps_at(cell) > 0 && !self.ends.contains(&cell) {
                    self.ends.try_push(cell)?;
                }
            }
        }
        self.ends.retain(|&end| bench.cover.gaps_at(end) > 0);
        Ok(())
    }

    /// Brings the strands up to date with the journal if its changes are to be kept.
    fn judge(&mut self, bench: &mut Workbench) -> Result<bool> {
        let uphill = usize::from(bench.rng.below(UPHILL_ODDS) == 0);
        let allowed = self.strands.count().max(self.fewest + uphill);
        for &change in &bench.augmenter.journal {
            self.strands.apply(change);
            self.strands.settle(bench.meter)?;
        }
        if self.strands.count() <= allowed {
            return Ok(true);
        }
        for change in bench.augmenter.journal.iter().rev() {
            self.strands.apply(change.inverse());
            self.strands.settle(bench.meter)?;
        }
        Ok(false)
    }

    fn note_every_square(&mut self, bench: &mut Workbench) -> Result<()> {
        for cell in bench.graph.span() {
            bench.meter.spend(1)?;
            if bench.graph.is_open(cell) {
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
fn force_link(a: Cell, b: Cell, bench: &mut Workbench) -> Result<bool> {
    let mut losers = [None; 2];
    for (cell, loser) in [a, b].into_iter().zip(&mut losers) {
        if bench.cover.gaps_at(cell) == 0 {
            *loser = bench.rng.choose(bench.cover.links(cell));
        }
        if let Some(loser) = *loser {
            bench.cover.unlink(cell, loser);
            bench.augmenter.journal.try_push(Change::unlink(cell, loser))?;
        }
    }
    match losers {
        // Linking the two ends would leave no path.
        [None, None] => return Ok(false),
        _ => bench.cover.link(a, b),
    }
    bench.augmenter.journal.try_push(Change::link(a, b))?;
    let [Some(one), Some(other)] = losers else { return Ok(true) };
    let root = if bench.rng.below(2) == 0 { one } else { other };
    // Each doubling of the reach is half as likely.
    let squares = 32 << bench.rng.next().trailing_zeros().min(12);
    Ok(bench.fill(root, Reach::Near { squares, keep: Some([a, b]) })? == Outcome::Filled)
}
