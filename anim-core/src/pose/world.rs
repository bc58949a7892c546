//! Carries node values down the tree.

use std::sync::{Mutex, OnceLock, PoisonError};

use super::skeleton::Solved;
use crate::asset::{Image, Rig, Shape, SpriteTable};
use crate::{Affine, NodePose, NodeRole, Vec2};

/// A bone in its armature's space. Bones do not inherit by matrix, so their children need more than `transform`.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct JointPlace {
    /// From the bone to the armature.
    pub transform: Affine,
    /// What the positions of its children count from: where it lies, but for [`ParentJoint::own`].
    pub origin: Vec2,
    /// The product of its scale and those above it.
    pub scale: Vec2,
    /// The sum of its [rotation](NodePose::rotation) and those above it.
    pub angles: Vec2,
}

/// The bone that an armature hangs on as cocos2d-x nests one; see [`Manager::set_parent_joint`](crate::Manager::set_parent_joint).
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct ParentJoint {
    /// Its top bones are children of this one.
    pub place: JointPlace,
    /// The inner armature's own transform, which the engine applies inside each of its bones.
    pub own: Affine,
}

/// A node with all that it inherits, but for colour, which starts from the tint that it is drawn with.
#[derive(Debug, Clone, Copy)]
pub(crate) struct WorldNode {
    /// Its transform is from its own space, with its anchor as origin, to that of the instance.
    pub place: JointPlace,
    /// Its bottom left in its own space, which its children are measured from.
    pub corner: Vec2,
    pub size: Vec2,
    pub visible: bool,
}

const ABOVE_ROOT: WorldNode = WorldNode {
    place: JointPlace { transform: Affine::IDENTITY, origin: Vec2::ZERO, scale: Vec2::ONE, angles: Vec2::ZERO },
    corner: Vec2::ZERO,
    size: Vec2::ZERO,
    visible: true,
};

/// Finds the sprites that an [`Image::table`] stands for.
pub(crate) trait SpriteTables {
    fn table(&self, number: u16) -> &SpriteTable;
}

/// The sprites that one instance can show.
#[derive(Clone, Copy)]
pub(crate) struct Sprites<'a> {
    pub own: &'a SpriteTable,
    pub others: &'a dyn SpriteTables,
}

impl<'a> Sprites<'a> {
    pub fn shape_of(&self, image: &Image) -> Option<&'a Shape> {
        image.table.map_or(self.own, |number| self.others.table(number)).shape(image.sprite?)
    }
}

/// The placed nodes of one pose, kept until that changes. Drawing, bounds and boxes all read them.
#[derive(Debug, Default)]
pub(crate) struct World {
    placed: OnceLock<Vec<WorldNode>>,
    /// The memory of the last ones, so that a steady frame allocates nothing.
    spare: Mutex<Vec<WorldNode>>,
    parent_joint: Option<Box<ParentJoint>>,
    /// In place of `placed`, for a skeleton.
    pub(super) solved: OnceLock<Box<Solved>>,
}

impl Clone for World {
    fn clone(&self) -> Self {
        Self { parent_joint: self.parent_joint.clone(), ..Self::default() }
    }
}

impl World {
    /// Call it when anything that [`World::nodes`] is given has changed.
    pub fn forget(&mut self) {
        self.solved.take();
        if let Some(placed) = self.placed.take() {
            self.spare = placed.into();
        }
    }

    pub fn parent_joint(&self) -> Option<&ParentJoint> {
        self.parent_joint.as_deref()
    }

    pub fn set_parent_joint(&mut self, joint: Option<ParentJoint>) {
        match (&mut self.parent_joint, joint) {
            (Some(kept), Some(joint)) => **kept = joint,
            (kept, joint) => *kept = joint.map(Box::new),
        }
        self.forget();
    }

    /// `pixel` is the size of one of the art's pixels.
    pub fn nodes(&self, rig: &Rig, values: &[NodePose], sprites: Sprites<'_>, pixel: f32) -> &[WorldNode] {
        self.placed.get_or_init(|| {
            let mut placed = std::mem::take(&mut *self.spare.lock().unwrap_or_else(PoisonError::into_inner));
            placed.reserve_exact(values.len().saturating_sub(placed.len()));
            placed.resize(values.len(), ABOVE_ROOT);
            if rig.nodes()[0].role == NodeRole::Armature {
                place_joints(rig, values, self.parent_joint(), &mut placed);
            } else {
                place_nodes(rig, values, sprites, pixel, &mut placed);
            }
            placed
        })
    }
}

fn place_nodes(rig: &Rig, values: &[NodePose], sprites: Sprites<'_>, pixel: f32, placed: &mut [WorldNode]) {
    for index in rig.order.iter().map(|&node| usize::from(node)) {
        let node = &rig.nodes()[index];
        let values = &values[index];
        let parent = node.parent.map_or(&ABOVE_ROOT, |parent| &placed[usize::from(parent)]);
        if node.role == NodeRole::Joint || (node.role == NodeRole::Armature && is_on_joint(rig, index)) {
            placed[index] = place_joint(values, parent, Some(&placed[outermost_armature(rig, index)].place.transform));
            continue;
        }
        let pictured = rig.images().get(values.image as usize).filter(|_| node.role == NodeRole::Sprite);
        let size = pictured.and_then(|image| sprites.shape_of(image)).map_or(node.size, |shape| shape.size * pixel);
        let flips_whole = matches!(node.role, NodeRole::Widget | NodeRole::Panel);
        let mirror = if flips_whole { Vec2::mirror(node.flip_x, node.flip_y) } else { Vec2::ONE };
        let own = NodePose { position: values.position + parent.corner, scale: values.scale * mirror, ..*values };
        placed[index] = WorldNode {
            corner: values.anchor * size * -1.0,
            size,
            ..at(parent.place.transform * own.transform(), parent.visible && values.visible)
        };
    }
}

fn is_on_joint(rig: &Rig, node: usize) -> bool {
    rig.nodes()[node].parent.is_some_and(|parent| rig.nodes()[usize::from(parent)].role == NodeRole::Joint)
}

/// For a bone of an armature that a scene nests.
fn outermost_armature(rig: &Rig, bone: usize) -> usize {
    let mut armature = bone;
    while rig.nodes()[armature].role == NodeRole::Joint || is_on_joint(rig, armature) {
        armature = rig.links[armature].container.into();
    }
    armature
}

pub(super) fn at(transform: Affine, visible: bool) -> WorldNode {
    let place = JointPlace { transform, origin: Vec2::new(transform.tx, transform.ty), ..ABOVE_ROOT.place };
    WorldNode { place, visible, ..ABOVE_ROOT }
}

/// In an armature, the bones of nested ones go on from the bone that shows them.
fn place_joints(rig: &Rig, values: &[NodePose], parent_joint: Option<&ParentJoint>, placed: &mut [WorldNode]) {
    let root = at(values[0].transform(), values[0].visible);
    placed[0] = parent_joint.map_or(root, |joint| WorldNode { place: joint.place, ..root });
    let armature = Some(&root.place.transform).filter(|&transform| *transform != Affine::IDENTITY);
    for index in rig.order[1..].iter().map(|&node| usize::from(node)) {
        let parent = &placed[usize::from(rig.nodes()[index].parent.unwrap_or(0))];
        let mut joint = place_joint(&values[index], parent, armature);
        if let Some(ParentJoint { own, .. }) = parent_joint {
            joint.place.transform = joint.place.transform * *own;
        }
        placed[index] = joint;
    }
}

#[inline(always)]
fn place_joint(values: &NodePose, parent: &WorldNode, armature: Option<&Affine>) -> WorldNode {
    let above = &parent.place;
    let scale = above.scale * values.scale;
    let angles = above.angles + values.rotation;
    let origin = Affine { tx: above.origin.x, ty: above.origin.y, ..above.transform }.apply(values.position);
    let own = Affine::place_skewed(Vec2::ZERO, scale, angles);
    let turned = armature.map_or(own, |armature| *armature * own);
    let place = JointPlace { transform: Affine { tx: origin.x, ty: origin.y, ..turned }, origin, scale, angles };
    WorldNode { place, visible: parent.visible && values.visible, ..*parent }
}
