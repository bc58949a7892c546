//! Plain values that every other module may use.

mod edition;
mod error;
mod event;
mod numbers;
mod stat;
mod terms;

pub(crate) use edition::Edition;
pub use error::{Error, Problem};
pub use event::{Cause, DamageKind, Event, EventKind};
pub(crate) use numbers::{NEVER, SUBPIXELS, WHOLE_PERCENT, scaled, share_of, with_bonus};
pub use stat::Stat;
pub(crate) use stat::Stats;
pub use terms::{Limit, Outcome, Side, State, UnitId};
