//! The atlas property lists of `SpriteFrameCache`, formats 0 to 3.

use std::sync::Arc;

use celfray_text::{Fault, Node};

use super::reading::{Reading, at};
use crate::definition::{AtlasDef, Document};
use crate::{Mesh, Rect, Sprite, Texture, Vec2};

pub(super) fn read(reading: &Reading<'_>, root: &Node<'_>) -> Result<Document, Fault> {
    let metadata = root.get("metadata");
    let setting = |key| metadata.and_then(|metadata| metadata.get(key));
    let format = match setting("format") {
        Some(format) => format.parse().ok().filter(|&n: &u8| n <= 3).ok_or_else(|| format.mismatch("from 0 to 3"))?,
        None => 0,
    };
    // The engine does not read the size, so a malformed one does no harm.
    let [width, height] = setting("size").and_then(|size| braced_numbers(size.parse().ok()?)).unwrap_or_default();
    let mut atlas = AtlasDef {
        pages: vec![reading.page(setting("textureFileName"), Vec2::new(width, height))?],
        pixel_format: setting("pixelFormat").and_then(|format| format.parse::<&str>().ok()).map(Into::into),
        ..AtlasDef::default()
    };

    let unloaded = Arc::<Texture>::default();
    let frames = root.require("frames")?.map()?;
    atlas.sprites.reserve(frames.len());
    for frame in frames {
        frame.map()?;
        let rect_key = ["width", "frame", "frame", "textureRect"][usize::from(format)];
        if frame.get(rect_key).is_none() {
            reading.warn(frame, format_args!("frame `{}` has no `{rect_key}`, which format {format} needs", frame.key));
        }
        let mut sprite = Sprite::new(reading.name(&frame.key), unloaded.clone(), Rect::default());
        match format {
            0 => read_format_0(frame, &mut sprite)?,
            1 | 2 => {
                sprite.rect = rect(reading, frame, "frame");
                sprite.rotated = format == 2 && frame.field_or("rotated", false)?;
                sprite.offset = pair(reading, frame, "offset");
                sprite.source_size = pair(reading, frame, "sourceSize");
            }
            _ => {
                read_format_3(reading, frame, &mut sprite)?;
                for alias in frame.list("aliases")? {
                    atlas.aliases.push((reading.name(&alias.parse::<String>()?), atlas.sprites.len()));
                }
            }
        }
        atlas.sprites.push(sprite);
    }
    Ok(Document { format: "cocos2d atlas plist", atlas: Some(atlas), ..Document::default() })
}

fn read_format_0(frame: &Node<'_>, sprite: &mut Sprite) -> Result<(), Fault> {
    let number = |key| frame.field_or(key, 0.0f32);
    sprite.rect = Rect::new(number("x")?, number("y")?, number("width")?, number("height")?);
    sprite.offset = Vec2::new(number("offsetX")?, number("offsetY")?);
    sprite.source_size = Vec2::new(number("originalWidth")?.trunc().abs(), number("originalHeight")?.trunc().abs());
    Ok(())
}

fn read_format_3(reading: &Reading<'_>, frame: &Node<'_>, sprite: &mut Sprite) -> Result<(), Fault> {
    let size = pair(reading, frame, "spriteSize");
    sprite.rect = Rect { width: size.x, height: size.y, ..rect(reading, frame, "textureRect") };
    sprite.rotated = frame.field_or("textureRotated", false)?;
    sprite.offset = pair(reading, frame, "spriteOffset");
    sprite.source_size = pair(reading, frame, "spriteSourceSize");
    sprite.anchor = frame.get("anchor").map(|_| pair(reading, frame, "anchor"));
    if frame.get("vertices").is_some() {
        let positions = points(frame.require("vertices")?)?;
        let texels = points(frame.require("verticesUV")?)?;
        let indices = spaced(frame.require("triangles")?)?;
        sprite.mesh = mesh(frame, sprite.source_size, positions, texels, indices)?;
    }
    Ok(())
}

/// A mesh whose `positions` are measured from the top left of the untrimmed box; none if it is empty.
pub(super) fn mesh(
    frame: &Node<'_>,
    source_size: Vec2,
    mut positions: Vec<Vec2>,
    texels: Vec<Vec2>,
    indices: Vec<u16>,
) -> Result<Option<Arc<Mesh>>, Fault> {
    for position in &mut positions {
        *position = (*position - source_size * 0.5) * Vec2::new(1.0, -1.0);
    }
    let mesh = at(frame, Mesh::new(positions, texels, indices))?;
    Ok((!mesh.indices().is_empty()).then(|| mesh.into()))
}

fn spaced<T: std::str::FromStr>(list: &Node<'_>) -> Result<Vec<T>, Fault> {
    let numbers = list.parse::<&str>()?.split_ascii_whitespace().map(str::parse).collect::<Result<_, _>>();
    numbers.map_err(|_| list.mismatch("numbers with spaces between them"))
}

fn points(list: &Node<'_>) -> Result<Vec<Vec2>, Fault> {
    match spaced::<f32>(list)?.as_chunks() {
        (pairs, []) => Ok(pairs.iter().map(|&[x, y]| Vec2::new(x, y)).collect()),
        _ => Err(list.mismatch("pairs of numbers")),
    }
}

fn pair(reading: &Reading<'_>, frame: &Node<'_>, key: &str) -> Vec2 {
    let [x, y] = braced(reading, frame, key, "{a,b}");
    Vec2::new(x, y)
}

fn rect(reading: &Reading<'_>, frame: &Node<'_>, key: &str) -> Rect {
    let [x, y, width, height] = braced(reading, frame, key, "{{x,y},{w,h}}");
    Rect::new(x, y, width, height)
}

/// A malformed string reads as zeros, as in the engine, but not in silence.
fn braced<const N: usize>(reading: &Reading<'_>, frame: &Node<'_>, key: &str, shape: &str) -> [f32; N] {
    let Some(node) = frame.get(key) else { return [0.0; N] };
    node.parse().ok().and_then(braced_numbers).unwrap_or_else(|| {
        reading.warn(node, format_args!("{}; it reads as zeros", node.mismatch(shape).cause));
        [0.0; N]
    })
}

fn braced_numbers<const N: usize>(text: &str) -> Option<[f32; N]> {
    let mut fields = text.trim_ascii().strip_prefix('{')?.strip_suffix('}')?.as_bytes().split(|&byte| byte == b',');
    let mut numbers = [0.0; N];
    for number in &mut numbers {
        let field = fields.next()?.trim_ascii();
        let field = field.strip_prefix(b"{").or(field.strip_suffix(b"}")).unwrap_or(field).trim_ascii();
        *number = str::from_utf8(field).ok()?.parse().ok().filter(|number: &f32| number.is_finite())?;
    }
    fields.next().is_none().then_some(numbers)
}
