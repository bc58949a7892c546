//! Writes a skeleton's quads and meshes, with vector arithmetic.

use wide::f32x4;

use super::batch::{Batch, Vertex};
use super::output::{Output, QuadRoom, Window, quad_indices};
use super::painter::blend_func;
use super::skeleton_quads::{Quad, QuadTable};
use crate::asset::Shape;
use crate::definition::skeleton::{Matrix, pick};
use crate::manager::parts::bindings::Binding;
use crate::pose::{ShownMesh, SlotRun};
use crate::{Blend, BlendFunc, Color, TextureInfo, Vec2};

/// From x and y, and u and v, of one vertex and then the other.
#[inline(always)]
fn two_vertices(positions: f32x4, uvs: f32x4, color: Color) -> [Vertex; 2] {
    let (at, uv) = (positions.to_array(), uvs.to_array());
    [
        Vertex { position: Vec2::new(at[0], at[1]), z: 0.0, color, uv: Vec2::new(uv[0], uv[1]) },
        Vertex { position: Vec2::new(at[2], at[3]), z: 0.0, color, uv: Vec2::new(uv[2], uv[3]) },
    ]
}

impl Quad {
    /// Its bottom and its top corners; none if `window` hides it. `slot` leads to the world.
    #[inline(always)]
    fn placed(&self, slot: &Matrix, window: Option<&Window>) -> Option<[f32x4; 2]> {
        let (across, up) = (pick(slot.axes, [0, 1, 0, 1]), pick(slot.axes, [2, 3, 2, 3]));
        let [bottom, top] = self.corners.map(|[x, y]| across * x + up * y + slot.origin);
        let is_hidden = window.is_some_and(|window| {
            // Opposite corners of a parallelogram lie evenly about its centre.
            let centre = (bottom + top) * 0.5;
            let reach = (bottom - centre).abs();
            let ([x, y, ..], [across, up, ..]) =
                (centre.to_array(), reach.fast_max(pick(reach, [2, 3, 0, 1])).to_array());
            window.hides(Vec2::new(x, y), Vec2::new(across, up))
        });
        (!is_hidden).then_some([bottom, top])
    }

    #[inline(always)]
    fn write(&self, [bottom, top]: [f32x4; 2], color: Color, vertices: &mut [Vertex]) {
        vertices[..2].copy_from_slice(&two_vertices(bottom, self.uvs[0], color));
        vertices[2..].copy_from_slice(&two_vertices(top, self.uvs[1], color));
    }
}

impl Output {
    /// `slot` leads to the world.
    #[inline(always)]
    pub fn add_quad(&mut self, quad: &Quad, slot: Matrix, tint: Color, blend: BlendFunc) {
        let Some(corners) = quad.placed(&slot, self.window.as_ref()) else { return };
        let color = if quad.premultiplied { tint.premultiplied() } else { tint };
        let (base, vertices, indices) = self.extend_batch(quad.texture, blend, 4, 6);
        quad.write(corners, color, vertices);
        indices.copy_from_slice(&quad_indices(base));
    }

    /// Handles the common case: slots with known quads that go on as the last batch began.
    #[inline(never)]
    pub fn add_run(&mut self, run: SlotRun<'_>, quads: &QuadTable, textures: &[TextureInfo], blend: Blend) {
        let window = self.window;
        let Some(QuadRoom { batch, vertices, indices }) = self.room_for_quads() else { return };
        let premultiplied = textures[batch.texture as usize].premultiplied;
        let color = if premultiplied { run.color.premultiplied() } else { run.color };
        let Batch { texture, blend: wanted_blend, vertex_count, .. } = *batch;
        let fitting_blend = run.slots[usize::from(run.order[0])].blend;
        if blend_func(fitting_blend, blend, premultiplied) != wanted_blend {
            return;
        }
        let values = &run.values[..run.slots.len()];
        let indices = &mut indices[..vertices.len()];
        let mut left = run.order;
        let mut added = 0;
        while let [number, rest @ ..] = left {
            let (slot, values) = (&run.slots[usize::from(*number)], &values[usize::from(*number)]);
            if values.display >= 0 {
                let is_plain = values.display == 0 && f32x4::new(values.color) == f32x4::splat(255.0);
                let quad = slot.first_picture.and_then(|picture| quads.get(run.first_image + picture));
                let Some(quad) = quad.filter(|quad| is_plain && quad.texture == texture && slot.blend == fitting_blend)
                else {
                    break;
                };
                if let Some(corners) = quad.placed(&run.bones[usize::from(slot.bone)], window.as_ref()) {
                    let Some(written) = vertices.get_mut(added) else { break };
                    quad.write(corners, color, written);
                    added += 1;
                }
            }
            left = rest;
        }
        let mut next = quad_indices(vertex_count as u16);
        for written in &mut indices[..added] {
            *written = next;
            next = next.map(|index| index.wrapping_add(4));
        }
        batch.vertex_count += 4 * added as u32;
        batch.index_count += 6 * added as u32;
        *run.taken += run.order.len() - left.len();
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
