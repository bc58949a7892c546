//! Plays instances of animations.
//!
//! `playhead` knows the order of frames, `instance` and `clock` when each ends, and `run` carries one
//! instance through time. `step` does that for all that are due, and `verbs` is what hosts ask for.
//! An instance of a node tree also has a `troupe`, which follows the same clock.

mod bindings;
mod clock;
mod event;
mod groups;
mod instance;
mod lead_in;
mod manager;
mod migrate;
mod nesting;
mod nodes;
mod order;
mod placement;
mod playhead;
mod quirks;
mod run;
mod snapshot;
mod sprite_sets;
mod status;
mod step;
mod sweep;
mod troupe;
mod verbs;

pub(crate) use bindings::Binding;
pub use bindings::TextureInfo;
pub use event::{Change, Event, EventKind, NodeChange};
pub use groups::Group;
pub(crate) use instance::Instance;
pub use instance::{InstanceId, Phase};
pub use manager::Manager;
pub use order::{ActionRef, Play};
pub use placement::{Blend, Placement};
pub use quirks::ArmatureQuirks;
pub use sprite_sets::SpriteSet;
pub use status::Status;
