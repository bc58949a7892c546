//! `celfray-archiver OUTPUT INPUT...` makes the static library that games link, out of what cargo builds.
//!
//! Rust's static libraries export its runtime: `rust_eh_personality`, which clashes with any other Rust library, and `fmod`,
//! `floor` and others, which would take the place of the system's. In the output, every global name begins with `cfy_`.
//! Several inputs, one for each of Apple's architectures, become one universal library.
#![forbid(unsafe_code)]

mod members;
mod renaming;
mod universal;

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};

fn main() -> Result<()> {
    let paths: Vec<PathBuf> = std::env::args_os().skip(1).map(PathBuf::from).collect();
    let [output, inputs @ ..] = &paths[..] else { bail!("usage: celfray-archiver OUTPUT INPUT...") };
    let named = |input: &PathBuf| with_private_runtime(input).with_context(|| input.display().to_string());
    let mut archives = inputs.iter().map(named).collect::<Result<Vec<_>>>()?;
    let library = if archives.len() == 1 { archives.remove(0) } else { universal::join(&archives)? };
    // A game is linked again whenever the file is written.
    if std::fs::read(output).ok().as_ref() != Some(&library) {
        std::fs::write(output, library).with_context(|| format!("{}: cannot write it", output.display()))?;
    }
    Ok(())
}

fn with_private_runtime(input: &Path) -> Result<Vec<u8>> {
    let (all, kind) = members::read(&std::fs::read(input)?)?;
    let mut needed = members::needed(all);
    renaming::prefix_runtime(&mut needed)?;
    members::write(&needed, kind)
}
