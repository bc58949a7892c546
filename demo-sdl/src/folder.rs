//! A game's resource folder: the demo's own, which is embedded, or one on disk.

use std::io;
use std::path::PathBuf;

use anyhow::{Context, Result};
use celfray_anim::{FileSystem, Source};
use include_dir::{Dir, include_dir};

static BUILT_IN: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/assets");

#[derive(Clone)]
pub enum Folder {
    BuiltIn,
    Disk(PathBuf, FileSystem),
}

impl Folder {
    pub fn on_disk(root: PathBuf) -> Self {
        Self::Disk(root.clone(), FileSystem::new(root))
    }

    /// Where a resolved path lies: those on disk are absolute.
    pub fn holding(path: &str) -> Self {
        if std::path::Path::new(path).is_absolute() { Self::on_disk(PathBuf::new()) } else { Self::BuiltIn }
    }

    /// What messages should call a file.
    pub fn describe(&self, path: &str) -> String {
        match self {
            Self::BuiltIn => path.into(),
            Self::Disk(root, _) => root.join(path).display().to_string(),
        }
    }

    pub fn file(&self, path: &str) -> Result<Vec<u8>> {
        let resolved = self.resolve(path).ok_or_else(|| io::Error::other("no such file"));
        resolved
            .and_then(|resolved| self.read(&resolved))
            .with_context(|| format!("{}: cannot read it", self.describe(path)))
    }

    /// The files of one subfolder that have one of `extensions`, in order of name.
    pub fn list(&self, subfolder: &str, extensions: &[&str]) -> Vec<String> {
        let files: Vec<PathBuf> = match self {
            Self::BuiltIn => {
                BUILT_IN.get_dir(subfolder).into_iter().flat_map(Dir::files).map(|file| file.path().into()).collect()
            }
            Self::Disk(root, _) => {
                root.join(subfolder).read_dir().into_iter().flatten().flatten().map(|entry| entry.path()).collect()
            }
        };
        let wanted = files.iter().filter(|file| {
            file.extension().is_some_and(|end| extensions.iter().any(|known| end.eq_ignore_ascii_case(known)))
        });
        let names = wanted.filter_map(|file| file.file_name()?.to_str()).filter(|name| !name.starts_with('.'));
        let mut paths: Vec<String> = names.map(|name| format!("{subfolder}/{name}")).collect();
        paths.sort();
        paths
    }
}

impl Source for Folder {
    fn resolve(&self, path: &str) -> Option<String> {
        match self {
            Self::BuiltIn => BUILT_IN.get_file(path).map(|_| path.into()),
            Self::Disk(_, disk) => disk.resolve(path),
        }
    }

    fn read(&self, resolved: &str) -> io::Result<Vec<u8>> {
        match self {
            Self::BuiltIn => BUILT_IN
                .get_file(resolved)
                .map(|file| file.contents().into())
                .ok_or_else(|| io::ErrorKind::NotFound.into()),
            Self::Disk(_, disk) => disk.read(resolved),
        }
    }

    fn list(&self, folder: &std::path::Path) -> Vec<String> {
        match self {
            Self::BuiltIn => {
                let files = BUILT_IN.get_dir(folder).into_iter().flat_map(Dir::files);
                files.filter_map(|file| Some(file.path().file_name()?.to_str()?.into())).collect()
            }
            Self::Disk(_, disk) => disk.list(folder),
        }
    }
}
