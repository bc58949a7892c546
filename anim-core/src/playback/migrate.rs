//! Moves instances to the new version of a reloaded animation.

use super::instance::{Extras, Flags, InstanceId, Phase};
use super::manager::Manager;
use super::order::Order;
use crate::{Animation, Mode, Result};

impl Manager {
    /// Moves an instance to the latest version of a reloaded animation, as the next command or step would. Its
    /// [status](Manager::status) then refers to that version.
    ///
    /// # Errors
    /// If the id is stale.
    pub fn take_latest_version(&mut self, id: InstanceId) -> Result<()> {
        if self.animation(id)?.is_outdated() {
            self.ready(id)?;
        }
        Ok(())
    }

    pub(super) fn follow_reloads(&mut self) {
        if self.bindings.iter().any(|binding| binding.instances > 0 && binding.animation.is_outdated()) {
            for slot in 0..self.instances.len() {
                if self.instances[slot].generation != 0 {
                    self.follow_reload(slot);
                }
            }
        }
    }

    #[inline]
    pub(super) fn follow_reload(&mut self, slot: usize) {
        let animation = &self.bindings.get(self.instances[slot].binding).animation;
        if animation.is_outdated() {
            self.migrate(slot, animation.clone());
        }
    }

    /// Keeps the action by name and the time into it. If the action is gone, the instance stops.
    fn migrate(&mut self, slot: usize, old: Animation) {
        let new = old.latest();
        // With no room for another animation, the old version plays on.
        let Ok(binding) = self.bindings.acquire(new) else { return };
        let (mut instance, rate) = (self.instances[slot], self.groups.rate(&self.instances[slot]));
        instance.hold(self.now, rate);
        let time = instance.elapsed(rate, old.action_at(instance.action));
        let playhead = instance.playhead;
        let mode = Mode { direction: playhead.direction, loops: playhead.passes, ending: instance.ending };
        let order =
            translate(Order { action: instance.action, first: playhead.first, last: playhead.last, mode }, &old, new);
        if order.is_none() {
            self.interrupt(slot);
        }

        self.bindings.release(instance.binding);
        instance.binding = binding;
        instance.flags.insert(Flags::UNREPORTED);
        self.instances[slot] = instance;
        let (smooth, quirks) = self.troupe(slot).map(|troupe| (troupe.smooth, troupe.quirks)).unwrap_or_default();
        self.cast(slot);
        if let Some(Some(troupe)) = self.troupes.get_mut(slot) {
            troupe.smooth = smooth;
            troupe.set_quirks(quirks);
        }
        self.edit(slot, |edit| {
            let queue = edit.extras.queue.iter().filter_map(|&queued| translate(queued, &old, new)).collect();
            let earlier = edit.extras.earlier.and_then(|(action, frame)| {
                let action = new.find_action(old.action_at(action).name.key())?;
                Some((action, frame.min(last_frame(new, action))))
            });
            *edit.extras = Extras { queue, earlier: None };
            edit.cue(order.unwrap_or(Order::usual(new, 0)));
            if order.is_none() {
                *edit.extras = Extras::default();
                edit.instance.phase = Phase::Stopped;
                return;
            }
            let ended = matches!(instance.phase, Phase::Finished | Phase::Despawning);
            let at_end = ended && instance.due == 0 && time > 0 && edit.instance.playhead.passes != 0;
            edit.seek(if at_end { i128::MAX } else { time });
            edit.extras.earlier = earlier;
            edit.instance.flags.set(Flags::ENTERING, instance.flags.contains(Flags::ENTERING));
        });
    }
}

fn last_frame(animation: &Animation, action: u16) -> u16 {
    (animation.action_at(action).frames.len() - 1) as u16
}

/// What `order` means in the new version. Whatever the host did not choose follows the edit.
fn translate(order: Order, old: &Animation, new: &Animation) -> Option<Order> {
    fn follow<T: PartialEq>(chosen: T, usual_before: T, usual_now: T) -> T {
        if chosen == usual_before { usual_now } else { chosen }
    }
    let action = new.find_action(old.action_at(order.action).name.key())?;
    let (before, now) = (Order::usual(old, order.action), Order::usual(new, action));
    let (first, last) = follow((order.first, order.last), (before.first, before.last), (now.first, now.last));
    let translated = Order {
        action,
        first: first.min(last_frame(new, action)),
        last: last.min(last_frame(new, action)),
        mode: follow(order.mode, before.mode, now.mode),
    };
    translated.check(new).is_ok().then_some(translated)
}
