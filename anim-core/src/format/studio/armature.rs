//! What the spellings of an armature share, and how that becomes nodes and motions.

use std::sync::Arc;

use celfray_text::{Fault, Node as Tree};
use foldhash::HashMap;

use super::armature_keys::{Shown, split_keys};
use super::classes::add_node;
use crate::basics::sorting::sort_by_number;
use crate::definition::{ImageDef, ImageSource, MotionDef, NestedDef, Pace, Reference, RigDef, TrackDef, TrackPacing};
use crate::format::reading::{Reading, at};
use crate::{
    ArmatureData, BoneData, BonePlace, DisplayData, DisplayKind, KeyData, MovementData, Name, Node, NodePose, NodeRole,
    Rect, RigKind, Skin, TextureData, Time, TrackData, Vec2, limits,
};

/// From this version, keys have an index and are relative to their bone.
pub(super) const RELATIVE_KEYS: f32 = 0.3;
/// The version of a file that states none.
pub(super) const FIRST_VERSION: f32 = 0.1;

pub(super) struct Bone<'t> {
    pub tree: &'t Tree<'t>,
    /// Its displays have no image yet.
    pub data: BoneData,
}

/// The keys of one bone in one movement.
#[derive(Clone)]
pub(super) struct BoneTrack {
    pub bone: Name,
    pub pacing: TrackPacing,
    pub keys: Vec<KeyData>,
}

/// What a file says of its images.
pub(super) struct Textures {
    all: Arc<[TextureData]>,
    by_name: HashMap<Name, usize>,
}

impl Textures {
    pub fn new(all: Vec<TextureData>) -> Self {
        let by_name = all.iter().map(|texture| texture.name.clone()).zip(0..).collect();
        Self { all: all.into(), by_name }
    }

    fn skin_of(&self, display: &DisplayData) -> Skin {
        let texture = self.by_name.get(&display.name.with_extension("")).map(|&index| &self.all[index]);
        let outlines = texture.iter().flat_map(|texture| &texture.contours);
        Skin {
            transform: display.place.matrix(),
            anchor: texture.map_or(Vec2::HALF, |texture| texture.pivot),
            contours: outlines.filter_map(|corners| Rect::around(corners.iter().copied())).collect(),
        }
    }
}

/// Of the armatures that share a name, the engine keeps the last.
pub(super) fn last_of_each_name<'t>(
    reading: &Reading<'_>,
    listed: impl Iterator<Item = &'t Tree<'t>>,
) -> Result<Vec<&'t Tree<'t>>, Fault> {
    let mut kept = Vec::new();
    let mut places = HashMap::default();
    for tree in listed {
        let name = reading.name_in(tree, "name")?;
        let place = *places.entry(name.clone()).or_insert(kept.len());
        match kept.get_mut(place) {
            Some(earlier) => {
                reading.remark(tree, format_args!("this armature replaces an earlier one called `{name}`"));
                *earlier = tree;
            }
            None => kept.push(tree),
        }
    }
    Ok(kept)
}

/// A bone that has its node.
struct AddedBone {
    /// Among the bones.
    index: usize,
    node: u16,
    /// What its keys are relative to.
    base: BonePlace,
    shown: Vec<Shown>,
}

/// An armature whose bones are in place, ready for its movements.
pub(super) struct Armature {
    rig: RigDef,
    pub data: ArmatureData,
    bones: HashMap<Name, AddedBone>,
}

impl Armature {
    pub fn new(
        reading: &Reading<'_>,
        name: Name,
        version: f32,
        bones: &[Bone<'_>],
        textures: &Textures,
    ) -> Result<Self, Fault> {
        let mut armature = Self {
            rig: RigDef::new(RigKind::Armature, name.clone()),
            data: ArmatureData { version, textures: textures.all.clone(), ..ArmatureData::default() },
            bones: HashMap::default(),
        };
        armature.rig.nodes.push(Node::new(name, "Armature".into(), NodeRole::Armature, None));
        let by_name: HashMap<&Name, &Bone<'_>> = bones.iter().rev().map(|bone| (&bone.data.name, bone)).collect();
        for bone in bones {
            // Parents come first, whatever the file's order.
            let ancestors = std::iter::successors(Some(by_name[&bone.data.name]), |bone| {
                by_name.get(&bone.data.parent).copied().filter(|_| !bone.data.parent.is_empty())
            });
            let waiting: Vec<_> = ancestors
                .take_while(|bone| !armature.bones.contains_key(&bone.data.name))
                .take(bones.len() + 1)
                .collect();
            if waiting.len() > bones.len() {
                return Err(bone.tree.fault(format_args!("the parents of bone `{}` form a cycle", bone.data.name)));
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
        let mut data = bone.data.clone();
        let parent = self.bones.get(&data.parent).filter(|_| !data.parent.is_empty()).map_or(0, |parent| parent.node);
        if parent == 0 && !data.parent.is_empty() {
            reading.remark(
                bone.tree,
                format_args!("there is no bone `{}` to be the parent of `{}`", data.parent, data.name),
            );
        }
        let base = if self.data.version >= RELATIVE_KEYS { data.place } else { BonePlace::PLAIN };
        let BonePlace { position, scale, z, .. } = base;
        let rest = NodePose { position, scale, z, rotation: base.rotation(), ..NodePose::PLAIN };
        let joint = Node { rest, ..Node::new(data.name.clone(), "Bone".into(), NodeRole::Joint, Some(parent)) };
        let node = self.add_node(bone.tree, joint)?;

        let mut shown = Vec::new();
        for display in &mut data.displays {
            shown.push(if display.kind == DisplayKind::Armature {
                Shown::Nested(self.add_holder(reading, bone.tree, node, &display.name)?)
            } else {
                display.image = self.add_image(display, textures);
                Shown::Image(display.image.unwrap_or(NodePose::NO_IMAGE))
            });
        }
        self.rig.nodes[usize::from(node)].first_image = data.displays.iter().find_map(|display| display.image);
        self.bones.insert(data.name.clone(), AddedBone { index: self.data.bones.len(), node, base, shown });
        self.data.bones.push(data);
        Ok(())
    }

    /// Adds the node that stands for the armature `name` on `bone`.
    fn add_holder(&mut self, reading: &Reading<'_>, tree: &Tree<'_>, bone: u16, name: &Name) -> Result<u16, Fault> {
        let holder = Node::new(name.clone(), "Armature".into(), NodeRole::Armature, Some(bone));
        let node = self.add_node(tree, Node { rest: NodePose { visible: false, ..NodePose::PLAIN }, ..holder })?;
        let source = Reference { path: name.to_string(), line: reading.line(tree) };
        self.rig.nested.push(NestedDef { node, source, speed: None });
        Ok(node)
    }

    fn add_image(&mut self, display: &DisplayData, textures: &Textures) -> Option<u32> {
        let (name, source, skin) = match display.kind {
            DisplayKind::Particles => (display.name.clone(), ImageSource::Particles, None),
            _ if display.name.is_empty() => return None,
            _ => (display.name.with_extension(".png"), ImageSource::Atlas, Some(textures.skin_of(display))),
        };
        self.rig.images.push(ImageDef { name, source, skin });
        Some(self.rig.images.len() as u32 - 1)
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
        let mut data = MovementData {
            name: reading.name_in(tree, "name")?,
            frames,
            blend_frames: tree.field_or("to", 0)?,
            pass_frames: tree.field_or("drTW", 0)?,
            speed: speed as f32,
            loops: tree.field_or("lp", true)?,
            easing,
            tracks: Vec::with_capacity(tracks.len()),
        };
        let time = |frames: i32| at(tree, Time::from_printed_seconds(f64::from(frames.max(0)) / (60.0 * speed)));
        let length = time(if data.pass_frames > 0 { data.pass_frames } else { frames.max(1) })?;
        let mut motion = MotionDef::new(data.name.clone(), frames.max(1) - 1, Pace::Flowing(length));
        motion.is_empty = frames <= 0;
        motion.passes = (!data.loops).into();
        motion.blend_in = time(data.blend_frames)?;
        for BoneTrack { bone, pacing, mut keys } in tracks {
            keys.shrink_to_fit();
            if let Some(bone) = self.bones.get(&bone) {
                let add = |node: u16, keys| motion.tracks.push(TrackDef { action_tag: node.into(), pacing, keys });
                split_keys(bone.node, &bone.base, &bone.shown, &keys, easing, add);
                data.tracks.push(TrackData { bone: bone.index, keys, pacing });
            }
        }
        // Of two tracks for one bone, the later plays.
        data.tracks.reverse();
        sort_by_number(&mut data.tracks, |track| track.bone as i64);
        data.tracks.dedup_by_key(|track| track.bone);
        motion.tracks.shrink_to_fit();
        self.rig.motions.push(motion);
        self.data.movements.push(data);
        Ok(())
    }

    /// Without a movement nothing would show, so each bone then shows its first display.
    pub fn finish(mut self) -> RigDef {
        for bone in self.bones.values().filter(|_| self.rig.motions.is_empty()) {
            match bone.shown.first() {
                Some(&Shown::Image(image)) => self.rig.nodes[usize::from(bone.node)].rest.image = image,
                Some(&Shown::Nested(holder)) => self.rig.nodes[usize::from(holder)].rest.visible = true,
                None => {}
            }
        }
        self.rig.armature = Some(self.data.into());
        self.rig
    }
}
