//! Plays many instances at once. [`Manager`] composes the types in `parts`, and its methods lie in a file for each
//! subject.

pub(crate) mod parts;

mod composition;

// What hosts call.
mod attaching;
mod commands;
mod groups;
mod layers;
mod nodes;
mod overriding;
mod own_time;
mod placing;
mod skeletons;
mod spawning;
mod sprites;
mod status;
mod step;

// How it is done.
mod edit;
mod reload;
mod sweep;

pub use composition::Manager;

pub use parts::bindings::TextureInfo;
pub use parts::event::{Change, Event, NodeChange};
pub use parts::instances::InstanceId;
pub use parts::placements::{Blend, Placement};
pub use sprites::SpriteSet;
pub use status::Status;
