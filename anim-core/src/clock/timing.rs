//! Frames that have a length and nothing else.

use std::sync::Arc;

use crate::asset::ActionList;
use crate::{Action, Error, Frame, Mode, Result, Time, limits};

/// What a [`StandaloneClock`](crate::StandaloneClock) plays. It never changes, so many clocks can share one.
#[derive(Debug)]
pub struct Timing {
    frames: Arc<[Frame]>,
    /// One action over those.
    actions: ActionList,
}

impl Timing {
    /// From each frame's length, and whether entering it stops a run.
    ///
    /// # Errors
    /// If there is no frame, or the frames are past the [limits].
    pub fn new(frames: impl ExactSizeIterator<Item = (Time, bool)>) -> Result<Self> {
        let count = frames.len();
        let most = limits::FRAMES_PER_ACTION;
        if !(1..=most).contains(&count) {
            return Err(Error::invalid(format_args!("a timing needs 1 to {most} frames, not {count}")));
        }
        let mut compiled = Vec::with_capacity(count);
        let mut start = 0;
        for (duration, stops) in frames {
            if !(Time::ZERO..=limits::FRAME_DURATION).contains(&duration) {
                return Err(Error::invalid("a frame must last from 0 seconds to an hour"));
            }
            compiled.push(Frame { duration: duration.0, start, sprite: Frame::NO_SPRITE, cued: stops, detail: None });
            start += duration.0;
        }
        let frames: Arc<[Frame]> = compiled.into();
        let action = Action::plain("timing".into(), frames.clone(), Mode::ONCE);
        Ok(Self { frames, actions: ActionList::new("timing".into(), vec![action]) })
    }

    pub(super) fn actions(&self) -> &ActionList {
        &self.actions
    }

    pub(super) fn frames(&self) -> &[Frame] {
        &self.frames
    }

    pub(super) fn action(&self) -> &Action {
        self.actions.at(0)
    }
}
