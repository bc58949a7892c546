//! The lengths and the events of a Spine skeleton's animations, by the published JSON format. Celfray does not play them.

use anyhow::{Result, anyhow};
use celfray_text::{Fault, Node, Text, Value};

/// One animation.
#[derive(Debug, Clone)]
pub struct SpineClip {
    /// What it is called.
    pub name: String,
    /// The time of its last key.
    pub seconds: f64,
    /// Each event's time and name, in order.
    pub events: Vec<(f64, String)>,
}

fn last_key(node: &Node<'_>) -> Result<f64, Fault> {
    match &node.value {
        Value::Map(members) => members.iter().try_fold(0.0, |last, member| Ok(last_key(member)?.max(last))),
        Value::List(keys) => keys.iter().try_fold(0.0, |last, key| Ok(key.field_or("time", 0f64)?.max(last))),
        _ => Ok(0.0),
    }
}

fn read_clip(animation: &Node<'_>) -> Result<SpineClip, Fault> {
    let event = |key: &Node<'_>| Ok((key.field_or("time", 0.0)?, key.field("name")?));
    let events = animation.list("events")?.iter().map(event).collect::<Result<_, Fault>>()?;
    Ok(SpineClip { name: animation.key.to_string(), seconds: last_key(animation)?, events })
}

/// None if the bytes are not a Spine JSON skeleton.
pub fn clips(file: &str, bytes: &[u8]) -> Result<Option<Vec<SpineClip>>> {
    let text = Text::decode(bytes);
    let Ok(root) = text.json() else { return Ok(None) };
    if root.get("bones").is_none()
        || ["skeleton", "slots", "skins", "animations"].iter().all(|key| root.get(key).is_none())
    {
        return Ok(None);
    }
    let clips: Result<_, Fault> = root.get("animations").map_or(&[][..], Node::members).iter().map(read_clip).collect();
    clips.map(Some).map_err(|fault| anyhow!("{file}:{}: {}", text.line(fault.offset), fault.cause))
}
