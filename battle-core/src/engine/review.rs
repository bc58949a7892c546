//! What a unit shows, and when it next needs a tick.

use std::hint::select_unpredictable;

use super::roster::Slot;
use super::unit::{State, Unit};
use super::world::Phase;
use super::{Engine, NEVER};
use crate::content::tags::{AIRBORNE, FREEZE, HELPLESS, STUN};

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
    pub(super) fn review(&mut self, slot: Slot) {
        if self.world.phase == Phase::Fighting && self.world.alive.contains(slot) {
            self.review_fighter(slot);
        } else {
            self.review_in_full(slot);
        }
    }

    /// As [`Engine::review`], for a living unit during a fight.
    #[inline(always)]
    pub(super) fn review_fighter(&mut self, slot: Slot) {
        let world = &mut self.world;
        let unit = &mut world.units[slot.index()];
        if unit.is_under(HELPLESS) || unit.hurt_until > world.clock || unit.is_charged() {
            return self.review_in_full(slot);
        }
        unit.show(unit.look(), world.clock);
        world.agenda.book(slot, unit.next_deadline(), world.clock);
    }

    #[inline(never)]
    fn review_in_full(&mut self, slot: Slot) {
        let (clock, alive) = (self.world.clock, self.world.alive.contains(slot));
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
        let (unit, clock) = (&self.world[slot], self.world.clock);
        let upcoming = |time: i32| if time > clock { time } else { NEVER };
        let time = match self.world.phase {
            _ if !self.world.alive.contains(slot) => NEVER,
            Phase::Fighting => {
                let ultimate = if self.wants_ultimate(slot) { unit.ultimate_retry_at } else { NEVER };
                if ultimate != NEVER {
                    self.world.eager.insert(slot);
                }
                let unit = &self.world[slot];
                unit.next_deadline().min(upcoming(unit.hurt_until)).min(ultimate)
            }
            _ => upcoming(unit.motion.end).min(unit.action.map_or(NEVER, |action| action.due)),
        };
        self.world.agenda.book(slot, time, clock);
    }
}
