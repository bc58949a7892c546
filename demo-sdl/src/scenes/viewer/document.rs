//! The file on show, and keeping it current as it is edited.

use std::collections::HashMap;
use std::path::Path;
use std::time::SystemTime;

use celfray_anim::{Animation, AnimationDef, Atlas, Content, Error, Library, LibraryOptions, Source};

use crate::folder::Folder;

pub struct Document {
    folder: Folder,
    pub path: String,
    library: Library,
    /// What it can play. After a broken edit, these are the last that were sound.
    pub animations: Vec<Animation>,
    pub error: Option<String>,
    pub warnings: Vec<String>,
    /// When each file was last seen to have been saved.
    saved: HashMap<String, Option<(SystemTime, u64)>>,
}

impl Document {
    pub fn on_disk(file: &Path) -> Self {
        let file = std::path::absolute(file).unwrap_or(file.into());
        Self::open(Folder::on_disk(file.parent().unwrap_or(&file).into()), &file.to_string_lossy())
    }

    pub fn open(folder: Folder, path: &str) -> Self {
        let (library, saved) = Default::default();
        let mut document = Self {
            folder,
            path: path.into(),
            library,
            animations: Vec::new(),
            error: None,
            warnings: Vec::new(),
            saved,
        };
        document.load();
        document.changed_files();
        document
    }

    fn load(&mut self) {
        let mut options = LibraryOptions::default();
        options.skip_missing_frames = true;
        self.library = Library::with_options(self.folder.clone(), options);
        let parsed =
            self.folder.file(&self.path).ok().and_then(|bytes| celfray_anim::Document::parse(&self.path, &bytes).ok());
        // A clip file need not name its atlases; the sheets beside it are the likely ones.
        if parsed.is_some_and(|file| {
            file.atlas.is_none() && matches!(file.content, Some(Content::Clips(clips)) if clips.atlases.is_empty())
        }) {
            self.library.load_sheets_in(Path::new(&self.path).parent().unwrap_or(Path::new("")));
        }
        let loaded = self.library.load(&self.path).map(drop);
        self.settle(loaded);
    }

    fn settle(&mut self, loaded: Result<(), Error>) {
        let animations = loaded.and_then(|()| {
            let asset = self.library.load(&self.path)?;
            if asset.animations().is_empty() {
                Ok(vec![self.library.define(flip_book(asset.atlas()?))?])
            } else {
                Ok(asset.animations().into())
            }
        });
        self.warnings = self.library.take_warnings().iter().map(Error::to_string).collect();
        self.error = animations.map(|animations| self.animations = animations).err().map(|error| error.to_string());
    }

    /// The data files and textures that have been saved since the last call.
    fn changed_files(&mut self) -> Vec<String> {
        let data = self.library.assets().map(|asset| asset.path().to_string()).chain([self.path.clone()]);
        let textures = self.animations.iter().flat_map(Animation::textures).map(|texture| texture.path.to_string());
        let mut changed = Vec::new();
        for path in data.chain(textures) {
            let metadata = self.folder.resolve(&path).and_then(|path| std::fs::metadata(path).ok());
            let stamp = metadata.and_then(|metadata| Some((metadata.modified().ok()?, metadata.len())));
            changed
                .extend(self.saved.insert(path.clone(), stamp).is_some_and(|before| before != stamp).then_some(path));
        }
        changed
    }

    /// Reloads whatever has been saved, and returns those files.
    pub fn refresh(&mut self) -> Vec<String> {
        let changed = self.changed_files();
        let data: Vec<&String> = changed.iter().filter(|path| self.library.get(path).is_some()).collect();
        if !changed.is_empty() && self.library.get(&self.path).is_none() {
            self.load();
        } else if !data.is_empty() {
            let reloaded = data.into_iter().try_for_each(|path| self.library.reload(path).map(drop));
            self.settle(reloaded);
        }
        changed
    }
}

/// A bare atlas as actions: one for each run of names that differ only in their number, and one for all.
fn flip_book(atlas: &Atlas) -> AnimationDef {
    let split = |name: &'_ str| {
        let stem = name.rsplit_once('.').map_or(name, |(stem, _)| stem).trim_end_matches(')');
        let prefix = stem.trim_end_matches(|letter: char| letter.is_ascii_digit());
        (prefix.trim_end_matches(['_', '-', ' ', '/', '(']).to_owned(), stem[prefix.len()..].parse::<u64>().ok())
    };
    let mut frames: Vec<_> = atlas.sprites().iter().map(|sprite| (split(sprite.name.as_str()), &sprite.name)).collect();
    frames.sort_by(|one, other| one.0.cmp(&other.0));
    let mut book = AnimationDef::new(format!("the frames of {}", atlas.path()));
    let numbered = frames.iter().map(|((prefix, _), name)| (if prefix.is_empty() { "numbered" } else { prefix }, name));
    for (action, name) in frames.iter().map(|(_, name)| ("all frames", name)).chain(numbered) {
        book.action(action).add_frame((*name).clone());
    }
    book
}
