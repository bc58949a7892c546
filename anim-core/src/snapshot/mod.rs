//! All playback state as versioned bytes, and its hash.

mod actions;
mod matching;
mod mixing;
mod overrides;
mod restore;
mod save;
mod v1;
mod v2;
