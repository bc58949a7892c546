//! The [`Clock`]: which frame is on show, when it ends, and what happens between two times.
//!
//! An instance, each timeline nested in it and an armature's blend all have one, and so does each drop-in action.

mod order;
mod play;
mod playhead;
mod rate;
mod run;
mod standalone;
mod timing;
mod value;

pub(crate) use order::{Order, Playlist};
pub(crate) use play::check_fade;
pub use play::{ActionRef, Play};
pub(crate) use playhead::Playhead;
pub use rate::Group;
pub(crate) use rate::{GroupState, Groups, Rate};
pub use run::EventKind;
pub(crate) use run::{ClockEvent, Entry, FRAMES_BEFORE_FOLDING, Reach, Run};
pub use standalone::{FrameSpan, Passes, StandaloneClock, Stop};
pub use timing::Timing;
pub(crate) use value::Clock;
pub use value::Phase;
