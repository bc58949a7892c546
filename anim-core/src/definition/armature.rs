//! An armature as its file states it. Playback has its own tracks; this is for games that read the file's data.

use std::sync::Arc;

use super::rig::TrackPacing;
use crate::{Affine, BlendFunc, Color, Name, NodePose, Vec2};

/// The place of a bone, a key or a picture, in the file's terms.
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub struct BonePlace {
    /// `x` and `y`.
    pub position: Vec2,
    /// `cX` and `cY`.
    pub scale: Vec2,
    /// `kX` and `kY`, in radians.
    pub angles: Vec2,
    /// `z`.
    pub z: i32,
}

impl BonePlace {
    pub(crate) const PLAIN: Self = Self { position: Vec2::ZERO, scale: Vec2::ONE, angles: Vec2::ZERO, z: 0 };

    /// As a node has it.
    pub(crate) fn rotation(&self) -> Vec2 {
        Vec2::new(self.angles.x.to_degrees(), -self.angles.y.to_degrees())
    }

    pub(crate) fn matrix(&self) -> Affine {
        Affine::place_skewed(self.position, self.scale, self.rotation())
    }

    /// A key that is relative to `bone`, made absolute.
    pub(crate) fn on(&self, bone: &Self) -> Self {
        let position = self.position + bone.position;
        let scale = self.scale + bone.scale - Vec2::ONE;
        Self { position, scale, angles: self.angles + bone.angles, z: self.z.saturating_add(bone.z) }
    }
}

/// One armature of a file; see [`Rig::armature`](crate::Rig::armature).
#[derive(Debug, Clone, Default)]
#[non_exhaustive]
pub struct ArmatureData {
    /// From 0.3, keys are relative to their bone.
    pub version: f32,
    /// Whether it is JSON from before version 1.1, whose colours cocos2d-x does not read.
    pub has_early_colors: bool,
    /// Each after its parent.
    pub bones: Vec<BoneData>,
    /// In the file's order.
    pub movements: Vec<MovementData>,
    /// Those of the whole file.
    pub textures: Arc<[TextureData]>,
}

/// A bone, and what it can show.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct BoneData {
    /// What it is called.
    pub name: Name,
    /// Empty for none.
    pub parent: Name,
    /// Where it rests.
    pub place: BonePlace,
    /// What [`KeyData::display`] indexes.
    pub displays: Vec<DisplayData>,
}

/// What sort of thing a bone shows.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum DisplayKind {
    /// A frame of a sheet.
    Image,
    /// Another armature of the file.
    Armature,
    /// A particle file.
    Particles,
}

/// One of the things that a bone can show.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct DisplayData {
    /// Of the frame, the armature or the file.
    pub name: Name,
    /// What sort of thing that is.
    pub kind: DisplayKind,
    /// Where a frame lies on the bone.
    pub place: BonePlace,
    /// Index into [`Rig::images`](crate::Rig::images); none for an armature, and without a name.
    pub image: Option<u32>,
}

/// A movement's settings and keys.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct MovementData {
    /// What it is called.
    pub name: Name,
    /// `dr`: the frames that its keys lie on.
    pub frames: i32,
    /// `to`: the frames that it blends in over.
    pub blend_frames: i32,
    /// `drTW`: the frames of time that one pass takes; 0 for as many as it has.
    pub pass_frames: i32,
    /// `sc`: 1 is 60 frames a second.
    pub speed: f32,
    /// `lp`.
    pub loops: bool,
    /// `twE`: the curve of keys that name none.
    pub easing: i32,
    /// In the order of their bones.
    pub tracks: Vec<TrackData>,
}

/// The keys of one bone in one movement.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct TrackData {
    /// Index into [`ArmatureData::bones`].
    pub bone: usize,
    /// In the file's order.
    pub keys: Vec<KeyData>,
    pub(crate) pacing: TrackPacing,
}

impl TrackData {
    /// `dl`: the share of its length by which it lags while looping.
    pub fn delay(&self) -> f32 {
        self.pacing.delay
    }

    /// `sc`: its length, in passes of its movement.
    pub fn length(&self) -> f32 {
        self.pacing.length
    }
}

/// A bone's whole pose on one frame.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct KeyData {
    /// The frame that it is on.
    pub frame: i32,
    /// Where it puts the bone.
    pub place: BonePlace,
    /// The bone's colour and opacity.
    pub color: Color,
    /// Index into the bone's displays; negative for none.
    pub display: i32,
    /// Whether the bone moves on toward the next key.
    pub tweens: bool,
    /// `twE`: the curve that it moves along.
    pub easing: i32,
    /// How the bone's picture is blended.
    pub blend: BlendFunc,
    /// None if all of it is empty.
    pub detail: Option<Box<KeyDetail>>,
}

/// What few keys have.
#[derive(Debug, Clone, Default, PartialEq)]
#[non_exhaustive]
pub struct KeyDetail {
    /// `evt`.
    pub event: Option<Name>,
    /// `mov`: what a nested armature is to play.
    pub movement: Option<Name>,
    /// `sd`.
    pub sound: Option<Name>,
    /// `sdE`.
    pub sound_effect: Option<Name>,
    /// `twEP`: the points of a custom curve.
    pub curve: Vec<f32>,
}

impl KeyDetail {
    pub(crate) fn unless_empty(self) -> Option<Box<Self>> {
        (self != Self::default()).then(|| self.into())
    }
}

impl KeyData {
    /// `node` with the place and the colour of this key, on a bone that rests at `rest`.
    pub(crate) fn pose_on(&self, node: &NodePose, rest: &NodePose) -> NodePose {
        NodePose {
            position: self.place.position + rest.position,
            scale: self.place.scale + rest.scale - Vec2::ONE,
            rotation: self.place.rotation() + rest.rotation,
            color: self.color,
            ..*node
        }
    }

    pub(crate) fn event(&self) -> Option<&Name> {
        self.detail.as_ref()?.event.as_ref()
    }

    pub(crate) fn movement(&self) -> Option<&Name> {
        self.detail.as_ref()?.movement.as_ref()
    }

    pub(crate) fn curve(&self) -> &[f32] {
        self.detail.as_ref().map_or(&[], |detail| &detail.curve)
    }
}

/// What a file says of one frame of its sheets.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct TextureData {
    /// The frame's name, without its extension.
    pub name: Name,
    /// In pixels.
    pub size: Vec2,
    /// Its anchor.
    pub pivot: Vec2,
    /// The corners of each of its collision outlines, from its anchor.
    pub contours: Vec<Vec<Vec2>>,
}
