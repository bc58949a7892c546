//! Checks the battle content in a resource folder.

use std::path::Path;

use celfray_text::Text;

use super::findings::{Findings, Severity};
use celfray_tools::files;

fn is_classic(folder: &Path, path: &str) -> bool {
    path.rsplit('/').next() == Some("spriteConfig.json")
        && folder.join(path).with_file_name("magicConfig.json").exists()
}

/// Goes by the words in a file, so that one which is cut short or misspelt still counts. A game's own table of units
/// or skills has too few of ours.
pub fn recognises(folder: &Path, path: &str, text: &Text<'_>) -> bool {
    let count = |keys: &[&str]| keys.iter().filter(|key| text.as_str().contains(&format!("\"{key}\""))).count();
    let tables = count(&["version", "units", "skills", "buffs", "stages"]);
    let fields = count(&["interval", "stats", "life", "effects", "hits", "heroes", "waves"]);
    let is_content = text.as_str().contains("content.schema.json")
        || (tables >= 2 && fields >= 3 && count(&["units", "skills"]) > 0);
    is_classic(folder, path) || (is_content && count(&["celfray_replay", "properties"]) == 0)
}

pub fn check(folder: &Path, path: &str, findings: &mut Findings) {
    let read = |path: &str| files::read(&folder.join(path)).unwrap_or_default().1;
    let result = if is_classic(folder, path) {
        let magic_path = path.replace("spriteConfig", "magicConfig");
        celfray_battle::classic::import((path, &read(path)), (&magic_path, &read(&magic_path))).map(drop)
    } else {
        celfray_battle::Content::parse(path, &read(path)).map(|content| {
            content
                .warnings()
                .iter()
                .for_each(|warning| findings.add(Severity::Warning, "content", path, None, warning))
        })
    };
    for problem in result.err().iter().flat_map(|error| error.problems()) {
        let place = if problem.path.is_empty() { String::new() } else { format!("{}: ", problem.path) };
        let line = Some(problem.line).filter(|&line| line > 0);
        findings.add(Severity::Error, "content", &problem.file, line, place + &problem.cause);
    }
}
