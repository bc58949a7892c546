//! Carries node values down the tree.

use std::sync::{Mutex, OnceLock, PoisonError};

use crate::asset::{Rig, SpriteTable};
use crate::{Affine, NodePose, NodeRole, Vec2};

/// A node with all that it inherits, but for colour, which starts from the tint that it is drawn with.
#[derive(Debug, Clone, Copy)]
pub(crate) struct WorldNode {
    /// From its own space, with its anchor as origin, to that of the instance.
    pub transform: Affine,
    /// Its bottom left in its own space, which its children are measured from.
    pub corner: Vec2,
    pub size: Vec2,
    pub visible: bool,
    /// A bone's scale and angles in its armature.
    joint_scale: Vec2,
    joint_angles: Vec2,
}

const ABOVE_ROOT: WorldNode = WorldNode {
    transform: Affine::IDENTITY,
    corner: Vec2::ZERO,
    size: Vec2::ZERO,
    visible: true,
    joint_scale: Vec2::ONE,
    joint_angles: Vec2::ZERO,
};

/// The placed nodes of one pose, kept until that changes. Drawing, bounds and boxes all read them.
#[derive(Debug, Default)]
pub(crate) struct World {
    placed: OnceLock<Vec<WorldNode>>,
    /// The memory of the last ones, so that a steady frame allocates nothing.
    spare: Mutex<Vec<WorldNode>>,
}

impl Clone for World {
    fn clone(&self) -> Self {
        Self::default()
    }
}

impl World {
    /// Call it when anything that [`World::nodes`] is given has changed.
    pub fn forget(&mut self) {
        if let Some(placed) = self.placed.take() {
            self.spare = placed.into();
        }
    }

    /// `pixel` is the size of one of the art's pixels.
    pub fn nodes(&self, rig: &Rig, values: &[NodePose], sprites: &SpriteTable, pixel: f32) -> &[WorldNode] {
        self.placed.get_or_init(|| {
            let mut placed = std::mem::take(&mut *self.spare.lock().unwrap_or_else(PoisonError::into_inner));
            place_nodes(rig, values, sprites, pixel, &mut placed);
            placed
        })
    }
}

fn place_nodes(rig: &Rig, values: &[NodePose], sprites: &SpriteTable, pixel: f32, placed: &mut Vec<WorldNode>) {
    placed.clear();
    placed.reserve_exact(values.len());
    for ((node, link), values) in rig.nodes().iter().zip(&rig.links).zip(values) {
        let parent = node.parent.map_or(&ABOVE_ROOT, |parent| &placed[usize::from(parent)]);
        let next = if node.role == NodeRole::Joint {
            place_joint(values, parent, &placed[usize::from(link.container)])
        } else {
            let pictured = rig.sprite_of(values).filter(|_| node.role == NodeRole::Sprite);
            let size = pictured.and_then(|sprite| sprites.shape(sprite)).map_or(node.size, |shape| shape.size * pixel);
            let flips_whole = matches!(node.role, NodeRole::Widget | NodeRole::Panel);
            let mirror = if flips_whole { Vec2::mirror(node.flip_x, node.flip_y) } else { Vec2::ONE };
            let own = NodePose { position: values.position + parent.corner, scale: values.scale * mirror, ..*values };
            WorldNode {
                transform: parent.transform * own.transform(),
                corner: values.anchor * size * -1.0,
                size,
                visible: parent.visible && values.visible,
                ..ABOVE_ROOT
            }
        };
        placed.push(next);
    }
}

fn place_joint(values: &NodePose, parent: &WorldNode, armature: &WorldNode) -> WorldNode {
    let joint_scale = parent.joint_scale * values.scale;
    let joint_angles = parent.joint_angles + values.rotation;
    let Vec2 { x: tx, y: ty } = parent.transform.apply(values.position);
    let transform =
        Affine { tx, ty, ..armature.transform * Affine::place_skewed(Vec2::ZERO, joint_scale, joint_angles) };
    WorldNode { transform, visible: parent.visible && values.visible, joint_scale, joint_angles, ..*parent }
}
