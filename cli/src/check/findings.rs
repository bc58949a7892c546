//! What a check has found, and its report.

use std::collections::{BTreeMap, BTreeSet};
use std::io::{self, Write};

use celfray_anim::{Error, ErrorKind};
use serde_json::json;

use crate::console::say;

/// Of the sheets that share a frame's name, a message names this many.
const NAMED_SHEETS: usize = 20;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Severity {
    Warning,
    Error,
}

#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Finding {
    severity: Severity,
    file: String,
    line: Option<u32>,
    kind: &'static str,
    message: String,
}

impl Finding {
    fn severity(&self) -> &'static str {
        if self.severity == Severity::Error { "error" } else { "warning" }
    }
}

#[derive(Default)]
pub struct Findings {
    /// The number of animation and battle files.
    pub files: usize,
    /// The names that several atlases hold, by those atlases.
    pub duplicates: BTreeMap<Vec<String>, Vec<String>>,
    found: BTreeSet<Finding>,
}

impl Findings {
    pub fn add(
        &mut self,
        severity: Severity,
        kind: &'static str,
        file: &str,
        line: Option<u32>,
        message: impl ToString,
    ) {
        self.found.insert(Finding { severity, file: file.into(), line, kind, message: message.to_string() });
    }

    /// Adds why the file at `path` does not load.
    pub fn add_failure(&mut self, error: &Error, path: &str) {
        self.add_from(error, path, "unreadable");
    }

    /// Adds a warning of its load.
    pub fn add_warning(&mut self, warning: &Error, path: &str) {
        self.add_from(warning, path, "plays_wrongly");
    }

    fn add_from(&mut self, error: &Error, path: &str, other_kind: &'static str) {
        let (severity, kind) = match error.kind() {
            ErrorKind::Io => (Severity::Error, "missing_file"),
            ErrorKind::MissingImage => (Severity::Error, "missing_texture"),
            ErrorKind::NotFound => (Severity::Error, "missing_frame"),
            ErrorKind::UnplayedFormat => (Severity::Warning, "not_played"),
            ErrorKind::Harmless => (Severity::Warning, "odd"),
            // These are listed in full, apart.
            ErrorKind::DuplicateFrame => return,
            _ => (Severity::Error, other_kind),
        };
        self.add(severity, kind, error.file().unwrap_or(path), error.line(), error.cause());
    }

    pub fn errors(&self) -> usize {
        self.found.iter().filter(|finding| finding.severity == Severity::Error).count()
    }

    fn duplicated_names(&self) -> usize {
        self.duplicates.values().map(Vec::len).sum()
    }

    fn warnings(&self) -> usize {
        self.found.len() - self.errors() + self.duplicated_names()
    }

    pub fn print_json(&self, out: &mut dyn Write) -> io::Result<()> {
        let names = self.duplicates.iter().flat_map(|(files, names)| names.iter().map(move |name| (files, name)));
        let twice = names.map(|(files, name)| {
            let message = format!("frame `{name}` is also in {}", others(files));
            json!({"severity": "warning", "kind": "duplicate_frame", "file": files[0], "message": message, "frame": name, "files": files})
        });
        let found = self.found.iter().map(|found| {
            json!({"severity": found.severity(), "kind": found.kind, "file": found.file, "line": found.line, "message": found.message})
        });
        let findings: Vec<_> = twice.chain(found).collect();
        let report =
            json!({"files": self.files, "errors": self.errors(), "warnings": self.warnings(), "findings": findings});
        say!(out, "{report}")
    }

    pub fn print(&self, out: &mut dyn Write) -> io::Result<()> {
        for (files, names) in &self.duplicates {
            let more = if names.len() > 1 { format!(" and {} more", names.len() - 1) } else { String::new() };
            say!(
                out,
                "warning: {}: frame `{}`{more} also in {}; the atlas loaded first wins",
                files[0],
                names[0],
                others(files)
            )?;
        }
        for found in &self.found {
            let line = found.line.map_or(String::new(), |line| format!(":{line}"));
            say!(out, "{}: {}{line}: {}", found.severity(), found.file, found.message)?;
        }
        let [errors, warnings, names] = [self.errors(), self.warnings(), self.duplicated_names()];
        say!(
            out,
            "{} files checked: {errors} errors, {warnings} warnings ({names} duplicated frame names).",
            self.files
        )
    }
}

/// All but the first of `files`.
fn others(files: &[String]) -> String {
    let (named, rest) = files[1..].split_at(NAMED_SHEETS.min(files.len() - 1));
    let more = if rest.is_empty() { String::new() } else { format!(" and {} other sheets", rest.len()) };
    named.join(", ") + &more
}
