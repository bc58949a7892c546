//! Early timeline JSON, and the nodes that it shares with 1.x layouts.

use celfray_text::{Fault, Node as Tree};

use super::classes::{Shows, add_node, applied_anchor, classify};
use super::keys::{Key, Property, add_tracks};
use crate::basics::easing::Easing;
use crate::definition::{ImageSource, InnerAction, MotionDef, NestedDef, RigDef};
use crate::format::reading::Verdict;
use crate::format::reading::{Reading, pair};
use crate::{BlendFunc, Color, Name, Node, NodePose, NodeRole, RigKind, Vec2};

/// The members that may hold a widget's picture, by class.
const PICTURES: [&str; 6] =
    ["fileNameData", "normalData", "backGroundImageData", "backGroundBoxData", "textureData", "barFileNameData"];

pub(super) fn read(reading: &Reading<'_>, root: &Tree<'_>) -> Verdict {
    let mut rig = read_tree(reading, root, RigKind::Timeline, "nodeTree")?;
    let mut motion = MotionDef::timeline(0, 1.0);
    if let Some(action) = root.get("action") {
        motion = MotionDef::timeline(action.field_or("duration", 0)?, action.field_or("speed", 1.0)?);
        for timeline in action.list("timelines")? {
            let Some(property) = timeline.optional("frameType")?.and_then(Property::named) else { continue };
            let keys: Vec<_> = timeline.list("frames")?.iter().map(|tree| EarlyKey { reading, tree }).collect();
            add_tracks(&mut rig, &mut motion.tracks, timeline.field_or("actionTag", 0)?, property, &keys)?;
        }
    }
    rig.motions.push(motion);
    Ok(Ok(super::document("Cocos Studio early timeline JSON", vec![rig])))
}

/// The atlases, and the nodes under the member `key`.
pub(super) fn read_tree(reading: &Reading<'_>, root: &Tree<'_>, kind: RigKind, key: &str) -> Result<RigDef, Fault> {
    let mut rig = RigDef::new(kind, Name::default());
    for atlas in root.list("textures")? {
        rig.need_atlas(reading.reference(atlas)?);
    }
    read_node(reading, &mut rig, root.require(key)?, None).map(|()| rig)
}

pub(super) fn color(tree: &Tree<'_>, channels: [&str; 4]) -> Result<Color, Fault> {
    let [r, g, b, a] = channels.map(|name| tree.field_or(name, 255.0f32).map(|value| value as u8));
    Ok(Color::new(r?, g?, b?, a?))
}

fn read_node(reading: &Reading<'_>, rig: &mut RigDef, tree: &Tree<'_>, parent: Option<u16>) -> Result<(), Fault> {
    let class = tree.field_or("classname", "Node")?;
    let options = tree.require("options")?;
    let (role, shows) = classify(class);
    let mut node = Node::new(reading.name_or_empty(options, "name")?, reading.name(class), role, parent);
    node.action_tag = options.get("actionTag").or(options.get("actiontag")).map_or(Ok(0), Tree::parse)?;
    node.tag = options.field_or("tag", 0)?;
    node.size = pair(options, ["width", "height"], 0.0)?;
    node.flip_x = options.field_or("flipX", false)?;
    node.flip_y = options.field_or("flipY", false)?;
    if role == NodeRole::Panel && options.field_or("backGroundScale9Enable", false)? {
        node.role = NodeRole::Widget;
    }
    let turn = options.field_or("rotation", 0.0)?;
    let skewed = pair(options, ["rotationSkewX", "rotationSkewY"], 0.0)?;
    let or_turn = |angle: f32| if angle == 0.0 { turn } else { angle };
    let anchor = pair(options, ["anchorPointX", "anchorPointY"], if role == NodeRole::Panel { 0.0 } else { 0.5 })?;
    node.rest = NodePose {
        position: pair(options, ["x", "y"], 0.0)?,
        scale: pair(options, ["scaleX", "scaleY"], 1.0)?,
        rotation: Vec2::new(or_turn(skewed.x), or_turn(skewed.y)),
        skew: pair(options, ["skewX", "skewY"], 0.0)?,
        anchor: applied_anchor(role, anchor),
        color: color(options, ["colorR", "colorG", "colorB", "opacity"])?,
        z: options.field_or("ZOrder", 0)?,
        visible: options.field_or("visible", rig.kind == RigKind::Layout)?,
        ..NodePose::PLAIN
    };
    let resource = PICTURES.iter().find_map(|key| options.get(key));
    let named = ["fileName", "plistFile", "tmxFile"].iter().find_map(|key| options.get(key));
    match (shows, named.filter(|name| name.parse() != Ok("")).or(resource.and_then(|resource| resource.get("path")))) {
        (Shows::Image, Some(name)) => node.rest.image = rig.image(reading.name(name.parse()?), ImageSource::Atlas),
        (Shows::Nested, Some(path)) => {
            rig.nested.push(NestedDef { node: rig.nodes.len() as u16, source: reading.reference(path)?, speed: None })
        }
        (Shows::File, Some(path)) => node.file = Some(reading.name(path.parse()?)),
        _ => {}
    }
    let shown = resource.filter(|_| shows != Shows::Nothing);
    for other in options.elements().filter(|member| shown.is_none_or(|first| first.key != member.key)) {
        rig.resources.extend(other.get("path").map(|_| reading.name_in(other, "path")).transpose()?);
    }
    // Any other font is the system's.
    let font = options.field_or("fontName", "").ok().filter(|font| font.to_ascii_lowercase().ends_with(".ttf"));
    rig.resources.extend(font.map(|font| reading.name(font)));
    let index = add_node(rig, node).map_err(|why| tree.fault(why))?;
    tree.list("children")?.iter().try_for_each(|child| read_node(reading, rig, child, Some(index)))
}

struct EarlyKey<'a> {
    reading: &'a Reading<'a>,
    tree: &'a Tree<'a>,
}

impl Key for EarlyKey<'_> {
    type Error = Fault;

    fn frame(&self) -> Result<i32, Fault> {
        self.tree.field_or("frameIndex", 0)
    }

    fn easing(&self) -> Result<Easing, Fault> {
        Ok(if self.tree.field_or("tween", false)? { Easing::Linear } else { Easing::Hold })
    }

    fn pair(&self) -> Result<Vec2, Fault> {
        pair(self.tree, ["x", "y"], self.tree.field_or("rotation", 0.0)?)
    }

    fn color(&self) -> Result<Color, Fault> {
        color(self.tree, ["red", "green", "blue", "alpha"])
    }

    fn whole(&self) -> Result<i32, Fault> {
        self.tree.field_or("value", 0)
    }

    fn flag(&self) -> Result<bool, Fault> {
        self.tree.field_or("value", false)
    }

    fn text(&self) -> Result<Name, Fault> {
        self.reading.name_or_empty(self.tree, "value")
    }

    fn image(&self, rig: &mut RigDef) -> Result<u32, Fault> {
        Ok(rig.image(self.text()?, ImageSource::Atlas))
    }

    fn blend(&self) -> Result<BlendFunc, Fault> {
        Ok(BlendFunc::PREMULTIPLIED)
    }

    fn inner(&self) -> Result<InnerAction, Fault> {
        Ok(match self.tree.field_or("innerActionType", 0)? {
            0 => InnerAction::Loop(MotionDef::WHOLE.into()),
            1 => InnerAction::Once(MotionDef::WHOLE.into()),
            _ => InnerAction::Show(self.tree.field_or("startFrame", 0)?),
        })
    }
}
