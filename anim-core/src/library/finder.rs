//! What a path means: a file of the source, one that is loaded, or one that is on its way.

use super::background::Background;
use super::entries::Entries;
use super::entry::Asset;
use super::file::Place;
use super::path::{beside, normalize};
use super::source::Source;
use crate::{Content, Name, RigKind};

/// Another file that must be loaded before a document can be compiled.
pub(super) struct Need {
    pub place: Place,
    pub line: u32,
    /// Whether the document loads, with a warning, if there is no such file.
    pub optional: bool,
}

#[derive(Clone, Copy)]
pub(super) struct Finder<'a> {
    pub source: &'a dyn Source,
    pub entries: &'a Entries,
    pub background: &'a Background,
}

impl Finder<'_> {
    /// What the content of the file at `path` needs.
    pub fn needs(&self, path: &str, content: Option<&Content>) -> Vec<Need> {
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
    pub fn has(&self, place: &Place) -> bool {
        place.exists || self.entries.get(&place.key).is_some() || self.background.has(&place.key)
    }

    pub fn place(&self, path: &str) -> Place {
        let normal = normalize(path);
        // Tidying `link/..` changes its meaning, so the source also sees the path as it was given.
        let given = path.contains("..").then(|| self.source.resolve(path)).flatten();
        match given.or_else(|| self.source.resolve(&normal)) {
            Some(key) => Place { path: normal, key, exists: true },
            None => Place::in_memory(&normal),
        }
    }

    /// The path under which the host will find an image that a file names.
    pub fn texture_path(&self, path: &str) -> Name {
        self.place(path).key.into()
    }

    /// Where the file at `file` means by `written`. A scene's paths start at the resource root and a 1.x
    /// file's beside it; a file that has been moved, or opened from outside, is served from the folders above it.
    pub fn locate(&self, file: &str, written: &str, kind: RigKind) -> Place {
        let folders = file.rmatch_indices('/').map(|(slash, _)| &file[..=slash]);
        let near = [file].into_iter().chain(folders.skip(1)).map(|folder| beside(folder, written));
        let alone = written.rsplit(['/', '\\']).next().filter(|name| name.len() < written.len());
        let from_root = |first: bool| (first == (kind == RigKind::Timeline)).then(|| written.to_owned());
        let mut places = (from_root(true)
            .into_iter()
            .chain(near)
            .chain(from_root(false))
            .chain(alone.map(|name| beside(file, name))))
        .map(|path| self.place(&path))
        .peekable();
        let likeliest = places.peek().cloned().unwrap_or_else(|| Place::in_memory(written));
        places.find(|place| self.has(place)).unwrap_or(likeliest)
    }

    /// Also finds definitions, and files that have moved or been deleted since they were loaded.
    pub fn index_of(&self, path: &str) -> Option<usize> {
        // A definition's name or a resolved path needs no trip to the file system.
        self.entries.index_of_key(path).or_else(|| {
            let place = self.place(path);
            let by_path = |asset: &Asset| asset.path == path || asset.path == place.path.as_str();
            self.entries.index_of_key(&place.key).or_else(|| self.entries.assets().position(by_path))
        })
    }

    /// `index`, then the entries that it uses, directly or through others.
    pub fn with_used(&self, index: usize) -> Vec<usize> {
        let mut found = indexmap::IndexSet::<usize, foldhash::fast::RandomState>::from_iter([index]);
        let mut visited = 0;
        while let Some(&user) = found.get_index(visited) {
            found.extend(self.entries[user].links.uses.iter().filter_map(|used| self.index_of(used.path.as_str())));
            visited += 1;
        }
        found.into_iter().collect()
    }
}
