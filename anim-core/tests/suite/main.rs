//! The animation core's tests, as one program so that they link once.

mod armatures;
mod drawing;
mod fixtures;
mod flat;
mod formats;
mod loading;
mod memory;
mod playback;
mod reference;
mod released;
mod scenarios;
mod slicing;
mod snapshots;
mod timelines;
mod tree_slicing;
