//! Reading and writing whole files.

use std::fs::File;
use std::io::{Read, Write};
use std::path::Path;

use anyhow::{Context, Result, ensure};

/// A file's name for messages, and its bytes. Past the largest size that any reader takes, reading stops.
pub fn read(path: &Path) -> Result<(String, Vec<u8>)> {
    let most = celfray_anim::limits::FILE_BYTES.max(celfray_battle::limits::FILE_BYTES) as u64 + 1;
    let mut bytes = Vec::new();
    (File::open(path).and_then(|file| file.take(most).read_to_end(&mut bytes)))
        .with_context(|| format!("{}: cannot read it", path.display()))?;
    Ok((path.display().to_string(), bytes))
}

/// Writes a file that appears whole or not at all.
pub fn write(path: &Path, content: &[u8]) -> Result<()> {
    let write = || -> std::io::Result<()> {
        // Renaming over a link or a device would replace it rather than write to it.
        let path = path.canonicalize().unwrap_or_else(|_| path.into());
        let existing = path.metadata().ok();
        if existing.as_ref().is_some_and(|existing| !existing.is_file()) {
            return std::fs::write(&path, content);
        }
        let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
        let mut draft = tempfile::Builder::new().make_in(folder, |draft| File::create_new(draft))?;
        draft.write_all(content)?;
        if let Some(existing) = existing {
            draft.as_file().set_permissions(existing.permissions())?;
        }
        draft.as_file().sync_all()?;
        draft.persist(&path).map(drop).map_err(|failure| failure.error)
    };
    write().with_context(|| format!("{}: cannot write it", path.display()))
}

/// As [`write`], but only over nothing or an earlier file of its `kind`, which has `mark` in it. A slip in the
/// arguments must not cost a designer their content.
pub fn write_output(path: &Path, content: &str, kind: &str, mark: &str) -> Result<()> {
    if path.metadata().is_ok_and(|existing| existing.is_file() && existing.len() > 0) {
        let (name, bytes) = read(path)?;
        ensure!(
            celfray_text::Text::decode(&bytes).as_str().contains(mark),
            "{name}: it is not {kind}, so it is not replaced"
        );
    }
    write(path, content.as_bytes())
}
