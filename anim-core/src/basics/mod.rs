//! The vocabulary that every layer shares.

pub mod error;
pub mod geometry;
pub mod mode;
pub mod name;
pub mod speed;
pub mod sprite;
pub mod time;
