//! `celfray battle export`: a content as JSON, or as tables.

use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use celfray_tools::{ContentSource, tables};

use super::setup::ContentArgs;
use crate::output::Output;

const EXAMPLES: &str = "\
Examples:
  celfray battle export > game.json
  celfray battle export --content game.json --tables game.xlsx
  celfray battle export --content game.xlsx > Resources/game.json";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    #[command(flatten)]
    content: ContentArgs,
    /// Write a workbook if this ends in .xlsx, and else a folder of CSV files. Tables that are there are never replaced
    #[arg(long, value_name = "BOOK.xlsx|DIR")]
    tables: Option<PathBuf>,
}

pub fn run(args: &Args, out: &mut dyn Write) -> Result<()> {
    let source = args.content.read()?;
    match (&args.tables, &source) {
        (Some(path), _) => write_tables(&source, path),
        (None, ContentSource::Json(_, bytes)) => source.load().and_then(|_| Ok(out.write_all(bytes)?)),
        (None, ContentSource::Tables(_)) => Ok(out.write_all(source.to_json()?.as_bytes())?),
    }
}

fn write_tables(source: &ContentSource, path: &Path) -> Result<()> {
    let files = if path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("xlsx")) {
        vec![(path.to_owned(), tables::to_workbook(source)?)]
    } else {
        let files = tables::to_csv_files(source)?;
        std::fs::create_dir_all(path).with_context(|| format!("{}: cannot make that folder", path.display()))?;
        files.into_iter().map(|(name, bytes)| (path.join(name), bytes)).collect()
    };
    // Nothing tells an edited table from an old export.
    let claim = |(path, bytes): &(PathBuf, Vec<u8>)| {
        Output::claim_for(path, "this very export, and may hold a designer's work", |existing| existing == bytes)
    };
    let outputs = files.iter().map(claim).collect::<Result<Vec<_>>>()?;
    outputs.iter().zip(&files).try_for_each(|(output, (_, bytes))| output.write(bytes))
}
