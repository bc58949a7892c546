//! Reports on skeletons.

use anyhow::Result;
use celfray_anim::{Animation, InstanceId, Manager, Name, Rig, SlotShape};
use serde_json::{Value as Json, json};

use super::{matrix, numbers, rigs};

fn names<'a>(names: impl Iterator<Item = &'a Name>) -> Json {
    names.map(Name::as_str).collect()
}

pub fn json(animations: &[Animation]) -> Json {
    let skeleton = |(animation, rig): (&Animation, &Rig)| {
        let node = |index: u16| {
            let node = &rig.nodes()[usize::from(index)];
            let parent =
                node.parent.filter(|&parent| parent > 0).map(|parent| rig.nodes()[usize::from(parent)].name.as_str());
            json!({"name": node.name.as_str(), "parent": parent})
        };
        let [bones, slots] = rig.bones_and_slots().map(|nodes| nodes.map(node).collect::<Json>());
        json!({
            "name": animation.name().as_str(), "bones": bones, "slots": slots, "skins": names(rig.skins()), "iks": names(rig.iks()),
            "clips": rigs::clips_json(animation, rig),
        })
    };
    let all = animations.iter().filter_map(|animation| Some((animation, animation.rig()?)));
    json!({"kind": "skeleton", "armatures": all.map(skeleton).collect::<Json>()})
}

/// The members `bones` and `slots` of a line of a trace.
pub fn pose(manager: &Manager, id: InstanceId, rig: &Rig) -> Result<String> {
    let [bones, slots] = rig.bones_and_slots();
    let name = |node: u16| rig.nodes()[usize::from(node)].name.as_str();
    let bone = |node| Ok(json!({"name": name(node), "matrix": matrix(manager.node_transform(id, node)?)}));
    let slot = |shape: &SlotShape| {
        let vertices = shape.vertices.iter().map(|point| numbers([point.x, point.y]));
        json!({
            "name": name(shape.node), "display": shape.display.as_ref().map(Name::as_str),
            "color": [shape.color.r, shape.color.g, shape.color.b], "opacity": shape.color.a,
            "vertices": vertices.flat_map(|pair| [pair[0].clone(), pair[1].clone()]).collect::<Json>(),
        })
    };
    let own: Json = manager.slot_shapes(id)?.iter().filter(|shape| slots.contains(&shape.node)).map(slot).collect();
    Ok(format!("\"bones\":{},\"slots\":{own}", bones.map(bone).collect::<Result<Json>>()?))
}
