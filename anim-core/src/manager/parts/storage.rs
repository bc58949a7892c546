//! Helpers for columns that have an item, or a bit, for each slot.

/// Makes room for `len` items. Growing by a sixteenth keeps the memory per instance near its floor.
pub(crate) fn make_room<T>(column: &mut Vec<T>, len: usize) {
    if len > column.capacity() {
        column.reserve_exact(len.max(column.capacity() + column.capacity() / 16 + 16) - column.len());
    }
}

pub(super) fn set_bits(mut word: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let bit = (word != 0).then(|| word.trailing_zeros() as usize)?;
        word &= word - 1;
        Some(bit)
    })
}
