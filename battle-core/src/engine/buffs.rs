//! Giving, ticking and losing buffs and auras, and the stats that follow from them.

use super::effects::Origin;
use super::event::{Cause, EventKind};
use super::roster::{Set, Slot};
use super::unit::{Buff, BuffOrigin};
use super::{Engine, NEVER, share_of};
use crate::Stat;
use crate::content::buff::Stacking;
use crate::content::tags::{TAUNT, Tags};

/// Ticks between looks at who stands inside an aura with a radius.
const AURA_PULSE: i32 = 15;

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
        self.report(kind, Some(source), Some(target), stacks.into(), cause).buff = Cause::Buff(buff);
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
        self.world.restat.insert(target);
        self.world.touched.insert(target);
        if let Some(held) =
            self.world.buffs_of_mut(target).iter_mut().find(|held| held.def == buff && held.origin == origin)
        {
            (held.source, held.until) = (source, held.until.max(until));
            if def.stacking == Stacking::Stack && held.stacks < def.max_stacks {
                held.stacks += 1;
            }
            return Some(held.stacks);
        }
        let count = usize::from(self.world[target].buff_count);
        if count >= self.world.buffs_per_unit {
            return None;
        }
        self.world[target].buff_count += 1;
        self.world.auras_changed |= def.aura.is_some();
        let next_tick = def.periodic.as_ref().map_or(NEVER, |periodic| start + periodic.every);
        self.world.buffs_of_mut(target)[count] =
            Buff { def: buff, source, stacks: 1, origin, eclipsed: false, until, next_tick, trigger_ready: 0 };
        Some(1)
    }

    pub(super) fn remove_buff(&mut self, source: Option<Slot>, holder: Slot, index: usize, cause: Cause) {
        let buff = self.world.buffs_of(holder)[index].def;
        self.world.buffs_of_mut(holder).copy_within(index + 1.., index);
        self.world[holder].buff_count -= 1;
        self.world.restat.insert(holder);
        self.world.touched.insert(holder);
        self.world.auras_changed |= self.content.buff(buff).aura.is_some();
        self.report(EventKind::BuffLost, source, Some(holder), 0, cause).buff = Cause::Buff(buff);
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
    pub(super) fn run_timers(&mut self, slot: Slot) {
        let clock = self.world.clock;
        let unit = &mut self.world[slot];
        if unit.shield_until <= clock {
            (unit.shield, unit.shield_until) = (0, NEVER);
        }
        if unit.next_buff_time > clock {
            return;
        }
        // A tick may add or dispel buffs, so each search starts afresh.
        while let Some(buff) = self.world.buffs_of_mut(slot).iter_mut().find(|buff| buff.next_tick <= clock) {
            let Some(periodic) = &self.content.buff(buff.def).periodic else { break };
            buff.next_tick = clock + periodic.every;
            let (origin, acts) =
                (Origin { stacks: buff.stacks, ..Origin::new(buff.source, Cause::Buff(buff.def)) }, !buff.eclipsed);
            self.world.spend(self.world.buffs_per_unit as u32);
            if acts {
                self.apply(&periodic.effects, &origin, Set::of(slot), self.world.position(slot));
            }
        }
        while let Some(index) = self.world.buffs_of(slot).iter().position(|buff| buff.until <= clock) {
            self.remove_buff(None, slot, index, Cause::Rules);
        }
        self.note_next_buff_time(slot);
    }

    fn note_next_buff_time(&mut self, slot: Slot) {
        let times = self.world.buffs_of(slot).iter().map(|buff| buff.until.min(buff.next_tick));
        self.world[slot].next_buff_time = times.min().unwrap_or(NEVER);
    }

    /// Works a unit's stats, controls and immunities out afresh, from its base and its buffs.
    pub(super) fn restat(&mut self, slot: Slot) {
        self.eclipse_weaker_buffs(slot);
        self.note_next_buff_time(slot);
        let unit = &self.world[slot];
        let (mut stats, mut added, mut shares) = (unit.base, [0i64; Stat::NAMED.len()], [0i64; Stat::NAMED.len()]);
        let (mut controls, mut immune, mut occasions, mut taunter) = (0, self.content.unit(unit.def).immune, 0, None);
        let mut changed = 0u16;
        for buff in self.world.buffs_of(slot).iter().filter(|buff| !buff.eclipsed) {
            let def = self.content.buff(buff.def);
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
        for (_, stat) in Stat::NAMED.into_iter().filter(|&(_, stat)| changed >> stat as usize & 1 == 1) {
            let (base, share) = (stats[stat], super::clamp_amount(shares[stat as usize]));
            stats.set_within_bounds(stat, i64::from(base) + share_of(base, share) + added[stat as usize]);
        }
        // No buff can kill by shrinking the bar.
        stats[Stat::Life] = stats[Stat::Life].max(self.content.rules.least_life);
        let unit = &mut self.world[slot];
        (unit.stats, unit.controls, unit.immune, unit.occasions, unit.taunter) =
            (stats, controls, immune, occasions, taunter);
        unit.life = unit.life.min(stats[Stat::Life]);
    }

    fn eclipse_weaker_buffs(&mut self, slot: Slot) {
        let content = self.content;
        let buffs = self.world.buffs_of_mut(slot);
        for index in 0..buffs.len() {
            let own = content.buff(buffs[index].def);
            buffs[index].eclipsed = own.family != 0
                && buffs.iter().map(|other| content.buff(other.def)).enumerate().any(|(place, other)| {
                    other.family == own.family
                        && (other.strength > own.strength || (other.strength == own.strength && place < index))
                });
        }
        self.world.spend(self.world.buffs_per_unit as u32);
    }

    pub(super) fn has_moving_auras(&self) -> bool {
        let mut buffs = self.world.alive.iter().flat_map(|holder| self.world.buffs_of(holder));
        buffs.any(|buff| self.content.buff(buff.def).aura.is_some_and(|aura| aura.radius.is_some()))
    }

    /// Gives and takes the buffs of auras, so that each unit has those of the auras it stands in.
    pub(super) fn spread_auras(&mut self) {
        // Buffs from auras never run out, so their `until` is free to mark those that no aura has claimed yet.
        const UNCLAIMED: i32 = NEVER - 1;
        let everyone = self.world.alive;
        self.world.spend(everyone.len() * self.world.buffs_per_unit as u32);
        for slot in everyone.iter() {
            self.world
                .buffs_of_mut(slot)
                .iter_mut()
                .filter(|buff| buff.origin == BuffOrigin::Aura)
                .for_each(|buff| buff.until = UNCLAIMED);
        }
        for holder in self.world.in_turn(everyone) {
            for index in 0..self.world.buffs_of(holder).len() {
                let held = self.world.buffs_of(holder)[index];
                let Some(aura) = self.content.buff(held.def).aura.filter(|_| !held.eclipsed) else { continue };
                let side = if aura.allies { holder.side() } else { holder.side().other() };
                let inside =
                    |slot| aura.radius.is_none_or(|radius| (self.world.x(slot) - self.world.x(holder)).abs() <= radius);
                for target in everyone.on(side).filter(inside).iter() {
                    self.claim_for_aura(holder, target, aura.buff, Cause::Buff(held.def));
                }
            }
        }
        for slot in self.world.in_turn(everyone) {
            while let Some(index) = self.world.buffs_of(slot).iter().position(|buff| buff.until == UNCLAIMED) {
                self.remove_buff(None, slot, index, Cause::Rules);
            }
        }
        self.world.auras_changed = false;
        let pulses = self.world.phase == super::world::Phase::Fighting && self.has_moving_auras();
        self.world.next_aura_time = if pulses { self.world.clock + AURA_PULSE } else { NEVER };
    }

    fn claim_for_aura(&mut self, holder: Slot, target: Slot, buff: u16, cause: Cause) {
        self.world.spend(self.world.buffs_per_unit as u32);
        let has_room = usize::from(self.world[target].buff_count) < self.world.buffs_per_unit;
        if let Some(held) =
            self.world.buffs_of_mut(target).iter_mut().find(|held| held.def == buff && held.origin == BuffOrigin::Aura)
        {
            (held.until, held.source) = (NEVER, holder);
        } else if has_room && !self.is_immune(target, self.content.buff(buff).tags) {
            self.world.spend(super::world::EFFECT_WORK);
            self.give_buff(holder, target, buff, BuffOrigin::Aura, NEVER, cause);
        }
    }
}
