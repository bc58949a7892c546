//! Writes sprites as vertices, indices and batches.

use super::batch::{Batch, Vertex};
use super::depth::Ranked;
use crate::asset::Shape;
use crate::manager::parts::bindings::Binding;
use crate::{Affine, BlendFunc, Color, Frame, Manager, Mesh, Rect, TextureInfo, Vec2};

#[derive(Debug, Default)]
pub(super) struct Output {
    /// These two keep their greatest length, so that writing needs no push. The last batch says how much counts.
    vertices: Vec<Vertex>,
    indices: Vec<u16>,
    pub batches: Vec<Batch>,
    pub(super) window: Option<Window>,
}

/// The last batch, and the places for as many more quads as it and the buffers can take.
pub(super) struct QuadRoom<'a> {
    pub batch: &'a mut Batch,
    pub vertices: &'a mut [[Vertex; 4]],
    pub indices: &'a mut [[u16; 6]],
}

/// The rectangle outside which nothing is written.
#[derive(Debug, Clone, Copy)]
pub(super) struct Window {
    centre: Vec2,
    half_size: Vec2,
}

impl Window {
    /// Whether an upright box, given by its centre and half its size, lies wholly outside.
    #[inline(always)]
    pub(super) fn hides(&self, centre: Vec2, half_size: Vec2) -> bool {
        let away = centre - self.centre;
        (away.x.abs() - half_size.x.abs() > self.half_size.x) | (away.y.abs() - half_size.y.abs() > self.half_size.y)
    }

    #[inline(always)]
    fn hides_turned(&self, low: Vec2, high: Vec2, transform: &Affine) -> bool {
        let Vec2 { x, y } = (high - low) * 0.5;
        let Affine { a, b, c, d, .. } = *transform;
        let half_size = Vec2::new((a * x).abs() + (c * y).abs(), (b * x).abs() + (d * y).abs());
        self.hides(transform.apply((low + high) * 0.5), half_size)
    }
}

/// Split along the engine's diagonal, so that the same pixels come out.
#[inline(always)]
pub(super) fn quad_indices(base: u16) -> [u16; 6] {
    [3, 0, 2, 1, 2, 0].map(|corner| base.wrapping_add(corner))
}

#[inline(always)]
fn quad(corners: [Vec2; 4], shape: &Shape, texel: Vec2, color: Color) -> [Vertex; 4] {
    std::array::from_fn(|at| Vertex { position: corners[at], z: 0.0, color, uv: shape.texels[at] * texel })
}

#[inline(always)]
pub(super) fn corners(low: Vec2, high: Vec2) -> [Vec2; 4] {
    [low, Vec2::new(high.x, low.y), high, Vec2::new(low.x, high.y)]
}

impl Output {
    pub fn start(&mut self, cull: Option<Rect>) {
        self.window = cull.map(|cull| {
            let half_size = cull.size() * 0.5;
            Window { centre: Vec2::new(cull.x, cull.y) + half_size, half_size }
        });
        self.batches.clear();
    }

    /// The vertices and indices written so far.
    #[inline(always)]
    fn used(&self) -> (usize, usize) {
        self.batches.last().map_or((0, 0), |last| {
            ((last.first_vertex + last.vertex_count) as usize, (last.first_index + last.index_count) as usize)
        })
    }

    pub fn vertices(&self) -> &[Vertex] {
        &self.vertices[..self.used().0]
    }

    pub fn indices(&self) -> &[u16] {
        &self.indices[..self.used().1]
    }

    pub fn texture_of_unknown_size(&self, textures: &[TextureInfo]) -> Option<u32> {
        self.batches.iter().map(|batch| batch.texture).find(|&texture| textures[texture as usize].texel == Vec2::ZERO)
    }

    #[inline(always)]
    pub(super) fn room_for_quads(&mut self) -> Option<QuadRoom<'_>> {
        let (vertex, index) = self.used();
        let batch = self.batches.last_mut()?;
        let vertices = self.vertices[vertex..].as_chunks_mut().0;
        let indices = self.indices[index..].as_chunks_mut().0;
        let room = ((Batch::MAX_VERTICES - batch.vertex_count) / 4).min((Batch::MAX_INDICES - batch.index_count) / 6);
        let room = (room as usize).min(vertices.len()).min(indices.len());
        Some(QuadRoom { batch, vertices: &mut vertices[..room], indices: &mut indices[..room] })
    }

    /// Handles the common case, a run of single quads that are not turned and go on as the last batch began.
    /// Returns what is left of `order`.
    #[inline(never)]
    pub fn add_upright<'o>(&mut self, order: &'o [Ranked], manager: &Manager, tint: Color, pixel: f32) -> &'o [Ranked] {
        let window = self.window;
        let Some(QuadRoom { batch, vertices, indices }) = self.room_for_quads() else { return order };
        let TextureInfo { texel, premultiplied, .. } = manager.textures()[batch.texture as usize];
        let mut quads = vertices.iter_mut().zip(indices);
        let mut passed = 0;

        // Neighbours mostly play the same action, in the same colour.
        let mut playing = None;
        let mut look = None;
        let mut color = Color::WHITE;
        let mut added = 0;
        let (mut frames, mut shapes, mut textures, mut anchor): (&[Frame], &[Shape], &[u32], _) = (&[], &[], &[], None);
        let instances = manager.instances.slots();
        let placements = manager.placements.slots();
        for ranked in order {
            let instance = &instances[ranked.slot as usize];
            let Some(placement) = &placements[ranked.slot as usize] else { break };
            if playing.replace((instance.binding, instance.clock.action)) != playing {
                let binding = manager.bindings.get(instance.binding);
                let action = binding.animation.action_at(instance.clock.action);
                frames = action.frames();
                shapes = &binding.sprites().shapes;
                textures = &binding.textures;
                anchor = action.anchor;
            }
            if look.replace((placement.tint, placement.blend)) != look {
                if placement.blend.func(premultiplied) != batch.blend {
                    break;
                }
                color = if premultiplied { (placement.tint * tint).premultiplied() } else { placement.tint * tint };
            }
            let frame = &frames[usize::from(instance.clock.playhead.frame)];
            let Some(shape) = shapes.get(frame.sprite as usize) else { break };
            if shape.has_mesh | (placement.rotation != 0.0) | (textures[shape.texture as usize] != batch.texture)
                || !frame.parts().is_empty()
                || manager.customisations.get(ranked.slot as usize).is_some()
            {
                break;
            }
            let centre = (Vec2::HALF - shape.anchor.or(anchor).unwrap_or(placement.anchor)) * shape.size * pixel;
            let scale = placement.scale * (Vec2::mirror(placement.flip_x, placement.flip_y) * pixel);
            let origin = placement.scale * centre + placement.position;
            let low = scale * shape.low + origin;
            let high = scale * shape.high + origin;
            if !window.is_some_and(|window| window.hides((low + high) * 0.5, (high - low) * 0.5)) {
                let Some((vertices, indices)) = quads.next() else { break };
                *vertices = quad(corners(low, high), shape, texel, color);
                *indices = quad_indices((batch.vertex_count + 4 * added) as u16);
                added += 1;
            }
            passed += 1;
        }
        batch.vertex_count += 4 * added;
        batch.index_count += 6 * added;
        &order[passed..]
    }

    pub fn index_count(&self) -> u32 {
        self.used().1 as u32
    }

    #[inline(always)]
    pub fn add(
        &mut self,
        binding: &Binding,
        textures: &[TextureInfo],
        sprite: u32,
        transform: &Affine,
        tint: Color,
        blend: impl FnOnce(bool) -> BlendFunc,
    ) {
        let sprites = binding.sprites();
        let Some(shape) = sprites.shape(sprite) else { return };
        let mesh = shape.has_mesh.then(|| sprites.sprites[sprite as usize].mesh.as_deref()).flatten();
        // A mesh may reach beyond its trimmed box, but not beyond its untrimmed one.
        let (low, high) = if shape.has_mesh { (shape.size * -0.5, shape.size * 0.5) } else { (shape.low, shape.high) };
        if self.window.is_some_and(|window| window.hides_turned(low, high, transform)) {
            return;
        }
        let texture = binding.textures[shape.texture as usize];
        let TextureInfo { texel, premultiplied, .. } = textures[texture as usize];
        let color = if premultiplied { tint.premultiplied() } else { tint };
        let blend = blend(premultiplied);
        if let Some(mesh) = mesh {
            let vertex =
                |position, at: Vec2| Vertex { position: transform.apply(position), z: 0.0, color, uv: at * texel };
            return self.add_mesh(mesh, texture, blend, vertex);
        }
        let (base, vertices, indices) = self.extend_batch(texture, blend, 4, 6);
        vertices.copy_from_slice(&quad(
            corners(shape.low, shape.high).map(|corner| transform.apply(corner)),
            shape,
            texel,
            color,
        ));
        indices.copy_from_slice(&quad_indices(base));
    }

    #[inline(never)]
    fn add_mesh(&mut self, mesh: &Mesh, texture: u32, blend: BlendFunc, vertex: impl Fn(Vec2, Vec2) -> Vertex) {
        let (base, vertices, indices) =
            self.extend_batch(texture, blend, mesh.positions().len() as u32, mesh.indices().len() as u32);
        for (written, (&position, &at)) in vertices.iter_mut().zip(mesh.positions().iter().zip(mesh.texels())) {
            *written = vertex(position, at);
        }
        indices.iter_mut().zip(mesh.indices()).for_each(|(written, index)| *written = base + index);
    }

    /// Makes room in the last batch or in a new one. Returns the index of the first new vertex, and the room.
    #[inline(always)]
    pub(super) fn extend_batch(
        &mut self,
        texture: u32,
        blend: BlendFunc,
        vertex_count: u32,
        index_count: u32,
    ) -> (u16, &mut [Vertex], &mut [u16]) {
        let (vertex, index) = self.used();
        let vertices = vertex..vertex + vertex_count as usize;
        let indices = index..index + index_count as usize;
        if vertices.end > self.vertices.len() || indices.end > self.indices.len() {
            self.grow(vertices.end, indices.end);
        }
        let mut base = 0;
        if let Some(batch) = self.batches.last_mut()
            && (batch.texture, batch.blend) == (texture, blend)
            && batch.vertex_count + vertex_count <= Batch::MAX_VERTICES
            && batch.index_count + index_count <= Batch::MAX_INDICES
        {
            base = batch.vertex_count as u16;
            batch.vertex_count += vertex_count;
            batch.index_count += index_count;
        } else {
            let first_vertex = vertex as u32;
            let first_index = index as u32;
            self.batches.push(Batch { texture, blend, first_vertex, vertex_count, first_index, index_count });
        }
        (base, &mut self.vertices[vertices], &mut self.indices[indices])
    }

    #[cold]
    fn grow(&mut self, vertices: usize, indices: usize) {
        self.vertices.resize(
            self.vertices.len().max(vertices + vertices / 2),
            Vertex { position: Vec2::ZERO, z: 0.0, color: Color::WHITE, uv: Vec2::ZERO },
        );
        self.indices.resize(self.indices.len().max(indices + indices / 2), 0);
    }
}
