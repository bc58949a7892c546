//! A skeleton's pictures as quads in their slots. A crowd shares them, so each is worked out once for each list.

use wide::f32x4;

use crate::asset::{Image, Shape};
use crate::definition::skeleton::{Matrix, pick, twice};
use crate::manager::parts::bindings::Binding;
use crate::{TextureInfo, Vec2};

#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Quad {
    /// Two corners in each: the bottom ones, then the top ones. Each has their x twice, and their y twice.
    pub corners: [[f32x4; 2]; 2],
    pub uvs: [f32x4; 2],
    pub texture: u32,
    pub premultiplied: bool,
    /// The list for which it holds; 0 for none.
    list: u64,
}

#[inline(always)]
fn two(first: Vec2, second: Vec2) -> f32x4 {
    f32x4::new([first.x, first.y, second.x, second.y])
}

/// From pixels about a picture's centre to the space that `slot` leads to.
#[inline(always)]
pub(super) fn picture_transform(slot: Matrix, image: &Image, shape: &Shape) -> Matrix {
    let Some(skin) = &image.skin else { return slot };
    let hung = slot * skin.transform.into();
    Matrix { origin: hung.of_points(twice((Vec2::HALF - skin.anchor) * shape.size)), ..hung }
}

impl Quad {
    pub fn new(image: &Image, shape: &Shape, binding: &Binding, textures: &[TextureInfo]) -> Self {
        let Shape { low, high, texels, .. } = *shape;
        let to_slot = picture_transform(crate::Affine::IDENTITY.into(), image, shape);
        let texture = binding.textures[shape.texture as usize];
        let TextureInfo { texel, premultiplied, .. } = textures[texture as usize];
        Self {
            corners: [[low.x, low.y, high.x, low.y], [high.x, high.y, low.x, high.y]]
                .map(|pair| to_slot.of_points(f32x4::new(pair)))
                .map(|pair| [pick(pair, [0, 0, 2, 2]), pick(pair, [1, 1, 3, 3])]),
            uvs: [two(texels[0], texels[1]) * twice(texel), two(texels[2], texels[3]) * twice(texel)],
            texture,
            premultiplied,
            list: 0,
        }
    }
}

/// By binding and then by image.
#[derive(Debug, Default)]
pub(super) struct Quads {
    tables: Vec<Vec<Quad>>,
    list: u64,
}

/// Those of one binding, while an instance of it is drawn. The default keeps none.
#[derive(Default)]
pub(super) struct QuadTable {
    quads: Vec<Quad>,
    list: u64,
}

impl Quads {
    /// Textures and sprites may have changed since the last list.
    pub fn begin_list(&mut self) {
        self.list += 1;
    }

    #[inline(always)]
    pub fn lend(&mut self, binding: u16, images: usize) -> QuadTable {
        let binding = usize::from(binding);
        if self.tables.len() <= binding {
            self.tables.resize_with(binding + 1, Vec::new);
        }
        let mut quads = std::mem::take(&mut self.tables[binding]);
        quads.resize(images, Quad::default());
        QuadTable { quads, list: self.list }
    }

    #[inline(always)]
    pub fn take_back(&mut self, binding: u16, table: QuadTable) {
        self.tables[usize::from(binding)] = table.quads;
    }
}

impl QuadTable {
    #[inline(always)]
    pub fn get(&self, image: u32) -> Option<&Quad> {
        self.quads.get(image as usize).filter(|quad| quad.list == self.list)
    }

    pub fn keep(&mut self, image: u32, quad: Quad) {
        if let Some(place) = self.quads.get_mut(image as usize) {
            *place = Quad { list: self.list, ..quad };
        }
    }
}
