//! The clocks of nested timelines, and the cues that start them.

use super::event::{Event, EventKind};
use super::groups::GroupState;
use super::instance::{Extras, Flags, Instance, Phase};
use super::order::Order;
use super::run::{Entry, Run};
use crate::asset::{CueTrack, Rig};
use crate::{Action, Cue, Mode};

/// The nested clocks of one instance. `clocks[0]` belongs to timeline 1: timeline 0 is the instance itself.
pub(super) struct Nest<'a> {
    pub rig: &'a Rig,
    pub clocks: &'a mut [Instance],
    pub group: GroupState,
}

/// How a nested clock sets off.
#[derive(Clone, Copy)]
pub(super) struct Start {
    /// The manager's time.
    pub at: i64,
    pub phase: Phase,
    /// Whether the markers of its first frame are to fire.
    pub announces: bool,
}

impl<'a> Nest<'a> {
    fn cue_tracks(&self, timeline: usize, action: &Action) -> &'a [CueTrack] {
        &self.rig.timelines[timeline].motions[usize::from(action.motion)].cues
    }

    /// Gives each timeline under `timeline` the cue in force where its held `clock` stands, as far in as that is.
    pub fn enter(&mut self, timeline: usize, clock: Instance, action: &Action, start: Start) {
        for track in self.cue_tracks(timeline, action) {
            let (cue, playhead) = (in_force(track, clock.playhead.frame), clock.playhead);
            let since = if (playhead.first..=playhead.frame).contains(&cue.frame) { cue.frame } else { playhead.first };
            let elapsed = if playhead.rising { action.span(since, playhead.frame) - clock.due } else { 0 };
            self.cue(timeline + track.offset, cue, elapsed, start);
        }
    }

    fn cue(&mut self, timeline: usize, cue: &Cue, elapsed: i64, start: Start) {
        let mode = Mode { loops: cue.loops.unwrap_or(1), ..Mode::LOOP };
        let order = Order { action: cue.action, first: cue.first, last: cue.last, mode };
        let stays = Start { phase: Phase::Stopped, announces: false, ..start };
        self.play(timeline, order, elapsed, if cue.loops.is_some() { start } else { stays });
    }

    /// Starts a nested timeline `elapsed` flicks in.
    pub fn play(&mut self, timeline: usize, order: Order, elapsed: i64, start: Start) {
        let (action, clock) = (self.rig.clock(timeline).action_at(order.action), &mut self.clocks[timeline - 1]);
        let rate = self.group.rate(clock);
        clock.flags.remove(Flags::RUNNING | Flags::NORMAL_RATE);
        clock.take_order(order, &mut Extras::default());
        clock.set_time_left(action.frame(clock.playhead.frame).duration);
        if elapsed > 0 && !action.still {
            clock.seek(elapsed.into(), rate, action);
        }
        clock.phase = start.phase;
        clock.flags.set(Flags::ENTERING, start.announces);
        let held = *clock;
        clock.release(start.at, rate, action);
        self.enter(timeline, held, action, start);
    }

    /// Runs the timelines nested directly in `timeline`, and so all under it, as far as `limit`.
    pub fn run_under(&mut self, timeline: usize, limit: i64, root: &mut Run<'_, impl FnMut(Event)>) {
        self.rig.children(timeline).for_each(|child| self.run(child, limit, root));
    }

    fn run(&mut self, timeline: usize, limit: i64, root: &mut Run<'_, impl FnMut(Event)>) {
        while self.clocks[timeline - 1].is_due(limit) {
            if let Some(entry) = self.with_run(timeline, limit, root, |run| run.cross()) {
                let clock = self.clocks[timeline - 1];
                self.follow(
                    timeline,
                    clock.playhead.frame,
                    self.rig.clock(timeline).action_at(clock.action),
                    entry,
                    root,
                );
            }
        }
        self.run_under(timeline, limit, root);
    }

    /// Gives the cues of the `frame` that `timeline` has just entered.
    pub fn follow(
        &mut self,
        timeline: usize,
        frame: u16,
        action: &Action,
        entry: Entry,
        root: &mut Run<'_, impl FnMut(Event)>,
    ) {
        for track in self.cue_tracks(timeline, action) {
            let (cue, child) = (in_force(track, frame), timeline + track.offset);
            if !entry.starts_action && !(track.restarts && (entry.starts_pass || cue.frame == frame)) {
                continue;
            }
            // The cue replaces the child's state, so past the budget its way there need not be played.
            if root.budget > 0 {
                self.run(child, entry.left_at - 1, root);
            }
            self.cue(child, cue, 0, Start { at: entry.at, phase: Phase::Playing, announces: true });
            self.announce(child..=child + self.rig.timelines[child].descendants, entry.at, root);
        }
    }

    /// Fires the first markers of those `timelines` that have just been started.
    pub fn announce(&mut self, timelines: impl Iterator<Item = usize>, at: i64, root: &mut Run<'_, impl FnMut(Event)>) {
        for timeline in timelines {
            if self.clocks[timeline - 1].is_running() {
                self.with_run(timeline, at, root, |run| run.start_if_entering(at));
            }
        }
    }

    /// Runs a nested clock on the root's budget. Its markers and folds are reported as the root's.
    fn with_run<T>(
        &mut self,
        timeline: usize,
        limit: i64,
        root: &mut Run<'_, impl FnMut(Event)>,
        go: impl FnOnce(&mut Run<'_, &mut dyn FnMut(Event)>) -> T,
    ) -> T {
        let (clock, report) = (&mut self.clocks[timeline - 1], &mut root.report);
        let mut run: Run<'_, &mut dyn FnMut(Event)> = Run {
            slot: root.slot,
            rate: self.group.rate(clock),
            instance: clock,
            extras: &mut Extras::default(),
            animation: self.rig.clock(timeline),
            origin: root.origin,
            limit,
            budget: root.budget,
            report: &mut |event| {
                if matches!(event.kind, EventKind::Marker | EventKind::Folded) {
                    report(Event { timeline: timeline as u16, ..event });
                }
            },
        };
        let result = go(&mut run);
        root.budget = run.budget;
        result
    }
}

/// The last cue at or before `frame`. Before the first, that one counts.
fn in_force(track: &CueTrack, frame: u16) -> &Cue {
    &track.cues[track.cues.partition_point(|cue| cue.frame <= frame).saturating_sub(1)]
}
