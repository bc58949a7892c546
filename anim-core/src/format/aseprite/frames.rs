//! The frames of one Aseprite file, with its layers as parts and its slices as boxes.

use celfray_text::{Fault, Node};

use super::sources::{Source, layer_of};
use crate::basics::sorting::sort_by_number;
use crate::definition::{AtlasDef, FrameDef, FrameLength, ImageRef, PartDef};
use crate::format::reading::{Reading, at, frame_times, rect};
use crate::{Rect, Time, Vec2};

/// `nodes` are those of the sheet's sprites.
pub(super) fn read_frames(
    reading: &Reading<'_>,
    source: &Source<'_>,
    atlas: &AtlasDef,
    nodes: &[Node<'_>],
) -> Result<Vec<FrameDef>, Fault> {
    let slot = |layer: usize| layer_of(&atlas.sprites[layer]).map(|name| reading.name(name));
    let part = |&layer: &usize| PartDef { slot: slot(layer), ..PartDef::new(ImageRef::Own(layer), Vec2::ZERO) };
    // The length of a frame that was left out as empty is lost, so it takes that of the one before.
    let mut timed = source.frames.iter().flatten().next().copied().unwrap_or_default();
    let mut frames = Vec::with_capacity(source.frames.len());
    for layers in &source.frames {
        timed = layers.first().copied().unwrap_or(timed);
        let millis = nodes[timed].require("duration")?;
        frames.push(FrameDef {
            length: FrameLength::Exactly(at(millis, Time::from_printed_seconds(frame_times(millis)? / 1000.0))?),
            line: reading.line(&nodes[timed]),
            slot: layers.first().copied().and_then(slot),
            parts: layers.iter().skip(1).map(part).collect(),
            ..FrameDef::new(layers.first().map_or(ImageRef::Blank, |&bottom| ImageRef::Own(bottom)))
        });
    }
    Ok(frames)
}

/// A slice's key holds from its frame until the next key; an empty one hides the slice.
pub(super) fn add_boxes(
    reading: &Reading<'_>,
    slice: &Node<'_>,
    atlas: &AtlasDef,
    frames: &mut [FrameDef],
) -> Result<(), Fault> {
    let name = reading.name_in(slice, "name")?;
    let mut keys = Vec::new();
    for key in slice.list("keys")? {
        keys.push((key.field::<u32>("frame")? as usize, rect(key.require("bounds")?)?));
    }
    sort_by_number(&mut keys, |&(frame, _)| frame as i64);
    for (index, frame) in frames.iter_mut().enumerate() {
        let ImageRef::Own(sprite) = frame.image else { continue };
        let in_force = keys[..keys.partition_point(|&(from, _)| from <= index)].last();
        if let Some(&(_, bounds)) = in_force.filter(|(_, bounds)| bounds.width > 0.0 && bounds.height > 0.0) {
            let centre = atlas.sprites[sprite].source_size * 0.5;
            frame.add_box(
                name.clone(),
                Rect { x: bounds.x - centre.x, y: centre.y - bounds.y - bounds.height, ..bounds },
            );
        }
    }
    Ok(())
}
