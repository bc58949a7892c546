//! The one way in which a command changes an instance: hold its clock, change it, and set it going again.

use super::composition::Manager;
use crate::clock::{Clock, GroupState, Order, Phase, Playlist, Rate};
use crate::player::Move;
use crate::{Action, Animation};

/// An instance whose clock is held while a command changes it.
pub(crate) struct Edit<'a> {
    pub clock: &'a mut Clock,
    pub playlist: &'a mut Playlist,
    pub animation: &'a Animation,
    pub rate: Rate,
    pub moved: Move,
}

impl<'a> Edit<'a> {
    pub fn action(&self) -> &'a Action {
        self.animation.action_at(self.clock.action)
    }

    /// Shows the start of `order`, with the whole of its first frame ahead.
    pub fn cue(&mut self, order: Order) {
        self.clock.take_order(order, self.playlist);
        self.restart_frame();
    }

    pub fn start(&mut self, order: Order) {
        self.playlist.queue.clear();
        self.cue(order);
        self.clock.phase = Phase::Playing;
        self.clock.set_entering(self.action().frame(self.clock.playhead.frame).cued);
    }

    pub fn restart_frame(&mut self) {
        self.moved.jumped = true;
        self.clock.restart_frame(self.action());
        self.clock.set_entering(false);
    }

    pub fn seek(&mut self, time: i128) {
        self.moved.jumped = true;
        let pass = i128::from(self.action().span(self.clock.playhead.first, self.clock.playhead.last));
        self.moved.passes = time.checked_div(pass).unwrap_or(0) as u32;
        self.clock.seek(time, self.rate, self.action());
        self.clock.set_entering(false);
    }

    /// After a move within the action, an ended instance is no longer at its end.
    pub fn leave_end(&mut self, phase: Phase) {
        if matches!(self.clock.phase, Phase::Finished | Phase::Despawning) {
            self.clock.phase = phase;
        }
    }
}

impl Manager {
    pub(crate) fn edit(&mut self, slot: usize, change: impl FnOnce(&mut Edit<'_>)) {
        self.edit_from(slot, self.groups.get(self.instances[slot].clock.group), change);
    }

    /// As [`Manager::edit`], for an instance whose group has been in the state `old`.
    pub(super) fn edit_from(&mut self, slot: usize, old: GroupState, change: impl FnOnce(&mut Edit<'_>)) {
        let now = self.scheduler.now();
        let id = self.instances.id_at(slot);
        let mut playlist = self.instances.take_playlist(slot);
        let (instance, mut tree) = self.instances.with_tree_mut(slot);
        let animation = &self.bindings.get(instance.binding).animation;
        let clock = &mut instance.clock;
        let shown = clock.showing();
        let rate = clock.rate(old);
        clock.hold(now, rate);

        let mut edit = Edit { clock, playlist: &mut playlist, animation, rate, moved: Move::default() };
        change(&mut edit);
        let moved = edit.moved;

        let new = self.groups.get(clock.group);
        let action = animation.action_at(clock.action);
        clock.change_rate(rate, new, action);
        if let Some(tree) = &mut tree {
            tree.follow(clock, animation, now, [old, new], moved);
        }
        if tree.as_ref().is_none_or(|tree| tree.blend_in.is_none()) {
            clock.release(now, clock.rate(new), action);
        }
        if (clock.is_entering() && clock.is_running()) || tree.is_some_and(|tree| tree.is_entering()) {
            self.scheduler.entering.push(id);
        }
        self.instances.put_playlist(slot, playlist);
        self.note_change(slot, shown);
    }
}
