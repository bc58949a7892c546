//! Drawing with SDL. Everything is placed on a field with y up, whatever the window's size and density.

mod decode;
mod screen;
mod shapes;
mod subdivide;
mod text;

pub use screen::Screen;
pub use text::Align;
