//! Converts between an action's own time and the manager's, losing nothing.
//!
//! At a rate of p/q, one of the manager's flicks is p *ticks* and one of the action's is q ticks.

use super::groups::GroupState;
use super::instance::{Flags, Instance, Phase};
use crate::{Action, Speed};

/// An instance's speed times its group's.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) struct Rate {
    /// Ticks in one of the manager's flicks; 0 when time stands still.
    pub per_flick: u32,
    /// Ticks in one of the action's flicks.
    pub per_own_flick: u32,
    pub negative: bool,
}

impl Rate {
    pub fn new(own: Speed, group: Speed, group_paused: bool) -> Self {
        let numerator = own.numerator() * group.numerator();
        Self {
            per_flick: if group_paused { 0 } else { numerator.unsigned_abs() },
            per_own_flick: own.denominator() * group.denominator(),
            negative: numerator < 0,
        }
    }

    pub fn ticks(self, own_flicks: i128) -> i128 {
        own_flicks * i128::from(self.per_own_flick)
    }
}

/// Floor division and its remainder, in 64 bits where they do: 128-bit division is a slow call.
#[inline]
fn divide(ticks: i128, divisor: u32) -> (i64, u32) {
    let divisor = i64::from(divisor);
    match i64::try_from(ticks) {
        Ok(ticks) if divisor == 1 => (ticks, 0),
        Ok(ticks) => (ticks.div_euclid(divisor), ticks.rem_euclid(divisor) as u32),
        Err(_) => (ticks.div_euclid(divisor.into()) as i64, ticks.rem_euclid(divisor.into()) as u32),
    }
}

impl Instance {
    /// Moves the deadline of a running instance on by `own_flicks`.
    #[inline]
    pub(super) fn postpone(&mut self, own_flicks: i128, rate: Rate) {
        if self.flags.contains(Flags::NORMAL_RATE) {
            self.due += own_flicks as i64;
        } else {
            self.due_after(self.due, rate.ticks(own_flicks) - i128::from(self.carry), rate);
        }
    }

    fn due_after(&mut self, from: i64, ticks: i128, rate: Rate) {
        // Rounding up keeps a frame on show until its time is really over.
        let (flicks, overshoot) = divide(-ticks, rate.per_flick);
        (self.due, self.carry) = (from - flicks, overshoot);
    }

    /// Ticks from the instance's deadline to `limit`.
    pub(super) fn ticks_until(&self, limit: i64, rate: Rate) -> i128 {
        i128::from(limit - self.due) * i128::from(rate.per_flick) + i128::from(self.carry)
    }

    /// Stops the clock, so that `due` and `carry` hold the time left in the frame.
    pub(super) fn hold(&mut self, now: i64, rate: Rate) {
        if self.flags.contains(Flags::RUNNING) {
            (self.due, self.carry) = divide((-self.ticks_until(now, rate)).max(0), rate.per_own_flick);
            self.flags.remove(Flags::RUNNING | Flags::NORMAL_RATE);
        }
    }

    /// Starts the clock of a held instance, if nothing keeps it still.
    pub(super) fn release(&mut self, now: i64, rate: Rate, action: &Action) {
        if self.phase == Phase::Playing && !self.flags.contains(Flags::PAUSED) && rate.per_flick != 0 && !action.still {
            self.due_after(now, rate.ticks(self.due.into()) + i128::from(self.carry), rate);
            self.flags.insert(Flags::RUNNING);
            self.flags.set(Flags::NORMAL_RATE, rate.per_flick == rate.per_own_flick);
        }
    }

    /// Sets the time left in the frame of a held instance.
    pub(super) fn set_time_left(&mut self, own_flicks: i64) {
        (self.due, self.carry) = (own_flicks, 0);
    }

    /// Restates a held instance's time left for a new rate, turning round if the sign has changed.
    pub(super) fn change_rate(&mut self, old: Rate, group: GroupState, action: &Action) {
        let new = group.rate(self);
        self.restate_carry(old, new);
        let stands_still = self.speed == Speed::ZERO || group.speed == Speed::ZERO;
        if !stands_still && new.negative != self.flags.contains(Flags::BACKWARD) {
            self.turn_round(new, action);
        }
    }

    pub(super) fn restate_carry(&mut self, old: Rate, new: Rate) {
        self.carry = (u64::from(self.carry) * u64::from(new.per_own_flick) / u64::from(old.per_own_flick)) as u32;
    }

    /// Swaps a held instance's past and future.
    pub(super) fn turn_round(&mut self, rate: Rate, action: &Action) {
        let shown = action.frame(self.playhead.frame).duration - self.due;
        (self.due, self.carry) = divide((rate.ticks(shown.into()) - i128::from(self.carry)).max(0), rate.per_own_flick);
        self.playhead.mirror();
        self.flags.toggle(Flags::BACKWARD);
    }

    /// Runs `change` on a held instance as if time ran forward.
    pub(super) fn facing_forward<T>(&mut self, rate: Rate, action: &Action, change: impl FnOnce(&mut Self) -> T) -> T {
        let backward = self.flags.contains(Flags::BACKWARD);
        if backward {
            self.turn_round(rate, action);
        }
        let result = change(self);
        if backward {
            self.turn_round(rate, action);
        }
        result
    }

    /// A held instance's distance from the start of its sequence, in whole flicks of the action.
    pub(super) fn elapsed(mut self, rate: Rate, action: &Action) -> i128 {
        self.facing_forward(rate, action, |held| {
            let left = held.due + i64::from(held.carry > 0);
            held.playhead.elapsed(action) + i128::from(action.frame(held.playhead.frame).duration - left)
        })
    }

    /// Moves a held instance to `time` flicks from the start of its sequence.
    pub(super) fn seek(&mut self, time: i128, rate: Rate, action: &Action) {
        self.facing_forward(rate, action, |held| {
            let left = held.playhead.seek(action, time);
            held.set_time_left(left);
        });
    }
}
