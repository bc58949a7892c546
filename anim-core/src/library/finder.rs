//! What a path means: a file of the source, one that is loaded, or one that is on its way.

use super::entries::Entries;
use super::entry::EntryId;
use super::file::Place;
use super::path::{beside, normalize, with_extension};
use super::source::Source;
use crate::definition::PageDef;
use crate::{Content, Name, Reference, RigDef, RigKind};

/// Another file that must be loaded before a document can be compiled.
pub(super) struct Need {
    pub place: Place,
    pub line: u32,
    pub kind: NeedKind,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum NeedKind {
    /// The document does not load without it.
    Required,
    /// Clips load without it if their frames are elsewhere. The sheets of one pack name each other.
    OptionalSheet,
    /// A tree loads without it, with a warning.
    TreeSheet,
    NestedScene,
}

#[derive(Clone, Copy)]
pub(super) struct Finder<'a> {
    pub source: &'a dyn Source,
    pub entries: &'a Entries,
}

impl Finder<'_> {
    /// What the content of the file at `path` needs.
    pub fn needs(&self, path: &str, content: Option<&Content>) -> Vec<Need> {
        match content {
            Some(Content::Clips(clips)) => {
                let need = |kind| {
                    move |sheet: &Reference| Need {
                        place: self.place(&beside(path, &sheet.path)),
                        line: sheet.line,
                        kind,
                    }
                };
                let required = clips.atlases.iter().map(need(NeedKind::Required));
                required.chain(clips.optional_sheets.iter().map(need(NeedKind::OptionalSheet))).collect()
            }
            Some(Content::Rigs(rigs)) => rigs.iter().flat_map(|rig| self.needs_of_tree(path, rig)).collect(),
            None => Vec::new(),
        }
    }

    fn needs_of_tree(&self, path: &str, rig: &RigDef) -> Vec<Need> {
        let sheets = rig.atlases.iter().map(|sheet| (sheet, NeedKind::TreeSheet));
        let scenes = rig.nested.iter().filter(|_| !rig.kind.is_named());
        let mut seen = foldhash::HashSet::default();
        let mut needs: Vec<Need> = (sheets.chain(scenes.map(|nested| (&nested.source, NeedKind::NestedScene))))
            .filter(|(file, _)| !file.path.is_empty() && seen.insert(&file.path))
            .map(|(file, kind)| (file, Need { place: self.locate(path, &file.path, rig.kind), line: file.line, kind }))
            .filter(|(file, need)| self.has(&need.place) || !self.is_unpublished_sheet(path, rig, &file.path))
            .map(|(_, need)| need)
            .collect();
        if rig.has_unnamed_sheets {
            let sheets = if rig.kind == RigKind::Skeleton {
                self.skeleton_sheets(path, rig)
            } else {
                self.sheets_beside(path).collect()
            };
            needs.extend(sheets.into_iter().map(|place| Need { place, line: 0, kind: NeedKind::TreeSheet }));
        }
        needs
    }

    /// An editor project has a `.csi` file and loose images, of which publishing makes the sheet.
    fn is_unpublished_sheet(&self, path: &str, rig: &RigDef, sheet: &str) -> bool {
        rig.is_editor_project && self.locate(path, &with_extension(sheet, ".csi"), rig.kind).exists
    }

    /// For `hero.xml`, the exporter writes `hero.plist`, or else `hero0.plist`, `hero1.plist` and so on.
    fn sheets_beside(&self, path: &str) -> impl Iterator<Item = Place> {
        let found = move |end: &str| Some(self.place(&with_extension(path, end))).filter(|place| self.has(place));
        let single = found(".plist");
        let numbers = if single.is_some() { 0..0 } else { 0..u8::MAX };
        single.into_iter().chain(numbers.map_while(move |number| found(&format!("{number}.plist"))))
    }

    /// For `hero_ske.json` or `hero.json`, the editors have written `hero_tex.json`, `hero_texture_1.json` and `texture.json`.
    /// Further pages are numbered.
    fn skeleton_sheets(&self, path: &str, rig: &RigDef) -> Vec<Place> {
        let file = with_extension(path.rsplit('/').next().unwrap_or(path), "");
        let own = [file.strip_suffix("_ske").unwrap_or(&file), rig.file_name.as_str()];
        let stems =
            own.into_iter().flat_map(|own| [format!("{own}_tex"), format!("{own}_texture")]).chain(["texture".into()]);
        let found = |stem: &str| {
            ["json", "xml", "plist"]
                .iter()
                .map(|end| self.place(&beside(path, &format!("{stem}.{end}"))))
                .find(|place| self.has(place))
        };
        let pages = |stem: String| {
            let later = (1..u8::MAX).map_while(|number| found(&format!("{stem}_{number}")));
            Some(found(&stem).into_iter().chain(found(&format!("{stem}_0"))).chain(later).collect::<Vec<_>>())
                .filter(|pages| !pages.is_empty())
        };
        stems.into_iter().find_map(pages).unwrap_or_default()
    }

    /// Whether loading `place` would find something.
    pub fn has(&self, place: &Place) -> bool {
        place.exists || self.entries.get(&place.key).is_some()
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

    /// The name that leads to a page's image from the sheet at `sheet`, and the path under which the host will find it.
    pub fn find_image<'p>(&self, sheet: &str, page: &'p PageDef) -> (&'p str, Name) {
        let place = |name: &'p String| (name.as_str(), self.place(&beside(sheet, name)));
        let first = place(&page.image);
        let other = || page.other_image.iter().map(place).find(|(_, place)| place.exists);
        let (name, place) = (!first.1.exists).then(other).flatten().unwrap_or(first);
        (name, place.key.into())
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
    pub fn id_of(&self, path: &str) -> Option<EntryId> {
        let entries = self.entries;
        // A resolved path or a definition's name needs no trip to the file system.
        entries.id_of_key(path).or_else(|| entries.id_of_key(&Place::of_definition(path).key)).or_else(|| {
            let place = self.place(path);
            let by_path = || entries.loaded_by(path).chain(entries.loaded_by(&place.path)).next();
            entries.id_of_key(&place.key).or_else(by_path)
        })
    }

    /// The entry that is now what `used` was.
    pub fn id_of_used(&self, used: &super::entry::Asset) -> Option<EntryId> {
        self.entries.id_of_key(used.key.as_str()).or_else(|| self.id_of(used.path.as_str()))
    }

    /// `id`, then the entries that it uses, directly or through others.
    pub fn with_used(&self, id: EntryId) -> Vec<EntryId> {
        let mut found = indexmap::IndexSet::<EntryId, foldhash::fast::RandomState>::from_iter([id]);
        let mut visited = 0;
        while let Some(&user) = found.get_index(visited) {
            found.extend(self.entries[user].links.uses.iter().filter_map(|used| self.id_of_used(used)));
            visited += 1;
        }
        found.into_iter().collect()
    }
}
