//! `celfray inspect`: what one file holds. Files that it names need not exist.

mod atlas;
mod clips;

use std::io::Write;
use std::path::PathBuf;

use anyhow::Result;
use celfray_anim::{Content, Document};
use serde_json::{Value as Json, json};

#[derive(clap::Args)]
pub struct Args {
    /// The file; its format is told by its content
    file: PathBuf,
    /// Print one JSON object instead of a table
    #[arg(long)]
    json: bool,
    /// The game's resource folder, which Cocos Studio paths start from [default: the file's folder]
    #[arg(long, value_name = "DIR")]
    root: Option<PathBuf>,
}

pub fn run(args: &Args, out: &mut dyn Write) -> Result<()> {
    let (name, bytes) = crate::files::read(&args.file)?;
    let document = Document::parse(&name, &bytes)?;
    document.warnings.iter().for_each(|warning| eprintln!("celfray: warning: {warning}"));
    let clips = match &document.content {
        Some(Content::Clips(clips)) => Some(clips),
        _ => None,
    };
    if args.json {
        let mut report = document.atlas.as_ref().map_or(json!({"kind": "clips"}), atlas::json);
        report["format"] = document.format.into();
        report["clips"] = clips.map_or(json!([]), |clips| clips::json(clips, document.atlas.as_ref()));
        return Ok(writeln!(out, "{report}")?);
    }
    writeln!(out, "{name}: {}", document.format)?;
    document.atlas.iter().try_for_each(|sheet| atlas::print(sheet, out))?;
    Ok(clips.into_iter().try_for_each(|clips| clips::print(clips, document.atlas.as_ref(), out))?)
}

/// Numbers by their shortest spelling: widening 0.1f32 would print 0.10000000149011612.
pub fn numbers<const N: usize>(values: [f32; N]) -> Json {
    values.into_iter().map(|value| (value + 0.0).to_string().parse().unwrap_or(Json::Null)).collect()
}
