//! Node trees and their keys: Cocos Studio scenes, UI layouts and armatures, in one form.

use std::sync::Arc;

use foldhash::HashMap;

use super::skeleton::Skeleton;
use super::{Marker, Reference};
use crate::basics::easing::Easing;
use crate::{Affine, ArmatureData, BlendFunc, Name, NodePose, Properties, Rect, Time, Vec2};

/// What a node tree came from, which decides how its nodes combine.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum RigKind {
    /// A Cocos Studio 2.x or 3.x scene. Its actions are ranges of one timeline.
    #[default]
    Timeline,
    /// A Cocos Studio 1.x UI layout. Each action has keys of its own.
    Layout,
    /// A Cocos Studio 1.x armature. Its nodes are bones and its actions movements.
    Armature,
    /// A DragonBones armature. Its nodes are bones and slots.
    Skeleton,
}

impl RigKind {
    /// Whether a file has several by name, which nest each other.
    pub(crate) fn is_named(self) -> bool {
        matches!(self, Self::Armature | Self::Skeleton)
    }
}

/// The part that a node plays in the tree.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum NodeRole {
    /// Only holds its children, as does any class that Celfray does not know.
    #[default]
    Plain,
    /// Takes its size from its image.
    Sprite,
    /// Keeps its size, and stretches its image to that.
    Widget,
    /// A widget whose image lies in its middle, unstretched.
    Panel,
    /// A scene's bone. Its children that are not bones are its skins.
    Bone,
    /// A bone that draws the skins of all bones under it, by their z.
    Skeleton,
    /// An armature's bone: its angles add to its parent's and its scales multiply them.
    Joint,
    /// Holds an armature's bones.
    Armature,
    /// A skeleton's bone, which shows nothing itself.
    SkeletonBone,
    /// What shows one of a list of displays on a skeleton's bone.
    Slot,
}

impl NodeRole {
    pub(crate) fn is_bone(self) -> bool {
        matches!(self, Self::Bone | Self::Skeleton)
    }
}

/// One node of a [`Rig`](crate::Rig).
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Node {
    /// What it is called.
    pub name: Name,
    /// Its class in the editor, such as `Sprite` or `Button`.
    pub class: Name,
    /// The file that it stands for, if that is not an image: nested scene, particles, map or sound.
    pub file: Option<Name>,
    /// The index of its parent, which is less than its own; none for the root.
    pub parent: Option<u16>,
    /// The part it plays.
    pub role: NodeRole,
    /// The game's own number for it.
    pub tag: i32,
    /// The number that keys find it by.
    pub action_tag: i32,
    /// Its size, unless it takes that from an image.
    pub size: Vec2,
    /// Mirrors a sprite's own image, or a whole widget, left to right.
    pub flip_x: bool,
    /// The same, top to bottom.
    pub flip_y: bool,
    /// Its values where no key sets them.
    pub rest: NodePose,
    /// For an armature's bone, the first image that its file gives it.
    pub(crate) first_image: Option<u32>,
}

impl Node {
    pub(crate) fn new(name: Name, class: Name, role: NodeRole, parent: Option<u16>) -> Self {
        let size = Vec2::ZERO;
        let rest = NodePose::PLAIN;
        Self {
            name,
            class,
            file: None,
            parent,
            role,
            tag: 0,
            action_tag: 0,
            size,
            flip_x: false,
            flip_y: false,
            rest,
            first_image: None,
        }
    }
}

/// A node tree as its file gives it. [`Library`](crate::Library) makes it playable.
#[derive(Debug, Clone, Default)]
pub struct RigDef {
    pub(crate) kind: RigKind,
    pub(crate) name: Name,
    pub(crate) format: Name,
    pub(crate) atlases: Vec<Reference>,
    /// Whether its format names no sheet, so that they are looked for beside it.
    pub(crate) has_unnamed_sheets: bool,
    /// For a skeleton, what its file calls itself. Its sheets may be named after that.
    pub(crate) file_name: Name,
    /// Whether it is the editor's own file, whose sheets need not have been published.
    pub(crate) is_editor_project: bool,
    /// Fonts, and images that only a widget's other states show.
    pub(crate) resources: Vec<Name>,
    /// Depth first, for a scene.
    pub(crate) nodes: Vec<Node>,
    /// In the order of their nodes.
    pub(crate) nested: Vec<NestedDef>,
    pub(crate) images: Vec<ImageDef>,
    pub(crate) motions: Vec<MotionDef>,
    pub(crate) armature: Option<Arc<ArmatureData>>,
    pub(crate) skeleton: Option<Arc<Skeleton>>,
    image_numbers: HashMap<(Name, ImageSource), u32>,
}

impl RigDef {
    pub(crate) fn new(kind: RigKind, name: Name) -> Self {
        Self { kind, name, ..Self::default() }
    }

    /// The number of a scene's image, which is added on first use. An empty name is no image.
    pub(crate) fn image(&mut self, name: Name, source: ImageSource) -> u32 {
        if name.is_empty() {
            return NodePose::NO_IMAGE;
        }
        *self.image_numbers.entry((name.clone(), source)).or_insert_with(|| {
            self.images.push(ImageDef { name, source, skin: None });
            self.images.len() as u32 - 1
        })
    }

    pub(crate) fn need_atlas(&mut self, atlas: Reference) {
        // Files repeat a few atlases many times over, mostly in runs.
        if !atlas.path.is_empty() && !self.atlases.iter().rev().take(64).any(|known| known.path == atlas.path) {
            self.atlases.push(atlas);
        }
    }
}

/// A node that stands for another tree: a scene's file, or an armature of the same file.
#[derive(Debug, Clone)]
pub(crate) struct NestedDef {
    pub node: u16,
    pub source: Reference,
    /// In place of the nested file's own.
    pub speed: Option<f32>,
}

/// Where an image is looked for first.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum ImageSource {
    File,
    Atlas,
    Particles,
    /// It stands for something that is no picture.
    Nothing,
}

#[derive(Debug, Clone)]
pub(crate) struct ImageDef {
    pub name: Name,
    pub source: ImageSource,
    pub skin: Option<Skin>,
}

/// How an image hangs on an armature's bone.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Skin {
    /// From the image, with its anchor as origin, to the bone.
    pub transform: Affine,
    /// 0 to 1 across the untrimmed image.
    pub anchor: Vec2,
    /// The rectangle round each of its collision outlines, from its anchor.
    pub contours: Vec<Rect>,
}

/// Keys that share a clock, and the actions that play them.
#[derive(Debug, Clone)]
pub(crate) struct MotionDef {
    /// The action that plays frames 0 to `last_frame`.
    pub name: Name,
    pub last_frame: i32,
    pub pace: Pace,
    /// 0 is endless.
    pub passes: u16,
    /// The action that follows its one pass.
    pub next: Option<Name>,
    /// Besides those of its tracks.
    pub markers: Vec<(i32, Marker)>,
    /// Whether its file gives it no frames. It then shows its first keys.
    pub is_empty: bool,
    /// How long it takes to blend in from the pose before or, in a skeleton, to fade in.
    pub blend_in: Time,
    pub tracks: Vec<TrackDef>,
    /// Further actions, each with its first and last frame.
    pub clips: Vec<(Name, i32, i32)>,
}

impl MotionDef {
    /// What Cocos Studio calls the whole of a timeline.
    pub const WHOLE: &str = "-- ALL --";

    pub fn new(name: Name, last_frame: i32, pace: Pace) -> Self {
        Self {
            name,
            last_frame,
            pace,
            passes: 0,
            next: None,
            markers: Vec::new(),
            is_empty: false,
            blend_in: Time::ZERO,
            tracks: Vec::new(),
            clips: Vec::new(),
        }
    }

    pub fn timeline(duration: i32, speed: f32) -> Self {
        Self::new(Self::WHOLE.into(), duration, Pace::Stepped(speed))
    }
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) enum Pace {
    /// Whole frames, each shown for 1/60 s over this speed.
    Stepped(f32),
    /// Flows from the first frame to the last in this time.
    Flowing(Time),
}

/// The keys of one property of the node with one action tag.
#[derive(Debug, Clone)]
pub(crate) struct TrackDef {
    pub action_tag: i32,
    pub pacing: TrackPacing,
    pub keys: Keys,
}

/// How a track's time differs from that of its motion.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct TrackPacing {
    /// The share of its own length by which it lags while looping.
    pub delay: f32,
    /// Its length, in passes.
    pub length: f32,
}

impl TrackPacing {
    pub const PLAIN: Self = Self { delay: 0.0, length: 1.0 };

    pub fn new(delay: f32, length: f32) -> Self {
        Self { delay: delay.rem_euclid(1.0), length: if length > 0.0 { length.clamp(0.001, 1000.0) } else { 1.0 } }
    }

    /// The frame of its keys that shows on `frame` of a motion. `passes` have gone by, if that loops.
    pub fn key_frame(self, frame: f32, last_frame: u16, passes: Option<u32>) -> f32 {
        let span = f32::from(last_frame);
        let Some(passes) = passes.filter(|_| last_frame > 0) else { return (frame / self.length).min(span) };
        let earlier = (f64::from(passes) / f64::from(self.length)).fract() as f32;
        (frame / self.length + (1.0 - self.delay + earlier) * span) % span
    }

    /// The frame of the motion's first pass that shows a key.
    pub fn motion_frame(self, key_frame: i32) -> i32 {
        (key_frame as f32 * self.length).round() as i32
    }

    pub fn spans_passes(self) -> bool {
        self.length != 1.0
    }
}

#[derive(Debug, Clone)]
pub(crate) enum Keys {
    /// Position, scale, rotation, skew, anchor, colour or opacity.
    Tweened(Properties, Vec<TweenKey>),
    /// Z, image, blend or visibility.
    Held(Properties, Vec<(i32, Held)>),
    Events(Vec<(i32, Name)>),
    Inner(Vec<(i32, InnerAction)>),
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct TweenKey {
    pub frame: i32,
    pub value: [f32; 3],
    pub easing: Easing,
}

/// A value that jumps.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Held {
    Z(i32),
    Image(u32),
    Blend(BlendFunc),
    Visible(bool),
}

/// What a key tells a nested tree to do.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) enum InnerAction {
    Loop(Name),
    Once(Name),
    Show(i32),
    /// Plays a movement as its file says; an empty name shows the start of the first one. Without `each_pass`
    /// it plays on across its parent's loops.
    Movement {
        name: Name,
        each_pass: bool,
    },
}
