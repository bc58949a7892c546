//! Tells a folder's animation and battle files from the game's other data.

use std::collections::BTreeMap;
use std::path::Path;

use celfray_anim::{Document, ErrorKind};
use celfray_text::Text;

use super::battles;
use super::findings::{Findings, Severity};
use celfray_tools::files;

/// A file of these that does not parse is broken.
const ANIMATION_EXTENSIONS: [&str; 5] = ["plist", "exportjson", "csb", "csd", "dbbin"];
/// A file of these that does not parse may be any data, unless it has one of the [`TELLTALES`].
const SHARED_EXTENSIONS: [&str; 3] = ["xml", "json", "atlas"];
/// Of formats that Celfray does not play.
const UNPLAYED_EXTENSIONS: [&str; 12] =
    ["ccbi", "ccb", "skel", "c3b", "c3t", "gaf", "sam", "moc3", "scml", "scon", "ase", "aseprite"];
const TELLTALES: [&str; 14] = [
    "\"frames\"",
    "armature",
    "nodeTree",
    "widgetTree",
    "ObjectData",
    "TextureAtlas",
    "<action",
    "<framelist",
    "\"bones\"",
    "\"SubTexture\"",
    "<dragonBones",
    ">frames<",
    "xy:",
    "bounds:",
];

#[derive(Default)]
pub struct Sorted {
    /// Files that parse, sheets first: a clip file need not name the atlases that it uses.
    pub readable: Vec<String>,
    /// The files of other extensions, by name.
    pub others: BTreeMap<String, String>,
}

enum Kind {
    Sheet,
    Animation,
    Battle,
    /// Animation data that Celfray refuses, and why.
    Refused(celfray_anim::Error),
    Unreadable(String),
    Other,
}

/// Reports the files that cannot be read, and checks the battle files.
pub fn sort(folder: &Path, findings: &mut Findings) -> Sorted {
    let mut sorted = Sorted::default();
    let candidates = list(folder, &mut sorted.others, findings);
    let mut animations = Vec::new();
    for path in candidates {
        let kind = kind_of(folder, &path);
        findings.files += usize::from(!matches!(kind, Kind::Other));
        match kind {
            Kind::Sheet => sorted.readable.push(path),
            Kind::Animation => animations.push(path),
            Kind::Battle => battles::check(folder, &path, findings),
            Kind::Refused(error) => findings.add_failure(&error, &path),
            Kind::Unreadable(why) => findings.add(Severity::Error, "unreadable", &path, None, why),
            Kind::Other => {}
        }
    }
    sorted.readable.append(&mut animations);
    sorted
}

fn extension(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_ascii_lowercase()
}

fn list(folder: &Path, others: &mut BTreeMap<String, String>, findings: &mut Findings) -> Vec<String> {
    let relative = |path: &Path| path.strip_prefix(folder).unwrap_or(path).to_string_lossy().replace('\\', "/");
    let is_candidate = |path: &Path| {
        let extension = extension(path);
        ANIMATION_EXTENSIONS
            .iter()
            .chain(&SHARED_EXTENSIONS)
            .chain(&UNPLAYED_EXTENSIONS)
            .any(|known| *known == extension)
    };
    let is_shown =
        |entry: &walkdir::DirEntry| entry.depth() == 0 || !entry.file_name().as_encoded_bytes().starts_with(b".");
    let mut paths = Vec::new();
    for entry in walkdir::WalkDir::new(folder).follow_links(true).sort_by_file_name().into_iter().filter_entry(is_shown)
    {
        match entry {
            Ok(entry) if entry.file_type().is_file() && is_candidate(entry.path()) => {
                paths.push(relative(entry.path()))
            }
            Ok(entry) => drop(others.insert(entry.file_name().to_string_lossy().into(), relative(entry.path()))),
            Err(why) => {
                let path = why.path().unwrap_or(folder);
                let hides_files = is_candidate(path) || (path.is_dir() && why.loop_ancestor().is_none());
                let severity = if hides_files { Severity::Error } else { Severity::Warning };
                findings.add(severity, "unreadable", &relative(path), None, "it cannot be listed or followed");
            }
        }
    }
    paths
}

fn kind_of(folder: &Path, path: &str) -> Kind {
    let bytes = match files::read(&folder.join(path)) {
        Ok((_, bytes)) => bytes,
        Err(why) => return Kind::Unreadable(why.root_cause().to_string()),
    };
    let extension = extension(path.as_ref());
    let error = match Document::parse(path, &bytes) {
        Ok(document) if document.atlas.is_some() => return Kind::Sheet,
        Ok(_) => return Kind::Animation,
        Err(error) if error.kind() == ErrorKind::UnplayedFormat => return Kind::Refused(error),
        Err(error) => error,
    };
    let text = Text::decode(&bytes);
    if extension == "json" && battles::recognises(folder, path, &text) {
        return Kind::Battle;
    }
    let has_syntax = text.as_str().trim_start().starts_with(['<', '{', '[', '/']) || bytes.starts_with(b"bplist");
    // A csb of a kind that holds no animation says so itself.
    let parses = error.kind() == ErrorKind::NotAnimation && (has_syntax || extension == "csb");
    let is_shared = SHARED_EXTENSIONS.contains(&extension.as_str());
    if parses || (is_shared && !TELLTALES.iter().any(|word| text.as_str().contains(word))) {
        Kind::Other
    } else if error.kind() == ErrorKind::NotAnimation {
        Kind::Unreadable(format!("it does not start as a `.{extension}` file does; is it encrypted?"))
    } else {
        Kind::Refused(error)
    }
}
