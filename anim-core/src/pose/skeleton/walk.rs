//! Walks a skeleton and those nested in it in the order of drawing, with the host's overrides.

use std::mem::replace;

use wide::f32x4;

use super::bones;
use super::locals::Locals;
use super::planning::plan;
use crate::asset::Rig;
use crate::definition::skeleton::{
    Attachment, AttachmentKind, BoneValues, Matrix, Skeleton, SkinnedMesh, Slot, SlotValues,
};
use crate::pose::layers::{Played, mix};
use crate::{Affine, BlendFunc, Color, Display, NodeOverride, NodePose, Pose, Vec2};

#[derive(Clone)]
pub(crate) struct ShownMesh<'a> {
    pub shape: &'a SkinnedMesh,
    /// The rest is for [`SkinnedMesh::skin`], and gives vertices in the world.
    pub bones: &'a [Matrix],
    pub added: &'a [[f32x4; 2]],
}

#[derive(Clone)]
pub(crate) struct ShownSlot<'a> {
    pub node: usize,
    /// From the slot to the world.
    pub transform: Matrix,
    /// Without what it inherits, and with that.
    pub own_color: Color,
    pub color: Color,
    pub z: i32,
    pub blend: BlendFunc,
    /// Index into the pose's images, or [`NodePose::NO_IMAGE`].
    pub image: u32,
    /// None for a picture from elsewhere too, and perhaps for any picture unless all is wanted.
    pub attachment: Option<&'a Attachment>,
    pub mesh: Option<ShownMesh<'a>>,
    pub visible: bool,
}

/// The slots that are still to come. The visitor may take some that show their first picture in its own colours.
pub(crate) struct SlotRun<'a> {
    pub order: &'a [u16],
    /// It counts those that it takes here.
    pub taken: &'a mut usize,
    pub slots: &'a [Slot],
    pub values: &'a [SlotValues],
    pub bones: &'a [Matrix],
    pub first_image: u32,
    pub color: Color,
}

pub(crate) enum Visit<'a> {
    /// Only if not all is wanted.
    Run(SlotRun<'a>),
    Slot(ShownSlot<'a>),
    /// A bone, or the root of a skeleton. Those come after their slots.
    Other {
        node: usize,
        values: NodePose,
        place: Place,
    },
}

/// Where a node is in the world, with all that it inherits.
#[derive(Clone, Copy)]
pub(crate) struct Place {
    pub transform: Matrix,
    pub color: Color,
    pub visible: bool,
}

/// The buffers of one skeleton.
#[derive(Debug, Default)]
struct Buffers {
    locals: Locals,
    spare: [Locals; 2],
    bones: Vec<Matrix>,
    /// Empty without overrides.
    hidden: Vec<bool>,
    order: Vec<u16>,
    /// Whether `order` may be other than 0, 1, 2 and so on.
    is_reordered: bool,
    added: Vec<[f32x4; 2]>,
}

/// Keep one, so that a steady frame allocates nothing.
#[derive(Debug, Default)]
pub(crate) struct Solver {
    /// One for each depth of nesting.
    #[expect(clippy::vec_box, reason = "one is taken out and put back for each skeleton")]
    spare: Vec<Box<Buffers>>,
}

/// The skeleton whose slots are being visited.
#[derive(Clone, Copy)]
struct Owner<'a> {
    skeleton: &'a Skeleton,
    timeline: usize,
    root: u16,
    skin: u16,
    first_image: u32,
    place: Place,
}

/// If it is `PLAIN`, there are no overrides and not all is wanted, and the tests for those are compiled out.
struct Walk<'a, V, const PLAIN: bool> {
    solver: &'a mut Solver,
    pose: &'a Pose,
    rig: &'a Rig,
    wants_all: bool,
    visit: V,
}

impl Solver {
    /// Visits the slots that show something or, if it `wants_all`, every node but those of nested skeletons that are not on show.
    pub fn walk(
        &mut self,
        pose: &Pose,
        transform: Affine,
        color: Color,
        wants_all: bool,
        visit: impl FnMut(Visit<'_>),
    ) {
        let Some(rig) = pose.animation.rig() else { return };
        let place = Place { transform: transform.into(), color, visible: true };
        if wants_all || pose.overridden.is_some() {
            Walk::<_, false> { solver: self, pose, rig, wants_all, visit }.skeleton(0, place);
        } else {
            Walk::<_, true> { solver: self, pose, rig, wants_all, visit }.skeleton(0, place);
        }
    }
}

fn node_pose([[x, y], [rotation, skew], [scale_x, scale_y]]: BoneValues) -> NodePose {
    NodePose {
        position: Vec2::new(x, y),
        rotation: Vec2::new(rotation + skew, rotation),
        scale: Vec2::new(scale_x, scale_y),
        ..NodePose::PLAIN
    }
}

fn bone_values(NodePose { position, rotation, scale, .. }: NodePose) -> BoneValues {
    [[position.x, position.y], [rotation.y, rotation.x - rotation.y], [scale.x, scale.y]]
}

#[inline(always)]
fn color_of(channels: [f32; 4]) -> Color {
    if f32x4::new(channels) == f32x4::splat(255.0) {
        return Color::WHITE;
    }
    let byte = |channel: usize| (channels[channel] + 0.5) as u8;
    Color::new(byte(0), byte(1), byte(2), byte(3))
}

impl<'a, V: FnMut(Visit<'_>), const PLAIN: bool> Walk<'a, V, PLAIN> {
    fn wants_all(&self) -> bool {
        !PLAIN && self.wants_all
    }

    fn has_overrides(&self) -> bool {
        !PLAIN && self.pose.overridden.is_some()
    }

    fn given(&self, node: usize) -> Option<&'a NodeOverride> {
        self.pose.overridden.as_ref().filter(|_| !PLAIN)?.get(node)
    }

    /// What a bone is given for its picture goes to the slot of its name.
    fn given_to_slot(&self, node: usize, bone: usize) -> NodeOverride {
        let mut given = self.given(node).cloned().unwrap_or_default();
        let Some(of_bone) = self.given(bone) else { return given };
        given.tint = given.tint * of_bone.tint;
        if self.rig.nodes()[node].name == self.rig.nodes()[bone].name {
            given.display = given.display.or(of_bone.display.clone());
            given.z = given.z.or(of_bone.z);
            given.blend = given.blend.or(of_bone.blend);
        }
        given
    }

    fn sample(&self, skeleton: &Skeleton, timeline: usize, buffers: &mut Buffers) {
        let own = self.pose.shown[timeline];
        let sample = |locals: &mut Locals, played| match (played, own) {
            (Played::Other(shown), _) | (Played::Own, Some(shown)) => locals.sample(skeleton, shown),
            _ => {}
        };
        buffers.locals.rest(skeleton);
        if timeline > 0 || self.pose.mix.is_empty() {
            return sample(&mut buffers.locals, Played::Own);
        }
        let blend =
            |from: &mut Locals, to: &Locals, share, mask: Option<&[bool]>| from.blend(skeleton, to, share, mask);
        mix(&self.pose.mix, &mut buffers.locals, &mut buffers.spare, sample, blend);
    }

    fn override_locals(&self, skeleton: &Skeleton, root: usize, buffers: &mut Buffers) {
        for (index, (bone, values)) in skeleton.bones.iter().zip(&mut buffers.locals.bones).enumerate() {
            let given = self.given(root + 1 + index);
            let is_under_hidden = bone.parent.is_some_and(|parent| buffers.hidden[usize::from(parent)]);
            buffers.hidden.push(is_under_hidden || given.is_some_and(|given| given.visible == Some(false)));
            if let Some(given) = given {
                *values = bone_values(given.over(&node_pose(*values)));
            }
        }
        for ((slot, values), number) in skeleton.slots.iter().zip(&mut buffers.locals.slots).zip(0..) {
            let nodes =
                [skeleton.slot_node(number), skeleton.bone_node(slot.bone)].map(|node| root + usize::from(node));
            if let Some(z) = self.given_to_slot(nodes[0], nodes[1]).z {
                values.z = z;
                buffers.locals.is_reordered = true;
            }
        }
    }

    #[inline(never)]
    fn skeleton(&mut self, timeline: usize, outer: Place) {
        let Some(skeleton) = self.rig.timelines[timeline].skeleton() else { return };
        let root = usize::from(self.rig.timelines[timeline].node);
        let values = self.given(root).map(|given| given.over(&NodePose::PLAIN));
        let place = values.map_or(outer, |values| Place {
            transform: outer.transform * values.transform().into(),
            color: outer.color * values.color,
            visible: outer.visible && values.visible,
        });
        let mut buffers = self.solver.spare.pop().unwrap_or_default();
        self.sample(skeleton, timeline, &mut buffers);
        buffers.hidden.clear();
        if self.has_overrides() {
            self.override_locals(skeleton, root, &mut buffers);
        }
        let targets = if timeline == 0 { &self.pose.choices.targets[..] } else { &[] };
        let plays_alone = !self.has_overrides() && targets.is_empty() && (timeline > 0 || self.pose.mix.is_empty());
        let shown = self.pose.shown[timeline].filter(|_| plays_alone);
        if let Some(motion) = shown.and_then(|(number, ..)| skeleton.motions.get(usize::from(number))) {
            let plan = motion.plan.get_or_init(|| plan(skeleton, motion, &buffers.locals));
            bones::place_moving(skeleton, plan, &buffers.locals, &mut buffers.bones);
        } else {
            bones::place(skeleton, &buffers.locals, targets, &mut buffers.bones);
        }
        bones::set_in_world(place.transform, &mut buffers.bones);

        if replace(&mut buffers.is_reordered, buffers.locals.is_reordered)
            || buffers.order.len() != skeleton.slots.len()
        {
            buffers.order.clear();
            buffers.order.extend(0..skeleton.slots.len() as u16);
        }
        if buffers.locals.is_reordered {
            buffers.order.sort_unstable_by_key(|&slot| (buffers.locals.slots[usize::from(slot)].z, slot));
        }
        let skin = if timeline == 0 { self.pose.choices.skin } else { 0 };
        let first_image = self.rig.timelines[timeline].motions[0].first_image;
        let owner = Owner { skeleton, timeline, root: root as u16, skin, first_image, place };
        let mut next = 0;
        while next < buffers.order.len() {
            if PLAIN && skin == 0 {
                (self.visit)(Visit::Run(SlotRun {
                    order: &buffers.order[next..],
                    taken: &mut next,
                    slots: &skeleton.slots,
                    values: &buffers.locals.slots,
                    bones: &buffers.bones,
                    first_image,
                    color: place.color,
                }));
            }
            if let Some(&slot) = buffers.order.get(next) {
                self.slot(&owner, slot, &mut buffers);
            }
            next += 1;
        }
        if self.wants_all() {
            for (index, (&transform, &values)) in buffers.bones.iter().zip(&buffers.locals.bones).enumerate() {
                let node = root + 1 + index;
                let given = self.given(node).unwrap_or(&NodeOverride::NONE);
                let values = NodePose { color: given.tint, visible: given.visible != Some(false), ..node_pose(values) };
                let visible = place.visible && buffers.hidden.get(index) != Some(&true);
                (self.visit)(Visit::Other {
                    node,
                    values,
                    place: Place { transform, color: place.color * given.tint, visible },
                });
            }
            let values = NodePose { visible: place.visible, ..values.unwrap_or(NodePose::PLAIN) };
            (self.visit)(Visit::Other { node: root, values, place });
        }
        self.solver.spare.push(buffers);
    }

    #[inline(always)]
    fn slot(&mut self, owner: &Owner<'a>, number: u16, buffers: &mut Buffers) {
        let Owner { skeleton, timeline, root, skin, first_image, place: outer } = *owner;
        let slot = skeleton.slots[usize::from(number)];
        let values = buffers.locals.slots[usize::from(number)];
        if values.display < 0 && !self.wants_all() && !self.has_overrides() {
            return;
        }
        let displays = skeleton.displays(skin, number);
        let keyed = displays.get(values.display as usize).copied().flatten();
        let mut shown = ShownSlot {
            node: usize::from(root + skeleton.slot_node(number)),
            transform: buffers.bones[usize::from(slot.bone)],
            own_color: color_of(values.color),
            color: outer.color,
            z: values.z,
            blend: slot.blend,
            image: keyed.map_or(NodePose::NO_IMAGE, |attachment| first_image + attachment),
            attachment: None,
            mesh: None,
            visible: outer.visible,
        };
        if self.has_overrides() {
            let given = self.given_to_slot(shown.node, usize::from(root + skeleton.bone_node(slot.bone)));
            shown.transform = shown.transform * given.over(&NodePose::PLAIN).transform().into();
            shown.own_color = shown.own_color * given.tint;
            shown.blend = given.blend.unwrap_or(shown.blend);
            shown.visible &= !buffers.hidden[usize::from(slot.bone)] && given.visible != Some(false);
            shown.image = match given.display {
                None => shown.image,
                Some(Display::Own(image)) => image,
                Some(_) => NodePose::NO_IMAGE,
            };
        }
        if !shown.visible && !self.wants_all() {
            return;
        }
        if shown.own_color != Color::WHITE {
            shown.color = shown.color * shown.own_color;
        }
        shown.attachment = skeleton.attachments.get(shown.image.wrapping_sub(first_image) as usize);
        let carrier;
        let mut nested = None;
        match shown.attachment {
            Some(&Attachment { kind: AttachmentKind::Mesh(mesh), transform, .. }) => {
                let shape = &skeleton.meshes[mesh as usize];
                buffers.locals.deform(skeleton, number, mesh, &mut buffers.added);
                carrier = [shown.transform * transform.into()];
                let bones = if shape.is_weighted { &buffers.bones[..] } else { &carrier };
                shown.mesh = Some(ShownMesh { shape, bones, added: &buffers.added });
            }
            Some(&Attachment { kind: AttachmentKind::Skeleton(child), transform, .. }) => {
                let place =
                    Place { transform: shown.transform * transform.into(), color: shown.color, visible: shown.visible };
                nested = self.rig.children(timeline).nth(child.into()).map(|child| (child, place));
            }
            _ => {}
        }
        (self.visit)(Visit::Slot(shown));
        if let Some((child, place)) = nested {
            self.skeleton(child, place);
        }
    }
}
