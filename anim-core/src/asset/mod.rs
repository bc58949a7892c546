//! Compiled assets: validated once, immutable, and shared between instances, managers and threads.

mod action;
mod animation;
mod atlas;
mod clips;
mod sprites;

pub use action::{Action, Frame, Part};
pub use animation::Animation;
pub use atlas::Atlas;
pub(crate) use clips::compile_clips;
pub(crate) use sprites::{Images, Shape};
