//! What `shield` effects have given.

use super::reserved::Reserved;
use super::slots::Slot;
use crate::basics::NEVER;

#[derive(Debug, Clone, Copy)]
pub(crate) struct Shield {
    pub holder: Slot,
    pub amount: i64,
    pub until: i32,
}

/// Those of all units, the soonest to end first.
#[derive(Debug, Clone, Default)]
pub(crate) struct Shields(Reserved<Shield>);

impl Shields {
    pub fn with_capacity(capacity: usize) -> Self {
        Self(Reserved(Vec::with_capacity(capacity)))
    }

    pub fn all(&self) -> &[Shield] {
        &self.0.0
    }

    pub fn add(&mut self, new: Shield) {
        let shields = &mut self.0.0;
        match shields.iter_mut().find(|shield| (shield.holder, shield.until) == (new.holder, new.until)) {
            Some(shield) => shield.amount += new.amount,
            None => shields.insert(shields.partition_point(|shield| shield.until <= new.until), new),
        }
    }

    /// Returns how much of `damage` they took.
    pub fn absorb(&mut self, holder: Slot, damage: i64) -> i64 {
        let mut left = damage;
        for shield in self.0.0.iter_mut().filter(|shield| shield.holder == holder) {
            let taken = left.min(shield.amount);
            shield.amount -= taken;
            left -= taken;
        }
        self.0.0.retain(|shield| shield.holder != holder || shield.amount > 0);
        damage - left
    }

    /// Takes away those of `holder` that end by `clock`.
    pub fn end(&mut self, holder: Slot, clock: i32) {
        self.0.0.retain(|shield| shield.holder != holder || shield.until > clock);
    }

    /// What a unit's come to, and when the first ends.
    pub fn sum_of(&self, holder: Slot) -> (i64, i32) {
        let own = self.all().iter().filter(|shield| shield.holder == holder);
        own.fold((0, NEVER), |(sum, until), shield| (sum + shield.amount, until.min(shield.until)))
    }
}
