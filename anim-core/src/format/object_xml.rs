//! The `object_animation` XML that some shipped games use.

use celfray_text::{Fault, Node};

use super::reading::{Reading, seconds};
use crate::definition::{AnimationDef, Content, Document, Rate};
use crate::{Mode, Vec2};

pub(super) fn recognises(root: &Node<'_>) -> bool {
    root.elements_named("animation").any(|clip| clip.get("framelist").is_some())
}

pub(super) fn read(reading: &Reading<'_>, root: &Node<'_>) -> Result<Document, Fault> {
    let mut animation = AnimationDef::new(reading.name(root.field_or("name", reading.stem())?));
    // The games that use this format load their sheets by themselves, and leave this name stale.
    animation.optional_sheets.extend(root.get("plist_name").map(|atlas| reading.reference(atlas)).transpose()?);
    for clip in root.elements_named("animation") {
        let frames = clip.require("framelist")?.elements_named("frame");
        if frames.clone().next().is_none() {
            reading.remark(clip, "<animation> has no frames and is left out");
            continue;
        }
        let action = animation.action(reading.name_in(clip, "name")?);
        action.line = reading.line(clip);
        if let Some(delay) = clip.get("delay") {
            action.rate = Rate::Every(seconds(delay)?);
        }
        action.mode.loops = match clip.get("loop") {
            Some(count) if count.parse::<&str>()? == "infinity" => 0,
            Some(count) => match count.parse().map_err(|_| count.mismatch("a count or `infinity`"))? {
                0 => 1,
                count => Mode::loops_from_count(count),
            },
            None => 1,
        };
        if let Some(origin) = clip.get("origin") {
            action.anchor = Some(Vec2::new(origin.field_or("x", 0.5)?, origin.field_or("y", 0.5)?));
        }
        for frame in frames {
            action.add_frame(reading.name_in(frame, "name")?).line = reading.line(frame);
        }
    }
    Ok(Document { format: "object animation XML", content: Some(Content::Clips(animation)), ..Document::default() })
}
