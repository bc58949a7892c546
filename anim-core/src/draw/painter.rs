//! Draws one instance, and whatever hangs on it.

use super::output::Output;
use super::picture::Picture;
use super::pieces::pieces;
use super::skeleton_quads::Quads;
use crate::manager::parts::bindings::Binding;
use crate::manager::parts::overrides::Customised;
use crate::pose::{SkinnedPose, Solver};
use crate::{Affine, Blend, BlendFunc, Color, InstanceId, Manager, Phase, Placement};

/// A visible node's place in the order of drawing, for a host that draws things of its own between nodes.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[repr(C)]
pub struct DrawnNode {
    /// Whose node it is.
    pub instance: InstanceId,
    /// Index into [`Manager::nodes`].
    pub node: u32,
    /// How many of the list's indices come up to the end of its own picture.
    pub indices_drawn: u32,
}

pub(super) struct Painter<'a> {
    pub manager: &'a Manager,
    pub output: &'a mut Output,
    /// Memory for the colours of a tree's nodes: one list for each tree that is being drawn inside another.
    pub spare_colors: &'a mut Vec<Vec<Color>>,
    pub solvers: &'a mut Vec<Solver>,
    pub quads: &'a mut Quads,
    pub nodes: Option<&'a mut Vec<DrawnNode>>,
    /// The size of one of the art's pixels.
    pub pixel: f32,
}

/// A node keeps its `own` blend, unless its instance asks for another than the normal one.
#[inline(always)]
pub(super) fn blend_func(own: BlendFunc, instance: Blend, premultiplied: bool) -> BlendFunc {
    match own {
        _ if instance != Blend::Normal => instance.func(premultiplied),
        BlendFunc { source: 1, .. } if !premultiplied => BlendFunc { source: BlendFunc::STRAIGHT.source, ..own },
        _ => own,
    }
}

impl Painter<'_> {
    /// `outer` is what its placement counts from: the view, or the node that it hangs on.
    #[inline]
    pub fn draw(&mut self, slot: usize, placement: &Placement, outer: Option<&Affine>, tint: Color) {
        let manager = self.manager;
        let instance = &manager.instances[slot];
        let binding = manager.bindings.get(instance.binding);
        let tint = placement.tint * tint;
        let under_outer = |own: Affine| outer.map_or(own, |outer| *outer * own);
        if let Some(tree) = manager.instances.tree(slot) {
            if tree.pose.is_skeleton() {
                return self.draw_skeleton(
                    slot,
                    &tree.pose,
                    binding,
                    under_outer(placement.tree_transform()),
                    placement.blend,
                    tint,
                );
            }
            let sprites = manager.bindings.sprites_for(binding);
            let world = SkinnedPose::new(&tree.pose, sprites, under_outer(placement.tree_transform()), self.pixel);
            return self.draw_tree(slot, &world, binding, placement.blend, tint);
        }
        let picture =
            Picture::new(&instance.clock, binding, placement, &under_outer(placement.transform()), self.pixel);
        if let Some(custom) = manager.customisations.get(slot) {
            return self.draw_pieces(&picture, custom, placement.blend, tint);
        }
        picture.for_each_sprite(|sprite, transform| {
            let blend = |premultiplied| placement.blend.func(premultiplied);
            self.output.add(binding, manager.textures(), sprite, transform, tint, blend);
        });
    }

    /// Draws an instance that need not be placed.
    pub fn draw_if_visible(&mut self, slot: usize, outer: &Affine, tint: Color) {
        let placement = self.manager.placements.get(slot).copied().unwrap_or_default();
        if placement.visible && self.manager.instances[slot].clock.phase != Phase::Despawning {
            self.draw(slot, &placement, Some(outer), tint);
        }
    }

    #[inline(never)]
    fn draw_tree(&mut self, slot: usize, world: &SkinnedPose<'_>, own: &Binding, blend: Blend, tint: Color) {
        let manager = self.manager;
        let instance = manager.instances.id_at(slot);
        let host = manager.customisations.get(slot).filter(|custom| !custom.guests.is_empty());
        let mut colors = self.spare_colors.pop().unwrap_or_default();
        world.inherit_colors(tint, &mut colors);
        world.walk(0, &mut |node| {
            if let Some((image, transform)) = world.picture(node)
                && let Some(sprite) = image.sprite
            {
                let binding = image.table.map_or(own, |number| manager.bindings.get(number));
                let blend = |premultiplied| blend_func(world.values[node].blend, blend, premultiplied);
                self.output.add(binding, manager.textures(), sprite, &transform, colors[node], blend);
            }
            if let Some(nodes) = &mut self.nodes {
                nodes.push(DrawnNode { instance, node: node as u32, indices_drawn: self.output.index_count() });
            }
            if let Some(host) = host {
                self.draw_guests(host, node as u16, &world.transform(node), colors[node]);
            }
        });
        self.spare_colors.push(colors);
    }

    #[inline(never)]
    fn draw_pieces(&mut self, picture: &Picture<'_>, custom: &Customised, blend: Blend, tint: Color) {
        for piece in pieces(picture, custom, &self.manager.bindings, self.pixel) {
            let color = tint * piece.values.color;
            if let Some((binding, sprite, transform)) = piece.shown {
                let blend = |premultiplied| blend_func(piece.values.blend, blend, premultiplied);
                self.output.add(binding, self.manager.textures(), sprite, &transform, color, blend);
            }
            if let Some(slot) = piece.slot {
                self.draw_guests(custom, slot, &piece.place, color);
            }
        }
    }

    #[inline(never)]
    pub(super) fn draw_guests(&mut self, host: &Customised, node: u16, place: &Affine, color: Color) {
        host.guests_on(node).for_each(|guest| self.draw_if_visible(guest.index(), place, color));
    }
}
