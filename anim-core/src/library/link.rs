//! From a path to a cache entry: read, parse, load what it names, compile.

use std::sync::Arc;

use super::cache::Library;
use super::entry::{Asset, Entry, Links, Upkeep};
use super::file::{Parsed, Place};
use super::finder::Need;
use super::images::Lookup;
use super::path::beside;
use crate::asset::{compile_clips, compile_rigs};
use crate::{Animation, Atlas, Content, Document, Error, ErrorKind, Result, limits};

impl Library {
    /// Loads a file that the files in `chain` are waiting for.
    pub(super) fn load_nested(&mut self, place: &Place, chain: &mut Vec<String>) -> Result<Asset> {
        if let Some(index) = self.entries.index_of_key(&place.key).or_else(|| self.entries.expired_at(&place.path)) {
            return self.renew(index, place, chain);
        }
        let parsed = self.background.take(&place.key).unwrap_or_else(|| Parsed::read(place, &*self.source))?;
        self.admit(place, parsed, chain)
    }

    pub(super) fn admit(&mut self, place: &Place, parsed: Parsed, chain: &mut Vec<String>) -> Result<Asset> {
        let entry = self.unlinked(place, parsed);
        let entry = self.link(place, entry, chain)?;
        let asset = entry.asset.clone();
        self.entries.insert(place.key.clone(), entry);
        Ok(asset)
    }

    /// An entry that has its sheet, and no animation yet.
    pub(super) fn unlinked(&mut self, place: &Place, parsed: Parsed) -> Entry {
        let Document { atlas, content, warnings, .. } = parsed.document;
        self.warnings.add(warnings);
        self.entries.sheets_loaded += u64::from(atlas.is_some());
        let atlas = atlas.map(|atlas| {
            let texture = self.finder().texture_path(&beside(&place.path, &atlas.texture));
            Atlas::new(&place.path, atlas, texture)
        });
        Entry {
            asset: Asset { path: place.path.as_str().into(), atlas, animations: Arc::default() },
            content: content.map(Arc::new),
            links: Links::default(),
            stamp: parsed.stamp,
            upkeep: Upkeep::None,
            earlier: Vec::new(),
        }
    }

    /// Loads what `entry` names, and gives it its animation. Its present links stand in for what is gone.
    pub(super) fn link(&mut self, place: &Place, mut entry: Entry, chain: &mut Vec<String>) -> Result<Entry> {
        let Some(content) = entry.content.clone() else { return Ok(entry) };
        chain.push(place.key.clone());
        let linked = self.load_needs(&entry, chain).and_then(|named| {
            let mut compiled = self.compile(&entry, &content, &named);
            if compiled.searched_all_sheets && self.renew_sheets(chain) {
                compiled = self.compile(&entry, &content, &named);
            }
            let path = entry.asset.path.as_str();
            let animations = compiled.animations.map_err(|error| error.in_file(path))?;
            self.warnings.add(compiled.warnings.into_iter().map(|warning| warning.in_file(path)));
            entry.links = compiled.links;
            entry.asset.animations = animations.into();
            Ok(entry)
        });
        chain.pop();
        linked
    }

    fn load_needs(&mut self, entry: &Entry, chain: &mut Vec<String>) -> Result<Vec<Asset>> {
        let mut named = Vec::new();
        for need in self.finder().needs(entry.asset.path.as_str(), entry.content.as_deref()) {
            let earlier = entry.links.uses.iter().find(|used| used.path == need.place.path.as_str());
            match earlier.filter(|_| !self.finder().has(&need.place)) {
                Some(gone) => named.push(gone.clone()),
                None => named.extend(self.load_need(&need, entry.asset.path.as_str(), chain)?),
            }
        }
        Ok(named)
    }

    fn load_need(&mut self, need: &Need, by: &str, chain: &mut Vec<String>) -> Result<Option<Asset>> {
        let place = &need.place;
        let path = &need.place.path;
        let refusal = if chain.contains(&place.key) {
            Error::malformed(format_args!("`{path}` names itself, directly or through other files"))
        } else if chain.len() >= limits::NESTED_FILES {
            Error::malformed(format_args!("`{path}` is nested more than {} files deep", limits::NESTED_FILES))
        } else if !self.finder().has(place) {
            Error::new(ErrorKind::Io, format_args!("it needs `{path}`, but there is no such file"))
        } else {
            return self.load_nested(place, chain).map(Some);
        };
        let refusal = refusal.at_line(need.line).in_file(by);
        if need.optional && refusal.kind() == ErrorKind::Io {
            self.warnings.add([refusal]);
            return Ok(None);
        }
        Err(refusal)
    }

    fn compile(&self, entry: &Entry, content: &Content, named: &[Asset]) -> Compiled {
        let path = entry.asset.path.as_str();
        let options = &self.options;
        let mut lookup = Lookup::new(self.finder(), &self.texture_checksums, entry, named);
        let animations = match content {
            Content::Clips(clips) => {
                compile_clips(path, clips, &mut lookup, options.default_frame_time, options.skip_missing_frames)
                    .map(|animation| vec![animation])
            }
            Content::Rigs(rigs) => compile_rigs(path, rigs, &mut lookup),
        };
        let Lookup { links, warnings, searched_all_sheets, .. } = lookup;
        Compiled { animations, links, warnings, searched_all_sheets }
    }
}

struct Compiled {
    animations: Result<Vec<Animation>>,
    links: Links,
    warnings: Vec<Error>,
    searched_all_sheets: bool,
}
