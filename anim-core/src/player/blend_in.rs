//! An armature's blend from the pose it had into a movement, which waits until that is done.

use std::f32::consts::FRAC_PI_2;

use crate::clock::{Clock, Rate};
use crate::{Action, Color, NodePose, Pose, Properties, Rig, Time, Vec2};

const BLENDED: Properties = Properties::POSITION
    .union(Properties::SCALE)
    .union(Properties::ROTATION)
    .union(Properties::COLOR)
    .union(Properties::OPACITY);

#[derive(Debug, Clone)]
pub(crate) struct BlendIn {
    /// A copy of the instance's clock, whose one frame is the blend.
    pub clock: Clock,
    pub length: Time,
    /// Every node before the blend, and at the movement's start.
    pub from: Box<[NodePose]>,
    pub to: Box<[NodePose]>,
}

impl BlendIn {
    /// Shows how far the blend has come at `now`.
    pub fn show(&self, pose: &mut Pose, now: i64, rate: Rate) {
        let mut held = self.clock;
        held.hold(now, rate);
        // The engine eases it out along a sine.
        let share = ((1.0 - held.time_left().0 as f32 / self.length.0 as f32) * FRAC_PI_2).sin();
        self.for_each_bone(pose, |from, to| blend(from, to, share));
    }

    /// See [`ArmatureQuirks::blends_without_rest_pose`](super::ArmatureQuirks).
    pub fn start_as_the_engine_does(&mut self, rig: &Rig, action: &Action, follows_itself: bool) {
        if follows_itself {
            return self.from.clone_from(&self.to);
        }
        let tracks = &rig.timelines[0].motions[usize::from(action.motion)].tracks;
        for track in tracks.iter().filter(|track| track.property == Properties::POSITION) {
            let from = &mut self.from[usize::from(track.node)];
            let rest = &rig.nodes()[usize::from(track.node)].rest;
            from.position = from.position - rest.position;
            from.rotation = from.rotation - rest.rotation;
            from.scale = from.scale - rest.scale + Vec2::ONE;
        }
    }

    /// Leaves the pose exactly at the movement's start.
    pub fn finish(&self, pose: &mut Pose) {
        self.for_each_bone(pose, |_, to| *to);
    }

    fn for_each_bone(&self, pose: &mut Pose, values: impl Fn(&NodePose, &NodePose) -> NodePose) {
        for index in 1..self.to.len() {
            // The bones of nested armatures keep their own time.
            if pose.animation().rig().is_some_and(|rig| rig.links[index].container == 0) {
                pose.values.copy(index, &values(&self.from[index], &self.to[index]), BLENDED);
            }
        }
    }
}

fn blend(from: &NodePose, to: &NodePose, share: f32) -> NodePose {
    if from.image == NodePose::NO_IMAGE && to.image != NodePose::NO_IMAGE {
        return *to;
    }
    let pair = |from: Vec2, to: Vec2| from + (to - from) * share;
    let turn = |from: f32, to: f32| from + ((to - from + 180.0).rem_euclid(360.0) - 180.0) * share;
    let byte = |from: u8, to: u8| (f32::from(from) + (f32::from(to) - f32::from(from)) * share) as u8;
    let old = from.color;
    let new = to.color;
    NodePose {
        position: pair(from.position, to.position),
        scale: pair(from.scale, to.scale),
        rotation: Vec2::new(turn(from.rotation.x, to.rotation.x), turn(from.rotation.y, to.rotation.y)),
        color: Color::new(byte(old.r, new.r), byte(old.g, new.g), byte(old.b, new.b), byte(old.a, new.a)),
        ..*to
    }
}
