//! Reports on Spine skeletons.

use std::io::{self, Write};

use celfray_tools::spine::SpineClip;
use serde_json::{Value as Json, json};

use crate::console::say;

const FORMAT: &str = "Spine JSON skeleton";

pub fn json(clips: &[SpineClip]) -> Json {
    let clip = |clip: &SpineClip| {
        let events = clip.events.iter().map(|(seconds, name)| json!({"name": name, "seconds": seconds}));
        json!({"name": clip.name, "seconds": clip.seconds, "events": events.collect::<Json>()})
    };
    json!({"kind": "spine", "format": FORMAT, "clips": clips.iter().map(clip).collect::<Json>()})
}

pub fn print(file: &str, clips: &[SpineClip], out: &mut dyn Write) -> io::Result<()> {
    say!(out, "{file}: {FORMAT}, which the game's own Spine runtime plays")?;
    for clip in clips {
        say!(out, "action {}: {:.3} s", clip.name, clip.seconds)?;
        clip.events.iter().try_for_each(|(seconds, name)| say!(out, "  {seconds:7.3} s  event {name}"))?;
    }
    Ok(())
}
