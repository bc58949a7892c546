//! Mixes two sets of node values.

use super::sample::Pose;
use crate::{Color, NodePose, Properties, Vec2};

const BLENDED: Properties = Properties::POSITION
    .union(Properties::SCALE)
    .union(Properties::ROTATION)
    .union(Properties::COLOR)
    .union(Properties::OPACITY);

/// How a blend gets from one angle to another that is over half a circle away.
#[derive(Debug, Clone, Copy)]
pub(crate) enum Turns {
    Shortest,
    /// As cocos2d-x does.
    LessOneCircle,
}

impl Turns {
    pub(super) fn shorten(self, degrees: f32) -> f32 {
        match self {
            Self::Shortest => (degrees + 180.0).rem_euclid(360.0) - 180.0,
            Self::LessOneCircle if degrees.abs() > 180.0 => degrees - 360f32.copysign(degrees),
            Self::LessOneCircle => degrees,
        }
    }
}

/// Puts an armature's own bones `share` of the way from `from` to `to`; with no share, exactly at `to`.
pub(crate) fn mix_bones(from: &[NodePose], to: &[NodePose], share: Option<f32>, turns: Turns, pose: &mut Pose) {
    let Some(rig) = pose.animation.rig() else { return };
    // The bones of nested armatures keep their own time.
    for index in (1..to.len()).filter(|&index| rig.links[index].container == 0) {
        let mixed = share.map_or(to[index], |share| blend(&from[index], &to[index], share, turns));
        pose.values.copy(index, &mixed, BLENDED);
    }
    pose.world.forget();
}

/// Gives an armature's own bones the z and the blend that they have in `from`.
pub(crate) fn order_bones_as(from: &[NodePose], pose: &mut Pose) {
    if let Some(rig) = pose.animation.rig() {
        pose.values.copy_z_and_blend(rig, from, rig.bone_nodes().iter().map(|&node| node.into()));
    }
}

fn blend(from: &NodePose, to: &NodePose, share: f32, turns: Turns) -> NodePose {
    if from.image == NodePose::NO_IMAGE && to.image != NodePose::NO_IMAGE {
        return *to;
    }
    let pair = |from: Vec2, to: Vec2| from + (to - from) * share;
    let turn = |from: f32, to: f32| from + turns.shorten(to - from) * share;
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
