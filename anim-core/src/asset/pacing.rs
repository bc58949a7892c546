//! Gives a motion frames and actions, so that the clip player can keep its time.

use std::sync::Arc;

use super::action::{Action, Frame};
use super::action_list::ActionList;
use crate::definition::{Keys, MotionDef, Pace};
use crate::{Error, Marker, Mode, Name, Result, Time, limits};

/// The number of frames that a motion's actions can reach.
pub(super) fn frame_count(motion: &MotionDef) -> Result<usize> {
    let last = motion.clips.iter().map(|&(_, first, last)| first.max(last)).fold(motion.last_frame, i32::max);
    let count = last.max(0) as usize + 1;
    let limit = limits::FRAMES_PER_ACTION;
    if count > limit {
        return Err(Error::malformed(format_args!("`{}` has {count} frames; the limit is {limit}", motion.name)));
    }
    Ok(count)
}

/// The length of a scene's frame; none if time stands still.
fn frame_time(speed: f32) -> Option<i64> {
    let fps = 60.0 * f64::from(speed.min(1000.0));
    Time::per_frame(fps).ok().map(|time| time.0)
}

/// The motion's own action, then its clips. `bind` finds the node with an action tag.
pub(super) fn actions(motion: &MotionDef, number: u16, bind: impl Fn(i32) -> Option<u16>) -> Result<Vec<Action>> {
    let count = frame_count(motion)? as i64;
    let (still, start): (bool, &dyn Fn(i64) -> i64) = match motion.pace {
        Pace::Stepped(speed) => {
            let time = frame_time(speed).filter(|_| motion.last_frame > 0 && !motion.tracks.is_empty());
            (time.is_none(), &move |frame| frame * time.unwrap_or(Time::from_frames(1, 60).0))
        }
        // The last frame is only the instant at which the pass ends.
        Pace::Flowing(pass) => {
            let pass = pass.0.clamp(count, limits::FRAME_DURATION.0);
            let spans = (count - 1).max(1);
            (false, &move |frame| pass * frame.min(spans) / spans)
        }
    };
    let frame = |index| Frame {
        start: start(index),
        duration: start(index + 1) - start(index),
        sprite: Frame::NO_SPRITE,
        cued: true,
        detail: None,
    };
    let mut frames: Vec<Frame> = (0..count).map(frame).collect();
    for track in &motion.tracks {
        let Keys::Events(events) = &track.keys else { continue };
        for (index, name) in events {
            if let Some(frame) =
                usize::try_from(track.pacing.motion_frame(*index)).ok().and_then(|index| frames.get_mut(index))
            {
                let marker = Marker { name: name.clone(), payload: Name::default(), node: bind(track.action_tag) };
                frame.detail.get_or_insert_default().markers.push(marker);
            }
        }
    }

    for (index, marker) in &motion.markers {
        frames[*index as usize].detail.get_or_insert_default().markers.push(marker.clone());
    }

    let frames: Arc<[Frame]> = frames.into();
    let whole = (motion.name.clone(), 0, motion.last_frame);
    let mode = if motion.passes == 0 { Mode::LOOP } else { Mode { loops: motion.passes, ..Mode::ONCE } };
    let action = |(name, first, last): &(Name, i32, i32)| Action {
        first: (*first).max(0) as u16,
        last: (*last).max(*first).max(0) as u16,
        still,
        motion: number,
        ..Action::plain(name.clone(), frames.clone(), mode)
    };
    Ok([&whole].into_iter().chain(&motion.clips).map(action).collect())
}

/// A scene's actions at another speed.
pub(super) fn retimed(scene: &ActionList, speed: f32) -> ActionList {
    let whole = scene.at(0);
    let time = frame_time(speed).filter(|_| whole.last > 0);
    let duration = time.unwrap_or(whole.frame(0).duration);
    let frames: Arc<[Frame]> = (whole.frames.iter().zip(0..))
        .map(|(frame, index)| Frame { start: index * duration, duration, ..frame.clone() })
        .collect();
    let actions =
        scene.all().iter().map(|action| Action { frames: frames.clone(), still: time.is_none(), ..action.clone() });
    ActionList::new(scene.path().clone(), actions.collect())
}
