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

/// A set of slots, a word for each side.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct Set([u64; 2]);

impl Set {
    pub fn of(slot: Slot) -> Self {
        let mut set = Self::default();
        set.insert(slot);
        set
    }

    pub fn insert(&mut self, slot: Slot) {
        self.0[slot.side() as usize] |= 1 << slot.place();
    }

    pub fn remove(&mut self, slot: Slot) {
        self.0[slot.side() as usize] &= !(1 << slot.place());
    }

    pub fn contains(self, slot: Slot) -> bool {
        self.0[slot.side() as usize] >> slot.place() & 1 == 1
    }

    pub fn is_empty(self) -> bool {
        self.0[0] | self.0[1] == 0
    }

    pub fn len(self) -> u32 {
        self.0[0].count_ones() + self.0[1].count_ones()
    }

    pub fn on(mut self, side: Side) -> Self {
        self.0[side.other() as usize] = 0;
        self
    }

    pub fn and(self, other: Self) -> Self {
        Self([self.0[0] & other.0[0], self.0[1] & other.0[1]])
    }

    pub fn or(self, other: Self) -> Self {
        Self([self.0[0] | other.0[0], self.0[1] | other.0[1]])
    }

    pub fn filter(self, mut keep: impl FnMut(Slot) -> bool) -> Self {
        self.iter().filter(|&slot| keep(slot)).collect()
    }

    /// Heroes, then enemies, each in line-up order.
    pub fn iter(self) -> impl Iterator<Item = Slot> + Clone {
        self.iter_from(Side::Heroes)
    }

    pub fn iter_from(self, mut side: Side) -> impl Iterator<Item = Slot> + Clone {
        let (mut word, mut rest) = (self.0[side as usize], self.0[side.other() as usize]);
        std::iter::from_fn(move || {
            if word == 0 {
                (word, side) = (std::mem::take(&mut rest), side.other());
            }
            let place = (word != 0).then(|| word.trailing_zeros())?;
            word &= word - 1;
            Some(Slot::new(side, place as usize))
        })
    }
}

impl FromIterator<Slot> for Set {
    fn from_iter<I: IntoIterator<Item = Slot>>(slots: I) -> Self {
        slots.into_iter().fold(Self::default(), |set, slot| set.or(Self::of(slot)))
    }
}
