//! One sort for all that is not hot: each instance of the standard one adds some 8 kB to a game.

/// Sorts by `key`, keeping equals in their order.
pub(crate) fn sort_by_number<T>(items: &mut [T], key: impl Fn(&T) -> i64) {
    if items.is_sorted_by_key(&key) {
        return;
    }
    let mut order: Vec<(i64, usize)> = items.iter().map(key).zip(0..).collect();
    order.sort_unstable();
    // Each cycle of the permutation is walked once, and its places are marked as done on the way.
    for start in 0..order.len() {
        let mut place = start;
        loop {
            let source = std::mem::replace(&mut order[place].1, place);
            if source == start || source == place {
                break;
            }
            items.swap(place, source);
            place = source;
        }
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn it_is_a_stable_sort() {
        for seed in 0..200u32 {
            let mut items: Vec<_> =
                (0..seed % 20).map(|at| ((seed + at).wrapping_mul(2_654_435_761) >> 29, at)).collect();
            let mut expected = items.clone();
            expected.sort_by_key(|item| item.0);
            super::sort_by_number(&mut items, |item| item.0.into());
            assert_eq!(items, expected);
        }
    }
}
