//! What stands between a hit and life: buffs that block, buffs that absorb out of their value, and shields.

use super::hit::Hit;
use crate::basics::{Cause, EventKind, NEVER};
use crate::content::Tables;
use crate::content::trigger::TriggerEvent;
use crate::rules::engine::Engine;
use crate::rules::status::triggers::{Asked, Happening};
use crate::state::{Blow, Origin, Shield, Slot, Work, World};

impl World {
    /// Its shields, and the values of its buffs that absorb.
    pub(crate) fn shield_of(&self, content: &Tables, slot: Slot) -> i64 {
        let buffs = if self[slot].has_absorbing_buff { self.buffs.of(slot) } else { &[] };
        let is_first = |index: usize| !buffs[..index].iter().any(|earlier| earlier.is_sibling_of(&buffs[index]));
        let absorbs = |index: usize| !buffs[index].suppressed && content.buff(buffs[index].def).absorbs.is_some();
        let absorbing = (0..buffs.len()).filter(|&index| absorbs(index) && is_first(index));
        self[slot].shield + absorbing.map(|index| buffs[index].value.max(0)).sum::<i64>()
    }
}

impl Engine<'_> {
    pub(super) fn add_shield(&mut self, origin: &Origin, target: Slot, amount: i64, until: i32) {
        let mut shield = Shield { holder: target, amount, until };
        let held = self.world[target].shield;
        if self.edition.merges_shields() {
            shield.amount = (held + amount).min(self.edition.most_amount());
            shield.until = if held > 0 { self.world[target].shield_until.max(until) } else { until };
            self.world.shields.end(target, NEVER);
        } else {
            shield.amount = self.capped(held + amount, target, origin.cause) - held;
        }
        self.world.shields.add(shield);
        self.sum_shields(target);
        let unit = &mut self.world[target];
        unit.next_timer = unit.next_timer.min(unit.shield_until);
        self.world.pending.touched.insert(target);
        self.report(EventKind::Shield, Some(origin.source), Some(target), amount, origin.cause);
        self.explain_last_event();
    }

    /// Takes away a unit's shields that end by `clock`.
    #[inline(always)]
    pub(in crate::rules) fn end_shields(&mut self, slot: Slot, clock: i32) {
        let unit = &self.world[slot];
        if unit.shield_until <= clock && (unit.shield > 0 || unit.shield_until != NEVER) {
            self.world.shields.end(slot, clock);
            self.sum_shields(slot);
        }
    }

    fn sum_shields(&mut self, slot: Slot) {
        if !self.edition.merges_shields() {
            self.world.budget.spend(Work::ScanList(self.world.shields.of(slot).len()));
        }
        (self.world[slot].shield, self.world[slot].shield_until) = self.world.shields.sum_of(slot);
    }

    /// Returns what is left of a hit when each buff that blocks has taken its part, oldest first.
    #[inline(always)]
    pub(super) fn block(&mut self, origin: &Origin, hit: Hit) -> i64 {
        if self.world[hit.target].has_absorbing_buff { self.block_with_buffs(origin, hit) } else { hit.damage }
    }

    #[inline(never)]
    fn block_with_buffs(&mut self, origin: &Origin, mut hit: Hit) -> i64 {
        let holder = hit.target;
        let mut index = 0;
        while let Some(&buff) = self.world.buffs.of(holder).get(index).filter(|_| hit.damage > 0) {
            index += 1;
            let def = self.content.buff(buff.def);
            let Some(blocks) = def.blocks.as_ref().filter(|_| !buff.suppressed) else { continue };
            let blow = hit.blow(origin, self.world[holder].life);
            let asking = Origin { blow, subject: holder, other: origin.source, ..buff.origin_on(holder) };
            let stacks = if blocks.formula().is_some_and(|formula| formula.reads.stacks) { 1 } else { buff.stacks };
            let taken = (self.number(blocks, &asking, holder) * i64::from(stacks)).min(hit.damage);
            if taken == 0 {
                continue;
            }
            hit.damage -= taken;
            self.explain_step(hit.damage, |_| format!("{} blocks {taken}", def.info.name));
            let mut happening = Happening::new(TriggerEvent::Absorb, holder, origin.source, origin.depth);
            happening.blow = Blow { damage: taken, ..blow };
            let next_without_it = self.index_without_siblings(holder, index - 1);
            if self.queue_own_triggers(holder, index - 1, &happening) == Asked::UsedUp {
                index = next_without_it;
            }
        }
        hit.damage
    }

    /// Returns how much of a hit is absorbed: by buffs, oldest first, and then by shields, the soonest to end first.
    #[inline(never)]
    pub(super) fn absorb(&mut self, origin: &Origin, hit: Hit) -> i64 {
        let by_buffs = if self.world[hit.target].has_absorbing_buff { self.absorb_with_buffs(origin, hit) } else { 0 };
        let by_shields = self.world.shields.absorb(hit.target, hit.damage - by_buffs);
        self.sum_shields(hit.target);
        if by_shields > 0 {
            self.explain_step(hit.damage - by_buffs - by_shields, |_| format!("shield {by_shields}"));
        }
        by_buffs + by_shields
    }

    fn absorb_with_buffs(&mut self, origin: &Origin, hit: Hit) -> i64 {
        let holder = hit.target;
        let mut happening = Happening::new(TriggerEvent::Absorb, holder, origin.source, origin.depth);
        let blow = hit.blow(origin, self.world[holder].life);
        let mut left = hit.damage;
        let mut index = 0;
        self.world.budget.spend(Work::ScanBuffs(1));
        while let Some(&buff) = self.world.buffs.of(holder).get(index).filter(|_| left > 0) {
            let def = self.content.buff(buff.def);
            let asking = Origin { blow, subject: holder, other: origin.source, ..buff.origin_on(holder) };
            if buff.suppressed
                || buff.value <= 0
                || def.absorbs.is_none()
                || !self.holds(def.absorbs.as_deref(), &asking, holder)
            {
                index += 1;
                continue;
            }
            let taken = left.min(buff.value);
            left -= taken;
            self.explain_step(left, |_| format!("{} absorbs {taken}", def.info.name));
            self.set_value(holder, &buff, buff.value - taken);
            happening.blow = Blow { damage: taken, ..blow };
            let next_without_it = self.index_without_siblings(holder, index);
            self.queue_own_triggers(holder, index, &happening);
            if taken == buff.value {
                self.remove_with_siblings(Some(origin.source), holder, &buff, Cause::Buff(buff.def));
                index = next_without_it;
            }
        }
        hit.damage - left
    }
}
