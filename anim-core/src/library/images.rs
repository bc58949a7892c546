//! Finds the pictures that an animation names.

use std::sync::Arc;

use foldhash::{HashMap, HashSet};

use super::borrowed::TextureChecksums;
use super::entry::{Asset, Entry, Links};
use super::finder::Finder;
use super::frames::{NamedSheets, find_loaded_frame};
use super::path::beside;
use crate::asset::Images;
use crate::{Atlas, Error, ErrorKind, ImageRef, Name, Rect, Result, Sprite, Texture, TextureOrigin, Vec2};

/// The pictures within reach of one file.
pub(super) struct Lookup<'a> {
    pub finder: Finder<'a>,
    texture_checksums: &'a TextureChecksums,
    pub own: &'a Asset,
    /// Its own sheet, and those that it names.
    named_sheets: NamedSheets<'a>,
    /// Of the files in `links.uses`.
    used_keys: HashSet<&'a Name>,
    /// For each texture of a sheet, the one that armatures take in its place.
    pub armature_textures: HashMap<TextureOrigin, Option<Arc<Texture>>>,
    /// The sheets that the file's last version used and the library has since unloaded.
    unloaded: NamedSheets<'a>,
    /// The frames that the host gave to the file's last version, and may since have purged.
    borrowed_before: HashMap<&'a Name, &'a Sprite>,
    links_before: &'a Links,
    frames: HashMap<Name, Option<Sprite>>,
    loose: HashMap<Name, Arc<Texture>>,
    pub links: Links,
    pub warnings: Vec<Error>,
    /// Whether a frame was looked for beyond the sheets that the file names.
    pub searched_all_sheets: bool,
}

impl<'a> Lookup<'a> {
    pub fn new(
        finder: Finder<'a>,
        texture_checksums: &'a TextureChecksums,
        entry: &'a Entry,
        named_by_file: &'a [Asset],
    ) -> Self {
        Self {
            finder,
            texture_checksums,
            own: &entry.asset,
            named_sheets: NamedSheets::new(std::iter::once(&entry.asset).chain(named_by_file)),
            used_keys: named_by_file.iter().map(|named| &named.key).collect(),
            armature_textures: HashMap::default(),
            unloaded: NamedSheets::new(entry.links.uses.iter().filter(|used| finder.id_of_used(used).is_none())),
            borrowed_before: entry.links.borrowed.iter().map(|sprite| (&sprite.name, sprite)).collect(),
            links_before: &entry.links,
            frames: HashMap::default(),
            loose: HashMap::default(),
            links: Links {
                uses: named_by_file.into(),
                sheets_loaded: finder.entries.sheets_loaded,
                ..Links::default()
            },
            warnings: Vec::new(),
            searched_all_sheets: false,
        }
    }

    fn frame(&mut self, name: &Name) -> Option<Sprite> {
        if let Some(found) = self.named_sheets.find(name) {
            self.warnings.extend(found.warning);
            return Some(found.sprite.clone());
        }
        self.searched_all_sheets = true;
        let found = self.unloaded.find(name).or_else(|| find_loaded_frame(self.finder.entries, name));
        let Some(found) = found else { return self.borrow_from_host(name) };
        self.warnings.extend(found.warning);
        if self.used_keys.insert(&found.asset.key) {
            self.links.uses.push(found.asset.clone());
        }
        Some(found.sprite.clone())
    }

    fn borrow_from_host(&mut self, name: &Name) -> Option<Sprite> {
        let source = self.finder.source;
        let texture_checksums = self.texture_checksums;
        let still_fits = |sprite: &&Sprite| texture_checksums.still_fits(sprite, self.links_before, source);
        let sprite =
            source.sprite(name).or_else(|| self.borrowed_before.get(name).copied().filter(still_fits).cloned());
        match &sprite {
            Some(sprite) => texture_checksums.record(sprite, &mut self.links, source),
            None => self.links.missing.push(name.clone()),
        }
        sprite
    }

    /// The texture of a loose image; none if its size is needed and it does not exist.
    fn texture(&mut self, path: &Name, needs_size: bool) -> Result<Option<Arc<Texture>>> {
        if let Some(known) = self.loose.get(path).filter(|known| known.size.is_some() || !needs_size) {
            return Ok(Some(known.clone()));
        }
        let source = self.finder.source;
        let written = beside(self.own.path.as_str(), path.as_str());
        let resolved = source.resolve(&written);
        let size = match resolved.as_deref().map(|resolved| source.image_size(resolved)) {
            None if needs_size => return Ok(None),
            Some(Err(why)) if needs_size => {
                return Err(Error::new(ErrorKind::Io, format_args!("cannot tell the size of `{written}`: {why}")));
            }
            size => size.and_then(Result::ok),
        };
        let origin = TextureOrigin::Image(written.as_str().into());
        let texture = Arc::new(Texture::new(resolved.unwrap_or(written).into(), size, origin));
        self.loose.insert(path.clone(), texture.clone());
        Ok(Some(texture))
    }

    fn cell(&mut self, path: &Name, index: u32, columns: u32, rows: u32) -> Result<Option<Sprite>> {
        let Some(texture) = self.texture(path, true)? else { return Ok(None) };
        let Vec2 { x: width, y: height } = texture.size.unwrap_or_default();
        let cell = Vec2::new((width / columns as f32).floor(), (height / rows as f32).floor());
        if cell.x < 1.0 || cell.y < 1.0 || !cell.is_finite() {
            let cause = format_args!("`{path}` is {width} by {height} pixels: too small for {columns} by {rows} cells");
            return Err(Error::malformed(cause));
        }
        if index == 0 && cell * Vec2::new(columns as f32, rows as f32) != Vec2::new(width, height) {
            let cause =
                format_args!("`{path}` is {width} by {height} pixels, which {columns} by {rows} cells do not fill");
            self.warnings.push(Error::malformed(cause).harmless());
        }
        let corner = Vec2::new((index % columns) as f32, (index / columns) as f32) * cell;
        Ok(Some(Sprite::new(format!("{path}#{index}").into(), texture, Rect::new(corner.x, corner.y, cell.x, cell.y))))
    }
}

impl Images for Lookup<'_> {
    fn find(&mut self, image: &ImageRef) -> Result<Option<Sprite>> {
        match image {
            ImageRef::Blank => Ok(None),
            ImageRef::Own(index) => Ok(self.own.atlas.as_ref().and_then(|atlas| atlas.sprites().get(*index)).cloned()),
            ImageRef::Frame(name) => {
                if !self.frames.contains_key(name) {
                    let sprite = self.frame(name);
                    self.frames.insert(name.clone(), sprite);
                }
                Ok(self.frames[name].clone())
            }
            ImageRef::File { path, rect: Some(rect) } if !rect.is_finite() || rect.width < 0.0 || rect.height < 0.0 => {
                Err(Error::malformed(format_args!("the rectangle in `{path}` has no size")))
            }
            ImageRef::File { path, rect } => Ok(self.texture(path, rect.is_none())?.map(|texture| {
                let whole = texture.size.unwrap_or_default();
                Sprite::new(path.clone(), texture, rect.unwrap_or(Rect::new(0.0, 0.0, whole.x, whole.y)))
            })),
            ImageRef::Cell { path, index, columns, rows } => self.cell(path, *index, *columns, *rows),
        }
    }

    fn explain_missing(&self, image: &ImageRef, suggest: bool) -> Error {
        match image {
            ImageRef::Frame(name) if suggest => {
                let assets = std::iter::once(self.own).chain(&self.links.uses).chain(self.finder.entries.assets());
                Atlas::not_found(name, assets.filter_map(|asset| asset.atlas.as_ref()))
            }
            ImageRef::Frame(name) => Error::new(ErrorKind::NotFound, format_args!("there is no frame `{name}`")),
            ImageRef::File { path, .. } | ImageRef::Cell { path, .. } => {
                let path = beside(self.own.path.as_str(), path.as_str());
                Error::new(ErrorKind::Io, format_args!("there is no image file `{path}`"))
            }
            ImageRef::Blank | ImageRef::Own(_) => Error::new(ErrorKind::NotFound, "the file has no such sprite"),
        }
    }

    fn warn(&mut self, warning: Error) {
        self.warnings.push(warning);
    }
}
