//! The clip property lists of `AnimationCache`, formats 1 and 2.

use celfray_text::{Fault, Node};

use super::reading::{Reading, frame_times, seconds};
use crate::definition::{ActionDef, AnimationDef, Content, Document, FrameLength, Rate};
use crate::{Ending, Mode};

pub(super) fn read(reading: &Reading<'_>, root: &Node<'_>) -> Result<Document, Fault> {
    let mut animation = AnimationDef::new(reading.stem());
    let mut format = 1;
    if let Some(properties) = root.get("properties") {
        if let Some(stated) = properties.get("format") {
            format = stated.parse().ok().filter(|n| (1..=2u8).contains(n)).ok_or_else(|| stated.mismatch("1 or 2"))?;
        }
        for sheet in properties.list("spritesheets")? {
            animation.atlases.push(reading.reference(sheet)?);
        }
    }
    for clip in root.require("animations")?.map()? {
        let frames = clip.require("frames")?.items()?;
        if frames.is_empty() {
            reading.remark(clip, format_args!("clip `{}` has no frames and is left out", clip.key));
            continue;
        }
        let name = reading.name(&clip.key);
        if animation.has_action(&name) {
            reading.remark(clip, format_args!("clip `{name}` is given twice; the later one is used"));
        }
        let action = animation.action(name);
        action.frames.clear();
        action.line = reading.line(clip);
        action.mode = Mode::ONCE;
        if format == 1 {
            action.rate = Rate::Every(seconds(clip.require("delay")?)?);
            for frame in frames {
                action.add_frame(reading.name(&frame.parse::<String>()?)).line = reading.line(frame);
            }
        } else {
            read_format_2(reading, clip, action)?;
        }
    }
    Ok(Document { format: "cocos2d animation plist", content: Some(Content::Clips(animation)), ..Document::default() })
}

fn read_format_2(reading: &Reading<'_>, clip: &Node<'_>, action: &mut ActionDef) -> Result<(), Fault> {
    action.rate = Rate::Every(seconds(clip.require("delayPerUnit")?)?);
    match clip.field_or("loops", 1)? {
        0 => reading.remark(clip, format_args!("clip `{}` has 0 loops; it plays once", clip.key)),
        count => action.mode.loops = Mode::loops_from_count(count),
    }
    if clip.field_or("restoreOriginalFrame", false)? {
        action.mode.ending = Ending::Restore;
    }
    for entry in clip.list("frames")? {
        let frame = action.add_frame(reading.name_in(entry, "spriteframe")?);
        frame.line = reading.line(entry);
        frame.length = FrameLength::Hold(entry.get("delayUnits").map_or(Ok(0.0), frame_times)?);
        if let Some(notification) = entry.get("notification")
            && let [first, ..] = notification.map()?
        {
            let stated = ["name", "event"].into_iter().find_map(|key| notification.field::<&str>(key).ok());
            frame.add_marker(reading.name(stated.unwrap_or(&first.key)), reading.name(&notification.to_json()));
        }
    }
    Ok(())
}
