//! A sort of little code. Each use of the standard one adds about 8 KB to the library.

/// The longest slice that insertion sorts faster than a heap does.
const SHORT: usize = 20;

/// Unstable sorts that take n log n time at worst, and no memory.
pub(crate) trait CompactSort<T: Copy> {
    fn compact_sort_by_key<K: Ord>(&mut self, key: impl Fn(&T) -> K);

    fn compact_sort(&mut self)
    where
        T: Ord,
    {
        self.compact_sort_by_key(|&item| item);
    }
}

impl<T: Copy> CompactSort<T> for [T] {
    fn compact_sort_by_key<K: Ord>(&mut self, key: impl Fn(&T) -> K) {
        if self.len() <= SHORT { insertion_sort(self, key) } else { heapsort(self, key) }
    }
}

fn insertion_sort<T: Copy, K: Ord>(items: &mut [T], key: impl Fn(&T) -> K) {
    for mut at in 1..items.len() {
        let item = items[at];
        while at > 0 && key(&item) < key(&items[at - 1]) {
            items[at] = items[at - 1];
            at -= 1;
        }
        items[at] = item;
    }
}

/// One loop builds the heap and then empties it, so that sifting is compiled once.
fn heapsort<T: Copy, K: Ord>(items: &mut [T], key: impl Fn(&T) -> K) {
    let length = items.len();
    for turn in (0..length + length / 2).rev() {
        if turn < length {
            items.swap(0, turn);
        }
        let heap = &mut items[..turn.min(length)];
        let mut parent = turn.saturating_sub(length);
        while 2 * parent + 1 < heap.len() {
            let [left, right] = [2 * parent + 1, (2 * parent + 2).min(heap.len() - 1)];
            let child = left + usize::from(key(&heap[left]) < key(&heap[right]));
            if key(&heap[child]) <= key(&heap[parent]) {
                break;
            }
            heap.swap(parent, child);
            parent = child;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use proptest::prelude::*;

    proptest! {
        #[test]
        fn agrees_with_the_standard_sort(mut items in prop::collection::vec(0..50u8, 0..100)) {
            let mut expected = items.clone();
            expected.sort_unstable();
            items.compact_sort();
            prop_assert_eq!(items, expected);
        }
    }
}
