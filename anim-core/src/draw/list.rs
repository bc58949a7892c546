//! Lists what a manager shows, as batched triangles.

use super::batch::{Batch, Vertex};
use super::depth::{DepthOrder, Ranked};
use super::output::Output;
use super::painter::{DrawnNode, Painter};
use super::skeleton_quads::Quads;
use crate::pose::Solver;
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
    /// Draws this instance alone, with what is attached to it, whatever its group. It need not be placed.
    pub instance: Option<InstanceId>,
    /// Leaves out each picture that lies wholly outside this, under the view.
    pub cull: Option<Rect>,
    /// Whether to fill [`DrawList::nodes`].
    pub lists_nodes: bool,
}

impl Default for DrawOptions {
    fn default() -> Self {
        Self { view: Affine::IDENTITY, tint: Color::WHITE, group: None, instance: None, cull: None, lists_nodes: false }
    }
}

/// The triangles of a manager's placed instances. Keep one and rebuild it: it reuses its memory.
#[derive(Debug, Default)]
pub struct DrawList {
    order: DepthOrder,
    output: Output,
    spare_colors: Vec<Vec<Color>>,
    solvers: Vec<Solver>,
    quads: Quads,
    nodes: Vec<DrawnNode>,
}

impl DrawList {
    /// Lists what `manager` shows now, by z and then by age, joining neighbours that share a texture and a blend.
    ///
    /// # Errors
    /// If the size of a texture to be drawn is not [known](Manager::describe_texture), the view is not
    /// finite, the instance is stale, or a step is under way. The list is then empty.
    pub fn build(&mut self, manager: &Manager, options: &DrawOptions) -> Result<()> {
        self.output.start(options.cull);
        self.quads.begin_list();
        self.nodes.clear();
        if manager.is_stepping() || !options.view.is_finite() || options.cull.is_some_and(|cull| !cull.is_finite()) {
            return Err(Error::invalid("cannot draw inside a step, or with a view or a cull that is not finite"));
        }
        let pixel = manager.content_scale().recip();
        let nodes = options.lists_nodes.then_some(&mut self.nodes);
        let mut painter = Painter {
            manager,
            output: &mut self.output,
            spare_colors: &mut self.spare_colors,
            solvers: &mut self.solvers,
            quads: &mut self.quads,
            nodes,
            pixel,
        };
        match options.instance {
            Some(id) => painter.draw_if_visible(manager.instances.slot(id)?, &options.view, options.tint),
            None => draw_all(&mut painter, self.order.update(manager, options.group), options),
        }

        if let Some(texture) = self.output.texture_of_unknown_size(manager.textures()) {
            self.output.start(None);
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

fn draw_all(painter: &mut Painter<'_>, mut order: &[Ranked], options: &DrawOptions) {
    let manager = painter.manager;
    let view = Some(&options.view).filter(|view| **view != Affine::IDENTITY);
    loop {
        if view.is_none() && order.first().is_some_and(|next| manager.instances.tree(next.slot as usize).is_none()) {
            order = painter.output.add_upright(order, manager, options.tint, painter.pixel);
        }
        let Some(ranked) = order.split_off_first() else { return };
        let slot = ranked.slot as usize;
        // An attached instance is drawn in its host's turn.
        if let Some(placement) = manager.placements.get(slot).filter(|_| manager.customisations.host(slot).is_none()) {
            painter.draw(slot, placement, view, options.tint);
        }
    }
}
