//! A priority queue for keys that never fall: a ring of buckets, with a heap for far keys.
//!
//! Among equal keys the latest comes first, which makes A* dive towards its goal.

use crate::base::{Grow, Heap, Meter, Result, push_paced};

/// Wide enough for the dearest leap, in doubled costs and with an estimate's change.
const RING: usize = 1024;
const WORDS: usize = RING / 64;
const NONE: u32 = u32::MAX;

pub(super) struct Queue<T> {
    now: u64,
    /// A head counts only while its bucket's bit is set, so emptying the ring is cheap.
    occupied: [u64; WORDS],
    heads: Vec<u32>,
    /// Items, each with the next in its bucket or in the list of spare places.
    pool: Vec<(T, u32)>,
    spare: u32,
    far: Heap<(u64, T)>,
}

impl<T: Ord> Default for Queue<T> {
    fn default() -> Self {
        let (heads, pool, far) = (Vec::new(), Vec::new(), Heap::default());
        Self { now: 0, occupied: [0; WORDS], heads, pool, spare: NONE, far }
    }
}

impl<T: Copy + Ord> Queue<T> {
    pub fn reset(&mut self) -> Result<()> {
        (self.now, self.occupied, self.spare) = (0, [0; WORDS], NONE);
        self.pool.clear();
        self.far.clear();
        self.heads.try_resize(RING, NONE)
    }

    /// The key of the last item taken.
    #[inline]
    pub fn now(&self) -> u64 {
        self.now
    }

    #[inline(always)]
    pub fn push(&mut self, key: u64, item: T, meter: &mut Meter) -> Result<()> {
        if key - self.now >= RING as u64 {
            return self.far.push_paced((key, item), meter);
        }
        let bucket = key as usize % RING;
        let (word, bit) = (&mut self.occupied[bucket / 64], 1 << (bucket % 64));
        let next = std::hint::select_unpredictable(*word & bit != 0, self.heads[bucket], NONE);
        *word |= bit;
        if let Some(place) = self.pool.get_mut(self.spare as usize) {
            self.heads[bucket] = self.spare;
            self.spare = std::mem::replace(place, (item, next)).1;
            return Ok(());
        }
        self.heads[bucket] = self.pool.len() as u32;
        push_paced(&mut self.pool, (item, next), meter)
    }

    #[inline(always)]
    pub fn pop(&mut self) -> Option<T> {
        let mut bucket = self.now as usize % RING;
        if self.occupied[bucket / 64] >> (bucket % 64) & 1 == 0 {
            let near = self.next_in_ring();
            if self.far.peek().is_some_and(|far| near.is_none_or(|near| far.0 <= near)) {
                let (key, item) = self.far.pop()?;
                self.now = key;
                return Some(item);
            }
            self.now = near?;
            bucket = self.now as usize % RING;
        }
        let head = self.heads[bucket];
        let place = &mut self.pool[head as usize];
        let next = std::mem::replace(&mut place.1, self.spare);
        (self.heads[bucket], self.spare) = (next, head);
        self.occupied[bucket / 64] &= !(u64::from(next == NONE) << (bucket % 64));
        Some(place.0)
    }

    fn next_in_ring(&self) -> Option<u64> {
        let mut key = self.now;
        for _ in 0..=WORDS {
            let ahead = self.occupied[key as usize % RING / 64] >> (key % 64);
            if ahead != 0 {
                return Some(key + u64::from(ahead.trailing_zeros()));
            }
            key = (key | 63) + 1;
        }
        None
    }
}
