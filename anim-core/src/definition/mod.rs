//! Authored data: what a file or the host's code says, before any name is looked up.
//!
//! Every reader produces these types, and the library compiles them into playable assets.

mod armature;
mod atlas;
mod clips;
mod pattern;
mod rig;
pub(crate) mod skeleton;

pub use armature::{
    ArmatureData, BoneData, BonePlace, DisplayData, DisplayKind, KeyData, KeyDetail, MovementData, TextureData,
    TrackData,
};
pub use atlas::{AtlasDef, PageDef};
pub use clips::{ActionDef, AnimationDef, FrameDef, FrameLength, ImageRef, Marker, NamedBox, PartDef, Rate};
pub use pattern::expand_pattern;
pub(crate) use rig::{
    Held, ImageDef, ImageSource, InnerAction, Keys, MotionDef, NestedDef, Pace, TrackDef, TrackPacing, TweenKey,
};
pub use rig::{Node, NodeRole, RigDef, RigKind, Skin};

use crate::Error;

/// Everything that one file holds.
#[derive(Debug, Clone, Default)]
#[non_exhaustive]
pub struct Document {
    /// The file format, in words.
    pub format: &'static str,
    /// Its sprites, if it is a sheet.
    pub atlas: Option<AtlasDef>,
    /// What it can play, if anything.
    pub content: Option<Content>,
    /// What was odd but did not stop the reading.
    pub warnings: Vec<Error>,
}

impl Document {
    /// A sheet, whose `clips` may have no action.
    pub(crate) fn of_sheet(format: &'static str, atlas: AtlasDef, clips: AnimationDef) -> Self {
        let content = (!clips.actions().is_empty()).then_some(Content::Clips(clips));
        Self { format, atlas: Some(atlas), content, warnings: Vec::new() }
    }
}

/// The playable part of a [`Document`].
#[derive(Debug, Clone)]
#[non_exhaustive]
pub enum Content {
    /// Frame-by-frame actions.
    Clips(AnimationDef),
    /// A scene, a layout, or one or more armatures.
    Rigs(Vec<RigDef>),
}

/// Another file that a document needs.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Reference {
    /// Its path, as written.
    pub path: String,
    /// The line that names it; 0 if there is none.
    pub line: u32,
}
