//! A clock without a manager, for a host that steps each of its players by itself, as cocos2d-x steps actions.

use super::order::{Order, Playlist};
use super::rate::{GroupState, Rate};
use super::run::{FRAMES_BEFORE_FOLDING, Run};
use super::timing::Timing;
use super::value::{Clock, Phase};
use crate::{Direction, Ending, Error, Mode, Result, Speed, Time};

/// What a [`StandaloneClock`] is to play.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Passes {
    /// The first frame of the range.
    pub first: u16,
    /// The last frame of the range.
    pub last: u16,
    /// A frame of the range that is on show already. With none, the first run enters the range at its start.
    pub from: Option<u16>,
    /// The order of frames.
    pub direction: Direction,
    /// The number of passes; 0 is endless.
    pub loops: u32,
}

impl Passes {
    /// How long they take from their start, at most [`Time::MAX`].
    ///
    /// # Errors
    /// As [`StandaloneClock::start`].
    pub fn length(&self, timing: &Timing) -> Result<Time> {
        let Order { first, last, mode, .. } = self.order(timing)?;
        let length = timing.action().length_of(first, last, mode.direction, self.loops);
        Ok(if self.loops == 0 { Time::MAX } else { Time(length.min(Time::MAX.0.into()) as i64) })
    }

    fn order(&self, timing: &Timing) -> Result<Order> {
        let Self { first, last, from, direction, loops } = *self;
        let mode = Mode { direction, loops: loops.try_into().unwrap_or(u16::MAX), ending: Ending::Hold };
        let order = Order { action: 0, first, last, mode };
        order.check(timing.actions())?;
        match from.filter(|frame| !(first..=last).contains(frame)) {
            Some(frame) => Err(Error::invalid(format_args!("frame {frame} is outside the range {first} to {last}"))),
            None => Ok(order),
        }
    }
}

/// Why [`StandaloneClock::run`] has returned.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Stop {
    /// It has reached the time that it was given.
    CaughtUp,
    /// It has entered a frame that stops it.
    Frame,
    /// The same, and that frame begins another pass.
    Loop,
    /// The last frame's time is up.
    Finished,
}

/// The frame that a [`StandaloneClock`] shows, and for how long.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct FrameSpan {
    /// Its number.
    pub frame: u16,
    /// When it was entered; once the clock has finished, when it ended.
    pub entered: Time,
    /// The time before which a run has nothing to do; none if time stands still.
    pub due: Option<Time>,
}

/// A place in a [`Timing`]. It is a plain value, on a time line of the host's that starts at 0.
#[derive(Debug, Clone, Copy)]
pub struct StandaloneClock {
    clock: Clock,
    /// Frames that it may still enter one by one before it has caught up. Then it skips whole passes.
    budget: u16,
    /// Passes that do not fit into the clock's own count yet.
    later_passes: u32,
    entered: i64,
}

impl StandaloneClock {
    /// A clock whose first frame begins at time 0, at normal speed.
    ///
    /// # Errors
    /// If `timing` lacks a frame of `passes`, or they are endless and take no time.
    pub fn start(timing: &Timing, passes: &Passes) -> Result<Self> {
        let mut clock = Self { clock: Clock::default(), budget: FRAMES_BEFORE_FOLDING, later_passes: 0, entered: 0 };
        clock.go_on_with(timing, passes)?;
        clock.clock.phase = Phase::Playing;
        clock.clock.set_entering(passes.from.is_none());
        clock.clock.restart_frame(timing.action());
        clock.clock.release(0, clock.rate(), timing.action());
        Ok(clock)
    }

    /// Moves to other passes. The frame that it lands on ends when the present one would have.
    ///
    /// # Errors
    /// As [`StandaloneClock::start`].
    pub fn go_on_with(&mut self, timing: &Timing, passes: &Passes) -> Result<()> {
        let order = passes.order(timing)?;
        self.clock.take_order(order, &mut Playlist::default());
        self.later_passes = passes.loops - u32::from(order.mode.loops);
        if let Some(frame) = passes.from {
            self.clock.playhead.jump(frame);
        }
        Ok(())
    }

    /// Changes its speed at `now`. A negative speed rewinds.
    ///
    /// # Errors
    /// If `now` is negative or above [`Time::MAX`], or `timing` lacks the clock's frames.
    pub fn set_speed(&mut self, timing: &Timing, speed: Speed, now: Time) -> Result<()> {
        self.check(timing, now)?;
        let old = self.rate();
        let was_backward = self.clock.is_backward();
        self.clock.hold(now.0, old);
        self.clock.speed = speed;
        self.clock.change_rate(old, GroupState::default(), timing.action());
        // The instant at which it turns round still belongs to the frame on show.
        if self.clock.is_backward() != was_backward {
            let (flicks, ticks) = self.clock.time_left();
            self.clock.hold_with((flicks + 1, ticks));
        }
        self.clock.release(now.0, self.rate(), timing.action());
        Ok(())
    }

    /// Runs towards `now`, as far as the next frame that stops it.
    ///
    /// # Errors
    /// As [`StandaloneClock::set_speed`].
    pub fn run(&mut self, timing: &Timing, now: Time) -> Result<Stop> {
        self.check(timing, now)?;
        let mut stop = Stop::CaughtUp;
        if self.clock.is_entering() {
            self.clock.set_entering(false);
            stop = self.stop_for_frame(timing, Stop::Frame);
        }
        while stop == Stop::CaughtUp && self.clock.passed_deadline(now.0).is_some() {
            stop = self.cross(timing, now.0);
        }
        if self.clock.passed_deadline(now.0).is_none() {
            self.budget = FRAMES_BEFORE_FOLDING;
        }
        Ok(if self.is_finished() { Stop::Finished } else { stop })
    }

    /// The common case of a run, which cannot fail: at normal speed, one frame gives way to one that lasts past `now`.
    /// If there is more to do, it does nothing and gives none.
    #[inline]
    pub fn run_one_frame(&mut self, timing: &Timing, now: Time) -> Option<(Stop, FrameSpan)> {
        let frames = timing.frames().get(..=self.clock.playhead.last.into())?;
        let turn = self.clock.turn_plain_frame(now.0, |_| frames, |_| true)?;
        self.entered = turn.start;
        self.budget = FRAMES_BEFORE_FOLDING;
        let stop = match (frames[usize::from(turn.frame)].cued, turn.loops) {
            (false, _) => Stop::CaughtUp,
            (true, false) => Stop::Frame,
            (true, true) => Stop::Loop,
        };
        Some((stop, FrameSpan { frame: turn.frame, entered: Time(turn.start), due: Some(Time(turn.end)) }))
    }

    /// The frame on show.
    pub fn span(&self) -> FrameSpan {
        let is_waiting = self.clock.is_entering() || self.is_finished();
        let due = if is_waiting { Some(self.entered) } else { self.clock.deadline() };
        FrameSpan { frame: self.clock.playhead.frame, entered: Time(self.entered), due: due.map(Time) }
    }

    /// The frame on show at `now`, plus the part of the way to the next.
    ///
    /// # Errors
    /// As [`StandaloneClock::set_speed`].
    pub fn position(&self, timing: &Timing, now: Time) -> Result<f32> {
        self.check(timing, now)?;
        Ok(self.clock.between_frames(now.0, self.rate(), timing.action()))
    }

    fn is_finished(&self) -> bool {
        self.clock.phase == Phase::Finished
    }

    fn rate(&self) -> Rate {
        self.clock.rate(GroupState::default())
    }

    fn check(&self, timing: &Timing, now: Time) -> Result<()> {
        now.checked("a clock's time")?;
        self.clock.order().check(timing.actions())
    }

    fn stop_for_frame(&self, timing: &Timing, stop: Stop) -> Stop {
        if timing.action().frame(self.clock.playhead.frame).cued { stop } else { Stop::CaughtUp }
    }

    fn cross(&mut self, timing: &Timing, limit: i64) -> Stop {
        let counted = self.later_passes.min(self.clock.playhead.done.into());
        self.clock.playhead.done -= counted as u16;
        self.later_passes -= counted;

        self.entered = self.clock.frame_end();
        let mut run = Run {
            rate: self.rate(),
            clock: &mut self.clock,
            playlist: &mut Playlist::default(),
            actions: timing.actions(),
            limit,
            budget: self.budget.into(),
            report: drop,
        };
        let Some(entry) = run.cross() else { return Stop::Finished };
        self.budget = run.budget as u16;
        self.entered = entry.at;
        self.stop_for_frame(timing, if entry.starts_pass { Stop::Loop } else { Stop::Frame })
    }
}
