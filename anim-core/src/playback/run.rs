//! Carries one running instance across the ends of its frames.

use super::clock::Rate;
use super::event::{Event, EventKind};
use super::instance::{Extras, Flags, Instance, Phase};
use super::order::Order;
use super::playhead::Crossing;
use crate::{Action, Animation, Ending};

/// How far a run goes.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Reach {
    /// Only the markers of an action that has just been started.
    FirstMarkers,
    NextFrame,
    Limit,
}

/// How a frame was entered.
#[derive(Debug, Clone, Copy)]
pub(super) struct Entry {
    /// When the frame before it ended, and when it began. They differ after a fold.
    pub left_at: i64,
    pub at: i64,
    pub starts_pass: bool,
    pub starts_action: bool,
}

/// One instance on its way to `limit`. Events go to `report`.
pub(super) struct Run<'a, Report> {
    pub slot: usize,
    pub instance: &'a mut Instance,
    pub extras: &'a mut Extras,
    pub animation: &'a Animation,
    pub rate: Rate,
    /// The manager's time from which event offsets count.
    pub origin: i64,
    pub limit: i64,
    /// Frames that may still be played one by one before whole passes are folded.
    pub budget: u32,
    pub report: Report,
}

impl<'a, Report: FnMut(Event)> Run<'a, Report> {
    #[inline]
    pub fn go(&mut self, reach: Reach) {
        match reach {
            Reach::FirstMarkers if self.instance.is_running() => self.start_if_entering(self.limit),
            Reach::FirstMarkers => {}
            Reach::NextFrame => drop(self.cross()),
            Reach::Limit => {
                while self.instance.is_due(self.limit) {
                    self.cross();
                }
            }
        }
    }

    /// Ends the present frame, which has to be due, and enters the next if there is one.
    pub fn cross(&mut self) -> Option<Entry> {
        self.start_if_entering(self.instance.due);
        self.budget = self.budget.saturating_sub(1);
        let (left_at, crossing) = (self.instance.due, self.instance.playhead.cross());
        match crossing {
            Crossing::Frame => {}
            Crossing::Loop => {
                self.emit(EventKind::Loop, self.instance.due, 0);
                if self.budget == 0 {
                    self.fold_passes();
                }
            }
            Crossing::End if self.finish() => {}
            Crossing::End => return None,
        }
        let action = self.action();
        let at = self.instance.due;
        self.fire_markers(at);
        let duration = action.frame(self.instance.playhead.frame).duration;
        if action.still {
            self.halt(Phase::Playing, duration);
        } else {
            self.instance.postpone(duration.into(), self.rate);
        }
        Some(Entry { left_at, at, starts_pass: crossing != Crossing::Frame, starts_action: crossing == Crossing::End })
    }

    /// Fires the first frame's markers of an action that the host has just started.
    pub fn start_if_entering(&mut self, time: i64) {
        if self.instance.flags.contains(Flags::ENTERING) {
            self.instance.flags.remove(Flags::ENTERING);
            self.fire_markers(time);
        }
    }

    pub fn fire_markers(&mut self, time: i64) {
        for index in 0..self.action().frame(self.instance.playhead.frame).markers().len() {
            self.emit(EventKind::Marker, time, index as u64);
        }
    }

    fn action(&self) -> &'a Action {
        self.animation.action_at(self.instance.action)
    }

    fn emit(&mut self, kind: EventKind, time: i64, number: u64) {
        (self.report)(Event::new(kind, self.slot, self.instance, time - self.origin, number));
    }

    fn halt(&mut self, phase: Phase, time_left: i64) {
        self.instance.flags.remove(Flags::RUNNING | Flags::NORMAL_RATE);
        self.instance.set_time_left(time_left);
        self.instance.phase = phase;
    }

    /// Ends the action, and says whether another has taken over.
    fn finish(&mut self) -> bool {
        self.emit(EventKind::Finished, self.instance.due, 0);
        if let Some(queued) = self.extras.queue.pop_front() {
            self.instance.take_order(queued, self.extras);
            return true;
        }
        match (self.instance.ending, self.action().next) {
            (Ending::Next, Some(next)) => {
                self.instance.take_order(Order::usual(self.animation, next), self.extras);
                if self.budget == 0 {
                    self.fold_cycles();
                }
                return true;
            }
            (Ending::Despawn, _) => self.halt(Phase::Despawning, 0),
            _ => {
                self.halt(Phase::Finished, 0);
                restore_earlier_frame(self.instance, self.extras, self.animation);
            }
        }
        false
    }

    /// How many stretches of `own_flicks` fit before the limit.
    fn times_before_limit(&self, own_flicks: i128) -> u64 {
        let fitting = self.instance.ticks_until(self.limit, self.rate).checked_div(self.rate.ticks(own_flicks));
        fitting.and_then(|times| times.try_into().ok()).unwrap_or(u64::MAX)
    }

    /// From the start of a pass, skips to the start of the last one that begins before the limit.
    fn fold_passes(&mut self) {
        let length = self.instance.playhead.pass_length(self.action()).into();
        let mut passes = self.times_before_limit(length);
        if let Some(ahead) = self.instance.playhead.passes_ahead() {
            passes = passes.min(ahead.into());
            self.instance.playhead.done += passes as u16;
        }
        self.skip(length * i128::from(passes), passes);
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
            self.instance.postpone(own_flicks, self.rate);
            self.emit(EventKind::Folded, self.instance.due, passes);
        }
    }
}

/// Shows again what a held instance showed before an action that ends with [`Ending::Restore`].
pub(super) fn restore_earlier_frame(instance: &mut Instance, extras: &mut Extras, animation: &Animation) {
    if let Some((action, frame)) = extras.earlier.take() {
        let usual = Order::usual(animation, action);
        let range = Order { first: usual.first.min(frame), last: usual.last.max(frame), ..usual };
        instance.take_order(range, &mut Extras::default());
        instance.playhead.jump(frame);
        instance.set_time_left(animation.action_at(action).frame(frame).duration);
    }
}
