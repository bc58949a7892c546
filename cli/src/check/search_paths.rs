//! A resource folder with the search paths that its game adds.

use std::io;
use std::path::{Path, PathBuf};

use celfray_anim::{FileSystem, Source, Vec2};

#[derive(Clone)]
pub struct SearchPaths {
    root: FileSystem,
    others: Vec<FileSystem>,
}

impl SearchPaths {
    /// `others` are relative to `root`.
    pub fn new(root: &Path, others: &[PathBuf]) -> Self {
        Self {
            root: FileSystem::new(root),
            others: others.iter().map(|other| FileSystem::new(root.join(other))).collect(),
        }
    }
}

impl Source for SearchPaths {
    /// The root comes first, so that each file that is being checked stands for itself.
    fn resolve(&self, path: &str) -> Option<String> {
        self.root.resolve(path).or_else(|| self.others.iter().find_map(|other| other.resolve(path)))
    }

    fn read(&self, resolved: &str) -> io::Result<Vec<u8>> {
        self.root.read(resolved)
    }

    fn image_size(&self, resolved: &str) -> io::Result<Vec2> {
        self.root.image_size(resolved)
    }
}
