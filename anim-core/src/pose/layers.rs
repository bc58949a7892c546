//! Several actions as one pose: fades within each layer, and then each layer over those below it.

use std::sync::Arc;

use super::mix::Turns;
use super::sample::{Shown, Values};
use crate::asset::Rig;
use crate::{Color, NodePose, Vec2};

#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) enum Played {
    /// The layers below show.
    Nothing,
    /// The instance's own action.
    Own,
    Other(Shown),
}

#[derive(Debug, Clone, PartialEq)]
pub(crate) enum MixStep {
    /// Moves the present layer that share of the way to what is played.
    Fade(Played, f32),
    /// Lays it over those below, with a weight and for the nodes that the mask has.
    Lay(f32, Option<Arc<[bool]>>),
}

/// Makes `pose`, which starts at rest, into the mix. `sample` sets only what an action has keys for.
pub(super) fn mix<T: Clone>(
    steps: &[MixStep],
    pose: &mut T,
    [layer, next]: &mut [T; 2],
    mut sample: impl FnMut(&mut T, Played),
    blend: impl Fn(&mut T, &T, f32, Option<&[bool]>),
) {
    layer.clone_from(pose);
    for step in steps {
        match step {
            MixStep::Fade(played, share) => {
                next.clone_from(pose);
                sample(next, *played);
                blend(layer, next, *share, None);
            }
            MixStep::Lay(weight, mask) => {
                blend(pose, layer, *weight, mask.as_deref());
                layer.clone_from(pose);
            }
        }
    }
}

pub(super) fn lerp(from: f32, to: f32, share: f32) -> f32 {
    if share >= 1.0 { to } else { from + (to - from) * share }
}

/// By the shorter way round.
pub(super) fn lerp_degrees(from: f32, to: f32, share: f32) -> f32 {
    if share >= 1.0 { to } else { from + Turns::Shortest.shorten(to - from) * share }
}

/// What cannot be in between changes half way.
pub(super) fn nearer<T>(from: T, to: T, share: f32) -> T {
    if share < 0.5 { from } else { to }
}

fn blend_node(from: &NodePose, to: &NodePose, share: f32) -> NodePose {
    if share >= 1.0 {
        return *to;
    }
    let pair = |from: Vec2, to: Vec2| from + (to - from) * share;
    let byte = |from: u8, to: u8| lerp(from.into(), to.into(), share).round() as u8;
    let turn = lerp_degrees(from.rotation.y, to.rotation.y, share);
    let lean = lerp_degrees(from.rotation.x - from.rotation.y, to.rotation.x - to.rotation.y, share);
    let (old, new) = (from.color, to.color);
    NodePose {
        position: pair(from.position, to.position),
        scale: pair(from.scale, to.scale),
        rotation: Vec2::new(turn + lean, turn),
        skew: pair(from.skew, to.skew),
        anchor: pair(from.anchor, to.anchor),
        color: Color::new(byte(old.r, new.r), byte(old.g, new.g), byte(old.b, new.b), byte(old.a, new.a)),
        ..*nearer(from, to, share)
    }
}

/// The buffers in which a scene, a layout or an armature is mixed.
#[derive(Debug, Clone)]
pub(super) struct MixedNodes {
    pub nodes: Vec<NodePose>,
    spare: [Vec<NodePose>; 2],
    scratch: Values,
}

impl MixedNodes {
    pub fn new(own: &Values) -> Self {
        Self { nodes: Vec::new(), spare: Default::default(), scratch: own.clone() }
    }

    /// `own` shows the instance's own `motion`, and the trees that are nested in it.
    pub fn fill(&mut self, rig: &Rig, own: &Values, motion: Option<u16>, steps: &[MixStep]) {
        let motions = &rig.timelines[0].motions;
        let scratch = &mut self.scratch;
        scratch.nodes.copy_from_slice(&own.nodes);
        for track in motion.iter().flat_map(|&number| &motions[usize::from(number)].tracks) {
            scratch.copy(track.node.into(), &rig.nodes()[usize::from(track.node)].rest, track.property);
        }
        self.nodes.clear();
        self.nodes.extend_from_slice(&scratch.nodes);
        let sample = |nodes: &mut Vec<NodePose>, played| match played {
            Played::Nothing => {}
            Played::Own => nodes.copy_from_slice(&own.nodes),
            Played::Other((number, frame, passes)) => {
                let motion = &motions[usize::from(number)];
                scratch.nodes.copy_from_slice(nodes);
                for track in &motion.tracks {
                    scratch.apply(rig, motion, track, &mut 0, track.frame_at(frame, motion, passes));
                }
                nodes.copy_from_slice(&scratch.nodes);
            }
        };
        let blend = |from: &mut Vec<NodePose>, to: &Vec<NodePose>, share, mask: Option<&[bool]>| {
            for (index, (from, to)) in from.iter_mut().zip(to).enumerate() {
                if mask.is_none_or(|mask| mask[index]) && from != to {
                    *from = blend_node(from, to, share);
                }
            }
        };
        mix(steps, &mut self.nodes, &mut self.spare, sample, blend);
    }
}
