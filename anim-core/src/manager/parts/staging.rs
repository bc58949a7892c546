//! Makes an instance's overrides into a stage of its pose.

use std::collections::BTreeMap;

use super::overrides::Overrides;
use crate::asset::{NamedPicture, Rig};
use crate::pose::Overridden;
use crate::{Affine, Animation, Display, Image, Name, NodeOverride, NodeRole, Result, Skin, Vec2};

/// `bindings` has the number of each source, by its address.
pub(crate) fn stage(rig: &Rig, overrides: &Overrides, bindings: &BTreeMap<usize, u16>) -> Result<Overridden> {
    let is_reshaped = !(bindings.is_empty() && overrides.added.is_empty() && overrides.parents.is_empty());
    let mut images = if is_reshaped { rig.images().to_vec() } else { Vec::new() };
    if let Some(skin) = &overrides.skin {
        images.iter_mut().for_each(|image| take_from_skin(image, skin, bindings[&skin.address()]));
    }
    let mut resolved = Vec::new();
    for (&node, given) in &overrides.nodes {
        let mut display = given.display.clone();
        if let Some((source, name)) = given.source() {
            // A reload may have taken the picture away.
            let image = source.picture(name).map(|picture| borrowed_image(rig, node, source, name, picture));
            display = Some(image.as_ref().map_or(Display::Nothing, |_| Display::Own(images.len() as u32)));
            images.extend(image.map(|image| Image { table: Some(bindings[&source.address()]), ..image }));
        }
        resolved.push((node, NodeOverride { display, ..given.clone() }));
    }
    let reshaped = is_reshaped.then(|| rig.reshaped(&overrides.added, &overrides.parents, images)).transpose()?;
    let mut stage = Overridden::new(rig, reshaped);
    resolved.into_iter().for_each(|(node, given)| stage.set(node.into(), given));
    Ok(stage)
}

/// The image keeps its place on its bone. Another armature also gives it its anchor and contours.
fn take_from_skin(image: &mut Image, skin: &Animation, table: u16) {
    let Some(picture) = skin.picture(&image.name) else { return };
    image.sprite = Some(picture.sprite);
    image.table = Some(table);
    if let Some((ours, theirs)) = image.skin.as_mut().zip(picture.skin) {
        *ours = Skin { transform: ours.transform, ..theirs.clone() };
    }
}

/// On a bone, an armature's image hangs as it does at home, and a plain frame as the bone's first image does.
fn borrowed_image(rig: &Rig, node: u16, source: &Animation, name: &Name, picture: NamedPicture<'_>) -> Image {
    let node = rig.nodes().get(usize::from(rig.namesake_slot(node).unwrap_or(node)));
    let is_bone = node.map_or(rig.kind().is_named(), |node| matches!(node.role, NodeRole::Joint | NodeRole::Slot));
    let as_first_image = || {
        let first = node.and_then(|node| rig.images()[node.first_image? as usize].skin.as_ref());
        let anchor = source.sprites()[picture.sprite as usize].anchor.or(first.map(|skin| skin.anchor));
        let transform = first.map_or(Affine::IDENTITY, |skin| skin.transform);
        Skin { transform, anchor: anchor.unwrap_or(Vec2::HALF), contours: Vec::new() }
    };
    let skin = is_bone.then(|| picture.skin.cloned().unwrap_or_else(as_first_image));
    Image { name: name.clone(), sprite: Some(picture.sprite), is_particles: false, skin, table: None }
}
