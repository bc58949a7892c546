//! The close of a tick: triggers, deaths, stats, interruptions and states.
//!
//! All of it waits until every unit has acted, so blows struck on one tick all land.

use std::mem::take;

use super::event::{Cause, EventKind};
use super::roster::{Set, Slot};
use super::unit::{Motion, State};
use super::{Engine, NEVER};
use crate::Stat;
use crate::content::buff::Occasion;
use crate::content::tags::{CHARM, DISARM, HELPLESS, ROOT, SILENCE};

impl Engine<'_> {
    /// Says whether anyone died.
    #[inline(always)]
    pub(super) fn settle(&mut self) -> bool {
        let is_quiet = self.world.firings.0.is_empty() && self.world.doomed.is_empty();
        let anyone_died = !is_quiet && self.fire_and_bury();
        self.update_conditions();
        anyone_died
    }

    #[inline(never)]
    fn fire_and_bury(&mut self) -> bool {
        let (mut fired, mut round) = (0, 0);
        loop {
            fired = self.fire_triggers(fired);
            let (least, clock) = (self.content.rules.least_life, self.world.clock);
            let doomed = take(&mut self.world.doomed).and(self.world.alive);
            let dying = doomed.filter(|slot| self.world[slot].life < least || self.world[slot].leaves_at <= clock);
            if dying.is_empty() {
                self.world.firings.0.clear();
                return round > 0;
            }
            self.bury(dying, round);
            round = round.saturating_add(1);
        }
    }

    /// `round` counts the deaths that led to these within the tick, which bounds chains of them.
    fn bury(&mut self, dying: Set, round: u8) {
        self.pin_shots_of(dying);
        for slot in dying.iter() {
            self.world.alive.remove(slot);
            self.world.dead.insert(slot);
            self.world.touched.insert(slot);
        }
        for slot in self.world.in_turn(dying) {
            let (killer, cause) = self.world[slot].killer.unzip();
            self.report(EventKind::Death, killer, Some(slot), 0, cause.unwrap_or_default());
            self.offer(Occasion::Death, slot, slot, round, 0, |_| true);
            if let Some(killer) = killer.filter(|killer| killer.side() != slot.side()) {
                self.world.totals_of(killer).kills += 1;
                if self.world.alive.contains(killer) {
                    self.grant_energy(Some(killer), killer, self.content.rules.energy_per_kill, Cause::Rules);
                    self.offer(Occasion::Kill, killer, killer, round, 0, |_| true);
                }
            }
            self.lay_down(slot);
        }
    }

    fn lay_down(&mut self, slot: Slot) {
        self.end_action(slot, NEVER);
        self.alert_pursuers(slot);
        let world = &mut self.world;
        world.auras_changed |= world.buffs_of(slot).iter().any(|buff| self.content.buff(buff.def).aura.is_some());
        if !world[slot].summoned {
            world.totals_of(slot).alive = false;
        }
        let clock = world.clock;
        let unit = &mut world[slot];
        unit.halt(clock);
        // Its stats stay, for the shots and poisons that it leaves behind.
        (unit.buff_count, unit.occasions, unit.controls, unit.taunter) = (0, 0, 0, None);
        (unit.energy, unit.shield, unit.shield_until) = (0, 0, NEVER);
        (unit.stagger, unit.hurt_until, unit.target, unit.ultimate_ordered) = (None, 0, None, false);
    }

    /// Lets the tick's changes to buffs take hold, and gives each touched unit its state and next wake.
    #[inline(always)]
    pub(super) fn update_conditions(&mut self) {
        let world = &self.world;
        if world.auras_changed || world.next_aura_time <= world.clock || !world.restat.or(world.staggered).is_empty() {
            self.let_changes_take_hold();
        }
        if !self.world.touched.is_empty() {
            self.review_touched();
        }
    }

    #[inline(never)]
    fn review_touched(&mut self) {
        take(&mut self.world.touched).iter().for_each(|slot| self.review(slot));
    }

    #[inline(never)]
    fn let_changes_take_hold(&mut self) {
        if self.world.auras_changed || self.world.next_aura_time <= self.world.clock {
            // Immunities decide who gets an aura's buff, so they come first.
            self.update_stats();
            self.spread_auras();
        }
        self.update_stats();
        let staggered = take(&mut self.world.staggered);
        self.world.in_turn(staggered).for_each(|slot| self.stagger(slot));
    }

    fn update_stats(&mut self) {
        let changed = take(&mut self.world.restat).and(self.world.alive);
        for slot in self.world.in_turn(changed) {
            let condition = |unit: &super::unit::Unit| (unit.controls, unit.taunter, unit.stats[Stat::Speed]);
            let before = condition(&self.world[slot]);
            self.restat(slot);
            if condition(&self.world[slot]) != before && self.world.phase == super::world::Phase::Fighting {
                self.obey_controls(slot, self.world[slot].controls & !before.0);
            }
        }
    }

    fn obey_controls(&mut self, slot: Slot, gained: u16) {
        let unit = &mut self.world[slot];
        let is_attack = unit.action.is_some_and(|action| action.skill == self.content.unit(unit.def).attack);
        unit.ultimate_ordered &= gained & (HELPLESS | CHARM | SILENCE) == 0;
        if gained & (HELPLESS | CHARM | if is_attack { DISARM } else { SILENCE }) != 0 {
            self.interrupt(slot);
        }
        if gained & (HELPLESS | ROOT) != 0 {
            let clock = self.world.clock;
            self.world[slot].stop_walking(clock);
        }
        self.look_again(slot);
    }

    fn interrupt(&mut self, slot: Slot) {
        let Some(action) = self.world[slot].action else { return };
        if action.hits_left > 0 {
            self.report(EventKind::Interrupt, None, Some(slot), 0, Cause::Skill(action.skill));
        }
        self.end_action(slot, self.world.clock + 1);
    }

    fn stagger(&mut self, slot: Slot) {
        let Some(stagger) = self.world[slot].stagger.take() else { return };
        self.interrupt(slot);
        let (clock, x, interval) = (self.world.clock, self.world.x(slot), self.interval(slot));
        let unit = &mut self.world[slot];
        unit.stop_walking(clock);
        unit.hurt_until = unit.hurt_until.max(clock + stagger.ticks);
        unit.think_at = unit.hurt_until;
        if unit.state == State::Hurt {
            unit.state_since = clock;
        }
        if stagger.resets_interval {
            unit.ready_at = clock + interval;
        }
        if stagger.distance != 0 {
            let to = (x + stagger.distance).clamp(x.min(0), x.max(self.plan.stage().width));
            unit.motion = Motion { from: x, to, start: clock, end: clock + stagger.ticks };
            self.alert_pursuers(slot);
        }
    }
}
