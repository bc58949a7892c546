//! The order within a tick, and the jump over idle ones.

use super::Engine;
use super::roster::Set;
use super::world::{Freeze, Outcome, Phase};
use crate::limits;

impl Engine<'_> {
    /// Runs to `last_tick` or the end, doing only the ticks and the units that have something due.
    pub(crate) fn skip_to(&mut self, last_tick: u32) {
        let last_tick = last_tick.min(limits::TICKS);
        while self.world.tick < last_tick && !matches!(self.world.phase, Phase::Over(_)) {
            let world = &mut self.world;
            let (clock, left) = (world.clock, (last_tick - world.tick) as i32);
            let latest = world.phase_end.min(clock + left).max(clock + 1);
            if let Some(freeze) = world.freeze {
                let to_next_hit = world[freeze.caster].action.map_or(1, |action| action.due - clock);
                let to_thaw = (freeze.last_tick - world.tick) as i32;
                self.frozen_tick(to_next_hit.min(to_thaw).min(left).max(1), freeze);
            } else if world.phase == Phase::Fighting {
                self.fight_until(latest);
            } else {
                let due = self.pass_idle_ticks(latest);
                self.peaceful_tick(due);
            }
            self.check_limits();
        }
    }

    /// Runs one tick, trusting none of the notes on who has something due.
    pub(crate) fn step(&mut self) {
        let (everyone, world) = (self.world.alive, &mut self.world);
        match (world.phase, world.freeze) {
            (Phase::Over(_), _) => return,
            (_, Some(freeze)) => self.frozen_tick(1, freeze),
            (phase, None) => {
                (world.tick, world.clock) = (world.tick + 1, world.clock + 1);
                if phase == Phase::Fighting {
                    (world.eager, world.touched, world.doomed) = (everyone, everyone, everyone);
                    self.take_turns(everyone);
                    self.close_tick();
                } else {
                    self.peaceful_tick(everyone);
                }
            }
        }
        self.check_limits();
    }

    fn check_limits(&mut self) {
        if (self.world.tick >= limits::TICKS || self.world.work_left == 0)
            && !matches!(self.world.phase, Phase::Over(_))
        {
            self.end(Outcome::TimeOut);
        }
    }

    /// Moves the clock on to the next booking, but no further than `latest`, and returns who is due.
    #[inline(always)]
    fn pass_idle_ticks(&mut self, latest: i32) -> Set {
        let world = &mut self.world;
        let (time, due) = world.agenda.take_next(world.clock, latest);
        (world.tick, world.clock) = (world.tick + (time - world.clock) as u32, time);
        due.and(world.alive)
    }

    /// The hot loop. Most ticks leave nothing to settle, and it returns after the first that does.
    #[inline(never)]
    fn fight_until(&mut self, latest: i32) {
        let latest = latest.min(self.world.next_aura_time);
        loop {
            let due = self.pass_idle_ticks(latest.min(self.world.next_shot_time));
            self.take_turns(due);
            if !self.world.touched.is_empty() || self.world.clock >= latest || self.world.work_left == 0 {
                return self.close_tick();
            }
        }
    }

    #[inline(always)]
    fn take_turns(&mut self, due: Set) {
        if !due.and(self.world.eager).is_empty() {
            self.cast_ultimates(due);
        }
        if self.world.next_shot_time <= self.world.clock {
            self.land_shots();
        }
        for slot in self.world.in_turn(due) {
            self.act(slot);
            if self.world[slot].next_timer <= self.world.clock {
                self.world.touched.insert(slot);
            } else {
                self.review_fighter(slot);
            }
        }
    }

    #[inline(never)]
    fn close_tick(&mut self) {
        for slot in self.world.in_turn(self.world.touched.and(self.world.alive)) {
            if self.world[slot].next_timer <= self.world.clock {
                self.run_timers(slot);
            }
        }
        if self.settle() || self.world.clock >= self.world.phase_end {
            self.check_for_end();
        }
    }

    fn frozen_tick(&mut self, ahead: i32, freeze: Freeze) {
        self.world.tick += ahead as u32;
        // The clock stands still, so the caster moves on by having started earlier.
        if let Some(action) = &mut self.world[freeze.caster].action {
            action.start -= ahead;
            action.due -= ahead;
        }
        self.world.touched.insert(freeze.caster);
        self.carry_on(freeze.caster);
        self.settle();
        if self.world.tick >= freeze.last_tick {
            self.world.freeze = None;
        }
        self.check_for_end();
    }
}
