//! The classic three-a-side fight, imported from a game's `spriteConfig.json` and `magicConfig.json`.
//!
//! It becomes ordinary content: each oddity of the original is a rule switch or a skill option.

mod config;
mod convert;

use crate::{Content, Error};

/// The frame rate of every classic clip.
pub const FPS: u32 = 12;

/// A clip that the view names, as numbered atlas frames.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Clip {
    /// The `art` of the unit or prop that it belongs to.
    pub art: String,
    /// The action that the view gives; `default` for a prop.
    pub action: &'static str,
    /// Its frame names, such as `orc_run_%03d.png`, numbered from 1.
    pub pattern: String,
    /// How many frames it has.
    pub frames: u32,
    /// Whether it loops.
    pub loops: bool,
    /// The size to draw it at, on top of its unit's own.
    pub scale: f32,
    /// Clockwise degrees to turn it by.
    pub rotation: f32,
}

/// An imported fight.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Import {
    /// Its rules, units and one stage.
    pub content: Content,
    /// The same as a content file, to build on.
    pub json: String,
    /// The clips that its view needs. The units' frames face left.
    pub clips: Vec<Clip>,
}

/// Imports the two files, each given with the name that errors should call it by.
///
/// # Errors
/// Everything that is wrong with either file.
pub fn import(sprites: (&str, &[u8]), magic: (&str, &[u8])) -> Result<Import, Error> {
    let fighters = config::read(sprites, magic)?;
    let tree = convert::content(&fighters);
    let content = Content::from_tree(&(&tree).into(), &sprites.0)?;
    Ok(Import { content, json: format!("{tree:#}\n"), clips: convert::clips(&fighters) })
}
