//! The order in which a node draws its members.

use crate::asset::Rig;
use crate::{NodePose, NodeRole};

/// Sorts [`Rig::members`] by z. Among equals, the node with the later `arrival` goes last.
pub(super) fn sort_members(rig: &Rig, values: &[NodePose], members: &mut [u16], arrival: &dyn Fn(usize) -> u16) {
    for (link, container) in rig.links.iter().zip(rig.nodes()).filter(|(link, _)| link.members.len() > 1) {
        members[link.members.start.into()..link.members.end.into()].sort_unstable_by_key(|&member| {
            let member = usize::from(member);
            let is_last = container.role == NodeRole::Skeleton && rig.nodes()[member].role == NodeRole::Bone;
            (is_last, values[member].z, arrival(member), rig.links[member].rank)
        });
    }
}
