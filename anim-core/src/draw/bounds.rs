//! Bounds, named boxes and overlaps in world space.

use super::picture::Picture;
use crate::pose::SkinnedPose;
use crate::{Affine, Error, InstanceId, Manager, Name, Rect, Result, Sprite, Vec2};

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
    /// instance that is not placed counts as standing at the origin.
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
        self.for_each_sprite(id, |sprite, transform| {
            let quad = corners(outline(sprite), transform);
            bounds = Rect::around(quad.into_iter().chain(bounds.into_iter().flat_map(Rect::corners)));
        })?;
        Ok(bounds)
    }

    /// Calls `visit` with each named box of an instance's present frame. An armature's are the
    /// rectangles round its contours, named after their bones.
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
        self.for_each_sprite(id, |sprite, transform| visit(&corners(sprite.quad(), transform)))
    }

    fn for_each_sprite(&self, id: InstanceId, mut visit: impl FnMut(&Sprite, &Affine)) -> Result<()> {
        self.for_each_visible_node(id, |world, node| {
            if let Some((sprite, transform)) = world.picture(node) {
                visit(&world.sprites.sprites[sprite as usize], &transform);
            }
        })?;
        let picture = self.picture(id)?;
        picture.for_each_sprite(|sprite, transform| visit(&picture.sprites.sprites[sprite as usize], transform));
        Ok(())
    }

    /// From a node's own space, with its anchor as origin, to the world: what a weapon hangs on a hand by.
    ///
    /// # Errors
    /// If the id is stale, or the instance has no such node.
    pub fn node_transform(&self, id: InstanceId, node: u16) -> Result<Affine> {
        let world = self.world_pose(id)?.filter(|world| usize::from(node) < world.rig.nodes().len());
        let world = world.ok_or_else(|| Error::invalid(format_args!("the instance has no node {node}")))?;
        Ok(world.transform(node.into()))
    }

    fn world_pose(&self, id: InstanceId) -> Result<Option<SkinnedPose<'_>>> {
        let placement = self.placement(id)?.copied().unwrap_or_default();
        let pixel = self.content_scale().recip();
        let sprites = self.bindings.get(self.instances[id.index()].binding).sprites();
        Ok(self
            .instances
            .tree(id.index())
            .map(|tree| SkinnedPose::new(&tree.pose, sprites, placement.tree_transform(), pixel)))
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
        let pixel = self.content_scale().recip();
        Ok(Picture::new(&clock, binding, &placement, &placement.transform(), pixel))
    }
}
