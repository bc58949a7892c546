//! Life and energy.

use super::effects::Origin;
use super::event::{Cause, DamageKind, Event, EventKind};
use super::roster::Slot;
use super::unit::Stagger;
use super::{Engine, NEVER, clamp_amount, share_of};
use crate::Stat;
use crate::content::tags::{INVULNERABLE, STAGGER};

impl Engine<'_> {
    /// Deals `raw` damage: dodge, crit, defence, shield, then life. Says false if it was dodged.
    #[inline(always)]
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
            self.report_miss(EventKind::Immune, origin, target);
            return true;
        }
        if can_dodge && self.world.dice.passes(self.world[target].stats[Stat::Dodge].min(rules.dodge_cap)) {
            self.report_miss(EventKind::Dodge, origin, target);
            return false;
        }
        let critical = can_crit && self.world.dice.passes(self.world[source].stats[Stat::Crit]);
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
        if unit.life < rules.least_life && before >= rules.least_life {
            unit.killer = Some((source, origin.cause));
            self.world.doomed.insert(target);
            self.world.touched.insert(target);
        }
        let is_alive = self.world.alive.contains(target);
        if is_alive {
            self.world.totals_of(source).damage += i64::from(damage);
            if !self.world[target].summoned {
                self.world.totals_of(target).damage_taken += i64::from(damage);
            }
            self.feel(origin, target, lost);
        }
        let (attacker, victim) = (&self.world[source], &self.world[target]);
        let (lifesteal, occasions) = (attacker.stats[Stat::Lifesteal], attacker.occasions | victim.occasions);
        let event = self.event(EventKind::Damage, Some(source), Some(target), lost, origin.cause);
        self.events.push(Event { absorbed, damage_kind: kind, critical, ..event });

        if lifesteal > 0 && is_alive && origin.is_direct() {
            self.heal(Some(source), source, clamp_amount(share_of(lost, lifesteal)), origin.cause);
        }
        if occasions != 0 && is_alive {
            self.offer_damage_triggers(origin, target, damage, before);
        }
        true
    }

    #[cold]
    fn report_miss(&mut self, kind: EventKind, origin: &Origin, target: Slot) {
        self.report(kind, Some(origin.source), Some(target), 0, origin.cause);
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

    /// What follows from a living unit's losing life: its energy, and a flinch.
    fn feel(&mut self, origin: &Origin, target: Slot, lost: i32) {
        let (rules, maximum) = (&self.content.rules, self.world[target].stats[Stat::Life].max(1));
        if rules.energy_per_life > 0 {
            self.gain_energy(target, i64::from(rules.energy_per_life) * i64::from(lost) / i64::from(maximum));
        }
        if rules.hurt_share.is_some_and(|share| i64::from(lost) > share_of(maximum, share))
            && origin.is_direct()
            && !self.is_immune(target, STAGGER.into())
        {
            let stagger = self.stagger_of(target);
            (stagger.ticks, stagger.resets_interval) = (stagger.ticks.max(rules.hurt_ticks), true);
        }
    }

    /// What will stagger a unit when the tick settles.
    pub(super) fn stagger_of(&mut self, slot: Slot) -> &mut Stagger {
        self.world.staggered.insert(slot);
        self.world.touched.insert(slot);
        self.world[slot].stagger.get_or_insert_default()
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
    #[inline(always)]
    pub(super) fn gain_energy(&mut self, slot: Slot, amount: i64) -> i32 {
        let unit = &mut self.world[slot];
        let (before, after) =
            (unit.energy, (i64::from(unit.energy) + amount).min(unit.full_energy.into()).max(0) as i32);
        unit.energy = after;
        if unit.is_charged() && after != before {
            self.world.touched.insert(slot);
        }
        after - before
    }

    /// As [`Engine::gain_energy`], with an event.
    #[inline(always)]
    pub(super) fn grant_energy(&mut self, source: Option<Slot>, target: Slot, amount: i32, cause: Cause) {
        let gained = self.gain_energy(target, amount.into());
        if gained != 0 {
            self.report(EventKind::Energy, source, Some(target), gained, cause);
        }
    }
}
