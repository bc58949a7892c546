//! Animation formats that Celfray knows by sight, but does not play.

use celfray_text::Node;

use super::dragonbones;
use super::reading::has_map;
use crate::{Error, ErrorKind};

pub(super) const OTHER_DRAGONBONES: &str = if cfg!(feature = "skeletons") {
    "a DragonBones skeleton of a version other than 4.0, 4.5, 5.0 and 5.5"
} else {
    "a DragonBones file, and skeletons were left out of this build"
};

pub(super) fn refusal(format: &str) -> Error {
    Error::new(ErrorKind::UnplayedFormat, format_args!("this is {format}, which Celfray does not play"))
}

pub(super) fn of_bytes(path: &str, bytes: &[u8]) -> Option<&'static str> {
    Some(match bytes {
        [b'i', b'b', b'c', b'c', ..] | [b'c', b'c', b'b', b'i', ..] => "a CocosBuilder scene (ccbi)",
        [b'D', b'B', b'D', b'T', ..] => OTHER_DRAGONBONES,
        [b'C', b'3', b'B', 0, ..] => "a cocos2d-x 3D model (c3b)",
        [b'F', b'A', b'G', 0, ..] | [b'C', b'A', b'G', 0, ..] => "a GAF animation",
        [b'M', b'A', b'S', b'.', ..] => "a Super Animation file",
        [b'M', b'O', b'C', b'3', ..] => "a Live2D model",
        [_, _, _, _, 0xE0, 0xA5, ..] => "an Aseprite document, not an exported sheet",
        // It starts with a hash, so only its name tells.
        _ if path.to_ascii_lowercase().ends_with(".skel") => "a binary Spine skeleton",
        _ => return None,
    })
}

pub(super) fn of_tree(root: &Node<'_>) -> Option<&'static str> {
    let has = |key| root.get(key).is_some();
    Some(match &*root.key {
        "dragonBones" => "a DragonBones XML skeleton",
        "spriter_data" => "a Spriter project",
        _ if has("nodeGraph") => "a CocosBuilder document",
        _ if has("bones") && (has("skeleton") || has("slots") || has("skins")) => "a Spine JSON skeleton",
        _ if cfg!(feature = "skeletons") && (dragonbones::is_played(root) || has("SubTexture")) => return None,
        _ if has("armature") && has("frameRate") => OTHER_DRAGONBONES,
        _ if has("SubTexture") && has("imagePath") => OTHER_DRAGONBONES,
        _ if has("scon_version") => "a Spriter project",
        _ if has("meshes") && has("nodes") => "a 3D model",
        _ if has("layers") && has("fr") && has("op") => "a Lottie animation",
        _ if has_map(root, "ATLAS") || has_map(root, "ANIMATION") || has_map(root, "AN") => {
            "part of an Adobe Animate texture atlas"
        }
        _ if has("images") && has("frames") => "an EaselJS sheet",
        _ if has("gameobjects") => "a Cocos Studio 1.x scene of components",
        _ => return None,
    })
}
