//! Notes that spare most ticks a look at auras.

use super::slots::{Slot, SlotSet};
use crate::basics::NEVER;

#[derive(Debug, Clone, Copy)]
pub(crate) struct Auras {
    /// All who have an aura, and some who had.
    pub sources: SlotSet,
    /// All who stood in an aura at the last look.
    pub in_aura: SlotSet,
    /// When to look again at who has walked in or out of one.
    pub next_look: i32,
    /// Whether an aura has come or gone since the last look.
    pub changed: bool,
}

impl Default for Auras {
    fn default() -> Self {
        Self { sources: SlotSet::default(), in_aura: SlotSet::default(), next_look: NEVER, changed: false }
    }
}

impl Auras {
    pub fn add_source(&mut self, slot: Slot) {
        self.sources.insert(slot);
        self.changed = true;
    }

    pub fn need_a_look(&self, clock: i32) -> bool {
        self.changed || self.next_look <= clock
    }
}
