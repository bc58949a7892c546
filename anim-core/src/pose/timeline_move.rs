//! Which values cocos2d-x's timeline sets as it moves. A game may overwrite the others, and they stay that way.

use super::Pose;
use crate::asset::{Motion, Track};
use crate::basics::easing::Easing;
use crate::definition::TweenKey;
use crate::{Cue, Error, Properties, Result};

/// A move of a scene's timeline from one frame to another.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct TimelineMove {
    /// The frame that the last move went to; none for the first.
    pub from: Option<f32>,
    /// It may lie between two frames.
    pub to: f32,
    /// Whether it jumps there, as on a play or at the end of a loop, and does not step.
    pub seeks: bool,
    /// Whether any earlier move was a seek.
    pub has_sought: bool,
}

/// Where a move leaves one track.
struct Landing {
    /// The key in force; none before the first.
    key: Option<usize>,
    /// Whether the engine enters that key.
    enters: bool,
}

impl TimelineMove {
    /// None if the engine leaves the track alone.
    fn land<Key>(&self, keys: &[Key], frame_of: impl Fn(&Key) -> i32) -> Option<Landing> {
        let last_frame = frame_of(keys.last()?);
        // Until its first seek, the engine takes such a track to be past its end already.
        let is_unstarted = last_frame == 0 && !self.has_sought;
        if is_unstarted && !self.seeks {
            return None;
        }
        let sought = |frame: f32| keys.partition_point(|key| frame_of(key) <= frame as i32).checked_sub(1);
        // Of keys on one frame, a step stops on the first, and stays there if they end the track.
        let stepped = |frame: f32| {
            let frame = (frame as i32).min(last_frame);
            let first = keys.partition_point(|key| frame_of(key) < frame);
            if frame_of(&keys[first]) == frame { Some(first) } else { first.checked_sub(1) }
        };
        let key = if self.seeks { sought(self.to) } else { stepped(self.to) };
        let enters = match self.from.map(stepped) {
            None => true,
            Some(None) if self.seeks && keys.len() == 1 => false,
            Some(before) => is_unstarted || before != key,
        };
        Some(Landing { key, enters })
    }

    /// The keys from the one in force on, if the engine sets the track's value.
    fn keys_set(&self, motion: &Motion, track: &Track) -> Option<std::ops::Range<u32>> {
        let all = track.all_keys.start as usize..track.all_keys.end as usize;
        let (landing, tweens) = if Properties::HELD.contains(track.property) {
            (self.land(&motion.keys.held[all], |key| key.0)?, false)
        } else {
            let keys = &motion.keys.tweened[all];
            let landing = self.land(keys, |key| key.frame)?;
            let tweens = is_set_each_frame(track.property, keys, landing.key, self.to);
            (landing, tweens)
        };
        let start = track.all_keys.start + landing.key.unwrap_or(0) as u32;
        (landing.enters || tweens).then_some(start..start + 1 + u32::from(tweens && start + 1 < track.all_keys.end))
    }
}

fn is_set_each_frame(property: Properties, keys: &[TweenKey], index: Option<usize>, frame: f32) -> bool {
    let key = &keys[index.unwrap_or(0)];
    let next = index.and_then(|index| keys.get(index + 1));
    let is_before_a_twin = next.is_some_and(|next| next.frame == key.frame && key.frame as f32 <= frame);
    let moves = next.is_some_and(|next| next.value != key.value);
    key.easing != Easing::Hold && !is_before_a_twin && (moves || property == Properties::OPACITY)
}

impl Pose {
    /// Marks as [changed](Pose::changed) exactly the values that cocos2d-x's `ActionTimeline` sets on such a move,
    /// and gives them their new values. Returns the cues that it gives. The result depends on no earlier call.
    ///
    /// # Errors
    /// If a frame is not a number.
    pub fn move_timeline(&mut self, timeline_move: &TimelineMove) -> Result<Vec<Cue>> {
        let TimelineMove { from, to, .. } = *timeline_move;
        if !to.is_finite() || from.is_some_and(|from| !from.is_finite()) {
            return Err(Error::invalid("a timeline cannot move from or to a frame that is not a number"));
        }
        let rig = self.animation.require_rig()?;
        let motion = &rig.timelines[0].motions[0];
        self.shown[0] = None;
        self.values.changed.fill(Properties::empty());
        for track in &motion.tracks {
            if let Some(keys) = timeline_move.keys_set(motion, track) {
                self.values.apply(rig, motion, &Track { keys, ..track.clone() }, &mut 0, to);
                self.values.changed[usize::from(track.node)] |= track.property;
            }
        }
        let given = motion.cues.iter().filter_map(|track| {
            let landing = timeline_move.land(&track.cues, |cue| cue.frame.into())?;
            landing.enters.then(|| track.cues[landing.key.unwrap_or(0)])
        });
        Ok(given.collect())
    }
}
