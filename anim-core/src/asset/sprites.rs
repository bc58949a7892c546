//! The sprites that one animation uses, numbered and made ready to draw.

use std::sync::Arc;

use foldhash::HashMap;

use crate::{Error, ImageRef, Name, Result, Sprite, Texture, Vec2};

/// Looks pictures up while an animation is compiled.
pub(crate) trait Images {
    /// The picture, if it exists. [`ImageRef::Blank`] never does.
    fn find(&mut self, image: &ImageRef) -> Result<Option<Sprite>>;

    /// Says why `image` was not found. Searching for the nearest name is slow, so it is optional.
    fn explain_missing(&self, image: &ImageRef, suggest: bool) -> Error;

    fn warn(&mut self, warning: Error);
}

/// What a table takes for each sprite.
pub(super) const SPRITE_BYTES: usize = size_of::<Sprite>() + size_of::<Shape>();

/// What drawing needs of a sprite, in one cache line or two.
#[derive(Debug, Clone)]
pub(crate) struct Shape {
    /// The trimmed quad's least and greatest corner, from the centre of the untrimmed box.
    pub low: Vec2,
    pub high: Vec2,
    pub texels: [Vec2; 4],
    pub size: Vec2,
    pub anchor: Option<Vec2>,
    /// Index into the animation's textures.
    pub texture: u32,
    pub has_mesh: bool,
}

#[derive(Debug, Default)]
pub(crate) struct SpriteTable {
    pub shapes: Vec<Shape>,
    pub sprites: Vec<Sprite>,
    pub textures: Vec<Arc<Texture>>,
}

impl SpriteTable {
    /// A table that keeps each of `sprites` at its index, equal ones too.
    pub fn of(sprites: Vec<Sprite>) -> Self {
        let mut builder = SpriteTableBuilder::default();
        for sprite in sprites {
            let texture = builder.texture_number(&sprite.texture);
            builder.table.push(sprite, texture);
        }
        builder.table
    }

    pub fn shape(&self, sprite: u32) -> Option<&Shape> {
        self.shapes.get(sprite as usize)
    }

    fn push(&mut self, sprite: Sprite, texture: u32) -> u32 {
        let [low, _, high, _] = sprite.quad().corners();
        let texels = sprite.quad_texels();
        let has_mesh = sprite.mesh.is_some();
        self.shapes.push(Shape {
            low,
            high,
            texels,
            size: sprite.source_size,
            anchor: sprite.anchor,
            texture,
            has_mesh,
        });
        self.sprites.push(sprite);
        self.sprites.len() as u32 - 1
    }
}

/// Numbers each distinct sprite and texture once.
#[derive(Default)]
pub(super) struct SpriteTableBuilder {
    pub table: SpriteTable,
    sprite_numbers: HashMap<(Name, u32, [u32; 4]), u32>,
    texture_numbers: HashMap<Name, u32>,
}

impl SpriteTableBuilder {
    pub fn add(&mut self, sprite: Sprite) -> u32 {
        let texture = self.texture_number(&sprite.texture);
        let place = [sprite.rect.x, sprite.rect.y, sprite.rect.width, sprite.rect.height].map(f32::to_bits);
        *self
            .sprite_numbers
            .entry((sprite.name.clone(), texture, place))
            .or_insert_with(|| self.table.push(sprite, texture))
    }

    fn texture_number(&mut self, texture: &Arc<Texture>) -> u32 {
        *self.texture_numbers.entry(texture.path.clone()).or_insert_with(|| {
            self.table.textures.push(texture.clone());
            self.table.textures.len() as u32 - 1
        })
    }
}
