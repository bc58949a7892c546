//! Sides, places on them, and sets of places.

/// One of the two teams.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Side {
    /// The player's, on the left.
    #[default]
    Heroes,
    /// The stage's, on the right.
    Enemies,
}

impl Side {
    pub(crate) fn other(self) -> Self {
        if self == Self::Heroes { Self::Enemies } else { Self::Heroes }
    }

    /// The way along x that it advances.
    pub(crate) fn forward(self) -> i32 {
        if self == Self::Heroes { 1 } else { -1 }
    }
}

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
}

/// A set of slots: the heroes in the low half, the enemies in the high one.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct Set(u128);

impl Set {
    pub fn of(slot: Slot) -> Self {
        Self(1 << (slot.0 >> 1 & 63 | (slot.0 & 1) << 6))
    }

    pub fn from_halves((heroes, enemies): (u64, u64)) -> Self {
        Self(u128::from(heroes) | u128::from(enemies) << 64)
    }

    pub fn insert(&mut self, slot: Slot) {
        self.0 |= Self::of(slot).0;
    }

    pub fn remove(&mut self, slot: Slot) {
        self.0 &= !Self::of(slot).0;
    }

    pub fn contains(self, slot: Slot) -> bool {
        self.half(slot.side()) >> (slot.place() & 63) & 1 == 1
    }

    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// One more than the last place that either side has in the set.
    pub fn places(self) -> usize {
        64 - (self.half(Side::Heroes) | self.half(Side::Enemies)).leading_zeros() as usize
    }

    pub fn len(self) -> u32 {
        self.0.count_ones()
    }

    fn half(self, side: Side) -> u64 {
        if side == Side::Heroes { self.0 as u64 } else { (self.0 >> 64) as u64 }
    }

    pub fn on(self, side: Side) -> Self {
        let heroes = u128::from(u64::MAX);
        Self(self.0 & if side == Side::Heroes { heroes } else { !heroes })
    }

    pub fn and(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }

    pub fn or(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    pub fn filter(self, mut keep: impl FnMut(Slot) -> bool) -> Self {
        self.iter().filter(|&slot| keep(slot)).collect()
    }

    /// Heroes, then enemies, each in line-up order.
    pub fn iter(self) -> impl Iterator<Item = Slot> + Clone {
        self.iter_from(Side::Heroes)
    }

    pub fn iter_from(self, side: Side) -> impl Iterator<Item = Slot> + Clone {
        let (mut bits, mut later, mut side) = (self.half(side), self.half(side.other()), side as u8);
        std::iter::from_fn(move || {
            if bits == 0 {
                (bits, side) = (std::mem::take(&mut later), side ^ 1);
            }
            let place = (bits != 0).then(|| bits.trailing_zeros() as u8)?;
            bits &= bits - 1;
            Some(Slot(place << 1 | side))
        })
    }
}

impl FromIterator<Slot> for Set {
    fn from_iter<I: IntoIterator<Item = Slot>>(slots: I) -> Self {
        slots.into_iter().fold(Self::default(), |set, slot| set.or(Self::of(slot)))
    }
}
