//! Plain values that every other module may use.

mod error;
mod event;
mod numbers;
mod terms;

pub use error::{Error, Problem};
pub use event::{Cause, DamageKind, Event, EventKind};
pub(crate) use numbers::{NEVER, SUBPIXELS, WHOLE_PERCENT, clamp_amount, share_of};
pub use terms::{Outcome, Side, State, UnitId};
