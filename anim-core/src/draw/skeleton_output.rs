//! Writes a skeleton's quads and meshes, with vector arithmetic.

use wide::f32x4;

use super::batch::Vertex;
use super::output::{Output, quad_indices};
use super::skeleton_quads::Quad;
use crate::asset::Shape;
use crate::definition::skeleton::{Matrix, pick};
use crate::manager::parts::bindings::Binding;
use crate::pose::ShownMesh;
use crate::{BlendFunc, Color, TextureInfo, Vec2};

/// From x and y, and u and v, of one vertex and then the other.
#[inline(always)]
fn two_vertices(positions: f32x4, uvs: f32x4, color: Color) -> [Vertex; 2] {
    let (at, uv) = (positions.to_array(), uvs.to_array());
    [
        Vertex { position: Vec2::new(at[0], at[1]), z: 0.0, color, uv: Vec2::new(uv[0], uv[1]) },
        Vertex { position: Vec2::new(at[2], at[3]), z: 0.0, color, uv: Vec2::new(uv[2], uv[3]) },
    ]
}

impl Output {
    /// `slot` leads to the world.
    #[inline(always)]
    pub fn add_quad(&mut self, quad: &Quad, slot: Matrix, tint: Color, blend: BlendFunc) {
        let [bottom, top] = [slot.of_points(quad.corners[0]), slot.of_points(quad.corners[1])];
        if let Some(window) = &self.window {
            // Opposite corners of a parallelogram lie evenly about its centre.
            let centre = (bottom + top) * 0.5;
            let reach = (bottom - centre).abs();
            let ([x, y, ..], [across, up, ..]) =
                (centre.to_array(), reach.fast_max(pick(reach, [2, 3, 0, 1])).to_array());
            if window.hides(Vec2::new(x, y), Vec2::new(across, up)) {
                return;
            }
        }
        let color = if quad.premultiplied { tint.premultiplied() } else { tint };
        let (base, vertices, indices) = self.extend_batch(quad.texture, blend, 4, 6);
        vertices[..2].copy_from_slice(&two_vertices(bottom, quad.uvs[0], color));
        vertices[2..].copy_from_slice(&two_vertices(top, quad.uvs[1], color));
        indices.copy_from_slice(&quad_indices(base));
    }

    /// A mesh whose uvs run across the trimmed picture of `shape`.
    #[inline(never)]
    pub fn add_skinned(
        &mut self,
        binding: &Binding,
        textures: &[TextureInfo],
        shape: &Shape,
        mesh: &ShownMesh<'_>,
        tint: Color,
        blend: impl FnOnce(bool) -> BlendFunc,
    ) {
        let texture = binding.textures[shape.texture as usize];
        let TextureInfo { texel, premultiplied, .. } = textures[texture as usize];
        let color = if premultiplied { tint.premultiplied() } else { tint };
        let [bottom_left, _, top_right, corner] = shape.texels;
        let (across, down, corner) = ((top_right - corner) * texel, (bottom_left - corner) * texel, corner * texel);
        let count = mesh.shape.places.len().next_multiple_of(4);
        let (base, vertices, indices) =
            self.extend_batch(texture, blend(premultiplied), count as u32, mesh.shape.indices.len() as u32);
        for (written, index) in indices.iter_mut().zip(&mesh.shape.indices) {
            *written = base + index;
        }
        let mut blocks = vertices.as_chunks_mut::<4>().0.iter_mut();
        mesh.shape.skin(
            mesh.bones,
            mesh.added,
            #[inline(always)]
            |[x, y, u, v]| {
                let (u, v) = (u * across.x + v * down.x + corner.x, u * across.y + v * down.y + corner.y);
                let Some(block) = blocks.next() else { return };
                block[..2].copy_from_slice(&two_vertices(x.unpack_lo(y), u.unpack_lo(v), color));
                block[2..].copy_from_slice(&two_vertices(x.unpack_hi(y), u.unpack_hi(v), color));
            },
        );
    }
}
