//! What the spellings of an armature share, and how that becomes nodes and tracks.

use std::f32::consts::{PI, TAU};

use celfray_text::{Fault, Node as Tree};
use foldhash::HashMap;

use super::classes::add_node;
use crate::basics::easing::Easing;
use crate::definition::{
    Held, ImageDef, ImageSource, InnerAction, Keys, MotionDef, NestedDef, Pace, Reference, RigDef, TrackDef,
    TrackPacing, TweenKey,
};
use crate::format::reading::{Reading, at};
use crate::{
    Affine, BlendFunc, Color, Name, Node, NodePose, NodeRole, Properties, Rect, RigKind, Skin, Time, Vec2, limits,
};

/// The `twE` that turns a key's tweening off.
const NO_TWEEN: i32 = 10_000;

/// A bone's or a key's place. `angles` are the file's `kX` and `kY`, in radians.
#[derive(Clone, Copy)]
pub(super) struct Place {
    pub position: Vec2,
    pub scale: Vec2,
    pub angles: Vec2,
    pub z: i32,
}

impl Place {
    pub const PLAIN: Self = Self { position: Vec2::ZERO, scale: Vec2::ONE, angles: Vec2::ZERO, z: 0 };

    fn rotation(&self) -> Vec2 {
        Vec2::new(self.angles.x.to_degrees(), -self.angles.y.to_degrees())
    }

    pub fn matrix(&self) -> Affine {
        Affine::place_skewed(self.position, self.scale, self.rotation())
    }

    /// A key that is relative to `bone`, made absolute.
    fn on(&self, bone: &Self) -> Self {
        let position = self.position + bone.position;
        let scale = self.scale + bone.scale - Vec2::ONE;
        Self { position, scale, angles: self.angles + bone.angles, z: self.z.saturating_add(bone.z) }
    }
}

pub(super) enum Display {
    Image(Name, Affine),
    Armature(Name),
    Particles(Name),
}

pub(super) struct Bone<'t> {
    pub tree: &'t Tree<'t>,
    pub name: Name,
    pub parent: Name,
    /// What its keys are relative to.
    pub place: Place,
    pub displays: Vec<Display>,
}

#[derive(Clone)]
pub(super) struct BoneKey {
    pub frame: i32,
    pub place: Place,
    pub color: Color,
    pub display: i32,
    pub tweens: bool,
    pub easing: (i32, Vec<f32>),
    pub blend: BlendFunc,
    pub event: Name,
    /// What a nested armature is to play.
    pub movement: Name,
    /// Whole turns that the way to this key takes besides.
    pub extra_turns: f32,
}

/// The keys of one bone in one movement.
#[derive(Clone)]
pub(super) struct BoneTrack {
    pub bone: Name,
    pub pacing: TrackPacing,
    pub keys: Vec<BoneKey>,
}

/// Each image's anchor and contours, by its name without extension.
pub(super) type Textures = HashMap<Name, (Vec2, Vec<Rect>)>;

/// Early files give each key a length, which is in `frame`. The last key is repeated at the total.
pub(super) fn lengths_to_frames(keys: &mut Vec<BoneKey>) {
    let total =
        keys.iter_mut().fold(0, |start: i32, key| start.saturating_add(std::mem::replace(&mut key.frame, start)));
    keys.extend(keys.last().map(|last| BoneKey {
        frame: total,
        event: Name::default(),
        movement: Name::default(),
        ..last.clone()
    }));
}

/// Early files keep angles within half a turn of 0, and mean the short way round.
pub(super) fn take_short_turns(keys: &mut [BoneKey]) {
    let near =
        |angle: f32, next: f32| if (next - angle).abs() > PI { angle + TAU.copysign(next - angle) } else { angle };
    for index in (1..keys.len()).rev() {
        let angles = keys[index - 1].place.angles;
        let next = keys[index].place.angles;
        keys[index - 1].place.angles = Vec2::new(near(angles.x, next.x), near(angles.y, next.y));
    }
}

/// Turns the keys' extra turns into angles. Call it after [`take_short_turns`].
pub(super) fn add_extra_turns(keys: &mut [BoneKey]) {
    let mut turned = 0.0;
    for key in keys.iter_mut().skip(1) {
        turned += key.extra_turns * TAU;
        key.place.angles = key.place.angles + Vec2::new(turned, -turned);
    }
}

/// What a display index stands for.
#[derive(Clone, Copy, PartialEq)]
enum Shown {
    Image(u32),
    Nested(u16),
}

/// An armature whose bones are in place, ready for its movements.
pub(super) struct Armature {
    pub rig: RigDef,
    bones: HashMap<Name, (u16, Place, Vec<Shown>)>,
}

impl Armature {
    pub fn new(reading: &Reading<'_>, name: Name, bones: &[Bone<'_>], textures: &Textures) -> Result<Self, Fault> {
        let mut armature = Self { rig: RigDef::new(RigKind::Armature, name.clone()), bones: HashMap::default() };
        armature.rig.nodes.push(Node::new(name, "Armature".into(), NodeRole::Armature, None));
        let by_name: HashMap<&Name, &Bone<'_>> = bones.iter().rev().map(|bone| (&bone.name, bone)).collect();
        for bone in bones {
            // Parents come first, whatever the file's order.
            let ancestors = std::iter::successors(Some(by_name[&bone.name]), |bone| {
                by_name.get(&bone.parent).copied().filter(|_| !bone.parent.is_empty())
            });
            let waiting: Vec<_> =
                ancestors.take_while(|bone| !armature.bones.contains_key(&bone.name)).take(bones.len() + 1).collect();
            if waiting.len() > bones.len() {
                return Err(bone.tree.fault(format_args!("the parents of bone `{}` form a cycle", bone.name)));
            }
            waiting.into_iter().rev().try_for_each(|bone| armature.add_bone(reading, bone, textures))?;
        }
        Ok(armature)
    }

    fn add_node(&mut self, tree: &Tree<'_>, node: Node) -> Result<u16, Fault> {
        let action_tag = self.rig.nodes.len() as i32;
        add_node(&mut self.rig, Node { action_tag, ..node }).map_err(|why| tree.fault(why))
    }

    fn add_bone(&mut self, reading: &Reading<'_>, bone: &Bone<'_>, textures: &Textures) -> Result<(), Fault> {
        let parent = self.bones.get(&bone.parent).filter(|_| !bone.parent.is_empty()).map_or(0, |parent| parent.0);
        if parent == 0 && !bone.parent.is_empty() {
            reading.remark(
                bone.tree,
                format_args!("there is no bone `{}` to be the parent of `{}`", bone.parent, bone.name),
            );
        }
        let Place { position, scale, z, .. } = bone.place;
        let rest = NodePose { position, scale, z, rotation: bone.place.rotation(), ..NodePose::PLAIN };
        let index = self.add_node(
            bone.tree,
            Node { rest, ..Node::new(bone.name.clone(), "Bone".into(), NodeRole::Joint, Some(parent)) },
        )?;

        let mut shown = Vec::new();
        for display in &bone.displays {
            let (name, source, skin) = match display {
                Display::Armature(name) => {
                    let holder = Node::new(name.clone(), "Armature".into(), NodeRole::Armature, Some(index));
                    let node = self
                        .add_node(bone.tree, Node { rest: NodePose { visible: false, ..NodePose::PLAIN }, ..holder })?;
                    self.rig.nested.push(NestedDef {
                        node,
                        source: Reference { path: name.to_string(), line: reading.line(bone.tree) },
                        speed: None,
                    });
                    shown.push(Shown::Nested(node));
                    continue;
                }
                Display::Image(name, _) if name.is_empty() => {
                    shown.push(Shown::Image(NodePose::NO_IMAGE));
                    continue;
                }
                Display::Image(name, transform) => {
                    let (anchor, contours) =
                        textures.get(&name.with_extension("")).cloned().unwrap_or((Vec2::HALF, Vec::new()));
                    (
                        name.with_extension(".png"),
                        ImageSource::Atlas,
                        Some(Skin { transform: *transform, anchor, contours }),
                    )
                }
                Display::Particles(file) => (file.clone(), ImageSource::Particles, None),
            };
            shown.push(Shown::Image(self.rig.images.len() as u32));
            self.rig.images.push(ImageDef { name, source, skin });
        }
        self.bones.insert(bone.name.clone(), (index, bone.place, shown));
        Ok(())
    }

    /// Adds the movement that `tree` describes.
    pub fn add_movement(
        &mut self,
        reading: &Reading<'_>,
        tree: &Tree<'_>,
        easing: i32,
        tracks: Vec<BoneTrack>,
    ) -> Result<(), Fault> {
        let (frames, speed): (i32, f64) = (tree.field_or("dr", 0)?, tree.field_or("sc", 1.0)?);
        if frames > limits::FRAMES_PER_ACTION as i32 || speed <= 0.0 {
            return Err(tree.fault(format_args!(
                "a movement needs a speed above 0 and at most {} frames",
                limits::FRAMES_PER_ACTION
            )));
        }
        let time = |frames: i32| at(tree, Time::from_printed_seconds(f64::from(frames.max(0)) / (60.0 * speed)));
        let length = time(Some(tree.field_or("drTW", 0)?).filter(|&frames| frames > 0).unwrap_or(frames.max(1)))?;
        let mut motion = MotionDef::new(reading.name_in(tree, "name")?, frames.max(1) - 1, Pace::Flowing(length));
        motion.is_empty = frames <= 0;
        motion.loops = tree.field_or("lp", true)?;
        motion.blend_in = time(tree.field_or("to", 0)?)?;
        for BoneTrack { bone, pacing, keys } in tracks {
            if let Some((node, place, shown)) = self.bones.get(&bone) {
                let add = |node: u16, keys| motion.tracks.push(TrackDef { action_tag: node.into(), pacing, keys });
                split_keys(*node, place, shown, &keys, easing, add);
            }
        }
        self.rig.motions.push(motion);
        Ok(())
    }

    /// Without a movement nothing would show, so each bone then shows its first display.
    pub fn finish(mut self) -> RigDef {
        for (node, _, shown) in self.bones.values().filter(|_| self.rig.motions.is_empty()) {
            match shown.first() {
                Some(&Shown::Image(image)) => self.rig.nodes[usize::from(*node)].rest.image = image,
                Some(&Shown::Nested(holder)) => self.rig.nodes[usize::from(holder)].rest.visible = true,
                None => {}
            }
        }
        self.rig
    }
}

/// Splits keys that hold a whole pose into a track for each property.
fn split_keys(
    node: u16,
    bone: &Place,
    shown: &[Shown],
    keys: &[BoneKey],
    usual_easing: i32,
    mut add: impl FnMut(u16, Keys),
) {
    // Each stop is a frame, the key whose pose it has, and the way on from there.
    let mut stops = Vec::new();
    for (index, key) in keys.iter().enumerate() {
        let next = keys.get(index + 1).unwrap_or(key);
        let holds = !key.tweens || key.easing.0 == NO_TWEEN || (key.display < 0) != (next.display < 0);
        let id = if key.easing.0 == 0 { usual_easing } else { key.easing.0 };
        stops.push((key.frame, key, if holds { Easing::Hold } else { Easing::from_id(id, &key.easing.1) }));
        if key.display < 0 && next.display >= 0 {
            stops.push((key.frame, next, Easing::Hold));
        }
    }
    let pair = |Vec2 { x, y }| [x, y, 0.0];
    type Read<'a> = &'a dyn Fn(&BoneKey) -> [f32; 3];
    let values: [(Properties, Read<'_>); 5] = [
        (Properties::POSITION, &|key| pair(key.place.on(bone).position)),
        (Properties::SCALE, &|key| pair(key.place.on(bone).scale)),
        (Properties::ROTATION, &|key| pair(key.place.on(bone).rotation())),
        (Properties::COLOR, &|key| [key.color.r, key.color.g, key.color.b].map(f32::from)),
        (Properties::OPACITY, &|key| [key.color.a.into(), 0.0, 0.0]),
    ];
    for (property, value) in values {
        add(
            node,
            Keys::Tweened(
                property,
                stops.iter().map(|&(frame, key, easing)| TweenKey { frame, value: value(key), easing }).collect(),
            ),
        );
    }

    let display = |key: &BoneKey| usize::try_from(key.display).ok().and_then(|index| shown.get(index).copied());
    let held = |property, value: &dyn Fn(&BoneKey) -> Held| {
        Keys::Held(property, keys.iter().map(|key| (key.frame, value(key))).collect())
    };
    let image = |key: &BoneKey| if let Some(Shown::Image(image)) = display(key) { image } else { NodePose::NO_IMAGE };
    add(node, held(Properties::Z, &|key| Held::Z(key.place.on(bone).z)));
    add(node, held(Properties::BLEND, &|key| Held::Blend(key.blend)));
    add(node, held(Properties::IMAGE, &|key| Held::Image(image(key))));
    add(
        node,
        Keys::Events(
            keys.iter().filter(|key| !key.event.is_empty()).map(|key| (key.frame, key.event.clone())).collect(),
        ),
    );

    // A nested armature is visible, and starts a movement, from each key that switches to it.
    let mut nested: std::collections::BTreeMap<u16, (Vec<_>, Vec<_>)> = Default::default();
    let mut before = None;
    for key in keys {
        if let Some(Shown::Nested(holder)) = before.filter(|_| before != display(key)) {
            nested.entry(holder).or_default().0.push((key.frame, Held::Visible(false)));
        }
        if let Some(Shown::Nested(holder)) = display(key).filter(|_| before != display(key) || !key.movement.is_empty())
        {
            let (visibility, cues) =
                nested.entry(holder).or_insert_with(|| (vec![(-1, Held::Visible(false))], Vec::new()));
            visibility.push((key.frame, Held::Visible(true)));
            if cues.is_empty() || !key.movement.is_empty() {
                let each_pass = keys.len() > 1 && !key.movement.is_empty();
                cues.push((key.frame, InnerAction::Movement { name: key.movement.clone(), each_pass }));
            }
        }
        before = display(key);
    }
    for (holder, (visibility, cues)) in nested {
        add(holder, Keys::Held(Properties::VISIBLE, visibility));
        add(holder, Keys::Inner(cues));
    }
}
