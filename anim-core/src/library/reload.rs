//! Replaces a loaded file, compiles again whatever was made from it, and moves what is playing to the result.

use super::cache::{Library, not_loaded};
use super::entry::{Asset, Upkeep};
use super::file::{Parsed, Place, checksum};
use crate::{Error, Result};

impl Library {
    /// Resolves and reads a loaded file again, and those that it uses, and says whether any had changed. If so,
    /// every animation made from them gets a new version, and each playing instance moves to that, keeping its
    /// action and time.
    ///
    /// # Errors
    /// If the file is not loaded, or the edit is broken or breaks an animation. The old data then stays.
    pub fn reload(&mut self, path: &str) -> Result<bool> {
        let index = self.finder().index_of(path).ok_or_else(|| not_loaded(path))?;
        let place = self.finder().place(self.entries[index].asset.path.as_str());
        let parsed = self.read_if_changed(index, &place)?;
        self.all_or_nothing(|library| {
            for used in library.finder().with_used(index).into_iter().skip(1) {
                library.entries.mark(used, Upkeep::Reread);
            }
            library.update_with_dependents(index, &place, parsed)
        })
    }

    /// As [`Library::reload`], for one file that the host has read itself.
    ///
    /// # Errors
    /// As [`Library::reload`].
    pub fn reload_bytes(&mut self, path: &str, bytes: &[u8]) -> Result<bool> {
        let index = self.finder().index_of(path).ok_or_else(|| not_loaded(path))?;
        if self.entries[index].stamp.checksum == checksum(bytes) {
            return Ok(false);
        }
        let place = self.entries.kept_place(index);
        self.replace(index, &place, Parsed::given(&place, bytes)?)
    }

    pub(super) fn replace(&mut self, index: usize, place: &Place, parsed: Parsed) -> Result<bool> {
        self.all_or_nothing(|library| library.update_with_dependents(index, place, Some(parsed)))
    }

    fn update_with_dependents(&mut self, index: usize, place: &Place, parsed: Option<Parsed>) -> Result<bool> {
        let had_actions = !self.entries[index].asset.animations.is_empty();
        if self.update(index, place, parsed, &mut Vec::new())?.animations.is_empty() && had_actions {
            return Err(Error::malformed("the edit leaves it with no actions").in_file(&place.path));
        }
        let outdated = self.entries.overwritten().filter(|(index, old)| !old.asset.is(&self.entries[*index].asset));
        let outdated: Vec<Asset> = outdated.map(|(_, old)| old.asset.clone()).collect();
        let mut changed = !outdated.is_empty();
        for dependent in self.mark_dependents(outdated) {
            self.renew_in_place(dependent, &mut Vec::new())?;
        }
        for index in self.entries.overwritten().map(|(index, _)| index).collect::<Vec<_>>() {
            changed |= self.entries[index].supersede_earlier();
        }
        Ok(changed)
    }

    /// Marks, and lists, every entry that was made from one of `outdated`, directly or through others.
    fn mark_dependents(&mut self, mut outdated: Vec<Asset>) -> Vec<usize> {
        let mut marked = indexmap::IndexSet::<usize, foldhash::fast::RandomState>::default();
        while let Some(old) = outdated.pop() {
            for index in 0..self.entries.len() {
                // By path, as an entry may still hold a version from before a hot update.
                if self.entries[index].links.uses.iter().any(|used| used.path == old.path) && marked.insert(index) {
                    outdated.push(self.entries[index].asset.clone());
                    self.entries.mark(index, Upkeep::Relink);
                }
            }
        }
        marked.into_iter().collect()
    }
}
