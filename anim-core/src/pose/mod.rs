//! A node tree at one instant: each node's own values, and where that puts it.

mod sample;
mod timeline_move;
mod world;

pub use sample::Pose;
pub use timeline_move::TimelineMove;
pub(crate) use world::{WorldNode, WorldPose};
