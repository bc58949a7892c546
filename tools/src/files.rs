//! Reading whole files.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use anyhow::{Context, Result};

/// The largest size that any reader takes.
const MOST_BYTES: usize = 32 << 20;
const _: () = assert!(celfray_battle::limits::FILE_BYTES <= MOST_BYTES);
#[cfg(feature = "art")]
const _: () = assert!(celfray_anim::limits::FILE_BYTES <= MOST_BYTES);

/// A file's name for messages, and its bytes. Of one that is too large, only enough for its reader to tell.
pub fn read(path: &Path) -> Result<(String, Vec<u8>)> {
    let mut bytes = Vec::new();
    (File::open(path).and_then(|file| file.take(MOST_BYTES as u64 + 1).read_to_end(&mut bytes)))
        .with_context(|| format!("{}: cannot read it", path.display()))?;
    Ok((path.display().to_string(), bytes))
}
