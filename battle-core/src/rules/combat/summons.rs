//! Bringing a unit onto the field during a fight: summons and revivals.

use crate::basics::{EventKind, SUBPIXELS, Side, Stat};
use crate::content::amount::Amount;
use crate::content::effect::Summon;
use crate::limits;
use crate::rules::engine::Engine;
use crate::state::{Motion, Origin, Slot, Work};

/// How far ahead of its summoner a summon appears.
const SUMMON_DISTANCE: i32 = 60 * SUBPIXELS;

impl Engine<'_> {
    #[inline(never)]
    pub(super) fn revive(&mut self, origin: &Origin, target: Slot, amount: &Amount) {
        if !self.world.roster.dead().contains(target) {
            return;
        }
        let world = &mut self.world;
        // A summon's time may be up.
        world.pending.doomed.insert(target);
        world.roster.set_alive(target);
        world.pending.mark_stats_stale(target);
        let clock = world.time.clock;
        // Its event comes before those of the auras that it gets, which may add to its life.
        let event = self.events.len();
        self.report(EventKind::Revive, Some(origin.source), Some(target), 0, origin.cause);
        self.give_passives(target, clock, false);
        self.count_bonuses(target);
        let life = self.amount(amount, origin, target).min(self.world[target].stats[Stat::Life]).max(1);
        let interval = self.interval(target);
        let unit = &mut self.world[target];
        unit.life = life;
        unit.killer = None;
        unit.think_at = clock + 1;
        unit.ready_at = clock + interval;
        self.events[event].amount = life;
        self.events[event].life = life;
        self.explain_event(event);
    }

    /// Gives a unit that has just come its passives' and auras' stats, without waiting for the tick to settle.
    fn count_bonuses(&mut self, slot: Slot) {
        if self.edition.fills_life_before_bonuses() {
            return;
        }
        self.recompute_stats(slot);
        self.spread_auras();
        self.recompute_stats(slot);
        // Its controls may have changed who else is in an aura.
        self.world.auras.changed = true;
    }

    /// `lost_aim` is the point aimed at, if no target is left there.
    #[inline(never)]
    pub(super) fn summon(&mut self, origin: &Origin, summon: &Summon, target: Slot, lost_aim: Option<(i32, i32)>) {
        let count = self.small(&summon.count, origin, target);
        let usual = if summon.at_targets { 0 } else { SUMMON_DISTANCE };
        let offset = summon.offset.as_ref().map_or(usual, |offset| self.small(offset, origin, target));
        let (x, y) = match summon.at_targets {
            true => lost_aim.map_or((self.world.x(target), Some(self.world[target].y)), |(x, y)| (x, Some(y))),
            false => (self.world.x(origin.source), None),
        };
        let x = (x + self.world[origin.source].facing * offset).clamp(0, self.plan.stage().width);
        for _ in 0..count {
            let Some(slot) = self.room_for_summon(origin.source) else {
                return self.report(EventKind::NoRoom, Some(origin.source), None, 0, origin.cause);
            };
            let lanes = &self.plan.stage().lanes;
            self.place_summon(origin, summon, target, slot, (x, y.unwrap_or(lanes[slot.place() % lanes.len()])));
        }
    }

    fn place_summon(&mut self, origin: &Origin, summon: &Summon, target: Slot, slot: Slot, (x, y): (i32, i32)) {
        let clock = self.world.time.clock;
        let leaves_at = self.deadline(summon.ticks.as_ref(), origin, target);
        let summoner = &self.world[origin.source];
        let (record, facing, own_level) = (summoner.record, summoner.facing, summoner.level.into());
        let level = summon.level.as_ref().map_or(own_level, |level| self.small(level, origin, target));
        let (mut base, cut) = self.content.unit(summon.unit).stats_at(level, self.edition);
        for (stat, number) in &summon.stats {
            base[*stat] = self.number(number, origin, target);
        }
        let id = self.world.roster.next_summon_id();
        let unit = self.world.vacate(slot);
        unit.base = base;
        unit.become_kind(self.content, summon.unit, level as u16);
        unit.id = id;
        unit.record = record;
        unit.summoned = true;
        unit.keeps_side_standing = summon.keeps_side_standing;
        unit.skill_level = origin.level;
        unit.leaves_at = leaves_at;
        unit.life = base[Stat::Life];
        unit.motion = Motion::standing(x);
        unit.y = y;
        unit.facing = facing;
        unit.think_at = clock + 1;
        unit.state_since = clock;
        self.world.roster.set_alive(slot);
        self.world.pending.mark_stats_stale(slot);
        // It may have no life.
        self.world.pending.doomed.insert(slot);
        self.report(EventKind::Summon, Some(origin.source), Some(slot), 0, origin.cause);
        cut.into_iter().for_each(|wanted| self.report_cut(slot, wanted, origin.cause));
        self.give_passives(slot, clock, true);
        self.count_bonuses(slot);
        if !self.edition.fills_life_before_bonuses() {
            self.world[slot].life = self.world[slot].stats[Stat::Life];
        }
    }

    /// A place after the line-up that is empty, or else whose dead summon nothing refers to any more.
    fn room_for_summon(&mut self, summoner: Slot) -> Option<Slot> {
        let side = summoner.side();
        let shots_in_flight = self.world.props.shots().len() as u32;
        self.world.budget.spend(Work::FindSummonPlace { shots_in_flight });
        let world = &self.world;
        if world.roster.alive().on(side).filter(|slot| world[slot].summoned).len() as usize >= world.capacities.summons
        {
            return None;
        }
        let team = if side == Side::Heroes { self.plan.heroes() } else { &self.plan.waves()[world.flow.wave] }.len();
        let usual_end = (team + world.capacities.usual_summons).min(limits::UNITS_PER_SIDE);
        let end = if self.edition.has_small_capacities() { usual_end } else { limits::UNITS_PER_SIDE };
        let shots = world.props.shots().iter().flat_map(|shot| [shot.origin.source, shot.target]);
        let triggers = world
            .pending
            .triggers
            .0
            .iter()
            .flat_map(|trigger| [trigger.origin.source, trigger.origin.holder, trigger.target]);
        let mut in_use = *world.roster.alive();
        shots.chain(triggers).chain([summoner]).for_each(|slot| in_use.insert(slot));
        for holder in world.roster.alive().iter() {
            world.buffs.of(holder).iter().for_each(|buff| in_use.insert(buff.source));
            world[holder].killer.iter().for_each(|&(killer, _)| in_use.insert(killer));
        }
        let free = |places: std::ops::Range<usize>| {
            places.map(|place| Slot::new(side, place)).filter(|&slot| !in_use.contains(slot))
        };
        free(team..usual_end)
            .min_by_key(|&slot| world.roster.dead().contains(slot))
            .or_else(|| free(usual_end..end).next())
    }
}
