//! The vocabulary that every layer shares.

pub mod budget;
pub mod easing;
pub mod error;
pub mod geometry;
pub mod mode;
pub mod name;
pub mod node_pose;
pub mod sorting;
pub mod speed;
pub mod sprite;
pub mod time;
