//! A node tree at one instant. It is made in stages, each of which fills a buffer from the one before:
//!
//! 1. `sample`: keys into each node's own values.
//! 2. `mix` and `layers`: several sets of those values into one.
//! 3. `overrides`: those values and the host's changes into the values on show. Most poses skip it.
//! 4. `world`: those values into each node's transform in the tree. It runs once for a pose, when first asked for.
//! 5. `skin`: those transforms and the sprites into pictures, in the order of drawing.
//!
//! `skeleton` has the same stages for skeletons, which keep no buffers of their own.

mod layers;
mod mix;
mod node_override;
mod order;
mod overrides;
mod sample;
mod skeleton;
mod skin;
mod timeline_move;
mod world;

pub(crate) use layers::{MixStep, Played};
pub(crate) use mix::{Turns, mix_bones, order_bones_as};
pub use node_override::{Display, NodeOverride};
pub(crate) use overrides::Overridden;
pub use sample::Pose;
pub(crate) use sample::Shown;
pub(crate) use skeleton::{ShownMesh, ShownSlot, SlotRun, Solver, Visit};
pub(crate) use skin::SkinnedPose;
pub use timeline_move::TimelineMove;
pub use world::{JointPlace, ParentJoint};
pub(crate) use world::{SpriteTables, Sprites};
