//! The library: what is loaded, and how to find things in it.

use std::sync::Arc;

use foldhash::HashMap;
use indexmap::IndexMap;

use super::background::Background;
use super::borrowed::TextureChecksums;
use super::entry::{Asset, Entry, Stamp};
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

/// A cache of loaded files, keyed by resolved path. A call that fails leaves it as it was.
pub struct Library {
    pub(super) source: Arc<dyn Source>,
    pub(super) options: LibraryOptions,
    /// In load order, which decides between equal frame names.
    pub(super) entries: IndexMap<String, Entry, foldhash::fast::RandomState>,
    /// The key that each path had when the library last expired. The path may now resolve to another.
    pub(super) expired_keys: HashMap<String, String>,
    /// The index, key and content of each entry that the call under way has overwritten.
    overwritten: Vec<(usize, String, Entry)>,
    pub(super) sheets_loaded: u64,
    pub(super) texture_checksums: TextureChecksums,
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
        Self {
            source: Arc::new(source),
            options,
            entries: IndexMap::default(),
            expired_keys: HashMap::default(),
            overwritten: Vec::new(),
            sheets_loaded: 0,
            texture_checksums: TextureChecksums::default(),
            background: Background::default(),
            warnings: Vec::new(),
        }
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
            None => {
                self.all_or_nothing(|library| library.admit(&place, Parsed::given(&place, bytes)?, &mut Vec::new()))
            }
        }
    }

    /// Loads every sprite sheet that lies directly in a folder of the source, for tools that are handed a clip file
    /// which names no atlas. Other files, and damaged ones, are passed over.
    pub fn load_sheets_in(&mut self, folder: &std::path::Path) {
        let mut paths: Vec<_> = self.source.list(folder).iter().map(|name| folder.join(name)).collect();
        paths.retain(|path| {
            path.extension()
                .is_some_and(|end| ["plist", "json", "xml"].iter().any(|known| end.eq_ignore_ascii_case(known)))
        });
        paths.sort();
        for place in paths.iter().map(|path| self.place(&path.to_string_lossy())).collect::<Vec<_>>() {
            let parsed = Parsed::read(&place, &*self.source);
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
        let parsed = Parsed { document, stamp: Stamp::default() };
        match self.entries.get_index_of(&place.key) {
            Some(index) => self.replace(index, &place, parsed).map(drop)?,
            None => self.all_or_nothing(|library| library.admit(&place, parsed, &mut Vec::new())).map(drop)?,
        }
        self.entries[&place.key].asset.animation().cloned()
    }

    /// The asset loaded from `path`, or defined under that name.
    pub fn get(&self, path: &str) -> Option<&Asset> {
        self.index_of(path).map(|index| &self.entries[index].asset)
    }

    /// The loaded file `path`, then each that it was made from, directly or through others.
    pub fn files_under(&self, path: &str) -> Vec<&Asset> {
        let indices = self.index_of(path).map(|index| self.with_used(index)).unwrap_or_default();
        indices.into_iter().map(|index| &self.entries[index].asset).collect()
    }

    /// Also finds definitions, and files that have moved or been deleted since they were loaded.
    pub(super) fn index_of(&self, path: &str) -> Option<usize> {
        // A definition's name or a resolved path needs no trip to the file system.
        self.entries.get_index_of(path).or_else(|| {
            let place = self.place(path);
            let by_path = |entry: &Entry| entry.asset.path == path || entry.asset.path == place.path.as_str();
            self.entries.get_index_of(&place.key).or_else(|| self.entries.values().position(by_path))
        })
    }

    /// `index`, then the entries that it uses, directly or through others.
    pub(super) fn with_used(&self, index: usize) -> Vec<usize> {
        let mut found = indexmap::IndexSet::<usize, foldhash::fast::RandomState>::from_iter([index]);
        let mut visited = 0;
        while let Some(&user) = found.get_index(visited) {
            found.extend(self.entries[user].links.uses.iter().filter_map(|used| self.index_of(used.path.as_str())));
            visited += 1;
        }
        found.into_iter().collect()
    }

    /// The animation loaded from the path `name` or defined under it, or else the last loaded armature called that.
    ///
    /// # Errors
    /// If there is none.
    pub fn animation(&self, name: &str) -> Result<&Animation> {
        match self.get(name) {
            Some(asset) => asset.animation(),
            None => self.armature(name).map(|(_, armature)| armature).ok_or_else(|| not_loaded(name)),
        }
    }

    /// The last loaded armature called `name`, after the index of its file.
    pub(super) fn armature(&self, name: &str) -> Option<(usize, &Animation)> {
        let is_wanted = |animation: &&Animation| {
            *animation.name() == name && animation.rig().is_some_and(|rig| rig.kind() == crate::RigKind::Armature)
        };
        let mut entries = self.entries.values().enumerate().rev();
        entries.find_map(|(index, entry)| Some((index, entry.asset.animations.iter().find(is_wanted)?)))
    }

    /// Every asset, in load order.
    pub fn assets(&self) -> impl DoubleEndedIterator<Item = &Asset> + Clone {
        self.entries.values().map(|entry| &entry.asset)
    }

    /// Forgets a file and says whether it was loaded. Whatever still uses its data keeps it alive.
    pub fn unload(&mut self, path: &str) -> bool {
        self.index_of(path).and_then(|index| self.entries.shift_remove_index(index)).is_some()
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

    /// Puts `entry` at `index`, under `key` unless another entry has that.
    pub(super) fn overwrite(&mut self, index: usize, key: &str, entry: Entry) {
        let old_key = self.entries.replace_index(index, key.into()).unwrap_or_else(|_| self.key_at(index).into());
        let old = std::mem::replace(&mut self.entries[index], entry);
        self.overwritten.push((index, old_key, old));
    }

    pub(super) fn key_at(&self, index: usize) -> &str {
        self.entries.get_index(index).map_or("", |(key, _)| key)
    }

    /// Each entry that the call under way has overwritten, by its index and as it was.
    pub(super) fn overwritten(&self) -> impl Iterator<Item = (usize, &Entry)> {
        self.overwritten.iter().map(|(index, _, old)| (*index, old))
    }

    /// Runs the whole of a call's change, and takes it back if it fails.
    pub(super) fn all_or_nothing<T>(&mut self, change: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        let outcome = self.attempt(change);
        self.overwritten.clear();
        outcome
    }

    /// Runs a part of a change, and takes that part back if it fails.
    pub(super) fn attempt<T>(&mut self, change: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        let entries = self.entries.len();
        let overwritten = self.overwritten.len();
        let warnings = self.warnings.len();
        change(self).inspect_err(|_| {
            self.entries.truncate(entries);
            self.warnings.truncate(warnings);
            let undone = self.overwritten.drain(overwritten..).rev();
            for (index, key, old) in undone.filter(|(index, ..)| *index < entries) {
                // Nothing can have the old key now, as every later change has been taken back.
                let _ = self.entries.replace_index(index, key);
                self.entries[index] = old;
            }
        })
    }
}

pub(super) fn not_loaded(path: &str) -> Error {
    Error::new(ErrorKind::NotFound, "it is not loaded").in_file(path)
}
