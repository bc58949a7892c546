//! The buffs that units have.

use super::slots::Slot;
use crate::limits;

/// A buff that a unit has.
#[derive(Debug, Clone, Copy, Default)]
pub(crate) struct Buff {
    pub def: u16,
    pub source: Slot,
    pub stacks: u8,
    pub origin: BuffOrigin,
    /// Whether a stronger one of its family keeps it from acting.
    pub suppressed: bool,
    pub until: i32,
    pub next_tick: i32,
    pub trigger_ready: i32,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(crate) enum BuffOrigin {
    /// The only kind that can be dispelled.
    #[default]
    Effect,
    Passive,
    Aura,
}

/// Each unit's buffs, oldest first.
#[derive(Debug, Clone)]
pub(crate) struct BuffTable {
    /// `per_unit` places for each slot.
    places: Vec<Buff>,
    per_unit: usize,
    counts: [u8; 2 * limits::UNITS_PER_SIDE],
}

impl Default for BuffTable {
    fn default() -> Self {
        Self::new(0, 0)
    }
}

impl BuffTable {
    pub fn new(slots: usize, per_unit: usize) -> Self {
        Self { places: vec![Buff::default(); slots * per_unit], per_unit, counts: [0; _] }
    }

    pub fn of(&self, slot: Slot) -> &[Buff] {
        &self.places[slot.index() * self.per_unit..][..self.counts[slot.index()].into()]
    }

    pub fn of_mut(&mut self, slot: Slot) -> &mut [Buff] {
        &mut self.places[slot.index() * self.per_unit..][..self.counts[slot.index()].into()]
    }

    pub fn find_mut(&mut self, slot: Slot, def: u16, origin: BuffOrigin) -> Option<&mut Buff> {
        self.of_mut(slot).iter_mut().find(|held| held.def == def && held.origin == origin)
    }

    pub fn has_room(&self, slot: Slot) -> bool {
        self.of(slot).len() < self.per_unit
    }

    /// The unit must have room.
    pub fn push(&mut self, slot: Slot, buff: Buff) {
        let index = self.of(slot).len();
        self.counts[slot.index()] += 1;
        self.of_mut(slot)[index] = buff;
    }

    pub fn remove(&mut self, slot: Slot, index: usize) -> Buff {
        let removed = self.of(slot)[index];
        self.of_mut(slot).copy_within(index + 1.., index);
        self.counts[slot.index()] -= 1;
        removed
    }

    pub fn clear(&mut self, slot: Slot) {
        self.counts[slot.index()] = 0;
    }
}
