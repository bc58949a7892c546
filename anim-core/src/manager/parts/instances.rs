//! The instances of a manager, by slot.

use std::ops::{Index, IndexMut};

use foldhash::HashMap;
use prefetch_index::prefetch_index;

use super::storage::make_room;
use crate::clock::{Clock, Playlist};
use crate::player::TreePlayer;
use crate::{Error, ErrorKind, Result};

/// Names an instance within its manager. It goes stale when the instance is despawned.
///
/// The low 32 bits are its [index](InstanceId::index). 0 is never issued.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[repr(transparent)]
pub struct InstanceId(pub u64);

impl InstanceId {
    #[inline]
    pub(crate) fn new(slot: usize, generation: u32) -> Self {
        Self(u64::from(generation) << 32 | slot as u64)
    }

    /// A small number that no other live instance has, for the host's own arrays.
    #[inline]
    pub fn index(self) -> usize {
        self.0 as u32 as usize
    }

    #[inline]
    pub(crate) fn generation(self) -> u32 {
        (self.0 >> 32) as u32
    }
}

/// All that a plain playing clip needs, in 40 bytes.
#[derive(Debug, Clone, Copy, Default)]
#[repr(C)]
pub(crate) struct Instance {
    pub clock: Clock,
    /// The number of its animation among the manager's.
    pub binding: u16,
    /// Counts spawns in the whole manager, so it also orders instances by age. 0 marks a free slot.
    pub generation: u32,
}

const _: () = assert!(size_of::<Instance>() == 40);

impl Instance {
    /// Asks for the one or two cache lines that it lies in.
    pub fn prefetch(&self) {
        prefetch_index(std::slice::from_ref(self), 0);
        prefetch_index(std::slice::from_ref(self), 1);
    }
}

#[derive(Debug, Default)]
pub(crate) struct Instances {
    slots: Vec<Instance>,
    /// Reaches only as far as the last slot that ever had nodes.
    trees: Vec<Option<Box<TreePlayer>>>,
    /// By slot; none is empty.
    playlists: HashMap<usize, Playlist>,
    free: Vec<u32>,
    last_generation: u32,
}

impl Instances {
    /// The number that are live.
    pub fn len(&self) -> usize {
        self.slots.len() - self.free.len()
    }

    /// Free ones too.
    pub fn slots(&self) -> &[Instance] {
        &self.slots
    }

    pub fn slots_mut(&mut self) -> &mut [Instance] {
        &mut self.slots
    }

    pub fn is_live(&self, slot: usize) -> bool {
        self.slots.get(slot).is_some_and(|instance| instance.generation != 0)
    }

    pub fn id_at(&self, slot: usize) -> InstanceId {
        InstanceId::new(slot, self.slots[slot].generation)
    }

    pub fn ids(&self) -> impl Iterator<Item = InstanceId> {
        (0..self.slots.len()).filter(|&slot| self.is_live(slot)).map(|slot| self.id_at(slot))
    }

    #[inline]
    pub fn contains(&self, id: InstanceId) -> bool {
        id.generation() != 0 && self.slots.get(id.index()).is_some_and(|live| live.generation == id.generation())
    }

    #[inline]
    pub fn slot(&self, id: InstanceId) -> Result<usize> {
        if self.contains(id) { Ok(id.index()) } else { Err(stale(id)) }
    }

    /// A new id, whose slot is for [`Instances::occupy`] to fill.
    pub fn issue_id(&mut self) -> InstanceId {
        self.last_generation = self.last_generation.checked_add(1).unwrap_or(1);
        let slot = self.free.pop().map_or(self.slots.len(), |slot| slot as usize);
        InstanceId::new(slot, self.last_generation)
    }

    /// Fills a slot. With an id that was not just issued, call [`Instances::find_free_slots`] afterwards.
    pub fn occupy(&mut self, id: InstanceId, binding: u16, clock: Clock) {
        if id.index() >= self.slots.len() {
            make_room(&mut self.slots, id.index() + 1);
            self.slots.resize(id.index() + 1, Instance::default());
        }
        self.slots[id.index()] = Instance { clock, binding, generation: id.generation() };
        self.last_generation = self.last_generation.max(id.generation());
    }

    pub fn find_free_slots(&mut self) {
        self.free = (0..self.slots.len() as u32).rev().filter(|&slot| !self.is_live(slot as usize)).collect();
    }

    /// Empties a slot, and returns what it held.
    pub fn vacate(&mut self, slot: usize) -> Instance {
        self.take_playlist(slot);
        self.replace_tree(slot, None);
        self.free.push(slot as u32);
        std::mem::take(&mut self.slots[slot])
    }

    pub fn tree(&self, slot: usize) -> Option<&TreePlayer> {
        self.trees.get(slot)?.as_deref()
    }

    pub fn tree_mut(&mut self, slot: usize) -> Option<&mut TreePlayer> {
        self.trees.get_mut(slot)?.as_deref_mut()
    }

    pub fn with_tree_mut(&mut self, slot: usize) -> (&mut Instance, Option<&mut TreePlayer>) {
        (&mut self.slots[slot], self.trees.get_mut(slot).and_then(Option::as_deref_mut))
    }

    pub fn replace_tree(&mut self, slot: usize, tree: Option<Box<TreePlayer>>) -> Option<Box<TreePlayer>> {
        if tree.is_some() && slot >= self.trees.len() {
            make_room(&mut self.trees, slot + 1);
            self.trees.resize(slot + 1, None);
        }
        std::mem::replace(self.trees.get_mut(slot)?, tree)
    }

    /// Call it when the size of the art has changed.
    pub fn forget_world_transforms(&mut self) {
        self.trees.iter_mut().flatten().for_each(|tree| tree.pose.world.forget());
    }

    pub fn playlist(&self, slot: usize) -> Option<&Playlist> {
        self.playlists.get(&slot)
    }

    /// Give it back with [`Instances::put_playlist`].
    pub fn take_playlist(&mut self, slot: usize) -> Playlist {
        // Most managers have none, and need not hash.
        if self.playlists.is_empty() { Playlist::default() } else { self.playlists.remove(&slot).unwrap_or_default() }
    }

    pub fn put_playlist(&mut self, slot: usize, playlist: Playlist) {
        if !playlist.is_empty() {
            self.playlists.insert(slot, playlist);
        }
    }

    /// When the next frame of an instance, or of anything nested in it, ends.
    pub fn next_deadline(&self, slot: usize) -> Option<i64> {
        let own = self.slots[slot].clock.deadline();
        match self.tree(slot) {
            None => own,
            Some(tree) => tree.next_deadline().into_iter().chain(own).min(),
        }
    }

    /// Brings one instance's deadlines nearer by `flicks`.
    pub fn set_back_one(&mut self, slot: usize, flicks: i64) {
        let (instance, tree) = self.with_tree_mut(slot);
        instance.clock.set_back(flicks);
        if let Some(tree) = tree {
            tree.all_clocks().for_each(|clock| clock.set_back(flicks));
        }
    }

    /// Follows the manager's time, which has been set back by `flicks`.
    pub fn set_back(&mut self, flicks: i64) {
        let nested = self.trees.iter_mut().flatten().flat_map(|tree| tree.all_clocks());
        for clock in self.slots.iter_mut().map(|instance| &mut instance.clock).chain(nested) {
            clock.set_back(flicks);
        }
    }
}

impl Index<usize> for Instances {
    type Output = Instance;

    fn index(&self, slot: usize) -> &Instance {
        &self.slots[slot]
    }
}

impl IndexMut<usize> for Instances {
    fn index_mut(&mut self, slot: usize) -> &mut Instance {
        &mut self.slots[slot]
    }
}

#[cold]
fn stale(id: InstanceId) -> Error {
    Error::new(
        ErrorKind::StaleId,
        format_args!("instance {:#x} is stale: it was despawned, or never spawned here", id.0),
    )
}
