//! A bounds-checked reader of FlatBuffers tables.

use std::cell::Cell;

use crate::{Error, Result};

/// What a table costs of the budget: the least room that an unshared one takes, with its offset.
const TABLE_BYTES: usize = 8;

/// Whether `bytes` start with the offset of a table, which no text does.
pub(super) fn recognises(bytes: &[u8]) -> bool {
    matches!(bytes, &[low, high, 0, 0, ..] if low % 4 == 0 && (4..bytes.len()).contains(&usize::from(u16::from_le_bytes([low, high]))))
}

pub(super) struct Buffer<'a> {
    bytes: &'a [u8],
    /// Bytes that may still be visited. Shared offsets could otherwise expand without bound.
    budget: Cell<usize>,
}

#[cold]
fn damaged(at: usize, why: &str) -> Error {
    Error::malformed(format_args!("the csb is damaged or cut short at byte {at}: {why}"))
}

impl<'a> Buffer<'a> {
    pub fn new(bytes: &'a [u8]) -> Self {
        Self { bytes, budget: Cell::new(4 * bytes.len() + 65_536) }
    }

    pub fn root(&'a self) -> Result<Table<'a>> {
        self.table(self.follow(0)?)
    }

    #[inline]
    fn slice(&self, at: usize, length: usize) -> Result<&'a [u8]> {
        self.bytes.get(at..at.saturating_add(length)).ok_or_else(|| damaged(at, "it points past the end of the file"))
    }

    #[inline]
    fn array<const N: usize>(&self, at: usize) -> Result<[u8; N]> {
        Ok(self.slice(at, N)?.as_chunks().0[0])
    }

    #[inline]
    fn follow(&self, at: usize) -> Result<usize> {
        Ok(at.saturating_add(u32::from_le_bytes(self.array(at)?) as usize))
    }

    #[inline]
    fn spend(&self, at: usize, bytes: usize) -> Result<()> {
        let left = self.budget.get().checked_sub(bytes);
        self.budget.set(left.ok_or_else(|| damaged(at, "its shared offsets expand to far more than the file holds"))?);
        Ok(())
    }

    #[inline]
    fn table(&'a self, at: usize) -> Result<Table<'a>> {
        self.spend(at, TABLE_BYTES)?;
        let back = i32::from_le_bytes(self.array(at)?);
        let vtable = usize::try_from(at as i64 - i64::from(back)).map_err(|_| damaged(at, "a table has no fields"))?;
        let length = usize::from(u16::from_le_bytes(self.array(vtable)?));
        Ok(Table { buffer: self, at, slots: self.slice(vtable + 4, length.saturating_sub(4))?.as_chunks().0 })
    }

    /// The start of the items of the vector or string at `at`, and their bytes.
    #[inline]
    fn items(&self, at: usize, item_size: usize) -> Result<(usize, &'a [u8])> {
        let length = (u32::from_le_bytes(self.array(at)?) as usize).saturating_mul(item_size);
        let bytes = self.slice(at + 4, length)?;
        self.spend(at, length).map(|()| (at + 4, bytes))
    }
}

/// A table. An absent one has no fields, so each reads as its default.
#[derive(Clone, Copy)]
pub(super) struct Table<'a> {
    buffer: &'a Buffer<'a>,
    at: usize,
    slots: &'a [[u8; 2]],
}

impl<'a> Table<'a> {
    pub fn slot_count(&self) -> usize {
        self.slots.len()
    }

    #[inline]
    fn field(&self, slot: usize) -> Option<usize> {
        self.slots
            .get(slot)
            .map(|&offset| usize::from(u16::from_le_bytes(offset)))
            .filter(|&offset| offset != 0)
            .map(|offset| self.at + offset)
    }

    pub fn has(&self, slot: usize) -> bool {
        self.field(slot).is_some()
    }

    #[inline]
    pub fn bytes<const N: usize>(&self, slot: usize) -> Result<Option<[u8; N]>> {
        self.field(slot).map(|at| self.buffer.array(at)).transpose()
    }

    #[inline]
    pub fn flag(&self, slot: usize, default: bool) -> Result<bool> {
        Ok(self.bytes(slot)?.map_or(default, |[byte]| byte != 0))
    }

    #[inline]
    pub fn whole(&self, slot: usize, default: i32) -> Result<i32> {
        Ok(self.bytes(slot)?.map_or(default, i32::from_le_bytes))
    }

    pub fn real(&self, slot: usize) -> Result<Option<f32>> {
        Ok(self.bytes(slot)?.map(f32::from_le_bytes))
    }

    /// A struct of two 32-bit numbers.
    #[inline]
    pub fn two<T>(&self, slot: usize, from_bytes: fn([u8; 4]) -> T) -> Result<Option<[T; 2]>> {
        Ok(self.bytes(slot)?.map(|[a, b, c, d, e, f, g, h]| [from_bytes([a, b, c, d]), from_bytes([e, f, g, h])]))
    }

    #[inline]
    pub fn table(&self, slot: usize) -> Result<Self> {
        self.field(slot).map_or(Ok(Self { slots: &[], ..*self }), |at| self.buffer.table(self.buffer.follow(at)?))
    }

    #[inline]
    fn items(&self, slot: usize, item_size: usize) -> Result<(usize, &'a [u8])> {
        self.field(slot).map_or(Ok((0, &[])), |at| self.buffer.items(self.buffer.follow(at)?, item_size))
    }

    #[inline]
    pub fn string(&self, slot: usize) -> Result<&'a [u8]> {
        Ok(self.items(slot, 1)?.1)
    }

    /// The numbers of a vector of points.
    pub fn coordinates(&self, slot: usize) -> Result<impl Iterator<Item = f32> + use<'a>> {
        Ok(self.items(slot, 8)?.1.as_chunks().0.iter().map(|&bytes| f32::from_le_bytes(bytes)))
    }

    fn targets(&self, slot: usize) -> Result<impl Iterator<Item = Result<usize>> + use<'a>> {
        let (start, offsets) = self.items(slot, 4)?;
        let buffer = self.buffer;
        Ok((start..start + offsets.len()).step_by(4).map(move |at| buffer.follow(at)))
    }

    pub fn tables(&self, slot: usize) -> Result<impl Iterator<Item = Result<Self>> + use<'a>> {
        let buffer = self.buffer;
        Ok(self.targets(slot)?.map(move |at| buffer.table(at?)))
    }

    pub fn strings(&self, slot: usize) -> Result<impl Iterator<Item = Result<&'a [u8]>> + use<'a>> {
        let buffer = self.buffer;
        Ok(self.targets(slot)?.map(move |at| Ok(buffer.items(at?, 1)?.1)))
    }
}
