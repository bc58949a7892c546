//! The textures that a manager draws with, and pictures of the host's own.

use super::composition::Manager;
use super::parts::bindings::TextureInfo;
use crate::{Animation, Error, ErrorKind, Result, Sprite, Vec2};

/// The sprites that some instances of one animation are drawn with: at first, the animation's own.
#[derive(Debug, Clone, Copy)]
#[non_exhaustive]
pub struct SpriteSet<'a> {
    /// It is never 0 and never reused.
    pub id: u64,
    /// The version of the animation that its instances play.
    pub animation: &'a Animation,
    /// How many they are, with those that take a skin or a display from it. Without any, the set ends when the next step begins.
    pub instances: u32,
}

impl Manager {
    /// Every texture that an instance has used so far. The list only grows, at a spawn, a restore or a reload.
    pub fn textures(&self) -> &[TextureInfo] {
        self.bindings.textures()
    }

    /// Tells the manager what the host found when it loaded a texture. Drawing needs the size, and
    /// many atlases do not state it.
    ///
    /// # Errors
    /// If there is no such texture, or the size is not positive.
    pub fn describe_texture(&mut self, texture: u32, size: Vec2, premultiplied: bool) -> Result<()> {
        self.bindings.describe_texture(texture, size, premultiplied)
    }

    /// Every sprite set. A spawn, a restore or a reload starts one for an animation that has no open one.
    pub fn sprite_sets(&self) -> impl Iterator<Item = SpriteSet<'_>> {
        (self.bindings.iter()).map(|binding| SpriteSet {
            id: binding.serial,
            animation: &binding.animation,
            instances: binding.instances,
        })
    }

    /// Has a set's instances drawn and measured with `sprites`, one for each of [`Animation::sprites`].
    /// Snapshots do not keep them.
    ///
    /// # Errors
    /// If there is no such set, or the number of sprites is wrong.
    pub fn replace_sprites(&mut self, set: u64, sprites: Vec<Sprite>) -> Result<()> {
        let number = self.binding_of_set(set)?;
        let animation = &self.bindings.get(number).animation;
        if sprites.len() != animation.sprites().len() {
            let cause = format!("it has {} sprites, not {}", animation.sprites().len(), sprites.len());
            return Err(Error::invalid(cause).in_file(animation.path()));
        }
        self.bindings.replace_sprites(number, sprites);
        self.instances.forget_world_transforms();
        Ok(())
    }

    /// Keeps a set to the instances that it has. The next one of its animation starts a new set.
    ///
    /// # Errors
    /// If there is no such set.
    pub fn close_sprite_set(&mut self, set: u64) -> Result<()> {
        self.bindings.close(self.binding_of_set(set)?);
        Ok(())
    }

    fn binding_of_set(&self, set: u64) -> Result<u16> {
        let missing = || Error::new(ErrorKind::NotFound, format_args!("there is no sprite set {set}"));
        self.bindings.with_serial(set).ok_or_else(missing)
    }
}
