//! What the host has changed on each instance. Few have any, so it is kept apart from them.

use std::collections::{BTreeMap, BTreeSet};

use super::instances::InstanceId;
use super::storage::make_room;
use crate::{Animation, Display, Name, NodeOverride};

/// The changes to one instance's own nodes.
#[derive(Debug, Clone, Default)]
pub(crate) struct Overrides {
    pub nodes: BTreeMap<u16, NodeOverride>,
    /// These follow the animation's nodes. One that has been removed keeps its number for the next.
    pub added: Vec<Option<Name>>,
    /// For each added node, and each that has been moved.
    pub parents: BTreeMap<u16, u16>,
    pub skin: Option<Animation>,
}

impl Overrides {
    pub fn is_empty(&self) -> bool {
        self.nodes.is_empty() && self.added.is_empty() && self.parents.is_empty() && self.skin.is_none()
    }

    /// The animations that its pictures come from.
    pub fn sources(&self) -> impl Iterator<Item = &Animation> {
        self.nodes.values().filter_map(|given| Some(given.source()?.0)).chain(&self.skin)
    }

    pub fn take_latest_sources(&mut self) {
        self.skin = self.skin.as_ref().map(Animation::latest);
        for given in self.nodes.values_mut() {
            if let Some(Display::From(source, _)) = &mut given.display {
                *source = source.latest();
            }
        }
    }
}

#[derive(Debug, Default)]
pub(crate) struct Customised {
    pub overrides: Overrides,
    /// The binding of each source of `overrides`, by its address. Each counts as one instance of that.
    pub bindings: BTreeMap<usize, u16>,
    /// The instance and the node that it is attached to.
    pub host: Option<(InstanceId, u16)>,
    /// What is attached to each of its nodes, oldest first.
    pub guests: BTreeSet<(u16, InstanceId)>,
}

impl Customised {
    pub fn guests_on(&self, node: u16) -> impl Iterator<Item = InstanceId> {
        self.guests.range((node, InstanceId(0))..=(node, InstanceId(u64::MAX))).map(|&(_, guest)| guest)
    }

    pub fn binding_of(&self, source: &Animation) -> u16 {
        self.bindings[&source.address()]
    }
}

/// By slot. It reaches only as far as the last that ever had any.
#[derive(Debug, Default)]
pub(crate) struct Customisations(Vec<Option<Box<Customised>>>);

impl Customisations {
    #[inline]
    pub fn get(&self, slot: usize) -> Option<&Customised> {
        self.0.get(slot)?.as_deref()
    }

    /// A copy to change.
    pub fn overrides(&self, slot: usize) -> Overrides {
        self.get(slot).map(|custom| custom.overrides.clone()).unwrap_or_default()
    }

    pub fn host(&self, slot: usize) -> Option<(InstanceId, u16)> {
        self.get(slot)?.host
    }

    /// Each node of an instance with what is attached to it.
    pub fn guests(&self, slot: usize) -> impl Iterator<Item = (u16, InstanceId)> {
        self.get(slot).into_iter().flat_map(|custom| custom.guests.iter().copied())
    }

    /// Keeps nothing for a slot that is left with nothing.
    pub fn change<T>(&mut self, slot: usize, change: impl FnOnce(&mut Customised) -> T) -> T {
        if slot >= self.0.len() {
            make_room(&mut self.0, slot + 1);
            self.0.resize_with(slot + 1, || None);
        }
        let result = change(self.0[slot].get_or_insert_default());
        self.0[slot].take_if(|custom| custom.overrides.is_empty() && custom.host.is_none() && custom.guests.is_empty());
        result
    }

    pub fn set_host(&mut self, guest: InstanceId, host: Option<(InstanceId, u16)>) {
        if let Some((old, node)) = self.change(guest.index(), |custom| std::mem::replace(&mut custom.host, host)) {
            self.change(old.index(), |custom| custom.guests.remove(&(node, guest)));
        }
        if let Some((new, node)) = host {
            self.change(new.index(), |custom| custom.guests.insert((node, guest)));
        }
    }
}
