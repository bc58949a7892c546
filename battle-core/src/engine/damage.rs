//! Life and energy.

use super::effects::Origin;
use super::event::{Cause, DamageKind, Event, EventKind};
use super::roster::Slot;
use super::unit::{Stagger, Unit};
use super::{Engine, NEVER, clamp_amount, share_of};
use crate::Stat;
use crate::content::rules::Rules;
use crate::content::stats::Stats;
use crate::content::tags::{INVULNERABLE, STAGGER};

#[inline(always)]
fn after_defence(rules: &Rules, raw: i32, kind: DamageKind, ours: &Stats, theirs: &Stats) -> i32 {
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

impl Unit {
    /// Takes as much of `damage` on its shield as that holds, and returns how much.
    #[inline(always)]
    fn absorb(&mut self, damage: i32) -> i32 {
        let absorbed = damage.min(self.shield);
        self.shield -= absorbed;
        if self.shield == 0 {
            self.shield_until = NEVER;
        }
        absorbed
    }

    /// Changes its energy within its bar, and says whether that has made its ultimate ready.
    #[inline(always)]
    fn charge(&mut self, amount: i64) -> bool {
        let before = self.energy;
        self.energy = (i64::from(before) + amount).min(self.full_energy.into()).max(0) as i32;
        self.is_charged() && self.energy != before
    }
}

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
        let (rules, source, world) = (&self.content.rules, origin.source, &mut self.world);
        let (units, is_alive) = (&mut world.units[..], world.alive.contains(target));
        let (attacker, victim) = (&units[source.index()], &units[target.index()]);
        if victim.is_under(INVULNERABLE) {
            self.report_miss(EventKind::Immune, origin, target);
            return true;
        }
        if can_dodge && world.dice.passes(victim.stats[Stat::Dodge].min(rules.dodge_cap)) {
            self.report_miss(EventKind::Dodge, origin, target);
            return false;
        }
        let critical = can_crit && world.dice.passes(attacker.stats[Stat::Crit]);
        let raw = if critical { clamp_amount(share_of(raw, rules.crit_damage)) } else { raw };
        let damage = after_defence(rules, raw, kind, &attacker.stats, &victim.stats);
        let (attacker_id, record) = (attacker.id, attacker.record);
        let (lifesteal, occasions) = (attacker.stats[Stat::Lifesteal], attacker.occasions | victim.occasions);

        let victim = &mut units[target.index()];
        let (before, absorbed) = (victim.life, victim.absorb(damage));
        let lost = damage - absorbed;
        victim.life = before.saturating_sub(lost);
        let event = Event::new(world.tick, EventKind::Damage, attacker_id, Some(victim), lost, origin.cause);
        self.events.push(Event { absorbed, damage_kind: kind, critical, ..event });
        if victim.life < rules.least_life && before >= rules.least_life {
            victim.killer = Some((source, origin.cause));
            world.doomed.insert(target);
            world.touched.insert(target);
        }
        if !is_alive {
            return true;
        }

        world.totals[usize::from(record)].damage += i64::from(damage);
        if !victim.summoned {
            world.totals[usize::from(victim.record)].damage_taken += i64::from(damage);
        }
        let maximum = victim.stats[Stat::Life].max(1);
        if rules.energy_per_life > 0
            && victim.charge(i64::from(rules.energy_per_life) * i64::from(lost) / i64::from(maximum))
        {
            world.touched.insert(target);
        }
        if rules.hurt_share.is_some_and(|share| i64::from(lost) > share_of(maximum, share)) && origin.is_direct() {
            self.flinch(target);
        }
        if lifesteal > 0 && origin.is_direct() {
            self.heal(Some(source), source, clamp_amount(share_of(lost, lifesteal)), origin.cause);
        }
        if occasions != 0 {
            self.offer_damage_triggers(origin, target, damage, before);
        }
        true
    }

    #[cold]
    fn report_miss(&mut self, kind: EventKind, origin: &Origin, target: Slot) {
        self.report(kind, Some(origin.source), Some(target), 0, origin.cause);
    }

    #[cold]
    fn flinch(&mut self, slot: Slot) {
        if !self.is_immune(slot, STAGGER.into()) {
            let (ticks, stagger) = (self.content.rules.hurt_ticks, self.stagger_of(slot));
            (stagger.ticks, stagger.resets_interval) = (stagger.ticks.max(ticks), true);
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
        let before = unit.energy;
        let (is_newly_charged, after) = (unit.charge(amount), unit.energy);
        if is_newly_charged {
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
