//! What a unit shows, and when it next needs a tick.

use std::hint::select_unpredictable;

use crate::basics::{NEVER, State};
use crate::content::tags::{AIRBORNE, FREEZE, HELPLESS, STUN};
use crate::rules::engine::Engine;
use crate::state::{Phase, Slot, Unit};

impl Unit {
    fn show(&mut self, state: State, clock: i32) {
        self.state_since = select_unpredictable(state == self.state, self.state_since, clock);
        self.state = state;
    }

    /// What it shows when nothing hinders it.
    fn look(&self) -> State {
        self.action.as_ref().map_or(if self.walking { State::Walk } else { State::Idle }, |action| action.look)
    }

    /// The next deadline of a fighting unit, its flinch and its ultimate aside.
    fn next_deadline(&self) -> i32 {
        self.action.as_ref().map_or(self.think_at, |action| action.due).min(self.next_timer)
    }
}

impl Engine<'_> {
    /// Gives a unit its state and its place on the agenda.
    #[inline(always)]
    pub(in crate::rules) fn reschedule(&mut self, slot: Slot) {
        if self.world.flow.phase == Phase::Fighting && self.world.roster.alive().contains(slot) {
            self.reschedule_fighter(slot);
        } else {
            self.reschedule_in_full(slot);
        }
    }

    /// As [`Engine::reschedule`], for a living unit during a fight.
    #[inline(always)]
    pub(in crate::rules) fn reschedule_fighter(&mut self, slot: Slot) {
        let world = &mut self.world;
        let unit = &mut world.roster[slot];
        if unit.is_under(HELPLESS) || unit.hurt_until > world.time.clock || unit.is_charged() {
            return self.reschedule_in_full(slot);
        }
        unit.show(unit.look(), world.time.clock);
        world.agenda.book(slot, unit.next_deadline(), world.time.clock);
    }

    #[inline(never)]
    fn reschedule_in_full(&mut self, slot: Slot) {
        let clock = self.world.time.clock;
        let alive = self.world.roster.alive().contains(slot);
        let unit = &mut self.world[slot];
        let state = match () {
            () if !alive => State::Dead,
            () if unit.is_under(AIRBORNE) => State::Airborne,
            () if unit.is_under(FREEZE) => State::Frozen,
            () if unit.is_under(STUN) => State::Stunned,
            () if unit.hurt_until > clock => State::Hurt,
            () => unit.look(),
        };
        unit.show(state, clock);
        self.schedule(slot);
    }

    #[inline(always)]
    fn schedule(&mut self, slot: Slot) {
        let unit = &self.world[slot];
        let clock = self.world.time.clock;
        let upcoming = |time: i32| if time > clock { time } else { NEVER };
        let time = match self.world.flow.phase {
            _ if !self.world.roster.alive().contains(slot) => NEVER,
            Phase::Fighting => {
                let ultimate = if self.wants_ultimate(slot) { unit.ultimate_retry_at } else { NEVER };
                if ultimate != NEVER {
                    self.world.agenda.casters.insert(slot);
                }
                let unit = &self.world[slot];
                unit.next_deadline().min(upcoming(unit.hurt_until)).min(ultimate)
            }
            _ => upcoming(unit.motion.end).min(unit.action.map_or(NEVER, |action| action.due)),
        };
        self.world.agenda.book(slot, time, clock);
    }
}
