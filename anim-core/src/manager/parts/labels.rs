//! Nodes and images by name, so that overrides find them again in another version of their animation.

use foldhash::HashMap;
use serde::{Deserialize, Serialize};

use crate::{Animation, Name};

/// Snapshots of version 2 store this.
#[derive(Debug, Clone, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(crate) enum Label {
    Root,
    /// The name, and how many before it have that name too.
    Named(String, u32),
    /// A node that the host has added, by its index among those.
    Added(u16),
}

/// The labels of one list.
#[derive(Debug)]
pub(crate) struct Labels {
    labels: Vec<Label>,
    indices: HashMap<Label, usize>,
}

impl Labels {
    fn new<'a>(root: Option<Label>, names: impl Iterator<Item = &'a Name>) -> Self {
        let mut counts = HashMap::<&str, u32>::default();
        let label = |name: &'a Name| {
            let count = counts.entry(name.as_str()).or_default();
            *count += 1;
            Label::Named(name.as_str().into(), *count - 1)
        };
        let labels: Vec<Label> = root.into_iter().chain(names.map(label)).collect();
        Self { indices: labels.iter().cloned().zip(0..).collect(), labels }
    }

    /// An index past the end is that of an added node.
    pub fn label(&self, index: usize) -> Label {
        self.labels.get(index).cloned().unwrap_or_else(|| Label::Added((index - self.labels.len()) as u16))
    }

    pub fn find(&self, label: &Label) -> Option<usize> {
        match label {
            Label::Added(index) => Some(self.labels.len() + usize::from(*index)),
            _ => self.indices.get(label).copied(),
        }
    }
}

/// The labels of what overrides refer to by index.
#[derive(Debug)]
pub(crate) struct AnimationLabels {
    /// For a frame animation, its named parts and its sprites.
    pub nodes: Labels,
    pub images: Labels,
}

/// Works them out once for each animation.
#[derive(Debug, Default)]
pub(crate) struct LabelCache(HashMap<usize, (Animation, AnimationLabels)>);

impl LabelCache {
    pub fn of(&mut self, animation: &Animation) -> &AnimationLabels {
        let make = || match animation.rig() {
            Some(rig) => AnimationLabels {
                nodes: Labels::new(Some(Label::Root), rig.nodes()[1..].iter().map(|node| &node.name)),
                images: Labels::new(None, rig.images().iter().map(|image| &image.name)),
            },
            None => AnimationLabels {
                nodes: Labels::new(None, animation.part_names().iter()),
                images: Labels::new(None, animation.sprites().iter().map(|sprite| &sprite.name)),
            },
        };
        // Holding the animation keeps its address from being used again.
        &self.0.entry(animation.address()).or_insert_with(|| (animation.clone(), make())).1
    }
}
