//! Compiled assets: validated once, immutable, and shared between instances, managers and threads.

mod action;
mod action_list;
mod animation;
mod assembly;
mod atlas;
mod clips;
mod fingerprint;
mod linking;
mod motion;
mod pacing;
mod pictures;
mod reshaping;
mod rig;
mod sprites;
mod tracks;

pub use action::{Action, Frame, Part};
pub(crate) use action_list::ActionList;
pub(crate) use animation::WeakAnimation;
pub use animation::{Animation, Nested};
pub(crate) use assembly::{Surroundings, compile_rigs};
pub use atlas::Atlas;
pub(crate) use clips::compile_clips;
pub use motion::Cue;
pub(crate) use motion::{CueTrack, Motion, Track};
pub(crate) use pictures::NamedPicture;
pub use rig::{Image, Rig};
pub(crate) use sprites::{Images, Shape, SpriteTable};
