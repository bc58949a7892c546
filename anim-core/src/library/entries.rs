//! The loaded files, and the record that lets a failed call take its changes back.

use std::ops::{Index, IndexMut};

use foldhash::HashMap;
use indexmap::IndexMap;

use super::entry::{Asset, Entry, Upkeep};
use super::file::Place;
use crate::Animation;

#[derive(Default)]
pub(super) struct Entries {
    /// By resolved path, in load order, which decides between equal frame names.
    by_key: IndexMap<String, Entry, foldhash::fast::RandomState>,
    /// The key that each path had when they last expired. The path may now resolve to another.
    expired_keys: HashMap<String, String>,
    /// The index, key and content of each entry that the call under way has overwritten.
    overwritten: Vec<(usize, String, Entry)>,
    /// How many sheets have ever been loaded.
    pub sheets_loaded: u64,
}

/// How far a change had come.
#[derive(Clone, Copy)]
pub(super) struct Checkpoint {
    entries: usize,
    overwritten: usize,
}

impl Entries {
    pub fn len(&self) -> usize {
        self.by_key.len()
    }

    pub fn get(&self, key: &str) -> Option<&Entry> {
        self.by_key.get(key)
    }

    pub fn index_of_key(&self, key: &str) -> Option<usize> {
        self.by_key.get_index_of(key)
    }

    pub fn key_at(&self, index: usize) -> &str {
        self.by_key.get_index(index).map_or("", |(key, _)| key)
    }

    pub fn assets(&self) -> impl DoubleEndedIterator<Item = &Asset> + Clone {
        self.by_key.values().map(|entry| &entry.asset)
    }

    /// The last loaded armature called `name`, after the index of its file.
    pub fn armature(&self, name: &str) -> Option<(usize, &Animation)> {
        let is_wanted = |animation: &&Animation| {
            *animation.name() == name && animation.rig().is_some_and(|rig| rig.kind() == crate::RigKind::Armature)
        };
        let mut entries = self.by_key.values().enumerate().rev();
        entries.find_map(|(index, entry)| Some((index, entry.asset.animations.iter().find(is_wanted)?)))
    }

    /// The expired entry that was loaded by `path`, wherever that led then.
    pub fn expired_at(&self, path: &str) -> Option<usize> {
        let (index, _, entry) = self.by_key.get_full(self.expired_keys.get(path)?)?;
        (entry.upkeep == Upkeep::Reread && entry.asset.path == path).then_some(index)
    }

    pub fn is_current(&self, key: &str) -> bool {
        self.by_key.get(key).is_some_and(|entry| entry.upkeep == Upkeep::None)
    }

    pub fn mark(&mut self, index: usize, upkeep: Upkeep) {
        if self.by_key[index].upkeep < upkeep {
            let key = self.key_at(index).to_owned();
            self.overwrite(index, &key, Entry { upkeep, ..self.by_key[index].clone() });
        }
    }

    /// Where an entry lies, without asking the source.
    pub fn kept_place(&self, index: usize) -> Place {
        Place { path: self.by_key[index].asset.path.to_string(), key: self.key_at(index).into(), exists: false }
    }

    /// Has every entry read again before it is next handed out.
    pub fn expire(&mut self) {
        for entry in self.by_key.values_mut() {
            entry.upkeep = Upkeep::Reread;
        }
        self.expired_keys =
            self.by_key.iter().map(|(key, entry)| (entry.asset.path.to_string(), key.clone())).collect();
    }

    pub fn insert(&mut self, key: String, entry: Entry) {
        self.by_key.insert(key, entry);
    }

    pub fn remove(&mut self, index: usize) {
        self.by_key.shift_remove_index(index);
    }

    /// Puts `entry` at `index`, under `key` unless another entry has that.
    pub fn overwrite(&mut self, index: usize, key: &str, entry: Entry) {
        let old_key = self.by_key.replace_index(index, key.into()).unwrap_or_else(|_| self.key_at(index).into());
        let old = std::mem::replace(&mut self.by_key[index], entry);
        self.overwritten.push((index, old_key, old));
    }

    /// Each entry that the call under way has overwritten, by its index and as it was.
    pub fn overwritten(&self) -> impl Iterator<Item = (usize, &Entry)> {
        self.overwritten.iter().map(|(index, _, old)| (*index, old))
    }

    pub fn checkpoint(&self) -> Checkpoint {
        Checkpoint { entries: self.len(), overwritten: self.overwritten.len() }
    }

    /// Takes back what has been inserted and overwritten since.
    pub fn roll_back(&mut self, checkpoint: Checkpoint) {
        self.by_key.truncate(checkpoint.entries);
        let undone = self.overwritten.drain(checkpoint.overwritten..).rev();
        for (index, key, old) in undone.filter(|(index, ..)| *index < checkpoint.entries) {
            // Nothing can have the old key now, as every later change has been taken back.
            let _ = self.by_key.replace_index(index, key);
            self.by_key[index] = old;
        }
    }

    /// Ends a call: what it has changed can no longer be taken back.
    pub fn commit(&mut self) {
        self.overwritten.clear();
    }
}

impl Index<usize> for Entries {
    type Output = Entry;

    fn index(&self, index: usize) -> &Entry {
        &self.by_key[index]
    }
}

impl IndexMut<usize> for Entries {
    fn index_mut(&mut self, index: usize) -> &mut Entry {
        &mut self.by_key[index]
    }
}
