//! An armature's blend from the pose it had into a movement, which waits until that is done.

use std::f32::consts::FRAC_PI_2;

use crate::clock::{Clock, Rate};
use crate::pose::{mix_bones, order_bones_as};
use crate::{Action, NodePose, Pose, Properties, Rig, Time, Vec2};

#[derive(Debug, Clone)]
pub(crate) struct BlendIn {
    /// A copy of the instance's clock, whose one frame is the blend.
    pub clock: Clock,
    pub length: Time,
    /// Every node before the blend, and at the movement's start.
    pub from: Box<[NodePose]>,
    pub to: Box<[NodePose]>,
    /// Whether each bone keeps its z and its blend until the end.
    pub keeps_order: bool,
}

impl BlendIn {
    pub fn time_left(&self, now: i64, rate: Rate) -> Time {
        let mut held = self.clock;
        held.hold(now, rate);
        Time(held.time_left().0)
    }

    /// Shows how far the blend has come at `now`.
    pub fn show(&self, pose: &mut Pose, now: i64, rate: Rate) {
        // The engine eases it out along a sine.
        let share = ((1.0 - self.time_left(now, rate).0 as f32 / self.length.0 as f32) * FRAC_PI_2).sin();
        mix_bones(&self.from, &self.to, Some(share), pose);
        if self.keeps_order {
            order_bones_as(&self.from, pose);
        }
    }

    /// See [`ArmatureQuirks::blends_without_rest_pose`](super::ArmatureQuirks).
    pub fn start_as_the_engine_does(&mut self, rig: &Rig, action: &Action, follows_itself: bool) {
        if follows_itself {
            return self.from.clone_from(&self.to);
        }
        self.keeps_order = true;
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
        mix_bones(&self.from, &self.to, None, pose);
        if self.keeps_order {
            order_bones_as(&self.to, pose);
        }
    }
}
