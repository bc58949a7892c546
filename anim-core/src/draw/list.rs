//! Batched triangles, in a layout that renderers take as it is.

use super::depth::DepthOrder;
use super::picture::Picture;
use crate::asset::Shape;
use crate::pose::{Placed, Stage};
use crate::{Affine, Animation, Blend, BlendFunc, Color, Error, Group, Manager, Mesh, Result, Vec2};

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
    /// Index into [`Manager::textures`].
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

/// What to draw, and through which view.
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub struct DrawOptions {
    /// Applied to every position: a camera, or the flip to a y-down window.
    pub view: Affine,
    /// Multiplies every tint.
    pub tint: Color,
    /// Draws this group alone.
    pub group: Option<Group>,
}

impl Default for DrawOptions {
    fn default() -> Self {
        Self { view: Affine::IDENTITY, tint: Color::WHITE, group: None }
    }
}

/// The triangles of a manager's placed instances. Keep one and rebuild it: it reuses its memory.
#[derive(Debug, Default)]
pub struct DrawList {
    order: DepthOrder,
    output: Output,
    placed: Vec<Placed>,
}

#[derive(Debug, Default)]
struct Output {
    vertices: Vec<Vertex>,
    indices: Vec<u16>,
    batches: Vec<Batch>,
    /// For each of the manager's textures: one texel in uv (0 if unknown), and whether it is premultiplied.
    textures: Vec<(Vec2, bool)>,
}

impl DrawList {
    /// Lists what `manager` shows now, by z and then by age, joining neighbours that share a texture and a blend.
    ///
    /// # Errors
    /// If the size of a texture to be drawn is not [known](Manager::describe_texture), the view is not
    /// finite, or a step is under way. The list is then empty.
    pub fn build(&mut self, manager: &Manager, options: &DrawOptions) -> Result<()> {
        self.output.clear();
        if manager.is_stepping() || !options.view.is_finite() {
            return Err(Error::invalid("cannot draw inside a step, or through a view that is not finite"));
        }
        let output = &mut self.output;
        output.textures.extend(manager.textures().iter().map(|texture| {
            (texture.size.map_or(Vec2::ZERO, |size| Vec2::new(size.x.recip(), size.y.recip())), texture.premultiplied)
        }));
        let pixel = manager.content_scale().recip();
        let has_view = options.view != Affine::IDENTITY;

        for ranked in self.order.update(manager, options.group) {
            let (instance, placement) =
                (&manager.instances[ranked.slot as usize], &manager.placements[ranked.slot as usize]);
            let binding = manager.bindings.get(instance.binding);
            let tint = placement.tint * options.tint;
            if let Some(troupe) = manager.troupe(ranked.slot as usize) {
                let stage = Stage::new(&troupe.pose, options.view * placement.tree_transform(), tint, pixel);
                output.add_tree(&stage, &mut self.placed, &binding.textures, placement.blend);
                continue;
            }
            let placed = if has_view { options.view * placement.transform() } else { placement.transform() };
            Picture::new(instance, &binding.animation, placement, &placed, pixel).for_each_sprite(
                |sprite, transform| {
                    let blend = |premultiplied| placement.blend.func(premultiplied);
                    output.add(&binding.animation, &binding.textures, sprite, transform, tint, blend);
                },
            );
        }

        let unknown = |batch: &&Batch| output.textures[batch.texture as usize].0 == Vec2::ZERO;
        if let Some(texture) = output.batches.iter().find(unknown).map(|batch| batch.texture) {
            output.clear();
            let cause = format_args!("its atlas does not state its size; describe texture {texture} before drawing");
            return Err(Error::invalid(cause).in_file(manager.textures()[texture as usize].path.as_str()));
        }
        Ok(())
    }

    /// Every batch's vertices.
    pub fn vertices(&self) -> &[Vertex] {
        &self.output.vertices
    }

    /// Every batch's indices, three to a triangle.
    pub fn indices(&self) -> &[u16] {
        &self.output.indices
    }

    /// The batches, in drawing order.
    pub fn batches(&self) -> &[Batch] {
        &self.output.batches
    }
}

impl Output {
    fn clear(&mut self) {
        self.vertices.clear();
        self.indices.clear();
        self.batches.clear();
        self.textures.clear();
    }

    /// Each node keeps its own blend, unless the instance asks for another than the normal one.
    #[inline(never)]
    fn add_tree(&mut self, stage: &Stage<'_>, placed: &mut Vec<Placed>, textures: &[u32], blend: Blend) {
        stage.place_all(placed);
        stage.draw(0, placed, &mut |sprite, transform, color, own| {
            let blend = |premultiplied: bool| match own {
                _ if blend != Blend::Normal => blend.func(premultiplied),
                BlendFunc { source: 1, .. } if !premultiplied => {
                    BlendFunc { source: BlendFunc::STRAIGHT.source, ..own }
                }
                _ => own,
            };
            self.add(stage.animation, textures, sprite, transform, color, blend);
        });
    }

    #[inline(always)]
    fn add(
        &mut self,
        animation: &Animation,
        textures: &[u32],
        sprite: u32,
        transform: &Affine,
        tint: Color,
        blend: impl FnOnce(bool) -> BlendFunc,
    ) {
        let Some(shape) = animation.shape(sprite) else { return };
        let texture = textures[shape.texture as usize];
        let (texel, premultiplied) = self.textures[texture as usize];
        let (color, blend) = (if premultiplied { tint.premultiplied() } else { tint }, blend(premultiplied));
        let vertex =
            |position: Vec2, at: Vec2| Vertex { position: transform.apply(position), z: 0.0, color, uv: at * texel };
        match shape.has_mesh.then(|| animation.sprites()[sprite as usize].mesh.as_deref()).flatten() {
            Some(mesh) => self.add_mesh(mesh, texture, blend, vertex),
            None => self.add_quad(shape, texture, blend, vertex),
        }
    }

    #[inline(always)]
    fn add_quad(&mut self, shape: &Shape, texture: u32, blend: BlendFunc, vertex: impl Fn(Vec2, Vec2) -> Vertex) {
        let base = self.extend_batch(texture, blend, 4, 6);
        let Shape { low, high, texels, .. } = *shape;
        self.vertices.extend_from_slice(&[
            vertex(low, texels[0]),
            vertex(Vec2::new(high.x, low.y), texels[1]),
            vertex(high, texels[2]),
            vertex(Vec2::new(low.x, high.y), texels[3]),
        ]);
        // Split along the engine's diagonal, so that the same pixels come out.
        self.indices.extend_from_slice(&[base + 3, base, base + 2, base + 1, base + 2, base]);
    }

    #[inline(never)]
    fn add_mesh(&mut self, mesh: &Mesh, texture: u32, blend: BlendFunc, vertex: impl Fn(Vec2, Vec2) -> Vertex) {
        let base = self.extend_batch(texture, blend, mesh.positions().len() as u32, mesh.indices().len() as u32);
        self.vertices.extend(mesh.positions().iter().zip(mesh.texels()).map(|(&position, &at)| vertex(position, at)));
        self.indices.extend(mesh.indices().iter().map(|index| base + index));
    }

    /// Makes room in the last batch or in a new one, and returns the index of the first new vertex.
    #[inline(always)]
    fn extend_batch(&mut self, texture: u32, blend: BlendFunc, vertex_count: u32, index_count: u32) -> u16 {
        if let Some(batch) = self.batches.last_mut()
            && (batch.texture, batch.blend) == (texture, blend)
            && batch.vertex_count + vertex_count <= Batch::MAX_VERTICES
            && batch.index_count + index_count <= Batch::MAX_INDICES
        {
            let base = batch.vertex_count as u16;
            batch.vertex_count += vertex_count;
            batch.index_count += index_count;
            return base;
        }
        let (first_vertex, first_index) = (self.vertices.len() as u32, self.indices.len() as u32);
        self.batches.push(Batch { texture, blend, first_vertex, vertex_count, first_index, index_count });
        0
    }
}
