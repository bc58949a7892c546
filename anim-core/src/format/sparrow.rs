//! Sparrow and Starling XML sheets.

use std::sync::Arc;

use celfray_text::{Fault, Node};

use super::packer_json::trim;
use super::reading::Reading;
use crate::definition::{AnimationDef, AtlasDef, Content, Document, ImageRef};
use crate::{Rect, Sprite, Texture, Vec2};

pub(super) fn read(reading: &Reading<'_>, root: &Node<'_>) -> Result<Document, Fault> {
    let size = Vec2::new(root.field_or("width", 0.0)?, root.field_or("height", 0.0)?);
    let mut atlas = AtlasDef {
        texture: reading.texture(root.get("imagePath"))?,
        texture_size: (size.x > 0.0 && size.y > 0.0).then_some(size),
        ..AtlasDef::default()
    };
    let unloaded = Arc::<Texture>::default();
    for node in root.elements_named("SubTexture") {
        let rotated = node.field_or("rotated", false)?;
        let width = node.field("width")?;
        let height = node.field("height")?;
        let (width, height) = if rotated { (height, width) } else { (width, height) };
        let rect = Rect::new(node.field("x")?, node.field("y")?, width, height);
        let mut sprite = Sprite { rotated, ..Sprite::new(reading.name_in(node, "name")?, unloaded.clone(), rect) };

        let untrimmed = Vec2::new(node.field_or("frameWidth", 0.0)?, node.field_or("frameHeight", 0.0)?);
        if untrimmed.x > 0.0 && untrimmed.y > 0.0 {
            sprite.source_size = untrimmed;
            trim(&mut sprite, Vec2::new(node.field_or("frameX", 0.0)?, node.field_or("frameY", 0.0)?) * -1.0);
        }
        if node.get("pivotX").or(node.get("pivotY")).is_some() {
            let (x, y): (f32, f32) = (node.field_or("pivotX", 0.0)?, node.field_or("pivotY", 0.0)?);
            let anchor = Vec2::new(x / sprite.source_size.x, 1.0 - y / sprite.source_size.y);
            sprite.anchor = anchor.is_finite().then_some(anchor);
        }
        atlas.sprites.push(sprite);
    }
    let animation = clips_by_prefix(reading.stem(), &atlas.sprites);
    let content = (!animation.actions().is_empty()).then_some(Content::Clips(animation));
    Ok(Document { format: "Sparrow XML", atlas: Some(atlas), content, ..Document::default() })
}

/// By convention `run_00`, `run_01` and so on are the clip `run`.
fn clips_by_prefix(name: &str, sprites: &[Sprite]) -> AnimationDef {
    let mut numbered: Vec<(&str, u64, usize)> = (sprites.iter().enumerate())
        .filter_map(|(index, sprite)| {
            let name = sprite.name.as_str();
            let has_extension = |(_, end): &(&str, &str)| end.bytes().all(|byte| byte.is_ascii_alphabetic());
            let stem = name.rsplit_once('.').filter(has_extension).map_or(name, |(stem, _)| stem);
            let prefix = stem.trim_end_matches(|character: char| character.is_ascii_digit());
            Some((prefix.trim_end_matches(['_', '-', ' ', '/', '.']), stem[prefix.len()..].parse().ok()?, index))
        })
        .collect();
    numbered.sort_unstable();
    let mut animation = AnimationDef::new(name);
    for (prefix, _, index) in numbered {
        animation.action(if prefix.is_empty() { "default" } else { prefix }).add_frame(ImageRef::Own(index));
    }
    animation
}
