//! Reports on frame animations.

use std::io::{self, Write};

use celfray_anim::{ActionDef, AnimationDef, AtlasDef, Direction, Ending, FrameDef, ImageRef, LibraryOptions, Rate};
use serde_json::{Value as Json, json};

use super::numbers;
use crate::console::say;

fn image_name(image: &ImageRef, atlas: Option<&AtlasDef>) -> String {
    match image {
        ImageRef::Frame(name) | ImageRef::File { path: name, .. } => name.to_string(),
        ImageRef::Cell { path, index, .. } => format!("{path}#{index}"),
        ImageRef::Own(index) => atlas.map(|atlas| atlas.sprites[*index].name.to_string()).unwrap_or_default(),
        _ => String::new(),
    }
}

fn seconds(action: &ActionDef, frame: &FrameDef) -> f64 {
    action.duration_of(frame, LibraryOptions::default().default_frame_time).as_seconds()
}

fn direction(action: &ActionDef) -> &'static str {
    match action.mode.direction {
        Direction::Forward => "forward",
        Direction::Reverse => "reverse",
        Direction::PingPong => "ping-pong",
        Direction::PingPongReverse => "ping-pong reverse",
    }
}

fn ending(action: &ActionDef) -> &'static str {
    match action.mode.ending {
        Ending::Hold => "hold",
        Ending::Restore => "restore",
        Ending::Despawn => "despawn",
        Ending::Next => "next",
    }
}

pub fn json(animation: &AnimationDef, atlas: Option<&AtlasDef>) -> Json {
    let frame = |action: &ActionDef, frame: &FrameDef| {
        let mut report = json!({"name": image_name(&frame.image, atlas), "seconds": seconds(action, frame)});
        let markers = frame
            .markers
            .iter()
            .map(|marker| json!({"name": marker.name.as_str(), "payload": marker.payload.as_str()}));
        let boxes = frame.boxes.iter().map(
            |b| json!({"name": b.name.as_str(), "rect": numbers([b.rect.x, b.rect.y, b.rect.width, b.rect.height])}),
        );
        let parts = frame.parts.iter().map(
            |part| json!({"name": image_name(&part.image, atlas), "offset": numbers([part.offset.x, part.offset.y])}),
        );
        for (key, list) in
            [("markers", markers.collect::<Vec<_>>()), ("boxes", boxes.collect()), ("parts", parts.collect())]
        {
            if !list.is_empty() {
                report[key] = list.into();
            }
        }
        report
    };
    let clip = |action: &ActionDef| {
        json!({
            "name": action.name().as_str(),
            "loops": action.mode.loops,
            "direction": direction(action),
            "ending": ending(action),
            "next": action.next.as_ref().map(|next| next.as_str()),
            "still": action.rate == Rate::Still,
            "frames": action.frames.iter().map(|each| frame(action, each)).collect::<Vec<_>>(),
        })
    };
    animation.actions().iter().map(clip).collect()
}

pub fn print(animation: &AnimationDef, atlas: Option<&AtlasDef>, out: &mut dyn Write) -> io::Result<()> {
    animation
        .atlases
        .iter()
        .chain(&animation.optional_sheets)
        .try_for_each(|needed| say!(out, "needs {}", needed.path))?;
    for action in animation.actions() {
        let total: f64 = action.frames.iter().map(|frame| seconds(action, frame)).sum();
        let then = action.next.as_ref().map_or(ending(action).into(), |next| format!("play {next}"));
        let plays = match action.mode.loops {
            _ if action.rate == Rate::Still => "still".into(),
            0 => format!("{total:.3} s, {}, looping", direction(action)),
            1 => format!("{total:.3} s, {}, once, then {then}", direction(action)),
            loops => format!("{total:.3} s, {}, {loops} times, then {then}", direction(action)),
        };
        say!(out, "action {}: {} frames, {plays}", action.name(), action.frames.len())?;
        for (index, frame) in action.frames.iter().enumerate() {
            let parts = frame.parts.iter().map(|part| format!(" + {}", image_name(&part.image, atlas)));
            let markers = frame.markers.iter().map(|marker| format!("  marker {} {}", marker.name, marker.payload));
            let boxes = frame.boxes.iter().map(|named| format!("  box {}", named.name));
            let details: String = parts.chain(markers).chain(boxes).collect();
            let millis = seconds(action, frame) * 1000.0;
            say!(out, "  {index:3}  {millis:7.1} ms  {}{details}", image_name(&frame.image, atlas))?;
        }
    }
    Ok(())
}
