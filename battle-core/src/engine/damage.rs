//! Life and energy.

use super::effects::Origin;
use super::event::{Cause, DamageKind, EventKind};
use super::roster::Slot;
use super::{Engine, NEVER, clamp_amount, share_of};
use crate::Stat;
use crate::content::tags::{INVULNERABLE, STAGGER};

impl Engine<'_> {
    /// Deals `raw` damage: dodge, crit, defence, shield, then life. Says false if it was dodged.
    pub(super) fn strike(
        &mut self,
        origin: &Origin,
        target: Slot,
        raw: i32,
        kind: DamageKind,
        can_dodge: bool,
        can_crit: bool,
    ) -> bool {
        let (rules, source) = (&self.content.rules, origin.source);
        if self.world[target].is_under(INVULNERABLE) {
            self.report(EventKind::Immune, Some(source), Some(target), 0, origin.cause);
            return true;
        }
        let (dodge, crit) =
            (self.world[target].stats[Stat::Dodge].min(rules.dodge_cap), self.world[source].stats[Stat::Crit]);
        if can_dodge && self.world.dice.passes(dodge) {
            self.report(EventKind::Dodge, Some(source), Some(target), 0, origin.cause);
            return false;
        }
        let critical = can_crit && self.world.dice.passes(crit);
        let raw = if critical { clamp_amount(share_of(raw, rules.crit_damage)) } else { raw };
        let damage = self.after_defence(raw, kind, source, target);

        let unit = &mut self.world[target];
        let (absorbed, before) = (damage.min(unit.shield), unit.life);
        let lost = damage - absorbed;
        unit.shield -= absorbed;
        if unit.shield == 0 {
            unit.shield_until = NEVER;
        }
        unit.life = unit.life.saturating_sub(lost);
        if before >= rules.least_life && unit.life < rules.least_life {
            unit.killer = Some((source, origin.cause));
        }
        let event = self.report(EventKind::Damage, Some(source), Some(target), lost, origin.cause);
        (event.absorbed, event.damage_kind, event.critical) = (absorbed, kind, critical);

        if self.world.alive.contains(target) {
            self.world.totals_of(source).damage += i64::from(damage);
            if !self.world[target].summoned {
                self.world.totals_of(target).damage_taken += i64::from(damage);
            }
            self.feel(origin, target, lost);
            self.offer_damage_triggers(origin, target, damage, before);
        }
        true
    }

    fn after_defence(&self, raw: i32, kind: DamageKind, source: Slot, target: Slot) -> i32 {
        let (rules, ours, theirs) = (&self.content.rules, &self.world[source].stats, &self.world[target].stats);
        let defence = match kind {
            DamageKind::Physical => theirs[Stat::Defence] - ours[Stat::Penetration],
            DamageKind::Magic => theirs[Stat::Resistance] - ours[Stat::MagicPenetration],
            DamageKind::Pure => 0,
        };
        if defence <= 0 {
            return raw;
        }
        let constant = i64::from(rules.defence_constant);
        ((i64::from(raw) * constant / (constant + i64::from(defence))) as i32).max(rules.minimum_damage.min(raw))
    }

    /// What follows from a living unit's losing life: its energy, a flinch, and the attacker's lifesteal.
    fn feel(&mut self, origin: &Origin, target: Slot, lost: i32) {
        let (rules, maximum) = (&self.content.rules, self.world[target].stats[Stat::Life].max(1));
        if rules.energy_per_life > 0 {
            self.gain_energy(target, i64::from(rules.energy_per_life) * i64::from(lost) / i64::from(maximum));
        }
        if !origin.is_direct() {
            return;
        }
        if rules.hurt_share.is_some_and(|share| i64::from(lost) > share_of(maximum, share))
            && !self.is_immune(target, STAGGER.into())
        {
            let stagger = self.world[target].stagger.get_or_insert_default();
            (stagger.ticks, stagger.resets_interval) = (stagger.ticks.max(rules.hurt_ticks), true);
        }
        let lifesteal = self.world[origin.source].stats[Stat::Lifesteal];
        if lifesteal > 0 {
            self.heal(Some(origin.source), origin.source, clamp_amount(share_of(lost, lifesteal)), origin.cause);
        }
    }

    /// Heals a living unit that no hit has doomed: else which side moved first would decide who lives.
    pub(super) fn heal(&mut self, source: Option<Slot>, target: Slot, amount: i32, cause: Cause) {
        let unit = &self.world[target];
        if !self.world.alive.contains(target) || unit.life < self.content.rules.least_life {
            return;
        }
        let healed = amount.min(unit.stats[Stat::Life] - unit.life);
        if healed > 0 {
            self.world[target].life += healed;
            source.into_iter().for_each(|source| self.world.totals_of(source).healing += i64::from(healed));
            self.report(EventKind::Heal, source, Some(target), healed, cause);
        }
    }

    /// Changes a unit's energy within its bar, and returns the change.
    pub(super) fn gain_energy(&mut self, slot: Slot, amount: i64) -> i32 {
        let full = self.content.unit(self.world[slot].def).full_energy;
        let before = self.world[slot].energy;
        self.world[slot].energy = (i64::from(before) + amount).clamp(0, full.into()) as i32;
        self.world.touched.insert(slot);
        self.world[slot].energy - before
    }

    /// As [`Engine::gain_energy`], with an event.
    pub(super) fn grant_energy(&mut self, source: Option<Slot>, target: Slot, amount: i32, cause: Cause) {
        let gained = self.gain_energy(target, amount.into());
        if gained != 0 {
            self.report(EventKind::Energy, source, Some(target), gained, cause);
        }
    }
}
