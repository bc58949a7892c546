//! What the fuzz targets do with a file once it has loaded: play it.

pub mod anim;
pub mod battle;
