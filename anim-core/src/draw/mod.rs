//! Turns what instances show into geometry: triangles to draw, and boxes to collide.

mod bounds;
mod depth;
mod list;
mod output;
mod picture;

pub use bounds::WorldBox;
pub use list::{Batch, DrawList, DrawOptions, DrawnNode, Vertex};
