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
    /// If it blends as the engine does, the bones that stay as they were until the end.
    pub as_in_engine: Option<Vec<usize>>,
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
        if let Some(waiting) = &self.as_in_engine {
            order_bones_as(&self.from, pose);
            waiting.iter().for_each(|&node| pose.values.copy(node, &self.from[node], Properties::all()));
        }
    }

    /// See [`ArmatureQuirks::blends_without_rest_pose`](super::ArmatureQuirks).
    pub fn start_as_the_engine_does(&mut self, rig: &Rig, action: &Action, follows_itself: bool) {
        let loops = self.clock.playhead.passes == 0;
        let waiting = self.as_in_engine.insert(Vec::new());
        let movement = rig.armature().and_then(|armature| armature.movements.get(usize::from(action.motion)));
        for track in movement.iter().flat_map(|movement| &movement.tracks).filter(|track| !track.keys.is_empty()) {
            let node = usize::from(rig.bone_nodes()[track.bone]);
            let rest = &rig.nodes()[node].rest;
            // A hidden first key has the pose of the next in a track, but its own in a blend.
            if let Some(first) = track.keys.first().filter(|first| first.display < 0 && track.delay() == 0.0) {
                self.to[node] = first.pose_on(&self.to[node], rest);
            }
            let to = self.to[node];
            let from = &mut self.from[node];
            // A track that lags blends all the same.
            if follows_itself && !(loops && track.delay() != 0.0) {
                *from = to;
            } else if track.keys.len() == 1 {
                waiting.push(node);
            } else {
                from.position = from.position - rest.position;
                from.rotation = from.rotation - rest.rotation;
                from.scale = from.scale - rest.scale + Vec2::ONE;
                // It also moves from where it was hidden.
                from.image = to.image;
            }
        }
    }

    /// Leaves the pose exactly at the movement's start.
    pub fn finish(&self, pose: &mut Pose) {
        mix_bones(&self.from, &self.to, None, pose);
        if self.as_in_engine.is_some() {
            pose.sample_again();
        }
    }
}
