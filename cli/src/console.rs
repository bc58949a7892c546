//! Standard output and standard error.

use std::fmt::Display;
use std::io::{self, Write};

use celfray_text::escape_controls;

/// Writes one line. Names come from files, so a control character in it is escaped.
macro_rules! say {
    ($out:expr, $($format:tt)*) => {
        writeln!($out, "{}", celfray_text::escape_controls(&format!($($format)*)))
    };
}
pub(crate) use say;

/// Writes one line to standard error. If that fails, there is nowhere left to say so.
pub fn complain(message: impl Display) {
    let _ = writeln!(io::stderr(), "celfray: {}", escape_controls(&message.to_string()));
}

/// Whoever was reading standard output has left. It tells this from a failure to write any other file.
#[derive(Debug)]
struct ReaderLeft;

impl Display for ReaderLeft {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        out.write_str("standard output is closed")
    }
}

impl std::error::Error for ReaderLeft {}

pub fn is_reader_gone(error: &anyhow::Error) -> bool {
    error.downcast_ref::<io::Error>().and_then(io::Error::get_ref).is_some_and(|cause| cause.is::<ReaderLeft>())
}

pub struct Stdout(io::StdoutLock<'static>);

impl Stdout {
    pub fn lock() -> Self {
        Self(io::stdout().lock())
    }
}

fn marked(error: io::Error) -> io::Error {
    if error.kind() == io::ErrorKind::BrokenPipe { io::Error::other(ReaderLeft) } else { error }
}

impl Write for Stdout {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.write(bytes).map_err(marked)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.0.flush().map_err(marked)
    }
}

/// Runs a check to its verdict before any of its output is written, so that a reader who leaves cannot change that.
pub fn verdict_first(
    out: &mut dyn Write,
    check: impl FnOnce(&mut dyn Write) -> anyhow::Result<()>,
) -> anyhow::Result<()> {
    let mut report = Vec::new();
    let verdict = check(&mut report);
    let written = out.write_all(&report);
    verdict.and(written.map_err(Into::into))
}
