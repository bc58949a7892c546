//! One file: where it lies, and what it parses to.

use super::entry::Stamp;
use super::source::Source;
use crate::{Document, Error, ErrorKind, Result};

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
#[derive(Debug)]
pub(super) struct Parsed {
    pub document: Document,
    pub stamp: Stamp,
}

impl Parsed {
    pub fn new(place: &Place, bytes: &[u8], from_source: bool) -> Result<Self> {
        let stamp = Stamp { checksum: checksum(bytes), from_source };
        Ok(Self { document: Document::parse(&place.path, bytes)?, stamp })
    }

    pub fn read(place: &Place, source: &dyn Source) -> Result<Self> {
        Self::new(place, &place.read(source)?, true)
    }

    /// From bytes that the host has read itself.
    pub fn given(place: &Place, bytes: &[u8]) -> Result<Self> {
        Self::new(place, bytes, false)
    }
}

pub(super) fn checksum(bytes: &[u8]) -> u64 {
    xxhash_rust::xxh3::xxh3_64(bytes)
}
