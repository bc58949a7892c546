//! The library: what is loaded, and how to find things in it.

use std::sync::Arc;

use super::background::Background;
use super::borrowed::TextureChecksums;
use super::entries::Entries;
use super::entry::{Asset, Stamp};
use super::file::{Parsed, Place};
use super::finder::Finder;
use super::frames::find_loaded_frame;
use super::index::By;
use super::load::Load;
use super::source::{FileSystem, Source};
use super::warnings::Warnings;
use crate::{Animation, AnimationDef, Atlas, Content, Document, Error, ErrorKind, Name, Result, Sprite, Time};

/// How a [`Library`] loads.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct LibraryOptions {
    /// The length of a frame where its file or definition states no rate. The default is 1/12 s.
    pub default_frame_time: Time,
    /// Leave out frames that no atlas has, with a warning, as cocos2d-x does. The default is an error.
    pub skip_missing_frames: bool,
    /// Let [`Library::request`] use a thread. Without one, each [`Library::poll`] reads one file.
    pub use_thread: bool,
}

impl Default for LibraryOptions {
    fn default() -> Self {
        Self { default_frame_time: Time::from_frames(1, 12), skip_missing_frames: false, use_thread: true }
    }
}

/// A cache of loaded files, keyed by resolved path. A call that fails leaves it as it was.
pub struct Library {
    pub(super) source: Arc<dyn Source>,
    pub(super) options: LibraryOptions,
    pub(super) entries: Entries,
    pub(super) texture_checksums: TextureChecksums,
    pub(super) background: Background,
    pub(super) warnings: Warnings,
}

impl Default for Library {
    /// A library of the files under the current directory.
    fn default() -> Self {
        Self::new(FileSystem::default())
    }
}

impl Library {
    /// An empty library with default options.
    pub fn new(source: impl Source + 'static) -> Self {
        Self::with_options(source, LibraryOptions::default())
    }

    /// An empty library.
    pub fn with_options(source: impl Source + 'static, options: LibraryOptions) -> Self {
        Self {
            source: Arc::new(source),
            options,
            entries: Entries::default(),
            texture_checksums: TextureChecksums::default(),
            background: Background::default(),
            warnings: Warnings::default(),
        }
    }

    /// Loads a file and those it names, unless it is loaded already.
    ///
    /// # Errors
    /// If a file is missing or damaged, or names a frame or an action that does not exist.
    pub fn load(&mut self, path: &str) -> Result<Asset> {
        self.all_or_nothing(|library| library.load_asked(&library.finder().place(path), &mut Load::default()))
    }

    /// As [`Library::load`], for a file that the host has read itself.
    ///
    /// # Errors
    /// As [`Library::load`].
    pub fn load_bytes(&mut self, path: &str, bytes: &[u8]) -> Result<Asset> {
        let place = self.finder().place(path);
        match self.entries.get(&place.key) {
            Some(entry) => Ok(entry.asset.clone()),
            None => self
                .all_or_nothing(|library| library.admit(&place, Parsed::given(&place, bytes)?, &mut Load::default())),
        }
    }

    /// Loads every sprite sheet that lies directly in a folder of the source, for tools that are handed a clip file
    /// which names no atlas. Other files, and damaged ones, are passed over.
    pub fn load_sheets_in(&mut self, folder: &std::path::Path) {
        let mut paths: Vec<_> = self.source.list(folder).iter().map(|name| folder.join(name)).collect();
        paths.retain(|path| {
            path.extension().is_some_and(|end| {
                ["plist", "json", "xml", "atlas"].iter().any(|known| end.eq_ignore_ascii_case(known))
            })
        });
        paths.sort();
        for place in paths.iter().map(|path| self.finder().place(&path.to_string_lossy())).collect::<Vec<_>>() {
            let parsed = Parsed::read(&place, &*self.source);
            if let Some(sheet) =
                parsed.ok().filter(|parsed| parsed.document.atlas.is_some() && self.entries.get(&place.key).is_none())
            {
                let _ = self.all_or_nothing(|library| library.admit(&place, sheet, &mut Load::default()));
            }
        }
    }

    /// Compiles an animation built in code, and caches it under its name. Defining a name again
    /// replaces the animation as reloading a file does.
    ///
    /// # Errors
    /// If it names a frame or an action that does not exist, or cannot be played.
    pub fn define(&mut self, definition: AnimationDef) -> Result<Animation> {
        let place = Place::of_definition(definition.name.as_str());
        let document = Document { content: Some(Content::Clips(definition)), ..Document::default() };
        let parsed = Parsed { document, stamp: Stamp::default(), bytes: 0 };
        match self.entries.id_of_key(&place.key) {
            Some(id) => self.replace(id, &place, parsed).map(drop)?,
            None => self.all_or_nothing(|library| library.admit(&place, parsed, &mut Load::default())).map(drop)?,
        }
        self.entries.get(&place.key).ok_or_else(|| not_loaded(&place.path))?.asset.animation().cloned()
    }

    /// The asset loaded from `path`, or defined under that name.
    pub fn get(&self, path: &str) -> Option<&Asset> {
        self.finder().id_of(path).map(|id| &self.entries[id].asset)
    }

    /// The loaded file `path`, then each that it was made from, directly or through others.
    pub fn files_under(&self, path: &str) -> Vec<&Asset> {
        let ids = self.finder().id_of(path).map(|id| self.finder().with_used(id)).unwrap_or_default();
        ids.into_iter().map(|id| &self.entries[id].asset).collect()
    }

    /// The animation loaded from the path `name` or defined under it, or else the last loaded armature called that.
    ///
    /// # Errors
    /// If there is none.
    pub fn animation(&self, name: &str) -> Result<&Animation> {
        match self.get(name) {
            Some(asset) => asset.animation(),
            None => self.entries.armature(name).map(|(_, armature)| armature).ok_or_else(|| not_loaded(name)),
        }
    }

    /// Every asset, in load order.
    pub fn assets(&self) -> impl DoubleEndedIterator<Item = &Asset> + Clone {
        self.entries.assets()
    }

    /// Forgets a file and says whether it was loaded. Whatever still uses its data keeps it alive.
    pub fn unload(&mut self, path: &str) -> bool {
        self.finder().id_of(path).map(|id| self.entries.remove(id)).is_some()
    }

    /// The frame called `name` in any atlas. Of two, the one loaded first is given, with a warning.
    ///
    /// # Errors
    /// If there is none; the message gives the nearest name.
    pub fn sprite(&mut self, name: impl AsRef<[u8]>) -> Result<Sprite> {
        let name = Name::from_bytes(name.as_ref());
        let Some(found) = find_loaded_frame(&self.entries, &name) else {
            let atlases = self.assets().filter_map(|asset| asset.atlas.as_ref());
            return self.source.sprite(&name).ok_or_else(|| Atlas::not_found(&name, atlases));
        };
        let sprite = found.sprite.clone();
        self.warnings.add(found.warning);
        Ok(sprite)
    }

    /// The [pictures](Atlas::pictures) of the sheet that was loaded from the path `name`, or else of the first that has a
    /// frame called that.
    ///
    /// # Errors
    /// If there is neither; the message gives the nearest frame name.
    pub fn pictures(&self, name: impl AsRef<[u8]>) -> Result<&Animation> {
        let name = Name::from_bytes(name.as_ref());
        let asset = self.get(name.as_str()).or_else(|| Some(find_loaded_frame(&self.entries, &name)?.asset));
        let missing = || Atlas::not_found(&name, self.assets().filter_map(|asset| asset.atlas.as_ref()));
        Ok(asset.ok_or_else(missing)?.atlas()?.pictures())
    }

    /// The animation that has an action called `name`, and that action's index. Of two, the one
    /// loaded last is given, as in `AnimationCache`.
    ///
    /// # Errors
    /// If there is none; the message gives the nearest name.
    pub fn find_action(&self, name: impl AsRef<[u8]>) -> Result<(&Animation, u16)> {
        let animations = || self.assets().rev().flat_map(Asset::animations);
        let holders = self.entries.candidates(By::Action, name.as_ref()).rev();
        let mut holders = holders.flat_map(|id| self.entries[id].asset.animations());
        holders.find_map(|animation| Some((animation, animation.find_action(name.as_ref())?))).ok_or_else(|| {
            let name = Name::from_bytes(name.as_ref());
            let names = animations().flat_map(Animation::actions).map(|action| action.name().as_str());
            let hint = celfray_text::suggestion(name.as_str(), names);
            Error::new(ErrorKind::NotFound, format_args!("no loaded animation has an action `{name}`{hint}"))
        })
    }

    /// Whether the source has a file at `path`, loaded or not.
    pub(crate) fn has_file(&self, path: &str) -> bool {
        self.finder().place(path).exists
    }

    /// Takes the warnings raised since the last call.
    pub fn take_warnings(&mut self) -> Vec<Error> {
        self.warnings.take()
    }

    /// Runs the whole of a call's change, and takes it back if it fails.
    pub(super) fn all_or_nothing<T>(&mut self, change: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        let outcome = self.attempt(change);
        self.entries.commit();
        outcome
    }

    /// Runs a part of a change, and takes that part back if it fails.
    pub(super) fn attempt<T>(&mut self, change: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        let checkpoint = self.entries.checkpoint();
        let warnings = self.warnings.len();
        change(self).inspect_err(|_| {
            self.entries.roll_back(checkpoint);
            self.warnings.truncate(warnings);
        })
    }

    pub(super) fn finder(&self) -> Finder<'_> {
        Finder { source: &*self.source, entries: &self.entries }
    }
}

pub(super) fn not_loaded(path: &str) -> Error {
    Error::new(ErrorKind::NotFound, "it is not loaded").in_file(path)
}
