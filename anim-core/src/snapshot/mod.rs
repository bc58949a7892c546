//! All playback state as versioned bytes, and its hash.

mod restore;
mod save;
mod v1;
