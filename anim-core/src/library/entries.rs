//! The loaded files, and the record that lets a failed call take its changes back.

use std::collections::{BTreeMap, BTreeSet};

use foldhash::HashMap;

use super::entry::{Asset, Entry, EntryId, Upkeep};
use super::file::Place;
use super::index::{By, Index};
use crate::{Animation, Name};

pub(super) struct Entries {
    by_id: BTreeMap<EntryId, Entry>,
    by_key: HashMap<String, EntryId>,
    indexes: [Index; By::ALL.len()],
    /// Sheets that have yet to be read again.
    expired_sheets: BTreeSet<EntryId>,
    /// Each entry that the call under way has changed, as it was before; none if it is new.
    journal: Vec<(EntryId, Option<Entry>)>,
    last_id: u64,
    /// How many sheets have ever been loaded.
    pub sheets_loaded: u64,
}

impl Default for Entries {
    fn default() -> Self {
        Self {
            by_id: BTreeMap::new(),
            by_key: HashMap::default(),
            indexes: By::ALL.map(Index::new),
            expired_sheets: BTreeSet::new(),
            journal: Vec::new(),
            last_id: 0,
            sheets_loaded: 0,
        }
    }
}

/// Finding entries.
impl Entries {
    pub fn get(&self, key: &str) -> Option<&Entry> {
        self.id_of_key(key).map(|id| &self[id])
    }

    pub fn id_of_key(&self, key: &str) -> Option<EntryId> {
        self.by_key.get(key).copied()
    }

    /// In load order.
    pub fn assets(&self) -> impl DoubleEndedIterator<Item = &Asset> + Clone {
        self.by_id.values().map(|entry| &entry.asset)
    }

    /// In load order, the entries that may have `name`. The caller makes sure.
    pub fn candidates<'a>(&'a self, by: By, name: &[u8]) -> impl DoubleEndedIterator<Item = EntryId> + use<'a> {
        let all = self.by_id.iter().map(|(id, entry)| (*id, entry));
        self.indexes[by as usize].candidates(name, all).map(|&(_, id)| id)
    }

    /// As [`Entries::candidates`], by the name's bytes and then by its spelling.
    pub fn holders<'a>(&'a self, by: By, name: &Name) -> impl DoubleEndedIterator<Item = &'a Asset> + use<'a> {
        let spelling = name.as_str().as_bytes();
        let by_spelling = (spelling != name.key()).then(|| self.candidates(by, spelling));
        self.candidates(by, name.key()).chain(by_spelling.into_iter().flatten()).map(|id| &self[id].asset)
    }

    /// The entries that were loaded by `path`, wherever that led then.
    pub fn loaded_by<'a>(&'a self, path: &'a str) -> impl DoubleEndedIterator<Item = EntryId> {
        self.candidates(By::Path, path.as_bytes()).filter(move |&id| self[id].asset.path == path)
    }

    /// The entries that were made from a version of `file`. A hot update changes its key, and a load by another
    /// spelling its path.
    pub fn users_of<'a>(&'a self, file: &'a Asset) -> impl Iterator<Item = EntryId> {
        let is_same = |used: &Asset| used.key == file.key || used.path == file.path;
        let candidates = [&file.path, &file.key].into_iter().flat_map(|name| self.candidates(By::UsedFile, name.key()));
        candidates.filter(move |&id| self[id].links.uses.iter().any(is_same))
    }

    /// The last loaded armature called `name`, after the id of its file.
    pub fn armature(&self, name: &str) -> Option<(EntryId, &Animation)> {
        let is_wanted = |animation: &&Animation| {
            *animation.name() == name && animation.rig().is_some_and(|rig| rig.kind().is_named())
        };
        let mut candidates = self.candidates(By::Armature, name.as_bytes()).rev();
        candidates.find_map(|id| Some((id, self[id].asset.animations.iter().find(is_wanted)?)))
    }

    /// The expired entry that was loaded by `path`. The path may now resolve to another key.
    pub fn expired_at(&self, path: &str) -> Option<EntryId> {
        let is_expired_file = |&id: &EntryId| self[id].upkeep == Upkeep::Reread && !self[id].asset.is_defined();
        self.loaded_by(path).rfind(is_expired_file)
    }

    pub fn expired_sheets(&self) -> Vec<EntryId> {
        self.expired_sheets.iter().copied().collect()
    }

    pub fn is_current(&self, key: &str) -> bool {
        self.get(key).is_some_and(|entry| entry.upkeep == Upkeep::None)
    }

    /// Where an entry lies, without asking the source.
    pub fn kept_place(&self, id: EntryId) -> Place {
        let asset = &self[id].asset;
        Place { path: asset.path.to_string(), key: asset.key.to_string(), exists: false }
    }
}

/// Changing entries.
impl Entries {
    pub fn insert(&mut self, entry: Entry) {
        self.last_id += 1;
        let id = EntryId(self.last_id);
        self.put(id, entry);
        self.journal.push((id, None));
    }

    /// The entry keeps its old key if another has the new one.
    pub fn overwrite(&mut self, id: EntryId, mut entry: Entry) {
        let old = self.remove(id);
        if self.by_key.contains_key(entry.asset.key.as_str()) {
            entry.asset.key = old.asset.key.clone();
        }
        self.put(id, entry);
        self.journal.push((id, Some(old)));
    }

    pub fn mark(&mut self, id: EntryId, upkeep: Upkeep) {
        if self[id].upkeep < upkeep {
            self.overwrite(id, Entry { upkeep, ..self[id].clone() });
        }
    }

    /// Has every entry read again before it is next handed out.
    pub fn expire(&mut self) {
        for (&id, entry) in &mut self.by_id {
            entry.upkeep = Upkeep::Reread;
            self.expired_sheets.extend(entry.asset.atlas.is_some().then_some(id));
        }
    }

    /// As [`Entry::supersede_earlier`].
    pub fn supersede_earlier(&mut self, id: EntryId) -> bool {
        self.by_id.get_mut(&id).is_some_and(Entry::supersede_earlier)
    }

    pub fn remove(&mut self, id: EntryId) -> Entry {
        let entry = self.by_id.remove(&id).expect("an id is used only while its entry is loaded");
        self.by_key.remove(entry.asset.key.as_str());
        self.indexes.iter_mut().for_each(|index| index.remove(id, &entry));
        self.expired_sheets.remove(&id);
        entry
    }

    fn put(&mut self, id: EntryId, entry: Entry) {
        self.by_key.insert(entry.asset.key.to_string(), id);
        self.indexes.iter_mut().for_each(|index| index.add(id, &entry));
        if entry.upkeep == Upkeep::Reread && entry.asset.atlas.is_some() {
            self.expired_sheets.insert(id);
        }
        self.by_id.insert(id, entry);
    }

    /// Each entry that the call under way has overwritten, as it was.
    pub fn overwritten(&self) -> impl Iterator<Item = (EntryId, &Entry)> {
        self.journal.iter().filter_map(|(id, old)| Some((*id, old.as_ref()?)))
    }

    /// How far a change has come, for [`Entries::roll_back`].
    pub fn checkpoint(&self) -> usize {
        self.journal.len()
    }

    /// Takes back what has been inserted and overwritten since.
    pub fn roll_back(&mut self, checkpoint: usize) {
        for (id, old) in self.journal.split_off(checkpoint).into_iter().rev() {
            self.remove(id);
            if let Some(old) = old {
                self.put(id, old);
            }
        }
    }

    /// Ends a call: what it has changed can no longer be taken back.
    pub fn commit(&mut self) {
        self.journal = Vec::new();
    }
}

impl std::ops::Index<EntryId> for Entries {
    type Output = Entry;

    fn index(&self, id: EntryId) -> &Entry {
        &self.by_id[&id]
    }
}
