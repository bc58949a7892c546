//! What Aseprite adds to a JSON sheet: durations, tags and slices.

use celfray_text::{Fault, Node};

use super::reading::{Reading, at, frame_times, rect};
use crate::basics::sorting::sort_by_number;
use crate::definition::{AnimationDef, AtlasDef, FrameDef, FrameLength, ImageRef};
use crate::{Direction, Mode, Rect, Time, limits};

const DIRECTIONS: [(&str, Direction); 4] = [
    ("forward", Direction::Forward),
    ("reverse", Direction::Reverse),
    ("pingpong", Direction::PingPong),
    ("pingpong_reverse", Direction::PingPongReverse),
];

/// Adds an action for each tag, or one called `default` for a sheet without tags.
pub(super) fn read_actions(
    reading: &Reading<'_>,
    nodes: &[Node<'_>],
    meta: &Node<'_>,
    atlas: &AtlasDef,
    animation: &mut AnimationDef,
) -> Result<(), Fault> {
    let tags = meta.list("frameTags")?;
    let slices = meta.list("slices")?;
    let mut items = 0;
    let mut spend = |frames: usize| {
        items += frames * (1 + slices.len());
        let limit = limits::ITEMS_PER_ANIMATION;
        if items > limit {
            Err(meta.fault(format_args!("tags and slices expand to more than {limit} items")))
        } else {
            Ok(())
        }
    };
    spend(nodes.len())?;

    let mut frames = Vec::with_capacity(nodes.len());
    for (index, node) in nodes.iter().enumerate() {
        let millis = node.require("duration")?;
        let length = FrameLength::Exactly(at(millis, Time::from_printed_seconds(frame_times(millis)? / 1000.0))?);
        frames.push(FrameDef { length, line: reading.line(node), ..FrameDef::new(ImageRef::Own(index)) });
    }
    for slice in slices {
        add_boxes(reading, slice, atlas, &mut frames)?;
    }

    for tag in tags {
        let from = tag.field::<u32>("from")? as usize;
        let to = tag.field::<u32>("to")? as usize;
        let name = reading.name_in(tag, "name")?;
        let Some(tagged) = frames.get(from..=to).filter(|tagged| !tagged.is_empty()) else {
            let last = frames.len() - 1;
            return Err(tag.fault(format_args!("tag `{name}` covers frames {from} to {to}, but they are 0 to {last}")));
        };
        if animation.has_action(&name) {
            reading.warn(tag, format_args!("tag `{name}` is given twice; the first one is used"));
            continue;
        }
        let direction = tag.get("direction").map_or(Ok(Direction::Forward), |name| name.choice(&DIRECTIONS))?;
        let repeats = Mode::loops_from_count(tag.field_or("repeat", 0)?);
        let action = animation.action(name);
        action.line = reading.line(tag);
        if direction.bounces() && !repeats.is_multiple_of(2) {
            // Aseprite counts each way as one repeat, and an odd count ends at the far end.
            spend(tagged.len() * usize::from(repeats))?;
            action.frames = unrolled(tagged, direction, repeats);
            action.mode = Mode::ONCE;
        } else {
            spend(tagged.len())?;
            action.frames = tagged.to_vec();
            action.mode =
                Mode { direction, loops: if direction.bounces() { repeats / 2 } else { repeats }, ..Mode::LOOP };
        }
    }
    if tags.is_empty() {
        animation.action("default").frames = frames;
    }
    Ok(())
}

fn unrolled(frames: &[FrameDef], direction: Direction, ways: u16) -> Vec<FrameDef> {
    let last = frames.len() - 1;
    let index = |beat: usize| {
        let from_home = last - last.abs_diff(beat % (2 * last).max(1));
        if direction.starts_at_first() { from_home } else { last - from_home }
    };
    (0..=last * usize::from(ways)).map(|beat| frames[index(beat)].clone()).collect()
}

/// A slice's key holds from its frame until the next key; an empty one hides the slice.
fn add_boxes(reading: &Reading<'_>, slice: &Node<'_>, atlas: &AtlasDef, frames: &mut [FrameDef]) -> Result<(), Fault> {
    let name = reading.name_in(slice, "name")?;
    let mut keys = Vec::new();
    for key in slice.list("keys")? {
        keys.push((key.field::<u32>("frame")? as usize, rect(key.require("bounds")?)?));
    }
    sort_by_number(&mut keys, |&(frame, _)| frame as i64);
    for (index, (frame, sprite)) in frames.iter_mut().zip(&atlas.sprites).enumerate() {
        let in_force = keys[..keys.partition_point(|&(from, _)| from <= index)].last();
        if let Some(&(_, bounds)) = in_force.filter(|(_, bounds)| bounds.width > 0.0 && bounds.height > 0.0) {
            let centre = sprite.source_size * 0.5;
            frame.add_box(
                name.clone(),
                Rect { x: bounds.x - centre.x, y: centre.y - bounds.y - bounds.height, ..bounds },
            );
        }
    }
    Ok(())
}
