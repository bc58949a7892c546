//! Buffs that answer what happens. They are queued, and fire in order when the tick settles.

use crate::basics::{Cause, EventKind, share_of};
use crate::content::Stat;
use crate::content::buff::{Trigger, TriggerEvent};
use crate::limits;
use crate::rules::engine::Engine;
use crate::state::{Buff, Origin, QueuedTrigger, SideSet, Slot, Work};

/// Something that has happened to a unit, as its triggers see it.
#[derive(Debug, Clone, Copy)]
pub(in crate::rules) struct TriggerContext {
    pub event: TriggerEvent,
    /// Whose triggers are asked.
    pub holder: Slot,
    /// Whom their effects go to, unless those pick targets of their own.
    pub target: Slot,
    /// Triggers that led to this.
    pub depth: u8,
    /// The damage of the hit, if it was one.
    pub damage: i32,
    /// The life of the hit's target before it.
    pub life_before: i32,
}

impl TriggerContext {
    /// An event that is no hit, and concerns `holder` alone.
    pub fn new(event: TriggerEvent, holder: Slot, depth: u8) -> Self {
        Self { event, holder, target: holder, depth, damage: 0, life_before: 0 }
    }
}

impl Engine<'_> {
    /// Tells the triggers of both units of a hit.
    #[inline(always)]
    pub(in crate::rules) fn queue_damage_triggers(
        &mut self,
        origin: &Origin,
        victim: Slot,
        damage: i32,
        life_before: i32,
    ) {
        let attacker = origin.source;
        if self.world[attacker].trigger_events | self.world[victim].trigger_events == 0 {
            return;
        }
        let context =
            |event, holder, target| TriggerContext { event, holder, target, depth: origin.depth, damage, life_before };
        // A buff's periodic damage is no blow: poison sets off neither thorns nor its giver's hits.
        if (origin.is_direct() || origin.depth > 0) && !origin.retaliation && attacker != victim {
            self.queue_triggers(context(TriggerEvent::Hit, attacker, victim));
            self.queue_triggers(context(TriggerEvent::Hurt, victim, attacker));
        }
        if self.world[victim].life >= self.content.rules.least_life {
            self.queue_triggers(context(TriggerEvent::LowLife, victim, victim));
        }
    }

    /// Queues each of the holder's triggers that waits for the event, is ready and passes its chance.
    pub(in crate::rules) fn queue_triggers(&mut self, context: TriggerContext) {
        let TriggerContext { event, holder, target, depth, damage, .. } = context;
        if self.world[holder].trigger_events & event.bit() == 0 || depth >= self.content.rules.chain_limit {
            return;
        }
        let mut index = 0;
        while let Some(&buff) = self.world.buffs.of(holder).get(index) {
            let Some(trigger) = self
                .content
                .buff(buff.def)
                .trigger
                .as_ref()
                .filter(|trigger| self.answers(&buff, trigger, &context) && self.world.dice.passes(trigger.chance))
            else {
                index += 1;
                continue;
            };
            let cause = Cause::Buff(buff.def);
            self.world.budget.spend(Work::Effects(1));
            if self.world.pending.triggers.0.len() >= limits::TRIGGERS_PER_TICK {
                self.report(EventKind::NoRoom, Some(holder), Some(target), 0, cause);
                return;
            }
            let retaliation = event == TriggerEvent::Hurt;
            let origin = Origin { source: holder, cause, stacks: buff.stacks, depth: depth + 1, retaliation, damage };
            self.world.pending.queue_trigger(QueuedTrigger { origin, target, buff: buff.def });
            if trigger.once {
                self.remove_buff(None, holder, index, cause);
            } else {
                self.world.buffs.of_mut(holder)[index].trigger_ready = self.world.time.clock + trigger.cooldown;
                index += 1;
            }
        }
    }

    fn answers(&self, buff: &Buff, trigger: &Trigger, context: &TriggerContext) -> bool {
        if trigger.on != context.event || buff.suppressed || buff.trigger_ready > self.world.time.clock {
            return false;
        }
        match context.event {
            TriggerEvent::LowLife => {
                let holder = &self.world[context.holder];
                let threshold = share_of(holder.stats[Stat::Life], trigger.below);
                i64::from(holder.life) < threshold && threshold <= context.life_before.into()
            }
            TriggerEvent::Hit | TriggerEvent::Hurt | TriggerEvent::Kill | TriggerEvent::Death => true,
        }
    }

    /// Fires the queue from `next` on, including what that adds, and returns its new length.
    pub(in crate::rules) fn fire_triggers(&mut self, mut next: usize) -> usize {
        while let Some(&QueuedTrigger { origin, target, buff }) = self.world.pending.triggers.0.get(next) {
            next += 1;
            if let Some(trigger) = &self.content.buff(buff).trigger {
                self.apply(&trigger.effects, &origin, SideSet::of(target), self.world.position(target));
            }
        }
        next
    }
}
