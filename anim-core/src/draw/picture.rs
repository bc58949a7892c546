//! Where the pieces of an instance's present frame lie.

use crate::clock::Clock;
use crate::manager::parts::bindings::Binding;
use crate::{Affine, Frame, Placement, Vec2};

/// One frame of a clip, placed in the world.
pub(super) struct Picture<'a> {
    pub frame: &'a Frame,
    pub binding: &'a Binding,
    /// From pixels about the frame's centre to the world.
    pub transform: Affine,
}

impl<'a> Picture<'a> {
    /// `placed` is the placement's transform, under any view.
    #[inline]
    pub fn new(clock: &Clock, binding: &'a Binding, placement: &Placement, placed: &Affine, pixel: f32) -> Self {
        let action = binding.animation.action_at(clock.action);
        let sprites = binding.sprites();
        let frame = action.frame(clock.playhead.frame);
        let centre = sprites.shape(frame.sprite).map_or(Vec2::ZERO, |shape| {
            (Vec2::HALF - shape.anchor.or(action.anchor).unwrap_or(placement.anchor)) * shape.size
        });
        let mirror = Vec2::mirror(placement.flip_x, placement.flip_y);
        Self { frame, binding, transform: placed.after_scale_and_move(mirror * pixel, centre * pixel) }
    }

    /// Each sprite with its transform to the world, bottom first.
    #[inline]
    pub fn for_each_sprite(&self, mut visit: impl FnMut(u32, &Affine)) {
        if let Some(sprite) = self.frame.sprite() {
            visit(sprite, &self.transform);
        }
        for part in self.frame.parts() {
            visit(
                part.sprite,
                &(self.transform * part.transform_for(&self.binding.sprites().shapes[part.sprite as usize])),
            );
        }
    }
}
