//! The buffs that a unit has: their ticks, their values and their ends.

use super::triggers::Happening;
use crate::basics::{Cause, EventKind, NEVER};
use crate::content::buff::BuffDef;
use crate::content::tags::Tags;
use crate::content::trigger::TriggerEvent;
use crate::rules::engine::Engine;
use crate::state::{Buff, BuffOrigin, Origin, Slot, Work};

impl Buff {
    /// Whether its numbers follow the battle. A passive's and an aura's always do: no one moment gave them.
    pub(super) fn is_live(&self, def: &BuffDef) -> bool {
        def.is_live || self.origin != BuffOrigin::Effect
    }
}

impl Engine<'_> {
    pub(in crate::rules) fn is_immune(&self, slot: Slot, tags: Tags) -> bool {
        let unit = &self.world[slot];
        (unit.immune | unit.action.map_or(0, |action| self.content.skill(action.skill).immune)) & tags != 0
    }

    /// Only the last of its siblings to go is told of.
    pub(super) fn remove_buff(&mut self, source: Option<Slot>, holder: Slot, index: usize, cause: Cause) {
        let buff = self.world.buffs.of(holder)[index];
        let def = self.content.buff(buff.def);
        let is_last = !def.traits.may_have_siblings
            || self.world.buffs.of(holder).iter().filter(|other| other.is_sibling_of(&buff)).count() == 1;
        if is_last && def.traits.trigger_events & TriggerEvent::End.bit() != 0 {
            let depth = self.world.pending.rounds;
            self.queue_own_triggers(
                holder,
                index,
                &Happening::new(TriggerEvent::End, holder, source.unwrap_or(buff.source), depth),
            );
        }
        self.world.buffs.remove(holder, index);
        self.world.pending.mark_stats_stale(holder);
        self.world.auras.changed |= def.aura.is_some();
        self.world.note_change();
        if is_last {
            self.report_about_buff(self.event(EventKind::BuffLost, source, Some(holder), 0, cause), buff.def);
        }
    }

    pub(in crate::rules) fn remove_with_siblings(
        &mut self,
        source: Option<Slot>,
        holder: Slot,
        buff: &Buff,
        cause: Cause,
    ) {
        while let Some(index) = self.world.buffs.find(holder, buff.def, buff.origin) {
            self.remove_buff(source, holder, index, cause);
        }
    }

    /// Where a walk over a unit's buffs goes on if the one at `index` is removed with its siblings.
    pub(in crate::rules) fn index_without_siblings(&self, holder: Slot, index: usize) -> usize {
        let buffs = self.world.buffs.of(holder);
        if !self.content.buff(buffs[index].def).traits.may_have_siblings {
            return index;
        }
        buffs[..index].iter().filter(|other| !other.is_sibling_of(&buffs[index])).count()
    }

    pub(in crate::rules) fn set_value(&mut self, holder: Slot, buff: &Buff, value: i64) {
        for sibling in self.world.buffs.of_mut(holder).iter_mut().filter(|other| other.is_sibling_of(buff)) {
            sibling.value = value;
        }
    }

    /// With no `def`, that of the buff that causes this.
    pub(in crate::rules) fn change_value(
        &mut self,
        origin: &Origin,
        holder: Slot,
        def: Option<u16>,
        number: i64,
        adds: bool,
    ) {
        let def = def.map_or(origin.cause, Cause::Buff);
        let Some(&buff) = self.world.buffs.of(holder).iter().find(|buff| Cause::Buff(buff.def) == def) else { return };
        let value = self.capped(if adds { buff.value + number } else { number }, holder, origin.cause);
        self.set_value(holder, &buff, value);
        self.report_about_buff(
            self.event(EventKind::Value, Some(origin.source), Some(holder), value, origin.cause),
            buff.def,
        );
        if value <= 0 && self.content.buff(buff.def).absorbs.is_some() {
            self.remove_with_siblings(Some(origin.source), holder, &buff, origin.cause);
        }
    }

    /// Whether its tick goes by its giver's stats as they were.
    pub(super) fn has_fixed_stats(&self, buff: &Buff) -> bool {
        let def = self.content.buff(buff.def);
        !(def.traits.giver_stats.is_empty() || buff.is_live(def) || self.edition.hands_buffs_to_last_giver())
    }

    /// Ticks a unit's buffs, then lets buffs, its shields and its stay as a summon run out.
    #[inline(never)]
    pub(in crate::rules) fn run_timers(&mut self, slot: Slot) {
        let clock = self.world.time.clock;
        if self.world[slot].leaves_at <= clock {
            self.world.pending.doomed.insert(slot);
        }
        self.world.note_change();
        self.end_shields(slot, clock);
        // A tick may add or dispel buffs, so each search starts afresh.
        loop {
            let buffs = self.world.buffs.of(slot);
            let (next_tick, next_end) =
                buffs.iter().fold((NEVER, NEVER), |(tick, end), buff| (tick.min(buff.next_tick), end.min(buff.until)));
            if next_tick.min(next_end) > clock {
                return self.world[slot].note_timers(next_tick.min(next_end));
            }
            let is_due = |buff: &Buff| if next_tick <= clock { buff.next_tick <= clock } else { buff.until <= clock };
            let index = buffs.iter().take_while(|buff| !is_due(buff)).count();
            if next_tick <= clock {
                self.tick_buff(slot, index)
            } else {
                self.remove_buff(None, slot, index, Cause::Rules)
            }
        }
    }

    fn tick_buff(&mut self, slot: Slot, index: usize) {
        let buff = self.world.buffs.of(slot)[index];
        let periodic = self.content.buff(buff.def).periodic.as_ref().expect("only a buff with a tick has one due");
        let mut origin = buff.origin_on(slot);
        let every = self.small(&periodic.every, &origin, slot);
        self.world.buffs.of_mut(slot)[index].next_tick = self.world.time.clock + every;
        self.world.budget.spend(Work::ScanBuffs(1));
        if buff.suppressed || self.world.budget.is_spent() {
            return;
        }
        if self.has_fixed_stats(&buff) {
            self.fixed_stats.recall(self.content.buff(buff.def), self.world.buffs.numbers(slot, index));
            origin.has_fixed_stats = true;
        }
        self.apply_to_unit(&periodic.effects, &mut origin, slot, false);
    }

    /// Takes away a unit's buffs at the end of a wave, but for those that a hero keeps.
    pub(in crate::rules) fn lapse_buffs(&mut self, slot: Slot) {
        for index in (0..self.world.buffs.of(slot).len()).rev() {
            let buff = self.world.buffs.of(slot)[index];
            if !self.content.buff(buff.def).outlasts_wave || buff.origin == BuffOrigin::Aura {
                self.world.buffs.remove(slot, index);
            } else if buff.source.side() != slot.side() || self.world[buff.source].summoned {
                // Another unit will have its giver's place.
                self.world.buffs.of_mut(slot)[index].source = slot;
            }
        }
        self.world.buffs.watched.remove(slot);
    }
}
