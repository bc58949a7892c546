//! What a host can ask of an instance that has nodes.

use super::event::{Event, NodeChange};
use super::instance::{Flags, InstanceId, Phase};
use super::manager::{Manager, make_room};
use super::nesting::{Nest, Start};
use super::order::Play;
use super::troupe::Troupe;
use crate::{Error, NodePose, Result};

impl Manager {
    /// The present values of an instance's nodes, in the order of [`Rig::nodes`](crate::Rig::nodes); none
    /// for a clip. Inside a handler, only the handled instance's are at the event's time.
    ///
    /// # Errors
    /// If the id is stale.
    pub fn nodes(&self, id: InstanceId) -> Result<&[NodePose]> {
        Ok(self.troupe(self.slot(id)?).map_or(&[], |troupe| troupe.pose.nodes()))
    }

    /// The nodes whose values the last step changed, counting spawns and commands before it. Those of one
    /// instance stand together.
    pub fn node_changes(&self) -> &[NodeChange] {
        &self.node_changes
    }

    /// The node that an event of the last step comes from: a marker's own, or the root of a nested timeline.
    pub fn node_of(&self, event: &Event) -> Option<u16> {
        let rig = self.bindings.find(event.binding)?.animation.rig()?;
        let root = rig.timelines.get(usize::from(event.timeline))?.node;
        self.marker_of(event)
            .and_then(|marker| marker.node)
            .map(|node| root + node)
            .or(event.is_nested().then_some(root))
    }

    /// Has a scene sampled between its frames, for slow motion and fast screens. Events stay on whole frames.
    ///
    /// # Errors
    /// If the id is stale.
    pub fn set_smooth(&mut self, id: InstanceId, smooth: bool) -> Result<()> {
        let slot = self.ready(id)?;
        if let Some(Some(troupe)) = self.troupes.get_mut(slot) {
            troupe.smooth = smooth;
            self.edit(slot, |_| {});
        }
        Ok(())
    }

    /// Plays an action of the tree that `node` stands for, until a key of the outer one says otherwise.
    /// Its last frame stays, whatever the ending.
    ///
    /// # Errors
    /// If the id is stale, `node` nests nothing, or the action or range does not exist.
    pub fn play_nested<'a>(&mut self, id: InstanceId, node: u16, play: impl Into<Play<'a>>) -> Result<()> {
        let slot = self.ready(id)?;
        let animation = &self.bindings.get(self.instances[slot].binding).animation;
        let rig = animation.require_rig()?;
        let nests_nothing = || Error::invalid(format_args!("node {node} nests no timeline")).in_file(animation.path());
        let timeline = rig.timeline_at(node).ok_or_else(nests_nothing)?;
        let mut order = play.into().resolve(rig.clock(timeline))?;
        order.mode.ending = crate::Ending::Hold;
        if let Some(troupe) = &mut self.troupes[slot] {
            let mut nest = Nest { rig, clocks: &mut troupe.clocks, group: self.groups.get(self.instances[slot].group) };
            nest.play(timeline, order, 0, Start { at: self.now, phase: Phase::Playing, announces: true });
        }
        self.edit(slot, |_| {});
        Ok(())
    }

    #[inline]
    pub(crate) fn troupe(&self, slot: usize) -> Option<&Troupe> {
        self.troupes.get(slot)?.as_deref()
    }

    /// Gives the instance in `slot` a fresh troupe, if its animation has nodes.
    pub(super) fn cast(&mut self, slot: usize) {
        let instance = &self.instances[slot];
        let troupe = Troupe::new(&self.bindings.get(instance.binding).animation, instance);
        if troupe.is_some() && slot >= self.troupes.len() {
            make_room(&mut self.troupes, slot + 1);
            self.troupes.resize(slot + 1, None);
        }
        if let Some(place) = self.troupes.get_mut(slot) {
            *place = troupe;
        }
    }

    /// Brings an instance's nodes to the manager's clock, and says whether they move between frames.
    #[inline]
    pub(super) fn show_nodes(&mut self, slot: usize) -> bool {
        let Some(Some(troupe)) = self.troupes.get_mut(slot) else { return false };
        let instance = &self.instances[slot];
        troupe.show(instance, &self.bindings.get(instance.binding).animation, self.now, self.groups.get(instance.group))
    }

    /// Lists an instance's changed nodes, and has the instance itself listed if there are any.
    #[inline]
    pub(super) fn report_nodes(&mut self, slot: usize) {
        let Some(Some(troupe)) = self.troupes.get_mut(slot) else { return };
        let (instance, listed) = (InstanceId::new(slot, self.instances[slot].generation), self.node_changes.len());
        for (changed, node) in troupe.pose.values.changed.iter_mut().zip(0..).filter(|(changed, _)| !changed.is_empty())
        {
            self.node_changes.push(NodeChange { instance, node, properties: std::mem::take(changed) });
        }
        if self.node_changes.len() > listed {
            self.instances[slot].flags.insert(Flags::UNREPORTED);
        }
    }

    /// When the next frame of an instance, or of anything nested in it, ends.
    #[inline]
    pub(super) fn next_due(&self, slot: usize) -> Option<i64> {
        let own = Some(&self.instances[slot]).filter(|instance| instance.is_running()).map(|instance| instance.due);
        match self.troupe(slot) {
            None => own,
            Some(troupe) => troupe.next_due().into_iter().chain(own).min(),
        }
    }
}
