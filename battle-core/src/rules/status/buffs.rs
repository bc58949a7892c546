//! Giving, ticking and losing buffs.

use crate::basics::{Cause, Event, EventKind, NEVER};
use crate::content::buff::Stacking;
use crate::content::tags::{TAUNT, Tags};
use crate::rules::engine::Engine;
use crate::state::{Buff, BuffOrigin, Origin, Phase, SideSet, Slot, Work};

impl Engine<'_> {
    pub(in crate::rules) fn is_immune(&self, slot: Slot, tags: Tags) -> bool {
        let unit = &self.world[slot];
        (unit.immune | unit.action.map_or(0, |action| self.content.skill(action.skill).immune)) & tags != 0
    }

    /// Gives a unit its passives, counting their time from `start`. Those that firing uses up come
    /// only to a `fresh` unit, or a revival would have no end.
    pub(in crate::rules) fn give_passives(&mut self, slot: Slot, start: i32, fresh: bool) {
        self.world.auras.changed = true;
        for &passive in &self.content.unit(self.world[slot].def).passives {
            let def = self.content.buff(passive);
            if fresh || def.trigger.as_ref().is_none_or(|trigger| !trigger.once) {
                self.attach(
                    slot,
                    slot,
                    passive,
                    BuffOrigin::Passive,
                    start,
                    def.ticks.map_or(NEVER, |ticks| start + ticks),
                );
            }
        }
    }

    pub(in crate::rules) fn give_buff(
        &mut self,
        source: Slot,
        target: Slot,
        buff: u16,
        origin: BuffOrigin,
        until: i32,
        cause: Cause,
    ) {
        let (kind, stacks) = if self.is_immune(target, self.content.buff(buff).tags) {
            (EventKind::Immune, 0)
        } else {
            // Buffs given while entering start to count when the fighting does.
            let start = if self.world.flow.phase == Phase::Entering {
                self.world.flow.phase_end
            } else {
                self.world.time.clock
            };
            self.attach(source, target, buff, origin, start, until)
                .map_or((EventKind::NoRoom, 0), |stacks| (EventKind::BuffGained, stacks))
        };
        let event = self.event(kind, Some(source), Some(target), stacks.into(), cause);
        self.events.push(Event { buff: Cause::Buff(buff), ..event });
    }

    /// Adds a buff or renews it, and returns its stacks; none if there is no room.
    fn attach(
        &mut self,
        source: Slot,
        target: Slot,
        buff: u16,
        origin: BuffOrigin,
        start: i32,
        until: i32,
    ) -> Option<u8> {
        let def = self.content.buff(buff);
        if let Some(held) = self.world.buffs.find_mut(target, buff, origin) {
            let grows = def.stacking == Stacking::Stack && held.stacks < def.max_stacks;
            held.source = source;
            held.until = held.until.max(until);
            held.stacks += u8::from(grows);
            let stacks = held.stacks;
            // Lasting longer changes no stat, but a taunt may now be another's.
            if grows || def.controls & TAUNT != 0 {
                self.world.pending.mark_stats_stale(target);
            }
            return Some(stacks);
        }
        if !self.world.buffs.has_room(target) {
            return None;
        }
        self.world.pending.mark_stats_stale(target);
        if def.aura.is_some() {
            self.world.auras.add_source(target);
        }
        let next_tick = def.periodic.as_ref().map_or(NEVER, |periodic| start + periodic.every);
        self.world.buffs.push(
            target,
            Buff { def: buff, source, stacks: 1, origin, suppressed: false, until, next_tick, trigger_ready: 0 },
        );
        Some(1)
    }

    pub(in crate::rules) fn remove_buff(&mut self, source: Option<Slot>, holder: Slot, index: usize, cause: Cause) {
        let buff = self.world.buffs.remove(holder, index).def;
        self.world.pending.mark_stats_stale(holder);
        self.world.auras.changed |= self.content.buff(buff).aura.is_some();
        let event = self.event(EventKind::BuffLost, source, Some(holder), 0, cause);
        self.events.push(Event { buff: Cause::Buff(buff), ..event });
    }

    pub(in crate::rules) fn dispel(&mut self, origin: &Origin, target: Slot, tag: Tags, count: i32) {
        for _ in 0..count {
            let matches =
                |buff: &Buff| buff.origin == BuffOrigin::Effect && self.content.buff(buff.def).tags & tag != 0;
            let Some(index) = self.world.buffs.of(target).iter().position(matches) else { return };
            self.remove_buff(Some(origin.source), target, index, origin.cause);
        }
    }

    /// Ticks a unit's buffs, then lets buffs, its shield and its stay as a summon run out.
    #[inline(never)]
    pub(in crate::rules) fn run_timers(&mut self, slot: Slot) {
        let clock = self.world.time.clock;
        if self.world[slot].leaves_at <= clock {
            self.world.pending.doomed.insert(slot);
        }
        let unit = &mut self.world[slot];
        if unit.shield_until <= clock {
            unit.shield = 0;
            unit.shield_until = NEVER;
        }
        // A tick may add or dispel buffs, so each search starts afresh.
        while let Some(buff) = self.world.buffs.of_mut(slot).iter_mut().find(|buff| buff.next_tick <= clock) {
            let Some(periodic) = &self.content.buff(buff.def).periodic else { break };
            buff.next_tick = clock + periodic.every;
            let origin = Origin { stacks: buff.stacks, ..Origin::new(buff.source, Cause::Buff(buff.def)) };
            let acts = !buff.suppressed;
            self.world.budget.spend(Work::ScanBuffs(1));
            if acts {
                self.apply(&periodic.effects, &origin, SideSet::of(slot), self.world.position(slot));
            }
        }
        while let Some(index) = self.world.buffs.of(slot).iter().position(|buff| buff.until <= clock) {
            self.remove_buff(None, slot, index, Cause::Rules);
        }
        let times = self.world.buffs.of(slot).iter().map(|buff| buff.until.min(buff.next_tick));
        let next_time = times.min().unwrap_or(NEVER);
        self.world[slot].note_timers(next_time);
    }
}
