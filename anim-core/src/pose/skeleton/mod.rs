//! A skeleton at one instant. An instance keeps no pose: that is worked out from its clocks as it is drawn, in buffers that
//! all instances share. The stages are those of any tree: `locals` samples and mixes, `bones` places them and applies IK, and
//! `walk` lays overrides over that and hands each slot on to be skinned.

mod bones;
mod locals;
mod planning;
mod solved;
mod walk;

pub(crate) use solved::Solved;
pub(crate) use walk::{ShownMesh, ShownSlot, SlotRun, Solver, Visit};

use crate::Vec2;

/// What the host has chosen for one skeleton.
#[derive(Debug, Clone, Default)]
pub(crate) struct SkeletonChoices {
    pub skin: u16,
    /// IKs in rising order, each with where its target is to be.
    pub targets: Vec<(u16, Vec2)>,
}
