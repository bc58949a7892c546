//! One file: where it lies, and what it parses to.

use super::entry::Stamp;
use super::source::Source;
use crate::{Document, Error, ErrorKind, Result};

/// Starts the key of an animation that was defined in code, so that no file has the same.
pub(super) const DEFINED: char = '\u{1}';

/// A file as it was asked for and as the source knows it.
#[derive(Debug, Clone)]
pub(super) struct Place {
    /// Names it in messages, and is what its references are relative to.
    pub path: String,
    /// The resolved path, or `path` if the source has no such file.
    pub key: String,
    pub exists: bool,
}

impl Place {
    pub fn in_memory(name: &str) -> Self {
        Self { path: name.into(), key: name.into(), exists: false }
    }

    pub fn of_definition(name: &str) -> Self {
        Self { path: name.into(), key: format!("{DEFINED}{name}"), exists: false }
    }

    pub fn read(&self, source: &dyn Source) -> Result<Vec<u8>> {
        let bytes = if self.exists {
            source.read(&self.key).map_err(|error| error.to_string())
        } else {
            Err("no such file".into())
        };
        bytes.map_err(|why| Error::new(ErrorKind::Io, format_args!("cannot read it: {why}")).in_file(&self.path))
    }
}

/// A file that has been read but not yet linked.
#[derive(Debug, Clone)]
pub(super) struct Parsed {
    pub document: Document,
    pub stamp: Stamp,
    /// The size of the file.
    pub bytes: usize,
}

impl Parsed {
    pub fn new(place: &Place, bytes: &[u8], from_source: bool) -> Result<Self> {
        let stamp = Stamp { checksum: checksum(bytes), from_source };
        Ok(Self { document: Document::parse(&place.path, bytes)?, stamp, bytes: bytes.len() })
    }

    pub fn read(place: &Place, source: &dyn Source) -> Result<Self> {
        Self::new(place, &place.read(source)?, true)
    }

    /// About how much memory it takes.
    pub fn size(&self) -> usize {
        match &self.document.content {
            Some(crate::Content::Clips(clips)) => self.bytes.saturating_add(clips.bytes()),
            _ => self.bytes,
        }
    }

    /// From bytes that the host has read itself.
    pub fn given(place: &Place, bytes: &[u8]) -> Result<Self> {
        Self::new(place, bytes, false)
    }
}

pub(super) fn checksum(bytes: &[u8]) -> u64 {
    xxhash_rust::xxh3::xxh3_64(bytes)
}
