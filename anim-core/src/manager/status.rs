//! Asking an instance where it is.

use std::ops::RangeInclusive;

use super::composition::Manager;
use super::parts::instances::InstanceId;
use crate::clock::{Clock, Group, Phase, Reach, Run};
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
    /// What is left of an armature's blend, in the action's own time; 0 if there is none.
    pub blend_left: Time,
}

impl Manager {
    /// Where an instance is. Inside a handler, that is at the event's time.
    ///
    /// # Errors
    /// If the id is stale.
    pub fn status(&self, id: InstanceId) -> Result<Status> {
        let slot = self.instances.slot(id)?;
        let (mut clock, queued) = self.present_clock(slot);
        let action = self.animation_at(slot).action_at(clock.action);
        let rate = clock.rate(self.groups.get(clock.group));
        let blend_in = self.instances.tree(slot).and_then(|tree| tree.blend_in.as_ref());
        let order = clock.order();
        clock.hold(self.scheduler.now(), rate);
        Ok(Status {
            phase: clock.phase,
            paused: clock.is_paused(),
            action: clock.action,
            frame: clock.playhead.frame,
            sprite: action.frame(clock.playhead.frame).sprite(),
            time: Time(clock.elapsed(rate, action).min(i64::MAX.into()) as i64),
            range: order.first..=order.last,
            mode: order.mode,
            speed: clock.speed,
            group: clock.group,
            queued,
            blend_left: blend_in.map_or(Time::ZERO, |blend_in| blend_in.time_left(self.scheduler.now(), rate)),
        })
    }

    /// An instance's clock as it is now, and the length of its queue. One that a step has left behind is
    /// caught up on a copy.
    pub(crate) fn present_clock(&self, slot: usize) -> (Clock, usize) {
        let mut clock = self.instances[slot].clock;
        let playlist = self.instances.playlist(slot);
        if !self.is_behind(slot) {
            return (clock, playlist.map_or(0, |playlist| playlist.queue.len()));
        }
        let mut playlist = playlist.cloned().unwrap_or_default();
        let animation = self.animation_at(slot);
        let rate = clock.rate(self.groups.get(clock.group));
        let limit = self.scheduler.now();
        if let Some(time) = self.instances.tree(slot).and_then(|tree| tree.blend_ended_by(limit)) {
            clock.release(time, rate, animation.action_at(clock.action));
        }
        let actions = animation.action_list();
        Run { clock: &mut clock, playlist: &mut playlist, actions, rate, limit, budget: 0, report: drop }
            .go(Reach::Limit);
        (clock, playlist.queue.len())
    }
}
