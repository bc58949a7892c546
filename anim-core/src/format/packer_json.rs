//! TexturePacker's JSON sheets, hash and array, which Aseprite also writes.

use std::sync::Arc;

use celfray_text::{Fault, Node};

use super::reading::{Reading, rect};
use super::{aseprite, atlas_plist};
use crate::definition::{AnimationDef, AtlasDef, Content, Document};
use crate::{Name, Sprite, Texture, Vec2};

pub(super) fn read(reading: &Reading<'_>, root: &Node<'_>) -> Result<Document, Fault> {
    let list = root.require("frames")?;
    let meta = root.require("meta")?;
    let frames = if list.is_map() { list.members() } else { list.items()? };
    let mut atlas = AtlasDef {
        texture: reading.texture(meta.get("image"))?,
        texture_size: meta.get("size").map(size).transpose()?.filter(|size| size.x > 0.0 && size.y > 0.0),
        ..AtlasDef::default()
    };
    let unloaded = Arc::<Texture>::default();
    for frame in frames {
        let name = if list.is_map() { reading.name(&frame.key) } else { reading.name_in(frame, "filename")? };
        atlas.sprites.push(sprite(frame, name, unloaded.clone())?);
    }

    let mut animation = AnimationDef::new(reading.stem());
    let timed = frames.first().is_some_and(|frame| frame.get("duration").is_some());
    if timed {
        aseprite::read_actions(reading, frames, meta, &atlas, &mut animation)?;
    }
    for clip in root.get("animations").map_or(Ok(&[][..]), Node::map)? {
        for frame in clip.items()? {
            let action = animation.action(reading.name(&clip.key));
            action.add_frame(reading.name(&frame.parse::<String>()?)).line = reading.line(frame);
        }
    }
    Ok(Document {
        format: if timed { "Aseprite JSON" } else { "TexturePacker JSON" },
        atlas: Some(atlas),
        content: (!animation.actions().is_empty()).then_some(Content::Clips(animation)),
        ..Document::default()
    })
}

fn sprite(frame: &Node<'_>, name: Name, texture: Arc<Texture>) -> Result<Sprite, Fault> {
    let mut sprite = Sprite::new(name, texture, rect(frame.require("frame")?)?);
    sprite.rotated = frame.field_or("rotated", false)?;
    if let Some(source_size) = frame.get("sourceSize") {
        sprite.source_size = size(source_size)?;
    }
    if let Some(trimmed) = frame.get("spriteSourceSize") {
        trim(&mut sprite, Vec2::new(trimmed.field("x")?, trimmed.field("y")?));
    }
    if let Some(pivot) = frame.get("pivot").or(frame.get("anchor")) {
        sprite.anchor = Some(Vec2::new(pivot.field("x")?, 1.0 - pivot.field::<f32>("y")?));
    }
    if frame.get("vertices").is_some() {
        let mut indices = Vec::new();
        for triangle in frame.require("triangles")?.items()? {
            indices.extend(tuple::<u16, 3>(triangle)?);
        }
        let positions = points(frame.require("vertices")?)?;
        let texels = points(frame.require("verticesUV")?)?;
        sprite.mesh = atlas_plist::mesh(frame, sprite.source_size, positions, texels, indices)?;
    }
    Ok(sprite)
}

/// Sets the offset of a sprite whose trimmed box starts `inset` from the untrimmed one's top left.
pub(super) fn trim(sprite: &mut Sprite, inset: Vec2) {
    let down_from_centre = inset + (sprite.rect.size() - sprite.source_size) * 0.5;
    sprite.offset = Vec2::new(down_from_centre.x, 0.0 - down_from_centre.y);
}

fn size(node: &Node<'_>) -> Result<Vec2, Fault> {
    Ok(Vec2::new(node.field("w")?, node.field("h")?))
}

fn points(list: &Node<'_>) -> Result<Vec<Vec2>, Fault> {
    list.items()?.iter().map(|point| tuple(point).map(|[x, y]| Vec2::new(x, y))).collect()
}

fn tuple<'n, T: celfray_text::FromNode<'n>, const N: usize>(list: &'n Node<'_>) -> Result<[T; N], Fault> {
    let numbers: Vec<T> = list.items()?.iter().map(Node::parse).collect::<Result<_, _>>()?;
    numbers.try_into().map_err(|_| list.mismatch(format_args!("a list of {N} numbers")))
}
