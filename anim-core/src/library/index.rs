//! Finds the entries that have a name, without reading them all.

use std::collections::BTreeSet;
use std::sync::OnceLock;

use xxhash_rust::xxh3::xxh3_64;

use super::entry::{Entry, EntryId};
use crate::{Animation, Name};

/// What an [`Index`] files entries under.
#[derive(Debug, Clone, Copy)]
pub(super) enum By {
    Path,
    Frame,
    Alias,
    Action,
    Armature,
    /// The path and the key of each file that the entry was made from.
    UsedFile,
}

impl By {
    pub const ALL: [Self; 6] = [Self::Path, Self::Frame, Self::Alias, Self::Action, Self::Armature, Self::UsedFile];

    fn for_each_name(self, entry: &Entry, mut visit: impl FnMut(&Name)) {
        let asset = &entry.asset;
        let is_armature = |animation: &&Animation| animation.rig().is_some_and(|rig| rig.kind().is_named());
        match self {
            Self::Path => visit(&asset.path),
            Self::Frame => asset.atlas.iter().flat_map(|atlas| atlas.sprites()).for_each(|sprite| visit(&sprite.name)),
            Self::Alias => asset.atlas.iter().flat_map(|atlas| atlas.aliases()).for_each(visit),
            Self::Action => {
                asset.animations.iter().flat_map(Animation::actions).for_each(|action| visit(action.name()))
            }
            Self::Armature => asset.animations.iter().filter(is_armature).map(Animation::name).for_each(visit),
            Self::UsedFile => entry.links.uses.iter().flat_map(|used| [&used.path, &used.key]).for_each(visit),
        }
    }

    /// Of both forms of each name.
    fn for_each_hash(self, entry: &Entry, mut visit: impl FnMut(u64)) {
        self.for_each_name(entry, |name| {
            visit(xxh3_64(name.key()));
            if name.key() != name.as_str().as_bytes() {
                visit(xxh3_64(name.as_str().as_bytes()));
            }
        });
    }
}

/// It is built when it is first asked, as most games never ask most of them.
#[derive(Debug)]
pub(super) struct Index {
    by: By,
    hashes: OnceLock<BTreeSet<(u64, EntryId)>>,
}

impl Index {
    pub fn new(by: By) -> Self {
        Self { by, hashes: OnceLock::new() }
    }

    pub fn add(&mut self, id: EntryId, entry: &Entry) {
        if let Some(hashes) = self.hashes.get_mut() {
            self.by.for_each_hash(entry, |hash| _ = hashes.insert((hash, id)));
        }
    }

    pub fn remove(&mut self, id: EntryId, entry: &Entry) {
        if let Some(hashes) = self.hashes.get_mut() {
            self.by.for_each_hash(entry, |hash| _ = hashes.remove(&(hash, id)));
        }
    }

    /// In load order, those of `all` that may have `name`: two names can share a hash.
    pub fn candidates<'a>(
        &'a self,
        name: &[u8],
        all: impl Iterator<Item = (EntryId, &'a Entry)>,
    ) -> std::collections::btree_set::Range<'a, (u64, EntryId)> {
        let hashes = self.hashes.get_or_init(|| {
            let mut hashes = Vec::new();
            all.for_each(|(id, entry)| self.by.for_each_hash(entry, |hash| hashes.push((hash, id))));
            hashes.into_iter().collect()
        });
        let hash = xxh3_64(name);
        hashes.range((hash, EntryId(0))..=(hash, EntryId(u64::MAX)))
    }
}
