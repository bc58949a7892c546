//! Healing, shields, energy and being pushed.

use crate::basics::{Cause, EventKind, SUBPIXELS, clamp_amount};
use crate::content::Stat;
use crate::content::tags::STAGGER;
use crate::rules::engine::Engine;
use crate::state::{Origin, Slot, Stagger};

/// The nearest that a pull brings its target.
const NEAREST_PULL: i32 = 60 * SUBPIXELS;

impl Engine<'_> {
    /// What will stagger a unit when the tick settles.
    pub(in crate::rules) fn stagger_of(&mut self, slot: Slot) -> &mut Stagger {
        self.world.pending.mark_staggered(slot);
        self.world[slot].stagger.get_or_insert_default()
    }

    /// Heals a living unit that no hit has doomed: else which side moved first would decide who lives.
    pub(in crate::rules) fn heal(&mut self, source: Option<Slot>, target: Slot, amount: i32, cause: Cause) {
        let unit = &self.world[target];
        if !self.world.roster.alive().contains(target) || unit.life < self.content.rules.least_life {
            return;
        }
        let healed = amount.min(unit.stats[Stat::Life] - unit.life);
        if healed > 0 {
            self.world[target].life += healed;
            if let Some(source) = source {
                self.world.roster.totals_of(source).healing += i64::from(healed);
            }
            self.report(EventKind::Heal, source, Some(target), healed, cause);
        }
    }

    /// Changes a unit's energy within its bar, and returns the change.
    #[inline(always)]
    pub(in crate::rules) fn change_energy(&mut self, slot: Slot, amount: i64) -> i32 {
        let unit = &mut self.world[slot];
        let before = unit.energy;
        let is_newly_charged = unit.charge(amount);
        let after = unit.energy;
        if is_newly_charged {
            self.world.pending.touched.insert(slot);
        }
        after - before
    }

    /// As [`Engine::change_energy`], with an event.
    #[inline(always)]
    pub(in crate::rules) fn change_energy_and_report(
        &mut self,
        source: Option<Slot>,
        target: Slot,
        amount: i32,
        cause: Cause,
    ) {
        let gained = self.change_energy(target, amount.into());
        if gained != 0 {
            self.report(EventKind::Energy, source, Some(target), gained, cause);
        }
    }

    pub(in crate::rules) fn add_shield(&mut self, origin: &Origin, target: Slot, amount: i32, ticks: Option<i32>) {
        let until = self.deadline(ticks);
        let unit = &mut self.world[target];
        unit.shield_until = if unit.shield > 0 { unit.shield_until.max(until) } else { until };
        unit.next_timer = unit.next_timer.min(unit.shield_until);
        unit.shield = clamp_amount(i64::from(unit.shield) + i64::from(amount));
        self.world.pending.touched.insert(target);
        self.report(EventKind::Shield, Some(origin.source), Some(target), amount, origin.cause);
    }

    #[inline(never)]
    pub(in crate::rules) fn push(&mut self, origin: &Origin, target: Slot, distance: i32, ticks: i32) {
        if self.is_immune(target, STAGGER.into()) {
            self.report(EventKind::Immune, Some(origin.source), Some(target), 0, origin.cause);
            return;
        }
        let apart = self.world.x(target) - self.world.x(origin.source);
        let away = if apart == 0 { self.world[origin.source].facing } else { apart.signum() };
        let moved = away * distance.max(-(apart.abs() - NEAREST_PULL).max(0));
        let stagger = self.stagger_of(target);
        stagger.distance = clamp_amount(i64::from(stagger.distance) + i64::from(moved));
        stagger.ticks = stagger.ticks.max(ticks);
        self.report(EventKind::Push, Some(origin.source), Some(target), moved / SUBPIXELS, origin.cause);
    }
}
