//! One hit, and the stages that it passes through.

use crate::basics::{DamageKind, Event, EventKind, clamp_amount, share_of};
use crate::content::Stat;
use crate::content::tags::{INVULNERABLE, STAGGER};
use crate::rules::engine::Engine;
use crate::state::{Origin, Slot};

/// Damage on its way to one target. Each stage may change it.
#[derive(Debug, Clone, Copy)]
pub(super) struct Hit<'a> {
    pub origin: &'a Origin,
    pub target: Slot,
    pub kind: DamageKind,
    pub can_dodge: bool,
    pub can_crit: bool,
    /// As the stages so far have left it, with what a shield takes.
    pub damage: i32,
    pub critical: bool,
    /// The part of `damage` that a shield took.
    pub absorbed: i32,
}

impl Hit<'_> {
    fn life_lost(&self) -> i32 {
        self.damage - self.absorbed
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum HitResult {
    Landed,
    Immune,
    Dodged,
}

impl Engine<'_> {
    /// Takes a hit through its stages. Their order is a rule: it decides which roll goes to what.
    #[inline(always)]
    pub(super) fn deal(&mut self, mut hit: Hit<'_>) -> HitResult {
        if self.world[hit.target].is_under(INVULNERABLE) {
            self.report_miss(EventKind::Immune, &hit);
            return HitResult::Immune;
        }
        if self.roll_dodge(&hit) {
            self.report_miss(EventKind::Dodge, &hit);
            return HitResult::Dodged;
        }
        self.roll_crit(&mut hit);
        self.reduce_by_defence(&mut hit);
        self.absorb_with_shield(&mut hit);
        let life_before = self.world[hit.target].life;
        self.take_life(&hit);
        // A shot may hit a dead unit, and nothing follows from that.
        if self.world.roster.alive().contains(hit.target) {
            self.add_to_totals(&hit);
            self.give_energy_for_life_lost(&hit);
            self.stagger_if_heavy(&hit);
            self.steal_life(&hit);
            self.queue_damage_triggers(hit.origin, hit.target, hit.damage, life_before);
        }
        HitResult::Landed
    }

    fn report_miss(&mut self, kind: EventKind, hit: &Hit<'_>) {
        self.report(kind, Some(hit.origin.source), Some(hit.target), 0, hit.origin.cause);
    }

    fn roll_dodge(&mut self, hit: &Hit<'_>) -> bool {
        let chance = self.world[hit.target].stats[Stat::Dodge].min(self.content.rules.dodge_cap);
        hit.can_dodge && self.world.dice.passes(chance)
    }

    fn roll_crit(&mut self, hit: &mut Hit<'_>) {
        let chance = self.world[hit.origin.source].stats[Stat::Crit];
        if hit.can_crit && self.world.dice.passes(chance) {
            hit.critical = true;
            hit.damage = clamp_amount(share_of(hit.damage, self.content.rules.crit_damage));
        }
    }

    fn reduce_by_defence(&self, hit: &mut Hit<'_>) {
        let attacker = &self.world[hit.origin.source].stats;
        let victim = &self.world[hit.target].stats;
        let defence = match hit.kind {
            DamageKind::Physical => victim[Stat::Defence] - attacker[Stat::Penetration],
            DamageKind::Magic => victim[Stat::Resistance] - attacker[Stat::MagicPenetration],
            DamageKind::Pure => 0,
        };
        if defence > 0 {
            let rules = &self.content.rules;
            let constant = i64::from(rules.defence_constant);
            let reduced = i64::from(hit.damage) * constant / (constant + i64::from(defence));
            hit.damage = (reduced as i32).max(rules.minimum_damage.min(hit.damage));
        }
    }

    fn absorb_with_shield(&mut self, hit: &mut Hit<'_>) {
        hit.absorbed = self.world[hit.target].absorb(hit.damage);
    }

    fn take_life(&mut self, hit: &Hit<'_>) {
        let Origin { source, cause, .. } = *hit.origin;
        let least_life = self.content.rules.least_life;
        let victim = &mut self.world[hit.target];
        let life_before = victim.life;
        victim.life = life_before.saturating_sub(hit.life_lost());
        if victim.life < least_life && life_before >= least_life {
            victim.killer = Some((source, cause));
            self.world.pending.doomed.insert(hit.target);
            self.world.pending.touched.insert(hit.target);
        }
        let event = self.event(EventKind::Damage, Some(source), Some(hit.target), hit.life_lost(), cause);
        self.events.push(Event { absorbed: hit.absorbed, damage_kind: hit.kind, critical: hit.critical, ..event });
    }

    fn add_to_totals(&mut self, hit: &Hit<'_>) {
        self.world.roster.totals_of(hit.origin.source).damage += i64::from(hit.damage);
        if !self.world[hit.target].summoned {
            self.world.roster.totals_of(hit.target).damage_taken += i64::from(hit.damage);
        }
    }

    fn give_energy_for_life_lost(&mut self, hit: &Hit<'_>) {
        let per_life = i64::from(self.content.rules.energy_per_life);
        if per_life > 0 {
            self.change_energy(hit.target, per_life * i64::from(hit.life_lost()) / self.full_life(hit.target));
        }
    }

    fn stagger_if_heavy(&mut self, hit: &Hit<'_>) {
        let rules = &self.content.rules;
        let Some(share) = rules.hurt_share else { return };
        let is_heavy = i64::from(hit.life_lost()) > share_of(self.full_life(hit.target), share);
        if is_heavy && hit.origin.is_direct() && !self.is_immune(hit.target, STAGGER.into()) {
            let stagger = self.stagger_of(hit.target);
            stagger.ticks = stagger.ticks.max(rules.hurt_ticks);
            stagger.resets_interval = true;
        }
    }

    fn steal_life(&mut self, hit: &Hit<'_>) {
        let Origin { source, cause, .. } = *hit.origin;
        let lifesteal = self.world[source].stats[Stat::Lifesteal];
        if lifesteal > 0 && hit.origin.is_direct() {
            self.heal(Some(source), source, clamp_amount(share_of(hit.life_lost(), lifesteal)), cause);
        }
    }

    /// At least 1, so that it can be divided by.
    fn full_life(&self, slot: Slot) -> i64 {
        self.world[slot].stats[Stat::Life].max(1).into()
    }
}
