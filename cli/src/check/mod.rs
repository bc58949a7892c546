//! `celfray check`: everything wrong with a game's resource folder.

mod animations;
mod battles;
mod findings;
mod search_paths;
mod sorting;

use std::io::Write;
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};

use findings::Findings;
use search_paths::SearchPaths;

#[derive(clap::Args)]
#[command(
    after_help = "Exits with 1 if there is an error. Warnings alone do not fail it.\n\nExample:\n  celfray check Resources"
)]
pub struct Args {
    /// The game's resource folder
    #[arg(value_name = "DIR")]
    folder: PathBuf,
    /// A folder inside DIR that the game adds to its search paths; may be given several times
    #[arg(long, value_name = "SUBDIR")]
    search_path: Vec<PathBuf>,
    /// Print one JSON object with every finding
    #[arg(long)]
    json: bool,
}

pub fn run(args: &Args, out: &mut dyn Write) -> Result<()> {
    let folder = &args.folder;
    std::fs::read_dir(folder).with_context(|| format!("{}: cannot list it", folder.display()))?;
    let mut findings = Findings::default();
    let sorted = sorting::sort(folder, &mut findings);
    animations::check(&SearchPaths::new(folder, &args.search_path), &sorted, &mut findings);
    if args.json { findings.print_json(out) } else { findings.print(out) }?;
    ensure!(findings.errors() == 0, "{}: the check found errors", folder.display());
    Ok(())
}
