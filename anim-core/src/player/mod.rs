//! What one instance of a node tree plays: its pose, the clocks nested in it, and an armature's blend.

mod blend_in;
mod nesting;
mod quirks;
mod tree;

pub use quirks::ArmatureQuirks;
pub(crate) use tree::{Move, TreePlayer};
