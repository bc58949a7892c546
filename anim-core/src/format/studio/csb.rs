//! FlatBuffers csb: the current layout of editors 2.1 to 3.10, and the legacy one of 2.0.6 to 2.0.8.

use super::classes::{Shows, add_node, applied_anchor, classify};
use super::flat::{Buffer, Table};
use super::keys::{Key, Property, add_tracks, blend};
use crate::basics::easing::Easing;
use crate::definition::{Document, ImageSource, InnerAction, MotionDef, NestedDef, Reference, RigDef};
use crate::{BlendFunc, Color, Error, ErrorKind, Name, Node, NodeRole, Properties, Result, RigKind, Vec2, limits};

pub(super) fn read(bytes: &[u8]) -> Result<Document> {
    let buffer = Buffer::new(bytes);
    let root = buffer.root()?;
    if root.slot_count() == 1 {
        return Err(Error::new(ErrorKind::NotAnimation, "this csb is a translation table, not a scene"));
    }
    let is_version =
        |text: &[u8]| text.contains(&b'.') && text.iter().all(|&byte| byte.is_ascii_digit() || byte == b'.');
    let legacy = !is_version(root.string(0)?);
    // The current layout put the version first, which moved each other slot on by one.
    let [textures, tree, action] = [0, 2, 3].map(|slot| slot + usize::from(!legacy));
    if !root.has(tree) {
        return Err(Error::malformed("the csb has no node tree"));
    }

    let mut rig = RigDef::new(RigKind::Timeline, Name::default());
    for atlas in root.strings(textures)? {
        rig.need_atlas(reference(atlas?));
    }
    let action = root.table(action)?;
    let mut motion = MotionDef::timeline(action.whole(0, 0)?, action.real(1)?.unwrap_or(0.0));
    let has_easing = read_timelines(&mut rig, &mut motion, action, legacy)?;
    read_node(&mut rig, root.table(tree)?, None, 0)?;
    if has_easing {
        // Editors that write easing also write a nested speed of 1, and leave out only a real 0.
        rig.nested.iter_mut().for_each(|nested| nested.speed = nested.speed.or(Some(0.0)));
    }
    rig.nested.iter_mut().for_each(|nested| nested.speed = nested.speed.or(Some(1.0)));
    for clip in root.tables(5)? {
        let clip = clip?;
        motion.clips.push((Name::from_bytes(clip.string(0)?), clip.whole(1, 0)?, clip.whole(2, 0)?));
    }
    rig.motions.push(motion);
    Ok(super::document(if legacy { "Cocos Studio csb, legacy layout" } else { "Cocos Studio csb" }, vec![rig]))
}

fn reference(path: &[u8]) -> Reference {
    Reference { path: Name::from_bytes(path).as_str().into(), line: 0 }
}

fn pair(table: Table<'_>, slot: usize, default: Vec2) -> Result<Vec2> {
    Ok(table.two(slot, f32::from_le_bytes)?.map_or(default, |[x, y]| Vec2::new(x, y)))
}

fn color(table: Table<'_>, slot: usize) -> Result<Color> {
    Ok(table.bytes(slot)?.map_or(Color::WHITE, |[a, r, g, b]| Color::new(r, g, b, a)))
}

fn blend_in(table: Table<'_>, slot: usize) -> Result<BlendFunc> {
    Ok(table
        .two(slot, i32::from_le_bytes)?
        .map_or(BlendFunc::PREMULTIPLIED, |[source, destination]| blend(source, destination)))
}

fn image(rig: &mut RigDef, resource: Table<'_>) -> Result<u32> {
    let source = if resource.whole(2, 0)? == 1 { ImageSource::Atlas } else { ImageSource::File };
    if source == ImageSource::Atlas {
        rig.need_atlas(reference(resource.string(1)?));
    }
    Ok(rig.image(Name::from_bytes(resource.string(0)?), source))
}

fn read_node(rig: &mut RigDef, tree: Table<'_>, parent: Option<u16>, depth: usize) -> Result<()> {
    if depth > limits::NODE_DEPTH {
        return Err(Error::malformed(format_args!("its nodes are nested more than {} deep", limits::NODE_DEPTH)));
    }
    let class = Name::from_bytes(tree.string(0)?);
    let (role, shows) = classify(class.as_str());
    let options = tree.table(2)?.table(0)?;
    let widget = if class == "Node" { options } else { options.table(0)? };
    let widget =
        if class.as_str().ends_with("3D") || class == "UserCamera" { flat_part(&class, options)? } else { widget };

    let mut node = Node::new(Name::from_bytes(widget.string(0)?), class, role, parent);
    node.action_tag = widget.whole(1, 0)?;
    node.tag = widget.whole(6, 0)?;
    node.size = pair(widget, 11, Vec2::ZERO)?;
    node.flip_x = widget.flag(12, false)?;
    node.flip_y = widget.flag(13, false)?;
    let rest = &mut node.rest;
    rest.rotation = pair(widget, 2, Vec2::ZERO)?;
    rest.z = widget.whole(3, 0)?;
    rest.visible = widget.flag(4, true)?;
    rest.position = pair(widget, 7, Vec2::ZERO)?;
    rest.scale = pair(widget, 8, Vec2::ONE)?;
    rest.anchor = applied_anchor(role, pair(widget, 9, Vec2::ZERO)?);
    rest.color = color(widget, 10)?;
    if role != NodeRole::Sprite || rest.color.a == 255 {
        rest.color.a = widget.bytes(5)?.map_or(255, |[alpha]| alpha);
    }
    if matches!(role, NodeRole::Sprite | NodeRole::Bone | NodeRole::Skeleton) {
        rest.blend = blend_in(options, 2)?;
    }
    if role == NodeRole::Panel && options.flag(11, false)? {
        node.role = NodeRole::Widget;
    }
    match (shows, node.class.as_str()) {
        (Shows::Nothing, _) => {}
        (Shows::Image, _) => node.rest.image = image(rig, options.table(1)?)?,
        (Shows::Nested, _) => {
            let source = reference(options.string(1)?);
            let speed = options.real(2)?;
            rig.nested.push(NestedDef { node: rig.nodes.len() as u16, source, speed });
        }
        (Shows::File, "ArmatureNode") => node.file = Some(Name::from_bytes(options.table(1)?.string(1)?)),
        (Shows::File, "SimpleAudio") => node.file = Some(Name::from_bytes(options.table(5)?.string(0)?)),
        (Shows::File, _) => node.file = Some(Name::from_bytes(options.table(1)?.string(0)?)),
    }
    for slot in resource_slots(node.class.as_str()) {
        rig.resources.push(Name::from_bytes(options.table(slot)?.string(0)?));
    }
    let index = add_node(rig, node).map_err(Error::malformed)?;
    tree.tables(1)?.try_for_each(|child| read_node(rig, child?, Some(index), depth + 1))
}

/// The members of a class's options that name a font, or an image besides the first.
fn resource_slots(class: &str) -> std::ops::Range<usize> {
    match class {
        "Text" | "TextField" | "TextBMFont" | "TextAtlas" => 1..2,
        "Button" => 2..5,
        "CheckBox" | "Slider" => 2..6,
        _ => 0..0,
    }
}

/// The 2D values of a 3D node, which lie one table deeper for each class between it and `Node3D`.
fn flat_part<'a>(class: &Name, options: Table<'a>) -> Result<Table<'a>> {
    match class.as_str() {
        "Node3D" => options.table(0),
        // The root of a 3D scene has a name and nothing else of a node's.
        "GameNode3D" => options.table(usize::MAX),
        _ => options.table(0)?.table(0),
    }
}

/// Says whether any key has an easing table.
fn read_timelines(rig: &mut RigDef, motion: &mut MotionDef, action: Table<'_>, legacy: bool) -> Result<bool> {
    let mut keys = Vec::new();
    let mut has_easing = false;
    for timeline in action.tables(2)? {
        let timeline = timeline?;
        let property = str::from_utf8(timeline.string(0)?).ok().and_then(Property::named);
        let Some((property, slot)) = property.and_then(|property| Some((property, key_slot(property, legacy)?))) else {
            continue;
        };
        keys.clear();
        for frame in timeline.tables(2)? {
            let holds = legacy && property == Property::Pair(Properties::ANCHOR);
            keys.push(FlatKey { table: frame?.table(slot)?, legacy, holds });
        }
        has_easing |= property != Property::Inner && keys.iter().any(|key| key.table.has(3));
        add_tracks(rig, &mut motion.tracks, timeline.whole(1, 0)?, property, &keys)?;
    }
    Ok(has_easing)
}

/// Which member of a frame holds the key; none for a property that is not read from csb.
///
/// From 0, the members are: point, scale, colour, texture, event, integer, boolean, inner action and blend. The legacy
/// layout has one for each property.
fn key_slot(property: Property, legacy: bool) -> Option<usize> {
    Some(match (property, legacy) {
        (Property::Pair(Properties::POSITION), false) | (Property::Visible, true) => 0,
        (Property::Pair(_), false) | (Property::Z, true) => 1,
        (Property::Color | Property::ColorAndOpacity, false) | (Property::Pair(Properties::ROTATION), true) => 2,
        (Property::Image, false) | (Property::Event, true) => 3,
        (Property::Event, false) | (Property::Pair(Properties::ANCHOR), true) => 4,
        (Property::Opacity | Property::Z, false) | (Property::Pair(Properties::POSITION), true) => 5,
        (Property::Visible, false) | (Property::Pair(Properties::SCALE), true) => 6,
        (Property::Inner, false) | (Property::ColorAndOpacity, true) => 7,
        (Property::Blend, false) | (Property::Image, true) => 8,
        _ => return None,
    })
}

struct FlatKey<'a> {
    table: Table<'a>,
    legacy: bool,
    holds: bool,
}

impl Key for FlatKey<'_> {
    type Error = Error;

    fn frame(&self) -> Result<i32> {
        self.table.whole(0, 0)
    }

    fn easing(&self) -> Result<Easing> {
        if self.holds || !self.table.flag(1, true)? {
            return Ok(Easing::Hold);
        }
        let (easing, mut points) = (self.table.table(3)?, [0.0; 8]);
        let count = points.iter_mut().zip(easing.coordinates(1)?).map(|(point, read)| *point = read).count();
        Ok(Easing::from_id(easing.whole(0, -1)?, &points[..count]))
    }

    fn pair(&self) -> Result<Vec2> {
        pair(self.table, 2, Vec2::ZERO)
    }

    fn color(&self) -> Result<Color> {
        color(self.table, 2)
    }

    fn whole(&self) -> Result<i32> {
        self.table.whole(2, 0)
    }

    fn flag(&self) -> Result<bool> {
        self.table.flag(2, !self.legacy)
    }

    fn text(&self) -> Result<Name> {
        self.table.string(2).map(Name::from_bytes)
    }

    fn image(&self, rig: &mut RigDef) -> Result<u32> {
        image(rig, self.table.table(2)?)
    }

    fn blend(&self) -> Result<BlendFunc> {
        blend_in(self.table, 2)
    }

    fn inner(&self) -> Result<InnerAction> {
        let clip = Name::from_bytes(self.table.string(3)?);
        Ok(match self.table.whole(2, 0)? {
            0 => InnerAction::Loop(clip),
            1 => InnerAction::Once(clip),
            _ => InnerAction::Show(self.table.whole(4, 0)?),
        })
    }
}
