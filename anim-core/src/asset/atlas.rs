//! A loaded sprite sheet.

use std::sync::{Arc, OnceLock};

use super::action_list::ActionList;
use super::sprites::SpriteTable;
use crate::basics::name::NameIndex;
use crate::{
    Action, Animation, AtlasDef, Error, ErrorKind, Frame, Mode, Name, PageDef, Result, Sprite, Texture, TextureOrigin,
};

/// The named sprites of one sheet. Cloning shares the data.
#[derive(Debug, Clone)]
pub struct Atlas(Arc<Data>);

#[derive(Debug)]
struct Data {
    path: String,
    pages: Vec<PageDef>,
    /// One for each page.
    textures: Vec<Arc<Texture>>,
    sprites: Vec<Sprite>,
    by_name: NameIndex,
    by_alias: NameIndex,
    pictures: OnceLock<Animation>,
}

impl Atlas {
    /// What follows a sheet's path in that of its [pictures](Atlas::pictures).
    pub(crate) const PICTURES: &str = "#pictures";

    /// `find_image` gives the name that leads to a page's image, and that image's resolved path.
    pub(crate) fn new(path: &str, definition: AtlasDef, find_image: impl Fn(&PageDef) -> (&str, Name)) -> Self {
        let AtlasDef { pages, pixel_format, mut sprites, aliases } = definition;
        let texture = |page: &PageDef| {
            let (image, resolved) = find_image(page);
            let origin = TextureOrigin::Sheet { path: path.into(), image: image.into() };
            Arc::new(Texture {
                path: resolved,
                size: page.size,
                origin,
                pixel_format: pixel_format.clone(),
                scale: page.scale,
            })
        };
        let textures: Vec<_> = pages.iter().map(texture).collect();
        let mut by_name = NameIndex::with_capacity(sprites.len());
        // Within one file the later of two equal names wins, as in the engine's dictionaries.
        for (index, sprite) in sprites.iter_mut().enumerate().rev() {
            sprite.texture = textures[pages.partition_point(|page| page.first_sprite <= index) - 1].clone();
            by_name.add(&sprite.name, index);
        }
        let mut by_alias = NameIndex::default();
        for (alias, index) in aliases.iter().rev() {
            by_alias.add(alias, *index);
        }
        Self(Arc::new(Data {
            path: path.into(),
            pages,
            textures,
            sprites,
            by_name,
            by_alias,
            pictures: OnceLock::new(),
        }))
    }

    /// The path it was loaded by.
    pub fn path(&self) -> &str {
        &self.0.path
    }

    /// Its texture; of several, the first.
    pub fn texture(&self) -> &Texture {
        &self.0.textures[0]
    }

    /// Every texture that it has.
    pub fn textures(&self) -> impl Iterator<Item = &Texture> {
        self.0.textures.iter().map(|texture| &**texture)
    }

    pub(crate) fn pages(&self) -> &[PageDef] {
        &self.0.pages
    }

    pub(crate) fn aliases(&self) -> impl Iterator<Item = &Name> {
        self.0.by_alias.names()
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

    /// Its sprites as an animation, for a [skin](crate::Manager::set_skin) or a [display](crate::Display::From). That
    /// follows reloads, and has one action, which shows nothing.
    pub fn pictures(&self) -> &Animation {
        self.0.pictures.get_or_init(|| {
            let path = Name::from(format!("{}{}", self.path(), Self::PICTURES));
            let blank = Frame { duration: 0, start: 0, sprite: Frame::NO_SPRITE, cued: false, detail: None };
            let action = Action { still: true, ..Action::plain("default".into(), [blank].into(), Mode::ONCE) };
            // Of two equal names the later wins, and an animation takes the first.
            let sprites = SpriteTable::of(self.0.sprites.iter().rev().cloned().collect());
            Animation::of_clips(path.clone(), ActionList::new(path, vec![action]), sprites, Vec::new())
        })
    }

    /// None until they are asked for.
    pub(crate) fn pictures_in_use(&self) -> Option<&Animation> {
        self.0.pictures.get()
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
