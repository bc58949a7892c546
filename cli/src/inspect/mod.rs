//! `celfray inspect`: what one file holds. Files that it names need not exist.

mod atlas;
mod clips;
mod rigs;
mod skeletons;
mod spine;
pub mod trace;

use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::Result;
use celfray_anim::{Affine, Asset, Content, Document, FileSystem, Library, RigKind};
use serde_json::{Value as Json, json};

use crate::console::{complain, say};

#[derive(clap::Args)]
struct FileArgs {
    /// The file; its format is told by its content
    file: PathBuf,
    /// The game's resource folder, which Cocos Studio paths start from [default: the file's folder]
    #[arg(long, value_name = "DIR")]
    root: Option<PathBuf>,
    /// A sheet to load first; may be repeated [default: those that the file names, or that lie beside it]
    #[arg(long, value_name = "FILE")]
    atlas: Vec<PathBuf>,
}

impl FileArgs {
    fn load(&self) -> Result<Asset> {
        let (name, bytes) = celfray_tools::files::read(&self.file)?;
        self.link(&name, &bytes)
    }

    fn link(&self, name: &str, bytes: &[u8]) -> Result<Asset> {
        let folder = self.file.parent().unwrap_or(Path::new(""));
        let mut library = Library::new(FileSystem::new(self.root.as_deref().unwrap_or(folder)));
        let path = std::path::absolute(name)?;
        for atlas in &self.atlas {
            library.load(&std::path::absolute(atlas)?.to_string_lossy())?;
        }
        // A clip file need not name its atlases; the sheets beside it are the likely ones.
        if let Ok(Document { content: Some(Content::Clips(clips)), atlas: None, .. }) = Document::parse(name, bytes)
            && clips.atlases.is_empty()
        {
            library.load_sheets_in(path.parent().unwrap_or(folder));
        }
        let asset = library.load_bytes(&path.to_string_lossy(), bytes)?;
        library.take_warnings().iter().for_each(|warning| complain(format_args!("warning: {warning}")));
        Ok(asset)
    }
}

#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  celfray inspect Resources/hero.plist\n  celfray inspect Resources/ui/menu.csb --root Resources --json"
)]
pub struct Args {
    #[command(flatten)]
    file: FileArgs,
    /// Print one JSON object instead of a table
    #[arg(long)]
    json: bool,
}

pub fn run(args: &Args, out: &mut dyn Write) -> Result<()> {
    let (name, bytes) = celfray_tools::files::read(&args.file.file)?;
    let document = match Document::parse(&name, &bytes) {
        Ok(document) => document,
        Err(error) => {
            let clips = celfray_tools::spine::clips(&name, &bytes)?.ok_or(error)?;
            return Ok(if args.json {
                say!(out, "{}", spine::json(&clips))
            } else {
                spine::print(&name, &clips, out)
            }?);
        }
    };
    if let Some(Content::Rigs(_)) = document.content {
        let asset = args.file.link(&name, &bytes)?;
        let is_skeleton = asset.animation()?.rig().is_some_and(|rig| rig.kind() == RigKind::Skeleton);
        if args.json {
            let mut report =
                if is_skeleton { skeletons::json(asset.animations()) } else { rigs::json(asset.animations()) };
            report["format"] = document.format.into();
            return Ok(say!(out, "{report}")?);
        }
        say!(out, "{name}: {}", document.format)?;
        return Ok(asset.animations().iter().try_for_each(|animation| rigs::print(animation, out))?);
    }
    document.warnings.iter().for_each(|warning| complain(format_args!("warning: {warning}")));
    let clips = match &document.content {
        Some(Content::Clips(clips)) => Some(clips),
        _ => None,
    };
    if args.json {
        let mut report = document.atlas.as_ref().map_or(json!({"kind": "clips"}), atlas::json);
        report["format"] = document.format.into();
        report["clips"] = clips.map_or(json!([]), |clips| clips::json(clips, document.atlas.as_ref()));
        return Ok(say!(out, "{report}")?);
    }
    say!(out, "{name}: {}", document.format)?;
    document.atlas.iter().try_for_each(|sheet| atlas::print(sheet, out))?;
    Ok(clips.into_iter().try_for_each(|clips| clips::print(clips, document.atlas.as_ref(), out))?)
}

/// Numbers by their shortest spelling: widening 0.1f32 would print 0.10000000149011612.
pub fn numbers<const N: usize>(values: [f32; N]) -> Json {
    values.into_iter().map(|value| (value + 0.0).to_string().parse().unwrap_or(Json::Null)).collect()
}

pub fn matrix(Affine { a, b, c, d, tx, ty }: Affine) -> Json {
    numbers([a, b, c, d, tx, ty])
}
