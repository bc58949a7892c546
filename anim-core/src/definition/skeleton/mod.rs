//! A skeleton, ready to pose. Lengths have y up and angles are clockwise degrees, as everywhere else.
//!
//! In its rig, the root is followed by its bones, then its slots, then a node for each skeleton that a slot can show.

mod keys;
mod matrix;
mod mesh;

pub(crate) use keys::{Ease, Key, SkeletonMotion, Track};
pub(crate) use matrix::{Matrix, pick, twice};
pub(crate) use mesh::{Influence, SkinnedMesh};

use crate::{Affine, BlendFunc, Name, Vec2};

/// A bone's values: its position, its rotation and skew, and its scale.
pub(crate) type BoneValues = [[f32; 2]; 3];

#[derive(Debug, Default)]
pub(crate) struct Skeleton {
    /// Each after its parent, and after the target of any IK that turns it.
    pub bones: Vec<Bone>,
    pub steps: Vec<Step>,
    pub iks: Vec<Ik>,
    /// Back to front, until a key says otherwise.
    pub slots: Vec<Slot>,
    /// The first is the default.
    pub skins: Vec<SkinDef>,
    /// One for each of the rig's own images.
    pub attachments: Vec<Attachment>,
    pub meshes: Vec<SkinnedMesh>,
    /// One for each of the rig's own motions.
    pub motions: Vec<SkeletonMotion>,
    pub rest_bones: Vec<BoneValues>,
    pub rest_slots: Vec<SlotValues>,
}

bitflags::bitflags! {
    /// What a bone takes from its parent.
    #[derive(Debug, Clone, Copy, PartialEq, Eq)]
    pub(crate) struct Inherits: u8 {
        const POSITION = 1;
        const ROTATION = 1 << 1;
        const SCALE = 1 << 2;
        /// Counts only without the scale.
        const REFLECTION = 1 << 3;
    }
}

#[derive(Debug, Clone, Copy)]
pub(crate) struct Bone {
    pub parent: Option<u16>,
    pub inherits: Inherits,
    pub length: f32,
}

#[derive(Debug, Clone, Copy)]
pub(crate) enum Step {
    PlaceBone(u16),
    ApplyIk(u16),
}

/// How to place the bones while one motion plays alone.
#[derive(Debug)]
pub(crate) struct MotionPlan {
    /// Where each still bone is, and each other bone's own matrix.
    pub start: Vec<Matrix>,
    /// Those whose own matrix changes.
    pub keyed_bones: Vec<u16>,
    pub steps: Vec<Step>,
}

/// Turns `root`, and `child` if there is one, toward `target`.
#[derive(Debug, Clone)]
pub(crate) struct Ik {
    pub name: Name,
    pub root: u16,
    pub child: Option<u16>,
    pub target: u16,
    pub rest: IkValues,
}

/// Its weight, and 1 or 0 for whether the joint bends the positive way.
pub(crate) type IkValues = [f32; 2];

#[derive(Debug, Clone, Copy)]
pub(crate) struct Slot {
    pub bone: u16,
    pub blend: BlendFunc,
    /// The attachment of its first display in the default skin, if that is a plain picture.
    pub first_picture: Option<u32>,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct SlotValues {
    /// Index into its display list; negative for none.
    pub display: i32,
    pub z: i32,
    /// Red, green, blue and opacity, from 0 to 255.
    pub color: [f32; 4],
}

#[derive(Debug, Default)]
pub(crate) struct SkinDef {
    pub name: Name,
    /// In order of slot, the display list of each slot that it has one for. An item is the number of an attachment.
    pub displays: Vec<(u16, Vec<Option<u32>>)>,
}

#[derive(Debug, Clone)]
pub(crate) struct Attachment {
    /// The display's own name, which need not be its picture's.
    pub name: Name,
    /// To its slot.
    pub transform: Affine,
    pub kind: AttachmentKind,
}

#[derive(Debug, Clone)]
pub(crate) enum AttachmentKind {
    Image,
    Mesh(u32),
    /// Which of the timelines nested directly in this one.
    Skeleton(u16),
    Outline(Vec<Vec2>),
}

impl Skeleton {
    /// Call it once the skins are complete.
    pub fn note_first_pictures(&mut self) {
        for number in 0..self.slots.len() {
            let first = self.displays(0, number as u16).first().copied().flatten();
            let is_picture = |first: &u32| matches!(self.attachments[*first as usize].kind, AttachmentKind::Image);
            self.slots[number].first_picture = first.filter(is_picture);
        }
    }

    pub fn bone_node(&self, bone: u16) -> u16 {
        1 + bone
    }

    pub fn slot_node(&self, slot: u16) -> u16 {
        1 + self.bones.len() as u16 + slot
    }

    /// The display list that a slot has in a skin.
    #[inline(always)]
    pub fn displays(&self, skin: u16, slot: u16) -> &[Option<u32>] {
        let of = |skin: u16| {
            let displays = &self.skins.get(usize::from(skin))?.displays;
            // Most skins list every slot.
            let direct = displays.get(usize::from(slot)).filter(|(listed, _)| *listed == slot);
            direct.or_else(|| Some(&displays[displays.binary_search_by_key(&slot, |(listed, _)| *listed).ok()?]))
        };
        of(skin).or_else(|| of(0)).map_or(&[], |(_, list)| list)
    }
}
