//! Reports on a sprite sheet.

use std::io::{self, Write};

use celfray_anim::{AtlasDef, Sprite};
use serde_json::{Map, Value as Json, json};

use super::numbers;
use crate::console::say;

pub fn json(atlas: &AtlasDef) -> Json {
    // Of two frames with one name, the later is the one that loads.
    let mut seen = std::collections::HashSet::new();
    let mut frames: Vec<Json> =
        atlas.sprites.iter().rev().filter(|sprite| seen.insert(&sprite.name)).map(frame).collect();
    frames.reverse();
    let aliases: Map<_, _> = atlas
        .aliases
        .iter()
        .map(|(alias, index)| (alias.to_string(), atlas.sprites[*index].name.as_str().into()))
        .collect();
    let pages: Json =
        atlas.pages.iter().map(|page| json!({"texture": page.image, "first_frame": page.first_sprite})).collect();
    json!({"kind": "atlas", "texture": atlas.pages[0].image, "pages": pages, "aliases": aliases, "frames": frames})
}

fn frame(sprite: &Sprite) -> Json {
    let Sprite { rect, offset, source_size, .. } = sprite;
    let mut frame = json!({
        "name": sprite.name.as_str(),
        "rect": numbers([rect.x, rect.y, rect.width, rect.height]),
        "rotated": sprite.rotated,
        "offset": numbers([offset.x, offset.y]),
        "source_size": numbers([source_size.x, source_size.y]),
    });
    if let Some(anchor) = sprite.anchor {
        frame["anchor"] = numbers([anchor.x, anchor.y]);
    }
    if let Some(mesh) = &sprite.mesh {
        frame["triangles"] = (mesh.indices().len() / 3).into();
    }
    frame
}

pub fn print(atlas: &AtlasDef, out: &mut dyn Write) -> io::Result<()> {
    let ends = atlas.pages.iter().skip(1).map(|page| page.first_sprite).chain([atlas.sprites.len()]);
    for (page, end) in atlas.pages.iter().zip(ends) {
        let size = page.size.map(|size| format!(" ({}x{})", size.x, size.y)).unwrap_or_default();
        say!(out, "texture {}{size}, {} frames", page.image, end - page.first_sprite)?;
    }
    let width = atlas.sprites.iter().map(|sprite| sprite.name.as_str().chars().count()).max().unwrap_or(0).min(60);
    for sprite in &atlas.sprites {
        let Sprite { name, rect, offset, source_size, .. } = sprite;
        let is_trimmed = rect.size() != *source_size;
        let notes = [
            is_trimmed.then(|| {
                format!(", trimmed from {}x{}, offset {},{}", source_size.x, source_size.y, offset.x, offset.y)
            }),
            sprite.rotated.then(|| ", rotated".into()),
            sprite.anchor.map(|anchor| format!(", anchor {},{}", anchor.x, anchor.y)),
            sprite.mesh.as_ref().map(|mesh| format!(", {} triangles", mesh.indices().len() / 3)),
        ];
        let notes: String = notes.into_iter().flatten().collect();
        say!(out, "  {name:width$}  {}x{} at {},{}{notes}", rect.width, rect.height, rect.x, rect.y)?;
    }
    atlas
        .aliases
        .iter()
        .try_for_each(|(alias, index)| say!(out, "  {alias:width$}  alias of {}", atlas.sprites[*index].name))
}
