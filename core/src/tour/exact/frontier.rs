//! Counts the cycles through every vertex by dynamic programming over a frontier, as Knuth's
//! SIMPATH counts paths (*The Art of Computer Programming*, 7.1.4).
//!
//! The vertices get their leaps one by one, as the [`Schedule`] says. All that the rest of the
//! board needs to know is how the leaps so far pair off the frontier: those that wait for their
//! turn and may have a leap already. Partial tours that agree in this are counted together.

use super::choices::Choices;
use super::schedule::{DUMMY, SLOTS, Schedule, SlotSet, Stage, Tight};
use crate::base::{Meter, Result, mix, ones, push_paced};

type StageRef<'a> = Stage<&'a [Tight]>;

/// More states than this at one stage would take over 300 MB.
const MAX_STATES: usize = 1 << 22;

/// For each slot of the frontier, the far end of its run of leaps: its own slot while it has none.
type Mates = [u8; SLOTS];
/// The mate of a vertex with both its leaps, and of an unused slot.
const FULL: u8 = u8::MAX;
const ALL_FULL: Mates = [FULL; SLOTS];

#[derive(Debug, Default)]
pub(in crate::tour) struct Frontier {
    schedule: Schedule,
    is_feasible: bool,
    stage: usize,
    /// The states before the stage, how many of them have been carried on, and the states after it.
    before: Vec<(Mates, u64)>,
    carried: usize,
    after: StateTable,
}

/// States and the number of ways to each, in a hash table with linear probing.
#[derive(Debug, Default)]
struct StateTable {
    entries: Vec<(Mates, u64)>,
    /// An entry's index plus one, under the top bits of its hash; or 0.
    buckets: Vec<u32>,
}

impl Frontier {
    /// The decided leaps are part of the question.
    pub fn begin(&mut self, choices: &Choices, meter: &mut Meter) -> Result<()> {
        self.is_feasible = self.schedule.plan(choices, meter)?;
        (self.stage, self.carried) = (0, 0);
        let mut start = ALL_FULL;
        if choices.dummy().is_some() {
            start[usize::from(DUMMY)] = DUMMY;
        }
        self.before.clear();
        push_paced(&mut self.before, (start, 1), meter)?;
        self.after.reset(1, meter)
    }

    /// Carries on for about so much `work`. Returns the count, up to `u64::MAX`, if it is done.
    /// A board that proves too wide is never done, and takes no more work.
    pub fn count(&mut self, work: u64, meter: &mut Meter) -> Result<Option<u64>> {
        let deadline = meter.deadline_after(work);
        while self.is_feasible && meter.spent() < deadline {
            if self.stage == self.schedule.len() || self.before.is_empty() {
                return Ok(Some(self.before.first().map_or(0, |&(_, ways)| ways)));
            }
            let stage = self.schedule.stage(self.stage);
            let batch = &self.before[self.carried..self.before.len().min(self.carried + 64)];
            for &(mates, ways) in batch {
                expand(&stage, mates, &mut |mates| self.after.add(mates, ways, meter))?;
            }
            meter.spend(batch.len() as u64 * 4)?;
            self.carried += batch.len();
            self.is_feasible = self.after.entries.len() < MAX_STATES;
            if self.carried == self.before.len() {
                std::mem::swap(&mut self.before, &mut self.after.entries);
                self.after.reset(self.before.len(), meter)?;
                (self.stage, self.carried) = (self.stage + 1, 0);
            }
        }
        Ok(None)
    }
}

/// Gives the stage's vertex its leaps in every possible way.
fn expand(
    stage: &StageRef,
    mut mates: Mates,
    keep: &mut dyn FnMut(Mates) -> Result<()>,
) -> Result<()> {
    for slot in ones(stage.entering) {
        mates[slot] = slot as u8;
    }
    for slot in ones(stage.chosen) {
        let Some(linked) = link(stage, mates, slot) else { return Ok(()) };
        mates = linked;
    }
    let is_done = |mates: &Mates| mates[usize::from(stage.slot)] == FULL;
    let mut finish =
        |mates: Mates| if can_be_finished(stage, &mates) { keep(mates) } else { Ok(()) };
    if is_done(&mates) {
        return finish(mates);
    }
    let options = stage.undecided & with_room(&mates);
    for first in ones(options) {
        let Some(mates) = link(stage, mates, first) else { continue };
        if is_done(&mates) {
            finish(mates)?;
            continue;
        }
        for second in ones(options & !(SlotSet::MAX << first)) {
            link(stage, mates, second).map_or(Ok(()), &mut finish)?;
        }
    }
    Ok(())
}

/// Adds the leap from the stage's vertex to a slot, unless either is full or it closes a short
/// cycle.
fn link(stage: &StageRef, mut mates: Mates, other: usize) -> Option<Mates> {
    let own = usize::from(stage.slot);
    let ends = [mates[own], mates[other]];
    if ends.contains(&FULL) {
        return None;
    }
    (mates[own], mates[other]) = (FULL, FULL);
    if usize::from(ends[0]) == other {
        return (stage.has_met_all && mates == ALL_FULL).then_some(mates);
    }
    (mates[usize::from(ends[0])], mates[usize::from(ends[1])]) = (ends[1], ends[0]);
    Some(mates)
}

/// Whether the frontier's vertices have enough neighbours left, or the dummy enough ends for those
/// that have not.
fn can_be_finished(stage: &StageRef, mates: &Mates) -> bool {
    let lacks = |slot: u8| {
        let mate = mates[usize::from(slot)];
        u32::from(mate != FULL) + u32::from(mate == slot)
    };
    let (with_room, mut ends) = (with_room(mates), lacks(DUMMY));
    stage.tight.iter().all(|tight| {
        let near = tight.neighbours & with_room;
        let options = u32::from(near != 0) + u32::from(near & near.wrapping_sub(1) != 0);
        let short = lacks(tight.slot).saturating_sub(options + u32::from(tight.unmet));
        let is_served = short <= ends.min(tight.may_end.into());
        ends = ends.saturating_sub(short);
        is_served
    })
}

fn with_room(mates: &Mates) -> SlotSet {
    // Only FULL has its top bit set, and the product gathers those bits of eight bytes.
    let gather = |word: u64| {
        ((!word >> 7 & 0x0101_0101_0101_0101).wrapping_mul(0x0102_0408_1020_4080) >> 56) as SlotSet
    };
    words(mates).rev().fold(0, |set, word| set << 8 | gather(word))
}

fn words(mates: &Mates) -> impl DoubleEndedIterator<Item = u64> {
    mates.as_chunks().0.iter().map(|&bytes| u64::from_le_bytes(bytes))
}

impl StateTable {
    /// The bits of a bucket that hold an index.
    const INDEX: u32 = 2 * MAX_STATES as u32 - 1;

    fn reset(&mut self, expected: usize, meter: &mut Meter) -> Result<()> {
        self.entries.clear();
        meter.refill(&mut self.buckets, (4 * expected).next_power_of_two(), 0)
    }

    fn add(&mut self, mates: Mates, ways: u64, meter: &mut Meter) -> Result<()> {
        meter.spend(6)?;
        let (bucket, tag) = self.probe(&mates);
        if let Some(index) = (self.buckets[bucket] & Self::INDEX).checked_sub(1) {
            let total = &mut self.entries[index as usize].1;
            *total = total.saturating_add(ways);
            return Ok(());
        }
        push_paced(&mut self.entries, (mates, ways), meter)?;
        self.buckets[bucket] = tag | self.entries.len() as u32;
        if 2 * self.entries.len() > self.buckets.len() { self.grow(meter) } else { Ok(()) }
    }

    /// The bucket that has the state or is free for it, and the top bits of its hash.
    fn probe(&self, mates: &Mates) -> (usize, u32) {
        let hash = words(mates).fold(0, |hash, word| mix(hash ^ word));
        let mask = self.buckets.len() - 1;
        let tag = (hash >> 32) as u32 & !Self::INDEX;
        let mut bucket = hash as usize & mask;
        loop {
            let held = self.buckets[bucket];
            let is_match = || self.entries[(held & Self::INDEX) as usize - 1].0 == *mates;
            if held == 0 || held & !Self::INDEX == tag && is_match() {
                return (bucket, tag);
            }
            bucket = (bucket + 1) & mask;
        }
    }

    #[cold]
    fn grow(&mut self, meter: &mut Meter) -> Result<()> {
        let buckets = 2 * self.buckets.len();
        meter.refill(&mut self.buckets, buckets, 0)?;
        for index in 0..self.entries.len() {
            meter.spend(3)?;
            let (bucket, tag) = self.probe(&self.entries[index].0);
            self.buckets[bucket] = tag | (index as u32 + 1);
        }
        Ok(())
    }
}
