//! Carries node values down the tree, and walks it in drawing order.

use super::Pose;
use crate::asset::{Rig, Shape, SpriteTable};
use crate::{Affine, Color, NodePose, NodeRole, Vec2};

/// A node with all that it inherits.
#[derive(Debug, Clone, Copy)]
pub(crate) struct WorldNode {
    /// From its own space, with its anchor as origin, to the world.
    pub transform: Affine,
    /// Its bottom left in its own space, which its children are measured from.
    corner: Vec2,
    size: Vec2,
    pub color: Color,
    pub visible: bool,
    /// For an armature and its bones: the armature's transform and colour, and the bone's scale and angles in it.
    armature: (Affine, Color),
    joint: (Vec2, Vec2),
}

/// A pose, set in the world.
pub(crate) struct WorldPose<'a> {
    pub sprites: &'a SpriteTable,
    pub rig: &'a Rig,
    pub pose: &'a Pose,
    base: WorldNode,
    /// The size of one of the art's pixels.
    pixel: f32,
}

impl<'a> WorldPose<'a> {
    pub fn new(pose: &'a Pose, sprites: &'a SpriteTable, transform: Affine, color: Color, pixel: f32) -> Self {
        let armature = (transform, color);
        let joint = (Vec2::ONE, Vec2::ZERO);
        let base = WorldNode { transform, corner: Vec2::ZERO, size: Vec2::ZERO, color, visible: true, armature, joint };
        Self { sprites, rig: pose.animation().rig().expect("a pose is made only for a rig"), pose, base, pixel }
    }

    /// One node, by way of its ancestors.
    pub fn place_one(&self, node: u16) -> WorldNode {
        let parent = self.rig.nodes()[usize::from(node)].parent;
        self.place(node.into(), &parent.map_or(self.base, |parent| self.place_one(parent)))
    }

    /// Every node.
    pub fn place_all(&self, placed: &mut Vec<WorldNode>) {
        placed.clear();
        for (index, node) in self.rig.nodes().iter().enumerate() {
            let next = self.place(index, node.parent.map_or(&self.base, |parent| &placed[usize::from(parent)]));
            placed.push(next);
        }
    }

    fn shape(&self, values: &NodePose) -> Option<(u32, &'a Shape)> {
        let sprite = self.rig.images().get(values.image as usize)?.sprite?;
        Some((sprite, self.sprites.shape(sprite)?))
    }

    fn place(&self, index: usize, parent: &WorldNode) -> WorldNode {
        let node = &self.rig.nodes()[index];
        let values = &self.pose.nodes()[index];
        let visible = parent.visible && values.visible;
        if node.role == NodeRole::Joint {
            let joint = (parent.joint.0 * values.scale, parent.joint.1 + values.rotation);
            let Vec2 { x: tx, y: ty } = parent.transform.apply(values.position);
            let transform = Affine { tx, ty, ..parent.armature.0 * Affine::place_skewed(Vec2::ZERO, joint.0, joint.1) };
            return WorldNode { transform, color: parent.armature.1 * values.color, visible, joint, ..*parent };
        }
        let mut own = NodePose { position: values.position + parent.corner, ..*values };
        if matches!(node.role, NodeRole::Widget | NodeRole::Panel) {
            own.scale = own.scale * Vec2::mirror(node.flip_x, node.flip_y);
        }
        let pictured = self.shape(values).filter(|_| node.role == NodeRole::Sprite);
        let size = pictured.map_or(node.size, |(_, shape)| shape.size * self.pixel);
        let color = if node.role.is_bone() { self.base.color } else { parent.color } * values.color;
        let transform = parent.transform * own.transform();
        WorldNode {
            transform,
            corner: values.anchor * size * -1.0,
            size,
            color,
            visible,
            armature: (transform, color),
            ..self.base
        }
    }

    /// The sprite that a node shows, and the transform from pixels about that sprite's centre to the world.
    pub fn picture(&self, index: usize, placed: &WorldNode) -> Option<(u32, Affine)> {
        let node = &self.rig.nodes()[index];
        let values = &self.pose.nodes()[index];
        let (sprite, shape) = self.shape(values)?;
        let pixel = Vec2::ONE * self.pixel;
        if let Some(skin) = &self.rig.images()[values.image as usize].skin {
            let centre = (Vec2::HALF - skin.anchor) * shape.size * pixel;
            return Some((sprite, (placed.transform * skin.transform).after_scale_and_move(pixel, centre)));
        }
        let scale = match node.role {
            NodeRole::Sprite => pixel * Vec2::mirror(node.flip_x, node.flip_y),
            NodeRole::Widget if placed.size != Vec2::ZERO => {
                Vec2::new(placed.size.x / shape.size.x.max(1.0), placed.size.y / shape.size.y.max(1.0))
            }
            _ => pixel,
        };
        Some((sprite, placed.transform.after_scale_and_move(scale, placed.corner + placed.size * 0.5)))
    }

    /// The contours of what a bone shows, with the transform from their space to the world.
    pub fn contours(&self, index: usize, placed: &WorldNode) -> Option<(&'a [crate::Rect], Affine)> {
        let skin = self.rig.images().get(self.pose.nodes()[index].image as usize)?.skin.as_ref()?;
        Some((
            &skin.contours,
            (placed.transform * skin.transform).after_scale_and_move(Vec2::ONE * self.pixel, Vec2::ZERO),
        ))
    }

    /// Calls `visit` with `node` and each node under it, if they are visible, bottom first.
    pub fn walk(&self, node: u16, placed: &[WorldNode], visit: &mut impl FnMut(usize)) {
        let index = usize::from(node);
        let values = &self.pose.values;
        if !placed[index].visible {
            return;
        }
        let range = &self.rig.links[index].members;
        let members = &values.members[range.start.into()..range.end.into()];
        let (behind, before) =
            members.split_at(members.iter().take_while(|&&member| values.nodes[usize::from(member)].z < 0).count());
        behind.iter().for_each(|&member| self.walk(member, placed, visit));
        visit(index);
        before.iter().for_each(|&member| self.walk(member, placed, visit));
    }
}
