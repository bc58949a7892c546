//! Buffs that answer what happens. They are queued, and fire in order when the tick settles.

use super::effects::Origin;
use super::event::{Cause, EventKind};
use super::roster::{Slot, Squad};
use super::{Engine, share_of};
use crate::content::buff::{Occasion, Trigger};
use crate::{Stat, limits};

/// A trigger that is about to fire.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Firing {
    pub origin: Origin,
    pub target: Slot,
    buff: u16,
}

impl Engine<'_> {
    /// Offers a hit of `damage` to the triggers of both units.
    #[inline(never)]
    pub(super) fn offer_damage_triggers(&mut self, origin: &Origin, target: Slot, damage: i32, life_before: i32) {
        let source = origin.source;
        // A buff's periodic damage is no blow: poison sets off neither thorns nor its giver's hits.
        if (origin.is_direct() || origin.depth > 0) && !origin.retaliation && source != target {
            self.offer(Occasion::Hit, source, target, origin.depth, damage, |_| true);
            self.offer(Occasion::Hurt, target, source, origin.depth, damage, |_| true);
        }
        let (life, maximum) = (self.world[target].life, self.world[target].stats[Stat::Life]);
        if life >= self.content.rules.least_life {
            let crosses = |trigger: &Trigger| {
                (i64::from(life) + 1..=life_before.into()).contains(&share_of(maximum, trigger.below))
            };
            self.offer(Occasion::LowLife, target, target, origin.depth, damage, crosses);
        }
    }

    /// Queues each of `holder`'s triggers that waits for `occasion`, is ready and passes its chance.
    #[inline(always)]
    pub(super) fn offer(
        &mut self,
        occasion: Occasion,
        holder: Slot,
        target: Slot,
        depth: u8,
        damage: i32,
        applies: impl Fn(&Trigger) -> bool,
    ) {
        if self.world[holder].occasions >> occasion as u8 & 1 == 1 && depth < self.content.rules.chain_limit {
            self.queue_triggers(occasion, holder, target, depth, damage, &applies);
        }
    }

    fn queue_triggers(
        &mut self,
        occasion: Occasion,
        holder: Slot,
        target: Slot,
        depth: u8,
        damage: i32,
        applies: &dyn Fn(&Trigger) -> bool,
    ) {
        let (clock, mut index) = (self.world.clock, 0);
        while let Some(&buff) = self.world.buffs_of(holder).get(index) {
            index += 1;
            let waiting = |trigger: &&Trigger| {
                trigger.on == occasion && !buff.eclipsed && buff.trigger_ready <= clock && applies(trigger)
            };
            let Some(trigger) = self.content.buff(buff.def).trigger.as_ref().filter(waiting) else { continue };
            if !self.world.dice.passes(trigger.chance) {
                continue;
            }
            let cause = Cause::Buff(buff.def);
            self.world.spend(super::world::EFFECT_WORK);
            if self.world.firings.0.len() >= limits::TRIGGERS_PER_TICK {
                self.report(EventKind::NoRoom, Some(holder), Some(target), 0, cause);
                return;
            }
            let retaliation = occasion == Occasion::Hurt;
            let origin = Origin { source: holder, cause, stacks: buff.stacks, depth: depth + 1, retaliation, damage };
            self.world.touched.insert(holder);
            self.world.firings.0.push(Firing { origin, target, buff: buff.def });
            self.world.buffs_of_mut(holder)[index - 1].trigger_ready = clock + trigger.cooldown;
            if trigger.once {
                index -= 1;
                self.remove_buff(None, holder, index, cause);
            }
        }
    }

    /// Fires the queue from `next` on, including what that adds, and returns its new length.
    pub(super) fn fire_triggers(&mut self, mut next: usize) -> usize {
        while let Some(&Firing { origin, target, buff }) = self.world.firings.0.get(next) {
            next += 1;
            if let Some(trigger) = &self.content.buff(buff).trigger {
                self.apply(&trigger.effects, &origin, Squad::of(target), self.world.position(target));
            }
        }
        next
    }
}
