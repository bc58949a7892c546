//! The life of an instance, from spawn to despawn.

use super::composition::Manager;
use super::parts::instances::InstanceId;
use super::parts::overrides::Overrides;
use crate::clock::{Clock, Order};
use crate::player::TreePlayer;
use crate::{Animation, Error, Result, limits};

impl Manager {
    /// Makes an instance of the latest version of `animation`, stopped on the first frame of its
    /// default action.
    ///
    /// # Errors
    /// If the manager is at one of its [limits].
    pub fn spawn(&mut self, animation: &Animation) -> Result<InstanceId> {
        if self.len() >= limits::INSTANCES {
            return Err(Error::invalid(format_args!("a manager holds at most {} instances", limits::INSTANCES)));
        }
        let latest = animation.is_outdated().then(|| animation.latest());
        let binding = self.bindings.acquire(latest.as_ref().unwrap_or(animation))?;
        let id = self.instances.issue_id();
        self.occupy(id, binding, Clock::default());
        self.edit(id.index(), |edit| edit.cue(Order::usual(edit.animation.action_list(), 0)));
        Ok(id)
    }

    /// Puts an instance with a held clock into its slot.
    pub(crate) fn occupy(&mut self, id: InstanceId, binding: u16, mut clock: Clock) {
        clock.mark_unreported();
        self.instances.occupy(id, binding, clock);
        self.instances.replace_tree(id.index(), TreePlayer::new(&self.bindings.get(binding).animation));
        self.scheduler.countdown.cover(id.index());
    }

    /// Removes an instance at once. It reports nothing more, and its id goes stale.
    ///
    /// # Errors
    /// If the id is stale already.
    pub fn despawn(&mut self, id: InstanceId) -> Result<()> {
        let slot = self.instances.slot(id)?;
        self.catch_up(slot);
        self.vacate(slot);
        Ok(())
    }

    pub(crate) fn vacate(&mut self, slot: usize) {
        if self.customisations.get(slot).is_some() {
            self.detach_guests(slot, |_| true);
            self.take_off_host(self.instances.id_at(slot));
            self.install_overrides(slot, Overrides::default()).expect("no overrides always fit");
        }
        let instance = self.instances.vacate(slot);
        self.bindings.release(instance.binding);
        self.placements.remove(slot);
        self.scheduler.set_listening(slot, false);
    }
}
