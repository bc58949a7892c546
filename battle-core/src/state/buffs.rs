//! The buffs that units have.

use super::origin::Origin;
use super::slots::{Slot, SlotSet};
use crate::basics::Cause;
use crate::limits;

/// A buff that a unit has. Stacks and taunts from different givers are separate ones: *siblings*, which share their
/// timers and their value.
#[derive(Debug, Clone, Copy, Default)]
pub(crate) struct Buff {
    pub def: u16,
    pub level: u16,
    pub source: Slot,
    pub stacks: u8,
    pub origin: BuffOrigin,
    /// Whether its giver was charmed when it started this.
    pub charmed: bool,
    /// Whether its `if`, a stronger one of its family or a later taunt keeps it from acting.
    pub suppressed: bool,
    pub until: i32,
    pub next_tick: i32,
    pub value: i64,
}

impl Buff {
    pub fn is_sibling_of(&self, other: &Self) -> bool {
        self.def == other.def && self.origin == other.origin
    }

    /// For its own formulas and its tick.
    pub fn origin_on(&self, holder: Slot) -> Origin {
        let mut origin = Origin::new(self.source, Cause::Buff(self.def), self.level);
        origin.stacks = self.stacks;
        origin.charmed = self.charmed;
        origin.holder = holder;
        origin.value = self.value;
        origin.trail.last = holder;
        origin
    }
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(crate) enum BuffOrigin {
    /// The only kind that can be dispelled by a tag.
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
    /// `per_buff` for each place: when each trigger is ready again, then what was fixed when it was given.
    numbers: Vec<i64>,
    per_buff: usize,
    counts: [u8; 2 * limits::UNITS_PER_SIDE],
    /// Those with a buff whose formulas must follow the battle.
    pub watched: SlotSet,
    /// A bit for each event that some trigger has waited for in other units.
    pub watched_events: u16,
}

impl Default for BuffTable {
    fn default() -> Self {
        Self::new(0, 0, 0)
    }
}

impl BuffTable {
    pub fn new(slots: usize, per_unit: usize, per_buff: usize) -> Self {
        Self {
            places: vec![Buff::default(); slots * per_unit],
            per_unit,
            numbers: vec![0; slots * per_unit * per_buff],
            per_buff,
            counts: [0; _],
            watched: SlotSet::default(),
            watched_events: 0,
        }
    }

    pub fn of(&self, slot: Slot) -> &[Buff] {
        &self.places[slot.index() * self.per_unit..][..self.counts[slot.index()].into()]
    }

    pub fn of_mut(&mut self, slot: Slot) -> &mut [Buff] {
        &mut self.places[slot.index() * self.per_unit..][..self.counts[slot.index()].into()]
    }

    pub fn numbers(&self, slot: Slot, index: usize) -> &[i64] {
        &self.numbers[(slot.index() * self.per_unit + index) * self.per_buff..][..self.per_buff]
    }

    pub fn numbers_mut(&mut self, slot: Slot, index: usize) -> &mut [i64] {
        &mut self.numbers[(slot.index() * self.per_unit + index) * self.per_buff..][..self.per_buff]
    }

    pub fn find(&self, slot: Slot, def: u16, origin: BuffOrigin) -> Option<usize> {
        self.of(slot).iter().position(|held| held.def == def && held.origin == origin)
    }

    pub fn push(&mut self, slot: Slot, buff: Buff, numbers: &[i64]) {
        let index = self.of(slot).len();
        if index == self.per_unit {
            self.widen();
        }
        self.counts[slot.index()] += 1;
        self.of_mut(slot)[index] = buff;
        if !numbers.is_empty() {
            self.numbers_mut(slot, index)[..numbers.len()].copy_from_slice(numbers);
        }
    }

    pub fn remove(&mut self, slot: Slot, index: usize) -> Buff {
        let removed = self.of(slot)[index];
        if index + 1 < self.of(slot).len() {
            let first = slot.index() * self.per_unit;
            let [place, end] = [index, self.of(slot).len()].map(|index| (first + index) * self.per_buff);
            self.numbers.copy_within(place + self.per_buff..end, place);
            self.of_mut(slot).copy_within(index + 1.., index);
        }
        self.counts[slot.index()] -= 1;
        removed
    }

    pub fn clear(&mut self, slot: Slot) {
        self.counts[slot.index()] = 0;
        self.watched.remove(slot);
    }

    pub fn add_slots(&mut self, slots: usize) {
        self.places.resize(slots * self.per_unit, Buff::default());
        self.numbers.resize(self.places.len() * self.per_buff, 0);
    }

    /// Doubles each unit's places.
    #[cold]
    fn widen(&mut self) {
        fn spread<T: Copy>(items: &[T], each: usize) -> Vec<T> {
            items.chunks(each.max(1)).flat_map(|own| own.iter().chain(own)).copied().collect()
        }
        self.places = spread(&self.places, self.per_unit);
        self.numbers = spread(&self.numbers, self.per_unit * self.per_buff);
        self.per_unit *= 2;
    }
}
