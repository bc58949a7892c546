//! Compiled keys: bound to nodes, in order, and shared by every instance.

use std::ops::Range;
use std::sync::Arc;

use crate::definition::{Held, TrackPacing, TweenKey};
use crate::{Properties, Time};

#[derive(Debug, Default)]
pub(crate) struct KeyStore {
    pub tweened: Vec<TweenKey>,
    pub held: Vec<(i32, Held)>,
}

/// The keys of one property of one node. There is at least one.
#[derive(Debug, Clone)]
pub(crate) struct Track {
    /// Without keys that change nothing.
    pub keys: Range<u32>,
    /// Every key of the file. The engine sets a value on each, whatever the game has done to it since.
    pub all_keys: Range<u32>,
    pub node: u16,
    pub property: Properties,
    pub pacing: TrackPacing,
}

impl Track {
    /// The frame of its own keys that shows on `frame` of its motion.
    #[inline(always)]
    pub fn frame_at(&self, frame: f32, motion: &Motion, passes: Option<u32>) -> f32 {
        if self.pacing == TrackPacing::PLAIN { frame } else { self.pacing.key_frame(frame, motion.last_frame, passes) }
    }
}

/// The cues for one nested timeline. There is at least one.
#[derive(Debug, Clone)]
pub(crate) struct CueTrack {
    /// How far that timeline lies after the one that cues it.
    pub offset: usize,
    /// Whether each pass enters it afresh.
    pub restarts: bool,
    pub cues: Arc<[Cue]>,
}

#[derive(Debug, Clone)]
pub(crate) struct Motion {
    pub keys: Arc<KeyStore>,
    /// Tracks with more than one value, then those that need setting only once.
    pub tracks: Vec<Track>,
    pub varying: usize,
    pub cues: Vec<CueTrack>,
    /// What its keys' image numbers count from.
    pub first_image: u32,
    pub last_frame: u16,
    /// Whether its file gives it no frames.
    pub is_empty: bool,
    /// Whether any track is not one pass long.
    pub spans_passes: bool,
    /// Whether it is always sampled between frames.
    pub flows: bool,
    pub blend_in: Time,
}

/// A key that tells a nested tree what to play.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub struct Cue {
    /// The frame of the outer timeline that it is on.
    pub frame: u16,
    /// The node that stands for the nested tree.
    pub node: u16,
    /// Index into the nested animation's actions.
    pub action: u16,
    /// The first frame to play.
    pub first: u16,
    /// The last frame to play.
    pub last: u16,
    /// The number of passes, 0 being endless; none to stay on `first`.
    pub loops: Option<u16>,
}
