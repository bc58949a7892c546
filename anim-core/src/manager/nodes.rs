//! What a host can ask of an instance that has nodes.

use super::composition::Manager;
use super::parts::event::{Event, NodeChange};
use super::parts::instances::InstanceId;
use super::parts::placements::not_finite;
use crate::clock::Play;
use crate::player::ArmatureQuirks;
use crate::{Error, NodePose, ParentJoint, Result, TrackData, Vec2};

impl Manager {
    /// The present values of an instance's nodes, in the order of [`Rig::nodes`](crate::Rig::nodes) and then any added ones;
    /// none for a clip. Inside a handler, only the handled instance's are at the event's time.
    ///
    /// # Errors
    /// If the id is stale.
    pub fn nodes(&self, id: InstanceId) -> Result<&[NodePose]> {
        Ok(self.instances.tree(self.instances.slot(id)?).map_or(&[], |tree| tree.pose.nodes()))
    }

    /// As [`Manager::nodes`], as the keys alone have them: without overrides, mixing and added nodes. None for a skeleton.
    ///
    /// # Errors
    /// If the id is stale.
    pub fn keyed_nodes(&self, id: InstanceId) -> Result<&[NodePose]> {
        Ok(self.instances.tree(self.instances.slot(id)?).map_or(&[], |tree| &tree.pose.values.nodes))
    }

    /// The track of one of an armature's own bones, and the index of the key that it has last come to. None for any other node,
    /// and if the movement has no key for it.
    ///
    /// # Errors
    /// If the id is stale.
    pub fn bone_key(&self, id: InstanceId, node: u16) -> Result<Option<(&TrackData, usize)>> {
        let slot = self.instances.slot(id)?;
        let animation = self.animation_at(slot);
        let find = || {
            let rig = animation.rig()?;
            let bone = rig.bone_nodes().binary_search(&node).ok()?;
            let motion = animation.action_at(self.instances[slot].clock.action).motion;
            let tracks = &rig.armature()?.movements.get(usize::from(motion))?.tracks;
            let track = &tracks[tracks.binary_search_by_key(&bone, |track| track.bone).ok()?];
            let frame = self.instances.tree(slot)?.pose.track_frame(track.pacing)? as i32;
            let index = track.keys.partition_point(|key| key.frame <= frame).saturating_sub(1);
            (!track.keys.is_empty()).then_some((track, index))
        };
        Ok(find())
    }

    /// Has an armature's bones go on from a bone of another, as cocos2d-x nests them; none frees it. Snapshots do not keep
    /// this. [`Manager::attach`] is the plain way to hang one instance on another.
    ///
    /// # Errors
    /// If the id is stale, or a number is not finite.
    pub fn set_parent_joint(&mut self, id: InstanceId, joint: Option<ParentJoint>) -> Result<()> {
        let slot = self.instances.slot(id)?;
        let is_finite = |ParentJoint { place, own }: ParentJoint| {
            place.transform.is_finite()
                && own.is_finite()
                && [place.origin, place.scale, place.angles].into_iter().all(Vec2::is_finite)
        };
        if !joint.is_none_or(is_finite) {
            return Err(not_finite("a parent joint"));
        }
        if let Some(tree) = self.instances.tree_mut(slot) {
            tree.pose.world.set_parent_joint(joint);
        }
        Ok(())
    }

    /// The nodes whose values the last step changed, counting spawns and commands before it. Those of one
    /// instance stand together. A skeleton's are not listed, since they are worked out only when asked for.
    pub fn node_changes(&self) -> &[NodeChange] {
        self.reports.node_changes()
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
        if let Some(tree) = self.instances.tree_mut(slot) {
            tree.smooth = smooth;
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
        let mut order = play.into().resolve(rig.nested_actions(timeline))?;
        order.mode.ending = crate::Ending::Hold;
        if let (instance, Some(tree)) = self.instances.with_tree_mut(slot) {
            tree.play_nested(rig, timeline, order, self.scheduler.now(), self.groups.get(instance.clock.group));
        }
        self.edit(slot, |_| {});
        Ok(())
    }

    /// Sets an armature's quirks. Snapshots do not keep them, and a clip has none.
    ///
    /// # Errors
    /// If the id is stale.
    pub fn set_armature_quirks(&mut self, id: InstanceId, quirks: ArmatureQuirks) -> Result<()> {
        let slot = self.instances.slot(id)?;
        if let Some(tree) = self.instances.tree_mut(slot) {
            tree.set_quirks(quirks);
        }
        Ok(())
    }

    /// Brings an instance's nodes to the manager's time, and says whether they move between frames.
    pub(super) fn show_nodes(&mut self, slot: usize) -> bool {
        let (instance, Some(tree)) = self.instances.with_tree_mut(slot) else { return false };
        let animation = &self.bindings.get(instance.binding).animation;
        tree.show(&instance.clock, animation, self.scheduler.now(), self.groups.get(instance.clock.group))
    }

    /// Lists an instance's changed nodes, and says whether there are any.
    pub(super) fn report_nodes(&mut self, slot: usize) -> bool {
        let instance = self.instances.id_at(slot);
        let Some(tree) = self.instances.tree_mut(slot) else { return false };
        let listed = self.reports.node_changes().len();
        for (changed, node) in tree.pose.unreported().iter_mut().zip(0..).filter(|(changed, _)| !changed.is_empty()) {
            self.reports.push_node_change(NodeChange { instance, node, properties: std::mem::take(changed) });
        }
        self.reports.node_changes().len() > listed
    }
}
