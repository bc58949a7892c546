//! The clock as a value, and exact conversion between an action's own time and the manager's.

use super::order::{Order, Playlist};
use super::playhead::Playhead;
use super::rate::{Group, GroupState, Rate};
use crate::asset::ActionList;
use crate::{Action, Ending, Frame, Mode, Speed};

/// Where an instance is in the life of its action. Pausing is separate from this.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Phase {
    /// Not started, or stopped by the host.
    #[default]
    Stopped,
    /// Under way.
    Playing,
    /// Played to its end.
    Finished,
    /// Played to its end and about to remove itself: the id is valid until the next advance.
    Despawning,
}

impl Phase {
    /// Every phase, in the order of their stored numbers.
    pub const ALL: [Self; 4] = [Self::Stopped, Self::Playing, Self::Finished, Self::Despawning];
}

bitflags::bitflags! {
    #[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
    struct Flags: u8 {
        const RUNNING = 1;
        /// Running, with the action's time passing as fast as the manager's.
        const NORMAL_RATE = 1 << 1;
        const PAUSED = 1 << 2;
        /// The playhead is mirrored, because the last speed other than 0 was negative.
        const BACKWARD = 1 << 3;
        const UNREPORTED = 1 << 4;
        const ENTERING = 1 << 5;
    }
}

/// A place in an action, and the rate at which that moves.
///
/// A clock is either *running*, and then has a [deadline](Clock::deadline), or *held*, and then has
/// [time left](Clock::time_left). To change one, hold it, change it and release it.
///
/// It is packed so that an instance, which adds 6 bytes, takes 40.
#[derive(Debug, Clone, Copy, Default)]
#[repr(C, packed(2))]
pub(crate) struct Clock {
    /// The deadline or the time left.
    time: i64,
    /// Running: the ticks by which the deadline overshoots. Held: ticks left on top of the time left.
    carry: u32,
    pub action: u16,
    pub playhead: Playhead,
    pub speed: Speed,
    pub group: Group,
    pub ending: Ending,
    pub phase: Phase,
    flags: Flags,
}

/// Floor division and its remainder, in 64 bits where they do: 128-bit division is a slow call.
fn divide(ticks: i128, divisor: u32) -> (i64, u32) {
    let divisor = i64::from(divisor);
    match i64::try_from(ticks) {
        Ok(ticks) if divisor == 1 => (ticks, 0),
        Ok(ticks) => (ticks.div_euclid(divisor), ticks.rem_euclid(divisor) as u32),
        Err(_) => (ticks.div_euclid(divisor.into()) as i64, ticks.rem_euclid(divisor.into()) as u32),
    }
}

/// What a clock shows, and its switches.
impl Clock {
    /// The action and the frame on show.
    pub fn showing(&self) -> (u16, u16) {
        (self.action, self.playhead.frame)
    }

    /// The frame on show, and the part of the way to the one that follows it.
    pub fn between_frames(mut self, now: i64, rate: Rate, action: &Action) -> f32 {
        self.hold(now, rate);
        let playhead = self.playhead;
        let backward = self.is_backward();
        let duration = action.frame(playhead.frame).duration;
        let (left, _) = self.time_left();
        let shown = if backward { left } else { duration - left };
        let share = shown as f32 / duration.max(1) as f32;
        let turns =
            playhead.direction.bounces() && (playhead.frame == playhead.first || playhead.frame == playhead.last);
        let rises = if turns { playhead.frame == playhead.first } else { playhead.rising != backward };
        (f32::from(playhead.frame) + if rises { share } else { -share })
            .clamp(playhead.first.into(), playhead.last.into())
    }

    /// What it is playing.
    pub fn order(&self) -> Order {
        let Playhead { first, last, direction, passes, .. } = self.playhead;
        Order { action: self.action, first, last, mode: Mode { direction, loops: passes, ending: self.ending } }
    }

    pub fn rate(&self, group: GroupState) -> Rate {
        Rate::new(self.speed, group.speed, group.paused)
    }

    pub fn is_running(&self) -> bool {
        self.flags.contains(Flags::RUNNING)
    }

    pub fn is_paused(&self) -> bool {
        self.flags.contains(Flags::PAUSED)
    }

    pub fn set_paused(&mut self, paused: bool) {
        self.flags.set(Flags::PAUSED, paused);
    }

    /// Whether it rewinds, because its last speed other than 0 was negative.
    pub fn is_backward(&self) -> bool {
        self.flags.contains(Flags::BACKWARD)
    }

    /// For a clock whose playhead is mirrored already.
    pub fn set_backward(&mut self, backward: bool) {
        self.flags.set(Flags::BACKWARD, backward);
    }

    /// Whether it has just started, so that its first frame's markers fire as soon as it runs.
    pub fn is_entering(&self) -> bool {
        self.flags.contains(Flags::ENTERING)
    }

    pub fn set_entering(&mut self, entering: bool) {
        self.flags.set(Flags::ENTERING, entering);
    }

    /// Notes that its owner has yet to report what it shows.
    pub fn mark_unreported(&mut self) {
        self.flags.insert(Flags::UNREPORTED);
    }

    pub fn take_unreported(&mut self) -> bool {
        let unreported = self.flags.contains(Flags::UNREPORTED);
        self.flags.remove(Flags::UNREPORTED);
        unreported
    }

    /// Points the playhead at the start of `order`, leaving the time alone.
    pub fn take_order(&mut self, order: Order, playlist: &mut Playlist) {
        let Order { action, first, last, mode } = order;
        playlist.earlier = (mode.ending == Ending::Restore).then_some(self.showing());
        self.playhead = Playhead::start(first, last, mode.direction, mode.loops, self.is_backward());
        self.action = action;
        self.ending = mode.ending;
        if !playlist.queue.is_empty() {
            self.end_with_this_pass();
        }
    }

    /// Lets an endless action make way for the queue.
    pub fn end_with_this_pass(&mut self) {
        self.playhead.passes = self.playhead.passes.max(1);
    }
}

/// A running clock.
impl Clock {
    /// The manager's time at which the frame ends; none if the clock is held.
    pub fn deadline(&self) -> Option<i64> {
        self.is_running().then_some(self.time)
    }

    /// The deadline, if it has come by `now`.
    pub fn passed_deadline(&self, now: i64) -> Option<i64> {
        self.deadline().filter(|&deadline| deadline <= now)
    }

    /// The deadline of a clock that is known to be running.
    pub(super) fn frame_end(&self) -> i64 {
        debug_assert!(self.is_running());
        self.time
    }

    /// Follows the manager's time, which has been set back by `flicks`.
    pub fn set_back(&mut self, flicks: i64) {
        if self.is_running() {
            self.time -= flicks;
        }
    }

    /// Moves the deadline on by `own_flicks`.
    pub(super) fn postpone(&mut self, own_flicks: i128, rate: Rate) {
        if self.flags.contains(Flags::NORMAL_RATE) {
            self.time += own_flicks as i64;
        } else {
            self.set_deadline_after(self.time, rate.ticks(own_flicks) - i128::from(self.carry), rate);
        }
    }

    fn set_deadline_after(&mut self, from: i64, ticks: i128, rate: Rate) {
        // Rounding up keeps a frame on show until its time is really over.
        let (flicks, overshoot) = divide(-ticks, rate.per_flick);
        self.time = from - flicks;
        self.carry = overshoot;
    }

    /// Ticks from the deadline to `limit`.
    pub(super) fn ticks_until(&self, limit: i64, rate: Rate) -> i128 {
        i128::from(limit - self.time) * i128::from(rate.per_flick) + i128::from(self.carry)
    }

    /// Stops the clock at `now`, if it is running.
    pub fn hold(&mut self, now: i64, rate: Rate) {
        if self.is_running() {
            self.hold_with_ticks_left(-self.ticks_until(now, rate), rate);
        }
    }

    /// The common case of a step: at normal speed, one frame gives way to one that `is_plain` and lasts past `now`.
    /// If that is not all that happens, it does nothing and gives none. `frames` gives those of an action.
    pub fn turn_plain_frame<'a>(
        &mut self,
        now: i64,
        frames: impl FnOnce(u16) -> &'a [Frame],
        is_plain: impl FnOnce(&Frame) -> bool,
    ) -> Option<PlainTurn> {
        const PLAIN: Flags = Flags::RUNNING.union(Flags::NORMAL_RATE);
        const DECISIVE: Flags = PLAIN.union(Flags::UNREPORTED).union(Flags::ENTERING);
        if self.flags & DECISIVE != PLAIN {
            return None;
        }
        let (number, loops) = self.playhead.plain_next()?;
        let frame = &frames(self.action)[usize::from(number)];
        let start = self.time;
        let end = start + frame.duration;
        if !is_plain(frame) || start > now || end <= now {
            return None;
        }
        self.playhead.frame = number;
        self.time = end;
        Some(PlainTurn { frame: number, sprite: frame.sprite, start, end, loops })
    }
}

/// The frame that [`Clock::turn_plain_frame`] has entered. Reading it back from the clock would stall the processor.
pub(crate) struct PlainTurn {
    pub frame: u16,
    pub sprite: u32,
    pub start: i64,
    pub end: i64,
    /// Whether it starts another pass.
    pub loops: bool,
}

/// A held clock.
impl Clock {
    /// The action's flicks that are left in the frame, and the ticks on top of those.
    pub fn time_left(&self) -> (i64, u32) {
        debug_assert!(!self.is_running());
        (self.time, self.carry)
    }

    /// Holds the clock, with that much of its frame left.
    pub fn hold_with(&mut self, (own_flicks, ticks): (i64, u32)) {
        self.flags.remove(Flags::RUNNING | Flags::NORMAL_RATE);
        self.time = own_flicks;
        self.carry = ticks;
    }

    fn hold_with_ticks_left(&mut self, ticks: i128, rate: Rate) {
        self.hold_with(divide(ticks.max(0), rate.per_own_flick));
    }

    /// Holds the clock with the whole of its frame ahead.
    pub fn restart_frame(&mut self, action: &Action) {
        self.hold_with((action.frame(self.playhead.frame).duration, 0));
    }

    /// Sets the clock going at `now`, if nothing keeps it still.
    pub fn release(&mut self, now: i64, rate: Rate, action: &Action) {
        if !action.still {
            self.release_timer(now, rate);
        }
    }

    /// As [`Clock::release`], for a clock that only counts down.
    pub fn release_timer(&mut self, now: i64, rate: Rate) {
        if self.phase == Phase::Playing && !self.is_paused() && rate.per_flick != 0 {
            self.set_deadline_after(now, rate.ticks(self.time.into()) + i128::from(self.carry), rate);
            self.flags.insert(Flags::RUNNING);
            self.flags.set(Flags::NORMAL_RATE, rate.per_flick == rate.per_own_flick);
        }
    }

    /// Restates the time left for a new rate, turning round if the sign has changed.
    pub fn change_rate(&mut self, old: Rate, group: GroupState, action: &Action) {
        let new = self.rate(group);
        self.restate_carry(old, new);
        let stands_still = self.speed == Speed::ZERO || group.speed == Speed::ZERO;
        if !stands_still && new.negative != self.is_backward() {
            self.turn_round(new, action);
        }
    }

    pub fn restate_carry(&mut self, old: Rate, new: Rate) {
        self.carry = (u64::from(self.carry) * u64::from(new.per_own_flick) / u64::from(old.per_own_flick)) as u32;
    }

    /// Swaps past and future.
    fn turn_round(&mut self, rate: Rate, action: &Action) {
        let shown = action.frame(self.playhead.frame).duration - self.time;
        self.hold_with_ticks_left(rate.ticks(shown.into()) - i128::from(self.carry), rate);
        self.playhead.mirror();
        self.flags.toggle(Flags::BACKWARD);
    }

    /// Runs `change` as if time ran forward.
    fn facing_forward<T>(&mut self, rate: Rate, action: &Action, change: impl FnOnce(&mut Self) -> T) -> T {
        let backward = self.is_backward();
        if backward {
            self.turn_round(rate, action);
        }
        let result = change(self);
        if backward {
            self.turn_round(rate, action);
        }
        result
    }

    /// The distance from the start of its sequence, in whole flicks of the action.
    pub fn elapsed(mut self, rate: Rate, action: &Action) -> i128 {
        self.facing_forward(rate, action, |held| {
            let left = held.time + i64::from(held.carry > 0);
            held.playhead.elapsed(action) + i128::from(action.frame(held.playhead.frame).duration - left)
        })
    }

    /// Moves to `time` flicks from the start of its sequence.
    pub fn seek(&mut self, time: i128, rate: Rate, action: &Action) {
        self.facing_forward(rate, action, |held| {
            let left = held.playhead.seek(action, time);
            held.hold_with((left, 0));
        });
    }

    /// Moves to the next frame or, if `back`, the one before. It wraps round whatever the mode.
    pub fn step_frame(&mut self, back: bool) {
        let against = back != self.is_backward();
        let mut endless = Playhead { passes: 0, rising: self.playhead.rising != against, ..self.playhead };
        endless.cross();
        self.playhead.jump(endless.frame);
        self.playhead.rising = endless.rising != against;
    }

    /// Shows again what was on show before an action that ends with [`Ending::Restore`].
    pub fn restore_earlier_frame(&mut self, playlist: &mut Playlist, actions: &ActionList) {
        if let Some((action, frame)) = playlist.earlier.take() {
            let usual = Order::usual(actions, action);
            let range = Order { first: usual.first.min(frame), last: usual.last.max(frame), ..usual };
            self.take_order(range, &mut Playlist::default());
            self.playhead.jump(frame);
            self.restart_frame(actions.at(action));
        }
    }
}
