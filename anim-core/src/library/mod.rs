//! Finds files, caches what they compile to, and keeps it current.

mod background;
mod cache;
mod images;
mod link;
mod path;
mod reload;
mod scenery;
mod source;
mod worker;

pub use background::{Completion, Progress, RequestId};
pub use cache::{Asset, Library, LibraryOptions};
pub use source::{FileSystem, Source, image_size};
