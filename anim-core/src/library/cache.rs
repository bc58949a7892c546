//! The library: what is loaded, and how to find things in it.

use std::sync::Arc;

use indexmap::IndexMap;

use super::background::Background;
use super::images::find_frame;
use super::link::{Parsed, Place};
use super::source::{FileSystem, Source};
use crate::{Animation, AnimationDef, Atlas, Content, Document, Error, ErrorKind, Name, Result, Sprite, Time};

/// Unread warnings beyond this many are dropped, so that a host that never reads them does not leak.
const MAX_WARNINGS: usize = 1000;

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

/// What one file loaded as. It stays usable after the file is unloaded; cloning shares the data.
#[derive(Debug, Clone)]
pub struct Asset {
    pub(super) path: Name,
    pub(super) atlas: Option<Atlas>,
    pub(super) animations: Arc<[Animation]>,
}

impl Asset {
    /// The path it was first loaded by.
    pub fn path(&self) -> &Name {
        &self.path
    }

    /// Its sprites.
    ///
    /// # Errors
    /// If the file is not a sheet.
    pub fn atlas(&self) -> Result<&Atlas> {
        self.atlas.as_ref().ok_or_else(|| self.lacks("this is not a sprite sheet"))
    }

    /// What it can play; of several armatures, the first.
    ///
    /// # Errors
    /// If the file has only sprites.
    pub fn animation(&self) -> Result<&Animation> {
        self.animations.first().ok_or_else(|| self.lacks("this sheet has frames but no actions"))
    }

    /// Everything it can play. Only a file of armatures has more than one.
    pub fn animations(&self) -> &[Animation] {
        &self.animations
    }

    fn lacks(&self, cause: &str) -> Error {
        Error::new(ErrorKind::NotFound, cause).in_file(self.path.as_str())
    }
}

/// A cached file.
#[derive(Debug, Clone)]
pub(super) struct Entry {
    pub asset: Asset,
    /// Kept so that the animation can be compiled again when a file under it is reloaded.
    pub content: Option<Arc<Content>>,
    /// The assets that the animation was compiled from.
    pub uses: Vec<Asset>,
    /// A hash of the file's bytes.
    pub checksum: u64,
}

/// A cache of loaded files, keyed by resolved path. A call that fails leaves it as it was.
pub struct Library {
    pub(super) source: Arc<dyn Source>,
    pub(super) options: LibraryOptions,
    /// In load order, which decides between equal frame names.
    pub(super) entries: IndexMap<String, Entry, foldhash::fast::RandomState>,
    pub(super) background: Background,
    pub(super) warnings: Vec<Error>,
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
        let background = Background::default();
        Self { source: Arc::new(source), options, entries: IndexMap::default(), background, warnings: Vec::new() }
    }

    /// Loads a file and those it names, unless it is loaded already.
    ///
    /// # Errors
    /// If a file is missing or damaged, or names a frame or an action that does not exist.
    pub fn load(&mut self, path: &str) -> Result<Asset> {
        self.all_or_nothing(|library| library.load_nested(&library.place(path), &mut Vec::new()))
    }

    /// As [`Library::load`], for a file that the host has read itself.
    ///
    /// # Errors
    /// As [`Library::load`].
    pub fn load_bytes(&mut self, path: &str, bytes: &[u8]) -> Result<Asset> {
        let place = self.place(path);
        match self.entries.get(&place.key) {
            Some(entry) => Ok(entry.asset.clone()),
            None => self.all_or_nothing(|library| library.admit(&place, Parsed::new(&place, bytes)?, &mut Vec::new())),
        }
    }

    /// Loads every sprite sheet that lies directly in a folder on disk, for tools that are handed a clip file
    /// which names no atlas. Other files, and damaged ones, are passed over.
    pub fn load_sheets_in(&mut self, folder: &std::path::Path) {
        let mut paths: Vec<_> =
            std::fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path()).collect();
        paths.retain(|path| {
            path.extension()
                .is_some_and(|end| ["plist", "json", "xml"].iter().any(|known| end.eq_ignore_ascii_case(known)))
        });
        paths.sort();
        for place in paths.iter().map(|path| self.place(&path.to_string_lossy())).collect::<Vec<_>>() {
            let parsed = place.read(&*self.source).and_then(|bytes| Parsed::new(&place, &bytes));
            if let Some(sheet) =
                parsed.ok().filter(|parsed| parsed.document.atlas.is_some() && !self.entries.contains_key(&place.key))
            {
                let _ = self.all_or_nothing(|library| library.admit(&place, sheet, &mut Vec::new()));
            }
        }
    }

    /// Compiles an animation built in code, and caches it under its name. Defining a name again
    /// replaces the animation as reloading a file does.
    ///
    /// # Errors
    /// If it names a frame or an action that does not exist, or cannot be played.
    pub fn define(&mut self, definition: AnimationDef) -> Result<Animation> {
        let place = Place::in_memory(definition.name.as_str());
        let document = Document { content: Some(Content::Clips(definition)), ..Document::default() };
        self.replace(&place, Parsed { document, checksum: 0 })?.animation().cloned()
    }

    /// The asset loaded from `path`, or defined under that name.
    pub fn get(&self, path: &str) -> Option<&Asset> {
        // A definition's name or a resolved path needs no trip to the file system.
        self.entries.get(path).or_else(|| self.entries.get(&self.loaded_place(path).key)).map(|entry| &entry.asset)
    }

    /// The animation loaded from the path `name` or defined under it, or else the last loaded armature called that.
    ///
    /// # Errors
    /// If there is none.
    pub fn animation(&self, name: &str) -> Result<&Animation> {
        let is_armature =
            |animation: &&Animation| animation.rig().is_some_and(|rig| rig.kind() == crate::RigKind::Armature);
        let mut armatures = self.assets().rev().flat_map(Asset::animations).filter(is_armature);
        self.get(name).map(Asset::animation).unwrap_or_else(|| {
            let found = armatures.find(|armature| *armature.name() == name);
            found.ok_or_else(|| Error::new(ErrorKind::NotFound, "it is not loaded").in_file(name))
        })
    }

    /// Every asset, in load order.
    pub fn assets(&self) -> impl DoubleEndedIterator<Item = &Asset> + Clone {
        self.entries.values().map(|entry| &entry.asset)
    }

    /// Forgets a file and says whether it was loaded. Whatever still uses its data keeps it alive.
    pub fn unload(&mut self, path: &str) -> bool {
        self.entries.shift_remove(path).or_else(|| self.entries.shift_remove(&self.loaded_place(path).key)).is_some()
    }

    /// The frame called `name` in any atlas. Of two, the one loaded first is given, with a warning.
    ///
    /// # Errors
    /// If there is none; the message gives the nearest name.
    pub fn sprite(&mut self, name: impl AsRef<[u8]>) -> Result<Sprite> {
        let name = Name::from_bytes(name.as_ref());
        let Some(found) = find_frame(self.assets(), &name) else {
            let atlases = self.assets().filter_map(|asset| asset.atlas.as_ref());
            return self.source.sprite(&name).ok_or_else(|| Atlas::not_found(&name, atlases));
        };
        let sprite = found.sprite.clone();
        self.add_warnings(found.warning);
        Ok(sprite)
    }

    /// The animation that has an action called `name`, and that action's index. Of two, the one
    /// loaded last is given, as in `AnimationCache`.
    ///
    /// # Errors
    /// If there is none; the message gives the nearest name.
    pub fn find_action(&self, name: impl AsRef<[u8]>) -> Result<(&Animation, u16)> {
        let animations = || self.assets().rev().flat_map(Asset::animations);
        animations().find_map(|animation| Some((animation, animation.find_action(name.as_ref())?))).ok_or_else(|| {
            let name = Name::from_bytes(name.as_ref());
            let names = animations().flat_map(Animation::actions).map(|action| action.name().as_str());
            let hint = celfray_text::suggestion(name.as_str(), names);
            Error::new(ErrorKind::NotFound, format_args!("no loaded animation has an action `{name}`{hint}"))
        })
    }

    /// Takes the warnings raised since the last call.
    pub fn take_warnings(&mut self) -> Vec<Error> {
        std::mem::take(&mut self.warnings)
    }

    pub(super) fn add_warnings(&mut self, warnings: impl IntoIterator<Item = Error>) {
        self.warnings.extend(warnings.into_iter().take(MAX_WARNINGS - self.warnings.len()));
    }

    /// Runs a change that only appends entries, and takes them back if it fails.
    pub(super) fn all_or_nothing<T>(&mut self, change: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        let (entries, warnings) = (self.entries.len(), self.warnings.len());
        change(self).inspect_err(|_| {
            self.entries.truncate(entries);
            self.warnings.truncate(warnings);
        })
    }
}
