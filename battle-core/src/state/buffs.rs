//! The buffs that units have.

use super::origin::Origin;
use super::reserved::Reserved;
use super::slots::{Slot, SlotSet};
use crate::basics::Cause;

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

/// One unit's buffs, oldest first.
#[derive(Debug, Clone, Default)]
struct Held {
    buffs: Reserved<Buff>,
    /// `per_buff` for each: when each trigger is ready again, then what was fixed when it was given.
    numbers: Reserved<i64>,
}

#[derive(Debug, Clone, Default)]
pub(crate) struct BuffTable {
    by_slot: Vec<Held>,
    per_buff: usize,
    /// Those with a buff whose formulas must follow the battle.
    pub watched: SlotSet,
    /// A bit for each event that some trigger has waited for in other units.
    pub watched_events: u16,
}

impl BuffTable {
    /// With memory for `per_unit` buffs in each slot.
    pub fn new(slots: usize, per_unit: usize, per_buff: usize) -> Self {
        let empty = |_| Held {
            buffs: Reserved(Vec::with_capacity(per_unit)),
            numbers: Reserved(Vec::with_capacity(per_unit * per_buff)),
        };
        Self { by_slot: (0..slots).map(empty).collect(), per_buff, ..Self::default() }
    }

    pub fn of(&self, slot: Slot) -> &[Buff] {
        &self.by_slot[slot.index()].buffs.0
    }

    pub fn of_mut(&mut self, slot: Slot) -> &mut [Buff] {
        &mut self.by_slot[slot.index()].buffs.0
    }

    pub fn numbers(&self, slot: Slot, index: usize) -> &[i64] {
        &self.by_slot[slot.index()].numbers.0[index * self.per_buff..][..self.per_buff]
    }

    pub fn numbers_mut(&mut self, slot: Slot, index: usize) -> &mut [i64] {
        &mut self.by_slot[slot.index()].numbers.0[index * self.per_buff..][..self.per_buff]
    }

    pub fn find(&self, slot: Slot, def: u16, origin: BuffOrigin) -> Option<usize> {
        self.of(slot).iter().position(|held| held.def == def && held.origin == origin)
    }

    pub fn push(&mut self, slot: Slot, buff: Buff, numbers: &[i64]) {
        let held = &mut self.by_slot[slot.index()];
        held.buffs.0.push(buff);
        held.numbers.0.extend((0..self.per_buff).map(|index| numbers.get(index).copied().unwrap_or(0)));
    }

    pub fn remove(&mut self, slot: Slot, index: usize) -> Buff {
        let held = &mut self.by_slot[slot.index()];
        held.numbers.0.drain(index * self.per_buff..(index + 1) * self.per_buff);
        held.buffs.0.remove(index)
    }

    pub fn clear(&mut self, slot: Slot) {
        let held = &mut self.by_slot[slot.index()];
        held.buffs.0.clear();
        held.numbers.0.clear();
        self.watched.remove(slot);
    }

    pub fn add_slots(&mut self, slots: usize) {
        self.by_slot.resize_with(slots, Held::default);
    }
}
