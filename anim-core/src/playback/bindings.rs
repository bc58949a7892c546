//! The animations that a manager's instances play, and their textures, under small numbers.

use foldhash::HashMap;

use super::manager::Manager;
use crate::{Animation, Error, Name, Result, Texture, Vec2, limits};

/// A texture that a manager's instances use. Its index in [`Manager::textures`] never changes.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct TextureInfo {
    /// The image file.
    pub path: Name,
    /// Its size in pixels: as the host described it, else as an atlas states it.
    pub size: Option<Vec2>,
    /// Whether its colours are multiplied by its alpha. Until described, they are taken to be.
    pub premultiplied: bool,
    /// Whether the host has [described](Manager::describe_texture) it.
    pub described: bool,
}

/// An animation in use.
#[derive(Debug)]
pub(crate) struct Binding {
    pub animation: Animation,
    /// The manager's index for each of the animation's textures.
    pub textures: Box<[u32]>,
    pub(super) instances: u32,
}

#[derive(Debug, Default)]
pub(crate) struct Bindings {
    slots: Vec<Option<Binding>>,
    by_address: HashMap<usize, u16>,
    textures: Vec<TextureInfo>,
    texture_by_path: HashMap<Name, u32>,
}

impl Bindings {
    /// The number of `animation`, with one more instance counted against it.
    pub(super) fn acquire(&mut self, animation: &Animation) -> Result<u16> {
        let number = match self.by_address.get(&animation.address()) {
            Some(&number) => number,
            None => self.bind(animation)?,
        };
        self.get_mut(number).instances += 1;
        Ok(number)
    }

    fn bind(&mut self, animation: &Animation) -> Result<u16> {
        let has_gap = self.by_address.len() < self.slots.len();
        let number = has_gap.then(|| self.slots.iter().position(Option::is_none)).flatten().unwrap_or(self.slots.len());
        if number >= limits::ANIMATIONS_PER_MANAGER {
            return Err(Error::invalid(format_args!("a manager plays at most {number} different animations at once")));
        }
        let textures = animation.textures().map(|texture| self.texture_number(texture)).collect();
        self.slots.resize_with(self.slots.len().max(number + 1), || None);
        self.slots[number] = Some(Binding { animation: animation.clone(), textures, instances: 0 });
        self.by_address.insert(animation.address(), number as u16);
        Ok(number as u16)
    }

    fn texture_number(&mut self, texture: &Texture) -> u32 {
        let number = *self.texture_by_path.entry(texture.path.clone()).or_insert_with(|| {
            self.textures.push(TextureInfo {
                path: texture.path.clone(),
                size: None,
                premultiplied: true,
                described: false,
            });
            self.textures.len() as u32 - 1
        });
        let info = &mut self.textures[number as usize];
        if !info.described {
            info.size = texture.size.or(info.size);
        }
        number
    }

    pub(super) fn release(&mut self, number: u16) {
        self.get_mut(number).instances -= 1;
    }

    /// Lets go of animations without instances. This waits for a step's start because events name them.
    pub(super) fn drop_unused(&mut self, still_named: impl Fn(u16) -> bool) {
        for (number, slot) in self.slots.iter_mut().enumerate() {
            if let Some(unused) = slot.take_if(|binding| binding.instances == 0 && !still_named(number as u16)) {
                self.by_address.remove(&unused.animation.address());
            }
        }
    }

    #[inline]
    pub fn get(&self, number: u16) -> &Binding {
        self.find(number).expect("an instance keeps its animation bound")
    }

    #[inline]
    pub(super) fn find(&self, number: u16) -> Option<&Binding> {
        self.slots.get(usize::from(number))?.as_ref()
    }

    fn get_mut(&mut self, number: u16) -> &mut Binding {
        self.slots[usize::from(number)].as_mut().expect("an instance keeps its animation bound")
    }

    pub(super) fn iter(&self) -> impl Iterator<Item = &Binding> + Clone {
        self.slots.iter().flatten()
    }
}

impl Manager {
    /// Every texture that an instance has used so far. The list only grows, at a spawn, a restore or a reload.
    pub fn textures(&self) -> &[TextureInfo] {
        &self.bindings.textures
    }

    /// Tells the manager what the host found when it loaded a texture. Drawing needs the size, and
    /// many atlases do not state it.
    ///
    /// # Errors
    /// If there is no such texture, or the size is not positive.
    pub fn describe_texture(&mut self, texture: u32, size: Vec2, premultiplied: bool) -> Result<()> {
        let count = self.bindings.textures.len();
        let info = (self.bindings.textures.get_mut(texture as usize))
            .ok_or_else(|| Error::invalid(format_args!("there are {count} textures, so no texture {texture}")))?;
        if !(size.is_finite() && size.x >= 1.0 && size.y >= 1.0) {
            return Err(Error::invalid(format_args!("a texture cannot be {} by {} pixels", size.x, size.y)));
        }
        (info.size, info.premultiplied, info.described) = (Some(size), premultiplied, true);
        Ok(())
    }
}
