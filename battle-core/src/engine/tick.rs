//! The order within a tick, and the jump over idle ones.

use super::roster::{Set, Slot};
use super::world::{Freeze, Outcome, Phase};
use super::{Engine, NEVER};
use crate::limits;

impl Engine<'_> {
    /// Runs to `last_tick` or the end, doing only the ticks and the units that have something due.
    pub(crate) fn skip_to(&mut self, last_tick: u32) {
        while self.world.tick < last_tick && !matches!(self.world.phase, Phase::Over(_)) {
            let ((idle, due), left) = (self.look_ahead(), last_tick - self.world.tick);
            self.pass_time(idle.min(left));
            if idle < left {
                self.tick(due);
            }
        }
    }

    /// Runs one tick, asking every unit whether it has something due.
    pub(crate) fn step(&mut self) {
        if !matches!(self.world.phase, Phase::Over(_)) {
            self.tick(self.world.alive);
        }
    }

    /// Ticks ahead on which nothing can happen, and the units that have something due on the next.
    fn look_ahead(&self) -> (u32, Set) {
        let world = &*self.world;
        let next = world.clock + 1;
        let (time, due, last_tick) = match world.freeze {
            Some(Freeze { caster, last_tick }) => {
                (world[caster].action.map_or(next, |action| action.due.max(next)), Set::default(), last_tick)
            }
            None => {
                let others = world.phase_end.min(world.next_shot_time).min(world.next_aura_time);
                let places = &world.wake.as_chunks().0[..world.alive.places()];
                let soonest =
                    places.iter().fold(others, |soonest, &[hero, enemy]| soonest.min(hero).min(enemy)).max(next);
                // Without a branch: who is due is as good as random.
                let due = |bits: u64, wake: i32| bits << 1 | u64::from(wake <= soonest);
                let halves = places
                    .iter()
                    .rev()
                    .fold((0, 0), |(heroes, enemies), &[hero, enemy]| (due(heroes, hero), due(enemies, enemy)));
                (soonest, Set::from_halves(halves), limits::TICKS)
            }
        };
        let (idle, most) = ((time - next) as u32, last_tick.min(limits::TICKS) - world.tick - 1);
        if idle <= most { (idle, due) } else { (most, Set::default()) }
    }

    fn pass_time(&mut self, ticks: u32) {
        self.world.tick += ticks;
        match self.world.freeze {
            None => self.world.clock += ticks as i32,
            // The clock stands still, so the caster moves on by having started earlier.
            Some(Freeze { caster, .. }) => {
                if let Some(action) = &mut self.world[caster].action {
                    action.start -= ticks as i32;
                    action.due -= ticks as i32;
                }
            }
        }
    }

    fn tick(&mut self, due: Set) {
        self.pass_time(1);
        match (self.world.phase, self.world.freeze) {
            (Phase::Fighting, Some(freeze)) => self.frozen_tick(freeze),
            (Phase::Fighting, None) => self.fighting_tick(due),
            _ => self.peaceful_tick(due),
        }
        if (self.world.tick >= limits::TICKS || self.world.work_left == 0)
            && !matches!(self.world.phase, Phase::Over(_))
        {
            self.end(Outcome::TimeOut);
        }
    }

    fn fighting_tick(&mut self, due: Set) {
        self.world.touched = due;
        self.cast_ultimates(due);
        self.land_shots();
        for slot in self.world.in_turn(due) {
            self.act(slot);
        }
        for slot in self.world.in_turn(due) {
            self.run_timers(slot);
        }
        self.settle();
        self.check_for_end();
    }

    fn frozen_tick(&mut self, freeze: Freeze) {
        self.world.touched = Set::of(freeze.caster);
        self.carry_on(freeze.caster);
        self.settle();
        if self.world.tick >= freeze.last_tick {
            self.world.freeze = None;
            // Its deadlines have moved with every frozen tick.
            self.schedule(freeze.caster);
        }
        self.check_for_end();
    }

    /// Works out when a unit next needs a tick.
    #[inline]
    pub(super) fn schedule(&mut self, slot: Slot) {
        let (unit, clock) = (&self.world[slot], self.world.clock);
        let upcoming = |time: i32| if time > clock { time } else { NEVER };
        let wake = match self.world.phase {
            _ if !self.world.alive.contains(slot) => NEVER,
            Phase::Fighting => {
                let doing = unit.action.map_or(unit.think_at, |action| action.due);
                let timers =
                    unit.next_buff_time.min(unit.shield_until).min(unit.leaves_at).min(upcoming(unit.hurt_until));
                let ultimate = if self.wants_ultimate(slot) { unit.ultimate_retry_at } else { NEVER };
                doing.min(timers).min(ultimate)
            }
            _ => upcoming(unit.motion.end).min(unit.action.map_or(NEVER, |action| action.due)),
        };
        self.world.wake[slot.index()] = wake;
    }
}
