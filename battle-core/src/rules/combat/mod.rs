//! What units do: choosing a skill and its targets, and the effects that follow.

mod acting;
mod effects;
mod hit;
mod life;
mod shots;
mod summons;
mod targeting;
pub(super) mod ultimates;
