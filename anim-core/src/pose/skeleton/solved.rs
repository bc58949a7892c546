//! Every node of a skeleton, for a host that asks about them. Drawing does not need this.

use super::walk::{Solver, Visit};
use crate::pose::world::{WorldNode, at};
use crate::{Affine, Color, Display, NodePose, Pose};

#[derive(Debug)]
pub(crate) struct Solved {
    pub nodes: Vec<NodePose>,
    pub placed: Vec<WorldNode>,
}

impl Solved {
    pub fn new(pose: &Pose) -> Self {
        let rig = pose.rig();
        let count = rig.nodes().len();
        let mut nodes = vec![NodePose { visible: false, ..NodePose::PLAIN }; count];
        let mut placed = vec![at(Affine::IDENTITY, false); count];
        Solver::default().walk(pose, Affine::IDENTITY, Color::WHITE, true, |visit| match visit {
            Visit::Run(_) => {}
            Visit::Slot(slot) => {
                let (color, z, blend, image, visible) = (slot.own_color, slot.z, slot.blend, slot.image, slot.visible);
                nodes[slot.node] = NodePose { color, z, blend, image, visible, ..NodePose::PLAIN };
                placed[slot.node] = at(slot.transform.into(), visible);
            }
            Visit::Other { node, values, place } => {
                nodes[node] = values;
                placed[node] = at(place.transform.into(), place.visible);
            }
        });
        for node in pose.added_nodes() {
            let given =
                pose.overridden.as_ref().and_then(|overridden| overridden.get(node)).cloned().unwrap_or_default();
            let image = if let Some(Display::Own(image)) = given.display { image } else { NodePose::NO_IMAGE };
            nodes[node] = NodePose { image, ..given.over(&NodePose::PLAIN) };
            let parent = placed[usize::from(rig.nodes()[node].parent.unwrap_or(0))];
            placed[node] = at(parent.place.transform * nodes[node].transform(), parent.visible && nodes[node].visible);
        }
        Self { nodes, placed }
    }
}
