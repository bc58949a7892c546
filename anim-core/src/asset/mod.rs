//! Compiled assets: validated once, immutable, and shared between instances, managers and threads.

mod action;
mod animation;
mod assembly;
mod atlas;
mod clips;
mod motion;
mod pacing;
mod rig;
mod sprites;
mod tracks;

pub use action::{Action, Frame, Part};
pub use animation::Animation;
pub(crate) use animation::WeakAnimation;
pub(crate) use assembly::{Surroundings, compile_rigs};
pub use atlas::Atlas;
pub(crate) use clips::compile_clips;
pub use motion::Cue;
pub(crate) use motion::{CueTrack, Motion, Track};
pub use rig::{Image, Nested, Rig};
pub(crate) use sprites::{Images, Shape, SpriteTable};
