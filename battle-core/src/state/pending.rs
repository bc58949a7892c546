//! What a tick leaves to be settled at its end. All of it is empty between ticks.

use super::origin::Origin;
use super::reserved::Reserved;
use super::slots::{Slot, SlotSet};

/// A trigger that is about to fire.
#[derive(Debug, Clone, Copy)]
pub(crate) struct QueuedTrigger {
    pub origin: Origin,
    pub target: Slot,
    pub buff: u16,
    pub trigger: u8,
}

#[derive(Debug, Clone, Default)]
pub(crate) struct Pending {
    /// Those whose state or next deadline may have changed. A tick that touches no one has nothing to settle.
    pub touched: SlotSet,
    /// Those whose buffs have changed.
    pub stale_stats: SlotSet,
    /// Those who may have to die.
    pub doomed: SlotSet,
    /// Those who were pushed or hit hard.
    pub staggered: SlotSet,
    pub triggers: Reserved<QueuedTrigger>,
    /// How often this tick has been settled. It bounds the triggers that settling itself sets off.
    pub rounds: u8,
}

impl Pending {
    pub fn new(most_triggers: usize) -> Self {
        Self { triggers: Reserved(Vec::with_capacity(most_triggers)), ..Self::default() }
    }

    pub fn mark_stats_stale(&mut self, slot: Slot) {
        self.stale_stats.insert(slot);
        self.touched.insert(slot);
    }

    pub fn mark_staggered(&mut self, slot: Slot) {
        self.staggered.insert(slot);
        self.touched.insert(slot);
    }

    pub fn queue_trigger(&mut self, trigger: QueuedTrigger) {
        self.touched.insert(trigger.origin.holder);
        self.triggers.0.push(trigger);
    }
}
