//! Finds an animation's pictures by name, for other animations to show.

use super::action::Action;
use super::rig::Image;
use crate::basics::name::NameIndex;
use crate::{Name, Skin, Sprite};

/// A picture that was found by its name.
#[derive(Debug, Clone, Copy)]
pub(crate) struct NamedPicture<'a> {
    pub sprite: u32,
    /// How it hangs on a bone, if it comes from an armature.
    pub skin: Option<&'a Skin>,
}

/// A name stands for a tree's image, else for the first frame of an action, else for a sprite.
#[derive(Debug)]
pub(super) struct PictureIndex {
    by_name: NameIndex,
    /// The sprite of each, and its image if it is one.
    pictures: Vec<(u32, Option<usize>)>,
}

impl PictureIndex {
    pub fn new(images: &[Image], actions: &[Action], sprites: &[Sprite]) -> Self {
        let images = images.iter().enumerate().map(|(index, image)| (&image.name, image.sprite, Some(index)));
        let actions = actions.iter().map(|action| (&action.name, action.frame(action.first).sprite(), None));
        let sprites = sprites.iter().zip(0..).map(|(sprite, index)| (&sprite.name, Some(index), None));
        let mut index = Self { by_name: NameIndex::default(), pictures: Vec::new() };
        for (name, sprite, image) in images.chain(actions).chain(sprites) {
            if let Some(sprite) = sprite {
                index.by_name.add(name, index.pictures.len());
                index.pictures.push((sprite, image));
            }
        }
        index
    }

    /// `images` are those that it was made from.
    pub fn find<'a>(&self, name: &Name, images: &'a [Image]) -> Option<NamedPicture<'a>> {
        let (sprite, image) = self.pictures[self.by_name.find(name)?];
        Some(NamedPicture { sprite, skin: image.and_then(|image| images[image].skin.as_ref()) })
    }
}
