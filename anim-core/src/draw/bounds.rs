//! Bounds, named boxes and overlaps in world space.

use super::picture::Picture;
use super::pieces::pieces;
use crate::pose::{SkinnedPose, SpriteTables};
use crate::{Affine, Error, ErrorKind, InstanceId, JointPlace, Manager, Name, Rect, Result, Sprite, Vec2};

/// A named box of an instance's present frame, in the world.
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub struct WorldBox<'a> {
    /// What the box is called.
    pub name: &'a Name,
    /// Its corners, in order round it. They follow the instance's rotation.
    pub corners: [Vec2; 4],
}

impl WorldBox<'_> {
    /// The upright rectangle around it.
    pub fn bounds(&self) -> Rect {
        Rect::around(self.corners).unwrap_or_default()
    }
}

fn corners(rect: Rect, transform: &Affine) -> [Vec2; 4] {
    rect.corners().map(|corner| transform.apply(corner))
}

/// Whether two parallelograms share any area. Touching is not overlapping.
fn overlap(one: &[Vec2; 4], other: &[Vec2; 4]) -> bool {
    let edges = [one[1] - one[0], one[3] - one[0], other[1] - other[0], other[3] - other[0]];
    edges.iter().all(|edge| {
        let extent = |corners: &[Vec2; 4]| {
            let across = corners.map(|corner| corner.x * edge.y - corner.y * edge.x);
            (across.into_iter().fold(f32::MAX, f32::min), across.into_iter().fold(f32::MIN, f32::max))
        };
        let one = extent(one);
        let other = extent(other);
        one.0 < other.1 && other.0 < one.1
    })
}

impl Manager {
    /// The upright rectangle around what an instance shows, trimmed; none for a blank frame. An
    /// instance that is not placed counts as standing at the origin, and what is attached to it does not count.
    ///
    /// # Errors
    /// If the id is stale.
    pub fn bounds(&self, id: InstanceId) -> Result<Option<Rect>> {
        self.bounds_of(id, Sprite::quad)
    }

    /// As [`Manager::bounds`], round the pictures as they were before trimming: cocos2d-x's bounding box.
    ///
    /// # Errors
    /// If the id is stale.
    pub fn untrimmed_bounds(&self, id: InstanceId) -> Result<Option<Rect>> {
        self.bounds_of(id, |sprite| {
            let Vec2 { x: width, y: height } = sprite.source_size;
            Rect::new(-width / 2.0, -height / 2.0, width, height)
        })
    }

    fn bounds_of(&self, id: InstanceId, outline: fn(&Sprite) -> Rect) -> Result<Option<Rect>> {
        let mut bounds: Option<Rect> = None;
        self.for_each_picture(id, outline, |quad| {
            bounds = Rect::around(quad.iter().copied().chain(bounds.into_iter().flat_map(Rect::corners)));
        })?;
        Ok(bounds)
    }

    /// Calls `visit` with each named box of an instance's present frame. An armature's are the
    /// rectangles round its contours, named after their bones; a skeleton's, those round its bounding boxes, named after their slots.
    ///
    /// # Errors
    /// If the id is stale.
    pub fn for_each_box<'m>(&'m self, id: InstanceId, mut visit: impl FnMut(WorldBox<'m>)) -> Result<()> {
        self.for_each_visible_node(id, |world, node| {
            let Some((contours, transform)) = world.contours(node) else { return };
            for &contour in contours {
                visit(WorldBox { name: &world.rig.nodes()[node].name, corners: corners(contour, &transform) });
            }
        })?;
        let picture = self.picture(id)?;
        for named in picture.frame.boxes() {
            visit(WorldBox { name: &named.name, corners: corners(named.rect, &picture.transform) });
        }
        Ok(())
    }

    /// Whether any box called `one_box` of one instance overlaps any called `other_box` of another.
    /// Without a name, the trimmed pictures stand in. Rotation is taken exactly.
    ///
    /// # Errors
    /// If an id is stale.
    pub fn overlaps(
        &self,
        one: InstanceId,
        one_box: Option<&[u8]>,
        other: InstanceId,
        other_box: Option<&[u8]>,
    ) -> Result<bool> {
        self.instances.slot(other)?;
        let mut found = false;
        self.for_each_quad(one, one_box, |ours| {
            // The id is known to be live.
            let _ = self.for_each_quad(other, other_box, |theirs| found = found || overlap(ours, theirs));
        })?;
        Ok(found)
    }

    fn for_each_quad(&self, id: InstanceId, box_name: Option<&[u8]>, mut visit: impl FnMut(&[Vec2; 4])) -> Result<()> {
        if let Some(name) = box_name {
            return self.for_each_box(id, |found| {
                if found.name.matches(name) {
                    visit(&found.corners);
                }
            });
        }
        self.for_each_picture(id, Sprite::quad, visit)
    }

    /// A skeleton's mesh counts as the upright rectangle round it.
    fn for_each_picture(
        &self,
        id: InstanceId,
        outline: fn(&Sprite) -> Rect,
        mut visit_quad: impl FnMut(&[Vec2; 4]),
    ) -> Result<()> {
        let mut meshes = self.slot_shapes(id)?;
        meshes.retain(|shape| !shape.triangles.is_empty());
        meshes.sort_unstable_by_key(|shape| shape.node);
        meshes
            .iter()
            .filter_map(|shape| Rect::around(shape.vertices.iter().copied()))
            .for_each(|area| visit_quad(&area.corners()));
        let mut visit = |sprite: &Sprite, transform: &Affine| visit_quad(&corners(outline(sprite), transform));
        let picture = self.picture(id)?;
        let own = picture.binding.sprites();
        self.for_each_visible_node(id, |world, node| {
            if let Some((image, transform)) = world.picture(node)
                && let Some(sprite) = image.sprite
                && meshes.binary_search_by_key(&node, |shape| shape.node.into()).is_err()
            {
                visit(
                    &image.table.map_or(own, |number| self.bindings.table(number)).sprites[sprite as usize],
                    &transform,
                );
            }
        })?;
        let Some(custom) = self.customisations.get(id.index()) else {
            picture.for_each_sprite(|sprite, transform| visit(&own.sprites[sprite as usize], transform));
            return Ok(());
        };
        for (binding, sprite, transform) in
            pieces(&picture, custom, &self.bindings, self.pixel()).iter().filter_map(|piece| piece.shown)
        {
            visit(&binding.sprites().sprites[sprite as usize], &transform);
        }
        Ok(())
    }

    /// From the own space of a node or a named part, with its anchor as origin, to the world: what a weapon hangs on a
    /// hand by.
    ///
    /// # Errors
    /// If the id is stale, the instance has no such node, or its present frame does not show that part.
    pub fn node_transform(&self, id: InstanceId, node: u16) -> Result<Affine> {
        let slot = self.slot_with_node(id, node)?;
        if let Some(world) = self.world_pose(id)? {
            return Ok(world.transform(node.into()));
        }
        let plain = Default::default();
        let pieces =
            pieces(&self.picture(id)?, self.customisations.get(slot).unwrap_or(&plain), &self.bindings, self.pixel());
        pieces.iter().find(|piece| piece.slot == Some(node)).map(|piece| piece.place).ok_or_else(|| {
            let name = &self.animation_at(slot).part_names()[usize::from(node)];
            Error::new(ErrorKind::NotFound, format_args!("the present frame does not show the part `{name}`"))
        })
    }

    /// Where a bone lies in its instance's own space, whatever the placement.
    ///
    /// # Errors
    /// If the id is stale, or the instance has no tree or no such node.
    pub fn joint_place(&self, id: InstanceId, node: u16) -> Result<JointPlace> {
        let slot = self.slot_with_node(id, node)?;
        self.animation_at(slot).require_rig()?;
        Ok(self.skinned(slot, Affine::IDENTITY).expect("a rig is played by a tree").joint(node.into()))
    }

    fn pixel(&self) -> f32 {
        self.content_scale().recip()
    }

    /// `own`, which counts from the node that an instance is attached to, in the world. A part that is not on show counts
    /// as lying where its instance does.
    fn under_host(&self, slot: usize, own: Affine) -> Affine {
        let Some((host, node)) = self.customisations.host(slot) else { return own };
        let placed = || self.placements.get(host.index()).copied().unwrap_or_default().transform();
        self.node_transform(host, node).unwrap_or_else(|_| self.under_host(host.index(), placed())) * own
    }

    fn skinned(&self, slot: usize, placement: Affine) -> Option<SkinnedPose<'_>> {
        let sprites = self.bindings.sprites_for(self.bindings.get(self.instances[slot].binding));
        Some(SkinnedPose::new(&self.instances.tree(slot)?.pose, sprites, placement, self.pixel()))
    }

    /// From a tree's own space to the world.
    pub(super) fn tree_place(&self, id: InstanceId) -> Result<Affine> {
        let placement = self.placement(id)?.copied().unwrap_or_default();
        Ok(self.under_host(id.index(), placement.tree_transform()))
    }

    fn world_pose(&self, id: InstanceId) -> Result<Option<SkinnedPose<'_>>> {
        let has_tree = self.instances.tree(self.instances.slot(id)?).is_some();
        Ok(if has_tree { self.skinned(id.index(), self.tree_place(id)?) } else { None })
    }

    fn for_each_visible_node<'m>(
        &'m self,
        id: InstanceId,
        mut visit: impl FnMut(&SkinnedPose<'m>, usize),
    ) -> Result<()> {
        if let Some(world) = self.world_pose(id)? {
            world.visible_nodes().for_each(|node| visit(&world, node));
        }
        Ok(())
    }

    fn picture(&self, id: InstanceId) -> Result<Picture<'_>> {
        let placement = self.placement(id)?.copied().unwrap_or_default();
        let (clock, _) = self.present_clock(id.index());
        let binding = self.bindings.get(self.instances[id.index()].binding);
        Ok(Picture::new(&clock, binding, &placement, &self.under_host(id.index(), placement.transform()), self.pixel()))
    }
}
