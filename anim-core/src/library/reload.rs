//! Replaces a loaded file, and compiles again whatever was made from it.

use super::cache::{Asset, Library};
use super::link::{Parsed, Place};
use crate::{Error, ErrorKind, Result};

impl Asset {
    pub(super) fn shares_data_with(&self, other: &Self) -> bool {
        self.atlas.as_ref().zip(other.atlas.as_ref()).is_some_and(|(ours, theirs)| ours.is(theirs))
            || self.animations.first().zip(other.animations.first()).is_some_and(|(ours, theirs)| ours.is(theirs))
    }
}

impl Library {
    /// Reads a loaded file again and says whether it had changed. If so, every animation made from it
    /// gets a new version, and each playing instance moves to that, keeping its action and time.
    ///
    /// # Errors
    /// If the file is not loaded, or the edit is broken or breaks an animation. The old data then stays.
    pub fn reload(&mut self, path: &str) -> Result<bool> {
        self.loaded_checksum(path)?;
        let bytes = self.loaded_place(path).read(&*self.source)?;
        self.reload_bytes(path, &bytes)
    }

    /// As [`Library::reload`], for a file that the host has read itself.
    ///
    /// # Errors
    /// As [`Library::reload`].
    pub fn reload_bytes(&mut self, path: &str, bytes: &[u8]) -> Result<bool> {
        if self.loaded_checksum(path)? == xxhash_rust::xxh3::xxh3_64(bytes) {
            return Ok(false);
        }
        let mut place = self.loaded_place(path);
        place.path = self.entries[&place.key].asset.path.to_string();
        self.replace(&place, Parsed::new(&place, bytes)?).map(|_| true)
    }

    fn loaded_checksum(&self, path: &str) -> Result<u64> {
        let entry = self.entries.get(&self.loaded_place(path).key);
        entry
            .map(|entry| entry.checksum)
            .ok_or_else(|| Error::new(ErrorKind::NotFound, "it is not loaded").in_file(path))
    }

    /// Caches `parsed` at `place`, in place of whatever was there.
    pub(super) fn replace(&mut self, place: &Place, parsed: Parsed) -> Result<Asset> {
        if !self.entries.contains_key(&place.key) {
            return self.all_or_nothing(|library| library.admit(place, parsed, &mut Vec::new()));
        }
        let before = self.entries.clone();
        match self.all_or_nothing(|library| library.replace_with_dependents(place, parsed)) {
            Ok(()) => {
                for (old, new) in before.values().zip(self.entries.values()) {
                    let new = &new.asset.animations;
                    for (index, old) in old.asset.animations.iter().enumerate() {
                        let namesake = new.iter().find(|new| new.name() == old.name());
                        namesake
                            .or(new.get(index))
                            .filter(|new| !old.is(new))
                            .into_iter()
                            .for_each(|new| old.supersede(new));
                    }
                }
                Ok(self.entries[&place.key].asset.clone())
            }
            Err(error) => {
                self.entries = before;
                Err(error)
            }
        }
    }

    fn replace_with_dependents(&mut self, place: &Place, parsed: Parsed) -> Result<()> {
        let entry = self.link(place, parsed, &mut Vec::new())?;
        let old = std::mem::replace(&mut self.entries[&place.key], entry).asset;
        let new = self.entries[&place.key].asset.clone();
        if !old.animations.is_empty() && new.animations.is_empty() {
            return Err(Error::malformed("the edit leaves it with no actions").in_file(&place.path));
        }
        self.compile_dependents(&old, &new, &mut vec![place.key.clone()])
    }

    fn compile_dependents(&mut self, old: &Asset, new: &Asset, chain: &mut Vec<String>) -> Result<()> {
        for index in 0..self.entries.len() {
            let Some((key, entry)) = self.entries.get_index(index) else { break };
            if !entry.uses.iter().any(|used| used.shares_data_with(old)) {
                continue;
            }
            if chain.contains(key) {
                return Err(Error::malformed("it names itself through other files").in_file(entry.asset.path.as_str()));
            }
            chain.push(key.clone());
            let (outdated, mut entry) = (entry.asset.clone(), entry.clone());
            entry.uses.iter_mut().filter(|used| used.shares_data_with(old)).for_each(|used| *used = new.clone());
            self.entries[index] = self.compile(entry)?;
            // Its atlas, if it has one, is unchanged: only users of the animation are affected.
            let (outdated, current) = (Asset { atlas: None, ..outdated }, self.entries[index].asset.clone());
            self.compile_dependents(&outdated, &current, chain)?;
            chain.pop();
        }
        Ok(())
    }
}
