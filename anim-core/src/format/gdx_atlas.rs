//! libGDX `.atlas` sheets, in the old layout and that of 1.9.13 on. Spine writes them too.
//!
//! A page is an image's name and its settings, then regions, each a name and its settings. An empty line ends it.

use std::sync::Arc;

use celfray_text::{Fault, MAX_VALUES, Node, Value};

use super::reading::{Reading, at};
use crate::definition::{AnimationDef, AtlasDef, Document, ImageRef, PageDef};
use crate::{Mesh, Rect, Sprite, Texture, Vec2};

pub(super) fn recognises(text: &str) -> bool {
    let is_page_setting = |line: &str| {
        line.split_once(':')
            .is_some_and(|(key, _)| matches!(key.trim(), "size" | "format" | "filter" | "repeat" | "pma"))
    };
    let mut lines = text.trim_start().split(['\n', '\r']).filter(|line| !line.is_empty());
    lines.next().is_some_and(|image| image.contains('.')) && lines.next().is_some_and(is_page_setting)
}

pub(super) fn read(reading: &Reading<'_>, text: &str) -> Result<Document, Fault> {
    let mut atlas = AtlasDef::default();
    let mut numbered = Vec::new();
    let unloaded = Arc::<Texture>::default();
    for (starts_page, entry) in entries(text)? {
        if starts_page {
            let [width, height] = numbers(&entry, "size")?.unwrap_or_default();
            let page = reading.page_named(&entry.key, Vec2::new(width, height));
            atlas.pages.push(PageDef { first_sprite: atlas.sprites.len(), ..page });
            continue;
        }
        // The packer has taken the number off the name of the image.
        let index = entry.field_or("index", -1i64)?;
        let name = if index < 0 { entry.key.to_string() } else { format!("{}_{index}", entry.key) };
        if index >= 0 {
            numbered.push((index, reading.name(&entry.key), atlas.sprites.len()));
        }
        atlas.sprites.push(region(&entry, Sprite::new(reading.name(&name), unloaded.clone(), Rect::default()))?);
    }
    numbered.sort_by(|one, other| (one.1.as_str(), one.0).cmp(&(other.1.as_str(), other.0)));
    let mut clips = AnimationDef::new(reading.stem());
    for (_, clip, sprite) in numbered {
        clips.action(clip).add_frame(ImageRef::Own(sprite));
    }
    Ok(Document::of_sheet("libGDX atlas", atlas, clips))
}

/// Each name with its settings as members, after whether it is a page's.
fn entries(text: &str) -> Result<Vec<(bool, Node<'_>)>, Fault> {
    let mut entries = Vec::<(bool, Node<'_>)>::new();
    let mut starts_page = true;
    let ending = if text.contains('\n') { '\n' } else { '\r' };
    for (count, line) in text.split(ending).map(str::trim).enumerate() {
        let offset = line.as_ptr() as usize - text.as_ptr() as usize;
        if count >= MAX_VALUES {
            return Err(Fault::new(offset, format_args!("the file has more than {MAX_VALUES} lines")));
        }
        match (line.split_once(':').filter(|_| !starts_page), entries.last_mut()) {
            _ if line.is_empty() => starts_page = true,
            (Some((key, value)), Some((_, Node { value: Value::Map(settings), .. }))) => {
                settings.push(Node { key: key.trim().into(), offset, value: Value::Text(value.trim().into()) });
            }
            _ => {
                entries.push((starts_page, Node { key: line.into(), offset, value: Value::Map(Vec::new()) }));
                starts_page = false;
            }
        }
    }
    Ok(entries)
}

fn numbers<const N: usize>(entry: &Node<'_>, key: &str) -> Result<Option<[f32; N]>, Fault> {
    let Some(setting) = entry.get(key) else { return Ok(None) };
    let number = |field: &str| field.trim().parse().ok().filter(|number: &f32| number.is_finite());
    let numbers: Option<Vec<f32>> = setting.parse::<&str>()?.split(',').map(number).collect();
    let numbers = numbers.and_then(|numbers| numbers.try_into().ok());
    numbers.map(Some).ok_or_else(|| setting.mismatch(format_args!("{N} numbers with commas between them")))
}

/// Four numbers, which the old layout gives as two pairs.
fn four(entry: &Node<'_>, key: &str, [corner, size]: [&str; 2]) -> Result<Option<[f32; 4]>, Fault> {
    let [x, y] = numbers(entry, corner)?.unwrap_or_default();
    Ok(numbers(entry, key)?.or(numbers(entry, size)?.map(|[width, height]| [x, y, width, height])))
}

fn region(entry: &Node<'_>, mut sprite: Sprite) -> Result<Sprite, Fault> {
    let no_size = || entry.fault(format_args!("region `{}` has neither `bounds` nor `size`", entry.key));
    let [x, y, width, height] = four(entry, "bounds", ["xy", "size"])?.ok_or_else(no_size)?;
    let offsets = four(entry, "offsets", ["offset", "orig"])?.filter(|offsets| offsets[2..] != [0.0; 2]);
    let [left, bottom, whole_width, whole_height] = offsets.unwrap_or([0.0, 0.0, width, height]);
    sprite.rect = Rect::new(x, y, width, height);
    sprite.source_size = Vec2::new(whole_width, whole_height);
    sprite.trim(Vec2::new(left, whole_height - bottom - height));

    // In quarters, counter-clockwise.
    let turns = [("false", 0), ("0", 0), ("true", 1), ("90", 1), ("180", 2), ("270", 3)];
    let turns = entry.get("rotate").map_or(Ok(0), |rotate| rotate.choice(&turns))?;
    sprite.rotated = turns % 2 == 1;
    // A quad is stored upright or turned clockwise. Half a turn more needs a mesh.
    if matches!(turns, 1 | 2) {
        let mut texels = sprite.quad_texels();
        texels.rotate_left(2);
        let mesh = Mesh::new(sprite.quad().corners().into(), texels.into(), vec![3, 0, 2, 1, 2, 0]);
        sprite.mesh = Some(at(entry, mesh)?.into());
    }
    Ok(sprite)
}
