//! Files that the command writes. Each is claimed before the work starts, and appears whole or not at all.

use std::fs::{File, Metadata, OpenOptions};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use tempfile::NamedTempFile;

use celfray_tools::files;

/// As many as Linux follows.
const MOST_LINKS: usize = 40;

/// A path that is known to be writable.
pub struct Output {
    given: PathBuf,
    /// Where its symbolic links lead.
    target: PathBuf,
}

impl Output {
    /// For a new version of the file at `path`, or a new file there.
    pub fn claim(path: &Path) -> Result<Self> {
        let claim = || {
            let output = Self { given: path.into(), target: follow_links(path)? };
            match path.metadata() {
                // Opening a named pipe would wait for its reader, and closing it would end that.
                Ok(existing) if !existing.is_file() && !existing.is_dir() => {}
                Ok(_) => drop(OpenOptions::new().append(true).open(path)?),
                Err(_) if path.as_os_str().as_encoded_bytes().ends_with(b"/") => {
                    return Err(io::ErrorKind::IsADirectory.into());
                }
                Err(why) if why.kind() == io::ErrorKind::NotFound => drop(output.draft()?),
                Err(why) => return Err(why),
            }
            Ok(output)
        };
        claim().with_context(|| cannot_write(path))
    }

    /// As [`Output::claim`], but only over nothing or a file that `is_own` takes for `kind` and nothing else. A slip in
    /// the arguments must not cost a designer their work.
    pub fn claim_for(path: &Path, kind: &str, is_own: impl FnOnce(&[u8]) -> bool) -> Result<Self> {
        if path.metadata().is_ok_and(|existing| existing.is_file() && existing.len() > 0) {
            let (name, bytes) = files::read(path)?;
            ensure!(is_own(&bytes), "{name}: it is not {kind}, so it is not replaced");
        }
        Self::claim(path)
    }

    pub fn write(&self, content: &[u8]) -> Result<()> {
        self.replace(content).with_context(|| cannot_write(&self.given))
    }

    fn draft(&self) -> io::Result<NamedTempFile> {
        let folder = self.target.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
        tempfile::Builder::new().make_in(folder, |draft| File::create_new(draft))
    }

    fn replace(&self, content: &[u8]) -> io::Result<()> {
        let draft = match self.given.metadata() {
            Ok(existing) if !existing.is_file() => return std::fs::write(&self.given, content),
            Ok(existing) => self.draft().ok().filter(|draft| can_stand_in(draft.as_file(), &existing)),
            Err(_) => Some(self.draft()?),
        };
        let Some(mut draft) = draft else { return overwrite(&self.given, content) };
        draft.write_all(content)?;
        draft.as_file().sync_all()?;
        draft.persist(&self.target).map(drop).map_err(|failure| failure.error)
    }
}

fn cannot_write(path: &Path) -> String {
    format!("{}: cannot write it", path.display())
}

/// Also to a file that does not exist yet.
fn follow_links(path: &Path) -> io::Result<PathBuf> {
    let mut target = path.to_owned();
    for _ in 0..MOST_LINKS {
        let Ok(link) = target.read_link() else { return Ok(target) };
        target = target.parent().unwrap_or(Path::new("")).join(link);
    }
    Err(io::Error::other("its links go round in a circle"))
}

/// Gives `draft` the owner and permissions of `existing`, and says whether renaming it over that then loses nothing.
fn can_stand_in(draft: &File, existing: &Metadata) -> bool {
    #[cfg(unix)]
    {
        use std::os::unix::fs::{MetadataExt, fchown};
        if existing.nlink() > 1 || fchown(draft, Some(existing.uid()), Some(existing.gid())).is_err() {
            return false;
        }
    }
    draft.set_permissions(existing.permissions()).is_ok()
}

/// Writes into the file itself. What goes beyond its end is written first, so a full disk leaves it as it was.
fn overwrite(path: &Path, content: &[u8]) -> io::Result<()> {
    let mut end = OpenOptions::new().append(true).open(path)?;
    let mut file = OpenOptions::new().write(true).open(path)?;
    let length = file.metadata()?.len();
    let (within, beyond) = content.split_at(content.len().min(length as usize));
    if let Err(why) = end.write_all(beyond).and_then(|()| end.sync_all()) {
        file.set_len(length)?;
        return Err(why);
    }
    file.write_all(within)?;
    file.set_len(content.len() as u64)?;
    file.sync_all()
}
