//! What is wrong with a file.

use std::fmt;

use celfray_text::escape_controls;

/// One thing that is wrong. It prints as `file:line: path: cause`.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Problem {
    /// The file, as the caller named it.
    pub file: String,
    /// The line, from 1; 0 if there is none.
    pub line: u32,
    /// Where in the JSON, such as `skills.slash.effects[0]`; empty for the whole file.
    pub path: String,
    /// What is wrong.
    pub cause: String,
}

impl fmt::Display for Problem {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(&escape_controls(&self.file))?;
        if self.line > 0 {
            write!(out, ":{}", self.line)?;
        }
        if !self.path.is_empty() {
            write!(out, ": {}", escape_controls(&self.path))?;
        }
        write!(out, ": {}", escape_controls(&self.cause))
    }
}

/// Everything that is wrong with a file. It prints one problem a line.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("{}", .0.iter().map(Problem::to_string).collect::<Vec<_>>().join("\n"))]
pub struct Error(pub(crate) Vec<Problem>);

impl Error {
    pub(crate) fn new(file: &str, line: u32, cause: impl fmt::Display) -> Self {
        Self(vec![Problem { file: file.into(), line, path: String::new(), cause: cause.to_string() }])
    }

    /// The problems, in file order; there is at least one.
    pub fn problems(&self) -> &[Problem] {
        &self.0
    }
}
