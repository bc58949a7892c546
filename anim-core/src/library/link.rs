//! From a path to a cache entry: read, parse, load what it names, compile.

use std::sync::Arc;

use super::cache::Library;
use super::entry::{Asset, Entry, Links, Stamp, Upkeep};
use super::images::Lookup;
use super::path::{beside, normalize};
use super::source::Source;
use crate::asset::{compile_clips, compile_rigs};
use crate::{Animation, Atlas, Content, Document, Error, ErrorKind, Name, Result, RigKind, limits};

/// A file as it was asked for and as the source knows it.
#[derive(Debug, Clone)]
pub(super) struct Place {
    /// Names it in messages, and is what its references are relative to.
    pub path: String,
    /// The resolved path, or `path` if the source has no such file.
    pub key: String,
    pub exists: bool,
}

impl Place {
    pub fn in_memory(name: &str) -> Self {
        Self { path: name.into(), key: name.into(), exists: false }
    }

    pub fn read(&self, source: &dyn Source) -> Result<Vec<u8>> {
        let bytes = if self.exists {
            source.read(&self.key).map_err(|error| error.to_string())
        } else {
            Err("no such file".into())
        };
        bytes.map_err(|why| Error::new(ErrorKind::Io, format_args!("cannot read it: {why}")).in_file(&self.path))
    }
}

/// A file that has been read but not yet linked.
#[derive(Debug)]
pub(super) struct Parsed {
    pub document: Document,
    pub stamp: Stamp,
}

impl Parsed {
    pub fn new(place: &Place, bytes: &[u8], from_source: bool) -> Result<Self> {
        let stamp = Stamp { checksum: checksum(bytes), from_source };
        Ok(Self { document: Document::parse(&place.path, bytes)?, stamp })
    }

    pub fn read(place: &Place, source: &dyn Source) -> Result<Self> {
        Self::new(place, &place.read(source)?, true)
    }

    /// From bytes that the host has read itself.
    pub fn given(place: &Place, bytes: &[u8]) -> Result<Self> {
        Self::new(place, bytes, false)
    }
}

pub(super) fn checksum(bytes: &[u8]) -> u64 {
    xxhash_rust::xxh3::xxh3_64(bytes)
}

/// Another file that must be loaded before a document can be compiled.
pub(super) struct Need {
    pub place: Place,
    line: u32,
    /// Whether the document loads, with a warning, if there is no such file.
    optional: bool,
}

impl Library {
    /// What the content of the file at `path` needs.
    pub(super) fn needs(&self, path: &str, content: Option<&Content>) -> Vec<Need> {
        match content {
            Some(Content::Clips(clips)) => (clips.atlases.iter())
                .map(|atlas| Need { place: self.place(&beside(path, &atlas.path)), line: atlas.line, optional: false })
                .collect(),
            Some(Content::Rigs(rigs)) => {
                let mut seen = foldhash::HashSet::default();
                let named = rigs.iter().flat_map(|rig| {
                    let scenes =
                        rig.nested.iter().filter(|_| rig.kind != RigKind::Armature).map(|nested| &nested.source);
                    rig.atlases.iter().chain(scenes).map(|file| (file, rig.kind))
                });
                named
                    .filter(|(file, _)| !file.path.is_empty() && seen.insert(&file.path))
                    .map(|(file, kind)| Need {
                        place: self.locate(path, &file.path, kind),
                        line: file.line,
                        optional: true,
                    })
                    .collect()
            }
            None => Vec::new(),
        }
    }

    /// Whether loading `place` would find something.
    pub(super) fn has(&self, place: &Place) -> bool {
        place.exists || self.entries.contains_key(&place.key) || self.background.has(&place.key)
    }

    pub(super) fn place(&self, path: &str) -> Place {
        let normal = normalize(path);
        // Tidying `link/..` changes its meaning, so the source also sees the path as it was given.
        let given = path.contains("..").then(|| self.source.resolve(path)).flatten();
        match given.or_else(|| self.source.resolve(&normal)) {
            Some(key) => Place { path: normal, key, exists: true },
            None => Place::in_memory(&normal),
        }
    }

    /// The path under which the host will find an image that a file names.
    pub(super) fn texture_path(&self, path: &str) -> Name {
        self.place(path).key.into()
    }

    /// Loads a file that the files in `chain` are waiting for.
    pub(super) fn load_nested(&mut self, place: &Place, chain: &mut Vec<String>) -> Result<Asset> {
        if let Some(index) = self.entries.get_index_of(&place.key).or_else(|| self.expired_at(&place.path)) {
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
        self.add_warnings(warnings);
        self.sheets_loaded += u64::from(atlas.is_some());
        let atlas = atlas.map(|atlas| {
            let texture = self.texture_path(&beside(&place.path, &atlas.texture));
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
            self.add_warnings(compiled.warnings.into_iter().map(|warning| warning.in_file(path)));
            entry.links = compiled.links;
            entry.asset.animations = animations.into();
            Ok(entry)
        });
        chain.pop();
        linked
    }

    fn load_needs(&mut self, entry: &Entry, chain: &mut Vec<String>) -> Result<Vec<Asset>> {
        let mut named = Vec::new();
        for need in self.needs(entry.asset.path.as_str(), entry.content.as_deref()) {
            let earlier = entry.links.uses.iter().find(|used| used.path == need.place.path.as_str());
            match earlier.filter(|_| !self.has(&need.place)) {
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
        } else if !self.has(place) {
            Error::new(ErrorKind::Io, format_args!("it needs `{path}`, but there is no such file"))
        } else {
            return self.load_nested(place, chain).map(Some);
        };
        let refusal = refusal.at_line(need.line).in_file(by);
        if need.optional && refusal.kind() == ErrorKind::Io {
            self.add_warnings([refusal]);
            return Ok(None);
        }
        Err(refusal)
    }

    fn compile(&self, entry: &Entry, content: &Content, named: &[Asset]) -> Compiled {
        let path = entry.asset.path.as_str();
        let options = &self.options;
        let mut lookup = Lookup::new(self, entry, named);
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
