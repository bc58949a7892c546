//! Where and how an instance is drawn.

use super::instance::{Flags, InstanceId};
use super::manager::{Manager, make_room};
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
fn not_finite(what: &str) -> Error {
    Error::invalid(format_args!("{what} has a number that is NaN or infinite"))
}

impl Manager {
    /// Gives an instance a place in the world. Only placed instances are drawn; the others cost no
    /// memory for it.
    ///
    /// # Errors
    /// If the id is stale, or a number is not finite.
    #[inline]
    pub fn place(&mut self, id: InstanceId, placement: Placement) -> Result<()> {
        placement.check()?;
        *self.placement_mut(self.slot(id)?) = placement;
        Ok(())
    }

    /// Moves many instances at once, placing any that were not placed.
    ///
    /// # Errors
    /// If an id is stale, a number is not finite or the lists differ in length. Then none is moved.
    pub fn set_positions(&mut self, ids: &[InstanceId], positions: &[Vec2]) -> Result<()> {
        if !positions.iter().fold(true, |finite, position| finite & position.is_finite()) {
            return Err(not_finite("a position"));
        }
        self.update_placements(ids, positions, |placement, position| placement.position = position)
    }

    /// Sets the z of many instances at once, placing any that were not placed.
    ///
    /// # Errors
    /// If an id is stale or the lists differ in length. Then none is changed.
    pub fn set_z_orders(&mut self, ids: &[InstanceId], z_orders: &[i32]) -> Result<()> {
        self.update_placements(ids, z_orders, |placement, z| placement.z = z)
    }

    fn update_placements<T: Copy>(
        &mut self,
        ids: &[InstanceId],
        values: &[T],
        set: impl Fn(&mut Placement, T),
    ) -> Result<()> {
        if ids.len() != values.len() {
            return Err(Error::invalid(format_args!("there are {} ids but {} values", ids.len(), values.len())));
        }
        ids.iter().try_for_each(|&id| self.slot(id).map(drop))?;
        ids.iter().zip(values).for_each(|(id, &value)| set(self.placement_mut(id.index()), value));
        Ok(())
    }

    /// Where an instance is placed; none if it is not.
    ///
    /// # Errors
    /// If the id is stale.
    pub fn placement(&self, id: InstanceId) -> Result<Option<&Placement>> {
        let slot = self.slot(id)?;
        Ok(self.placements.get(slot).filter(|_| self.instances[slot].is_placed()))
    }

    #[inline]
    pub(super) fn placement_mut(&mut self, slot: usize) -> &mut Placement {
        if !self.instances[slot].is_placed() {
            self.add_placement(slot);
        }
        &mut self.placements[slot]
    }

    #[cold]
    fn add_placement(&mut self, slot: usize) {
        let len = self.placements.len().max(slot + 1);
        make_room(&mut self.placements, len);
        self.placements.resize(len, Placement::default());
        self.placements[slot] = Placement::default();
        self.instances[slot].flags.insert(Flags::PLACED);
    }

    /// Sets how many pixels of art make one unit of the world, as cocos2d-x's content scale factor does.
    ///
    /// # Errors
    /// If `pixels_per_unit` is not a positive number.
    pub fn set_content_scale(&mut self, pixels_per_unit: f32) -> Result<()> {
        if !(pixels_per_unit.is_normal() && pixels_per_unit > 0.0) {
            return Err(Error::invalid(format_args!("the content scale must be positive, not {pixels_per_unit:?}")));
        }
        self.content_scale = Some(pixels_per_unit);
        Ok(())
    }

    /// How many pixels of art make one unit of the world; 1 unless set.
    pub fn content_scale(&self) -> f32 {
        self.content_scale.unwrap_or(1.0)
    }
}
