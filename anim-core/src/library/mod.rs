//! Finds files, caches what they compile to, and keeps it current.

// Parts, which know nothing of the library.
mod background;
mod borrowed;
mod entries;
mod entry;
mod file;
mod finder;
mod folders;
mod frames;
mod images;
mod index;
mod load;
mod path;
mod scenery;
mod source;
mod warnings;
mod worker;

// The library, which composes them, and its calls by subject.
mod cache;
mod link;
mod reload;
mod renew;
mod requests;
mod resources;

pub use background::Progress;
pub use cache::{Library, LibraryOptions};
pub use entry::Asset;
pub use requests::Completion;
pub use source::{FileSystem, Source, image_size};
pub use worker::RequestId;
