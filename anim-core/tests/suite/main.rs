//! The animation core's tests, as one program so that they link once.

mod armatures;
mod drawing;
mod exporters;
mod fixtures;
mod flash;
mod flat;
mod formats;
mod growth;
mod hot_update;
mod identity;
mod library_model;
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
