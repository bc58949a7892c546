//! What went wrong, and where.

use std::fmt;

use celfray_text::escape_controls;

/// The result of a fallible call.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// The broad class of an [`Error`].
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum ErrorKind {
    /// A file is missing or could not be read.
    Io,
    /// A file is damaged, or says something impossible.
    Malformed,
    /// A file is sound, but holds no animation data.
    NotAnimation,
    /// A file holds animation data, in a format that Celfray does not play.
    UnplayedFormat,
    /// No frame, action, node or asset has that name.
    NotFound,
    /// A scene names an image file that is missing or unreadable.
    MissingImage,
    /// A warning that two sheets have a frame of one name.
    DuplicateFrame,
    /// A warning of something unusual that still plays as it should.
    Harmless,
    /// The instance has been despawned, or the id was never issued.
    StaleId,
    /// An argument is out of range, or the call is not allowed now.
    InvalidArgument,
}

/// A failure or a warning. It prints as `file:line: cause`, leaving out what is not known.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub struct Error(Box<Details>);

#[derive(Debug, Clone, PartialEq, Eq)]
struct Details {
    kind: ErrorKind,
    file: Option<String>,
    line: u32,
    cause: String,
}

impl Error {
    pub(crate) fn new(kind: ErrorKind, cause: impl fmt::Display) -> Self {
        Self(Box::new(Details { kind, file: None, line: 0, cause: escape_controls(&cause.to_string()).into() }))
    }

    pub(crate) fn invalid(cause: impl fmt::Display) -> Self {
        Self::new(ErrorKind::InvalidArgument, cause)
    }

    pub(crate) fn malformed(cause: impl fmt::Display) -> Self {
        Self::new(ErrorKind::Malformed, cause)
    }

    /// Names the file, unless a more exact one is named already.
    pub(crate) fn in_file(mut self, file: &str) -> Self {
        self.0.file.get_or_insert_with(|| file.to_owned());
        self
    }

    pub(crate) fn harmless(mut self) -> Self {
        self.0.kind = ErrorKind::Harmless;
        self
    }

    /// Names the line; 0 stands for none.
    pub(crate) fn at_line(mut self, line: u32) -> Self {
        self.0.line = line;
        self
    }

    /// The class of the failure.
    pub fn kind(&self) -> ErrorKind {
        self.0.kind
    }

    /// The file at fault, as it was asked for.
    pub fn file(&self) -> Option<&str> {
        self.0.file.as_deref()
    }

    /// The line at fault, from 1.
    pub fn line(&self) -> Option<u32> {
        Some(self.0.line).filter(|&line| line > 0)
    }

    /// What is wrong, without the place.
    pub fn cause(&self) -> &str {
        &self.0.cause
    }
}

impl fmt::Display for Error {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.file().map(escape_controls), self.line()) {
            (Some(file), Some(line)) => write!(out, "{file}:{line}: {}", self.cause()),
            (Some(file), None) => write!(out, "{file}: {}", self.cause()),
            (None, _) => out.write_str(self.cause()),
        }
    }
}
