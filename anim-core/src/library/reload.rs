//! Replaces a loaded file, compiles again whatever was made from it, and moves what is playing to the result.

use std::collections::BTreeSet;

use super::cache::{Library, not_loaded};
use super::entry::{Asset, EntryId, Upkeep};
use super::file::{Parsed, Place, checksum};
use super::load::Load;
use crate::{Error, Result};

impl Library {
    /// Resolves and reads a loaded file again, and those that it uses, and says whether any had changed. If so,
    /// every animation made from them gets a new version, and each playing instance moves to that, keeping its
    /// action and time.
    ///
    /// # Errors
    /// If the file is not loaded, or the edit is broken or breaks an animation. The old data then stays.
    pub fn reload(&mut self, path: &str) -> Result<bool> {
        let id = self.finder().id_of(path).ok_or_else(|| not_loaded(path))?;
        let asset = &self.entries[id].asset;
        let place =
            if asset.is_defined() { self.entries.kept_place(id) } else { self.finder().place(asset.path.as_str()) };
        let parsed = self.read_if_changed(id, &place)?;
        self.all_or_nothing(|library| {
            for used in library.finder().with_used(id).into_iter().skip(1) {
                library.entries.mark(used, Upkeep::Reread);
            }
            library.update_with_dependents(id, &place, parsed)
        })
    }

    /// As [`Library::reload`], for one file that the host has read itself.
    ///
    /// # Errors
    /// As [`Library::reload`].
    pub fn reload_bytes(&mut self, path: &str, bytes: &[u8]) -> Result<bool> {
        let id = self.finder().id_of(path).ok_or_else(|| not_loaded(path))?;
        let place = self.entries.kept_place(id);
        if self.entries[id].stamp.checksum == checksum(bytes) {
            return self.all_or_nothing(|library| library.update_with_dependents(id, &place, None));
        }
        self.replace(id, &place, Parsed::given(&place, bytes)?)
    }

    pub(super) fn replace(&mut self, id: EntryId, place: &Place, parsed: Parsed) -> Result<bool> {
        self.all_or_nothing(|library| library.update_with_dependents(id, place, Some(parsed)))
    }

    fn update_with_dependents(&mut self, id: EntryId, place: &Place, parsed: Option<Parsed>) -> Result<bool> {
        let had_actions = !self.entries[id].asset.animations.is_empty();
        if self.update(id, place, parsed, &mut Load::default())?.animations.is_empty() && had_actions {
            return Err(Error::malformed("the edit leaves it with no actions").in_file(&place.path));
        }
        let outdated = self.entries.overwritten().filter(|(id, old)| !old.asset.is(&self.entries[*id].asset));
        let mut outdated: Vec<Asset> = outdated.map(|(_, old)| old.asset.clone()).collect();
        let mut changed = !outdated.is_empty();
        // Others may still use what the file was before an unload or a hot update.
        let present = &self.entries[id].asset;
        let is_behind = |used: &&Asset| self.finder().id_of_used(used) == Some(id) && !used.is(present);
        outdated.extend(
            self.entries
                .users_of(present)
                .find_map(|user| self.entries[user].links.uses.iter().find(is_behind))
                .cloned(),
        );
        for dependent in self.mark_dependents(outdated) {
            self.renew_in_place(dependent, &mut Load::default())?;
        }
        for id in self.entries.overwritten().map(|(id, _)| id).collect::<Vec<_>>() {
            changed |= self.entries.supersede_earlier(id);
        }
        Ok(changed)
    }

    /// Marks, and lists in load order, every entry that was made from one of `outdated`, directly or through others.
    fn mark_dependents(&mut self, mut outdated: Vec<Asset>) -> BTreeSet<EntryId> {
        let mut marked = BTreeSet::new();
        while let Some(old) = outdated.pop() {
            for user in self.entries.users_of(&old).collect::<Vec<_>>() {
                if marked.insert(user) {
                    outdated.push(self.entries[user].asset.clone());
                    self.entries.mark(user, Upkeep::Relink);
                }
            }
        }
        marked
    }
}
