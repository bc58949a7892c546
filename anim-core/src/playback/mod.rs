//! Plays instances of animations.
//!
//! `playhead` knows the order of frames, `instance` and `clock` when each ends, and `run` carries one
//! instance through time. `step` does that for all that are due, and `verbs` is what hosts ask for.

mod bindings;
mod clock;
mod event;
mod groups;
mod instance;
mod manager;
mod migrate;
mod order;
mod placement;
mod playhead;
mod run;
mod snapshot;
mod status;
mod step;
mod sweep;
mod verbs;

pub use bindings::TextureInfo;
pub use event::{Change, Event, EventKind};
pub use groups::Group;
pub(crate) use instance::Instance;
pub use instance::{InstanceId, Phase};
pub use manager::Manager;
pub use order::{ActionRef, Play};
pub use placement::{Blend, Placement};
pub use status::Status;
