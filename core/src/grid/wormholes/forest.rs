//! Static trees in falling sizes, which together take additions in amortised logarithmic time.

use super::Slot;
use super::tree::{FAN, Item, Tree};
use crate::base::{Grow, Result};

/// A tree is rebuilt with the newer ones unless it is over this many times their size.
const SIZE_RATIO: usize = 4;

/// Each tree holds later slots than the one before.
#[derive(Default)]
pub(super) struct Forest {
    trees: Vec<Tree>,
}

/// A tree that is to replace all but the first `kept`.
pub(super) struct Growth {
    kept: usize,
    tree: Tree,
}

impl Forest {
    pub fn try_clone(&self) -> Result<Self> {
        let mut trees = Vec::new();
        self.trees.iter().try_for_each(|tree| trees.try_push(tree.try_clone()?))?;
        Ok(Self { trees })
    }

    #[inline]
    pub fn trees(&self) -> &[Tree] {
        &self.trees
    }

    /// Does all that can fail in adding items with new slots.
    pub fn prepare(&mut self, added: impl Iterator<Item = Item> + Clone) -> Result<Option<Growth>> {
        let mut size = added.clone().count();
        if size == 0 {
            return Ok(None);
        }
        let mut kept = self.trees.len();
        while kept > 0 && self.trees[kept - 1].len() <= (SIZE_RATIO * size).max(FAN) {
            kept -= 1;
            size += self.trees[kept].len();
        }
        self.trees.try_reserve(1)?;
        let mut items = Vec::new();
        items.try_reserve_exact(size)?;
        let merged = self.trees[kept..].iter().flat_map(Tree::items).map(|(_, item)| item);
        merged.chain(added).for_each(|item| items.push_reserved(item));
        Ok(Some(Growth { kept, tree: Tree::new(&mut items)? }))
    }

    pub fn commit(&mut self, Growth { kept, tree }: Growth, places: &mut [u32]) {
        tree.items().for_each(|(place, item)| places[item.slot as usize] = place);
        self.trees.truncate(kept);
        self.trees.push_reserved(tree);
    }

    pub fn remove(&mut self, slot: Slot, place: u32) {
        let holder = self.trees.iter_mut().find(|tree| tree.holds(place, slot));
        holder.expect("every wormhole is in a tree").remove(place);
    }
}
