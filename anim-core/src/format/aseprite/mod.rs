//! What Aseprite adds to a JSON sheet: durations, tags, layers and slices.

mod actions;
mod frames;
mod sources;
mod tags;

pub(super) use actions::read_actions;
