//! The stats, controls and immunities that follow from a unit's buffs.

use crate::basics::{NEVER, clamp_amount, share_of};
use crate::content::tags::TAUNT;
use crate::content::{Stat, Tables};
use crate::rules::engine::Engine;
use crate::state::{Buff, Slot, Work};

impl Engine<'_> {
    /// Works a unit's stats, controls and immunities out afresh, from its base and its buffs.
    pub(in crate::rules) fn recompute_stats(&mut self, slot: Slot) {
        self.world.budget.spend(Work::ScanBuffs(1));
        let unit = &self.world[slot];
        let (mut added, mut shares, mut changed) = ([0i64; Stat::NAMED.len()], [0i64; Stat::NAMED.len()], 0u32);
        let mut controls = 0;
        let mut immune = self.content.unit(unit.def).immune;
        let mut trigger_events = 0;
        let mut taunter = None;
        let mut stats = unit.base;
        let mut next_time = NEVER;
        let content = self.content;
        let buffs = self.world.buffs.of_mut(slot);
        for index in 0..buffs.len() {
            let def = content.buff(buffs[index].def);
            buffs[index].suppressed = def.family != 0 && is_suppressed(content, buffs, index);
            let buff = &buffs[index];
            next_time = next_time.min(buff.until).min(buff.next_tick);
            if buff.suppressed {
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
            trigger_events |= def.trigger.as_ref().map_or(0, |trigger| trigger.on.bit());
            taunter = (def.controls & TAUNT != 0).then_some(buff.source).or(taunter);
        }
        while changed != 0 {
            let stat = Stat::NAMED[changed.trailing_zeros() as usize].1;
            changed &= changed - 1;
            let base = stats[stat];
            let share = clamp_amount(shares[stat as usize]);
            stats.set_within_bounds(stat, i64::from(base) + share_of(base, share) + added[stat as usize]);
        }
        // No buff can kill by shrinking the bar.
        stats[Stat::Life] = stats[Stat::Life].max(self.content.rules.least_life);
        let unit = &mut self.world[slot];
        unit.stats = stats;
        unit.controls = controls;
        unit.immune = immune;
        unit.trigger_events = trigger_events;
        unit.taunter = taunter;
        unit.life = unit.life.min(stats[Stat::Life]);
        unit.note_timers(next_time);
    }
}

/// Whether a stronger buff of its family, or an older one as strong, keeps the one at `index` from acting.
fn is_suppressed(content: &Tables, buffs: &[Buff], index: usize) -> bool {
    let own = content.buff(buffs[index].def);
    buffs.iter().map(|other| content.buff(other.def)).enumerate().any(|(place, other)| {
        other.family == own.family
            && (other.strength > own.strength || (other.strength == own.strength && place < index))
    })
}
