//! Frames that the host has lent. They outlive the host's own, but only while their texture's file stays the same.

use std::sync::Mutex;

use foldhash::HashMap;

use super::entry::Links;
use super::file::checksum;
use super::source::Source;
use crate::{Name, Sprite};

/// The checksums of texture files, each read once until files may have changed.
#[derive(Debug, Default)]
pub(super) struct TextureChecksums(Mutex<HashMap<Name, Option<u64>>>);

impl TextureChecksums {
    pub fn forget(&mut self) {
        *self = Self::default();
    }

    /// None for a texture that has no file.
    fn of(&self, path: &Name, source: &dyn Source) -> Option<u64> {
        let read = || Some(checksum(&source.read(&source.resolve(path.as_str())?).ok()?));
        *self.0.lock().expect("nothing panics under this lock").entry(path.clone()).or_insert_with(read)
    }

    /// Adds a lent frame to `links`.
    pub fn record(&self, sprite: &Sprite, links: &mut Links, source: &dyn Source) {
        let path = &sprite.texture.path;
        if !links.borrowed_textures.iter().any(|(known, _)| known == path) {
            links.borrowed_textures.push((path.clone(), self.of(path, source)));
        }
        links.borrowed.push(sprite.clone());
    }

    /// Whether a frame that `links` recorded still shows the same pixels.
    pub fn still_fits(&self, sprite: &Sprite, links: &Links, source: &dyn Source) -> bool {
        let path = &sprite.texture.path;
        links.borrowed_textures.contains(&(path.clone(), self.of(path, source)))
    }
}
