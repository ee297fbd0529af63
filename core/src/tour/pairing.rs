//! Completes a cover, or proves that there is none.
//!
//! Gaps are paired off like brackets along a Hilbert curve, which keeps most pairs close together,
//! and each search for an alternating path is aimed at the partner. Where that is slow, because
//! long leaps make nearness a poor guide, all gaps search at once.

use super::augment::{Augmentation, SearchScope};
use super::context::CoverContext;
use super::graph::Cell;
use super::mailbox::Mailbox;
use super::proof;
use crate::base::{Grow, Result, hilbert};

/// The side of the blocks that the curve runs through.
const BLOCK: u32 = 8;
/// How often a gap that odd cycles hide from the search is moved before the cover is given up.
const MAX_NUDGES: usize = 64;
/// The work for each square after which aiming counts as slow.
const PATIENCE: u64 = 16;

#[derive(Debug, Default)]
pub(super) struct Pairing {
    /// Squares that had a gap and no partner, the latest last.
    waiting: Vec<Cell>,
    /// The gaps that no cover can fill.
    hopeless: usize,
    nudges: usize,
}

impl Pairing {
    /// Says whether the cover was completed; `false` proves nothing.
    pub fn complete(&mut self, context: &mut CoverContext) -> Result<bool> {
        self.waiting.clear();
        (self.hopeless, self.nudges) = (0, 0);
        let span = context.graph.span();
        let Mailbox { stride, rows, .. } = context.graph.mailbox();
        let mut patience = Some(context.meter.spent() + PATIENCE * context.graph.squares() as u64);
        // The curve fills one square of blocks after another, down the rows.
        let side = stride.div_ceil(BLOCK).next_power_of_two();
        for nth in 0..rows.div_ceil(side * BLOCK) * side * side {
            if patience.take_if(|deadline| *deadline < context.meter.spent()).is_some() {
                fill_all_at_once(context)?;
            }
            if context.is_complete() {
                return Ok(true);
            }
            context.meter.spend(u64::from(BLOCK))?;
            let (x, y) = hilbert::point(side, nth % (side * side));
            let (x, y) = (x * BLOCK, (y + nth / (side * side) * side) * BLOCK);
            for row in (y..rows.min(y + BLOCK)).map(|y| span.start + y * stride) {
                for cell in row + x..row + stride.min(x + BLOCK) {
                    if context.graph.is_open(cell) && context.cover.gaps_at(cell) > 0 {
                        self.offer(cell, context)?;
                    }
                }
            }
        }
        while !context.is_complete() {
            let Some(cell) = self.latest(context)? else { return Ok(false) };
            self.fill_latest(self.waiting.iter().rev().nth(1).copied().unwrap_or(cell), context)?;
        }
        Ok(true)
    }

    /// The two partners search in turn: one that nothing can reach would else draw every later
    /// search astray.
    fn offer(&mut self, cell: Cell, context: &mut CoverContext) -> Result<()> {
        let mut is_own_turn = false;
        while context.cover.gaps_at(cell) > 0 && !context.is_complete() {
            let partner =
                self.latest(context)?.filter(|&other| context.graph.may_alternate(cell, other));
            let Some(partner) = partner else { return self.waiting.try_push(cell) };
            if !is_own_turn {
                self.fill_latest(cell, context)?;
            } else if !self.fill(cell, partner, context)? {
                break;
            }
            is_own_turn = !is_own_turn;
        }
        Ok(())
    }

    /// Works on a gap of the last waiting square, and drops the square if that is no use.
    fn fill_latest(&mut self, partner: Cell, context: &mut CoverContext) -> Result<()> {
        if let Some(cell) = self.waiting.pop()
            && self.fill(cell, partner, context)?
        {
            self.waiting.try_push(cell)?;
        }
        Ok(())
    }

    /// The last waiting square that still has a gap.
    fn latest(&mut self, context: &mut CoverContext) -> Result<Option<Cell>> {
        while self.waiting.pop_if(|cell| context.cover.gaps_at(*cell) == 0).is_some() {
            context.meter.spend(1)?;
        }
        Ok(self.waiting.last().copied())
    }

    /// Works on a gap of `cell`, and says whether there is any use in going on with that square.
    fn fill(&mut self, cell: Cell, partner: Cell, context: &mut CoverContext) -> Result<bool> {
        context.augmenter.journal.clear();
        match context.fill(cell, SearchScope::Towards(context.graph.point(partner)))? {
            Augmentation::Filled => Ok(true),
            Augmentation::Unknown if self.nudges < MAX_NUDGES => {
                self.nudge(cell, context).map(|()| true)
            }
            Augmentation::Unknown => Ok(false),
            Augmentation::Impossible => {
                self.hopeless += context.cover.gaps_at(cell);
                // A nudge may have moved a gap that was counted before.
                if self.nudges == 0 && self.hopeless > context.graph.ends().free_ends() {
                    return Err(proof::NO_COVER);
                }
                Ok(false)
            }
        }
    }

    /// Hands a gap on to a square two leaps away.
    fn nudge(&mut self, cell: Cell, context: &mut CoverContext) -> Result<()> {
        self.nudges += 1;
        let Some(via) = context.rng.choose(context.graph.neighbours(cell)) else { return Ok(()) };
        if !context.cover.are_linked(cell, via)
            && let Some(loser) = context.rng.choose(context.cover.links(via))
        {
            context.cover.unlink(via, loser);
            context.cover.link(cell, via);
            self.waiting.try_push(loser)?;
        }
        Ok(())
    }
}

/// Searches from the two colours in turn, for as long as a pass fills several gaps.
fn fill_all_at_once(context: &mut CoverContext) -> Result<()> {
    let (mut gaps, mut root) = (usize::MAX, context.graph.span().start);
    while context.cover.gaps() + 2 < gaps && !context.is_complete() {
        gaps = context.cover.gaps();
        context.augmenter.journal.clear();
        context.fill(root, SearchScope::AllAtOnce)?;
        root = context.graph.span().start + u32::from(root == context.graph.span().start);
    }
    Ok(())
}
