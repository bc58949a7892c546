//! The commands that a host gives an instance.

use super::clock::Rate;
use super::event::{Event, EventKind};
use super::groups::GroupState;
use super::instance::{Extras, Flags, Instance, InstanceId, Phase};
use super::manager::Manager;
use super::order::{Order, Play};
use super::run::restore_earlier_frame;
use super::troupe::Move;
use crate::{Action, Animation, Error, Result, RigKind, Speed, Time, limits};

/// An instance whose clock is held while a command changes it.
pub(super) struct Edit<'a> {
    pub instance: &'a mut Instance,
    pub extras: &'a mut Extras,
    pub animation: &'a Animation,
    pub rate: Rate,
    moved: Move,
}

impl<'a> Edit<'a> {
    pub fn action(&self) -> &'a Action {
        self.animation.action_at(self.instance.action)
    }

    /// Shows the start of `order`, with the whole of its first frame ahead.
    pub fn cue(&mut self, order: Order) {
        self.instance.take_order(order, self.extras);
        self.restart_frame();
    }

    pub fn start(&mut self, order: Order) {
        self.extras.queue.clear();
        self.cue(order);
        self.instance.phase = Phase::Playing;
        self.instance.flags.set(Flags::ENTERING, self.action().frame(self.instance.playhead.frame).cued);
    }

    fn restart_frame(&mut self) {
        self.moved.jumped = true;
        self.instance.set_time_left(self.action().frame(self.instance.playhead.frame).duration);
        self.instance.flags.remove(Flags::ENTERING);
    }

    pub fn seek(&mut self, time: i128) {
        self.moved.jumped = true;
        self.instance.seek(time, self.rate, self.action());
        self.instance.flags.remove(Flags::ENTERING);
    }

    /// After a move within the action, an ended instance is no longer at its end.
    fn leave_end(&mut self, phase: Phase) {
        if matches!(self.instance.phase, Phase::Finished | Phase::Despawning) {
            self.instance.phase = phase;
        }
    }
}

impl Manager {
    /// Starts an action from its beginning, also if it is the one playing. This empties the queue
    /// and ends a pause. At a negative speed the action starts from its end.
    ///
    /// # Errors
    /// If the id is stale, or the action or range does not exist.
    pub fn play<'a>(&mut self, id: InstanceId, play: impl Into<Play<'a>>) -> Result<()> {
        let play = play.into();
        let (slot, order) = self.ready_for(id, &play)?;
        self.restart(slot, order, play.blend_in);
        Ok(())
    }

    /// As [`Manager::play`], but leaves the instance alone if that action is under way. Says whether it started.
    ///
    /// # Errors
    /// As [`Manager::play`].
    pub fn play_unless_playing<'a>(&mut self, id: InstanceId, play: impl Into<Play<'a>>) -> Result<bool> {
        let play = play.into();
        let (slot, order) = self.ready_for(id, &play)?;
        let starts = self.instances[slot].phase != Phase::Playing || self.instances[slot].action != order.action;
        if starts {
            self.restart(slot, order, play.blend_in);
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
            if edit.instance.phase == Phase::Playing && !edit.action().still {
                edit.extras.queue.push_back(order);
                edit.instance.end_with_this_pass();
            } else {
                edit.start(order);
                edit.instance.flags.remove(Flags::PAUSED);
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
            edit.extras.queue.clear();
            restore_earlier_frame(edit.instance, edit.extras, edit.animation);
            edit.instance.phase = Phase::Stopped;
            edit.instance.flags.remove(Flags::ENTERING);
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
        self.edit(slot, |edit| edit.instance.flags.set(Flags::PAUSED, paused));
        Ok(())
    }

    /// Sets an instance's speed, which lasts from one action to the next. A negative speed rewinds
    /// through the same frames, firing their markers, and finishes at the action's start.
    ///
    /// # Errors
    /// If the id is stale.
    pub fn set_speed(&mut self, id: InstanceId, speed: Speed) -> Result<()> {
        let slot = self.ready(id)?;
        self.edit(slot, |edit| edit.instance.speed = speed);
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
        if frames != 0 && self.instances[slot].flags.contains(Flags::ENTERING) {
            self.fire_markers_now(slot);
        }
        for _ in 0..frames.unsigned_abs() {
            self.edit(slot, |edit| {
                let playhead = &mut edit.instance.playhead;
                let against = (frames < 0) != edit.instance.flags.contains(Flags::BACKWARD);
                let mut endless =
                    super::playhead::Playhead { passes: 0, rising: playhead.rising != against, ..*playhead };
                endless.cross();
                playhead.jump(endless.frame);
                playhead.rising = endless.rising != against;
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
        let (first, last) = (self.instances[slot].playhead.first, self.instances[slot].playhead.last);
        if !(first..=last).contains(&frame) {
            return Err(Error::invalid(format_args!(
                "frame {frame} is outside the frames being played, {first} to {last}"
            )));
        }
        self.edit(slot, |edit| {
            edit.instance.playhead.jump(frame);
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
            edit.extras.earlier = None;
            edit.instance.phase = Phase::Stopped;
        });
        Ok(())
    }

    fn restart(&mut self, slot: usize, order: Order, blend_in: Option<Time>) {
        self.interrupt(slot);
        self.show_nodes(slot);
        self.edit(slot, |edit| {
            edit.start(order);
            if let Some(rig) =
                edit.animation.rig().filter(|rig| rig.kind() == RigKind::Armature && !edit.action().still)
            {
                edit.moved.blend_in =
                    blend_in.unwrap_or(rig.timelines[0].motions[usize::from(edit.action().motion)].blend_in);
            }
            edit.instance.flags.remove(Flags::PAUSED);
        });
    }

    pub(super) fn interrupt(&mut self, slot: usize) {
        if self.instances[slot].phase == Phase::Playing {
            self.report_now(Event::new(EventKind::Interrupted, slot, &self.instances[slot], 0, 0));
        }
    }

    /// The slot of an instance, brought up to the present and to its animation's latest version.
    pub(super) fn ready(&mut self, id: InstanceId) -> Result<usize> {
        let slot = self.slot(id)?;
        self.catch_up(slot);
        self.follow_reload(slot);
        Ok(slot)
    }

    fn ready_for(&mut self, id: InstanceId, play: &Play<'_>) -> Result<(usize, Order)> {
        let slot = self.ready(id)?;
        Ok((slot, play.resolve(&self.bindings.get(self.instances[slot].binding).animation)?))
    }

    /// Holds an instance's clock, lets `change` do anything to it, and sets it going again.
    pub(super) fn edit(&mut self, slot: usize, change: impl FnOnce(&mut Edit<'_>)) {
        self.edit_from(slot, self.groups.get(self.instances[slot].group), change);
    }

    /// As [`Manager::edit`], for an instance whose group has been in the state `old`.
    pub(super) fn edit_from(&mut self, slot: usize, old: GroupState, change: impl FnOnce(&mut Edit<'_>)) {
        let mut extras = self.take_extras(slot);
        let instance = &mut self.instances[slot];
        let animation = &self.bindings.get(instance.binding).animation;
        let (shown, rate) = (instance.showing(), old.rate(instance));
        instance.hold(self.now, rate);
        let mut edit = Edit { instance, extras: &mut extras, animation, rate, moved: Move::default() };
        change(&mut edit);

        let (moved, new, action) = (edit.moved, self.groups.get(instance.group), animation.action_at(instance.action));
        instance.change_rate(rate, new, action);
        let mut troupe = self.troupes.get_mut(slot).and_then(Option::as_mut);
        if let Some(troupe) = &mut troupe {
            troupe.follow(instance, animation, self.now, [old, new], moved);
        }
        if troupe.as_ref().is_none_or(|troupe| troupe.lead_in.is_none()) {
            instance.release(self.now, new.rate(instance), action);
        }
        let nested = troupe.map_or(&[][..], |troupe| &troupe.clocks);
        if nested.iter().chain([&*instance]).any(|clock| clock.flags.contains(Flags::ENTERING | Flags::RUNNING)) {
            self.entering.push(InstanceId::new(slot, instance.generation));
        }
        self.put_extras(slot, extras);
        self.touched(slot, shown);
    }

    #[inline]
    pub(super) fn take_extras(&mut self, slot: usize) -> Extras {
        let has_extras = self.instances[slot].flags.contains(Flags::HAS_EXTRAS);
        has_extras.then(|| self.extras.remove(&slot)).flatten().unwrap_or_default()
    }

    #[inline]
    pub(super) fn put_extras(&mut self, slot: usize, extras: Extras) {
        self.instances[slot].flags.set(Flags::HAS_EXTRAS, !extras.is_empty());
        if !extras.is_empty() {
            self.extras.insert(slot, extras);
        }
    }
}
