//! Works out which node draws which.

use super::rig::{Link, Rig};
use crate::{Error, NodeRole, Result, limits};

/// Fills in the links and members, and hands each bone's blend to its skins.
pub(super) fn link(rig: &mut Rig) -> Result<()> {
    let count = rig.nodes.len();
    let (mut depths, mut containers) = (vec![0; count], vec![0u16; count]);
    for index in rig.order[1..].iter().map(|&node| usize::from(node)) {
        let parent = usize::from(rig.nodes[index].parent.unwrap_or(0));
        let above = rig.nodes[parent].role;
        let blend = rig.nodes[parent].rest.blend;
        depths[index] = depths[parent] + 1;
        let node = &mut rig.nodes[index];
        if depths[index] > limits::NODE_DEPTH {
            return Err(Error::malformed(format_args!(
                "node `{}` lies more than {} deep",
                node.name,
                limits::NODE_DEPTH
            )));
        }
        if above.is_bone() && !node.role.is_bone() {
            node.rest.blend = blend;
        }
        let role = node.role;
        let shared = containers[parent];
        containers[index] = match (above, role) {
            (NodeRole::Joint, NodeRole::Joint) => shared,
            (NodeRole::Bone, NodeRole::Bone) if rig.nodes[usize::from(shared)].role == NodeRole::Skeleton => shared,
            _ => parent as u16,
        };
    }
    // The engine adds a node to its parent after its children, and that order decides between equals.
    let mut ends: Vec<u16> = (0..count as u16).collect();
    let children_first = rig.order.iter().rev().map(|&node| usize::from(node));
    for index in children_first.filter(|&index| rig.nodes[index].role != NodeRole::Joint) {
        let parent = usize::from(rig.nodes[index].parent.unwrap_or(0));
        ends[parent] = ends[parent].max(ends[index]);
    }
    let link = |index: usize| Link {
        container: containers[index],
        members: 0..0,
        rank: u32::from(ends[index]) << 16 | u32::from(!(index as u16)),
    };
    rig.links = (0..count).map(link).collect();
    rig.members = (1..count as u16).collect();
    rig.members.sort_unstable_by_key(|&node| (containers[usize::from(node)], rig.links[usize::from(node)].rank));
    let mut start = 0;
    for run in rig.members.chunk_by(|&one, &other| containers[usize::from(one)] == containers[usize::from(other)]) {
        rig.links[usize::from(containers[usize::from(run[0])])].members = start..start + run.len() as u16;
        start += run.len() as u16;
    }
    Ok(())
}
