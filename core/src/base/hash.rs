//! Hash maps that need no entropy from the system and grow fallibly.
//!
//! Nothing iterates over one, because that order differs between CPUs.

use super::Result;
use std::hash::{BuildHasherDefault, Hash, Hasher};

/// Hashes the few integers that keys are made of.
#[derive(Default)]
pub(crate) struct MixHasher(u64);

impl Hasher for MixHasher {
    fn write(&mut self, bytes: &[u8]) {
        bytes.iter().for_each(|&byte| self.write_u64(byte.into()));
    }

    #[inline]
    fn write_u32(&mut self, value: u32) {
        self.write_u64(value.into());
    }

    #[inline]
    fn write_u64(&mut self, value: u64) {
        self.0 = self.0.rotate_left(32) ^ value;
    }

    #[inline]
    fn finish(&self) -> u64 {
        super::mix(self.0)
    }
}

#[derive(Debug)]
pub(crate) struct Map<K, V>(hashbrown::HashMap<K, V, BuildHasherDefault<MixHasher>>);

pub(crate) type Set<K> = Map<K, ()>;

impl<K, V> Default for Map<K, V> {
    fn default() -> Self {
        Self(hashbrown::HashMap::default())
    }
}

impl<K: Hash + Eq, V: Default> Map<K, V> {
    #[inline]
    pub fn get(&self, key: K) -> Option<&V> {
        self.0.get(&key)
    }

    #[inline]
    pub fn contains(&self, key: K) -> bool {
        self.0.contains_key(&key)
    }

    /// The key's value, which starts as the default.
    #[inline]
    pub fn entry(&mut self, key: K) -> Result<&mut V> {
        self.reserve(1)?;
        Ok(self.0.entry(key).or_default())
    }

    /// Sets the key's value and says whether the key is new.
    #[inline]
    pub fn insert(&mut self, key: K, value: V) -> Result<bool> {
        self.reserve(1)?;
        Ok(self.0.insert(key, value).is_none())
    }

    #[inline]
    pub fn reserve(&mut self, additional: usize) -> Result<()> {
        Ok(self.0.try_reserve(additional)?)
    }

    pub fn clear(&mut self) {
        self.0.clear();
    }
}

impl From<hashbrown::TryReserveError> for super::Error {
    fn from(_: hashbrown::TryReserveError) -> Self {
        Self::OUT_OF_MEMORY
    }
}
