//! Lays the host's overrides over the keyed values.

use std::sync::Arc;

use super::node_override::{Display, NodeOverride};
use super::order::sort_members;
use crate::asset::Rig;
use crate::{NodePose, NodeRole, Properties};

/// The values of a pose that has overrides. Other poses have none of this.
#[derive(Debug, Clone)]
pub(crate) struct Overridden {
    /// In place of the animation's, once the host has given it nodes, parents or images.
    pub rig: Option<Arc<Rig>>,
    /// For each node. A picture from elsewhere is by now one of `rig`'s own.
    overrides: Vec<Option<Box<NodeOverride>>>,
    pub nodes: Vec<NodePose>,
    pub changed: Vec<Properties>,
    /// [`Rig::members`], with each node's in drawing order.
    pub members: Vec<u16>,
}

impl Overridden {
    /// With no override yet. `own` is the animation's rig.
    pub fn new(own: &Rig, reshaped: Option<Rig>) -> Self {
        let rig = reshaped.as_ref().unwrap_or(own);
        let count = rig.nodes().len();
        Self {
            overrides: vec![None; count],
            nodes: vec![NodePose::PLAIN; count],
            changed: vec![Properties::all(); count],
            members: rig.members.clone(),
            rig: reshaped.map(Arc::new),
        }
    }

    pub fn get(&self, node: usize) -> Option<&NodeOverride> {
        self.overrides[node].as_deref()
    }

    pub fn is_empty(&self) -> bool {
        self.rig.is_none() && self.overrides.iter().all(Option::is_none)
    }

    pub fn set(&mut self, node: usize, new: NodeOverride) {
        **self.overrides[node].get_or_insert_default() = new;
    }

    /// Fills its buffers from `keyed`. `arrival` tells when a key last changed a node's z.
    pub fn apply(&mut self, own: &Rig, keyed: &[NodePose], arrival: impl Fn(usize) -> u16) {
        let rig = self.rig.as_deref().unwrap_or(own);
        for (index, node) in rig.nodes().iter().enumerate() {
            let mut values = *keyed.get(index).unwrap_or(&node.rest);
            let bone = node.parent.filter(|_| node.role == NodeRole::Armature);
            if bone.and_then(|bone| self.get(bone.into())).is_some_and(|bone| bone.display.is_some()) {
                values.visible = false;
            }
            if let Some(given) = self.get(index) {
                values = given.over(&values);
                values.image = match given.display {
                    None => values.image,
                    Some(Display::Own(image)) => image,
                    Some(_) => NodePose::NO_IMAGE,
                };
            }
            self.changed[index] |= values.differences(&self.nodes[index]);
            self.nodes[index] = values;
        }
        let overrides = &self.overrides;
        let comes_last =
            |node: usize| node >= keyed.len() || overrides[node].as_ref().is_some_and(|given| given.z.is_some());
        sort_members(rig, &self.nodes, &mut self.members, &|node| {
            if comes_last(node) { u16::MAX } else { arrival(node) }
        });
    }
}
