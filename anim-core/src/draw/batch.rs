//! Triangles, in a layout that renderers take as it is.

use crate::{BlendFunc, Color, Vec2};

/// The layout of cocos2d-x's `V3F_C4B_T2F`, which `SDL_RenderGeometryRaw` also reads through its strides.
#[derive(Debug, Clone, Copy, PartialEq)]
#[repr(C)]
pub struct Vertex {
    /// Where it lies, under the view.
    pub position: Vec2,
    /// Always 0.
    pub z: f32,
    /// Premultiplied if its texture is.
    pub color: Color,
    /// 0 to 1 across the texture, from its top left.
    pub uv: Vec2,
}

/// A run of triangles with one texture and one blend.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[repr(C)]
pub struct Batch {
    /// Index into [`Manager::textures`](crate::Manager::textures).
    pub texture: u32,
    /// How it is blended.
    pub blend: BlendFunc,
    /// Where its vertices start in the list. Its indices count from here.
    pub first_vertex: u32,
    /// How many vertices it has; at most [`Batch::MAX_VERTICES`].
    pub vertex_count: u32,
    /// Where its indices start in the list.
    pub first_index: u32,
    /// How many indices it has; at most [`Batch::MAX_INDICES`].
    pub index_count: u32,
}

impl Batch {
    /// Just under the size of cocos2d-x's vertex buffer.
    pub const MAX_VERTICES: u32 = 65_532;
    /// Just under the size of cocos2d-x's index buffer.
    pub const MAX_INDICES: u32 = 98_298;
}
