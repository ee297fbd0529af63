//! What a grid tells its index of edits.

use crate::base::{Rect, Result};

#[derive(Default)]
pub(crate) struct Index;

impl Index {
    pub fn try_clone(&self) -> Result<Self> {
        Ok(Self)
    }

    /// The terrain or edges of some cells have changed, and with them moves from, to or over them.
    pub fn note_edit(&mut self, _cells: Rect, _may_be_cheaper: bool) {}

    pub fn note_jumps_changed(&mut self) {}
}
