//! Reports on a sprite sheet.

use std::io::{self, Write};

use celfray_anim::{AtlasDef, Sprite};
use serde_json::{Map, Value as Json, json};

use super::numbers;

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
    json!({"kind": "atlas", "texture": atlas.texture, "aliases": aliases, "frames": frames})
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
    let size = atlas.texture_size.map(|size| format!(" ({}x{})", size.x, size.y)).unwrap_or_default();
    writeln!(out, "texture {}{size}, {} frames", atlas.texture, atlas.sprites.len())?;
    let width = atlas.sprites.iter().map(|sprite| sprite.name.as_str().chars().count()).max().unwrap_or(0).min(60);
    for sprite in &atlas.sprites {
        let Sprite { name, rect, offset, source_size, .. } = sprite;
        write!(out, "  {name:width$}  {}x{} at {},{}", rect.width, rect.height, rect.x, rect.y)?;
        if rect.size() != *source_size {
            write!(out, ", trimmed from {}x{}, offset {},{}", source_size.x, source_size.y, offset.x, offset.y)?;
        }
        let notes = [
            sprite.rotated.then(|| ", rotated".into()),
            sprite.anchor.map(|anchor| format!(", anchor {},{}", anchor.x, anchor.y)),
            sprite.mesh.as_ref().map(|mesh| format!(", {} triangles", mesh.indices().len() / 3)),
        ];
        writeln!(out, "{}", notes.into_iter().flatten().collect::<String>())?;
    }
    atlas
        .aliases
        .iter()
        .try_for_each(|(alias, index)| writeln!(out, "  {alias:width$}  alias of {}", atlas.sprites[*index].name))
}
