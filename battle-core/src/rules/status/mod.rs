//! What lasts on a unit: buffs, and the stats, auras and triggers that come with them.

mod auras;
mod buffs;
mod dispelling;
mod giving;
pub(super) mod stats;
pub(super) mod triggers;
