//! JSON sheets as TexturePacker writes them: hash, array and Phaser's `textures`. Aseprite, Adobe Animate and ShoeBox
//! write the first two.

use std::sync::Arc;

use celfray_text::{Fault, Node};

use super::numbered::clips_by_prefix;
use super::reading::{Reading, has_map, rect};
use super::{aseprite, atlas_plist};
use crate::definition::{AnimationDef, AtlasDef, Document, PageDef};
use crate::{Name, Sprite, Texture, Vec2};

fn children<'n, 'a>(list: Option<&'n Node<'a>>) -> &'n [Node<'a>] {
    list.map_or(&[], |list| list.items().unwrap_or(list.members()))
}

pub(super) fn recognises(root: &Node<'_>) -> bool {
    let has_frames =
        |page: &Node<'_>| children(page.get("frames")).first().is_some_and(|first| has_map(first, "frame"));
    let has_meta = root.get("frames").is_some() && has_map(root, "meta");
    has_meta || has_frames(root) || children(root.get("textures")).first().is_some_and(has_frames)
}

pub(super) fn read(reading: &Reading<'_>, root: &Node<'_>) -> Result<Document, Fault> {
    let meta = root.get("meta").unwrap_or(root);
    let mut atlas = AtlasDef::default();
    if root.get("frames").is_some() {
        add_page(reading, meta, root.require("frames")?, &mut atlas)?;
    } else {
        children(root.get("textures"))
            .iter()
            .try_for_each(|page| add_page(reading, page, page.require("frames")?, &mut atlas))?;
    }

    let mut animation = AnimationDef::new(reading.stem());
    let frames = children(root.get("frames"));
    let format = if frames.first().is_some_and(|frame| frame.get("duration").is_some()) {
        aseprite::read_actions(reading, frames, meta, &atlas, &mut animation)?;
        "Aseprite JSON"
    } else if meta.field_or("app", "").is_ok_and(|app| app.starts_with("Adobe")) {
        animation = clips_by_prefix(reading.stem(), &atlas.sprites);
        "Adobe Animate JSON"
    } else {
        "TexturePacker JSON"
    };
    for clip in root.get("animations").map_or(Ok(&[][..]), Node::map)? {
        for frame in clip.items()? {
            let action = animation.action(reading.name(&clip.key));
            action.add_frame(reading.name(&frame.parse::<String>()?)).line = reading.line(frame);
        }
    }
    for sheet in meta.list("related_multi_packs")? {
        animation.optional_sheets.push(reading.reference(sheet)?);
    }
    Ok(Document::of_sheet(format, atlas, animation))
}

fn add_page(reading: &Reading<'_>, about: &Node<'_>, list: &Node<'_>, atlas: &mut AtlasDef) -> Result<(), Fault> {
    let page = reading.page(about.get("image"), about.get("size").map_or(Ok(Vec2::ZERO), size)?)?;
    atlas.pages.push(PageDef { first_sprite: atlas.sprites.len(), ..page });
    let unloaded = Arc::<Texture>::default();
    for frame in if list.is_map() { list.members() } else { list.items()? } {
        let name = if list.is_map() { reading.name(&frame.key) } else { reading.name_in(frame, "filename")? };
        atlas.sprites.push(sprite(frame, name, unloaded.clone())?);
    }
    Ok(())
}

fn sprite(frame: &Node<'_>, name: Name, texture: Arc<Texture>) -> Result<Sprite, Fault> {
    let mut sprite = Sprite::new(name, texture, rect(frame.require("frame")?)?);
    sprite.rotated = frame.field_or("rotated", false)?;
    if let Some(source_size) = frame.get("sourceSize") {
        sprite.source_size = size(source_size)?;
    }
    if let Some(trimmed) = frame.get("spriteSourceSize") {
        // Aseprite's inner padding makes a frame larger than this box, by as much on each side. ShoeBox and Adobe
        // Animate put the untrimmed size here, which a frame never exceeds.
        let extra = size(trimmed).map_or(Vec2::ZERO, |picture| sprite.rect.size() - picture);
        let padding = if extra.x == extra.y && extra.x > 0.0 { extra * 0.5 } else { Vec2::ZERO };
        sprite.trim(Vec2::new(trimmed.field("x")?, trimmed.field("y")?) - padding);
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
