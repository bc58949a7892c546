//! Draws a skeleton, and tells the shapes of its slots.

use super::painter::{DrawnNode, Painter, blend_func};
use super::skeleton_quads::{Quad, QuadTable, picture_transform};
use crate::asset::Image;
use crate::definition::skeleton::AttachmentKind;
use crate::manager::parts::bindings::Binding;
use crate::pose::{ShownSlot, SkinnedPose, Solver, Visit};
use crate::{Affine, Blend, Color, InstanceId, Manager, Name, NodePose, Pose, Result, Vec2};

/// What one slot of a skeleton shows.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct SlotShape {
    /// Index into [`Rig::nodes`](crate::Rig::nodes).
    pub node: u16,
    /// The name of its display; none if it shows nothing.
    pub display: Option<Name>,
    /// Its own colour and opacity.
    pub color: Color,
    /// In the world: a mesh's in its file's order, a bounding box's outline, or the corners of a trimmed picture.
    pub vertices: Vec<Vec2>,
    /// For a mesh, three indices into `vertices` for each triangle.
    pub triangles: Vec<u16>,
}

/// What one instance's slots are drawn with.
struct Look<'a> {
    images: &'a [Image],
    own: &'a Binding,
    blend: Blend,
    quads: QuadTable,
}

impl Painter<'_> {
    #[inline(always)]
    fn draw_slot(&mut self, shown: &ShownSlot<'_>, look: &mut Look<'_>) {
        match look.quads.get(shown.image) {
            Some(quad) => self.output.add_quad(
                quad,
                shown.transform,
                shown.color,
                blend_func(shown.blend, look.blend, quad.premultiplied),
            ),
            None => self.draw_any_slot(shown.clone(), look),
        }
    }

    #[inline(never)]
    fn draw_any_slot(&mut self, shown: ShownSlot<'_>, look: &mut Look<'_>) {
        let Look { images, own, blend, .. } = *look;
        let Some(image @ &Image { sprite: Some(sprite), .. }) = images.get(shown.image as usize) else { return };
        let binding = image.table.map_or(own, |number| self.manager.bindings.get(number));
        let Some(shape) = binding.sprites().shape(sprite) else { return };
        let textures = self.manager.textures();
        let blend = |premultiplied| blend_func(shown.blend, blend, premultiplied);
        if let Some(mesh) = &shown.mesh {
            return self.output.add_skinned(binding, textures, shape, mesh, shown.color, blend);
        }
        if shape.has_mesh {
            let transform = picture_transform(shown.transform, image, shape);
            return self.output.add(binding, textures, sprite, &transform.into(), shown.color, blend);
        }
        let quad = Quad::new(image, shape, binding, textures);
        self.output.add_quad(&quad, shown.transform, shown.color, blend(quad.premultiplied));
        look.quads.keep(shown.image, quad);
    }

    /// Does what follows a node's picture.
    #[inline(never)]
    fn pass_node(&mut self, slot: usize, node: usize, transform: Affine, color: Color) {
        let manager = self.manager;
        if let Some(nodes) = &mut self.nodes {
            nodes.push(DrawnNode {
                instance: manager.instances.id_at(slot),
                node: node as u32,
                indices_drawn: self.output.index_count(),
            });
        }
        manager
            .customisations
            .get(slot)
            .into_iter()
            .for_each(|host| self.draw_guests(host, node as u16, &transform, color));
    }

    #[inline(never)]
    pub(super) fn draw_skeleton(
        &mut self,
        slot: usize,
        pose: &Pose,
        own: &Binding,
        place: Affine,
        blend: Blend,
        tint: Color,
    ) {
        let manager = self.manager;
        let wants_all =
            self.nodes.is_some() || manager.customisations.get(slot).is_some_and(|custom| !custom.guests.is_empty());
        let images = pose.rig().images();
        let binding = manager.instances[slot].binding;
        // An instance with overrides may have pictures of its own.
        let binding = pose.overridden.is_none().then_some(binding);
        let quads = binding.map(|binding| self.quads.lend(binding, images.len())).unwrap_or_default();
        let mut look = Look { images, own, blend, quads };
        // A guest may be a skeleton too.
        let mut solver = self.solvers.pop().unwrap_or_default();
        solver.walk(
            pose,
            place,
            tint,
            wants_all,
            #[inline(always)]
            |visit| match visit {
                Visit::Run(run) => self.output.add_run(run, &look.quads, manager.textures(), blend),
                Visit::Slot(shown) if shown.visible => {
                    self.draw_slot(&shown, &mut look);
                    if wants_all {
                        self.pass_node(slot, shown.node, shown.transform.into(), shown.color);
                    }
                }
                Visit::Other { node, place, .. } if place.visible => {
                    self.pass_node(slot, node, place.transform.into(), place.color)
                }
                _ => {}
            },
        );
        self.solvers.push(solver);
        for node in pose.added_nodes() {
            let world = SkinnedPose::new(pose, manager.bindings.sprites_for(own), place, 1.0);
            let NodePose { color: own_color, z, blend: own_blend, image, .. } = world.values[node];
            if world.is_visible(node) {
                let (transform, color) = (world.transform(node).into(), tint * own_color);
                let shown = ShownSlot {
                    node,
                    transform,
                    own_color,
                    color,
                    z,
                    blend: own_blend,
                    image,
                    attachment: None,
                    mesh: None,
                    visible: true,
                };
                self.draw_slot(&shown, &mut look);
                self.pass_node(slot, node, transform.into(), color);
            }
        }
        if let Some(binding) = binding {
            self.quads.take_back(binding, look.quads);
        }
    }
}

impl Manager {
    /// The slots of a skeleton and of those on show in it, back to front. None for any other instance.
    ///
    /// # Errors
    /// If the id is stale.
    pub fn slot_shapes(&self, id: InstanceId) -> Result<Vec<SlotShape>> {
        let Some(pose) =
            self.instances.tree(self.instances.slot(id)?).map(|tree| &tree.pose).filter(|pose| pose.is_skeleton())
        else {
            return Ok(Vec::new());
        };
        let sprites = self.bindings.sprites_for(self.bindings.get(self.instances[id.index()].binding));
        let mut shapes = Vec::new();
        Solver::default().walk(pose, self.tree_place(id)?, Color::WHITE, true, |visit| {
            let Visit::Slot(slot) = visit else { return };
            let image = pose.rig().images().get(slot.image as usize).filter(|_| slot.visible);
            let display = image.map(|image| slot.attachment.map_or(&image.name, |attachment| &attachment.name).clone());
            let mut shape = SlotShape {
                node: slot.node as u16,
                display,
                color: slot.own_color,
                vertices: Vec::new(),
                triangles: Vec::new(),
            };
            match (image, &slot.mesh, slot.attachment.map(|attachment| (&attachment.kind, attachment.transform))) {
                (None, ..) => {}
                (_, Some(mesh), _) => {
                    let mut skinned = Vec::new();
                    mesh.shape.skin(mesh.bones, mesh.added, |[x, y, ..]| {
                        skinned.extend(x.to_array().into_iter().zip(y.to_array()).map(|(x, y)| Vec2::new(x, y)));
                    });
                    let mut numbers = vec![0; skinned.len()];
                    mesh.shape.places.iter().zip(0..).for_each(|(&place, number)| numbers[usize::from(place)] = number);
                    shape.vertices = mesh.shape.places.iter().map(|&place| skinned[usize::from(place)]).collect();
                    shape.triangles = mesh.shape.indices.iter().map(|&place| numbers[usize::from(place)]).collect();
                }
                (_, _, Some((AttachmentKind::Outline(outline), transform))) => {
                    shape.vertices =
                        outline.iter().map(|&point| (Affine::from(slot.transform) * transform).apply(point)).collect();
                }
                (Some(image), ..) => {
                    if let Some(sprite) = sprites.shape_of(image) {
                        let transform = Affine::from(picture_transform(slot.transform, image, sprite));
                        shape.vertices = super::output::corners(sprite.low, sprite.high)
                            .map(|corner| transform.apply(corner))
                            .into();
                    }
                }
            }
            shapes.push(shape);
        });
        Ok(shapes)
    }
}
