//! The stats, controls and immunities that follow from a unit's buffs.

use crate::basics::{Cause, NEVER, Stat, Stats, share_of};
use crate::content::Tables;
use crate::content::buff::{Change, Stacking};
use crate::content::tags::{FEAR, TAUNT, UNTARGETABLE};
use crate::formula::Number;
use crate::rules::engine::Engine;
use crate::state::{Buff, Phase, Slot, Work};

/// What a unit's buffs add up to.
#[derive(Default)]
struct Sums {
    added: Stats,
    shares: [i64; Stat::FIRST_MODIFIER],
    /// A bit for each stat that has either.
    changed: u32,
}

impl Sums {
    #[inline(always)]
    fn add(&mut self, change: &Change, amount: i64) {
        let sum = if change.is_share { &mut self.shares[change.stat as usize] } else { &mut self.added[change.stat] };
        *sum += amount;
        self.changed |= 1 << change.stat as usize;
    }
}

impl Engine<'_> {
    /// Works a unit's stats, controls and immunities out afresh, from its base and its buffs.
    pub(in crate::rules) fn recompute_stats(&mut self, slot: Slot) {
        self.world.budget.spend(Work::ScanBuffs(1));
        let content = self.content;
        let mut sums = Sums::default();
        let (mut controls, mut trigger_events, mut next_time) = (0, 0, NEVER);
        let mut immune = content.unit(self.world[slot].def).immune;
        let (mut taunter, mut form) = (None, None);
        let (mut is_watched, mut has_live_changes, mut absorbs) = (false, false, false);
        for index in 0..self.world.buffs.of(slot).len() {
            let def = content.buff(self.world.buffs.of(slot)[index].def);
            if def.traits.may_rest {
                self.update_suppression(slot, index);
            }
            let buff = &self.world.buffs.of(slot)[index];
            next_time = next_time.min(buff.until).min(buff.next_tick);
            is_watched |= def.condition.is_some() | def.ends_when.is_some();
            if buff.suppressed {
                continue;
            }
            let is_live = def.traits.reads_battle && buff.is_live(def);
            let mut fixed = def.triggers.len();
            for change in &def.changes {
                match change.number {
                    Number::Fixed(amount) => sums.add(change, amount * i64::from(buff.stacks)),
                    Number::Formula(_) if is_live => {}
                    Number::Formula(_) => {
                        sums.add(change, self.world.buffs.numbers(slot, index)[fixed] * i64::from(buff.stacks));
                        fixed += 1;
                    }
                }
            }
            has_live_changes |= is_live;
            absorbs |= def.absorbs.is_some();
            controls |= def.controls;
            immune |= def.immune;
            trigger_events |= def.traits.trigger_events;
            taunter = (def.controls & TAUNT != 0).then_some(buff.source).or(taunter);
            form = def.shape.is_some().then_some(buff.def).or(form);
            self.world.buffs.watched_events |= def.traits.watched_events;
        }
        self.set_stats(slot, &sums);
        if has_live_changes {
            self.add_live_changes(slot, sums);
        }
        let world = &mut self.world;
        if is_watched | has_live_changes {
            world.buffs.watched.insert(slot)
        } else {
            world.buffs.watched.remove(slot)
        }
        world.roster.set_targetable(slot, controls & UNTARGETABLE == 0);
        let unit = &mut world[slot];
        unit.controls = controls;
        unit.immune = immune;
        unit.trigger_events = trigger_events;
        unit.taunter = taunter;
        unit.form = form;
        unit.has_absorbing_buff = absorbs;
        unit.note_timers(next_time);
        if self.edition.cuts_life_before_auras() {
            unit.life = unit.life.min(unit.stats[Stat::Life]);
        }
    }

    #[inline(always)]
    fn set_stats(&mut self, slot: Slot, sums: &Sums) {
        // Far more than any stat's ceiling needs.
        const MOST_SHARE: i64 = 1_000_000_000;
        let unit = &mut self.world[slot];
        let was_at_limit = unit.has_stat_at_limit;
        let mut cut = None;
        unit.stats = unit.base;
        let mut changed = sums.changed;
        while changed != 0 {
            let stat = Stat::NAMED[changed.trailing_zeros() as usize].1;
            changed &= changed - 1;
            let share = sums.shares.get(stat as usize).map_or(0, |&share| share.clamp(-MOST_SHARE, MOST_SHARE));
            let value = unit.base[stat] + share_of(unit.base[stat], share) + sums.added[stat];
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
    fn add_live_changes(&mut self, slot: Slot, mut sums: Sums) {
        for index in 0..self.world.buffs.of(slot).len() {
            let buff = self.world.buffs.of(slot)[index];
            let def = self.content.buff(buff.def);
            if buff.suppressed || !def.traits.reads_battle || !buff.is_live(def) {
                continue;
            }
            for change in &def.changes {
                let Some(formula) = change.number.formula() else { continue };
                let stacks = if formula.reads.stacks { 1 } else { buff.stacks.into() };
                sums.add(change, self.number(&change.number, &buff.origin_on(slot), slot) * stacks);
            }
        }
        self.set_stats(slot, &sums);
    }

    #[inline(never)]
    fn update_suppression(&mut self, slot: Slot, index: usize) {
        let buffs = self.world.buffs.of(slot);
        let buff = buffs[index];
        let def = self.content.buff(buff.def);
        let is_bound = def.controls & (TAUNT | FEAR) != 0 && def.stacking != Stacking::Stack;
        let is_overtaken = is_bound && buffs[index + 1..].iter().any(|later| later.is_sibling_of(&buff));
        let is_outranked = def.family != 0 && is_outranked(self.content, buffs, index);
        let suppressed =
            is_overtaken || is_outranked || !self.holds(def.condition.as_deref(), &buff.origin_on(slot), slot);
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
