//! Sparrow and Starling XML sheets, which Adobe Animate, TexturePacker and ShoeBox write too.

use std::sync::Arc;

use celfray_text::{Fault, Node};

use super::numbered::{clips_by_prefix, numbered};
use super::reading::{Reading, pair};
use crate::definition::{AtlasDef, Document};
use crate::{Rect, Sprite, Texture, Vec2};

pub(super) fn read(reading: &Reading<'_>, root: &Node<'_>) -> Result<Document, Fault> {
    let page = reading.page(root.get("imagePath"), pair(root, ["width", "height"], 0.0)?)?;
    let mut atlas = AtlasDef { pages: vec![page], ..AtlasDef::default() };
    let unloaded = Arc::<Texture>::default();
    let mut pivots = Vec::new();
    for node in root.elements_named("SubTexture") {
        atlas.sprites.push(sprite(reading, node, unloaded.clone())?);
        let has_pivot = node.get("pivotX").or(node.get("pivotY")).is_some();
        pivots.push(has_pivot.then(|| pair(node, ["pivotX", "pivotY"], 0.0)).transpose()?);
    }
    // Adobe Animate states a pivot only where it changes.
    for clip in numbered(&atlas.sprites).chunk_by(|one, other| one.0 == other.0) {
        for neighbours in clip.windows(2) {
            pivots[neighbours[1].2] = pivots[neighbours[1].2].or(pivots[neighbours[0].2]);
        }
    }
    for (sprite, pivot) in atlas.sprites.iter_mut().zip(pivots) {
        let size = sprite.source_size;
        sprite.anchor =
            pivot.map(|pivot| Vec2::new(pivot.x / size.x, 1.0 - pivot.y / size.y)).filter(|anchor| anchor.is_finite());
    }
    let clips = clips_by_prefix(reading.stem(), &atlas.sprites);
    Ok(Document::of_sheet("Sparrow XML", atlas, clips))
}

pub(super) fn sprite(reading: &Reading<'_>, node: &Node<'_>, texture: Arc<Texture>) -> Result<Sprite, Fault> {
    let rotated = node.field_or("rotated", false)?;
    // Version 1 has the short names.
    let length = |long, short| node.get(short).map_or_else(|| node.field(long), Node::parse);
    let width = length("width", "w")?;
    let height = length("height", "h")?;
    let (width, height) = if rotated { (height, width) } else { (width, height) };
    let rect = Rect::new(node.field("x")?, node.field("y")?, width, height);
    let mut sprite = Sprite { rotated, ..Sprite::new(reading.name_in(node, "name")?, texture, rect) };
    let untrimmed = pair(node, ["frameWidth", "frameHeight"], 0.0)?;
    if untrimmed.x > 0.0 && untrimmed.y > 0.0 {
        sprite.source_size = untrimmed;
        sprite.trim(pair(node, ["frameX", "frameY"], 0.0)? * -1.0);
    }
    Ok(sprite)
}
