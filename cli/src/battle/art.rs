//! `celfray battle check`: content on its own, and against the art.

use std::io::Write;
use std::path::PathBuf;

use anyhow::{Result, bail};
use celfray_battle::{Content, rewrite_hit_times};
use celfray_text::escape_controls;
use celfray_tools::ContentSource;
use celfray_tools::art::ArtFolder;

use crate::console::{complain, say};
use crate::output::Output;

#[derive(clap::Args)]
pub struct Args {
    /// A JSON file, an xlsx workbook or a folder of CSV files
    #[arg(required_unless_present = "content", conflicts_with = "content", value_name = "CONTENT")]
    path: Option<PathBuf>,
    /// The same, as the other commands take it
    #[arg(long, value_name = "FILE")]
    content: Option<PathBuf>,
    /// A folder with an animation file named after each `art`, such as knight.xml
    #[arg(long, value_name = "DIR")]
    art: Option<PathBuf>,
    /// The name of the markers that stand for hits
    #[arg(long, value_name = "NAME", default_value = "hit", requires = "art")]
    marker: String,
    /// Rewrite a JSON content's hit times from the markers
    #[arg(long, requires = "art")]
    fix: bool,
}

pub fn check(args: &Args, out: &mut dyn Write) -> Result<()> {
    let path = args.path.as_ref().or(args.content.as_ref()).expect("clap demands one");
    let source = ContentSource::open(path)?;
    let name = source.name();
    let rewrite = match &source {
        _ if !args.fix => None,
        ContentSource::Json(_, bytes) => Some((Output::claim(path)?, bytes)),
        ContentSource::Tables(_) => {
            bail!("{name}: --fix rewrites only JSON. Run without it, and copy the times into `hits`")
        }
    };
    let content = source.load()?;
    content.warnings().iter().for_each(|warning| complain(format_args!("warning: {name}: {warning}")));
    if let Some(folder) = &args.art {
        let mut art = ArtFolder::open(folder)?;
        let mut faults = art.missing(&content)?;
        let mut mismatches = art.hit_time_mismatches(&content, &args.marker);
        if let Some((rewrite, bytes)) = rewrite.filter(|_| !mismatches.is_empty()) {
            let fixed = rewrite_hit_times(name, bytes, &mismatches)?;
            let left = art.hit_time_mismatches(&Content::parse(name, &fixed)?, &args.marker);
            if fixed != *bytes {
                rewrite.write(&fixed)?;
            }
            mismatches.iter().filter(|old| !left.contains(old)).try_for_each(|old| say!(out, "{name}: fixed {old}"))?;
            mismatches = left;
        }
        faults.extend(mismatches.iter().map(ToString::to_string));
        if !faults.is_empty() {
            let line = |fault| escape_controls(&format!("{name}: {fault}")).into_owned();
            bail!(faults.iter().map(line).collect::<Vec<_>>().join("\n"));
        }
    }
    let counted = |count: usize, noun| format!("{count} {noun}{}", if count == 1 { "" } else { "s" });
    let counts = [
        counted(content.units().len(), "unit"),
        counted(content.skills().len(), "skill"),
        counted(content.buffs().len(), "buff"),
        counted(content.stages().len(), "stage"),
    ];
    Ok(say!(out, "{name}: sound. {}.", counts.join(", "))?)
}
