//! Finds a file whose name is written in the wrong letter case.

use std::ffi::OsString;
use std::fs;
use std::path::{Component, Path, PathBuf};
use std::sync::{Mutex, PoisonError};
use std::time::{Duration, SystemTime};

use foldhash::HashMap;

const MOST_FOLDERS: usize = 64;
/// A folder that has changed this recently may change again with no new time stamp.
const STAMP_PRECISION: Duration = Duration::from_millis(50);

#[derive(Debug)]
struct Listing {
    modified: SystemTime,
    /// By their lower case.
    names: HashMap<OsString, OsString>,
}

/// The names in the last few folders, each kept until that folder changes.
#[derive(Debug, Default)]
pub(super) struct Folders(Mutex<HashMap<PathBuf, Listing>>);

impl Folders {
    pub fn find_ignoring_case(&self, path: &Path) -> Option<PathBuf> {
        let mut found = PathBuf::from(".");
        for component in path.components() {
            match component {
                Component::Normal(name) if !found.join(name).exists() => {
                    found.push(self.name_in(&found, name.to_ascii_lowercase())?);
                }
                other => found.push(other),
            }
        }
        Some(found)
    }

    fn name_in(&self, folder: &Path, lower_case: OsString) -> Option<OsString> {
        let modified = folder.metadata().ok()?.modified().ok();
        let mut listings = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(listing) = listings.get(folder).filter(|listing| Some(listing.modified) == modified) {
            return listing.names.get(&lower_case).cloned();
        }
        let settled = modified.filter(|time| !time.elapsed().is_ok_and(|age| age < STAMP_PRECISION));
        let mut all: Vec<OsString> = fs::read_dir(folder).ok()?.flatten().map(|entry| entry.file_name()).collect();
        all.sort_unstable();
        let names: HashMap<_, _> = all.into_iter().rev().map(|name| (name.to_ascii_lowercase(), name)).collect();
        let found = names.get(&lower_case).cloned();
        if listings.len() >= MOST_FOLDERS {
            listings.clear();
        }
        listings.extend(settled.map(|modified| (folder.into(), Listing { modified, names })));
        found
    }
}
