//! Hangs pictures on placed nodes, and walks them in the order of drawing.

use super::sample::Pose;
use super::world::{JointPlace, Sprites, WorldNode};
use crate::asset::{Image, Rig};
use crate::{Affine, Color, NodePose, NodeRole, Rect, Vec2};

/// A pose with its sprites, set in the world.
pub(crate) struct SkinnedPose<'a> {
    sprites: Sprites<'a>,
    pub rig: &'a Rig,
    pub values: &'a [NodePose],
    members: &'a [u16],
    placed: &'a [WorldNode],
    /// From the instance's space to the world.
    placement: Affine,
    /// The size of one of the art's pixels.
    pixel: f32,
}

impl<'a> SkinnedPose<'a> {
    pub fn new(pose: &'a Pose, sprites: Sprites<'a>, placement: Affine, pixel: f32) -> Self {
        let rig = pose.rig();
        let values = pose.nodes();
        // A skeleton's lengths are its own, whatever the size of a pixel.
        let (placed, pixel) = match pose.solved() {
            Some(solved) => (&solved.placed[..], 1.0),
            None => (pose.world.nodes(rig, values, sprites, pixel), pixel),
        };
        Self { sprites, rig, values, members: pose.members(), placed, placement, pixel }
    }

    /// From a node's own space, with its anchor as origin, to the world.
    pub fn transform(&self, node: usize) -> Affine {
        self.placement * self.placed[node].place.transform
    }

    /// In the instance's own space.
    pub fn joint(&self, node: usize) -> JointPlace {
        self.placed[node].place
    }

    /// The image that a node shows, and the transform from pixels about its centre to the world.
    #[inline(always)]
    pub fn picture(&self, index: usize) -> Option<(&'a Image, Affine)> {
        let node = &self.rig.nodes()[index];
        let placed = &self.placed[index];
        let image = self.rig.images().get(self.values[index].image as usize)?;
        let size = self.sprites.shape_of(image)?.size;
        let pixel = Vec2::ONE * self.pixel;
        if let Some(skin) = &image.skin {
            let centre = (Vec2::HALF - skin.anchor) * size * pixel;
            return Some((image, (self.transform(index) * skin.transform).after_scale_and_move(pixel, centre)));
        }
        let scale = match node.role {
            NodeRole::Sprite => pixel * Vec2::mirror(node.flip_x, node.flip_y),
            NodeRole::Widget if placed.size != Vec2::ZERO => {
                Vec2::new(placed.size.x / size.x.max(1.0), placed.size.y / size.y.max(1.0))
            }
            _ => pixel,
        };
        Some((image, self.transform(index).after_scale_and_move(scale, placed.corner + placed.size * 0.5)))
    }

    /// The contours of what a bone shows, with the transform from their space to the world.
    pub fn contours(&self, index: usize) -> Option<(&'a [Rect], Affine)> {
        let skin = self.rig.images().get(self.values[index].image as usize)?.skin.as_ref()?;
        let transform = self.transform(index) * skin.transform;
        Some((&skin.contours, transform.after_scale_and_move(Vec2::ONE * self.pixel, Vec2::ZERO)))
    }

    /// Fills `colors` with each node's colour under `tint`.
    pub fn inherit_colors(&self, tint: Color, colors: &mut Vec<Color>) {
        colors.resize(self.values.len(), tint);
        for index in self.rig.order.iter().map(|&node| usize::from(node)) {
            let node = &self.rig.nodes()[index];
            let above = match node.parent {
                Some(_) if node.role == NodeRole::Joint => colors[usize::from(self.rig.links[index].container)],
                Some(parent) if !node.role.is_bone() => colors[usize::from(parent)],
                _ => tint,
            };
            let own = self.values[index].color;
            colors[index] = if own == Color::WHITE { above } else { above * own };
        }
    }

    pub fn is_visible(&self, node: usize) -> bool {
        self.placed[node].visible
    }

    /// In the order of their indices.
    pub fn visible_nodes(&self) -> impl Iterator<Item = usize> {
        (0..self.placed.len()).filter(|&node| self.placed[node].visible)
    }

    /// Calls `visit` with `node` and each node under it, if they are visible, bottom first.
    pub fn walk(&self, node: u16, visit: &mut impl FnMut(usize)) {
        let index = usize::from(node);
        if !self.placed[index].visible {
            return;
        }
        let range = &self.rig.links[index].members;
        let members = &self.members[range.start.into()..range.end.into()];
        let behind = members.iter().take_while(|&&member| self.values[usize::from(member)].z < 0).count();
        // One loop with one visit, so that a leaf, as most bones are, costs no call.
        for place in 0..=members.len() {
            let next = if place == behind { index } else { members[place - usize::from(place > behind)].into() };
            if next != index && !self.rig.links[next].members.is_empty() {
                self.walk(next as u16, visit);
            } else if self.placed[next].visible {
                visit(next);
            }
        }
    }
}
