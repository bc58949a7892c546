//! An armature's blend from the pose it had into a movement, which waits until that is done.

use std::f32::consts::FRAC_PI_2;

use crate::clock::{Clock, Rate};
use crate::pose::{Turns, mix_bones, order_bones_as};
use crate::{Action, NodePose, Pose, Properties, Rig, Time, TrackData, Vec2};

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

    fn turns(&self) -> Turns {
        if self.as_in_engine.is_some() { Turns::LessOneCircle } else { Turns::Shortest }
    }

    /// Shows how far the blend has come at `now`.
    pub fn show(&self, pose: &mut Pose, now: i64, rate: Rate) {
        // The engine eases it out along a sine.
        let share = ((1.0 - self.time_left(now, rate).0 as f32 / self.length.0 as f32) * FRAC_PI_2).sin();
        mix_bones(&self.from, &self.to, Some(share), self.turns(), pose);
        if let Some(waiting) = &self.as_in_engine {
            order_bones_as(&self.from, pose);
            waiting.iter().for_each(|&node| pose.values.copy(node, &self.from[node], Properties::all()));
        }
    }

    /// See [`ArmatureQuirks::blends_without_rest_pose`](super::ArmatureQuirks).
    pub fn start_as_the_engine_does(&mut self, rig: &Rig, action: &Action, last_motions: &[Option<u16>]) {
        let loops = self.clock.playhead.passes == 0;
        let waiting = self.as_in_engine.insert(Vec::new());
        for track in keyed_tracks(rig, action.motion) {
            let node = usize::from(rig.bone_nodes()[track.bone]);
            let rest = &rig.nodes()[node].rest;
            // A hidden first key has the pose of the next in a track, but its own in a blend.
            if let Some(first) = track.keys.first().filter(|first| first.display < 0 && track.delay() == 0.0) {
                self.to[node] = first.pose_on(&self.to[node], rest);
            }
            let to = self.to[node];
            let from = &mut self.from[node];
            let follows_itself = last_motions.get(track.bone) == Some(&Some(action.motion));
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
        mix_bones(&self.from, &self.to, None, self.turns(), pose);
        if self.as_in_engine.is_some() {
            pose.sample_again();
        }
    }
}

/// The tracks of an armature's movement that have keys.
pub(super) fn keyed_tracks(rig: &Rig, motion: u16) -> impl Iterator<Item = &TrackData> {
    let movement = rig.armature().and_then(|armature| armature.movements.get(usize::from(motion)));
    movement.into_iter().flat_map(|movement| &movement.tracks).filter(|track| !track.keys.is_empty())
}
