//! A sprite sheet as its file gives it.

use crate::{Name, Sprite, Vec2};

/// One image of a sheet.
#[derive(Debug, Clone, Default)]
#[non_exhaustive]
pub struct PageDef {
    /// Its path, relative to the atlas file.
    pub image: String,
    /// Where it may be if it is not at `image`: exporters write paths of the machine that they ran on.
    pub other_image: Option<String>,
    /// Its size in pixels, if the file states it.
    pub size: Option<Vec2>,
    /// Its size beside the art's, if it was packed at another.
    pub scale: Option<f32>,
    /// The index of its first sprite. It has those up to the next page's first.
    pub first_sprite: usize,
}

/// The sprites of one sheet.
#[derive(Debug, Clone, Default)]
#[non_exhaustive]
pub struct AtlasDef {
    /// Its images. There is at least one.
    pub pages: Vec<PageDef>,
    /// The pixel format that the file asks for.
    pub pixel_format: Option<Name>,
    /// The sprites in file order. Their `texture` is filled in when the atlas is loaded.
    pub sprites: Vec<Sprite>,
    /// Extra names, each with the index of its sprite. A later one replaces an earlier one.
    pub aliases: Vec<(Name, usize)>,
}
