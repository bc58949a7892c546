//! `celfray battle check`: content on its own, and against the art.

use std::collections::{BTreeMap, BTreeSet};
use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use celfray_anim::{Animation, ErrorKind, Library, Time};
use celfray_battle::{Content, HitTimeMismatch, TICKS_PER_SECOND, rewrite_hit_times};
use celfray_text::escape_controls;

use crate::console::{complain, say};
use crate::files;
use crate::output::Output;

/// More than any skill may have.
const MOST_HITS: usize = 256;

#[derive(clap::Args)]
pub struct Args {
    /// The content file
    content: PathBuf,
    /// A folder with an animation file named after each unit's `art`, such as knight.xml
    #[arg(long, value_name = "DIR")]
    art: Option<PathBuf>,
    /// The name of the markers that stand for hits
    #[arg(long, value_name = "NAME", default_value = "hit", requires = "art")]
    marker: String,
    /// Rewrite the content's hit times from the markers
    #[arg(long, requires = "art")]
    fix: bool,
}

pub fn check(args: &Args, out: &mut dyn Write) -> Result<()> {
    let (name, bytes) = files::read(&args.content)?;
    let rewrite = args.fix.then(|| Output::claim(&args.content)).transpose()?;
    let content = Content::parse(&name, &bytes)?;
    content.warnings().iter().for_each(|warning| complain(format_args!("warning: {name}: {warning}")));
    if let Some(folder) = &args.art {
        let animations = load_art(folder, &content)?;
        let mut mismatches = compare(&content, &animations, &args.marker);
        if let Some(rewrite) = rewrite.filter(|_| !mismatches.is_empty()) {
            let fixed = rewrite_hit_times(&name, &bytes, &mismatches)?;
            let left = compare(&Content::parse(&name, &fixed)?, &animations, &args.marker);
            if fixed != bytes {
                rewrite.write(&fixed)?;
            }
            mismatches.iter().filter(|old| !left.contains(old)).try_for_each(|old| say!(out, "{name}: fixed {old}"))?;
            mismatches = left;
        }
        if !mismatches.is_empty() {
            let line = |mismatch| escape_controls(&format!("{name}: {mismatch}")).into_owned();
            bail!(mismatches.iter().map(line).collect::<Vec<_>>().join("\n"));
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

fn compare(content: &Content, animations: &BTreeMap<String, Animation>, marker: &str) -> Vec<HitTimeMismatch> {
    content.check_hit_times(|art, action| {
        let tick = Time::from_frames(1, TICKS_PER_SECOND).0;
        let times = animations.get(art)?.action(action).ok()?.marker_times(marker.as_bytes());
        Some(times.take(MOST_HITS).map(|time| ((time.0 + tick / 2) / tick) as u32).collect())
    })
}

/// The animation for each `art` that has a file. Sheets are loaded too, for clips that name none.
fn load_art(folder: &Path, content: &Content) -> Result<BTreeMap<String, Animation>> {
    let entries = std::fs::read_dir(folder).with_context(|| format!("{}: cannot list it", folder.display()))?;
    let mut paths: Vec<PathBuf> = entries.flatten().map(|entry| entry.path()).collect();
    paths.sort();
    let mut library = Library::default();
    library.load_sheets_in(folder);
    let arts: BTreeSet<&str> = content.units().map(|unit| unit.art.as_str()).collect();
    let mut animations = BTreeMap::new();
    for path in &paths {
        let Some(art) = path.file_stem().and_then(|stem| arts.get(stem.to_str()?)) else {
            continue;
        };
        match library.load(&path.to_string_lossy()) {
            Ok(asset) => {
                animations.extend(asset.animation().ok().map(|animation| (art.to_string(), animation.clone())))
            }
            Err(error) if matches!(error.kind(), ErrorKind::NotAnimation | ErrorKind::UnplayedFormat) => {}
            Err(error) => return Err(error.into()),
        }
    }
    Ok(animations)
}
