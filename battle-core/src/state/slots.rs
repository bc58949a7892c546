//! Places on the two sides, and sets of places.

use std::hint::select_unpredictable;

use crate::basics::Side;

/// A place on a side. The sides interleave, so that one list holds both whatever their sizes.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct Slot(pub u8);

impl Slot {
    pub fn new(side: Side, place: usize) -> Self {
        Self(place as u8 * 2 + side as u8)
    }

    pub fn side(self) -> Side {
        if self.0 & 1 == 0 { Side::Heroes } else { Side::Enemies }
    }

    pub fn place(self) -> usize {
        usize::from(self.0 >> 1)
    }

    pub fn index(self) -> usize {
        self.0.into()
    }

    pub fn bit(self) -> u64 {
        1 << (self.place() & 63)
    }
}

/// Some places on one side.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct SideSet {
    places: u64,
    side: Side,
}

impl SideSet {
    pub fn len(self) -> u32 {
        self.places.count_ones()
    }

    pub fn without(self, slot: Slot) -> Self {
        Self { places: self.places & !if slot.side() == self.side { slot.bit() } else { 0 }, ..self }
    }

    pub fn minus(self, others: Self) -> Self {
        Self { places: self.places & !others.places, ..self }
    }

    pub fn filter(self, mut keep: impl FnMut(Slot) -> bool) -> Self {
        Self { places: self.iter().fold(0, |kept, slot| kept | u64::from(keep(slot)) << slot.place()), ..self }
    }

    /// In line-up order.
    pub fn iter(mut self) -> impl Iterator<Item = Slot> + Clone {
        std::iter::from_fn(move || {
            let place = (self.places != 0).then(|| self.places.trailing_zeros())?;
            self.places &= self.places - 1;
            Some(Slot::new(self.side, place as usize))
        })
    }
}

/// Some places on each side.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct SlotSet([u64; 2]);

impl From<SideSet> for SlotSet {
    #[inline(always)]
    fn from(set: SideSet) -> Self {
        let is_heroes = set.side == Side::Heroes;
        Self::of_sides(select_unpredictable(is_heroes, set.places, 0), select_unpredictable(is_heroes, 0, set.places))
    }
}

impl SlotSet {
    pub const EMPTY: Self = Self([0; 2]);

    pub fn of_sides(heroes: u64, enemies: u64) -> Self {
        Self([heroes, enemies])
    }

    #[inline(always)]
    pub fn of(slot: Slot) -> Self {
        SideSet { places: slot.bit(), side: slot.side() }.into()
    }

    /// Cheaper than counting, which the default x86-64 target does in software.
    pub fn has_several(self) -> bool {
        let any = self.0[0] | self.0[1];
        (any & any.wrapping_sub(1)) | (self.0[0] & self.0[1]) != 0
    }

    pub fn minus(self, other: Self) -> Self {
        Self([self.0[0] & !other.0[0], self.0[1] & !other.0[1]])
    }

    pub fn without(self, slot: Slot) -> Self {
        self.minus(Self::of(slot))
    }

    pub fn insert(&mut self, slot: Slot) {
        self.0[slot.side() as usize] |= slot.bit();
    }

    pub fn remove(&mut self, slot: Slot) {
        self.0[slot.side() as usize] &= !slot.bit();
    }

    pub fn contains(&self, slot: Slot) -> bool {
        self.on(slot.side()).places & slot.bit() != 0
    }

    pub fn is_empty(&self) -> bool {
        self.0[0] | self.0[1] == 0
    }

    pub fn len(&self) -> u32 {
        self.0[0].count_ones() + self.0[1].count_ones()
    }

    pub fn on(&self, side: Side) -> SideSet {
        SideSet { places: self.0[side as usize], side }
    }

    pub fn and(self, other: Self) -> Self {
        Self([self.0[0] & other.0[0], self.0[1] & other.0[1]])
    }

    pub fn or(self, other: Self) -> Self {
        Self([self.0[0] | other.0[0], self.0[1] | other.0[1]])
    }

    #[inline(always)]
    pub fn filter(self, mut keep: impl FnMut(Slot) -> bool) -> Self {
        let heroes = self.on(Side::Heroes).filter(&mut keep).places;
        Self::of_sides(heroes, self.on(Side::Enemies).filter(keep).places)
    }

    /// Heroes, then enemies, each in line-up order.
    #[inline(always)]
    pub fn iter(self) -> impl Iterator<Item = Slot> + Clone {
        self.iter_from(Side::Heroes)
    }

    #[inline(always)]
    pub fn iter_from(self, side: Side) -> impl Iterator<Item = Slot> + Clone {
        let mut places = self.on(side).places;
        let mut later = self.on(side.other()).places;
        let mut side = side as u8;
        std::iter::from_fn(move || {
            if places == 0 {
                if later == 0 {
                    return None;
                }
                places = later;
                later = 0;
                side ^= 1;
            }
            let place = places.trailing_zeros() as u8;
            places &= places - 1;
            Some(Slot(place << 1 | side))
        })
    }
}
