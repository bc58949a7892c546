//! Changing what one instance's nodes show: overrides, skins, and nodes of the host's own.

use std::collections::btree_map::{BTreeMap, Entry};

use super::composition::Manager;
use super::parts::instances::InstanceId;
use super::parts::overrides::Overrides;
use super::parts::placements::not_finite;
use super::parts::staging::stage;
use crate::pose::Overridden;
use crate::{Animation, Display, Error, Name, NodeOverride, Result, limits};

impl Manager {
    /// As [`Animation::node_index`], with the nodes that have been added to an instance.
    ///
    /// # Errors
    /// If the id is stale, or there is no such node.
    pub fn find_node(&self, id: InstanceId, name: impl AsRef<[u8]>) -> Result<u16> {
        let slot = self.instances.slot(id)?;
        match self.instances.tree(slot) {
            Some(tree) => tree.pose.rig().node_index(name),
            None => self.animation_at(slot).node_index(name),
        }
    }

    /// What has been set on a node.
    ///
    /// # Errors
    /// If the id is stale, or there is no such node.
    pub fn node_override(&self, id: InstanceId, node: u16) -> Result<&NodeOverride> {
        static NONE: NodeOverride = NodeOverride::NONE;
        let slot = self.slot_with_node(id, node)?;
        Ok(self.customisations.get(slot).and_then(|custom| custom.overrides.nodes.get(&node)).unwrap_or(&NONE))
    }

    /// Sets all the changes to one node, or named part, of one instance. They last through plays, snapshots and
    /// reloads; the default takes them away.
    ///
    /// # Errors
    /// If the id is stale, there is no such node or picture, or a number is not finite.
    pub fn set_override(&mut self, id: InstanceId, node: u16, mut given: NodeOverride) -> Result<()> {
        self.ready(id)?;
        let slot = self.slot_with_node(id, node)?;
        if let Some(Display::From(source, _)) = &mut given.display {
            *source = source.latest();
        }
        check(&given, self.animation_at(slot))?;
        let before = self.node_override(id, node)?;
        let keeps_pictures = given.display == before.display || given.source().or(before.source()).is_none();
        if keeps_pictures && given != NodeOverride::NONE && self.set_in_stage(slot, node, &given) {
            self.customisations.change(slot, |custom| custom.overrides.nodes.insert(node, given));
            self.edit(slot, |_| {});
            return Ok(());
        }
        self.change_overrides(slot, |overrides| {
            overrides.nodes.insert(node, given);
            overrides.nodes.retain(|_, given| *given != NodeOverride::NONE);
        })
    }

    /// Changes an override without making the stage anew, and says whether there is a stage.
    fn set_in_stage(&mut self, slot: usize, node: u16, given: &NodeOverride) -> bool {
        let Some(stage) = self.instances.tree_mut(slot).and_then(|tree| tree.pose.overridden.as_mut()) else {
            return false;
        };
        let resolved = || stage.get(node.into())?.display.clone();
        let display = if given.source().is_some() { resolved() } else { given.display.clone() };
        stage.set(node.into(), NodeOverride { display, ..*given });
        true
    }

    /// Shows, in place of each of an instance's images, the picture of that name in `skin`: see [`Display::From`].
    /// Images that it lacks stay as they are. None takes the skin off.
    ///
    /// # Errors
    /// If the id is stale.
    pub fn set_skin(&mut self, id: InstanceId, skin: Option<&Animation>) -> Result<()> {
        let slot = self.ready(id)?;
        self.change_overrides(slot, |overrides| overrides.skin = skin.map(Animation::latest))
    }

    /// Gives an instance one more node: in an armature a bone, else a sprite. No key moves it, and it shows nothing until it
    /// gets an override.
    ///
    /// # Errors
    /// If the id is stale, the instance has no tree or no such parent, or it is at one of the [limits].
    pub fn add_node(&mut self, id: InstanceId, name: impl Into<Name>, parent: u16) -> Result<u16> {
        let slot = self.ready(id)?;
        let own = self.animation_at(slot).require_rig()?.nodes().len();
        self.slot_with_node(id, parent)?;
        let added = self.customisations.get(slot).map_or(&[][..], |custom| &custom.overrides.added);
        let index = added.iter().position(Option::is_none).unwrap_or(added.len());
        if index >= limits::ADDED_NODES.min(limits::NODES - own) {
            return Err(Error::invalid(format_args!("this instance takes at most {index} added nodes")));
        }
        let node = (own + index) as u16;
        self.change_overrides(slot, |overrides| {
            overrides.added.resize(overrides.added.len().max(index + 1), None);
            overrides.added[index] = Some(name.into());
            overrides.parents.insert(node, parent);
        })?;
        Ok(node)
    }

    /// Takes an added node away. Its children go to its parent, and what is attached to it is [detached](Manager::detach).
    ///
    /// # Errors
    /// If the id is stale, or the node is not one that was added.
    pub fn remove_node(&mut self, id: InstanceId, node: u16) -> Result<()> {
        self.ready(id)?;
        let slot = self.slot_with_node(id, node)?;
        let is_own = || Error::invalid(format_args!("node {node} is the animation's own; hide it with an override"));
        let index = usize::from(node).checked_sub(self.animation_at(slot).node_count()).ok_or_else(is_own)?;
        self.change_overrides(slot, |overrides| {
            let above = overrides.parents.remove(&node).unwrap_or(0);
            overrides.parents.values_mut().filter(|parent| **parent == node).for_each(|parent| *parent = above);
            overrides.nodes.remove(&node);
            overrides.added[index] = None;
            while overrides.added.pop_if(|name| name.is_none()).is_some() {}
        })?;
        self.detach_guests(slot, |on| on == node);
        Ok(())
    }

    /// Moves a node under another. Its values then count from there.
    ///
    /// # Errors
    /// If the id is stale, the instance has no tree or no such nodes, or the node would lie under itself or too deep.
    pub fn set_parent(&mut self, id: InstanceId, node: u16, parent: u16) -> Result<()> {
        let slot = self.ready(id)?;
        let own = self.animation_at(slot).require_rig()?.nodes().get(usize::from(node)).and_then(|node| node.parent);
        self.slot_with_node(id, node)?;
        self.slot_with_node(id, parent)?;
        self.change_overrides(slot, |overrides| {
            overrides.parents.insert(node, parent);
            if own == Some(parent) {
                overrides.parents.remove(&node);
            }
        })
    }

    /// Takes away an instance's overrides, skin, added nodes and new parents.
    ///
    /// # Errors
    /// If the id is stale.
    pub fn clear_overrides(&mut self, id: InstanceId) -> Result<()> {
        let slot = self.ready(id)?;
        self.change_overrides(slot, |overrides| *overrides = Overrides::default())?;
        let own = self.animation_at(slot).node_count();
        self.detach_guests(slot, |node| usize::from(node) >= own);
        Ok(())
    }

    pub(crate) fn slot_with_node(&self, id: InstanceId, node: u16) -> Result<usize> {
        let slot = self.instances.slot(id)?;
        let is_added = |index: usize| {
            self.customisations
                .get(slot)
                .is_some_and(|custom| matches!(custom.overrides.added.get(index), Some(Some(_))))
        };
        let exists = usize::from(node).checked_sub(self.animation_at(slot).node_count()).is_none_or(is_added);
        exists.then_some(slot).ok_or_else(|| Error::invalid(format_args!("the instance has no node {node}")))
    }

    fn change_overrides(&mut self, slot: usize, change: impl FnOnce(&mut Overrides)) -> Result<()> {
        let mut overrides = self.customisations.overrides(slot);
        change(&mut overrides);
        self.install_overrides(slot, overrides)?;
        self.instances[slot].clock.mark_unreported();
        self.edit(slot, |_| {});
        Ok(())
    }

    /// Replaces all of an instance's overrides, or fails and changes nothing. They show after its next edit.
    pub(crate) fn install_overrides(&mut self, slot: usize, overrides: Overrides) -> Result<()> {
        let mut bindings = BTreeMap::new();
        let staged = self.bind_and_stage(slot, &overrides, &mut bindings).map(|stage| {
            if let Some(tree) = self.instances.tree_mut(slot) {
                tree.pose.replace_overridden(stage);
            }
            self.customisations.change(slot, |custom| {
                custom.overrides = overrides;
                std::mem::swap(&mut custom.bindings, &mut bindings);
            });
        });
        // These are now the old ones, or after a failure the new.
        bindings.into_values().for_each(|binding| self.bindings.release(binding));
        staged
    }

    fn bind_and_stage(
        &mut self,
        slot: usize,
        overrides: &Overrides,
        bindings: &mut BTreeMap<usize, u16>,
    ) -> Result<Option<Overridden>> {
        for source in overrides.sources() {
            if let Entry::Vacant(unbound) = bindings.entry(source.address()) {
                unbound.insert(self.bindings.acquire(source)?);
            }
        }
        let rig = self.animation_at(slot).rig().filter(|_| !overrides.is_empty());
        rig.map(|rig| stage(rig, overrides, bindings)).transpose()
    }
}

fn check(given: &NodeOverride, animation: &Animation) -> Result<()> {
    let own = animation.rig().map_or(animation.sprites().len(), |rig| rig.images().len());
    match &given.display {
        _ if !given.is_finite() => Err(not_finite("an override")),
        Some(Display::From(source, name)) => source.require_picture(name).map(drop),
        &Some(Display::Own(image)) if image as usize >= own => {
            Err(Error::invalid(format_args!("there is no image {image}, only {own}")).in_file(animation.path()))
        }
        _ => Ok(()),
    }
}
