//! Giving, ticking and losing buffs, and the stats that follow from them.

use super::effects::Origin;
use super::event::{Cause, Event, EventKind};
use super::roster::{Slot, Squad};
use super::unit::{Buff, BuffOrigin};
use super::{Engine, NEVER, share_of};
use crate::Stat;
use crate::content::Tables;
use crate::content::buff::Stacking;
use crate::content::tags::{TAUNT, Tags};

impl Engine<'_> {
    pub(super) fn is_immune(&self, slot: Slot, tags: Tags) -> bool {
        let unit = &self.world[slot];
        (unit.immune | unit.action.map_or(0, |action| self.content.skill(action.skill).immune)) & tags != 0
    }

    /// Gives a unit its passives, counting their time from `start`. Those that firing uses up come
    /// only to a `fresh` unit, or a revival would have no end.
    pub(super) fn give_passives(&mut self, slot: Slot, start: i32, fresh: bool) {
        self.world.auras_changed = true;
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

    pub(super) fn give_buff(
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
            let start =
                if self.world.phase == super::world::Phase::Entering { self.world.phase_end } else { self.world.clock };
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
        if let Some(held) =
            self.world.buffs_of_mut(target).iter_mut().find(|held| held.def == buff && held.origin == origin)
        {
            let grows = def.stacking == Stacking::Stack && held.stacks < def.max_stacks;
            (held.source, held.until, held.stacks) = (source, held.until.max(until), held.stacks + u8::from(grows));
            let stacks = held.stacks;
            // Lasting longer changes no stat, but a taunt may now be another's.
            if grows || def.controls & TAUNT != 0 {
                self.world.unsettle(target);
            }
            return Some(stacks);
        }
        let count = usize::from(self.world[target].buff_count);
        if count >= self.world.buffs_per_unit {
            return None;
        }
        self.world[target].buff_count += 1;
        self.world.unsettle(target);
        if def.aura.is_some() {
            self.world.auras_changed = true;
            self.world.radiant.insert(target);
        }
        let next_tick = def.periodic.as_ref().map_or(NEVER, |periodic| start + periodic.every);
        self.world.buffs_of_mut(target)[count] =
            Buff { def: buff, source, stacks: 1, origin, eclipsed: false, until, next_tick, trigger_ready: 0 };
        Some(1)
    }

    pub(super) fn remove_buff(&mut self, source: Option<Slot>, holder: Slot, index: usize, cause: Cause) {
        let buff = self.world.buffs_of(holder)[index].def;
        self.world.buffs_of_mut(holder).copy_within(index + 1.., index);
        self.world[holder].buff_count -= 1;
        self.world.unsettle(holder);
        self.world.auras_changed |= self.content.buff(buff).aura.is_some();
        let event = self.event(EventKind::BuffLost, source, Some(holder), 0, cause);
        self.events.push(Event { buff: Cause::Buff(buff), ..event });
    }

    pub(super) fn dispel(&mut self, origin: &Origin, target: Slot, tag: Tags, count: i32) {
        for _ in 0..count {
            let matches =
                |buff: &Buff| buff.origin == BuffOrigin::Effect && self.content.buff(buff.def).tags & tag != 0;
            let Some(index) = self.world.buffs_of(target).iter().position(matches) else { return };
            self.remove_buff(Some(origin.source), target, index, origin.cause);
        }
    }

    /// Ticks a unit's buffs, then lets buffs, its shield and its stay as a summon run out.
    #[inline(never)]
    pub(super) fn run_timers(&mut self, slot: Slot) {
        let clock = self.world.clock;
        if self.world[slot].leaves_at <= clock {
            self.world.doomed.insert(slot);
        }
        let unit = &mut self.world[slot];
        if unit.shield_until <= clock {
            (unit.shield, unit.shield_until) = (0, NEVER);
        }
        // A tick may add or dispel buffs, so each search starts afresh.
        while let Some(buff) = self.world.buffs_of_mut(slot).iter_mut().find(|buff| buff.next_tick <= clock) {
            let Some(periodic) = &self.content.buff(buff.def).periodic else { break };
            buff.next_tick = clock + periodic.every;
            let (origin, acts) =
                (Origin { stacks: buff.stacks, ..Origin::new(buff.source, Cause::Buff(buff.def)) }, !buff.eclipsed);
            self.world.spend(self.world.buffs_per_unit as u32);
            if acts {
                self.apply(&periodic.effects, &origin, Squad::of(slot), self.world.position(slot));
            }
        }
        while let Some(index) = self.world.buffs_of(slot).iter().position(|buff| buff.until <= clock) {
            self.remove_buff(None, slot, index, Cause::Rules);
        }
        let times = self.world.buffs_of(slot).iter().map(|buff| buff.until.min(buff.next_tick));
        let next_time = times.min().unwrap_or(NEVER);
        self.world[slot].note_timers(next_time);
    }

    /// Works a unit's stats, controls and immunities out afresh, from its base and its buffs.
    pub(super) fn restat(&mut self, slot: Slot) {
        self.world.spend(self.world.buffs_per_unit as u32);
        let unit = &self.world[slot];
        let (mut added, mut shares, mut changed) = ([0i64; Stat::NAMED.len()], [0i64; Stat::NAMED.len()], 0u32);
        let (mut controls, mut immune, mut occasions, mut taunter) = (0, self.content.unit(unit.def).immune, 0, None);
        let (mut stats, mut next_time, content) = (unit.base, NEVER, self.content);
        let buffs = self.world.buffs_of_mut(slot);
        for index in 0..buffs.len() {
            let def = content.buff(buffs[index].def);
            buffs[index].eclipsed = def.family != 0 && is_eclipsed(content, buffs, index);
            let buff = &buffs[index];
            next_time = next_time.min(buff.until).min(buff.next_tick);
            if buff.eclipsed {
                continue;
            }
            for (changes, sums) in [(&def.add, &mut added), (&def.percent, &mut shares)] {
                for &(stat, change) in changes {
                    sums[stat as usize] += i64::from(change) * i64::from(buff.stacks);
                    changed |= 1 << stat as usize;
                }
            }
            controls |= def.controls;
            immune |= def.immune;
            occasions |= def.trigger.as_ref().map_or(0, |trigger| 1 << trigger.on as u8);
            taunter = (def.controls & TAUNT != 0).then_some(buff.source).or(taunter);
        }
        while changed != 0 {
            let stat = Stat::NAMED[changed.trailing_zeros() as usize].1;
            changed &= changed - 1;
            let (base, share) = (stats[stat], super::clamp_amount(shares[stat as usize]));
            stats.set_within_bounds(stat, i64::from(base) + share_of(base, share) + added[stat as usize]);
        }
        // No buff can kill by shrinking the bar.
        stats[Stat::Life] = stats[Stat::Life].max(self.content.rules.least_life);
        let unit = &mut self.world[slot];
        (unit.stats, unit.controls, unit.immune, unit.occasions, unit.taunter) =
            (stats, controls, immune, occasions, taunter);
        unit.life = unit.life.min(stats[Stat::Life]);
        unit.note_timers(next_time);
    }
}

/// Whether a stronger buff of its family, or an older one as strong, keeps the one at `index` from acting.
fn is_eclipsed(content: &Tables, buffs: &[Buff], index: usize) -> bool {
    let own = content.buff(buffs[index].def);
    buffs.iter().map(|other| content.buff(other.def)).enumerate().any(|(place, other)| {
        other.family == own.family
            && (other.strength > own.strength || (other.strength == own.strength && place < index))
    })
}
