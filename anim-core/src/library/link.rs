//! From a path to a cache entry: read, parse, load what it names, compile.

use std::sync::Arc;

use super::cache::{Asset, Entry, Library};
use super::images::Lookup;
use super::path::{beside, normalize};
use super::source::Source;
use crate::asset::{compile_clips, compile_rigs};
use crate::{Atlas, Content, Document, Error, ErrorKind, Name, Result, RigKind, limits};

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
    pub checksum: u64,
}

impl Parsed {
    pub fn new(place: &Place, bytes: &[u8]) -> Result<Self> {
        Ok(Self { document: Document::parse(&place.path, bytes)?, checksum: xxhash_rust::xxh3::xxh3_64(bytes) })
    }
}

/// Another file that must be loaded before a document can be compiled.
pub(super) struct Need {
    pub place: Place,
    line: u32,
    /// Whether the document loads, with a warning, if there is no such file.
    optional: bool,
}

impl Library {
    /// What the document at `path` needs.
    pub(super) fn needs(&self, path: &str, document: &Document) -> Vec<Need> {
        match &document.content {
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

    /// As `place`, but also finds definitions, and files that have been deleted since they were loaded.
    pub(super) fn loaded_place(&self, path: &str) -> Place {
        let mut place = self.place(path);
        if !self.entries.contains_key(&place.key) {
            let by_path = |entry: &Entry| entry.asset.path == path || entry.asset.path == place.path.as_str();
            if let Some((key, _)) = self.entries.iter().find(|(_, entry)| by_path(entry)) {
                place = Place::in_memory(key);
            }
        }
        place
    }

    /// The path under which the host will find an image that a file names.
    pub(super) fn texture_path(&self, path: &str) -> Name {
        self.place(path).key.into()
    }

    /// Loads a file that the files in `chain` are waiting for.
    pub(super) fn load_nested(&mut self, place: &Place, chain: &mut Vec<String>) -> Result<Asset> {
        if let Some(entry) = self.entries.get(&place.key) {
            return Ok(entry.asset.clone());
        }
        let parsed = match self.background.take(&place.key) {
            Some(parsed) => parsed?,
            None => Parsed::new(place, &place.read(&*self.source)?)?,
        };
        self.admit(place, parsed, chain)
    }

    pub(super) fn admit(&mut self, place: &Place, parsed: Parsed, chain: &mut Vec<String>) -> Result<Asset> {
        let entry = self.link(place, parsed, chain)?;
        let asset = entry.asset.clone();
        self.entries.insert(place.key.clone(), entry);
        Ok(asset)
    }

    pub(super) fn link(&mut self, place: &Place, parsed: Parsed, chain: &mut Vec<String>) -> Result<Entry> {
        chain.push(place.key.clone());
        let uses: Result<Vec<Asset>> = (self.needs(&place.path, &parsed.document).iter())
            .filter_map(|need| self.load_need(need, &place.path, chain).transpose())
            .collect();
        chain.pop();

        let Document { atlas, content, warnings, .. } = parsed.document;
        self.add_warnings(warnings);
        let atlas = atlas.map(|atlas| {
            let texture = self.texture_path(&beside(&place.path, &atlas.texture));
            Atlas::new(&place.path, atlas, texture)
        });
        let asset = Asset { path: place.path.as_str().into(), atlas, animations: Arc::default() };
        self.compile(Entry { asset, content: content.map(Arc::new), uses: uses?, checksum: parsed.checksum })
    }

    fn load_need(&mut self, need: &Need, by: &str, chain: &mut Vec<String>) -> Result<Option<Asset>> {
        let (place, path) = (&need.place, &need.place.path);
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

    /// Gives `entry` its animation, preferring the frames of what it already uses.
    pub(super) fn compile(&mut self, mut entry: Entry) -> Result<Entry> {
        let Some(content) = entry.content.clone() else { return Ok(entry) };
        let path = entry.asset.path.as_str();
        let mut lookup = Lookup::new(self, &entry.asset, std::mem::take(&mut entry.uses));
        let options = &self.options;
        let animations = match &*content {
            Content::Clips(clips) => {
                compile_clips(path, clips, &mut lookup, options.default_frame_time, options.skip_missing_frames)
                    .map(|animation| vec![animation])
            }
            Content::Rigs(rigs) => compile_rigs(path, rigs, &mut lookup),
        };
        let (uses, warnings) = lookup.finish();
        let animations = animations.map_err(|error| error.in_file(path))?;
        self.add_warnings(warnings.into_iter().map(|warning| warning.in_file(path)));
        entry.uses = uses;
        entry.asset.animations = animations.into();
        Ok(entry)
    }
}
