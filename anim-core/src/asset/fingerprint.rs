//! The hash of an animation's timing that snapshots and state hashes hold. Frozen: stored snapshots depend on it.

use std::sync::Arc;

use xxhash_rust::xxh3::Xxh3Default;

use super::action::Action;

/// Hashes `actions`, then the fingerprints of the `nested` timelines.
pub(super) fn fingerprint(actions: &[Action], nested: impl IntoIterator<Item = u64>) -> u64 {
    let mut hash = Xxh3Default::new();
    let mut previous: Option<&Action> = None;
    for action in actions {
        let Action { first, last, mode, .. } = *action;
        hash.update(action.name.as_c_str().to_bytes_with_nul());
        hash.update(&[mode.direction as u8, mode.ending as u8, action.still.into()]);
        for number in [first, last, mode.loops, action.next.unwrap_or(u16::MAX), action.frames.len() as u16] {
            hash.update(&number.to_le_bytes());
        }
        let shares_frames = previous.is_some_and(|previous| Arc::ptr_eq(&previous.frames, &action.frames));
        previous = Some(action);
        for frame in action.frames.iter().filter(|_| !shares_frames) {
            hash.update(&frame.duration.to_le_bytes());
            frame.markers().iter().for_each(|marker| hash.update(marker.name.as_c_str().to_bytes_with_nul()));
        }
    }
    nested.into_iter().for_each(|fingerprint| hash.update(&fingerprint.to_le_bytes()));
    hash.digest()
}
