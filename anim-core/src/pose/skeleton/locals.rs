//! The values of one skeleton's bones, slots and IKs, from its keys.

use std::sync::Arc;

use wide::f32x4;

use crate::definition::skeleton::{BoneValues, IkValues, Skeleton, SlotValues};
use crate::pose::layers::{lerp, lerp_degrees, nearer};
use crate::pose::sample::Shown;

/// One deform track's part in a slot's mesh. The parts add up.
#[derive(Debug, Clone, Copy)]
struct DeformPart {
    slot: u16,
    mesh: u32,
    track: u32,
    shown: Shown,
    weight: f32,
}

#[derive(Debug, Default)]
pub(super) struct Locals {
    pub bones: Vec<BoneValues>,
    pub slots: Vec<SlotValues>,
    pub iks: Vec<IkValues>,
    /// Whether any slot may be out of its usual place.
    pub is_reordered: bool,
    deforms: Vec<DeformPart>,
}

impl Clone for Locals {
    fn clone(&self) -> Self {
        let mut copy = Self::default();
        copy.clone_from(self);
        copy
    }

    fn clone_from(&mut self, source: &Self) {
        self.bones.clone_from(&source.bones);
        self.slots.clone_from(&source.slots);
        self.iks.clone_from(&source.iks);
        self.deforms.clone_from(&source.deforms);
        self.is_reordered = source.is_reordered;
    }
}

impl Locals {
    pub fn rest(&mut self, skeleton: &Skeleton) {
        self.bones.clone_from(&skeleton.rest_bones);
        self.slots.clone_from(&skeleton.rest_slots);
        self.iks.clear();
        self.iks.extend(skeleton.iks.iter().map(|ik| ik.rest));
        self.deforms.clear();
        self.is_reordered = false;
    }

    /// Sets what the motion has keys for.
    pub fn sample(&mut self, skeleton: &Skeleton, shown: Shown) {
        let (number, frame, passes) = shown;
        let Some(motion) = skeleton.motions.get(usize::from(number)) else { return };
        let frames = motion.frames;
        let channels = self.bones.as_flattened_mut();
        for &(target, value) in &motion.fixed_bones {
            channels[target as usize] = value;
        }
        for track in &motion.bones {
            channels[track.target as usize] = track.value_at(frame, frames, passes);
        }
        for track in &motion.displays {
            self.slots[track.target as usize].display = *track.at(frame, frames, passes).0;
        }
        for track in &motion.colors {
            self.slots[track.target as usize].color = track.value_at(frame, frames, passes);
        }
        for track in &motion.iks {
            let (from, to, share) = track.at(frame, frames, passes);
            self.iks[track.target as usize] = [from[0] + (to[0] - from[0]) * share, from[1]];
        }
        if let Some(track) = &motion.order {
            let order = track.at(frame, frames, passes).0;
            self.is_reordered = order.is_some();
            for (index, slot) in self.slots.iter_mut().enumerate() {
                slot.z = order.as_ref().map_or(index as i32, |order| order[index].into());
            }
        }
        if !self.deforms.is_empty() {
            let is_keyed = |part: &DeformPart| {
                motion.deforms.iter().any(|(mesh, track)| (*mesh, track.target) == (part.mesh, part.slot.into()))
            };
            self.deforms.retain(|part| !is_keyed(part));
        }
        for ((mesh, track), index) in motion.deforms.iter().zip(0..) {
            self.deforms.push(DeformPart { slot: track.target as u16, mesh: *mesh, track: index, shown, weight: 1.0 });
        }
    }

    /// Moves `share` of the way to `to`. `mask` is by node.
    pub fn blend(&mut self, skeleton: &Skeleton, to: &Self, share: f32, mask: Option<&[bool]>) {
        let has = |node: u16| mask.is_none_or(|mask| mask[usize::from(node)]);
        let pair = |from: [f32; 2], to: [f32; 2], lerp: fn(f32, f32, f32) -> f32| {
            [lerp(from[0], to[0], share), lerp(from[1], to[1], share)]
        };
        for ((from, to), _) in
            self.bones.iter_mut().zip(&to.bones).zip(0..).filter(|(_, bone)| has(skeleton.bone_node(*bone)))
        {
            *from = [pair(from[0], to[0], lerp), pair(from[1], to[1], lerp_degrees), pair(from[2], to[2], lerp)];
        }
        for ((from, to), _) in
            self.slots.iter_mut().zip(&to.slots).zip(0..).filter(|(_, slot)| has(skeleton.slot_node(*slot)))
        {
            let color = std::array::from_fn(|channel| lerp(from.color[channel], to.color[channel], share));
            *from = SlotValues { color, ..nearer(*from, *to, share) };
        }
        for ((from, to), _) in
            self.iks.iter_mut().zip(&to.iks).zip(&skeleton.iks).filter(|(_, ik)| has(skeleton.bone_node(ik.root)))
        {
            *from = [lerp(from[0], to[0], share), nearer(from[1], to[1], share)];
        }
        self.is_reordered |= to.is_reordered;
        let is_masked = |part: &DeformPart| has(skeleton.slot_node(part.slot));
        self.deforms.iter_mut().filter(|part| is_masked(part)).for_each(|part| part.weight *= 1.0 - share);
        for part in to.deforms.iter().filter(|part| is_masked(part)) {
            // Merged, or each layer would double the list.
            match self.deforms.iter_mut().find(|known| (known.track, known.shown) == (part.track, part.shown)) {
                Some(known) => known.weight += part.weight * share,
                None => self.deforms.push(DeformPart { weight: part.weight * share, ..*part }),
            }
        }
        self.deforms.retain(|part| part.weight > 0.0);
    }

    /// Fills `added` for [`SkinnedMesh::skin`](crate::definition::skeleton::SkinnedMesh::skin).
    pub fn deform(&self, skeleton: &Skeleton, slot: u16, mesh: u32, added: &mut Vec<[f32x4; 2]>) {
        added.clear();
        let mut add = |key: &Option<Arc<[[f32x4; 2]]>>, weight: f32| {
            let Some(key) = key.as_ref().filter(|_| weight != 0.0) else { return };
            if added.is_empty() {
                return added.extend(key.iter().map(|[x, y]| [*x * weight, *y * weight]));
            }
            for ([sum_x, sum_y], [x, y]) in added.iter_mut().zip(key.iter()) {
                *sum_x += *x * weight;
                *sum_y += *y * weight;
            }
        };
        for part in self.deforms.iter().filter(|part| (part.slot, part.mesh) == (slot, mesh)) {
            let (number, frame, passes) = part.shown;
            let motion = &skeleton.motions[usize::from(number)];
            let (from, to, share) = motion.deforms[part.track as usize].1.at(frame, motion.frames, passes);
            add(from, part.weight * (1.0 - share));
            add(to, part.weight * share);
        }
    }
}
