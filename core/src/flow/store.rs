//! A flow's two copies of its labels: the answer that callers read, and the draft being mended.
//!
//! A finished draft becomes the answer by a swap. The old answer then catches up, by copying only the
//! squares that were touched, and is the next draft.

use super::label::Label;
use super::labels::{Board, Format, Labels, Node};
use super::square_set::{SquareSet, WORD};
use crate::base::limits::FIELD_NO_WAY;
use crate::base::{HashSet, Meter, Result};
use std::ops::Range;

/// The words that are cleared or copied between two pauses.
const WORDS_AT_ONCE: usize = 16;
/// The work of clearing or copying one word's squares.
const WORK_PER_WORD: u64 = 2;

#[derive(Default)]
pub(super) struct Store {
    answer: Labels,
    pub draft: Labels,
    /// The answer for an earlier board, which stands until there is one for this.
    retired: Option<Labels>,
    /// The squares in which the two copies may differ.
    pub touched: SquareSet,
    touched_jumps: HashSet<Node>,
    /// Whether the copies may differ in other labels of jumps too.
    were_jumps_cleared: bool,
    /// With `touched`, it holds every square that has a way in the draft.
    pub reached: SquareSet,
    /// How many squares have a way in the draft.
    pub count: usize,
    /// Whether the draft is an old answer that has not caught up yet.
    is_draft_behind: bool,
}

impl Store {
    pub fn answer(&self) -> &Labels {
        self.retired.as_ref().unwrap_or(&self.answer)
    }

    pub fn drop_all_but_answer(&mut self) {
        let Self { answer, retired, .. } = std::mem::take(self);
        self.retired = retired.or(Some(answer));
    }

    /// Takes the memory for another board, after [`Self::drop_all_but_answer`].
    pub fn reserve(&mut self, format: Format) -> Result<()> {
        self.touched.reserve(format.area)?;
        self.reached.reserve(format.area)?;
        self.answer = Labels::reserved(format)?;
        self.draft = Labels::reserved(format)?;
        Ok(())
    }

    /// Adds squares with no way, until there are at least so many.
    pub fn grow(&mut self, squares: usize) -> Result<()> {
        self.touched.grow(squares)?;
        self.reached.grow(squares)?;
        self.answer.grow(squares)?;
        self.draft.grow(squares)
    }

    pub fn set_square(&mut self, index: usize, label: Label, meter: &mut Meter) -> Result<()> {
        if label.link.is_jump() {
            self.set_jump(Node::Square(index as u32), label, meter)?;
        }
        self.count += usize::from(!label.is_none());
        self.count -= usize::from(self.draft.costs[index] != FIELD_NO_WAY);
        self.touched.insert(index);
        self.draft.set_square(index, label);
        Ok(())
    }

    pub fn set_jump(&mut self, node: Node, label: Label, meter: &mut Meter) -> Result<()> {
        self.touched_jumps.insert(node, (), meter)?;
        self.draft.jumps.insert(node, label, meter).map(|_| ())
    }

    /// Makes [`Self::reached`] hold every square that has a way in the draft.
    pub fn complete_reached(&mut self) {
        self.reached.insert_all(&self.touched);
    }

    /// Begins a new draft, which has no way anywhere once [`Self::clear_some`] has finished.
    pub fn begin_draft(&mut self, board: Board) {
        self.complete_reached();
        self.draft.board = Some(board);
        self.draft.jumps.clear();
        self.touched_jumps.clear();
        (self.were_jumps_cleared, self.count) = (true, 0);
    }

    /// Returns whether the draft is clear now.
    pub fn clear_some(&mut self, meter: &mut Meter) -> Result<bool> {
        for _ in 0..WORDS_AT_ONCE {
            let Some((word, bits)) = self.reached.pop_word() else { break };
            self.touched.insert_word(word, bits);
            self.draft.blank(span(word, bits));
            meter.spend(WORK_PER_WORD)?;
        }
        Ok(self.reached.is_empty())
    }

    /// Makes the draft the answer, or fails and changes nothing.
    pub fn publish(&mut self, meter: &mut Meter) -> Result<()> {
        self.answer.jumps.reserve(self.draft.jumps.len())?;
        std::mem::swap(&mut self.answer, &mut self.draft);
        (self.retired, self.is_draft_behind) = (None, true);
        // The answer stands even if this is cut short. The next update does the rest.
        self.catch_up(meter).or(Ok(()))
    }

    /// Makes the draft equal to the answer, if it is an old one. It may pause.
    pub fn catch_up(&mut self, meter: &mut Meter) -> Result<()> {
        while self.is_draft_behind {
            meter.pause()?;
            if self.touched.is_empty() {
                self.copy_jumps(meter)?;
                self.draft.board.clone_from(&self.answer.board);
                self.is_draft_behind = false;
            }
            self.copy_some_squares(meter)?;
        }
        Ok(())
    }

    fn copy_some_squares(&mut self, meter: &mut Meter) -> Result<()> {
        for _ in 0..WORDS_AT_ONCE {
            let Some((word, bits)) = self.touched.pop_word() else { break };
            self.draft.copy_from(&self.answer, span(word, bits));
            let costs = self.answer.costs[span(word, bits)].iter();
            if costs.fold(FIELD_NO_WAY, |all, cost| all & cost) != FIELD_NO_WAY {
                self.reached.insert_word(word, bits);
            }
            meter.spend(WORK_PER_WORD)?;
        }
        Ok(())
    }

    /// [`Self::publish`] has reserved the memory.
    fn copy_jumps(&mut self, meter: &mut Meter) -> Result<()> {
        if self.were_jumps_cleared {
            self.draft.jumps.clear();
        }
        for node in self.touched_jumps.keys() {
            meter.spend(2)?;
            let label = self.answer.jumps.get(node).copied().unwrap_or_default();
            self.draft.jumps.insert(node, label, meter)?;
        }
        self.touched_jumps.clear();
        self.were_jumps_cleared = false;
        Ok(())
    }
}

/// The squares from the first to the last of some in a word.
fn span(word: usize, bits: u64) -> Range<usize> {
    word * WORD + bits.trailing_zeros() as usize..(word + 1) * WORD - bits.leading_zeros() as usize
}
