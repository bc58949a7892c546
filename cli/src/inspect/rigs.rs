//! Reports on scenes, layouts and armatures.

use std::io::{self, Write};

use celfray_anim::{Action, Animation, Node, NodeRole, Rig, RigKind};
use serde_json::{Value as Json, json};

use super::numbers;
use crate::console::say;

/// An armature's own bones, without those of the armatures it nests.
pub fn bones(rig: &Rig) -> impl Iterator<Item = (u16, &Node)> {
    let is_own = |node: &&Node| {
        let line = std::iter::successors(Some(*node), |node| rig.nodes().get(usize::from(node.parent?)));
        line.filter(|node| node.role != NodeRole::Joint).count() == 1
    };
    (0..).zip(rig.nodes()).filter(move |(_, node)| node.role == NodeRole::Joint && is_own(node))
}

/// The actions that the file names: the whole of a timeline is not one.
fn named_actions(animation: &Animation) -> impl Iterator<Item = &Action> {
    animation.actions().iter().filter(|action| *action.name() != Rig::WHOLE)
}

fn events(action: &Action) -> impl Iterator<Item = (u16, &str)> {
    let markers = move |frame: u16| {
        action.frames()[usize::from(frame)].markers().iter().map(move |marker| (frame, marker.name.as_str()))
    };
    action.range().flat_map(markers).filter(|(_, name)| !name.is_empty())
}

fn action_json(rig: &Rig, action: &Action) -> Json {
    let frames = rig.stated_frames(action);
    let (start, end) = action.range().into_inner();
    json!({
        "name": action.name().as_str(), "start": start, "end": end, "frames": frames,
        "loop": action.mode().loops == 0, "seconds": if frames == 0 { 0.0 } else { action.duration().as_seconds() },
        "events": events(action).map(|(frame, name)| json!({"frame": frame, "name": name})).collect::<Json>(),
    })
}

pub fn clips_json(animation: &Animation, rig: &Rig) -> Json {
    named_actions(animation).map(|action| action_json(rig, action)).collect()
}

pub fn json(animations: &[Animation]) -> Json {
    let rigs = || animations.iter().filter_map(|animation| Some((animation, animation.rig()?)));
    if let Some((animation, rig)) = rigs().find(|(_, rig)| rig.kind() != RigKind::Armature) {
        let node = |node: &Node| {
            let file = node.file.as_ref().map(|file| file.as_str());
            json!({"name": node.name.as_str(), "parent": node.parent, "class": node.class.as_str(), "tag": node.tag, "file": file})
        };
        return json!({
            "kind": "timeline", "duration": rig.duration(), "speed": numbers([rig.speed()])[0],
            "clips": clips_json(animation, rig),
            "nodes": rig.nodes().iter().map(node).collect::<Json>(),
        });
    }
    let armature = |(animation, rig): (&Animation, &Rig)| {
        let parent =
            |bone: &Node| Some(rig.nodes()[usize::from(bone.parent.filter(|&parent| parent > 0)?)].name.as_str());
        json!({
            "name": animation.name().as_str(),
            "bones": bones(rig).map(|(_, bone)| json!({"name": bone.name.as_str(), "parent": parent(bone)})).collect::<Json>(),
            "movements": named_actions(animation).map(|action| action_json(rig, action)).collect::<Json>(),
        })
    };
    json!({"kind": "armature", "armatures": rigs().map(armature).collect::<Json>()})
}

pub fn print(animation: &Animation, out: &mut dyn Write) -> io::Result<()> {
    let Some(rig) = animation.rig() else { return Ok(()) };
    match rig.kind() {
        RigKind::Armature => say!(out, "armature {}: {} bones", animation.name(), bones(rig).count())?,
        RigKind::Skeleton => {
            let [bones, slots] = rig.bones_and_slots().map(|nodes| nodes.len());
            say!(out, "skeleton {}: {bones} bones, {slots} slots", animation.name())?;
            rig.skins().try_for_each(|skin| say!(out, "skin {skin}"))?;
            rig.iks().try_for_each(|ik| say!(out, "IK {ik}"))?;
        }
        RigKind::Timeline => say!(out, "frames 0 to {} at speed {}", rig.duration(), rig.speed())?,
        _ => {}
    }
    for action in animation.actions().iter().filter(|action| !action.is_still() || *action.name() != Rig::WHOLE) {
        let (start, end) = action.range().into_inner();
        if rig.stated_frames(action) == 0 {
            say!(out, "action {}: 0 frames", action.name())?;
            continue;
        }
        let seconds = action.duration().as_seconds();
        let plays = if action.mode().loops == 0 { "looping" } else { "once" };
        say!(out, "action {}: frames {start} to {end}, {seconds:.3} s, {plays}", action.name())?;
        events(action).try_for_each(|(frame, name)| say!(out, "  {frame:3}  event {name}"))?;
    }
    let mut children = vec![Vec::new(); rig.nodes().len()];
    rig.nodes()
        .iter()
        .enumerate()
        .for_each(|(index, node)| node.parent.into_iter().for_each(|parent| children[usize::from(parent)].push(index)));
    let mut unprinted = vec![(0, 0)];
    while let Some((index, indent)) = unprinted.pop() {
        let node = &rig.nodes()[index];
        let shows = node.file.as_ref().or(rig.images().get(node.rest.image as usize).map(|image| &image.name));
        say!(
            out,
            "{:indent$}{} ({}){}",
            "",
            node.name,
            node.class,
            shows.map_or(String::new(), |name| format!("  {name}"))
        )?;
        unprinted.extend(children[index].iter().rev().map(|&child| (child, indent + 2)));
    }
    Ok(())
}
