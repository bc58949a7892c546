//! The close of a tick: triggers, deaths, stats, interruptions and states.
//!
//! All of it waits until every unit has acted, so blows struck on one tick all land.

use std::mem::take;

use crate::basics::{Cause, EventKind, NEVER, Stat, State};
use crate::content::tags::{CHARM, DISARM, FEAR, HELPLESS, ROOT, SILENCE, UNTARGETABLE};
use crate::content::trigger::TriggerEvent;
use crate::rules::engine::Engine;
use crate::rules::status::triggers::Happening;
use crate::state::{Motion, Phase, Slot, SlotSet, Unit};

/// How often one tick may be settled. It is more than any `chain_limit`, so only buffs that undo each other's `if` meet it.
const MOST_ROUNDS: u8 = 20;

impl Engine<'_> {
    /// Says whether anyone died. An interruption or a buff's end may set off more, so it goes round until all is quiet.
    #[inline(always)]
    pub(in crate::rules) fn settle(&mut self) -> bool {
        let mut anyone_died = false;
        loop {
            let is_quiet = self.world.pending.triggers.0.is_empty() && self.world.pending.doomed.is_empty();
            anyone_died |= !is_quiet && self.fire_triggers_and_kill();
            self.update_conditions();
            let world = &mut self.world;
            let is_settled =
                world.pending.triggers.0.is_empty() && world.pending.stale_stats.is_empty() && !world.auras.changed;
            if is_settled || world.pending.rounds == MOST_ROUNDS {
                world.pending.rounds = 0;
                world.pending.stale_stats = SlotSet::default();
                world.auras.changed = false;
                return anyone_died;
            }
            world.pending.rounds += 1;
        }
    }

    #[inline(never)]
    fn fire_triggers_and_kill(&mut self) -> bool {
        let mut fired = 0;
        let mut round = self.world.pending.rounds;
        loop {
            fired = self.fire_triggers(fired);
            let least = self.content.rules.least_life;
            let clock = self.world.time.clock;
            let doomed = take(&mut self.world.pending.doomed).and(*self.world.roster.alive());
            let dying = doomed.filter(|slot| self.world[slot].life < least || self.world[slot].leaves_at <= clock);
            if dying.is_empty() {
                self.world.pending.triggers.0.clear();
                return round > self.world.pending.rounds;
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
            if self.is_awaited(TriggerEvent::Death, slot) {
                self.queue_triggers(&Happening::new(TriggerEvent::Death, slot, killer.unwrap_or(slot), round));
            }
            if let Some(killer) = killer.filter(|killer| killer.side() != slot.side()) {
                self.world.roster.totals_of(killer).kills += 1;
                if self.world.roster.alive().contains(killer) {
                    self.change_energy_and_report(
                        Some(killer),
                        killer,
                        self.content.rules.energy_per_kill.into(),
                        Cause::Rules,
                    );
                    if self.is_awaited(TriggerEvent::Kill, killer) {
                        self.queue_triggers(&Happening::new(TriggerEvent::Kill, killer, slot, round));
                    }
                }
            }
            self.clear_dead_unit(slot);
        }
    }

    fn clear_dead_unit(&mut self, slot: Slot) {
        self.end_action(slot, NEVER);
        self.alert_pursuers(slot);
        self.end_shields(slot, NEVER);
        self.world.note_change();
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
        unit.has_absorbing_buff = false;
        unit.is_closing_in = false;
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
        let mut changed = SlotSet::default();
        if self.world.auras.need_a_look(self.world.time.clock) {
            self.world.note_change();
            // Immunities decide who gets an aura's buff, so they come first.
            changed = self.update_stats();
            self.spread_auras();
        }
        for slot in changed.or(self.update_stats()).iter() {
            let unit = &mut self.world[slot];
            unit.life = unit.life.min(unit.stats[Stat::Life]);
        }
        let staggered = take(&mut self.world.pending.staggered);
        self.world.in_turn(staggered).for_each(|slot| self.stagger(slot));
    }

    /// Returns whose it has worked out.
    fn update_stats(&mut self) -> SlotSet {
        let changed = take(&mut self.world.pending.stale_stats).and(*self.world.roster.alive());
        for slot in self.world.in_turn(changed) {
            let condition = |unit: &Unit| (unit.controls, unit.taunter, unit.speed(), unit.form);
            let before = condition(&self.world[slot]);
            let was_watched = self.world.buffs.watched.contains(slot);
            if was_watched {
                self.end_finished_buffs(slot);
            }
            self.recompute_stats(slot);
            if !was_watched && self.world.buffs.watched.contains(slot) {
                // A new buff's `until` may hold already.
                self.world.pending.mark_stats_stale(slot);
            }
            if condition(&self.world[slot]) != before && self.world.flow.phase == Phase::Fighting {
                self.obey_controls(slot, before.0);
            }
        }
        changed
    }

    fn obey_controls(&mut self, slot: Slot, before: u16) {
        let clock = self.world.time.clock;
        let unit = &mut self.world[slot];
        let gained = unit.controls & !before;
        let is_attack = unit.action.is_some_and(|action| action.is_attack);
        unit.ultimate_ordered &= gained & (HELPLESS | CHARM | FEAR | SILENCE) == 0;
        if gained & (HELPLESS | CHARM | FEAR | if is_attack { DISARM } else { SILENCE }) != 0 {
            self.interrupt(slot);
        }
        if gained & (HELPLESS | ROOT) != 0 || before & FEAR != 0 {
            self.world[slot].stop_walking(clock);
        }
        let unit = &self.world[slot];
        let flees = unit.is_under(FEAR) && !unit.is_under(HELPLESS) && unit.hurt_until <= clock;
        if (unit.controls ^ before) & UNTARGETABLE != 0 {
            self.world.auras.changed = true;
            self.alert_pursuers(slot);
        }
        if flees {
            self.flee(slot);
        }
        self.look_again(slot);
    }

    fn interrupt(&mut self, slot: Slot) {
        let Some(action) = self.world[slot].action else { return };
        if action.hits_left > 0 {
            self.report(EventKind::Interrupt, None, Some(slot), 0, Cause::Skill(action.skill));
            let mut happening =
                Happening::new(TriggerEvent::Interrupted, slot, action.target, self.world.pending.rounds);
            happening.blow.basic = action.is_attack;
            happening.blow.ultimate = action.ultimate;
            self.queue_triggers(&happening);
        }
        self.end_action(slot, self.world.time.clock + 1);
    }

    fn stagger(&mut self, slot: Slot) {
        let Some(stagger) = self.world[slot].stagger.take() else { return };
        self.interrupt(slot);
        let clock = self.world.time.clock;
        let x = self.world.x(slot);
        let interval = self.interval(slot);
        let to = self.on_field(x, x + stagger.distance);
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
            unit.motion = Motion { from: x, to, start: clock, end: clock + stagger.ticks };
            self.alert_pursuers(slot);
        }
    }
}
