//! The actions that a stored state names by their indices.

use std::collections::BTreeMap;

use super::v1::{State, damaged};
use super::v2::{StoredAction, StoredAnimation, art_hash, timing_hash};
use crate::{Animation, Result};

/// Where an action's index stands: the index of the animation, its timeline, and the last frame in use.
struct Use {
    animation: usize,
    timeline: u16,
    last_frame: u16,
}

fn for_each_action(state: &mut State, mut visit: impl FnMut(Use, &mut u16)) {
    for instance in &mut state.instances {
        let at = |timeline, last_frame| Use { animation: instance.animation as usize, timeline, last_frame };
        for order in std::iter::once(&mut instance.clock.order).chain(&mut instance.queue) {
            visit(at(0, order.range.1), &mut order.action);
        }
        for (clock, timeline) in instance.nested.iter_mut().zip(1..=u16::MAX) {
            visit(at(timeline, clock.order.range.1), &mut clock.order.action);
        }
        if let Some((action, frame)) = &mut instance.earlier {
            visit(at(0, *frame), action);
        }
    }
    for event in &mut state.pending {
        if let Some(instance) = state.instances.get(event.instance as usize) {
            visit(
                Use { animation: instance.animation as usize, timeline: 0, last_frame: event.frame },
                &mut event.action,
            );
        }
    }
}

pub(super) fn armature_name(animation: &Animation) -> Option<&str> {
    animation.rig().filter(|rig| rig.kind().is_named()).map(|_| animation.name().as_str())
}

/// Describes `animations`, which are those of `state`.
pub(super) fn describe(state: &mut State, animations: &[&Animation]) -> Vec<StoredAnimation> {
    let mut last_frames = vec![BTreeMap::<_, u16>::new(); animations.len()];
    for_each_action(state, |used, index| {
        let last_frame = last_frames[used.animation].entry((used.timeline, *index)).or_default();
        *last_frame = used.last_frame.max(*last_frame);
    });
    let described = |(&animation, last_frames): (&&Animation, BTreeMap<(u16, u16), u16>)| {
        let own =
            last_frames.keys().filter(|(timeline, _)| *timeline == 0).map(|&(_, index)| animation.action_at(index));
        let stored = last_frames.iter().filter_map(|(&(timeline, index), &last_frame)| {
            let action = animation.actions_of(timeline.into())?.at(index);
            let timing = timing_hash(action, last_frame)?;
            Some(StoredAction { timeline, index, name: action.name().as_str().into(), last_frame, timing })
        });
        StoredAnimation {
            armature: armature_name(animation).map(Into::into),
            art: art_hash(animation, own),
            actions: stored.collect(),
        }
    };
    animations.iter().zip(last_frames).map(described).collect()
}

/// Describes an animation of which only pictures are in use.
pub(super) fn describe_source(source: &Animation) -> (String, StoredAnimation) {
    let armature = armature_name(source).map(Into::into);
    (source.path().into(), StoredAnimation { armature, art: art_hash(source, [].into_iter()), actions: Vec::new() })
}

impl StoredAction {
    /// Its index in `animation`, if it has kept its name and timing there.
    pub fn index_in(&self, animation: &Animation) -> Option<u16> {
        let actions = animation.actions_of(self.timeline.into())?;
        actions.find(&self.name).filter(|&index| timing_hash(actions.at(index), self.last_frame) == Some(self.timing))
    }
}

impl StoredAnimation {
    pub fn has_art_of(&self, animation: &Animation) -> bool {
        let own = self.actions.iter().filter(|action| action.timeline == 0);
        let own = own.filter_map(|action| animation.find_action(&action.name)).map(|index| animation.action_at(index));
        art_hash(animation, own) == self.art
    }
}

/// Gives the actions of `state` the indices that they have in `animations`.
pub(super) fn renumber(state: &mut State, stored: &[StoredAnimation], animations: &[Animation]) -> Result<()> {
    let mut indices = BTreeMap::new();
    for (number, (stored, animation)) in stored.iter().zip(animations).enumerate() {
        indices.extend(
            stored.actions.iter().map(|action| ((number, action.timeline, action.index), action.index_in(animation))),
        );
    }
    let mut is_whole = true;
    for_each_action(state, |used, index| match indices.get(&(used.animation, used.timeline, *index)) {
        Some(&Some(new)) => *index = new,
        _ => is_whole = false,
    });
    if is_whole { Ok(()) } else { Err(damaged("it plays an action that it does not describe")) }
}
