//! A picture's place in a texture.

use std::sync::Arc;

use super::error::{Error, Result};
use super::geometry::{Rect, Vec2};
use super::name::Name;

/// An image file. The host decodes and uploads it; Celfray only names it.
#[derive(Debug, Clone, Default, PartialEq)]
#[non_exhaustive]
pub struct Texture {
    /// Its path: resolved by the library's source if the file exists, else as the asset wrote it.
    pub path: Name,
    /// Its size in pixels, if the asset states it.
    pub size: Option<Vec2>,
    /// How it was asked for, so that a host can look for it again.
    pub origin: TextureOrigin,
    /// The pixel format that its sheet asks for, such as `RGBA4444`.
    pub pixel_format: Option<Name>,
    /// Its size beside the art's, if its sheet states one. Skeletons make up for it.
    pub scale: Option<f32>,
}

/// What named a [`Texture`].
#[derive(Debug, Clone, Default, PartialEq, Eq, Hash)]
pub enum TextureOrigin {
    /// The host, with a frame of its own.
    #[default]
    Host,
    /// A sheet.
    Sheet {
        /// The path that the sheet was loaded by.
        path: Name,
        /// The image's name in the sheet, which is relative to that.
        image: Name,
    },
    /// An animation, as a loose image with this unresolved path.
    Image(Name),
}

impl Texture {
    /// A texture with no pixel format of its own.
    pub fn new(path: Name, size: Option<Vec2>, origin: TextureOrigin) -> Self {
        Self { path, size, origin, pixel_format: None, scale: None }
    }
}

/// A piece of a texture: what cocos2d-x calls a sprite frame. All lengths are pixels.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Sprite {
    /// Its name in its atlas, or the path of a loose image.
    pub name: Name,
    /// The image that holds it.
    pub texture: Arc<Texture>,
    /// Its top left in the texture (y down), and its upright trimmed size.
    pub rect: Rect,
    /// Whether it is stored turned 90° clockwise, covering height by width texels.
    pub rotated: bool,
    /// From the centre of the untrimmed box to the centre of the trimmed one, y up.
    pub offset: Vec2,
    /// Its size before trimming.
    pub source_size: Vec2,
    /// The anchor it asks for: 0 to 1 across the untrimmed box, y up.
    pub anchor: Option<Vec2>,
    /// Triangles to draw in place of the quad.
    pub mesh: Option<Arc<Mesh>>,
}

impl Sprite {
    /// An untrimmed, upright rectangle of a texture.
    pub fn new(name: Name, texture: Arc<Texture>, rect: Rect) -> Self {
        let source_size = rect.size();
        Self { name, texture, rect, rotated: false, offset: Vec2::ZERO, source_size, anchor: None, mesh: None }
    }

    /// Sets the offset of a sprite whose trimmed box starts `inset` from the untrimmed one's top left.
    pub(crate) fn trim(&mut self, inset: Vec2) {
        let down_from_centre = inset + (self.rect.size() - self.source_size) * 0.5;
        self.offset = Vec2::new(down_from_centre.x, 0.0 - down_from_centre.y);
    }

    /// The trimmed quad, measured from the centre of the untrimmed box with y up.
    pub fn quad(&self) -> Rect {
        let corner = self.offset - self.rect.size() * 0.5;
        Rect::new(corner.x, corner.y, self.rect.width, self.rect.height)
    }

    /// The texels at the quad's [corners](Rect::corners).
    pub fn quad_texels(&self) -> [Vec2; 4] {
        let Rect { x, y, width, height } = self.rect;
        let upright = [(0.0, height), (width, height), (width, 0.0), (0.0, 0.0)];
        upright.map(
            |(right, down)| {
                if self.rotated { Vec2::new(x + height - down, y + right) } else { Vec2::new(x + right, y + down) }
            },
        )
    }
}

/// A sprite's outline as triangles.
#[derive(Debug, Clone, PartialEq)]
pub struct Mesh {
    positions: Vec<Vec2>,
    texels: Vec<Vec2>,
    indices: Vec<u16>,
}

impl Mesh {
    /// The most vertices in one mesh, so that any mesh fits a draw batch.
    pub const MAX_VERTICES: usize = 16_384;
    /// The most indices in one mesh.
    pub const MAX_INDICES: usize = 3 * Self::MAX_VERTICES;

    /// A mesh whose `positions` are measured from the centre of the untrimmed box, y up.
    ///
    /// # Errors
    /// If the lists do not describe whole triangles over existing, finite vertices.
    pub fn new(positions: Vec<Vec2>, texels: Vec<Vec2>, indices: Vec<u16>) -> Result<Self> {
        let count = positions.len();
        let cause = if texels.len() != count {
            format!("has {count} vertices but {} texture coordinates", texels.len())
        } else if count > Self::MAX_VERTICES || indices.len() > Self::MAX_INDICES {
            format!("has more than {} vertices or triangles", Self::MAX_VERTICES)
        } else if !indices.len().is_multiple_of(3) {
            format!("has {} indices, which is not a whole number of triangles", indices.len())
        } else if let Some(stray) = indices.iter().find(|&&index| usize::from(index) >= count) {
            format!("uses vertex {stray} but has only {count}")
        } else if !positions.iter().chain(&texels).all(|point| point.is_finite()) {
            "has a vertex that is not a number".into()
        } else {
            return Ok(Self { positions, texels, indices });
        };
        Err(Error::malformed(format_args!("the mesh {cause}")))
    }

    /// The vertices, from the centre of the untrimmed box, y up.
    pub fn positions(&self) -> &[Vec2] {
        &self.positions
    }

    /// Each vertex's texel, y down.
    pub fn texels(&self) -> &[Vec2] {
        &self.texels
    }

    /// Three vertex numbers for each triangle.
    pub fn indices(&self) -> &[u16] {
        &self.indices
    }
}
