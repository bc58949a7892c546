//! A node tree at one instant: each node's own values, and where that puts it.

mod sample;
mod world;

pub use sample::Pose;
pub(crate) use world::{Placed, Stage};
