//! From a path to a cache entry: read, parse, load what it names, compile.

use std::sync::Arc;

use foldhash::HashMap;

use super::cache::Library;
use super::entry::{Asset, Entry, Links, Upkeep};
use super::file::{Parsed, Place};
use super::finder::{Need, NeedKind};
use super::images::Lookup;
use super::load::Load;
use crate::asset::{compile_clips, compile_rigs};
use crate::basics::budget::Budget;
use crate::{Animation, Atlas, Content, Document, Error, ErrorKind, Result, limits};

impl Library {
    /// Loads the file that the host has asked for. Without such a file, it may mean a definition.
    pub(super) fn load_asked(&mut self, place: &Place, load: &mut Load) -> Result<Asset> {
        let defined = || self.entries.id_of_key(&Place::of_definition(&place.path).key);
        match (!self.has(place, load)).then(defined).flatten() {
            Some(id) => self.renew_in_place(id, load),
            None => self.load_nested(place, load),
        }
    }

    fn has(&self, place: &Place, load: &Load) -> bool {
        self.finder().has(place) || load.parsed.contains_key(&place.key)
    }

    /// Only its frames are wanted. It is linked when it is asked for itself, as it may name a whole pack again.
    fn load_optional_sheet(&mut self, place: &Place, load: &mut Load) -> Result<Asset> {
        match self.entries.get(&place.key) {
            Some(entry) if entry.upkeep != Upkeep::Reread => Ok(entry.asset.clone()),
            Some(_) => self.load_nested(place, load),
            None => {
                let parsed = load.parsed.remove(&place.key).unwrap_or_else(|| Parsed::read(place, &*self.source))?;
                let entry = Entry { upkeep: Upkeep::Relink, ..self.unlinked(place, parsed, load)? };
                let asset = entry.asset.clone();
                self.entries.insert(entry);
                Ok(asset)
            }
        }
    }

    fn load_nested(&mut self, place: &Place, load: &mut Load) -> Result<Asset> {
        if let Some(id) = self.entries.id_of_key(&place.key).or_else(|| self.entries.expired_at(&place.path)) {
            return self.renew(id, place, load);
        }
        let parsed = load.parsed.remove(&place.key).unwrap_or_else(|| Parsed::read(place, &*self.source))?;
        self.admit(place, parsed, load)
    }

    pub(super) fn admit(&mut self, place: &Place, parsed: Parsed, load: &mut Load) -> Result<Asset> {
        let entry = self.unlinked(place, parsed, load)?;
        let entry = self.link(entry, load)?;
        let asset = entry.asset.clone();
        self.entries.insert(entry);
        Ok(asset)
    }

    /// An entry that has its sheet, and no animation yet.
    pub(super) fn unlinked(&mut self, place: &Place, parsed: Parsed, load: &mut Load) -> Result<Entry> {
        load.budget.spend(1, parsed.bytes).map_err(|error| error.in_file(&place.path))?;
        let Document { atlas, content, warnings, .. } = parsed.document;
        self.warnings.add(warnings);
        self.entries.sheets_loaded += u64::from(atlas.is_some());
        let finder = self.finder();
        let atlas = atlas.map(|atlas| Atlas::new(&place.path, atlas, |page| finder.find_image(&place.path, page)));
        Ok(Entry {
            asset: Asset {
                path: place.path.as_str().into(),
                key: place.key.as_str().into(),
                atlas,
                animations: Arc::default(),
            },
            content: content.map(Arc::new),
            links: Links::default(),
            stamp: parsed.stamp,
            upkeep: Upkeep::None,
            earlier: Vec::new(),
            earlier_pictures: Vec::new(),
        })
    }

    /// Loads what `entry` names, and gives it its animation. Its present links stand in for what is gone.
    pub(super) fn link(&mut self, mut entry: Entry, load: &mut Load) -> Result<Entry> {
        let Some(content) = entry.content.clone() else { return Ok(entry) };
        load.waiting.push(Asset { animations: Arc::default(), ..entry.asset.clone() });
        let linked = self.load_needs(&entry, load).and_then(|(named, absent_sheets)| {
            let mut compiled = self.compile(&entry, &content, &named, &mut load.budget);
            if compiled.searched_all_sheets && self.renew_sheets(load) {
                compiled = self.compile(&entry, &content, &named, &mut load.budget);
            }
            let path = entry.asset.path.as_str();
            let animations = compiled.animations.map_err(|error| error.in_file(path))?;
            // Editors go on listing sheets that nothing uses.
            let lacks_nothing = !compiled.warnings.iter().any(|warning| warning.kind() == ErrorKind::NotFound);
            self.warnings.add(absent_sheets.into_iter().map(|why| if lacks_nothing { why.harmless() } else { why }));
            self.warnings.add(compiled.warnings.into_iter().map(|warning| warning.in_file(path)));
            entry.links = compiled.links;
            entry.asset.animations = animations.into();
            Ok(entry)
        });
        load.waiting.pop();
        linked
    }

    /// Returns the files that `entry` names, and a warning for each sheet that it has to do without.
    fn load_needs(&mut self, entry: &Entry, load: &mut Load) -> Result<(Vec<Asset>, Vec<Error>)> {
        let path = entry.asset.path.as_str();
        let earlier: HashMap<&str, &Asset> = entry.links.uses.iter().map(|used| (used.path.as_str(), used)).collect();
        let mut named = Vec::new();
        let mut absent_sheets = Vec::new();
        for need in self.finder().needs(path, entry.content.as_deref()) {
            let earlier = earlier.get(need.place.path.as_str()).copied();
            let related = load.waiting_at(&need.place.key).filter(|_| need.kind == NeedKind::OptionalSheet);
            let exists = self.has(&need.place, load);
            if let Some(at_hand) = related.or(earlier.filter(|_| !exists)) {
                named.push(at_hand.clone());
                continue;
            }
            let error = match self.attempt(|library| library.load_need(&need, path, load)) {
                Ok(asset) => {
                    named.push(asset);
                    continue;
                }
                Err(error) => error,
            };
            // A reload keeps the old version rather than lose art.
            let is_optional = earlier.is_none() && !load.budget.is_spent();
            match need.kind {
                // Armatures list their particle files among their sheets.
                NeedKind::TreeSheet if is_optional && error.kind() == ErrorKind::NotAnimation => {}
                NeedKind::TreeSheet | NeedKind::OptionalSheet if is_optional => absent_sheets.push(error),
                NeedKind::NestedScene if !exists => self.warnings.add([error]),
                _ => return Err(error),
            }
        }
        Ok((named, absent_sheets))
    }

    fn load_need(&mut self, need: &Need, by: &str, load: &mut Load) -> Result<Asset> {
        let place = &need.place;
        let path = &need.place.path;
        let refusal = if load.waiting_at(&place.key).is_some() {
            Error::malformed(format_args!("`{path}` names itself, directly or through other files"))
        } else if load.waiting.len() >= limits::NESTED_FILES {
            Error::malformed(format_args!("`{path}` is nested more than {} files deep", limits::NESTED_FILES))
        } else if !self.has(place, load) {
            Error::new(ErrorKind::Io, format_args!("it needs `{path}`, but there is no such file"))
        } else if let Some(error) = load.failures.get(&place.key) {
            return Err(error.clone());
        } else {
            let wants_frames_only = need.kind == NeedKind::OptionalSheet;
            let loaded =
                if wants_frames_only { self.load_optional_sheet(place, load) } else { self.load_nested(place, load) };
            return loaded.inspect_err(|error| drop(load.failures.insert(place.key.clone(), error.clone())));
        };
        Err(refusal.at_line(need.line).in_file(by))
    }

    fn compile(&self, entry: &Entry, content: &Content, named: &[Asset], budget: &mut Budget) -> Compiled {
        let path = entry.asset.path.as_str();
        let options = &self.options;
        let mut lookup = Lookup::new(self.finder(), &self.texture_checksums, entry, named);
        let animations = match content {
            Content::Clips(clips) => {
                compile_clips(path, clips, &mut lookup, options.default_frame_time, options.skip_missing_frames, budget)
                    .map(|animation| vec![animation])
            }
            Content::Rigs(rigs) => compile_rigs(path, rigs, &mut lookup, budget),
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
