//! Giving instances a place in the world.

use super::composition::Manager;
use super::parts::instances::InstanceId;
use super::parts::placements::{Placement, not_finite};
use crate::{Error, Result, Vec2};

impl Manager {
    /// Gives an instance a place in the world. Only placed instances are drawn; the others cost no
    /// memory for it.
    ///
    /// # Errors
    /// If the id is stale, or a number is not finite.
    #[inline]
    pub fn place(&mut self, id: InstanceId, placement: Placement) -> Result<()> {
        placement.check()?;
        *self.placements.get_or_add(self.instances.slot(id)?) = placement;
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
        ids.iter().try_for_each(|&id| self.instances.slot(id).map(drop))?;
        for (id, &value) in ids.iter().zip(values) {
            set(self.placements.get_or_add(id.index()), value);
        }
        Ok(())
    }

    /// Where an instance is placed; none if it is not.
    ///
    /// # Errors
    /// If the id is stale.
    pub fn placement(&self, id: InstanceId) -> Result<Option<&Placement>> {
        Ok(self.placements.get(self.instances.slot(id)?))
    }

    /// Sets how many pixels of art make one unit of the world, as cocos2d-x's content scale factor does.
    ///
    /// # Errors
    /// If `pixels_per_unit` is not a positive number.
    pub fn set_content_scale(&mut self, pixels_per_unit: f32) -> Result<()> {
        if !(pixels_per_unit.is_normal() && pixels_per_unit > 0.0) {
            return Err(Error::invalid(format_args!("the content scale must be positive, not {pixels_per_unit:?}")));
        }
        if self.placements.content_scale != pixels_per_unit {
            self.placements.content_scale = pixels_per_unit;
            self.instances.forget_world_transforms();
        }
        Ok(())
    }

    /// How many pixels of art make one unit of the world; 1 unless set.
    pub fn content_scale(&self) -> f32 {
        self.placements.content_scale
    }
}
