//! The order within a tick, and the jump over idle ones.

use crate::basics::{Limit, Outcome};
use crate::limits;
use crate::rules::engine::Engine;
use crate::state::{Freeze, Phase, SlotSet};

impl Engine<'_> {
    /// Runs to `last_tick` or the end, doing only the ticks and the units that have something due.
    pub(crate) fn skip_to(&mut self, last_tick: u32) {
        let last_tick = last_tick.min(limits::TICKS);
        while self.world.time.tick < last_tick && !matches!(self.world.flow.phase, Phase::Over(_)) {
            let world = &mut self.world;
            let clock = world.time.clock;
            let left = (last_tick - world.time.tick) as i32;
            let latest = world.flow.phase_end.min(clock + left).max(clock + 1);
            if let Some(freeze) = world.time.freeze {
                let to_next_hit = world[freeze.caster].action.map_or(1, |action| action.due - clock);
                let to_thaw = (freeze.last_tick - world.time.tick) as i32;
                self.frozen_tick(to_next_hit.min(to_thaw).min(left).max(1), freeze);
            } else if world.flow.phase == Phase::Fighting {
                self.fight_until(latest);
            } else {
                let due = self.pass_idle_ticks(latest);
                self.tick_between_fights(due);
            }
            self.check_limits();
        }
    }

    /// Runs one tick, trusting none of the notes on who has something due.
    pub(crate) fn step(&mut self) {
        let everyone = *self.world.roster.alive();
        let world = &mut self.world;
        match (world.flow.phase, world.time.freeze) {
            (Phase::Over(_), _) => return,
            (_, Some(freeze)) => self.frozen_tick(1, freeze),
            (phase, None) => {
                world.time.advance_to(world.time.clock + 1);
                if phase == Phase::Fighting {
                    world.agenda.casters = everyone;
                    world.pending.touched = everyone;
                    world.pending.doomed = everyone;
                    self.take_turns(everyone);
                    self.close_tick();
                } else {
                    self.tick_between_fights(everyone);
                }
            }
        }
        self.check_limits();
    }

    fn check_limits(&mut self) {
        if (self.world.time.tick >= limits::TICKS || self.world.budget.is_spent())
            && !matches!(self.world.flow.phase, Phase::Over(_))
        {
            self.world.flow.limit = Some(if self.world.budget.is_spent() { Limit::Work } else { Limit::Ticks });
            self.end(Outcome::TimeOut);
        }
    }

    /// Moves the clock on to the next booking, but no further than `latest`, and returns who is due.
    #[inline(always)]
    fn pass_idle_ticks(&mut self, latest: i32) -> SlotSet {
        let world = &mut self.world;
        let (time, due) = world.agenda.take_next(world.time.clock, latest);
        world.time.advance_to(time);
        due.and(*world.roster.alive())
    }

    /// The hot loop. Most ticks leave nothing to settle, and it returns after the first that does.
    #[inline(never)]
    fn fight_until(&mut self, latest: i32) {
        let latest = latest.min(self.world.auras.next_look);
        loop {
            let due = self.pass_idle_ticks(latest.min(self.world.props.next_landing()));
            self.take_turns(due);
            if !self.world.pending.touched.is_empty() || self.world.time.clock >= latest || self.world.budget.is_spent()
            {
                return self.close_tick();
            }
        }
    }

    #[inline(always)]
    fn take_turns(&mut self, due: SlotSet) {
        if !due.and(self.world.agenda.casters).is_empty() {
            self.cast_ultimates(due);
        }
        if self.world.props.next_landing() <= self.world.time.clock {
            self.land_shots();
        }
        for slot in self.world.in_turn(due) {
            self.act(slot);
            if self.world[slot].next_timer <= self.world.time.clock {
                self.world.pending.touched.insert(slot);
            } else {
                self.reschedule_fighter(slot);
            }
        }
    }

    #[inline(never)]
    fn close_tick(&mut self) {
        for slot in self.world.in_turn(self.world.pending.touched.and(*self.world.roster.alive())) {
            if self.world[slot].next_timer <= self.world.time.clock {
                self.run_timers(slot);
            }
        }
        if self.settle() || self.world.time.clock >= self.world.flow.phase_end {
            self.check_for_end();
        }
    }

    fn frozen_tick(&mut self, ahead: i32, freeze: Freeze) {
        self.world.time.tick += ahead as u32;
        // The clock stands still, so the caster moves on by having started earlier.
        if let Some(action) = &mut self.world[freeze.caster].action {
            action.start -= ahead;
            action.due -= ahead;
        }
        self.world.pending.touched.insert(freeze.caster);
        self.continue_action(freeze.caster);
        self.settle();
        if self.world.time.tick >= freeze.last_tick {
            self.world.time.freeze = None;
        }
        self.check_for_end();
    }
}
