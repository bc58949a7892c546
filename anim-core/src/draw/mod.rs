//! Turns what instances show into geometry: triangles to draw, and boxes to collide.

mod batch;
mod bounds;
mod depth;
mod list;
mod output;
mod painter;
mod picture;
mod pieces;
mod skeleton;
mod skeleton_output;
mod skeleton_quads;

pub use batch::{Batch, Vertex};
pub use bounds::WorldBox;
pub use list::{DrawList, DrawOptions};
pub use painter::DrawnNode;
pub use skeleton::SlotShape;
