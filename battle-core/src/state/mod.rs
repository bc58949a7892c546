//! What a battle is made of. Each part is a plain value that knows no rule; [`World`] holds them all.
//!
//! State holds deadlines, never counters, so a tick on which nothing is due changes nothing. That is
//! why skipping such ticks gives exactly the result of stepping through them.

mod agenda;
mod auras;
mod budget;
mod buffs;
mod costs;
mod dice;
mod firings;
mod flow;
mod hash;
mod origin;
mod pending;
mod props;
mod reserved;
mod roster;
mod shields;
mod slots;
mod unit;
mod world;

pub(crate) use buffs::{Buff, BuffOrigin};
pub(crate) use costs::Work;
pub(crate) use dice::Dice;
pub(crate) use flow::{Freeze, Phase};
pub(crate) use hash::state_hash;
pub(crate) use origin::{Blow, Origin};
pub(crate) use pending::QueuedTrigger;
pub(crate) use props::{Shot, Visual};
pub(crate) use reserved::Reserved;
pub use roster::Totals;
pub(crate) use shields::Shield;
pub(crate) use slots::{SideSet, Slot, SlotSet};
pub(crate) use unit::{Action, Motion, Stagger, Unit, UsedSkill};
pub(crate) use world::World;
