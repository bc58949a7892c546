//! What units do: choosing a skill and its targets, and the effects that follow.

mod acting;
mod choosing;
mod effects;
pub(super) mod hit;
mod life;
mod placing;
mod shields;
mod shots;
mod summons;
mod targeting;
pub(super) mod ultimates;
