//! A sprite sheet as its file gives it.

use crate::{Name, Sprite, Vec2};

/// The sprites of one texture.
#[derive(Debug, Clone, Default)]
#[non_exhaustive]
pub struct AtlasDef {
    /// The texture's path, relative to the atlas file.
    pub texture: String,
    /// The texture's size in pixels, if the file states it.
    pub texture_size: Option<Vec2>,
    /// The pixel format that the file asks for.
    pub pixel_format: Option<Name>,
    /// The sprites in file order. Their `texture` is filled in when the atlas is loaded.
    pub sprites: Vec<Sprite>,
    /// Extra names, each with the index of its sprite. A later one replaces an earlier one.
    pub aliases: Vec<(Name, usize)>,
}
