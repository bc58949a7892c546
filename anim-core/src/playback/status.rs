//! Asking an instance where it is.

use std::ops::RangeInclusive;

use super::groups::Group;
use super::instance::{Extras, Flags, Instance, InstanceId, Phase};
use super::manager::Manager;
use super::run::{Reach, Run};
use crate::{Mode, Result, Speed, Time};

/// Where an instance is, at the manager's present time.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Status {
    /// Whether its action is under way.
    pub phase: Phase,
    /// Whether it is paused itself; its group may be too.
    pub paused: bool,
    /// Index into its animation's actions.
    pub action: u16,
    /// Index into that action's frames.
    pub frame: u16,
    /// Index into its animation's sprites, if the frame has a picture.
    pub sprite: Option<u32>,
    /// The action's own time from its start: over all passes, or within the pass if it is endless.
    pub time: Time,
    /// The frames being played.
    pub range: RangeInclusive<u16>,
    /// How they are being played.
    pub mode: Mode,
    /// Its own speed.
    pub speed: Speed,
    /// Its group.
    pub group: Group,
    /// The number of actions waiting their turn.
    pub queued: usize,
}

impl Manager {
    /// Where an instance is. Inside a handler, that is at the event's time.
    ///
    /// # Errors
    /// If the id is stale.
    pub fn status(&self, id: InstanceId) -> Result<Status> {
        let slot = self.slot(id)?;
        let (mut instance, queued) = self.present(slot);
        let action = self.bindings.get(instance.binding).animation.action_at(instance.action);
        let (rate, playhead) = (self.groups.rate(&instance), instance.playhead);
        instance.hold(self.now, rate);
        Ok(Status {
            phase: instance.phase,
            paused: instance.flags.contains(Flags::PAUSED),
            action: instance.action,
            frame: playhead.frame,
            sprite: action.frame(playhead.frame).sprite(),
            time: Time(instance.elapsed(rate, action).min(i64::MAX.into()) as i64),
            range: playhead.first..=playhead.last,
            mode: Mode { direction: playhead.direction, loops: playhead.passes, ending: instance.ending },
            speed: instance.speed,
            group: instance.group,
            queued,
        })
    }

    /// An instance as it is now, and the length of its queue. One that a step has left behind is
    /// caught up on a copy.
    pub(crate) fn present(&self, slot: usize) -> (Instance, usize) {
        let mut instance = self.instances[slot];
        let extras = instance.flags.contains(Flags::HAS_EXTRAS).then(|| self.extras.get(&slot)).flatten();
        if !self.is_behind(slot) {
            return (instance, extras.map_or(0, |extras| extras.queue.len()));
        }
        let mut extras: Extras = extras.cloned().unwrap_or_default();
        let mut run = Run {
            slot,
            animation: &self.bindings.get(instance.binding).animation,
            rate: self.groups.rate(&instance),
            instance: &mut instance,
            extras: &mut extras,
            origin: self.now,
            limit: self.now,
            budget: 0,
            report: drop,
        };
        let lead_in = self.troupe(slot).and_then(|troupe| troupe.lead_in.as_ref());
        if let Some(lead_in) = lead_in.filter(|lead_in| lead_in.clock.is_due(self.now)) {
            run.instance.release(lead_in.clock.due, run.rate, run.animation.action_at(run.instance.action));
        }
        run.go(Reach::Limit);
        (instance, extras.queue.len())
    }
}
