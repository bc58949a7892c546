//! The rules in motion. `docs/battle.md` gives the order within a tick.
//!
//! State holds deadlines, never counters, so a tick on which nothing is due changes nothing. That is
//! why skipping such ticks gives exactly the result of stepping through them.

mod acting;
mod agenda;
mod auras;
mod buffs;
mod damage;
mod effects;
mod event;
mod hash;
mod review;
mod roster;
mod settling;
mod shots;
mod targeting;
mod tick;
mod triggers;
mod ultimates;
pub(crate) mod unit;
mod waves;
pub(crate) mod world;

pub use event::{Cause, DamageKind, Event, EventKind};
pub use roster::Side;
pub use ultimates::Refusal;
pub use unit::{State, UnitId};
pub use world::{Outcome, Totals};

use crate::content::Tables;
use crate::matchup::Plan;
use world::World;

/// A deadline that never comes.
pub(crate) const NEVER: i32 = i32::MAX;

/// A battle while it is being changed.
///
/// It holds the world by value: behind a reference, every write to a unit would make the compiler read
/// all the world's fields again.
pub(crate) struct Engine<'a> {
    pub content: &'a Tables,
    pub plan: &'a Plan,
    pub world: World,
    pub events: Vec<Event>,
}

/// `share` hundredths of a percent of `value`, rounded toward zero.
pub(crate) fn share_of(value: impl Into<i64>, share: impl Into<i64>) -> i64 {
    value.into() * share.into() / i64::from(crate::form::WHOLE_PERCENT)
}

pub(crate) fn clamp_amount(value: i64) -> i32 {
    value.clamp((-crate::limits::AMOUNT).into(), crate::limits::AMOUNT.into()) as i32
}
