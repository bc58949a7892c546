//! Samples keys into node values, noting what changed.

use super::layers::{MixStep, MixedNodes};
use super::order::sort_members;
use super::overrides::Overridden;
use super::skeleton::{SkeletonChoices, Solved};
use super::world::World;
use crate::asset::{Motion, Rig, Track};
use crate::definition::{Held, TrackPacing, TweenKey};
use crate::{Animation, Error, NodePose, NodeRole, Properties, Result, Vec2};

/// The values of an animation's nodes. A [`Manager`](crate::Manager) keeps one for each instance;
/// make your own to follow another clock.
#[derive(Debug, Clone)]
pub struct Pose {
    pub(super) animation: Animation,
    pub(crate) values: Values,
    pub(crate) overridden: Option<Box<Overridden>>,
    pub(crate) world: World,
    /// For each varying track, the key that was last in force.
    cursors: Box<[u32]>,
    /// For each timeline.
    pub(super) shown: Box<[Option<Shown>]>,
    /// Whether a bone that a new movement does not drive stays where the last one left it.
    pub(crate) keeps_undriven_bones: bool,
    /// Empty unless it fades or has layers.
    pub(crate) mix: Vec<MixStep>,
    mixed: Option<Box<MixedNodes>>,
    pub(crate) choices: SkeletonChoices,
}

/// A motion, its frame, and the passes before that.
pub(crate) type Shown = (u16, f32, Option<u32>);

#[derive(Debug, Clone)]
pub(crate) struct Values {
    pub nodes: Box<[NodePose]>,
    pub changed: Box<[Properties]>,
    marks: Box<[Mark]>,
    /// [`Rig::members`], with each node's in drawing order.
    pub members: Box<[u16]>,
    needs_sorting: bool,
}

const _: () = assert!(Properties::all().bits() <= u16::MAX as u32, "`Mark::driven` needs more bits");

#[derive(Debug, Clone, Copy, Default)]
struct Mark {
    /// The bits of the properties that the motion on show drives.
    driven: u16,
    /// When its z was last changed: a later one goes last among its equals.
    arrival: u16,
}

impl Pose {
    /// The nodes of `animation` with no key applied. It keeps to this version, also after a reload.
    ///
    /// # Errors
    /// If the animation has frames rather than nodes.
    pub fn new(animation: &Animation) -> Result<Self> {
        let mut pose = Self::of_instance(animation)?;
        // A skeleton keeps no values to compare with.
        if let Some(rig) = animation.rig().filter(|_| pose.is_skeleton()) {
            pose.values.changed = vec![Properties::all(); rig.nodes().len()].into();
        }
        Ok(pose)
    }

    pub(crate) fn of_instance(animation: &Animation) -> Result<Self> {
        let rig = animation.require_rig()?;
        let keeps_values = rig.skeleton().is_none();
        let count = if keeps_values { rig.nodes().len() } else { 0 };
        let mut values = Values {
            nodes: rig.nodes()[..count].iter().map(|node| node.rest).collect(),
            changed: vec![Properties::empty(); count].into(),
            marks: vec![Mark::default(); count].into(),
            members: rig.members[..count.saturating_sub(1)].into(),
            needs_sorting: keeps_values,
        };
        values.sort_members(rig);
        let (cursors, shown) = (vec![0; rig.cursor_count].into(), vec![None; rig.timelines.len()].into());
        Ok(Self {
            animation: animation.clone(),
            values,
            overridden: None,
            world: World::default(),
            cursors,
            shown,
            keeps_undriven_bones: false,
            mix: Vec::new(),
            mixed: None,
            choices: SkeletonChoices::default(),
        })
    }

    /// Shows `frame`, which may lie between two, of the action at index `action`. Nested trees stay as they are.
    ///
    /// # Errors
    /// If there is no such action, or `frame` is not a number.
    pub fn sample(&mut self, action: u16, frame: f32) -> Result<()> {
        let found = self.animation.actions().get(usize::from(action)).filter(|_| frame.is_finite());
        let motion =
            found.ok_or_else(|| Error::invalid(format_args!("there is no frame {frame} of action {action}")))?.motion;
        self.values.changed.fill(if self.is_skeleton() { Properties::all() } else { Properties::empty() });
        self.show(0, motion, frame, None);
        Ok(())
    }

    /// Counts every value that keys drive as changed, for a host whose own copy may have been altered.
    pub fn touch_animated(&mut self) {
        for (changed, mark) in self.values.changed.iter_mut().zip(&self.values.marks) {
            *changed |= Properties::from_bits_retain(mark.driven.into());
        }
    }

    /// The values of each of [`Rig::nodes`](crate::Rig::nodes).
    pub fn nodes(&self) -> &[NodePose] {
        match self.solved() {
            Some(solved) => &solved.nodes,
            None => self.overridden.as_ref().map_or(&self.values.nodes, |overridden| &overridden.nodes),
        }
    }

    #[inline]
    pub(crate) fn is_skeleton(&self) -> bool {
        self.animation.rig().is_some_and(|rig| rig.skeleton().is_some())
    }

    /// For a skeleton.
    pub(super) fn solved(&self) -> Option<&Solved> {
        self.is_skeleton().then(|| &**self.world.solved.get_or_init(|| Solved::new(self).into()))
    }

    /// Those that the host has added, parents first.
    pub(crate) fn added_nodes(&self) -> impl Iterator<Item = usize> {
        let own = self.animation.node_count();
        let order = if self.rig().nodes().len() > own { &self.rig().order[..] } else { &[] };
        order.iter().map(|&node| node.into()).filter(move |&node| node >= own)
    }

    /// For each node, what the last sample changed.
    pub fn changed(&self) -> &[Properties] {
        &self.values.changed
    }

    /// What has changed since its owner last cleared this.
    pub(crate) fn unreported(&mut self) -> &mut [Properties] {
        self.overridden.as_mut().map_or(&mut self.values.changed, |overridden| &mut overridden.changed)
    }

    /// The tree as it is shown, with whatever the host has added.
    pub(crate) fn rig(&self) -> &Rig {
        let reshaped = self.overridden.as_ref().and_then(|overridden| overridden.rig.as_deref());
        reshaped.or(self.animation.rig()).expect("a pose is made only for a rig")
    }

    /// [`Rig::members`], with each node's in drawing order.
    pub(super) fn members(&self) -> &[u16] {
        self.overridden.as_ref().map_or(&self.values.members, |overridden| &overridden.members)
    }

    pub(crate) fn replace_overridden(&mut self, overridden: Option<Overridden>) {
        self.overridden = overridden.map(Box::new);
        self.values.changed.fill(Properties::all());
        self.world.forget();
    }

    /// Call it when the keyed values, the mix or the overrides have changed.
    pub(crate) fn apply_overrides(&mut self) {
        if self.overridden.is_none() && self.mix.is_empty() && self.mixed.is_none() {
            return;
        }
        self.world.forget();
        let motion = self.motion();
        let Some(rig) = self.animation.rig().filter(|rig| rig.skeleton().is_none()) else { return };
        if !self.mix.is_empty() {
            self.mixed.get_or_insert_with(|| MixedNodes::new(&self.values).into()).fill(
                rig,
                &self.values,
                motion,
                &self.mix,
            );
            // That stage notes what has changed, and sorts by z.
            self.overridden.get_or_insert_with(|| Overridden::new(rig, None).into());
        } else if self.mixed.take().is_some() && self.overridden.as_ref().is_none_or(|overridden| overridden.is_empty())
        {
            return self.replace_overridden(None);
        }
        let keyed = self.mixed.as_ref().map_or(&self.values.nodes[..], |mixed| &mixed.nodes);
        if let Some(overridden) = &mut self.overridden {
            overridden.apply(rig, keyed, |node| self.values.marks[node].arrival);
        }
    }

    /// The motion that its own timeline shows.
    pub(crate) fn motion(&self) -> Option<u16> {
        self.shown[0].map(|(number, ..)| number)
    }

    /// Gives back to its own keys whatever has been set over them.
    pub(crate) fn sample_again(&mut self) {
        if let Some((number, frame, passes)) = self.shown[0].take() {
            self.show(0, number, frame, passes);
        }
    }

    /// The frame that a track of the motion on show has come to.
    pub(crate) fn track_frame(&self, pacing: TrackPacing) -> Option<f32> {
        let (number, frame, passes) = self.shown[0]?;
        let motion = &self.animation.rig()?.timelines[0].motions[usize::from(number)];
        Some(if pacing == TrackPacing::PLAIN { frame } else { pacing.key_frame(frame, motion.last_frame, passes) })
    }

    /// Shows `frame` of a timeline's motion, adding to what has changed. If it loops, `passes` have gone by.
    pub(crate) fn show(&mut self, timeline: usize, number: u16, frame: f32, passes: Option<u32>) {
        let before = self.shown[timeline].replace((number, frame, passes));
        let Some(rig) = self.animation.rig().filter(|_| before != self.shown[timeline]) else { return };
        self.world.forget();
        if rig.skeleton().is_some() {
            return;
        }
        let timeline = &rig.timelines[timeline];
        let motion = &timeline.motions[usize::from(number)];
        let values = &mut self.values;
        let cursors = &mut self.cursors[timeline.first_cursor..][..motion.varying];
        if before.is_none_or(|(before, ..)| before != number) {
            cursors.fill(0);
            values.hand_over(
                rig,
                before.map_or(&[], |(before, ..)| &timeline.motions[usize::from(before)].tracks),
                motion,
                self.keeps_undriven_bones,
            );
        }
        for (track, cursor) in motion.tracks.iter().zip(cursors) {
            values.apply(rig, motion, track, cursor, track.frame_at(frame, motion, passes));
        }
        values.sort_members(rig);
    }
}

/// Moves `cursor` to the last key at or before `frame`, or to the first.
#[inline(always)]
fn in_force<Key>(keys: &[Key], cursor: &mut u32, frame: f32, frame_of: impl Fn(&Key) -> i32) -> usize {
    let index = *cursor as usize;
    let whole = frame as i32;
    if (index > 0 && frame_of(&keys[index]) > whole) || keys.get(index + 1).is_some_and(|next| frame_of(next) <= whole)
    {
        *cursor = keys.partition_point(|key| frame_of(key) <= whole).saturating_sub(1) as u32;
    }
    *cursor as usize
}

#[inline(always)]
fn tween(keys: &[TweenKey], index: usize, frame: f32) -> [f32; 3] {
    let from = &keys[index];
    let since = frame - from.frame as f32;
    let Some(to) = keys.get(index + 1).filter(|to| since >= 0.0 && to.frame > from.frame) else { return from.value };
    let share = from.easing.at(since / to.frame.saturating_sub(from.frame) as f32);
    std::array::from_fn(|lane| from.value[lane] + (to.value[lane] - from.value[lane]) * share)
}

#[inline(always)]
fn set<T: PartialEq>(value: &mut T, new: T) -> bool {
    std::mem::replace(value, new) != *value
}

impl Values {
    #[inline(always)]
    pub(super) fn apply(&mut self, rig: &Rig, motion: &Motion, track: &Track, cursor: &mut u32, frame: f32) {
        let index = usize::from(track.node);
        let range = track.keys.start as usize..track.keys.end as usize;
        let node = &mut self.nodes[index];
        let changed = if Properties::HELD.contains(track.property) {
            let keys = &motion.keys.held[range];
            let key = in_force(keys, cursor, frame, |key| key.0);
            match keys[key].1 {
                Held::Image(image) => set(&mut node.image, image.saturating_add(motion.first_image)),
                Held::Blend(blend) => set(&mut node.blend, blend),
                Held::Visible(visible) => set(&mut node.visible, visible),
                Held::Z(z) => {
                    let arrival = match key {
                        0 => u16::from(z != rig.nodes()[index].rest.z),
                        _ => keys[key].0.clamp(0, 65_533) as u16 + 2,
                    };
                    self.needs_sorting |= set(&mut self.marks[index].arrival, arrival) | (node.z != z);
                    set(&mut node.z, z)
                }
            }
        } else {
            let keys = &motion.keys.tweened[range];
            let [x, y, z] = tween(keys, in_force(keys, cursor, frame, |key| key.frame), frame);
            // As in the engine, a colour that overshoots wraps round.
            let byte = |value: f32| value as i32 as u8;
            match track.property {
                Properties::POSITION => set(&mut node.position, Vec2::new(x, y)),
                Properties::SCALE => set(&mut node.scale, Vec2::new(x, y)),
                Properties::ROTATION => set(&mut node.rotation, Vec2::new(x, y)),
                Properties::SKEW => set(&mut node.skew, Vec2::new(x, y)),
                Properties::ANCHOR => set(&mut node.anchor, Vec2::new(x, y)),
                Properties::OPACITY => set(&mut node.color.a, byte(x)),
                Properties::COLOR => {
                    let color = crate::Color::new(byte(x), byte(y), byte(z), node.color.a);
                    set(&mut node.color, color)
                }
                _ => unreachable!("a tweened property needs an arm here"),
            }
        };
        self.changed[index] |= Properties::from_bits_retain(track.property.bits() * u32::from(changed));
    }

    /// Switches motions. What only the old one drove goes back to rest, so a pose never depends on the past.
    fn hand_over(&mut self, rig: &Rig, old: &[Track], new: &Motion, keeps_bones: bool) {
        old.iter().for_each(|track| self.marks[usize::from(track.node)].driven &= !track.property.bits() as u16);
        new.tracks.iter().for_each(|track| self.marks[usize::from(track.node)].driven |= track.property.bits() as u16);
        for track in old {
            let index = usize::from(track.node);
            let stays =
                keeps_bones && track.property != Properties::IMAGE && rig.nodes()[index].role == NodeRole::Joint;
            if !stays && self.marks[index].driven & track.property.bits() as u16 == 0 {
                self.copy(index, &rig.nodes()[index].rest, track.property);
                if track.property == Properties::Z {
                    self.marks[index].arrival = 0;
                    self.needs_sorting = true;
                }
            }
        }
        new.tracks[new.varying..].iter().for_each(|track| self.apply(rig, new, track, &mut 0, 0.0));
    }

    /// Gives a node some of `from`'s values.
    pub fn copy(&mut self, index: usize, from: &NodePose, properties: Properties) {
        let node = &mut self.nodes[index];
        for property in properties {
            let changed = match property {
                Properties::POSITION => set(&mut node.position, from.position),
                Properties::SCALE => set(&mut node.scale, from.scale),
                Properties::ROTATION => set(&mut node.rotation, from.rotation),
                Properties::SKEW => set(&mut node.skew, from.skew),
                Properties::ANCHOR => set(&mut node.anchor, from.anchor),
                Properties::COLOR => {
                    let color = crate::Color { a: node.color.a, ..from.color };
                    set(&mut node.color, color)
                }
                Properties::OPACITY => set(&mut node.color.a, from.color.a),
                Properties::Z => set(&mut node.z, from.z),
                Properties::IMAGE => set(&mut node.image, from.image),
                Properties::BLEND => set(&mut node.blend, from.blend),
                Properties::VISIBLE => set(&mut node.visible, from.visible),
                _ => unreachable!("each property needs an arm here"),
            };
            self.changed[index].set(property, changed || self.changed[index].contains(property));
        }
    }

    /// Makes every node white and opaque.
    pub fn whiten(&mut self) {
        for index in 0..self.nodes.len() {
            if self.nodes[index].color != crate::Color::WHITE {
                let white = NodePose { color: crate::Color::WHITE, ..self.nodes[index] };
                self.copy(index, &white, Properties::COLOR | Properties::OPACITY);
            }
        }
    }

    /// As [`Values::copy`], for what decides how each of `nodes` is drawn among the others.
    pub fn copy_z_and_blend(&mut self, rig: &Rig, from: &[NodePose], nodes: impl Iterator<Item = usize>) {
        for index in nodes {
            self.needs_sorting |= self.nodes[index].z != from[index].z;
            self.copy(index, &from[index], Properties::Z | Properties::BLEND);
        }
        self.sort_members(rig);
    }

    fn sort_members(&mut self, rig: &Rig) {
        if std::mem::take(&mut self.needs_sorting) {
            sort_members(rig, &self.nodes, &mut self.members, &|node| self.marks[node].arrival);
        }
    }
}
