//! The animation core's tests, as one program so that they link once.

mod armatures;
mod drawing;
mod fixtures;
mod flat;
mod formats;
mod hot_update;
mod loading;
mod memory;
mod playback;
mod reference;
mod released;
mod scenarios;
mod slicing;
mod snapshots;
mod sprite_sets;
mod timeline_moves;
mod timelines;
mod tree_slicing;
mod v1_summary;
