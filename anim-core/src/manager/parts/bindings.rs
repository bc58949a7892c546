//! The animations that a manager's instances play, and their textures, under small numbers.

use std::sync::Arc;

use foldhash::HashMap;

use crate::asset::SpriteTable;
use crate::pose::{SpriteTables, Sprites};
use crate::{Animation, Error, Name, Result, Sprite, Texture, TextureOrigin, Vec2, limits};

/// A texture that a manager's instances use. Its index in [`Manager::textures`](crate::Manager::textures) never changes.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct TextureInfo {
    /// The image file.
    pub path: Name,
    /// Its size in pixels: as the host described it, else as an atlas states it.
    pub size: Option<Vec2>,
    /// Whether its colours are multiplied by its alpha. Until described, they are taken to be.
    pub premultiplied: bool,
    /// Whether the host has [described](crate::Manager::describe_texture) it since its sheet was last read.
    pub described: bool,
    /// One pixel in uv; 0 while the size is not known.
    pub(crate) texel: Vec2,
}

impl TextureInfo {
    fn set_size(&mut self, size: Option<Vec2>) {
        self.size = size;
        self.texel = size.map_or(Vec2::ZERO, |size| Vec2::new(size.x.recip(), size.y.recip()));
    }
}

/// An animation in use.
#[derive(Debug)]
pub(crate) struct Binding {
    pub animation: Animation,
    /// What the host has put in place of the animation's own sprites.
    replaced: Option<Box<SpriteTable>>,
    /// The manager's index for each texture of the sprites.
    pub textures: Box<[u32]>,
    pub instances: u32,
    /// Tells it from every other binding that the manager has had.
    pub serial: u64,
}

impl Binding {
    pub fn sprites(&self) -> &SpriteTable {
        self.replaced.as_deref().unwrap_or(self.animation.sprite_table())
    }
}

#[derive(Debug, Default)]
pub(crate) struct Bindings {
    slots: Vec<Option<Binding>>,
    /// The binding that new instances of each animation get.
    by_address: HashMap<usize, u16>,
    free: Vec<u16>,
    by_serial: HashMap<u64, u16>,
    last_serial: u64,
    textures: Vec<TextureInfo>,
    texture_by_path: HashMap<Name, u32>,
    /// What each file last said of each texture.
    stated: HashMap<(u32, TextureOrigin), Arc<Texture>>,
}

impl SpriteTables for Bindings {
    fn table(&self, number: u16) -> &SpriteTable {
        self.get(number).sprites()
    }
}

impl Bindings {
    /// Those that an instance of `binding` can show.
    pub fn sprites_for<'a>(&'a self, binding: &'a Binding) -> Sprites<'a> {
        Sprites { own: binding.sprites(), others: self }
    }

    /// The number of `animation`, with one more instance counted against it.
    pub fn acquire(&mut self, animation: &Animation) -> Result<u16> {
        let number = match self.by_address.get(&animation.address()) {
            Some(&number) => number,
            None => self.bind(animation)?,
        };
        self.get_mut(number).instances += 1;
        Ok(number)
    }

    fn bind(&mut self, animation: &Animation) -> Result<u16> {
        let number = self.free.pop().map_or(self.slots.len(), usize::from);
        if number >= limits::ANIMATIONS_PER_MANAGER {
            return Err(Error::invalid(format_args!("a manager plays at most {number} different animations at once")));
        }
        let textures = animation.sprite_table().textures.iter().map(|texture| self.texture_number(texture)).collect();
        self.slots.resize_with(self.slots.len().max(number + 1), || None);
        self.last_serial += 1;
        let animation = animation.clone();
        let serial = self.last_serial;
        self.by_serial.insert(serial, number as u16);
        self.by_address.insert(animation.address(), number as u16);
        self.slots[number] = Some(Binding { animation, replaced: None, textures, instances: 0, serial });
        Ok(number as u16)
    }

    fn texture_number(&mut self, texture: &Arc<Texture>) -> u32 {
        let number = *self.texture_by_path.entry(texture.path.clone()).or_insert_with(|| {
            self.textures.push(TextureInfo {
                path: texture.path.clone(),
                size: None,
                premultiplied: true,
                described: false,
                texel: Vec2::ZERO,
            });
            self.textures.len() as u32 - 1
        });
        let info = &mut self.textures[number as usize];
        let before = self.stated.insert((number, texture.origin.clone()), texture.clone());
        let is_resized = before.as_ref().is_some_and(|before| before.size != texture.size);
        // A sheet makes its textures once, so another one means that it has been read again.
        let is_reread = matches!(texture.origin, TextureOrigin::Sheet { .. })
            && before.is_some_and(|before| !Arc::ptr_eq(&before, texture));
        if is_resized || !(info.described || is_reread && info.size.is_some()) {
            info.set_size(texture.size.or(info.size));
        }
        info.described &= !(is_resized || is_reread);
        number
    }

    pub fn release(&mut self, number: u16) {
        self.get_mut(number).instances -= 1;
    }

    /// Lets go of animations without instances. This waits for a step's start because events name them.
    pub fn drop_unused(&mut self, still_named: impl Fn(u16) -> bool) {
        for number in 0..self.slots.len() as u16 {
            if self.find(number).is_some_and(|binding| binding.instances == 0 && !still_named(number)) {
                self.close(number);
                let serial = self.get(number).serial;
                self.by_serial.remove(&serial);
                self.slots[usize::from(number)] = None;
                self.free.push(number);
            }
        }
    }

    /// Gives later instances of the same animation a binding of their own.
    pub fn close(&mut self, number: u16) {
        let address = self.get(number).animation.address();
        if self.by_address.get(&address) == Some(&number) {
            self.by_address.remove(&address);
        }
    }

    pub fn replace_sprites(&mut self, number: u16, sprites: Vec<Sprite>) {
        let table = SpriteTable::of(sprites);
        let textures = table.textures.iter().map(|texture| self.texture_number(texture)).collect();
        let binding = self.get_mut(number);
        binding.textures = textures;
        binding.replaced = Some(table.into());
    }

    pub fn with_serial(&self, serial: u64) -> Option<u16> {
        self.by_serial.get(&serial).copied()
    }

    pub fn get(&self, number: u16) -> &Binding {
        self.find(number).expect("an instance keeps its animation bound")
    }

    pub fn find(&self, number: u16) -> Option<&Binding> {
        self.slots.get(usize::from(number))?.as_ref()
    }

    fn get_mut(&mut self, number: u16) -> &mut Binding {
        self.slots[usize::from(number)].as_mut().expect("an instance keeps its animation bound")
    }

    pub fn iter(&self) -> impl Iterator<Item = &Binding> + Clone {
        self.slots.iter().flatten()
    }

    pub fn textures(&self) -> &[TextureInfo] {
        &self.textures
    }

    pub fn describe_texture(&mut self, texture: u32, size: Vec2, premultiplied: bool) -> Result<()> {
        let count = self.textures.len();
        let info = (self.textures.get_mut(texture as usize))
            .ok_or_else(|| Error::invalid(format_args!("there are {count} textures, so no texture {texture}")))?;
        if !(size.is_finite() && size.x >= 1.0 && size.y >= 1.0) {
            return Err(Error::invalid(format_args!("a texture cannot be {} by {} pixels", size.x, size.y)));
        }
        info.set_size(Some(size));
        info.premultiplied = premultiplied;
        info.described = true;
        Ok(())
    }
}
