//! Reading whole files.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use anyhow::{Context, Result};

/// A file's name for messages, and its bytes. Past the largest size that any reader takes, reading stops.
pub fn read(path: &Path) -> Result<(String, Vec<u8>)> {
    let most = celfray_anim::limits::FILE_BYTES.max(celfray_battle::limits::FILE_BYTES) as u64 + 1;
    let mut bytes = Vec::new();
    (File::open(path).and_then(|file| file.take(most).read_to_end(&mut bytes)))
        .with_context(|| format!("{}: cannot read it", path.display()))?;
    Ok((path.display().to_string(), bytes))
}
