//! Carries one running clock across the ends of its frames.

use super::order::{Order, Playlist};
use super::playhead::Crossing;
use super::rate::Rate;
use super::value::{Clock, Phase};
use crate::asset::ActionList;
use crate::{Action, Ending};

/// How many frames one clock plays one by one in a step. After that, it skips whole passes.
pub(crate) const FRAMES_BEFORE_FOLDING: u16 = 4096;

/// What an [`Event`](crate::Event) tells of.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum EventKind {
    /// A frame with a marker was entered; see [`Manager::marker_of`](crate::Manager::marker_of).
    Marker,
    /// One pass ended and another began.
    Loop,
    /// The last frame's time is up.
    Finished,
    /// The host stopped or replaced the action before it finished.
    Interrupted,
    /// A step was too long to report in full: [`Event::passes`](crate::Event::passes) whole passes went by with no events.
    Folded,
}

/// Something that happened to a clock.
#[derive(Debug, Clone, Copy)]
pub(crate) struct ClockEvent {
    pub kind: EventKind,
    /// The manager's time.
    pub time: i64,
    /// Passes folded, or the marker's index in its frame.
    pub number: u64,
    pub action: u16,
    pub frame: u16,
    /// 0 for an instance's own clock, else the nested timeline that the clock belongs to.
    pub timeline: u16,
    pub layer: u8,
}

impl ClockEvent {
    /// An event about what `clock` shows now.
    pub fn new(kind: EventKind, clock: &Clock, time: i64, number: u64) -> Self {
        Self { kind, time, number, action: clock.action, frame: clock.playhead.frame, timeline: 0, layer: 0 }
    }
}

/// How far a run goes.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Reach {
    /// Only the markers of an action that has just been started.
    FirstMarkers,
    NextFrame,
    Limit,
}

/// How a frame was entered.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Entry {
    /// When the frame before it ended, and when it began. They differ after a fold.
    pub left_at: i64,
    pub at: i64,
    /// Whole passes that were skipped before it.
    pub folded: u64,
    pub starts_pass: bool,
    pub starts_action: bool,
}

/// One clock on its way to `limit`. Events go to `report`.
pub(crate) struct Run<'a, Report> {
    pub clock: &'a mut Clock,
    pub playlist: &'a mut Playlist,
    pub actions: &'a ActionList,
    pub rate: Rate,
    pub limit: i64,
    /// Frames that may still be played one by one before whole passes are folded.
    pub budget: u32,
    pub report: Report,
}

impl<'a, Report: FnMut(ClockEvent)> Run<'a, Report> {
    pub fn go(&mut self, reach: Reach) {
        match reach {
            Reach::FirstMarkers if self.clock.is_running() => self.start_if_entering(self.limit),
            Reach::FirstMarkers => {}
            Reach::NextFrame => drop(self.cross()),
            Reach::Limit => {
                while self.clock.passed_deadline(self.limit).is_some() {
                    self.cross();
                }
            }
        }
    }

    /// Ends the present frame, which has to be due, and enters the next if there is one.
    pub fn cross(&mut self) -> Option<Entry> {
        self.start_if_entering(self.clock.frame_end());
        self.budget = self.budget.saturating_sub(1);
        let left_at = self.clock.frame_end();
        let crossing = self.clock.playhead.cross();
        let mut folded = 0;
        match crossing {
            Crossing::Frame => {}
            Crossing::Loop => {
                self.emit(EventKind::Loop, self.clock.frame_end(), 0);
                if self.budget == 0 {
                    folded = self.fold_passes();
                }
            }
            Crossing::End if self.finish() => {}
            Crossing::End => return None,
        }
        let action = self.action();
        let at = self.clock.frame_end();
        self.fire_markers(at);
        let duration = action.frame(self.clock.playhead.frame).duration;
        if action.still {
            self.halt(Phase::Playing, duration);
        } else {
            self.clock.postpone(duration.into(), self.rate);
        }
        Some(Entry {
            left_at,
            at,
            folded,
            starts_pass: crossing != Crossing::Frame,
            starts_action: crossing == Crossing::End,
        })
    }

    /// Fires the first frame's markers of an action that the host has just started.
    pub fn start_if_entering(&mut self, time: i64) {
        if self.clock.is_entering() {
            self.clock.set_entering(false);
            self.fire_markers(time);
        }
    }

    pub fn fire_markers(&mut self, time: i64) {
        for index in 0..self.action().frame(self.clock.playhead.frame).markers().len() {
            self.emit(EventKind::Marker, time, index as u64);
        }
    }

    fn action(&self) -> &'a Action {
        self.actions.at(self.clock.action)
    }

    fn emit(&mut self, kind: EventKind, time: i64, number: u64) {
        (self.report)(ClockEvent::new(kind, self.clock, time, number));
    }

    fn halt(&mut self, phase: Phase, time_left: i64) {
        self.clock.hold_with((time_left, 0));
        self.clock.phase = phase;
    }

    /// Ends the action, and says whether another has taken over.
    fn finish(&mut self) -> bool {
        self.emit(EventKind::Finished, self.clock.frame_end(), 0);
        if let Some(queued) = self.playlist.queue.pop_front() {
            self.clock.take_order(queued, self.playlist);
            return true;
        }
        match (self.clock.ending, self.action().next) {
            (Ending::Next, Some(next)) => {
                self.clock.take_order(Order::usual(self.actions, next), self.playlist);
                if self.budget == 0 {
                    self.fold_cycles();
                }
                return true;
            }
            (Ending::Despawn, _) => self.halt(Phase::Despawning, 0),
            _ => {
                self.halt(Phase::Finished, 0);
                self.clock.restore_earlier_frame(self.playlist, self.actions);
            }
        }
        false
    }

    /// How many stretches of `own_flicks` fit before the limit.
    fn times_before_limit(&self, own_flicks: i128) -> u64 {
        let fitting = self.clock.ticks_until(self.limit, self.rate).checked_div(self.rate.ticks(own_flicks));
        fitting.and_then(|times| times.try_into().ok()).unwrap_or(u64::MAX)
    }

    /// From the start of a pass, skips to the start of the last one that begins before the limit.
    fn fold_passes(&mut self) -> u64 {
        let length = self.clock.playhead.pass_length(self.action()).into();
        let mut passes = self.times_before_limit(length);
        if let Some(ahead) = self.clock.playhead.passes_ahead() {
            passes = passes.min(ahead.into());
            self.clock.playhead.done += passes as u16;
        }
        self.skip(length * i128::from(passes), passes);
        passes
    }

    /// From the start of an action, skips whole trips round the cycle of next actions that it is on.
    fn fold_cycles(&mut self) {
        if let Some(cycle) = self.action().cycle {
            let trips = self.times_before_limit(cycle.flicks);
            self.skip(cycle.flicks * i128::from(trips), cycle.passes.saturating_mul(trips));
        }
    }

    fn skip(&mut self, own_flicks: i128, passes: u64) {
        if passes > 0 {
            self.clock.postpone(own_flicks, self.rate);
            self.emit(EventKind::Folded, self.clock.frame_end(), passes);
        }
    }
}
