//! The stats, controls and immunities that follow from a unit's buffs.

use crate::basics::{Cause, NEVER, Stat, Stats, share_of};
use crate::content::Tables;
use crate::content::buff::{BuffDef, Change, Stacking};
use crate::content::tags::{Controls, FEAR, TAUNT, Tags, UNTARGETABLE};
use crate::content::trigger::TriggerEvent;
use crate::formula::Number;
use crate::rules::engine::Engine;
use crate::state::{Buff, Phase, Slot, Work};

/// What buffs add to each stat. The engine keeps one, all 0 between uses, since clearing all of it takes long.
#[derive(Debug, Default)]
pub(crate) struct Bonuses {
    added: Stats,
    shares: [i64; Stat::FIRST_MODIFIER],
}

/// What else a unit's buffs add up to.
#[derive(Default)]
struct Sums {
    /// A bit for each stat that has a bonus.
    changed: u32,
    controls: Controls,
    immune: Tags,
    trigger_events: u16,
    low_life: Option<u16>,
}

impl Sums {
    /// All of a buff but its formulas.
    #[inline(always)]
    fn add_plain_parts(&mut self, bonuses: &mut Bonuses, def: &BuffDef, stacks: u8) {
        for change in &def.changes {
            if let Number::Fixed(amount) = change.number {
                self.add(bonuses, change, amount * i64::from(stacks));
            }
        }
        self.controls |= def.controls;
        self.immune |= def.immune;
        if def.traits.trigger_events & TriggerEvent::LowLife.bit() != 0 {
            self.low_life = def.traits.low_life.filter(|_| self.trigger_events & TriggerEvent::LowLife.bit() == 0);
        }
        self.trigger_events |= def.traits.trigger_events;
    }

    #[inline(always)]
    fn add(&mut self, bonuses: &mut Bonuses, change: &Change, amount: i64) {
        let sum =
            if change.is_share { &mut bonuses.shares[change.stat as usize] } else { &mut bonuses.added[change.stat] };
        *sum += amount;
        self.changed |= 1 << change.stat as usize;
    }

    #[inline(always)]
    fn changed_stats(&self) -> impl Iterator<Item = Stat> + use<> {
        let mut changed = self.changed;
        std::iter::from_fn(move || {
            let index = (changed != 0).then(|| changed.trailing_zeros())?;
            changed &= changed - 1;
            Some(Stat::NAMED[index as usize].1)
        })
    }
}

impl Engine<'_> {
    /// Works a unit's stats, controls and immunities out afresh, from its base and its buffs.
    pub(in crate::rules) fn recompute_stats(&mut self, slot: Slot) {
        self.world.budget.spend(Work::ScanBuffs(1));
        let content = self.content;
        let mut sums = Sums { immune: content.unit(self.world[slot].def).immune, ..Sums::default() };
        let mut next_time = NEVER;
        let mut has_unusual = false;
        for buff in self.world.buffs.of(slot) {
            let def = content.buff(buff.def);
            next_time = next_time.min(buff.until).min(buff.next_tick);
            has_unusual |= !def.traits.is_ordinary;
            if def.traits.is_ordinary {
                sums.add_plain_parts(&mut self.bonuses, def, buff.stacks);
            }
        }
        let unit = &mut self.world[slot];
        unit.taunter = None;
        unit.form = None;
        unit.has_absorbing_buff = false;
        self.world.buffs.watched.remove(slot);
        if has_unusual {
            self.add_unusual_buffs(slot, &mut sums);
        }
        self.set_stats(slot, &sums);
        for stat in sums.changed_stats() {
            self.bonuses.added[stat] = 0;
            self.bonuses.shares.get_mut(stat as usize).into_iter().for_each(|share| *share = 0);
        }
        self.world.roster.set_targetable(slot, sums.controls & UNTARGETABLE == 0);
        let unit = &mut self.world[slot];
        unit.controls = sums.controls;
        unit.immune = sums.immune;
        unit.trigger_events = sums.trigger_events;
        unit.low_life = sums.low_life;
        unit.note_timers(next_time);
        if self.edition.cuts_life_before_auras() {
            unit.life = unit.life.min(unit.stats[Stat::Life]);
        }
    }

    #[inline(never)]
    fn add_unusual_buffs(&mut self, slot: Slot, sums: &mut Sums) {
        let mut has_live_changes = false;
        for index in 0..self.world.buffs.of(slot).len() {
            let def = self.content.buff(self.world.buffs.of(slot)[index].def);
            if def.traits.is_ordinary {
                continue;
            }
            self.update_suppression(slot, index);
            let buff = self.world.buffs.of(slot)[index];
            let is_live = def.traits.reads_battle && buff.is_live(def) && !buff.suppressed;
            if is_live || def.condition.is_some() || def.ends_when.is_some() {
                self.world.buffs.watched.insert(slot);
            }
            if buff.suppressed {
                continue;
            }
            sums.add_plain_parts(&mut self.bonuses, def, buff.stacks);
            let fixed = def.changes.iter().filter(|change| !is_live && change.number.formula().is_some());
            for (change, number) in fixed.zip(&self.world.buffs.numbers(slot, index)[def.triggers.len()..]) {
                sums.add(&mut self.bonuses, change, number * i64::from(buff.stacks));
            }
            has_live_changes |= is_live;
            self.world.buffs.watched_events |= def.traits.watched_events;
            let unit = &mut self.world[slot];
            unit.has_absorbing_buff |= def.lessens_hits();
            unit.taunter = (def.controls & TAUNT != 0).then_some(buff.source).or(unit.taunter);
            unit.form = def.shape.is_some().then_some(buff.def).or(unit.form);
        }
        if has_live_changes {
            self.set_stats(slot, sums);
            self.add_live_changes(slot, sums);
        }
    }

    #[inline(always)]
    fn set_stats(&mut self, slot: Slot, sums: &Sums) {
        // Far more than any stat's ceiling needs.
        const MOST_SHARE: i64 = 1_000_000_000;
        let unit = &mut self.world[slot];
        let was_at_limit = unit.has_stat_at_limit;
        let mut cut = None;
        unit.stats.0[..Stat::FIRST_MODIFIER].copy_from_slice(&unit.base.0[..Stat::FIRST_MODIFIER]);
        if unit.has_modifiers {
            unit.stats = unit.base;
        }
        for stat in sums.changed_stats() {
            let share = self.bonuses.shares.get(stat as usize).map_or(0, |&share| share.clamp(-MOST_SHARE, MOST_SHARE));
            let value = unit.base[stat] + share_of(unit.base[stat], share) + self.bonuses.added[stat];
            if unit.stats.set_within_bounds(stat, value, self.edition) {
                cut = Some(value / stat.scale());
            }
        }
        // No buff can kill by shrinking the bar.
        unit.stats[Stat::Life] = unit.stats[Stat::Life].max(self.content.rules.least_life);
        unit.has_modifiers |= sums.changed >> Stat::FIRST_MODIFIER != 0;
        if let Some(wanted) = cut.filter(|_| !was_at_limit) {
            unit.has_stat_at_limit = true;
            self.report_cut(slot, wanted, Cause::Rules);
        }
    }

    /// They read the holder's stats without any live change, so that none feeds on itself.
    #[inline(never)]
    fn add_live_changes(&mut self, slot: Slot, sums: &mut Sums) {
        for index in 0..self.world.buffs.of(slot).len() {
            let buff = self.world.buffs.of(slot)[index];
            let def = self.content.buff(buff.def);
            if buff.suppressed || !def.traits.reads_battle || !buff.is_live(def) {
                continue;
            }
            for change in &def.changes {
                let Some(formula) = change.number.formula() else { continue };
                let stacks = if formula.reads.stacks { 1 } else { buff.stacks.into() };
                let amount = self.number(&change.number, &buff.origin_on(slot), slot) * stacks;
                sums.add(&mut self.bonuses, change, amount);
            }
        }
    }

    fn update_suppression(&mut self, slot: Slot, index: usize) {
        let buffs = self.world.buffs.of(slot);
        let buff = buffs[index];
        let def = self.content.buff(buff.def);
        let is_bound = def.controls & (TAUNT | FEAR) != 0 && def.stacking != Stacking::Stack;
        let is_overtaken = is_bound && buffs[index + 1..].iter().any(|later| later.is_sibling_of(&buff));
        let is_outranked = def.family != 0 && is_outranked(self.content, buffs, index);
        let suppressed = is_overtaken
            || is_outranked
            || def
                .condition
                .as_deref()
                .is_some_and(|condition| !self.holds(Some(condition), &buff.origin_on(slot), slot));
        self.world.auras.changed |= suppressed != buff.suppressed && def.aura.is_some() && def.condition.is_some();
        self.world.buffs.of_mut(slot)[index].suppressed = suppressed;
    }

    /// Takes away a unit's buffs whose `until` holds.
    pub(in crate::rules) fn end_finished_buffs(&mut self, slot: Slot) {
        if self.world.flow.phase != Phase::Fighting {
            return;
        }
        let mut index = 0;
        while let Some(&buff) = self.world.buffs.of(slot).get(index) {
            let ends_when = self.content.buff(buff.def).ends_when.as_deref();
            if ends_when.is_some() && self.holds(ends_when, &buff.origin_on(slot), slot) {
                self.remove_buff(None, slot, index, Cause::Rules);
            } else {
                index += 1;
            }
        }
    }
}

/// Whether a stronger buff of its family, or an older one as strong, keeps the one at `index` from acting.
fn is_outranked(content: &Tables, buffs: &[Buff], index: usize) -> bool {
    let own = content.buff(buffs[index].def);
    buffs.iter().enumerate().filter(|(_, other)| !other.is_sibling_of(&buffs[index])).any(|(place, other)| {
        let other = content.buff(other.def);
        other.family == own.family
            && (other.strength > own.strength || (other.strength == own.strength && place < index))
    })
}
