//! Where and how an instance is drawn.

use super::storage::make_room;
use crate::{Affine, BlendFunc, Color, Error, Result, Vec2};

/// How an instance's pixels combine with what is behind them.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Blend {
    /// Covers it, by alpha.
    #[default]
    Normal,
    /// Adds light to it.
    Add,
    /// Darkens it.
    Multiply,
    /// Lightens it.
    Screen,
}

impl Blend {
    /// Every blend, in the order of their stored numbers.
    pub const ALL: [Self; 4] = [Self::Normal, Self::Add, Self::Multiply, Self::Screen];

    #[inline]
    pub(crate) fn func(self, premultiplied: bool) -> BlendFunc {
        let normal = if premultiplied { BlendFunc::PREMULTIPLIED } else { BlendFunc::STRAIGHT };
        match self {
            Self::Normal => normal,
            Self::Add => BlendFunc { destination: 1, ..normal },
            Self::Multiply => BlendFunc { source: 774, ..normal },
            Self::Screen => BlendFunc { destination: 769, ..normal },
        }
    }
}

/// An instance's place in the world, with the meaning that a cocos2d-x sprite gives each field.
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub struct Placement {
    /// Where its anchor lies.
    pub position: Vec2,
    /// About its anchor; a negative scale mirrors about it.
    pub scale: Vec2,
    /// 0 to 1 across the untrimmed frame, y up. A frame's or an action's own anchor wins over it, and a node tree has none.
    pub anchor: Vec2,
    /// Clockwise degrees about its anchor.
    pub rotation: f32,
    /// Higher is drawn later; among equals, the younger instance.
    pub z: i32,
    /// Multiplies its colours and opacity.
    pub tint: Color,
    /// Mirrors the picture left to right within its untrimmed box.
    pub flip_x: bool,
    /// Mirrors the picture top to bottom within its untrimmed box.
    pub flip_y: bool,
    /// A hidden instance plays on, and keeps its bounds and boxes.
    pub visible: bool,
    /// How it is blended.
    pub blend: Blend,
    /// The host's own.
    pub user: u64,
}

impl Default for Placement {
    fn default() -> Self {
        Self::at(Vec2::ZERO)
    }
}

impl Placement {
    /// Upright, untinted and centred on `position`.
    pub const fn at(position: Vec2) -> Self {
        Self {
            position,
            scale: Vec2::ONE,
            anchor: Vec2::HALF,
            rotation: 0.0,
            z: 0,
            tint: Color::WHITE,
            flip_x: false,
            flip_y: false,
            visible: true,
            blend: Blend::Normal,
            user: 0,
        }
    }

    /// Checks that every number is finite.
    ///
    /// # Errors
    /// If one is not.
    #[inline]
    pub fn check(&self) -> Result<()> {
        let finite =
            self.position.is_finite() & self.scale.is_finite() & self.anchor.is_finite() & self.rotation.is_finite();
        if finite { Ok(()) } else { Err(not_finite("a placement")) }
    }

    /// For a node tree, which has no box: it is flipped about its origin.
    #[inline]
    pub(crate) fn tree_transform(&self) -> Affine {
        Affine::place(self.position, self.scale * Vec2::mirror(self.flip_x, self.flip_y), self.rotation)
    }

    #[inline]
    pub(crate) fn transform(&self) -> Affine {
        Affine::place(self.position, self.scale, self.rotation)
    }
}

#[cold]
pub(crate) fn not_finite(what: &str) -> Error {
    Error::invalid(format_args!("{what} has a number that is NaN or infinite"))
}

#[derive(Debug)]
pub(crate) struct Placements {
    /// Reaches only as far as the last slot that was ever placed.
    slots: Vec<Option<Placement>>,
    /// How many pixels of art make one unit of the world.
    pub content_scale: f32,
}

impl Default for Placements {
    fn default() -> Self {
        Self { slots: Vec::new(), content_scale: 1.0 }
    }
}

impl Placements {
    pub fn slots(&self) -> &[Option<Placement>] {
        &self.slots
    }

    #[inline]
    pub fn get(&self, slot: usize) -> Option<&Placement> {
        self.slots.get(slot)?.as_ref()
    }

    /// A slot that had none gets the default.
    #[inline]
    pub fn get_or_add(&mut self, slot: usize) -> &mut Placement {
        if slot >= self.slots.len() {
            make_room(&mut self.slots, slot + 1);
            self.slots.resize(slot + 1, None);
        }
        self.slots[slot].get_or_insert_default()
    }

    pub fn remove(&mut self, slot: usize) {
        if let Some(placement) = self.slots.get_mut(slot) {
            *placement = None;
        }
    }
}
