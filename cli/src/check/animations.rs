//! Loads every sheet and animation of a folder, and looks for what they name.

use std::collections::{BTreeMap, BTreeSet, HashSet};
use std::path::Path;

use celfray_anim::{Asset, Library, LibraryOptions, Source, Texture, TextureOrigin};

use super::findings::{Findings, Severity};
use super::search_paths::SearchPaths;
use super::sorting::Sorted;

pub fn check(files: &SearchPaths, sorted: &Sorted, findings: &mut Findings) {
    let mut options = LibraryOptions::default();
    options.skip_missing_frames = true;
    let mut library = Library::with_options(files.clone(), options);
    for path in &sorted.readable {
        if let Err(error) = library.load(path) {
            findings.add_failure(&error, path);
        }
        library.take_warnings().iter().for_each(|warning| findings.add_warning(warning, path));
    }
    for asset in library.assets() {
        let path = asset.path().as_str();
        library.missing_resources(path).iter().for_each(|missing| findings.add_warning(missing, path));
    }
    check_textures(&library, files, sorted, findings);
    findings.duplicates = duplicate_frames(&library);
}

fn played_textures(asset: &Asset) -> impl Iterator<Item = &Texture> {
    asset.animations().iter().flat_map(|animation| animation.textures())
}

fn check_textures(library: &Library, files: &SearchPaths, sorted: &Sorted, findings: &mut Findings) {
    // An armature takes the png that is named like its sheet, so what that sheet states does not count.
    let replaced: HashSet<(&str, &str)> = (library.assets().flat_map(played_textures))
        .filter_map(|texture| match &texture.origin {
            TextureOrigin::Sheet { path, image } => Some((path.as_str(), image.as_str())),
            _ => None,
        })
        .collect();
    for asset in library.assets() {
        let path = asset.path().as_str();
        let own_png = Path::new(path).with_extension("png").to_string_lossy().into_owned();
        // An atlas answers for its own textures, so only loose images are left for what plays.
        let loose = played_textures(asset).filter(|texture| matches!(texture.origin, TextureOrigin::Image(_)));
        for texture in asset.atlas().into_iter().flat_map(|atlas| atlas.textures()).chain(loose) {
            if files.resolve(texture.path.as_str()).is_some() {
                continue;
            }
            let has_own_png = asset.atlas().is_ok() && files.resolve(&own_png).is_some();
            if has_own_png && replaced.contains(&(path, file_name(&own_png))) {
                continue;
            }
            let missing = format!("there is no texture `{}`", texture.path);
            // A game may name another texture when it loads an atlas.
            match sorted.others.get(file_name(texture.path.as_str())).or(has_own_png.then_some(&own_png)) {
                Some(other) => findings.add(
                    Severity::Warning,
                    "moved_texture",
                    path,
                    None,
                    format_args!("{missing}, only `{other}`"),
                ),
                None => findings.add(Severity::Error, "missing_texture", path, None, missing),
            }
        }
    }
}

fn file_name(path: &str) -> &str {
    path.rsplit('/').next().unwrap_or(path)
}

/// The names that several atlases hold, by those atlases.
fn duplicate_frames(library: &Library) -> BTreeMap<Vec<String>, Vec<String>> {
    let mut holders = BTreeMap::<&str, BTreeSet<&str>>::new();
    for atlas in library.assets().filter_map(|asset| asset.atlas().ok()) {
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
