//! The stored form of overrides and attachments, which is part of version 2.

use indexmap::IndexMap;
use serde::{Deserialize, Serialize};

use super::v1::damaged;
use crate::manager::parts::labelled::LabelledOverrides;
use crate::manager::parts::labels::Label;
use crate::{Animation, BlendFunc, Color, Display, Name, NodeOverride, Result, Vec2, limits};

/// The animations that pictures are taken from, by their address, in order of first use.
pub(super) type Sources = IndexMap<usize, Animation, foldhash::fast::RandomState>;

#[derive(Serialize, Deserialize)]
pub(super) struct StoredOverrides {
    /// Index into the state's instances.
    pub instance: u32,
    nodes: Vec<(Label, StoredOverride)>,
    added: Vec<Option<StoredName>>,
    parents: Vec<(Label, Label)>,
    /// Index into the snapshot's sources.
    skin: Option<u32>,
    /// The instance and the node that it is attached to.
    pub host: Option<(u32, Label)>,
}

/// The spelling and the file's own bytes.
#[derive(Serialize, Deserialize)]
struct StoredName(String, Vec<u8>);

#[derive(Serialize, Deserialize)]
enum StoredDisplay {
    Nothing,
    Own(Label),
    From(u32, StoredName),
}

#[derive(Serialize, Deserialize)]
struct StoredOverride {
    display: Option<StoredDisplay>,
    visible: Option<bool>,
    /// Position, scale and rotation.
    numbers: [f32; 6],
    replaces_keys: bool,
    z: Option<i32>,
    tint: [u8; 4],
    blend: Option<(u16, u16)>,
}

fn number_of(source: &Animation, sources: &mut Sources) -> u32 {
    sources.insert_full(source.address(), source.clone()).0 as u32
}

fn source_at(sources: &[Animation], number: u32) -> Result<Animation> {
    sources.get(number as usize).cloned().ok_or_else(|| damaged("a picture comes from no animation"))
}

impl StoredName {
    fn new(name: &Name) -> Self {
        Self(name.as_str().into(), name.key().into())
    }

    fn load(&self) -> Name {
        Name::with_key(&self.0, &self.1)
    }
}

impl StoredOverrides {
    pub fn new(instance: u32, overrides: LabelledOverrides, host: Option<(u32, Label)>, sources: &mut Sources) -> Self {
        let stored = |(node, given, image)| (node, StoredOverride::new(&given, image, sources));
        Self {
            instance,
            nodes: overrides.nodes.into_iter().map(stored).collect(),
            added: overrides.added.iter().map(|name| name.as_ref().map(StoredName::new)).collect(),
            parents: overrides.parents,
            skin: overrides.skin.map(|skin| number_of(&skin, sources)),
            host,
        }
    }

    pub fn load(&self, sources: &[Animation]) -> Result<LabelledOverrides> {
        if self.added.len() > limits::ADDED_NODES {
            return Err(damaged("an instance has too many added nodes"));
        }
        let node = |(node, stored): &(Label, StoredOverride)| {
            let image = if let Some(StoredDisplay::Own(image)) = &stored.display { Some(image.clone()) } else { None };
            Ok((node.clone(), stored.load(sources)?, image))
        };
        Ok(LabelledOverrides {
            nodes: self.nodes.iter().map(node).collect::<Result<_>>()?,
            added: self.added.iter().map(|name| name.as_ref().map(StoredName::load)).collect(),
            parents: self.parents.clone(),
            skin: self.skin.map(|number| source_at(sources, number)).transpose()?,
        })
    }
}

impl StoredOverride {
    fn new(given: &NodeOverride, image: Option<Label>, sources: &mut Sources) -> Self {
        let NodeOverride { visible, position, scale, rotation, replaces_keys, z, tint, blend, .. } = *given;
        let display = given.display.as_ref().map(|display| match display {
            Display::From(source, name) => StoredDisplay::From(number_of(source, sources), StoredName::new(name)),
            Display::Nothing | Display::Own(_) => image.map_or(StoredDisplay::Nothing, StoredDisplay::Own),
        });
        Self {
            display,
            visible,
            numbers: [position.x, position.y, scale.x, scale.y, rotation.x, rotation.y],
            replaces_keys,
            z,
            tint: [tint.r, tint.g, tint.b, tint.a],
            blend: blend.map(|blend| (blend.source, blend.destination)),
        }
    }

    /// An image of the animation's own is left to its label.
    fn load(&self, sources: &[Animation]) -> Result<NodeOverride> {
        let Self { visible, numbers: [x, y, scale_x, scale_y, rotation_x, rotation_y], tint: [r, g, b, a], .. } = *self;
        let display = match &self.display {
            Some(StoredDisplay::Nothing) => Some(Display::Nothing),
            Some(StoredDisplay::From(source, name)) => Some(Display::From(source_at(sources, *source)?, name.load())),
            Some(StoredDisplay::Own(_)) | None => None,
        };
        let given = NodeOverride {
            display,
            visible,
            position: Vec2::new(x, y),
            scale: Vec2::new(scale_x, scale_y),
            rotation: Vec2::new(rotation_x, rotation_y),
            replaces_keys: self.replaces_keys,
            z: self.z,
            tint: Color::new(r, g, b, a),
            blend: self.blend.map(|(source, destination)| BlendFunc::new(source, destination)),
        };
        Some(given)
            .filter(NodeOverride::is_finite)
            .ok_or_else(|| damaged("an override has a value that is not a number"))
    }
}
