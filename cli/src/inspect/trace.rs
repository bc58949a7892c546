//! `celfray trace`: plays one action once, and prints what shows on each tick.

use std::io::Write;

use anyhow::{Context, Result, ensure};
use celfray_anim::{Ending, InstanceId, Manager, NodePose, Play, Rig, RigKind, Time};
use celfray_text::suggestion;
use serde_json::{Value as Json, json};

use super::{FileArgs, matrix, numbers, rigs, skeletons};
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
    /// Print only these times, in rising seconds, and play the action as often as its file says
    #[arg(long, value_name = "S,S,...", value_parser = seconds, value_delimiter = ',', conflicts_with_all = ["dt", "ticks"])]
    at: Vec<Time>,
    /// One of the file's armatures [default: its main one]
    #[arg(long, value_name = "NAME")]
    armature: Option<String>,
    /// One of a skeleton's skins
    #[arg(long, value_name = "NAME")]
    skin: Option<String>,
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
    let animation = match &args.armature {
        Some(name) => {
            asset.animations().iter().find(|animation| animation.name().as_str() == name).with_context(|| {
                let hint = suggestion(name, asset.animations().iter().map(|animation| animation.name().as_str()));
                format!("{}: there is no armature `{name}`{hint}", asset.path())
            })?
        }
        None => asset.animation()?,
    };
    let id = manager.spawn(animation)?;
    args.skin.iter().try_for_each(|skin| manager.choose_skin(id, skin))?;
    let index = args.clip.as_ref().map_or(Ok(0), |clip| animation.action_index(clip))?;
    let play = Play::index(index).blend_in(Time::ZERO);
    manager.play(id, if args.at.is_empty() { play.loops(1).ending(Ending::Hold) } else { play })?;
    ensure!(args.at.is_sorted(), "the times of --at must rise");

    let dt = args.dt.unwrap_or(Time::from_frames(1, 60));
    let whole = (animation.actions()[usize::from(index)].duration().0 as u64).div_ceil(dt.0.max(1) as u64);
    let last_tick = args.ticks.map_or(if dt == Time::ZERO { 0 } else { whole }, u64::from);
    let even_steps =
        (0..=last_tick).map(|tick| if tick == 0 { Time::ZERO } else { dt }).take_while(|_| args.at.is_empty());
    let chosen_steps =
        args.at.iter().scan(Time::ZERO, |last, &time| Some(Time(time.0 - std::mem::replace(last, time).0)));
    let mut now = 0.0;
    for (tick, step) in even_steps.chain(chosen_steps).enumerate() {
        manager.advance(step)?;
        now += step.as_seconds();
        if !manager.contains(id) {
            break;
        }
        let is_skeleton = animation.rig().is_some_and(|rig| rig.kind() == RigKind::Skeleton);
        let markers = manager
            .events()
            .iter()
            .filter(|event| !(is_skeleton && event.is_nested()))
            .filter_map(|event| manager.marker_of(event));
        let events: Vec<&str> = markers.map(|marker| marker.name.as_str()).filter(|name| !name.is_empty()).collect();
        let status = manager.status(id)?;
        let sprite = status.sprite.map(|sprite| animation.sprites()[sprite as usize].name.as_str());
        if !args.json {
            let parts = animation.actions()[usize::from(status.action)].frames()[usize::from(status.frame)].parts();
            let shown = match (sprite, parts.len()) {
                _ if is_skeleton => {
                    format!(
                        "{} slots show",
                        manager.slot_shapes(id)?.iter().filter(|shape| shape.display.is_some()).count()
                    )
                }
                _ if animation.rig().is_some() => format!("{} nodes change", manager.node_changes().len()),
                (sprite, 0) => sprite.unwrap_or("(blank)").into(),
                (Some(sprite), parts) => format!("{sprite} and {parts} parts"),
                (None, parts) => format!("{parts} parts"),
            };
            let events: String = events.iter().map(|name| format!("  event {name}")).collect();
            say!(out, "{tick:5}  {now:8.3} s  frame {:3}  {shown}{events}", status.frame)?;
            continue;
        }
        let shown = match animation.rig() {
            None => format!("\"sprite\":{}", json!(sprite)),
            Some(rig) if is_skeleton => skeletons::pose(&manager, id, rig)?,
            Some(rig) if rig.kind() == RigKind::Armature => format!("\"bones\":{}", bones(&manager, id, rig)?),
            Some(rig) => {
                format!("\"nodes\":{}", manager.nodes(id)?.iter().map(|values| node(rig, values)).collect::<Json>())
            }
        };
        say!(out, "{{\"tick\":{tick},\"frame\":{},\"events\":{},{shown}}}", status.frame, json!(events))?;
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
