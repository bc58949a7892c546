//! The close of a tick: triggers, deaths, stats, interruptions and states.
//!
//! All of it waits until every unit has acted, so blows struck on one tick all land.

use std::mem::take;

use crate::basics::{Cause, EventKind, NEVER, State};
use crate::content::Stat;
use crate::content::buff::TriggerEvent;
use crate::content::tags::{CHARM, DISARM, HELPLESS, ROOT, SILENCE};
use crate::rules::engine::Engine;
use crate::rules::status::triggers::TriggerContext;
use crate::state::{Motion, Phase, Slot, SlotSet, Unit};

impl Engine<'_> {
    /// Says whether anyone died.
    #[inline(always)]
    pub(in crate::rules) fn settle(&mut self) -> bool {
        let is_quiet = self.world.pending.triggers.0.is_empty() && self.world.pending.doomed.is_empty();
        let anyone_died = !is_quiet && self.fire_triggers_and_kill();
        self.update_conditions();
        anyone_died
    }

    #[inline(never)]
    fn fire_triggers_and_kill(&mut self) -> bool {
        let mut fired = 0;
        let mut round = 0;
        loop {
            fired = self.fire_triggers(fired);
            let least = self.content.rules.least_life;
            let clock = self.world.time.clock;
            let doomed = take(&mut self.world.pending.doomed).and(*self.world.roster.alive());
            let dying = doomed.filter(|slot| self.world[slot].life < least || self.world[slot].leaves_at <= clock);
            if dying.is_empty() {
                self.world.pending.triggers.0.clear();
                return round > 0;
            }
            self.kill(dying, round);
            round = round.saturating_add(1);
        }
    }

    /// `round` counts the deaths that led to these within the tick, which bounds chains of them.
    fn kill(&mut self, dying: SlotSet, round: u8) {
        self.fix_shot_targets_of(dying);
        for slot in dying.iter() {
            self.world.roster.set_dead(slot);
            self.world.pending.touched.insert(slot);
        }
        for slot in self.world.in_turn(dying) {
            let (killer, cause) = self.world[slot].killer.unzip();
            self.report(EventKind::Death, killer, Some(slot), 0, cause.unwrap_or_default());
            self.queue_triggers(TriggerContext::new(TriggerEvent::Death, slot, round));
            if let Some(killer) = killer.filter(|killer| killer.side() != slot.side()) {
                self.world.roster.totals_of(killer).kills += 1;
                if self.world.roster.alive().contains(killer) {
                    self.change_energy_and_report(
                        Some(killer),
                        killer,
                        self.content.rules.energy_per_kill,
                        Cause::Rules,
                    );
                    self.queue_triggers(TriggerContext::new(TriggerEvent::Kill, killer, round));
                }
            }
            self.clear_dead_unit(slot);
        }
    }

    fn clear_dead_unit(&mut self, slot: Slot) {
        self.end_action(slot, NEVER);
        self.alert_pursuers(slot);
        let world = &mut self.world;
        world.auras.changed |= world.buffs.of(slot).iter().any(|buff| self.content.buff(buff.def).aura.is_some());
        world.buffs.clear(slot);
        let clock = world.time.clock;
        let unit = &mut world[slot];
        unit.halt(clock);
        // Its stats stay, for the shots and poisons that it leaves behind.
        unit.trigger_events = 0;
        unit.controls = 0;
        unit.taunter = None;
        unit.energy = 0;
        unit.shield = 0;
        unit.shield_until = NEVER;
        unit.stagger = None;
        unit.hurt_until = 0;
        unit.target = None;
        unit.ultimate_ordered = false;
    }

    /// Lets the tick's changes to buffs take hold, and gives each touched unit its state and next wake.
    #[inline(always)]
    pub(in crate::rules) fn update_conditions(&mut self) {
        let world = &self.world;
        if world.auras.need_a_look(world.time.clock)
            || !world.pending.stale_stats.or(world.pending.staggered).is_empty()
        {
            self.apply_pending_changes();
        }
        if !self.world.pending.touched.is_empty() {
            self.reschedule_touched();
        }
    }

    #[inline(never)]
    fn reschedule_touched(&mut self) {
        take(&mut self.world.pending.touched).iter().for_each(|slot| self.reschedule(slot));
    }

    #[inline(never)]
    fn apply_pending_changes(&mut self) {
        if self.world.auras.need_a_look(self.world.time.clock) {
            // Immunities decide who gets an aura's buff, so they come first.
            self.update_stats();
            self.spread_auras();
        }
        self.update_stats();
        let staggered = take(&mut self.world.pending.staggered);
        self.world.in_turn(staggered).for_each(|slot| self.stagger(slot));
    }

    fn update_stats(&mut self) {
        let changed = take(&mut self.world.pending.stale_stats).and(*self.world.roster.alive());
        for slot in self.world.in_turn(changed) {
            let condition = |unit: &Unit| (unit.controls, unit.taunter, unit.stats[Stat::Speed]);
            let before = condition(&self.world[slot]);
            self.recompute_stats(slot);
            if condition(&self.world[slot]) != before && self.world.flow.phase == Phase::Fighting {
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
            let clock = self.world.time.clock;
            self.world[slot].stop_walking(clock);
        }
        self.look_again(slot);
    }

    fn interrupt(&mut self, slot: Slot) {
        let Some(action) = self.world[slot].action else { return };
        if action.hits_left > 0 {
            self.report(EventKind::Interrupt, None, Some(slot), 0, Cause::Skill(action.skill));
        }
        self.end_action(slot, self.world.time.clock + 1);
    }

    fn stagger(&mut self, slot: Slot) {
        let Some(stagger) = self.world[slot].stagger.take() else { return };
        self.interrupt(slot);
        let clock = self.world.time.clock;
        let x = self.world.x(slot);
        let interval = self.interval(slot);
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
