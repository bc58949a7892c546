//! The commands that a host gives an instance.

use super::composition::Manager;
use super::parts::instances::InstanceId;
use crate::clock::{EventKind, Order, Phase, Play};
use crate::player::Fade;
use crate::{Error, Result, RigKind, Speed, Time, limits};

impl Manager {
    /// Starts an action from its beginning, also if it is the one playing. This empties the queue
    /// and ends a pause. At a negative speed the action starts from its end.
    ///
    /// # Errors
    /// If the id is stale, or the action or range does not exist.
    pub fn play<'a>(&mut self, id: InstanceId, play: impl Into<Play<'a>>) -> Result<()> {
        let play = play.into();
        let (slot, order) = self.ready_for(id, &play)?;
        self.restart(slot, order, &play);
        Ok(())
    }

    /// As [`Manager::play`], but leaves the instance alone if that action is under way. Says whether it started.
    ///
    /// # Errors
    /// As [`Manager::play`].
    pub fn play_unless_playing<'a>(&mut self, id: InstanceId, play: impl Into<Play<'a>>) -> Result<bool> {
        let play = play.into();
        let (slot, order) = self.ready_for(id, &play)?;
        let starts =
            self.instances[slot].clock.phase != Phase::Playing || self.instances[slot].clock.action != order.action;
        if starts {
            self.restart(slot, order, &play);
        }
        Ok(starts)
    }

    /// Plays an action after those under way and queued, with the time they leave over. An endless
    /// action makes way at the end of its present pass. With nothing under way, this is [`Manager::play`].
    ///
    /// # Errors
    /// As [`Manager::play`].
    pub fn queue<'a>(&mut self, id: InstanceId, play: impl Into<Play<'a>>) -> Result<()> {
        let (slot, order) = self.ready_for(id, &play.into())?;
        self.edit(slot, |edit| {
            if edit.clock.phase == Phase::Playing && !edit.action().still {
                edit.playlist.queue.push_back(order);
                edit.clock.end_with_this_pass();
            } else {
                edit.start(order);
                edit.clock.set_paused(false);
            }
        });
        Ok(())
    }

    /// Ends the action where it is and empties the queue. An action that restores does so now.
    ///
    /// # Errors
    /// If the id is stale.
    pub fn stop(&mut self, id: InstanceId) -> Result<()> {
        let slot = self.ready(id)?;
        self.interrupt(slot);
        self.edit(slot, |edit| {
            edit.playlist.queue.clear();
            edit.clock.restore_earlier_frame(edit.playlist, edit.animation.action_list());
            edit.clock.phase = Phase::Stopped;
            edit.clock.set_entering(false);
            edit.moved.stopped = true;
        });
        Ok(())
    }

    /// Pauses or resumes an instance.
    ///
    /// # Errors
    /// If the id is stale.
    pub fn set_paused(&mut self, id: InstanceId, paused: bool) -> Result<()> {
        let slot = self.ready(id)?;
        self.edit(slot, |edit| edit.clock.set_paused(paused));
        Ok(())
    }

    /// Sets an instance's speed, which lasts from one action to the next. A negative speed rewinds
    /// through the same frames, firing their markers, and finishes at the action's start.
    ///
    /// # Errors
    /// If the id is stale.
    pub fn set_speed(&mut self, id: InstanceId, speed: Speed) -> Result<()> {
        let slot = self.ready(id)?;
        self.edit(slot, |edit| edit.clock.speed = speed);
        Ok(())
    }

    /// Moves by `frames` frames, back if negative, wrapping round at the ends whatever the mode. The
    /// markers of each frame entered fire. A stopped or paused instance stays so.
    ///
    /// # Errors
    /// If the id is stale, or `frames` is larger than any action.
    pub fn step(&mut self, id: InstanceId, frames: i32) -> Result<()> {
        if frames.unsigned_abs() as usize > limits::FRAMES_PER_ACTION {
            return Err(Error::invalid(format_args!("cannot step by {frames} frames at once")));
        }
        let slot = self.ready(id)?;
        if frames != 0 && self.instances[slot].clock.is_entering() {
            self.fire_markers_now(slot);
        }
        for _ in 0..frames.unsigned_abs() {
            self.edit(slot, |edit| {
                edit.clock.step_frame(frames < 0);
                edit.restart_frame();
                edit.leave_end(Phase::Stopped);
            });
            self.fire_markers_now(slot);
        }
        Ok(())
    }

    /// Goes to `time` from the start of the action, counting earlier passes. No marker fires. A
    /// finished instance is under way again.
    ///
    /// # Errors
    /// If the id is stale or the time negative.
    pub fn seek(&mut self, id: InstanceId, time: Time) -> Result<()> {
        let time = time.checked("a time to seek to")?;
        let slot = self.ready(id)?;
        self.edit(slot, |edit| {
            edit.seek(time.0.into());
            edit.leave_end(Phase::Playing);
        });
        Ok(())
    }

    /// As [`Manager::seek`], to the start of `frame` in the present pass.
    ///
    /// # Errors
    /// If the id is stale, or the frame is outside the range being played.
    pub fn seek_frame(&mut self, id: InstanceId, frame: u16) -> Result<()> {
        let slot = self.ready(id)?;
        let first = self.instances[slot].clock.playhead.first;
        let last = self.instances[slot].clock.playhead.last;
        if !(first..=last).contains(&frame) {
            return Err(Error::invalid(format_args!(
                "frame {frame} is outside the frames being played, {first} to {last}"
            )));
        }
        self.edit(slot, |edit| {
            edit.clock.playhead.jump(frame);
            edit.restart_frame();
            edit.leave_end(Phase::Playing);
        });
        Ok(())
    }

    /// Stops the instance and shows `time` into an action. For hosts that keep their own clock, such
    /// as a battle's view: it can be called every frame, in any order of times.
    ///
    /// # Errors
    /// As [`Manager::play`] and [`Manager::seek`].
    pub fn pose<'a>(&mut self, id: InstanceId, play: impl Into<Play<'a>>, time: Time) -> Result<()> {
        let time = time.checked("a time to show")?;
        let (slot, order) = self.ready_for(id, &play.into())?;
        self.interrupt(slot);
        self.edit(slot, |edit| {
            edit.start(order);
            edit.seek(time.0.into());
            edit.playlist.earlier = None;
            edit.clock.phase = Phase::Stopped;
        });
        Ok(())
    }

    fn restart(&mut self, slot: usize, order: Order, play: &Play<'_>) {
        self.interrupt(slot);
        self.show_nodes(slot);
        self.edit(slot, |edit| {
            let earlier = *edit.clock;
            edit.start(order);
            edit.clock.set_paused(false);
            let Some(rig) = edit.animation.rig() else { return };
            let stated = rig.timelines[0].motions[usize::from(edit.action().motion)].blend_in;
            let has_played = earlier.phase != Phase::Stopped;
            match play.fade.or((rig.kind() == RigKind::Skeleton && has_played).then_some(stated)) {
                Some(fade) => edit.moved.fades_over = Fade::new(edit.clock, fade).map(|fade| (earlier, fade)),
                None if rig.kind() == RigKind::Armature && !edit.action().still => {
                    edit.moved.blend_in = play.blend_in.unwrap_or(stated)
                }
                None => {}
            }
        });
    }

    pub(super) fn interrupt(&mut self, slot: usize) {
        if self.instances[slot].clock.phase == Phase::Playing {
            self.report_now(slot, EventKind::Interrupted, 0);
        }
    }

    /// The slot of an instance, brought up to the present and to its animation's latest version.
    pub(super) fn ready(&mut self, id: InstanceId) -> Result<usize> {
        let slot = self.instances.slot(id)?;
        self.catch_up(slot);
        self.follow_reload(slot);
        Ok(slot)
    }

    pub(super) fn ready_for(&mut self, id: InstanceId, play: &Play<'_>) -> Result<(usize, Order)> {
        let slot = self.ready(id)?;
        Ok((slot, play.resolve(self.animation_at(slot).action_list())?))
    }
}
