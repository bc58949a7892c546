//! Brings cached files up to date when they are next used, after the host's files may have changed.

use super::cache::{Library, not_loaded};
use super::entry::{Asset, Entry, Upkeep};
use super::file::{Parsed, Place, checksum};
use super::path::beside;
use crate::{Animation, Result, TextureOrigin};

impl Library {
    /// Says that files may have changed or moved, as after a hot update. It reads nothing: each loaded file is
    /// resolved and read again by the next [`load`](Library::load), [`request`](Library::request) or
    /// [`refresh`](Library::refresh) that needs it. What is playing keeps the version that it has.
    pub fn expire(&mut self) {
        self.texture_checksums.forget();
        self.entries.expire();
    }

    /// As [`Library::animation`], but up to date: read again if it has [expired](Library::expire), and compiled
    /// again if a frame that it lacked has appeared.
    ///
    /// # Errors
    /// If there is no such animation, or its file is now broken.
    pub fn refresh(&mut self, name: &str) -> Result<&Animation> {
        let file = self.finder().index_of(name);
        let index =
            file.or_else(|| self.entries.armature(name).map(|(index, _)| index)).ok_or_else(|| not_loaded(name))?;
        if self.entries[index].upkeep != Upkeep::None || self.may_find_missing_frames(&self.entries[index]) {
            self.all_or_nothing(|library| {
                library.entries.mark(index, Upkeep::Relink);
                library.renew_in_place(index, &mut Vec::new())
            })?;
        }
        if file.is_some() { self.entries[index].asset.animation() } else { self.animation(name) }
    }

    fn may_find_missing_frames(&self, entry: &Entry) -> bool {
        let has_new_sheets = entry.links.sheets_loaded != self.entries.sheets_loaded;
        entry.links.missing.iter().any(|name| has_new_sheets || self.source.sprite(name).is_some())
    }

    /// Renews an entry from wherever its own path now leads.
    pub(super) fn renew_in_place(&mut self, index: usize, chain: &mut Vec<String>) -> Result<Asset> {
        let entry = &self.entries[index];
        let is_reread = entry.upkeep == Upkeep::Reread && entry.stamp.from_source;
        let place =
            if is_reread { self.finder().place(entry.asset.path.as_str()) } else { self.entries.kept_place(index) };
        self.renew(index, &place, chain)
    }

    /// Renews every expired sheet that can be, and says whether any has been.
    pub(super) fn renew_sheets(&mut self, chain: &mut Vec<String>) -> bool {
        let mut renewed = false;
        for index in 0..self.entries.len() {
            let entry = &self.entries[index];
            let is_waiting = |key: &String| {
                key == self.entries.key_at(index) || *key == self.finder().place(entry.asset.path.as_str()).key
            };
            if entry.upkeep == Upkeep::Reread && entry.asset.atlas.is_some() && !chain.iter().any(is_waiting) {
                // A sheet that is broken now is the concern of the files that name it.
                renewed |= self.attempt(|library| library.renew_in_place(index, chain)).is_ok();
            }
        }
        renewed
    }

    /// Does an entry's upkeep. `asked` is where the caller found its file; one that is gone keeps its content.
    pub(super) fn renew(&mut self, index: usize, asked: &Place, chain: &mut Vec<String>) -> Result<Asset> {
        let entry = &self.entries[index];
        if entry.upkeep == Upkeep::None {
            return Ok(entry.asset.clone());
        }
        if entry.upkeep == Upkeep::Relink || !asked.exists {
            return self.update(index, &self.entries.kept_place(index), None, chain);
        }
        let own = self.finder().place(entry.asset.path.as_str());
        let place = if own.key == asked.key { &own } else { asked };
        let from_source = entry.stamp.from_source;
        let parsed = match self.background.take(&place.key) {
            Some(parsed) => Some(parsed?).filter(|parsed| self.differs(index, place, parsed.stamp.checksum)),
            None if from_source => self.read_if_changed(index, place)?,
            None => None,
        };
        self.update(index, place, parsed, chain)
    }

    pub(super) fn read_if_changed(&self, index: usize, place: &Place) -> Result<Option<Parsed>> {
        let bytes = place.read(&*self.source)?;
        self.differs(index, place, checksum(&bytes)).then(|| Parsed::new(place, &bytes, true)).transpose()
    }

    /// Whether the file at `place`, whose bytes have that checksum, must be parsed in place of an entry.
    fn differs(&self, index: usize, place: &Place, checksum: u64) -> bool {
        let entry = &self.entries[index];
        let texture_has_moved = entry.asset.atlas.iter().any(|atlas| match &atlas.texture().origin {
            TextureOrigin::Sheet { image, .. } => {
                self.finder().texture_path(&beside(&place.path, image.as_str())) != atlas.texture().path
            }
            _ => false,
        });
        checksum != entry.stamp.checksum || entry.asset.path != place.path.as_str() || texture_has_moved
    }

    /// Links an entry again, with new content if there is any. If nothing comes of it, it keeps its version.
    pub(super) fn update(
        &mut self,
        index: usize,
        place: &Place,
        parsed: Option<Parsed>,
        chain: &mut Vec<String>,
    ) -> Result<Asset> {
        let old = self.entries[index].clone();
        let has_new_content = parsed.is_some();
        let warnings = self.warnings.len();
        let unlinked = match parsed {
            Some(parsed) => Entry { links: old.links.clone(), ..self.unlinked(place, parsed) },
            None => Entry { upkeep: Upkeep::None, ..old.clone() },
        };
        let mut entry = self.link(place, unlinked, chain)?;
        if !has_new_content && entry.plays_like(&old) {
            entry.asset = old.asset.clone();
            self.warnings.truncate(warnings);
        }
        entry.succeed(&old);
        let asset = entry.asset.clone();
        self.entries.overwrite(index, &place.key, entry);
        Ok(asset)
    }
}
