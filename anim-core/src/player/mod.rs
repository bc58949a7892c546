//! What one instance of a node tree plays: its pose, the clocks nested in it, its fades and layers, and an armature's blend.

mod blend_in;
mod mixer;
mod nesting;
mod quirks;
mod tree;

pub(crate) use mixer::{Entry, Fade, Layer, Mixer, Source};
pub use quirks::ArmatureQuirks;
pub(crate) use tree::{Move, TreePlayer};
