//! Instances that pause and change speed together.

use super::composition::Manager;
use super::parts::instances::{Instance, InstanceId};
use crate::clock::{Group, GroupState};
use crate::{Result, Speed};

impl Manager {
    /// Moves an instance to `group`.
    ///
    /// # Errors
    /// If the id is stale.
    pub fn set_group(&mut self, id: InstanceId, group: Group) -> Result<()> {
        let slot = self.ready(id)?;
        self.edit(slot, |edit| edit.clock.group = group);
        Ok(())
    }

    /// Sets the speed that multiplies that of every instance in `group`.
    pub fn set_group_speed(&mut self, group: Group, speed: Speed) {
        self.change_group(group, GroupState { speed, ..self.groups.get(group) });
    }

    /// Pauses or resumes `group`. Its instances keep their own pause.
    pub fn set_group_paused(&mut self, group: Group, paused: bool) {
        self.change_group(group, GroupState { paused, ..self.groups.get(group) });
    }

    /// The speed of `group`.
    pub fn group_speed(&self, group: Group) -> Speed {
        self.groups.get(group).speed
    }

    /// Whether `group` is paused.
    pub fn is_group_paused(&self, group: Group) -> bool {
        self.groups.get(group).paused
    }

    /// Visits every member, which is what keeps groups out of the cost of a step.
    fn change_group(&mut self, group: Group, state: GroupState) {
        let old = self.groups.get(group);
        if old == state {
            return;
        }
        let is_member = |instance: &Instance| instance.generation != 0 && instance.clock.group == group;
        for slot in 0..self.instances.slots().len() {
            if is_member(&self.instances[slot]) {
                self.catch_up(slot);
            }
        }
        self.groups.set(group, state);
        for slot in 0..self.instances.slots().len() {
            if is_member(&self.instances[slot]) {
                self.edit_from(slot, old, |_| {});
            }
        }
    }
}
