//! The editor's own model, from 2.0 on: as csd (XML) and as published JSON.

use celfray_text::{Fault, Node as Tree};

use super::classes::{Shows, add_node, applied_anchor, classify};
use super::keys::{Key, Property, add_tracks, blend};
use crate::basics::easing::Easing;
use crate::definition::{ImageSource, InnerAction, MotionDef, NestedDef, RigDef};
use crate::format::reading::Verdict;
use crate::format::reading::{Reading, pair};
use crate::{BlendFunc, Color, Name, Node, NodePose, NodeRole, RigKind, Vec2};

/// The members that may hold a node's picture, by class.
const PICTURES: [&str; 5] = ["FileData", "NormalFileData", "NormalBackFileData", "ImageFileData", "BackGroundData"];

pub(super) fn read(reading: &Reading<'_>, root: &Tree<'_>) -> Verdict {
    let content = root.require("Content")?.require("Content")?;
    let mut rig = RigDef::new(RigKind::Timeline, Name::default());
    rig.is_editor_project = !root.key.is_empty();
    read_node(reading, &mut rig, content.require("ObjectData")?, None)?;

    let mut motion = MotionDef::timeline(0, 1.0);
    if let Some(animation) = content.get("Animation") {
        motion = MotionDef::timeline(animation.field_or("Duration", 0)?, animation.field_or("Speed", 1.0)?);
        for timeline in entries(animation.get("Timelines").or(Some(animation))) {
            let name = timeline.get("FrameType").or(timeline.get("Property")).map(Tree::parse).transpose()?;
            let Some(property) = name.and_then(Property::named) else { continue };
            let keys: Vec<_> =
                entries(timeline.get("Frames").or(Some(timeline))).map(|tree| ProjectKey { reading, tree }).collect();
            add_tracks(&mut rig, &mut motion.tracks, timeline.field_or("ActionTag", 0)?, property, &keys)?;
        }
    }
    for clip in entries(content.get("AnimationList")) {
        motion.clips.push((
            reading.name_or_empty(clip, "Name")?,
            clip.field_or("StartIndex", 0)?,
            clip.field_or("EndIndex", 0)?,
        ));
    }
    rig.motions.push(motion);
    Ok(Ok(super::document(if root.key.is_empty() { "Cocos Studio JSON" } else { "Cocos Studio csd" }, vec![rig])))
}

/// The objects in a JSON list, or the children of an XML element.
fn entries<'t, 'a>(list: Option<&'t Tree<'a>>) -> impl Iterator<Item = &'t Tree<'a>> {
    list.into_iter().flat_map(|list| list.items().unwrap_or(list.members())).filter(|entry| entry.is_map())
}

fn pair_in(tree: &Tree<'_>, key: &str, names: [&str; 2], default: f32) -> Result<Vec2, Fault> {
    tree.get(key).map_or(Ok(Vec2::ONE * default), |member| pair(member, names, default))
}

fn color(tree: Option<&Tree<'_>>, alpha: u8) -> Result<Color, Fault> {
    let channel = |name| tree.map_or(Ok(255), |color| color.field_or(name, 255));
    Ok(Color::new(channel("R")?, channel("G")?, channel("B")?, alpha))
}

fn blend_of(tree: &Tree<'_>, [source, destination]: [i32; 2]) -> Result<BlendFunc, Fault> {
    Ok(blend(tree.field_or("Src", source)?, tree.field_or("Dst", destination)?))
}

fn image(reading: &Reading<'_>, rig: &mut RigDef, resource: Option<&Tree<'_>>) -> Result<u32, Fault> {
    let Some(resource) = resource else { return Ok(NodePose::NO_IMAGE) };
    let in_atlas = matches!(resource.optional("Type")?, Some("PlistSubImage" | "MarkedSubImage"));
    if let Some(atlas) = resource.get("Plist").filter(|_| in_atlas) {
        rig.need_atlas(reading.reference(atlas)?);
    }
    Ok(rig
        .image(reading.name_or_empty(resource, "Path")?, if in_atlas { ImageSource::Atlas } else { ImageSource::File }))
}

fn read_node(reading: &Reading<'_>, rig: &mut RigDef, tree: &Tree<'_>, parent: Option<u16>) -> Result<(), Fault> {
    let class = tree.field_or("ctype", "NodeObjectData")?.trim_end_matches("ObjectData");
    let (role, shows) = classify(class);
    let mut node = Node::new(reading.name_or_empty(tree, "Name")?, reading.name(class), role, parent);
    node.action_tag = tree.field_or("ActionTag", 0)?;
    node.tag = tree.field_or("Tag", 0)?;
    node.flip_x = tree.field_or("FlipX", false)?;
    node.flip_y = tree.field_or("FlipY", false)?;
    node.size = pair_in(tree, "Size", ["X", "Y"], 0.0)?;
    if role == NodeRole::Panel && tree.field_or("Scale9Enable", false)? {
        node.role = NodeRole::Widget;
    }
    node.rest = NodePose {
        position: pair_in(tree, "Position", ["X", "Y"], 0.0)?,
        scale: pair_in(tree, "Scale", ["ScaleX", "ScaleY"], 1.0)?,
        rotation: pair(tree, ["RotationSkewX", "RotationSkewY"], 0.0)?,
        anchor: applied_anchor(role, pair_in(tree, "AnchorPoint", ["ScaleX", "ScaleY"], 0.0)?),
        color: color(tree.get("CColor"), tree.field_or("Alpha", 255)?)?,
        z: tree.field_or("ZOrder", 0)?,
        blend: tree.get("BlendFunc").map_or(Ok(BlendFunc::PREMULTIPLIED), |stated| blend_of(stated, [1, 771]))?,
        visible: tree.field_or("VisibleForFrame", true)?,
        ..NodePose::PLAIN
    };
    let resource = PICTURES.iter().find_map(|key| tree.get(key));
    match (shows, resource.and_then(|resource| resource.get("Path"))) {
        (Shows::Image, _) => node.rest.image = image(reading, rig, resource)?,
        (Shows::Nested, Some(path)) => {
            let speed = Some(tree.field_or("InnerActionSpeed", 1.0)?);
            rig.nested.push(NestedDef { node: rig.nodes.len() as u16, source: reading.reference(path)?, speed });
        }
        (Shows::File, Some(path)) => node.file = Some(reading.name(path.parse()?)),
        _ => {}
    }
    for other in tree.elements().filter(|member| resource.is_none_or(|first| first.key != member.key)) {
        rig.resources.extend(other.get("Path").map(|_| reading.name_in(other, "Path")).transpose()?);
    }
    let index = add_node(rig, node).map_err(|why| tree.fault(why))?;
    entries(tree.get("Children")).try_for_each(|child| read_node(reading, rig, child, Some(index)))
}

struct ProjectKey<'a> {
    reading: &'a Reading<'a>,
    tree: &'a Tree<'a>,
}

impl Key for ProjectKey<'_> {
    type Error = Fault;

    fn frame(&self) -> Result<i32, Fault> {
        self.tree.field_or("FrameIndex", 0)
    }

    fn easing(&self) -> Result<Easing, Fault> {
        if !self.tree.field_or("Tween", true)? {
            return Ok(Easing::Hold);
        }
        let Some(easing) = self.tree.get("EasingData") else { return Ok(Easing::Linear) };
        let points =
            entries(easing.get("Points")).map(|point| pair(point, ["X", "Y"], 0.0).map(|Vec2 { x, y }| [x, y]));
        Ok(Easing::from_id(easing.field_or("Type", -1)?, points.collect::<Result<Vec<_>, _>>()?.as_flattened()))
    }

    fn pair(&self) -> Result<Vec2, Fault> {
        pair(self.tree, ["X", "Y"], 0.0)
    }

    fn color(&self) -> Result<Color, Fault> {
        color(self.tree.get("Color"), self.tree.field_or("Alpha", 255)?)
    }

    fn whole(&self) -> Result<i32, Fault> {
        self.tree.field_or("Value", 0)
    }

    fn flag(&self) -> Result<bool, Fault> {
        self.tree.field_or("Value", true)
    }

    fn text(&self) -> Result<Name, Fault> {
        self.reading.name_or_empty(self.tree, "Value")
    }

    fn image(&self, rig: &mut RigDef) -> Result<u32, Fault> {
        image(self.reading, rig, self.tree.get("TextureFile"))
    }

    fn blend(&self) -> Result<BlendFunc, Fault> {
        blend_of(self.tree, [1, 771])
    }

    fn inner(&self) -> Result<InnerAction, Fault> {
        let clip = self.reading.name_or_empty(self.tree, "CurrentAniamtionName")?;
        // JSON writes the choice as its number.
        Ok(match self.tree.field_or("InnerActionType", String::new())?.as_str() {
            "NoLoopAction" | "1" => InnerAction::Once(clip),
            "SingleFrame" | "2" => InnerAction::Show(self.tree.field_or("SingleFrameIndex", 0)?),
            _ => InnerAction::Loop(clip),
        })
    }
}
