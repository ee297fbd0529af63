//! Completes a cover, or proves that there is none.
//!
//! Gaps are paired off like brackets along a Hilbert curve, which keeps most pairs close together,
//! and each search for an alternating path is aimed at the partner. Where that is slow, because long
//! leaps make nearness a poor guide, all gaps search at once.

use super::augment::{Outcome, Reach};
use super::frame::Frame;
use super::graph::Cell;
use super::proof;
use super::workbench::Workbench;
use crate::base::{Grow, Result, hilbert};

/// The side of the blocks that the curve runs through.
const BLOCK: u32 = 8;
/// How often a gap that odd cycles hide from the search is moved before the cover is given up.
const MOST_NUDGES: usize = 64;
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
    pub fn complete(&mut self, bench: &mut Workbench) -> Result<bool> {
        self.waiting.clear();
        (self.hopeless, self.nudges) = (0, 0);
        let (span, Frame { stride, rows, .. }) = (bench.graph.span(), bench.graph.frame());
        let mut patience = Some(bench.meter.spent() + PATIENCE * bench.graph.squares() as u64);
        // The curve fills one square of blocks after another, down the rows.
        let side = stride.div_ceil(BLOCK).next_power_of_two();
        for nth in 0..rows.div_ceil(side * BLOCK) * side * side {
            if patience.take_if(|deadline| *deadline < bench.meter.spent()).is_some() {
                fill_all_at_once(bench)?;
            }
            if bench.is_complete() {
                return Ok(true);
            }
            bench.meter.spend(u64::from(BLOCK))?;
            let (x, y) = hilbert::point(side, nth % (side * side));
            let (x, y) = (x * BLOCK, (y + nth / (side * side) * side) * BLOCK);
            for row in (y..rows.min(y + BLOCK)).map(|y| span.start + y * stride) {
                for cell in row + x..row + stride.min(x + BLOCK) {
                    if bench.graph.is_open(cell) && bench.cover.gaps_at(cell) > 0 {
                        self.offer(cell, bench)?;
                    }
                }
            }
        }
        while !bench.is_complete() {
            let Some(cell) = self.latest(bench)? else { return Ok(false) };
            self.fill_latest(self.waiting.iter().rev().nth(1).copied().unwrap_or(cell), bench)?;
        }
        Ok(true)
    }

    /// The two partners search in turn: one that nothing can reach would else draw every later
    /// search astray.
    fn offer(&mut self, cell: Cell, bench: &mut Workbench) -> Result<()> {
        let mut is_own_turn = false;
        while bench.cover.gaps_at(cell) > 0 && !bench.is_complete() {
            let partner =
                self.latest(bench)?.filter(|&other| bench.graph.may_alternate(cell, other));
            let Some(partner) = partner else { return self.waiting.try_push(cell) };
            if !is_own_turn {
                self.fill_latest(cell, bench)?;
            } else if !self.fill(cell, partner, bench)? {
                break;
            }
            is_own_turn = !is_own_turn;
        }
        Ok(())
    }

    /// Works on a gap of the last waiting square, and drops the square if that is no use.
    fn fill_latest(&mut self, partner: Cell, bench: &mut Workbench) -> Result<()> {
        if let Some(cell) = self.waiting.pop()
            && self.fill(cell, partner, bench)?
        {
            self.waiting.try_push(cell)?;
        }
        Ok(())
    }

    /// The last waiting square that still has a gap.
    fn latest(&mut self, bench: &mut Workbench) -> Result<Option<Cell>> {
        while self.waiting.pop_if(|cell| bench.cover.gaps_at(*cell) == 0).is_some() {
            bench.meter.spend(1)?;
        }
        Ok(self.waiting.last().copied())
    }

    /// Works on a gap of `cell`, and says whether there is any use in going on with that square.
    fn fill(&mut self, cell: Cell, partner: Cell, bench: &mut Workbench) -> Result<bool> {
        bench.augmenter.journal.clear();
        match bench.fill(cell, Reach::Towards(bench.graph.point(partner)))? {
            Outcome::Filled => Ok(true),
            Outcome::Unknown if self.nudges < MOST_NUDGES => self.nudge(cell, bench).map(|()| true),
            Outcome::Unknown => Ok(false),
            Outcome::Impossible => {
                self.hopeless += bench.cover.gaps_at(cell);
                // A nudge may have moved a gap that was counted before.
                if self.nudges == 0 && self.hopeless > bench.graph.ends().free_ends() {
                    return Err(proof::NO_COVER);
                }
                Ok(false)
            }
        }
    }

    /// Hands a gap on to a square two leaps away.
    fn nudge(&mut self, cell: Cell, bench: &mut Workbench) -> Result<()> {
        self.nudges += 1;
        let Some(via) = bench.rng.choose(bench.graph.neighbours(cell)) else { return Ok(()) };
        if !bench.cover.are_linked(cell, via)
            && let Some(loser) = bench.rng.choose(bench.cover.links(via))
        {
            bench.cover.unlink(via, loser);
            bench.cover.link(cell, via);
            self.waiting.try_push(loser)?;
        }
        Ok(())
    }
}

/// Searches from the two colours in turn, for as long as a pass fills several gaps.
fn fill_all_at_once(bench: &mut Workbench) -> Result<()> {
    let (mut gaps, mut root) = (usize::MAX, bench.graph.span().start);
    while bench.cover.gaps() + 2 < gaps && !bench.is_complete() {
        gaps = bench.cover.gaps();
        bench.augmenter.journal.clear();
        bench.fill(root, Reach::AllAtOnce)?;
        root = bench.graph.span().start + u32::from(root == bench.graph.span().start);
    }
    Ok(())
}
