//! `celfray check`: everything wrong with a game's resource folder.

use std::collections::{BTreeMap, BTreeSet};
use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use celfray_anim::{Asset, Document, Error, ErrorKind, FileSystem, Library, LibraryOptions, Source};
use serde_json::json;

use crate::files;

const EXTENSIONS: [&str; 6] = ["plist", "xml", "json", "exportjson", "csb", "csd"];
/// A file that does not parse and has none of these is some other data of the game's.
const TELLTALES: [&str; 9] = [
    ">frames<",
    ">animations<",
    "\"frames\"",
    "armature",
    "nodeTree",
    "widgetTree",
    "ObjectData",
    "TextureAtlas",
    "<action",
];

#[derive(clap::Args)]
#[command(
    after_help = "Exits with 1 if there is an error. Warnings alone do not fail it.\n\nExample:\n  celfray check Resources"
)]
pub struct Args {
    /// The game's resource folder
    #[arg(value_name = "DIR")]
    folder: PathBuf,
    /// Print one JSON object with every finding
    #[arg(long)]
    json: bool,
}

#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Finding {
    is_error: bool,
    file: String,
    line: Option<u32>,
    kind: &'static str,
    message: String,
}

struct Checker<'a> {
    folder: &'a Path,
    library: Library,
    findings: BTreeSet<Finding>,
    checked: usize,
    /// The files that hold no animation or battle data, by name.
    others: BTreeMap<String, String>,
}

fn file_name(path: &str) -> &str {
    path.rsplit('/').next().unwrap_or(path)
}

pub fn run(args: &Args, out: &mut dyn Write) -> Result<()> {
    std::fs::read_dir(&args.folder).with_context(|| format!("{}: cannot list it", args.folder.display()))?;
    let mut options = LibraryOptions::default();
    options.skip_missing_frames = true;
    let library = Library::with_options(FileSystem::new(&args.folder), options);
    let mut checker =
        Checker { folder: &args.folder, library, findings: BTreeSet::new(), checked: 0, others: BTreeMap::new() };
    let mut readable: Vec<(bool, String)> =
        checker.candidates().into_iter().filter_map(|path| Some((checker.sort_out(&path)?, path))).collect();
    // Sheets first: a clip file need not name the atlases that it uses.
    readable.sort();
    readable.iter().for_each(|(_, path)| checker.load(path));
    let duplicates = checker.duplicate_frames();
    report(&checker, &duplicates, args.json, out)
}

impl Checker<'_> {
    fn add(&mut self, is_error: bool, kind: &'static str, file: &str, line: Option<u32>, message: impl ToString) {
        self.findings.insert(Finding { is_error, file: file.into(), line, kind, message: message.to_string() });
    }

    fn add_from(&mut self, error: &Error, path: &str, fails: bool) {
        let (is_error, kind) = match error.kind() {
            ErrorKind::Io => (true, "missing_file"),
            ErrorKind::MissingImage => (true, "missing_texture"),
            ErrorKind::NotFound => (true, "missing_frame"),
            // These are listed in full, apart.
            ErrorKind::DuplicateFrame => return,
            _ if fails => (true, "unreadable"),
            _ => (false, "odd"),
        };
        self.add(is_error, kind, error.file().unwrap_or(path), error.line(), error.cause());
    }

    fn candidates(&mut self) -> Vec<String> {
        let folder = self.folder;
        let relative = |path: &Path| path.strip_prefix(folder).unwrap_or(path).to_string_lossy().replace('\\', "/");
        let is_shown =
            |entry: &walkdir::DirEntry| entry.depth() == 0 || !entry.file_name().as_encoded_bytes().starts_with(b".");
        let mut paths = Vec::new();
        for entry in
            walkdir::WalkDir::new(folder).follow_links(true).sort_by_file_name().into_iter().filter_entry(is_shown)
        {
            match entry {
                Ok(entry) if entry.file_type().is_file() && EXTENSIONS.contains(&extension(entry.path()).as_str()) => {
                    paths.push(relative(entry.path()))
                }
                Ok(entry) => {
                    drop(self.others.insert(entry.file_name().to_string_lossy().into(), relative(entry.path())))
                }
                Err(why) => self.add(
                    false,
                    "unreadable",
                    &relative(why.path().unwrap_or(folder)),
                    None,
                    "it cannot be listed or followed",
                ),
            }
        }
        paths
    }

    /// Reports a file that cannot be read. For animation data, says whether it has anything to play.
    fn sort_out(&mut self, path: &str) -> Option<bool> {
        let read = files::read(&self.folder.join(path));
        let (_, bytes) = read.map_err(|why| self.add(true, "unreadable", path, None, why.root_cause())).ok()?;
        let text = celfray_text::Text::decode(&bytes);
        let mentions = |word: &str| text.as_str().contains(word);
        let is_classic = file_name(path) == "spriteConfig.json"
            && self.folder.join(path).with_file_name("magicConfig.json").exists();
        if is_classic || (mentions("\"units\"") && mentions("\"stages\"") && mentions("\"skills\"")) {
            self.check_battle(path, &bytes, is_classic);
            return None;
        }
        match (Document::parse(path, &bytes), extension(path.as_ref()).as_str()) {
            (Ok(document), _) => return Some(document.content.is_some()),
            (Err(error), "plist")
                if error.kind() == ErrorKind::NotAnimation && !mentions("<") && !bytes.starts_with(b"bplist") =>
            {
                self.add(false, "unreadable", path, None, "this is not a property list; is it encrypted?");
            }
            (Err(error), _) if error.kind() == ErrorKind::NotAnimation => {}
            (Err(_), "xml" | "json") if !TELLTALES.into_iter().any(mentions) => {}
            (Err(error), _) => {
                self.checked += 1;
                self.add_from(&error, path, true);
            }
        }
        None
    }

    fn check_battle(&mut self, path: &str, bytes: &[u8], is_classic: bool) {
        self.checked += 1;
        let magic_path = path.replace("spriteConfig", "magicConfig");
        let result = match is_classic {
            true => {
                let magic = files::read(&self.folder.join(&magic_path)).unwrap_or_default().1;
                celfray_battle::classic::import((path, bytes), (&magic_path, &magic)).map(drop)
            }
            false => celfray_battle::Content::parse(path, bytes).map(|content| {
                content.warnings().iter().for_each(|warning| self.add(false, "content", path, None, warning))
            }),
        };
        for problem in result.err().iter().flat_map(|error| error.problems()) {
            let message = if problem.path.is_empty() {
                problem.cause.clone()
            } else {
                format!("{}: {}", problem.path, problem.cause)
            };
            self.add(true, "content", &problem.file, Some(problem.line).filter(|&line| line > 0), message);
        }
    }

    fn load(&mut self, path: &str) {
        self.checked += 1;
        match self.library.load(path) {
            Ok(asset) => self.check_textures(&asset, path),
            Err(error) => self.add_from(&error, path, true),
        }
        self.library.take_warnings().iter().for_each(|warning| self.add_from(warning, path, false));
    }

    fn check_textures(&mut self, asset: &Asset, path: &str) {
        // An atlas answers for its own texture, so only loose images are left for what plays.
        let sprites = asset.animations().iter().flat_map(|animation| animation.sprites());
        let loose = sprites
            .filter(|sprite| sprite.texture.path.as_str().ends_with(sprite.name.as_str()))
            .map(|sprite| &*sprite.texture);
        for texture in asset.atlas().ok().map(|atlas| atlas.texture()).into_iter().chain(loose) {
            if FileSystem::new(self.folder).resolve(texture.path.as_str()).is_none() {
                let missing = format!("there is no texture `{}`", texture.path);
                // Games may keep textures apart, and name one when they load its atlas.
                match self.others.get(file_name(texture.path.as_str())).cloned() {
                    Some(other) => {
                        self.add(false, "moved_texture", path, None, format_args!("{missing}, only `{other}`"))
                    }
                    None => self.add(true, "missing_texture", path, None, missing),
                }
            }
        }
    }

    /// The names that several atlases hold, by those atlases.
    fn duplicate_frames(&self) -> BTreeMap<Vec<String>, Vec<String>> {
        let mut holders = BTreeMap::<&str, BTreeSet<&str>>::new();
        for atlas in self.library.assets().filter_map(|asset| asset.atlas().ok()) {
            for sprite in atlas.sprites() {
                holders.entry(sprite.name.as_str()).or_default().insert(atlas.path());
            }
        }
        let mut duplicates = BTreeMap::<_, Vec<String>>::new();
        for (name, atlases) in holders.into_iter().filter(|(_, atlases)| atlases.len() > 1) {
            duplicates.entry(atlases.into_iter().map(String::from).collect()).or_default().push(name.into());
        }
        duplicates
    }
}

fn extension(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_ascii_lowercase()
}

fn report(
    checker: &Checker<'_>,
    duplicates: &BTreeMap<Vec<String>, Vec<String>>,
    as_json: bool,
    out: &mut dyn Write,
) -> Result<()> {
    let severity = |finding: &Finding| if finding.is_error { "error" } else { "warning" };
    let errors = checker.findings.iter().filter(|finding| finding.is_error).count();
    let names = duplicates.values().map(Vec::len).sum::<usize>();
    let checked = checker.checked;
    let warnings = checker.findings.len() - errors + names;
    let mut lines = Vec::new();
    if as_json {
        let twice = duplicates.iter().flat_map(|(files, names)| names.iter().map(move |name| (files, name))).map(|(files, name)| {
            let message = format!("frame `{name}` is also in {}", files[1..].join(", "));
            json!({"severity": "warning", "kind": "duplicate_frame", "file": files[0], "message": message, "frame": name, "files": files})
        });
        let others = checker.findings.iter().map(|found| {
            json!({"severity": severity(found), "kind": found.kind, "file": found.file, "line": found.line, "message": found.message})
        });
        lines.push(json!({"files": checked, "errors": errors, "warnings": warnings, "findings": twice.chain(others).collect::<Vec<_>>()}).to_string());
    } else {
        lines.extend(duplicates.iter().map(|(files, names)| {
            let others = files[1..].join(", ");
            let more = if names.len() > 1 { format!(" and {} more", names.len() - 1) } else { String::new() };
            format!("warning: {}: frame `{}`{more} also in {others}; the atlas loaded first wins", files[0], names[0])
        }));
        lines.extend(checker.findings.iter().map(|found| {
            let line = found.line.map_or(String::new(), |line| format!(":{line}"));
            format!("{}: {}{line}: {}", severity(found), found.file, found.message)
        }));
        lines.push(format!(
            "{checked} files checked: {errors} errors, {warnings} warnings ({names} duplicated frame names)."
        ));
    }
    // A reader that has left early must not turn errors into a pass.
    let written = lines.iter().try_for_each(|line| writeln!(out, "{line}"));
    if errors > 0 {
        bail!("{}: the check found errors", checker.folder.display());
    }
    Ok(written?)
}
