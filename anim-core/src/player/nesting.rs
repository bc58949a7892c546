//! The clocks of nested timelines, and the cues that start them.

use crate::asset::{CueTrack, Rig};
use crate::clock::{Clock, ClockEvent, Entry, EventKind, GroupState, Order, Phase, Playlist, Run};
use crate::{Action, Cue, Mode};

/// The nested clocks of one instance. `clocks[0]` belongs to timeline 1: timeline 0 is the instance itself.
pub(super) struct Nest<'a> {
    pub rig: &'a Rig,
    pub clocks: &'a mut [Clock],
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

    /// A nested skeleton that no key speaks to is not restarted by its parent's actions.
    fn plays_on(&self, timeline: usize, track: &CueTrack) -> bool {
        !track.restarts
            && self.rig.skeleton().is_some()
            && self.clocks[timeline + track.offset - 1].phase != Phase::Stopped
    }

    /// Gives each timeline under `timeline` the cue in force where its held `clock` stands, as far in as that is.
    pub fn enter(&mut self, timeline: usize, clock: Clock, action: &Action, start: Start) {
        for track in self.cue_tracks(timeline, action) {
            if self.plays_on(timeline, track) {
                continue;
            }
            let cue = in_force(track, clock.playhead.frame);
            let playhead = clock.playhead;
            let since = if (playhead.first..=playhead.frame).contains(&cue.frame) { cue.frame } else { playhead.first };
            let elapsed = if playhead.rising { action.span(since, playhead.frame) - clock.time_left().0 } else { 0 };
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
        let action = self.rig.nested_actions(timeline).at(order.action);
        let clock = &mut self.clocks[timeline - 1];
        let rate = clock.rate(self.group);
        clock.take_order(order, &mut Playlist::default());
        clock.restart_frame(action);
        if elapsed > 0 && !action.still {
            clock.seek(elapsed.into(), rate, action);
        }
        clock.phase = start.phase;
        clock.set_entering(start.announces);
        let held = *clock;
        clock.release(start.at, rate, action);
        self.enter(timeline, held, action, start);
    }

    /// Runs the timelines nested directly in `timeline`, and so all under it, as far as `limit`.
    pub fn run_under(&mut self, timeline: usize, limit: i64, root: &mut Run<'_, impl FnMut(ClockEvent)>) {
        self.rig.children(timeline).for_each(|child| self.run(child, limit, root));
    }

    fn run(&mut self, timeline: usize, limit: i64, root: &mut Run<'_, impl FnMut(ClockEvent)>) {
        while self.clocks[timeline - 1].passed_deadline(limit).is_some() {
            if let Some(entry) = self.with_run(timeline, limit, root, |run| run.cross()) {
                let clock = self.clocks[timeline - 1];
                self.follow(
                    timeline,
                    clock.playhead.frame,
                    self.rig.nested_actions(timeline).at(clock.action),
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
        root: &mut Run<'_, impl FnMut(ClockEvent)>,
    ) {
        for track in self.cue_tracks(timeline, action) {
            let cue = in_force(track, frame);
            let child = timeline + track.offset;
            let is_due = entry.starts_action || (track.restarts && (entry.starts_pass || cue.frame == frame));
            if !is_due || self.plays_on(timeline, track) {
                continue;
            }
            // The cue replaces the child's state, so past the budget its way there need not be played.
            // A timeline between the two may cue it as well, and must not do so later for an earlier time.
            let top = self.rig.child_leading_to(timeline, child);
            if root.budget > 0 || top != child {
                self.run(top, entry.left_at - 1, root);
            }
            self.cue(child, cue, 0, Start { at: entry.at, phase: Phase::Playing, announces: true });
            self.announce(child..=child + self.rig.timelines[child].descendants, entry.at, root);
        }
    }

    /// Fires the first markers of those `timelines` that have just been started.
    pub fn announce(
        &mut self,
        timelines: impl Iterator<Item = usize>,
        at: i64,
        root: &mut Run<'_, impl FnMut(ClockEvent)>,
    ) {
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
        root: &mut Run<'_, impl FnMut(ClockEvent)>,
        go: impl FnOnce(&mut Run<'_, &mut dyn FnMut(ClockEvent)>) -> T,
    ) -> T {
        let clock = &mut self.clocks[timeline - 1];
        let report = &mut root.report;
        let mut run: Run<'_, &mut dyn FnMut(ClockEvent)> = Run {
            rate: clock.rate(self.group),
            clock,
            playlist: &mut Playlist::default(),
            actions: self.rig.nested_actions(timeline),
            limit,
            budget: root.budget,
            report: &mut |event| {
                if matches!(event.kind, EventKind::Marker | EventKind::Folded) {
                    report(ClockEvent { timeline: timeline as u16, ..event });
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
