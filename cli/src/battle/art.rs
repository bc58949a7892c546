//! `celfray battle check`: content on its own, and against the art.

use std::collections::BTreeMap;
use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use celfray_anim::{Animation, Library, Time};
use celfray_battle::{Content, HitTimeMismatch, TICKS_PER_SECOND, rewrite_hit_times};

use crate::files;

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
    let content = Content::parse(&name, &bytes)?;
    content.warnings().iter().for_each(|warning| eprintln!("celfray: warning: {name}: {warning}"));
    if let Some(folder) = &args.art {
        let animations = load_art(folder, &content)?;
        let mut mismatches = compare(&content, &animations, &args.marker);
        if args.fix && !mismatches.is_empty() {
            let fixed = rewrite_hit_times(&name, &bytes, &mismatches)?;
            let left = compare(&Content::parse(&name, &fixed)?, &animations, &args.marker);
            if fixed != bytes {
                files::write(&args.content, &fixed)?;
            }
            mismatches
                .iter()
                .filter(|old| !left.contains(old))
                .try_for_each(|old| writeln!(out, "{name}: fixed {old}"))?;
            mismatches = left;
        }
        if !mismatches.is_empty() {
            bail!(mismatches.iter().map(|mismatch| format!("{name}: {mismatch}")).collect::<Vec<_>>().join("\n"));
        }
    }
    let counts = [content.units().len(), content.skills().len(), content.buffs().len(), content.stages().len()];
    Ok(writeln!(
        out,
        "{name}: sound. {} units, {} skills, {} buffs, {} stages.",
        counts[0], counts[1], counts[2], counts[3]
    )?)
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
    let mut animations = BTreeMap::new();
    for path in &paths {
        let Some(unit) = content.units().find(|unit| path.file_stem().is_some_and(|stem| stem == unit.art.as_str()))
        else {
            continue;
        };
        match library.load(&path.to_string_lossy()) {
            Ok(asset) => {
                animations.extend(asset.animation().ok().map(|animation| (unit.art.to_string(), animation.clone())))
            }
            Err(error) if error.kind() == celfray_anim::ErrorKind::NotAnimation => {}
            Err(error) => return Err(error.into()),
        }
    }
    Ok(animations)
}
