//! The manager, and what can be read straight from its parts.

use super::parts::bindings::Bindings;
use super::parts::event::{Change, Event};
use super::parts::instances::{InstanceId, Instances};
use super::parts::overrides::Customisations;
use super::parts::placements::Placements;
use super::parts::reports::Reports;
use super::parts::scheduler::Scheduler;
use crate::clock::Groups;
use crate::{Action, Animation, Marker, Result};

/// Plays any number of instances on one clock.
///
/// Between two calls that change something, it never matters how time is sliced: one step of a second
/// and sixty of 1/60 give the same state and the same events in the same order.
#[derive(Debug, Default)]
pub struct Manager {
    pub(crate) instances: Instances,
    pub(crate) placements: Placements,
    pub(crate) customisations: Customisations,
    pub(crate) bindings: Bindings,
    pub(crate) groups: Groups,
    pub(crate) scheduler: Scheduler,
    pub(crate) reports: Reports,
}

impl Manager {
    /// A manager with no instances.
    pub fn new() -> Self {
        Self::default()
    }

    /// The number of live instances.
    pub fn len(&self) -> usize {
        self.instances.len()
    }

    /// Whether there are no live instances.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// The ids of all live instances, in no particular order.
    pub fn ids(&self) -> impl Iterator<Item = InstanceId> {
        self.instances.ids()
    }

    /// Whether `id` names a live instance.
    pub fn contains(&self, id: InstanceId) -> bool {
        self.instances.contains(id)
    }

    /// The version of its animation that an instance is playing.
    ///
    /// # Errors
    /// If the id is stale.
    pub fn animation(&self, id: InstanceId) -> Result<&Animation> {
        Ok(self.animation_at(self.instances.slot(id)?))
    }

    pub(crate) fn animation_at(&self, slot: usize) -> &Animation {
        &self.bindings.get(self.instances[slot].binding).animation
    }

    /// The instances whose picture the last step changed, counting spawns and commands before it.
    pub fn changes(&self) -> &[Change] {
        self.reports.changes()
    }

    /// The events of the last step: by time, then by the age of their instance.
    pub fn events(&self) -> &[Event] {
        self.reports.events()
    }

    /// The action that an event of the last step belongs to, even if its instance is gone.
    pub fn action_of(&self, event: &Event) -> Option<&Action> {
        self.bindings
            .find(event.binding)?
            .animation
            .actions_of(event.timeline.into())?
            .all()
            .get(usize::from(event.action))
    }

    /// The marker that an event of the last step stands for, if it is a marker event.
    pub fn marker_of(&self, event: &Event) -> Option<&Marker> {
        self.action_of(event)?.frames().get(usize::from(event.frame))?.markers().get(event.marker_index()?)
    }
}
