//! The manager's storage, and the life of an instance from spawn to despawn.

use foldhash::HashMap;

use super::bindings::Bindings;
use super::event::{Change, Event, EventLog, NodeChange};
use super::groups::Groups;
use super::instance::{Extras, Flags, Instance, InstanceId};
use super::order::Order;
use super::placement::Placement;
use super::step::{Listeners, Step};
use super::sweep::Countdown;
use super::troupe::Troupe;
use crate::{Action, Animation, Error, ErrorKind, Marker, Result, limits};

/// Plays any number of instances on one clock.
///
/// Between two calls that change something, it never matters how time is sliced: one step of a second
/// and sixty of 1/60 give the same state and the same events in the same order.
#[derive(Debug, Default)]
pub struct Manager {
    // Columns, indexed by slot.
    pub(super) countdown: Countdown,
    pub(crate) instances: Vec<Instance>,
    /// Reaches only as far as the last slot that was ever placed.
    pub(crate) placements: Vec<Placement>,
    /// Reaches only as far as the last slot that ever had nodes.
    pub(super) troupes: Vec<Option<Box<Troupe>>>,
    pub(super) listeners: Listeners,
    pub(super) extras: HashMap<usize, Extras>,

    pub(super) free: Vec<u32>,
    pub(super) last_generation: u32,
    pub(crate) bindings: Bindings,
    pub(super) groups: Groups,
    pub(super) content_scale: Option<f32>,

    pub(super) now: i64,
    pub(super) step: Step,
    /// Instances whose first markers have yet to fire.
    pub(super) entering: Vec<InstanceId>,
    pub(super) despawning: Vec<InstanceId>,
    /// Events of commands given between steps. The next step reports them.
    pub(super) pending: Vec<Event>,
    pub(super) log: EventLog,
    pub(super) changes: Vec<Change>,
    pub(super) node_changes: Vec<NodeChange>,
}

/// Makes room for `len` items. Growing by a sixteenth keeps the memory per instance near its floor.
pub(super) fn make_room<T>(column: &mut Vec<T>, len: usize) {
    if len > column.capacity() {
        column.reserve_exact(len.max(column.capacity() + column.capacity() / 16 + 16) - column.len());
    }
}

impl Manager {
    /// A manager with no instances.
    pub fn new() -> Self {
        Self::default()
    }

    /// The number of live instances.
    pub fn len(&self) -> usize {
        self.instances.len() - self.free.len()
    }

    /// Whether there are no live instances.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// The ids of all live instances, in no particular order.
    pub fn ids(&self) -> impl Iterator<Item = InstanceId> {
        let ids = self.instances.iter().enumerate().map(|(slot, instance)| InstanceId::new(slot, instance.generation));
        ids.filter(|id| id.generation() != 0)
    }

    /// Makes an instance of the latest version of `animation`, stopped on the first frame of its
    /// default action.
    ///
    /// # Errors
    /// If the manager is at one of its [limits].
    pub fn spawn(&mut self, animation: &Animation) -> Result<InstanceId> {
        if self.len() >= limits::INSTANCES {
            return Err(Error::invalid(format_args!("a manager holds at most {} instances", limits::INSTANCES)));
        }
        let animation = animation.latest();
        let binding = self.bindings.acquire(animation)?;
        self.last_generation = self.last_generation.checked_add(1).unwrap_or(1);
        let slot = self.free.pop().map_or(self.instances.len(), |slot| slot as usize);
        self.occupy(slot, Instance { generation: self.last_generation, binding, ..Instance::default() });
        self.edit(slot, |edit| edit.cue(Order::usual(edit.animation, 0)));
        Ok(InstanceId::new(slot, self.last_generation))
    }

    /// Puts a held instance into a slot that is not in the free list.
    pub(super) fn occupy(&mut self, slot: usize, mut instance: Instance) {
        if slot >= self.instances.len() {
            make_room(&mut self.instances, slot + 1);
            self.instances.resize(slot + 1, Instance::default());
            self.countdown.cover(slot);
        }
        instance.flags.insert(Flags::UNREPORTED);
        self.instances[slot] = instance;
        self.cast(slot);
    }

    /// Removes an instance at once. It reports nothing more, and its id goes stale.
    ///
    /// # Errors
    /// If the id is stale already.
    pub fn despawn(&mut self, id: InstanceId) -> Result<()> {
        let slot = self.slot(id)?;
        self.catch_up(slot);
        self.vacate(slot);
        Ok(())
    }

    pub(super) fn vacate(&mut self, slot: usize) {
        let instance = std::mem::take(&mut self.instances[slot]);
        if instance.flags.contains(Flags::HAS_EXTRAS) {
            self.extras.remove(&slot);
        }
        self.troupes.get_mut(slot).map(Option::take);
        self.bindings.release(instance.binding);
        self.listeners.set(slot, false);
        self.free.push(slot as u32);
    }

    /// Whether `id` names a live instance.
    #[inline]
    pub fn contains(&self, id: InstanceId) -> bool {
        id.generation() != 0 && self.instances.get(id.index()).is_some_and(|live| live.generation == id.generation())
    }

    #[inline]
    pub(crate) fn slot(&self, id: InstanceId) -> Result<usize> {
        if self.contains(id) { Ok(id.index()) } else { Err(stale(id)) }
    }

    /// The version of its animation that an instance is playing.
    ///
    /// # Errors
    /// If the id is stale.
    pub fn animation(&self, id: InstanceId) -> Result<&Animation> {
        Ok(&self.bindings.get(self.instances[self.slot(id)?].binding).animation)
    }

    /// The instances whose picture the last step changed, counting spawns and commands before it.
    pub fn changes(&self) -> &[Change] {
        &self.changes
    }

    /// The events of the last step: by time, then by the age of their instance.
    pub fn events(&self) -> &[Event] {
        &self.log.events
    }

    /// The action that an event of the last step belongs to, even if its instance is gone.
    pub fn action_of(&self, event: &Event) -> Option<&Action> {
        self.bindings
            .find(event.binding)?
            .animation
            .actions_of(event.timeline.into())?
            .actions()
            .get(usize::from(event.action))
    }

    /// The marker that an event of the last step stands for, if it is a marker event.
    pub fn marker_of(&self, event: &Event) -> Option<&Marker> {
        self.action_of(event)?.frames().get(usize::from(event.frame))?.markers().get(event.marker_index()?)
    }
}

#[cold]
fn stale(id: InstanceId) -> Error {
    Error::new(
        ErrorKind::StaleId,
        format_args!("instance {:#x} is stale: it was despawned, or never spawned here", id.0),
    )
}
