//! Lists what a manager shows, as batched triangles.

use super::batch::{Batch, Vertex};
use super::depth::{DepthOrder, Ranked};
use super::output::Output;
use super::picture::Picture;
use crate::pose::SkinnedPose;
use crate::{Affine, Color, Error, Group, InstanceId, Manager, Rect, Result};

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
    /// Leaves out each picture that lies wholly outside this, under the view.
    pub cull: Option<Rect>,
    /// Whether to fill [`DrawList::nodes`].
    pub lists_nodes: bool,
}

/// A visible node's place in the order of drawing, for a host that draws things of its own between nodes.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[repr(C)]
pub struct DrawnNode {
    /// Whose node it is.
    pub instance: InstanceId,
    /// Index into [`Rig::nodes`](crate::Rig::nodes).
    pub node: u32,
    /// How many of the list's indices come up to the end of its own picture.
    pub indices_drawn: u32,
}

impl Default for DrawOptions {
    fn default() -> Self {
        Self { view: Affine::IDENTITY, tint: Color::WHITE, group: None, cull: None, lists_nodes: false }
    }
}

/// The triangles of a manager's placed instances. Keep one and rebuild it: it reuses its memory.
#[derive(Debug, Default)]
pub struct DrawList {
    order: DepthOrder,
    output: Output,
    /// Of the nodes of the tree being drawn.
    colors: Vec<Color>,
    nodes: Vec<DrawnNode>,
}

impl DrawList {
    /// Lists what `manager` shows now, by z and then by age, joining neighbours that share a texture and a blend.
    ///
    /// # Errors
    /// If the size of a texture to be drawn is not [known](Manager::describe_texture), the view is not
    /// finite, or a step is under way. The list is then empty.
    pub fn build(&mut self, manager: &Manager, options: &DrawOptions) -> Result<()> {
        self.output.start(manager.textures(), options.cull);
        self.nodes.clear();
        if manager.is_stepping() || !options.view.is_finite() || options.cull.is_some_and(|cull| !cull.is_finite()) {
            return Err(Error::invalid("cannot draw inside a step, or with a view or a cull that is not finite"));
        }
        let pixel = manager.content_scale().recip();
        let has_view = options.view != Affine::IDENTITY;
        let mut order = self.order.update(manager, options.group);
        loop {
            if !has_view {
                order = self.output.add_upright(order, manager, options.tint, pixel);
            }
            let Some(&Ranked { slot, .. }) = order.split_off_first() else { break };
            let instance = &manager.instances[slot as usize];
            let Some(placement) = manager.placements.get(slot as usize) else { continue };
            let binding = manager.bindings.get(instance.binding);
            let tint = placement.tint * options.tint;
            if let Some(tree) = manager.instances.tree(slot as usize) {
                let world =
                    SkinnedPose::new(&tree.pose, binding.sprites(), options.view * placement.tree_transform(), pixel);
                world.inherit_colors(tint, &mut self.colors);
                let instance = InstanceId::new(slot as usize, instance.generation);
                let list_node = |node, indices_drawn| {
                    if options.lists_nodes {
                        self.nodes.push(DrawnNode { instance, node, indices_drawn });
                    }
                };
                self.output.add_tree(&world, &self.colors, &binding.textures, placement.blend, list_node);
                continue;
            }
            let placed = if has_view { options.view * placement.transform() } else { placement.transform() };
            Picture::new(&instance.clock, binding, placement, &placed, pixel).for_each_sprite(|sprite, transform| {
                let blend = |premultiplied| placement.blend.func(premultiplied);
                self.output.add(binding.sprites(), &binding.textures, sprite, transform, tint, blend);
            });
        }

        if let Some(texture) = self.output.texture_of_unknown_size() {
            self.output.start(&[], None);
            self.nodes.clear();
            let cause = format_args!("its atlas does not state its size; describe texture {texture} before drawing");
            return Err(Error::invalid(cause).in_file(manager.textures()[texture as usize].path.as_str()));
        }
        Ok(())
    }

    /// Every batch's vertices.
    pub fn vertices(&self) -> &[Vertex] {
        self.output.vertices()
    }

    /// Every batch's indices, three to a triangle.
    pub fn indices(&self) -> &[u16] {
        self.output.indices()
    }

    /// The visible nodes of every tree, in drawing order, if [`DrawOptions::lists_nodes`] was set.
    pub fn nodes(&self) -> &[DrawnNode] {
        &self.nodes
    }

    /// The batches, in drawing order.
    pub fn batches(&self) -> &[Batch] {
        &self.output.batches
    }
}
