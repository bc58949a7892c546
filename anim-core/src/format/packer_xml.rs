//! TexturePacker's generic XML sheets.

use std::sync::Arc;

use celfray_text::{Fault, Node};

use super::numbered::clips_by_prefix;
use super::reading::{Reading, pair, rect};
use crate::definition::{AtlasDef, Document};
use crate::{Rect, Sprite, Texture, Vec2};

pub(super) fn read(reading: &Reading<'_>, root: &Node<'_>) -> Result<Document, Fault> {
    let page = reading.page(root.get("imagePath"), pair(root, ["width", "height"], 0.0)?)?;
    let mut atlas = AtlasDef { pages: vec![page], ..AtlasDef::default() };
    let unloaded = Arc::<Texture>::default();
    for node in root.elements_named("sprite") {
        if node.get("vertices").is_some() {
            return Err(node.fault("polygons are not read from generic XML; export the sheet as JSON or as a plist"));
        }
        let rotated = node.field_or("r", "")? == "y";
        let stored = rect(node)?;
        let upright = if rotated { Rect { width: stored.height, height: stored.width, ..stored } } else { stored };
        let mut sprite = Sprite { rotated, ..Sprite::new(reading.name_in(node, "n")?, unloaded.clone(), upright) };
        if node.get("oW").is_some() {
            sprite.source_size = Vec2::new(node.field("oW")?, node.field("oH")?);
            sprite.trim(pair(node, ["oX", "oY"], 0.0)?);
        }
        if node.get("pX").is_some() {
            sprite.anchor = Some(Vec2::new(node.field("pX")?, 1.0 - node.field::<f32>("pY")?));
        }
        atlas.sprites.push(sprite);
    }
    let clips = clips_by_prefix(reading.stem(), &atlas.sprites);
    Ok(Document::of_sheet("TexturePacker XML", atlas, clips))
}
