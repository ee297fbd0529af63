//! A grid's wormholes, indexed by id, by network and by place.
//!
//! Each has a slot, in the order added, so a lower slot wins a tie. A removed one leaves its slot
//! empty until more than half are, and then everything is rebuilt.

mod buckets;
mod chains;
mod filter;
mod forest;
mod nearest;
mod networks;
mod packing;
mod tree;

pub(crate) use tree::{Child, Node, Tree};

use crate::base::{ErrorKind, Grow, Point, Result, try_copy};
use chains::ChainedIndex;
use filter::BloomFilter;
use forest::{Forest, PendingIndex, SpatialIndex};
use networks::Networks;
use packing::Item;

/// A square from which a piece may jump to any other of the same network.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[repr(C)]
pub struct Wormhole {
    /// Where it is.
    pub at: Point,
    /// The caller's own tag, which several may share.
    pub id: u64,
    /// Any number names a network.
    pub network: u32,
    /// Whether jumps start here, end here or both.
    pub access: Access,
}

/// Which ways a wormhole can be used.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
#[repr(u32)]
pub enum Access {
    /// Jumps start and end here.
    #[default]
    Both = 0,
    /// Jumps only start here.
    EntryOnly = 1,
    /// Jumps only end here.
    ExitOnly = 2,
}

/// One end of a jump.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum End {
    Entry,
    Exit,
}

impl End {
    /// The access that serves only this end.
    fn alone(self) -> Access {
        match self {
            Self::Entry => Access::EntryOnly,
            Self::Exit => Access::ExitOnly,
        }
    }

    pub fn is_served_by(self, access: Access) -> bool {
        access == Access::Both || access == self.alone()
    }
}

pub(crate) type Slot = u32;
const NONE: u32 = u32::MAX;
/// Wormholes that stay in the fastest cache while they are added.
const ADD_BATCH: usize = 512;

#[derive(Clone, Copy)]
struct Record {
    at: Point,
    id: u64,
    /// The network's index, or `NONE` once removed.
    network: u32,
    access: Access,
    /// Neighbours in the list of the network's members. Once removed, `previous` is the network's
    /// number, and `next` the wormhole that the same edit removed before it.
    previous: Slot,
    next: Slot,
}

#[derive(Default)]
pub(crate) struct Wormholes {
    records: Vec<Record>,
    /// Where each slot is in its tree.
    places: Vec<u32>,
    live: usize,
    by_id: ChainedIndex,
    networks: Networks,
    /// One for each access, so that a search for one end never wades through the other.
    forests: [Forest; 3],
    filter: BloomFilter,
}

/// Reading. A `network` here is an index, not the caller's number.
impl Wormholes {
    /// The work to charge for each wormhole that `each_at` finds: a descent of the trees.
    pub const LOOKUP_WORK: u64 = 32;

    pub fn len(&self) -> usize {
        self.live
    }

    pub fn is_empty(&self) -> bool {
        self.live == 0
    }

    pub fn get(&self, slot: Slot) -> Wormhole {
        let Record { at, id, network, access, .. } = self.records[slot as usize];
        Wormhole { at, id, network: self.networks.get(network).number, access }
    }

    pub fn position(&self, slot: Slot) -> Point {
        self.records[slot as usize].at
    }

    pub fn network_of(&self, slot: Slot) -> u32 {
        self.records[slot as usize].network
    }

    /// Whether a slot's wormhole has not been removed.
    pub fn is_live(&self, slot: Slot) -> bool {
        self.network_of(slot) != NONE
    }

    /// In the order added.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = (Slot, Wormhole)> + '_ {
        let mut slots = (0..self.records.len() as Slot).filter(|&slot| self.is_live(slot));
        (0..self.live).map(move |_| {
            let slot = slots.next().expect("the live ones are counted");
            (slot, self.get(slot))
        })
    }

    /// One more than the highest slot.
    pub fn slot_count(&self) -> usize {
        self.records.len()
    }

    /// The first member of a network in use. Unlike the networks' indexes, these are in an order
    /// that does not depend on the edits that led here, so ties are broken by them.
    pub fn first_member(&self, network: u32) -> Slot {
        self.networks.get(network).first
    }

    /// The same by the caller's number; `None` if that network has no wormholes.
    pub fn first_member_by_number(&self, number: u32) -> Option<Slot> {
        Some(self.first_member(self.networks.find(number)?)).filter(|&slot| slot != NONE)
    }

    /// Each network's number and cost, where that is not 0, in no particular order.
    pub fn costs(&self) -> impl Iterator<Item = (u32, u32)> + '_ {
        (0..self.network_count()).filter_map(|network| self.priced_network(network))
    }

    pub fn network_count(&self) -> u32 {
        self.networks.len() as u32
    }

    /// A network's number and cost, unless that is 0.
    pub fn priced_network(&self, network: u32) -> Option<(u32, u32)> {
        let network = self.networks.get(network);
        (network.cost != 0).then_some((network.number, network.cost))
    }

    /// How many networks have wormholes.
    pub fn networks_in_use(&self) -> usize {
        self.networks.in_use
    }

    pub fn cost(&self, network: u32) -> u64 {
        self.networks.get(network).cost.into()
    }

    pub fn cost_by_number(&self, number: u32) -> u32 {
        self.networks.find(number).map_or(0, |network| self.networks.get(network).cost)
    }

    /// A network's wormholes in the order added, each with its square if it serves this end.
    /// The others are not skipped, so that the caller can count them as work.
    pub fn members(&self, network: u32, end: End) -> impl Iterator<Item = (Slot, Option<Point>)> {
        let mut next = self.networks.get(network).first;
        std::iter::from_fn(move || {
            let record = self.records.get(next as usize)?;
            let slot = std::mem::replace(&mut next, record.next);
            Some((slot, end.is_served_by(record.access).then_some(record.at)))
        })
    }

    /// The trees that together hold every wormhole that serves this end.
    pub fn trees(&self, end: End) -> impl Iterator<Item = &Tree> {
        self.indexes(end).map(|index| &index.tree)
    }

    fn indexes(&self, end: End) -> impl Iterator<Item = &SpatialIndex> {
        let indexes = |access: Access| self.forests[access as usize].indexes();
        indexes(Access::Both).iter().chain(indexes(end.alone()))
    }

    /// Calls `visit` for each wormhole on the square that serves this end, in an order that
    /// depends on earlier edits.
    pub fn each_at(
        &self,
        at: Point,
        end: End,
        mut visit: impl FnMut(Slot) -> Result<()>,
    ) -> Result<()> {
        if !self.filter.may_hold(at) {
            return Ok(());
        }
        self.each_in_trees(at, end, &mut visit)
    }

    fn each_in_trees(
        &self,
        at: Point,
        end: End,
        mut visit: &mut dyn FnMut(Slot) -> Result<()>,
    ) -> Result<()> {
        self.trees(end).try_for_each(|tree| tree.each_at(tree.root(), at, &mut visit))
    }

    /// Whether any wormhole on the square serves this end.
    pub fn is_any_at(&self, at: Point, end: End) -> bool {
        // The first one ends the search by failing it.
        self.each_at(at, end, |_| ErrorKind::GaveUp.because(c"")).is_err()
    }
}

/// Editing.
impl Wormholes {
    pub fn try_clone(&self) -> Result<Self> {
        let mut copy = Self {
            records: try_copy(&self.records)?,
            places: try_copy(&self.places)?,
            live: self.live,
            by_id: self.by_id.try_clone()?,
            networks: self.networks.try_clone()?,
            forests: Default::default(),
            filter: self.filter.try_clone()?,
        };
        for (copy, forest) in copy.forests.iter_mut().zip(&self.forests) {
            *copy = forest.try_clone()?;
        }
        Ok(copy)
    }

    pub fn set_cost(&mut self, number: u32, cost: u32) -> Result<()> {
        self.networks.set_cost(number, cost)
    }

    pub fn add(&mut self, wormholes: &[Wormhole]) -> Result<()> {
        let first = self.records.len();
        reserve_snugly(&mut self.records, wormholes.len())?;
        reserve_snugly(&mut self.places, wormholes.len())?;
        let ids = self.records.iter().map(|record| (record.network != NONE).then_some(record.id));
        self.by_id.reserve(wormholes.len(), ids)?;
        let mut pending_indexes = [None, None, None];
        let accesses = [Access::Both, Access::EntryOnly, Access::ExitOnly];
        for (access, count) in accesses.into_iter().zip(self.admit(wormholes)?) {
            if count > 0 {
                pending_indexes[access as usize] =
                    Some(self.prepare_forest(access, wormholes, count)?);
            }
        }
        let larger_filter = self.filter.outgrown_by(first + wormholes.len())?;

        // Nothing below can fail.
        if let Some(filter) = larger_filter {
            self.filter = filter;
            self.records.iter().for_each(|record| self.filter.insert(record.at));
        }
        wormholes.chunks(ADD_BATCH).for_each(|block| self.append_block(block));
        for (forest, pending) in self.forests.iter_mut().zip(pending_indexes) {
            if let Some(pending) = pending {
                forest.commit(pending, &mut self.places);
            }
        }
        Ok(())
    }

    /// Admits the wormholes' networks, and counts how many have each access.
    fn admit(&mut self, wormholes: &[Wormhole]) -> Result<[usize; 3]> {
        let mut sizes = [0; 3];
        for run in wormholes.chunk_by(|a, b| (a.network, a.access) == (b.network, b.access)) {
            self.networks.admit(run[0].network)?;
            sizes[run[0].access as usize] += run.len();
        }
        Ok(sizes)
    }

    /// `count` of the wormholes have this access.
    fn prepare_forest(
        &mut self,
        access: Access,
        added: &[Wormhole],
        count: usize,
    ) -> Result<PendingIndex> {
        let first = self.records.len();
        let items = (first as Slot..).zip(added).filter(|(_, wormhole)| wormhole.access == access);
        let items = items.map(|(slot, wormhole)| Item { at: wormhole.at, slot });
        self.forests[access as usize].reserve()?;
        self.forests[access as usize].prepare(items, count, access, |slot| {
            let new = added.get((slot as usize).wrapping_sub(first));
            new.copied().unwrap_or_else(|| self.get(slot))
        })
    }

    /// A loop for each index, since a short one overlaps its cache misses.
    fn append_block(&mut self, block: &[Wormhole]) {
        for run in block.chunk_by(|a, b| a.network == b.network) {
            let network = self.networks.find(run[0].network).expect("it was admitted");
            run.iter().for_each(|wormhole| self.append(wormhole, network));
        }
        block.iter().for_each(|wormhole| self.by_id.push(wormhole.id));
        block.iter().for_each(|wormhole| self.filter.insert(wormhole.at));
    }

    fn append(&mut self, &Wormhole { at, id, access, .. }: &Wormhole, network: u32) {
        let slot = self.records.len() as Slot;
        let previous = self.networks.join(network, slot);
        if let Some(record) = self.records.get_mut(previous as usize) {
            record.next = slot;
        }
        let record = Record { at, id, network, access, previous, next: NONE };
        self.records.push_reserved(record);
        self.places.push_reserved(NONE);
        self.live += 1;
    }

    /// Returns the last slot that it emptied, for [`Self::removed`]. Call [`Self::compact`] after that.
    pub fn remove(&mut self, ids: &[u64]) -> Result<Slot> {
        if ids.iter().any(|&id| self.by_id.find(id, |slot| self.records[slot].id == id).is_none()) {
            return ErrorKind::NoSuchWormhole.because(c"no wormhole has one of the ids");
        }
        let (mut by_id, mut last) = (std::mem::take(&mut self.by_id), NONE);
        for &id in ids {
            by_id.remove(id, |slot| {
                let has_id = self.records[slot as usize].id == id;
                if has_id {
                    self.vacate(slot, std::mem::replace(&mut last, slot));
                }
                has_id
            });
        }
        self.by_id = by_id;
        Ok(last)
    }

    /// The square and the network's number of each wormhole that one edit removed.
    pub fn removed(&self, last: Slot) -> impl Iterator<Item = (Point, u32)> + Clone {
        let before = |record: &&Record| self.records.get(record.next as usize);
        std::iter::successors(self.records.get(last as usize), before)
            .map(|record| (record.at, record.previous))
    }

    /// Drops the empty slots, once they are more than half.
    pub fn compact(&mut self) {
        // Compacting copies the networks' costs too, so the removals must have paid for that.
        if self.records.len() > 2 * self.live + self.networks.len() / 8 {
            // Without the memory for it the empty slots stay, which is only slower.
            if let Ok(compact) = self.compacted() {
                *self = compact;
            }
        }
    }

    fn vacate(&mut self, slot: Slot, removed_before: Slot) {
        let Record { at, network, access, previous, next, .. } = self.records[slot as usize];
        if let Some(record) = self.records.get_mut(previous as usize) {
            record.next = next;
        }
        if let Some(record) = self.records.get_mut(next as usize) {
            record.previous = previous;
        }
        self.networks.leave(network, previous, next);
        self.forests[access as usize].remove(Item { at, slot }, self.places[slot as usize]);
        let (record, number) =
            (&mut self.records[slot as usize], self.networks.get(network).number);
        (record.network, record.previous, record.next) = (NONE, number, removed_before);
        self.live -= 1;
    }

    fn compacted(&self) -> Result<Self> {
        let mut live = Vec::new();
        live.try_extend(self.iter().map(|(_, wormhole)| wormhole))?;
        let mut compact = Self { networks: self.networks.costs_only()?, ..Self::default() };
        compact.add(&live)?;
        Ok(compact)
    }
}

/// Grows by a quarter, not twofold, to keep the memory for each wormhole low.
fn reserve_snugly<T>(items: &mut Vec<T>, additional: usize) -> Result<()> {
    if items.capacity() - items.len() < additional {
        items.try_reserve_exact(additional.max(items.len() / 4))?;
    }
    Ok(())
}
