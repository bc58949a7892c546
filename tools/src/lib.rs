//! What Celfray's command, demo and Python package share, and no game links.
#![forbid(unsafe_code)]

pub mod answers;
#[cfg(feature = "art")]
pub mod art;
pub mod files;
pub mod roster;
mod source;
pub mod spine;
pub mod tables;
pub mod tally;

pub use source::ContentSource;
