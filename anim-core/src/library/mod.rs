//! Finds files, caches what they compile to, and keeps it current.

mod background;
mod borrowed;
mod cache;
mod entry;
mod images;
mod link;
mod path;
mod reload;
mod renew;
mod scenery;
mod source;
mod worker;

pub use background::{Completion, Progress, RequestId};
pub use cache::{Library, LibraryOptions};
pub use entry::Asset;
pub use source::{FileSystem, Source, image_size};
