//! Bringing a unit onto the field during a fight: summons and revivals.

use crate::basics::{EventKind, SUBPIXELS, Side};
use crate::content::Stat;
use crate::limits;
use crate::rules::engine::Engine;
use crate::state::{Motion, Origin, Slot, Unit, Work};

/// How far ahead of its summoner a summon appears.
const SUMMON_DISTANCE: i32 = 60 * SUBPIXELS;

impl Engine<'_> {
    #[inline(never)]
    pub(in crate::rules) fn revive(&mut self, origin: &Origin, target: Slot, life: i32) {
        if !self.world.roster.dead().contains(target) {
            return;
        }
        let world = &mut self.world;
        // A summon's time may be up.
        world.pending.doomed.insert(target);
        world.roster.set_alive(target);
        world.pending.mark_stats_stale(target);
        let clock = world.time.clock;
        let interval = self.interval(target);
        let unit = &mut self.world[target];
        unit.life = life.min(unit.stats[Stat::Life]).max(1);
        unit.killer = None;
        unit.think_at = clock + 1;
        unit.ready_at = clock + interval;
        let life = unit.life;
        self.report(EventKind::Revive, Some(origin.source), Some(target), life, origin.cause);
        self.give_passives(target, clock, false);
    }

    #[inline(never)]
    pub(in crate::rules) fn summon(&mut self, origin: &Origin, def: u16, ticks: Option<i32>) {
        let Some(slot) = self.room_for_summon(origin.source) else {
            self.report(EventKind::NoRoom, Some(origin.source), None, 0, origin.cause);
            return;
        };
        let stage = self.plan.stage();
        let clock = self.world.time.clock;
        let leaves_at = self.deadline(ticks);
        let world = &mut self.world;
        let id = world.roster.next_summon_id();
        let summoner = &world[origin.source];
        let base = self.content.unit(def).stats_at(summoner.level.into());
        let summon = Unit {
            id,
            record: summoner.record,
            summoned: true,
            leaves_at,
            life: base[Stat::Life],
            motion: Motion::standing(
                (world.x(origin.source) + summoner.facing * SUMMON_DISTANCE).clamp(0, stage.width),
            ),
            y: stage.lanes[slot.place() % stage.lanes.len()],
            facing: summoner.facing,
            think_at: clock + 1,
            state_since: clock,
            ..Unit::new(self.content, def, summoner.level, base)
        };
        world.place(slot, summon);
        world.pending.mark_stats_stale(slot);
        // It may have no life.
        world.pending.doomed.insert(slot);
        self.report(EventKind::Summon, Some(origin.source), Some(slot), 0, origin.cause);
        self.give_passives(slot, clock, true);
    }

    /// A place after the line-up that is empty, or else whose dead summon nothing refers to any more.
    fn room_for_summon(&mut self, summoner: Slot) -> Option<Slot> {
        let side = summoner.side();
        let shots_in_flight = self.world.props.shots().len() as u32;
        self.world.budget.spend(Work::FindSummonPlace { shots_in_flight });
        let world = &self.world;
        let team = if side == Side::Heroes { self.plan.heroes() } else { &self.plan.waves()[world.flow.wave] }.len();
        let places = (team..(team + self.content.rules.max_summons).min(limits::UNITS_PER_SIDE))
            .map(|place| Slot::new(side, place));
        let shots = world.props.shots().iter().flat_map(|shot| [shot.origin.source, shot.target]);
        let triggers = world.pending.triggers.0.iter().flat_map(|trigger| [trigger.origin.source, trigger.target]);
        let mut in_use = *world.roster.alive();
        shots.chain(triggers).chain([summoner]).for_each(|slot| in_use.insert(slot));
        for holder in world.roster.alive().iter() {
            world.buffs.of(holder).iter().for_each(|buff| in_use.insert(buff.source));
            world[holder].killer.iter().for_each(|&(killer, _)| in_use.insert(killer));
        }
        places.filter(|&slot| !in_use.contains(slot)).min_by_key(|&slot| world.roster.dead().contains(slot))
    }
}
