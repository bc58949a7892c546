//! Healing, paying life, and energy.

use super::hit::Hit;
use crate::basics::{Cause, DamageKind, EventKind, Stat, with_bonus};
use crate::content::tags::UNDYING;
use crate::content::trigger::TriggerEvent;
use crate::rules::engine::Engine;
use crate::rules::status::triggers::Happening;
use crate::state::{Origin, Slot};

impl Engine<'_> {
    /// As [`Engine::heal`], with modifiers and triggers.
    #[inline(never)]
    pub(super) fn heal_from(&mut self, origin: &Origin, target: Slot, amount: i64) -> i64 {
        let dealt = self.world[origin.source].stats[Stat::HealingDealt];
        let taken = self.world[target].stats[Stat::HealingTaken];
        let amount = self.with_bonuses(amount, "healing", [("dealt", dealt), ("taken", taken)], origin, target);
        let life_before = self.world[target].life;
        let healed = self.heal(Some(origin.source), target, amount, origin.cause);
        if healed > 0 && origin.answers != Some(TriggerEvent::Healed) && self.is_awaited(TriggerEvent::Healed, target) {
            let mut happening = Happening::new(TriggerEvent::Healed, target, origin.source, origin.depth);
            happening.blow.damage = healed;
            happening.blow.life_before = life_before;
            self.queue_triggers(&happening);
        }
        healed
    }

    /// Heals a living unit that no hit has doomed: else which side moved first would decide who lives.
    pub(in crate::rules) fn heal(&mut self, source: Option<Slot>, target: Slot, amount: i64, cause: Cause) -> i64 {
        let unit = &self.world[target];
        let healed = amount.min(unit.stats[Stat::Life] - unit.life);
        if healed <= 0 || !self.world.roster.alive().contains(target) || unit.life < self.content.rules.least_life {
            self.drop_working();
            return 0;
        }
        self.world[target].life += healed;
        if let Some(source) = source {
            self.world.roster.totals_of(source).healing += healed;
        }
        if healed < amount {
            self.explain_step(healed, |_| "up to full life".into());
        }
        self.report(EventKind::Heal, source, Some(target), healed, cause);
        self.explain_last_event();
        healed
    }

    /// Takes life past every stage of a hit, and returns how much.
    pub(super) fn lose_life(&mut self, origin: &Origin, target: Slot, amount: i64, can_kill: bool) -> i64 {
        let unit = &self.world[target];
        let life = unit.life;
        let least = self.content.rules.least_life;
        let floor = if can_kill && !unit.is_under(UNDYING) { least - 1 } else { 1 };
        let damage = amount.min(life - floor).max(0);
        if life >= least && life - damage < least {
            self.doom(origin, target);
        }
        let hit = Hit {
            target,
            kind: DamageKind::Pure,
            can_dodge: false,
            can_crit: false,
            damage,
            critical: false,
            absorbed: 0,
        };
        self.take_life(origin, &hit);
        self.add_to_totals(origin, &Hit { damage: damage.min(life.max(0)), ..hit });
        damage
    }

    /// Changes a unit's energy within its bar, and returns the change.
    #[inline(always)]
    pub(in crate::rules) fn change_energy(&mut self, slot: Slot, mut amount: i64) -> i64 {
        let unit = &mut self.world[slot];
        if unit.has_modifiers && amount > 0 {
            amount = with_bonus(amount, unit.stats[Stat::EnergyGain]);
        }
        let before = unit.energy;
        let is_newly_charged = unit.charge(amount);
        let after = unit.energy;
        if is_newly_charged {
            self.world.pending.touched.insert(slot);
        }
        (after - before).into()
    }

    /// As [`Engine::change_energy`], with an event.
    #[inline(always)]
    pub(in crate::rules) fn change_energy_and_report(
        &mut self,
        source: Option<Slot>,
        target: Slot,
        amount: i64,
        cause: Cause,
    ) -> i64 {
        let gained = self.change_energy(target, amount);
        if gained == 0 {
            self.drop_working();
            return 0;
        }
        if gained != amount {
            self.explain_step(gained, |_| "by its energy gain and its bar".into());
        }
        self.report(EventKind::Energy, source, Some(target), gained, cause);
        self.explain_last_event();
        gained
    }
}
