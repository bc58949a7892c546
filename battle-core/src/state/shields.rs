//! What `shield` effects have given.

use std::ops::Range;

use super::reserved::Reserved;
use super::slots::Slot;
use crate::basics::NEVER;

#[derive(Debug, Clone, Copy)]
pub(crate) struct Shield {
    pub holder: Slot,
    pub amount: i64,
    pub until: i32,
}

/// Those of all units, by holder and then the soonest to end first.
#[derive(Debug, Clone, Default)]
pub(crate) struct Shields(Reserved<Shield>);

impl Shields {
    pub fn with_capacity(capacity: usize) -> Self {
        Self(Reserved(Vec::with_capacity(capacity)))
    }

    pub fn all(&self) -> &[Shield] {
        &self.0.0
    }

    pub fn of(&self, holder: Slot) -> &[Shield] {
        &self.all()[self.range_of(holder)]
    }

    fn range_of(&self, holder: Slot) -> Range<usize> {
        let start = self.all().partition_point(|shield| shield.holder.0 < holder.0);
        start..start + self.all()[start..].iter().take_while(|shield| shield.holder == holder).count()
    }

    pub fn add(&mut self, new: Shield) {
        let shields = &mut self.0.0;
        match shields.binary_search_by_key(&(new.holder.0, new.until), |shield| (shield.holder.0, shield.until)) {
            Ok(index) => shields[index].amount += new.amount,
            Err(index) => shields.insert(index, new),
        }
    }

    /// Returns how much of `damage` they took.
    pub fn absorb(&mut self, holder: Slot, damage: i64) -> i64 {
        let mut left = damage;
        let own = self.range_of(holder);
        for shield in &mut self.0.0[own.clone()] {
            let taken = left.min(shield.amount);
            shield.amount -= taken;
            left -= taken;
        }
        self.0.0.extract_if(own, |shield| shield.amount <= 0).for_each(drop);
        damage - left
    }

    /// Takes away those of `holder` that end by `clock`.
    pub fn end(&mut self, holder: Slot, clock: i32) {
        let own = self.range_of(holder);
        self.0.0.extract_if(own, |shield| shield.until <= clock).for_each(drop);
    }

    /// What a unit's come to, and when the first ends.
    pub fn sum_of(&self, holder: Slot) -> (i64, i32) {
        self.of(holder).iter().fold((0, NEVER), |(sum, until), shield| (sum + shield.amount, until.min(shield.until)))
    }
}
