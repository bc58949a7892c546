//! A loaded sprite sheet.

use std::sync::Arc;

use crate::basics::name::NameIndex;
use crate::{AtlasDef, Error, ErrorKind, Name, Result, Sprite, Texture, TextureOrigin};

/// The named sprites of one texture. Cloning shares the data.
#[derive(Debug, Clone)]
pub struct Atlas(Arc<Data>);

#[derive(Debug)]
struct Data {
    path: String,
    texture: Arc<Texture>,
    sprites: Vec<Sprite>,
    by_name: NameIndex,
    by_alias: NameIndex,
}

impl Atlas {
    pub(crate) fn new(path: &str, definition: AtlasDef, texture_path: Name) -> Self {
        let texture = Arc::new(Texture {
            path: texture_path,
            size: definition.texture_size,
            origin: TextureOrigin::Sheet { path: path.into(), image: definition.texture.into() },
            pixel_format: definition.pixel_format,
        });
        let mut sprites = definition.sprites;
        let mut by_name = NameIndex::with_capacity(sprites.len());
        // Within one file the later of two equal names wins, as in the engine's dictionaries.
        for (index, sprite) in sprites.iter_mut().enumerate().rev() {
            sprite.texture = texture.clone();
            by_name.add(&sprite.name, index);
        }
        let mut by_alias = NameIndex::default();
        for (alias, index) in definition.aliases.iter().rev() {
            by_alias.add(alias, *index);
        }
        Self(Arc::new(Data { path: path.into(), texture, sprites, by_name, by_alias }))
    }

    /// The path it was loaded by.
    pub fn path(&self) -> &str {
        &self.0.path
    }

    /// Its texture.
    pub fn texture(&self) -> &Texture {
        &self.0.texture
    }

    /// Its sprites, in file order.
    pub fn sprites(&self) -> &[Sprite] {
        &self.0.sprites
    }

    /// The sprite with that name or alias, in the file's bytes or in UTF-8.
    ///
    /// # Errors
    /// If there is none; the message gives the nearest name.
    pub fn sprite(&self, name: impl AsRef<[u8]>) -> Result<&Sprite> {
        let name = Name::from_bytes(name.as_ref());
        let found = self.named(&name).or_else(|| self.aliased(&name));
        found.ok_or_else(|| Self::not_found(&name, [self]).in_file(self.path()))
    }

    pub(crate) fn named(&self, name: &Name) -> Option<&Sprite> {
        self.0.by_name.find(name).map(|index| &self.0.sprites[index])
    }

    pub(crate) fn aliased(&self, name: &Name) -> Option<&Sprite> {
        self.0.by_alias.find(name).and_then(|index| self.0.sprites.get(index))
    }

    pub(crate) fn is(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }

    pub(crate) fn not_found<'a>(name: &Name, searched: impl IntoIterator<Item = &'a Self>) -> Error {
        let names = searched.into_iter().flat_map(Self::sprites).map(|sprite| sprite.name.as_str());
        let hint = Some(celfray_text::suggestion(name.as_str(), names)).filter(|hint| !hint.is_empty());
        let hint = hint.as_deref().unwrap_or("; no atlas with frames is loaded");
        Error::new(ErrorKind::NotFound, format_args!("there is no frame `{name}`{hint}"))
    }
}
