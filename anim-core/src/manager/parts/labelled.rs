//! An instance's overrides with labels in place of indices: how they cross a reload, and what a snapshot stores.

use super::labels::{AnimationLabels, Label};
use super::overrides::Overrides;
use crate::{Animation, Display, Name, NodeOverride, limits};

#[derive(Debug, Default)]
pub(crate) struct LabelledOverrides {
    /// Each node, its override, and the image if that shows one of the animation's own.
    pub nodes: Vec<(Label, NodeOverride, Option<Label>)>,
    pub added: Vec<Option<Name>>,
    pub parents: Vec<(Label, Label)>,
    pub skin: Option<Animation>,
}

impl LabelledOverrides {
    pub fn new(overrides: &Overrides, labels: &AnimationLabels) -> Self {
        let label = |node: &u16| labels.nodes.label((*node).into());
        let image = |given: &NodeOverride| match given.display {
            Some(Display::Own(image)) => Some(labels.images.label(image as usize)),
            _ => None,
        };
        Self {
            nodes: overrides.nodes.iter().map(|(node, given)| (label(node), given.clone(), image(given))).collect(),
            added: overrides.added.clone(),
            parents: overrides.parents.iter().map(|(node, parent)| (label(node), label(parent))).collect(),
            skin: overrides.skin.clone(),
        }
    }

    /// Leaves out what refers to a node or an image that `animation` lacks. `labels` are its own.
    pub fn resolve(self, animation: &Animation, labels: &AnimationLabels) -> Overrides {
        let room = animation.rig().map_or(0, |rig| limits::ADDED_NODES.min(limits::NODES - rig.nodes().len()));
        let added: Vec<_> = self.added.into_iter().take(room).collect();
        let count = animation.node_count() + added.len();
        let find = |label: &Label| labels.nodes.find(label).filter(|&node| node < count).map(|node| node as u16);
        let resolve = |(node, mut given, image): (Label, NodeOverride, Option<Label>)| {
            if let Some(image) = image {
                let found = labels.images.find(&image).filter(|_| matches!(image, Label::Named(..)));
                given.display = found.map(|image| Display::Own(image as u32));
            }
            Some((find(&node)?, given))
        };
        let parents = self.parents.iter().filter_map(|(node, parent)| find(node).zip(find(parent)));
        Overrides {
            nodes: self.nodes.into_iter().filter_map(resolve).collect(),
            parents: parents.filter(|&(node, _)| node != 0 && animation.rig().is_some()).collect(),
            added,
            skin: self.skin,
        }
    }
}
