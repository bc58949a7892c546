//! Trying a skin on what the viewer shows, and hiding its bones.

use std::path::Path;

use anyhow::Result;
use celfray_anim::{Animation, InstanceId, Manager, Name, NodeOverride};

use super::document::Document;

#[derive(Default)]
pub enum Skin {
    #[default]
    Off,
    /// The next file that is dropped becomes the skin.
    Awaited,
    On(Box<Document>),
}

impl Skin {
    pub fn from_file(file: &Path) -> Self {
        Self::On(Document::on_disk(file).into())
    }

    pub fn pictures(&self) -> Option<&Animation> {
        match self {
            Self::On(document) => document.animations.first(),
            _ => None,
        }
    }

    /// Why it changes nothing on `wearer`.
    pub fn problem(&self, wearer: &Animation) -> Option<String> {
        let Self::On(document) = self else { return None };
        let Some(pictures) = self.pictures() else { return document.error.clone() };
        let images = wearer.rig().into_iter().flat_map(|rig| rig.images()).map(|image| &image.name);
        let mut names = images.chain(wearer.sprites().iter().map(|sprite| &sprite.name));
        let fits = names.any(|name| pictures.sprites().iter().any(|sprite| sprite.name == *name));
        (!fits).then(|| format!("{}: no picture of this skin is named like one on show", document.path))
    }
}

/// What can be hidden: the nodes under a tree's root, or the named parts of frames.
pub fn bones(animation: &Animation) -> Vec<(u16, &Name)> {
    match animation.rig() {
        Some(rig) => (0..).zip(rig.nodes()).skip(1).map(|(index, node)| (index, &node.name)).collect(),
        None => (0..).zip(animation.part_names()).collect(),
    }
}

pub fn is_hidden(manager: &Manager, id: InstanceId, bone: u16) -> bool {
    manager.node_override(id, bone).is_ok_and(|changes| changes.visible == Some(false))
}

pub fn set_hidden(manager: &mut Manager, id: InstanceId, bone: u16, hidden: bool) -> Result<()> {
    let mut changes = NodeOverride::default();
    changes.visible = hidden.then_some(false);
    Ok(manager.set_override(id, bone, changes)?)
}
