//! Brings cached files up to date when they are next used, after the host's files may have changed.

use super::cache::{Library, not_loaded};
use super::entry::{Asset, Entry, EntryId, Upkeep};
use super::file::{Parsed, Place, checksum};
use super::load::Load;
use crate::{Animation, Result};

impl Library {
    /// Says that files may have changed or moved, as after a hot update. It reads nothing: each loaded file is
    /// resolved and read again by the next [`load`](Library::load), [`request`](Library::request) or
    /// [`refresh`](Library::refresh) that needs it. What is playing keeps the version that it has.
    pub fn expire(&mut self) {
        self.texture_checksums.forget();
        self.entries.expire();
        self.restart_requests();
    }

    /// As [`Library::animation`], but up to date: read again if it has [expired](Library::expire), and compiled
    /// again if a frame that it lacked has appeared.
    ///
    /// # Errors
    /// If there is no such animation, or its file is now broken.
    pub fn refresh(&mut self, name: &str) -> Result<&Animation> {
        let file = self.finder().id_of(name);
        let id = file.or_else(|| self.entries.armature(name).map(|(id, _)| id)).ok_or_else(|| not_loaded(name))?;
        if self.entries[id].upkeep != Upkeep::None || self.may_find_missing_frames(&self.entries[id]) {
            self.all_or_nothing(|library| {
                library.entries.mark(id, Upkeep::Relink);
                library.renew_in_place(id, &mut Load::default())
            })?;
        }
        if file.is_some() { self.entries[id].asset.animation() } else { self.animation(name) }
    }

    fn may_find_missing_frames(&self, entry: &Entry) -> bool {
        let has_new_sheets = entry.links.sheets_loaded != self.entries.sheets_loaded;
        entry.links.missing.iter().any(|name| has_new_sheets || self.source.sprite(name).is_some())
    }

    /// Renews an entry from wherever its own path now leads.
    pub(super) fn renew_in_place(&mut self, id: EntryId, load: &mut Load) -> Result<Asset> {
        let entry = &self.entries[id];
        let is_reread = entry.upkeep == Upkeep::Reread && entry.stamp.from_source;
        let place =
            if is_reread { self.finder().place(entry.asset.path.as_str()) } else { self.entries.kept_place(id) };
        self.renew(id, &place, load)
    }

    /// Renews every expired sheet that can be, and says whether any has been.
    pub(super) fn renew_sheets(&mut self, load: &mut Load) -> bool {
        let mut renewed = false;
        for id in self.entries.expired_sheets() {
            let asset = &self.entries[id].asset;
            let keys = [asset.key.to_string(), self.finder().place(asset.path.as_str()).key];
            if self.entries[id].upkeep == Upkeep::Reread && keys.iter().all(|key| load.waiting_at(key).is_none()) {
                // A sheet that is broken now is the concern of the files that name it.
                let own_load = &mut Load { waiting: load.waiting.clone(), ..Load::default() };
                renewed |= self.attempt(|library| library.renew_in_place(id, own_load)).is_ok();
            }
        }
        renewed
    }

    /// Does an entry's upkeep. `asked` is where the caller found its file; one that is gone keeps its content.
    pub(super) fn renew(&mut self, id: EntryId, asked: &Place, load: &mut Load) -> Result<Asset> {
        let entry = &self.entries[id];
        if entry.upkeep == Upkeep::None {
            return Ok(entry.asset.clone());
        }
        if entry.upkeep == Upkeep::Relink || !(asked.exists || load.parsed.contains_key(&asked.key)) {
            return self.update(id, &self.entries.kept_place(id), None, load);
        }
        let own = self.finder().place(entry.asset.path.as_str());
        let place = if own.key == asked.key { &own } else { asked };
        let from_source = entry.stamp.from_source;
        let parsed = match load.parsed.remove(&place.key) {
            Some(parsed) => Some(parsed?).filter(|parsed| self.differs(id, place, parsed.stamp.checksum)),
            None if from_source => self.read_if_changed(id, place)?,
            None => None,
        };
        self.update(id, place, parsed, load)
    }

    pub(super) fn read_if_changed(&self, id: EntryId, place: &Place) -> Result<Option<Parsed>> {
        let bytes = place.read(&*self.source)?;
        self.differs(id, place, checksum(&bytes)).then(|| Parsed::new(place, &bytes, true)).transpose()
    }

    /// Whether the file at `place`, whose bytes have that checksum, must be parsed in place of an entry.
    fn differs(&self, id: EntryId, place: &Place, checksum: u64) -> bool {
        let entry = &self.entries[id];
        let mut pages = entry.asset.atlas.iter().flat_map(|atlas| atlas.pages().iter().zip(atlas.textures()));
        let texture_has_moved =
            pages.any(|(page, texture)| self.finder().find_image(&place.path, page).1 != texture.path);
        checksum != entry.stamp.checksum || entry.asset.path != place.path.as_str() || texture_has_moved
    }

    /// Links an entry again, with new content if there is any. If nothing comes of it, it keeps its version.
    pub(super) fn update(
        &mut self,
        id: EntryId,
        place: &Place,
        parsed: Option<Parsed>,
        load: &mut Load,
    ) -> Result<Asset> {
        let old = self.entries[id].clone();
        let has_new_content = parsed.is_some();
        let warnings = self.warnings.len();
        let unlinked = match parsed {
            Some(parsed) => Entry { links: old.links.clone(), ..self.unlinked(place, parsed, load)? },
            None => Entry { upkeep: Upkeep::None, ..old.clone() },
        };
        let mut entry = self.link(unlinked, load)?;
        if !has_new_content && entry.plays_like(&old) {
            entry.asset = old.asset.clone();
            self.warnings.truncate(warnings);
        }
        entry.succeed(&old);
        entry.asset.key = place.key.as_str().into();
        self.entries.overwrite(id, entry);
        Ok(self.entries[id].asset.clone())
    }
}
