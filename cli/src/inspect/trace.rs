//! `celfray trace`: plays one action once, and prints what shows on each tick.

use std::io::Write;

use anyhow::Result;
use celfray_anim::{Affine, Ending, InstanceId, Manager, NodePose, Play, Rig, RigKind, Time};
use serde_json::{Value as Json, json};

use super::{FileArgs, numbers, rigs};
use crate::console::say;

#[derive(clap::Args)]
#[command(after_help = "Example:\n  celfray trace Resources/hero.csb --clip attack --ticks 30")]
pub struct Args {
    #[command(flatten)]
    file: FileArgs,
    /// The clip, action or movement [default: the whole timeline, or the first]
    #[arg(long, value_name = "NAME")]
    clip: Option<String>,
    /// Seconds in one tick [default: 1/60]
    #[arg(long, value_name = "S", value_parser = seconds)]
    dt: Option<Time>,
    /// The last tick to print [default: the one on which the action ends]
    #[arg(long, value_name = "N")]
    ticks: Option<u32>,
    /// Print one JSON object for each tick, with every node's values
    #[arg(long)]
    json: bool,
}

fn seconds(text: &str) -> Result<Time> {
    Ok(Time::from_seconds(text.parse::<f64>()?)?)
}

pub fn run(args: &Args, out: &mut dyn Write) -> Result<()> {
    let asset = args.file.load()?;
    let mut manager = Manager::new();
    let animation = asset.animation()?;
    let id = manager.spawn(animation)?;
    let index = args.clip.as_ref().map_or(Ok(0), |clip| animation.action_index(clip))?;
    manager.play(id, Play::index(index).loops(1).ending(Ending::Hold).blend_in(Time::ZERO))?;

    let dt = args.dt.unwrap_or(Time::from_frames(1, 60));
    let whole = (animation.actions()[usize::from(index)].duration().0 as u64).div_ceil(dt.0.max(1) as u64);
    for tick in 0..=args.ticks.map_or(if dt == Time::ZERO { 0 } else { whole }, u64::from) {
        manager.advance(if tick == 0 { Time::ZERO } else { dt })?;
        let markers = manager.events().iter().filter_map(|event| manager.marker_of(event));
        let events: Vec<&str> = markers.map(|marker| marker.name.as_str()).filter(|name| !name.is_empty()).collect();
        let status = manager.status(id)?;
        let sprite = status.sprite.map(|sprite| animation.sprites()[sprite as usize].name.as_str());
        if !args.json {
            let parts = animation.actions()[usize::from(status.action)].frames()[usize::from(status.frame)].parts();
            let shown = match (sprite, parts.len()) {
                _ if animation.rig().is_some() => format!("{} nodes change", manager.node_changes().len()),
                (sprite, 0) => sprite.unwrap_or("(blank)").into(),
                (Some(sprite), parts) => format!("{sprite} and {parts} parts"),
                (None, parts) => format!("{parts} parts"),
            };
            let events: String = events.iter().map(|name| format!("  event {name}")).collect();
            say!(out, "{tick:5}  {:8.3} s  frame {:3}  {shown}{events}", dt.as_seconds() * tick as f64, status.frame)?;
            continue;
        }
        let (key, shown) = match animation.rig() {
            None => ("sprite", json!(sprite)),
            Some(rig) if rig.kind() == RigKind::Armature => ("bones", bones(&manager, id, rig)?),
            Some(rig) => ("nodes", manager.nodes(id)?.iter().map(|values| node(rig, values)).collect()),
        };
        say!(out, "{{\"tick\":{tick},\"frame\":{},\"events\":{},\"{key}\":{shown}}}", status.frame, json!(events))?;
    }
    Ok(())
}

fn look(values: &NodePose) -> Json {
    let NodePose { color, blend, z, .. } = *values;
    json!({"opacity": color.a, "color": [color.r, color.g, color.b], "z": z, "blend": [blend.source, blend.destination]})
}

fn node(rig: &Rig, values: &NodePose) -> Json {
    let mut node = look(values);
    let NodePose { position, scale, rotation, skew, anchor, .. } = *values;
    for (key, pair) in
        [("position", position), ("scale", scale), ("rotation", rotation), ("skew", skew), ("anchor", anchor)]
    {
        node[key] = numbers([pair.x, pair.y]);
    }
    node["visible"] = values.visible.into();
    node["image"] = rig.images().get(values.image as usize).map(|image| image.name.as_str()).into();
    node
}

fn bones(manager: &Manager, id: InstanceId, rig: &Rig) -> Result<Json> {
    let matrix = |Affine { a, b, c, d, tx, ty }| numbers([a, b, c, d, tx, ty]);
    rigs::bones(rig)
        .map(|(index, bone)| {
            let values = &manager.nodes(id)?[usize::from(index)];
            let transform = manager.node_transform(id, index)?;
            let shown =
                rig.images().get(values.image as usize).and_then(|image| Some((&image.name, image.skin.as_ref()?)));
            let mut report = look(values);
            report["name"] = bone.name.as_str().into();
            report["matrix"] = matrix(transform);
            report["sprite"] = shown.map(|(name, _)| name.as_str()).into();
            report["sprite_matrix"] = shown.map(|(_, skin)| matrix(transform * skin.transform)).into();
            Ok(report)
        })
        .collect()
}
