//! The text layer under Celfray's file readers.
//!
//! [`Text`] decodes a file as people really save it (byte-order marks, UTF-16, GBK, a declared
//! encoding). JSON, XML and XML property lists then all parse into one tree of [`Node`]s, each of
//! which remembers where it stood, so that any reader's complaint can name a line.
//!
//! ```
//! let text = celfray_text::Text::decode(b"{\n \"life\": \"plenty\", // hand-edited\n}");
//! let fault = text.json().unwrap().field::<i32>("life").unwrap_err();
//! assert_eq!(text.line(fault.offset), 2);
//! assert_eq!(fault.cause, "`life` must be a number, not \"plenty\"");
//! ```
#![forbid(unsafe_code)]

mod decode;
mod escape;
mod json;
mod json_edit;
mod locate;
mod node;
#[cfg(feature = "xml")]
mod plist;
mod scalar;
mod suggest;
#[cfg(feature = "xml")]
mod xml;

pub use decode::Text;
pub use escape::escape_controls;
pub use json_edit::JsonEdit;
pub use locate::{Lines, Located, Locator};
pub use node::{Fault, Node, Value};
pub use scalar::{FromNode, parse_number};
pub use suggest::{is_misspelling, nearest, suggestion};

/// The deepest nesting of elements or containers that a document may have: enough for a scene 256 nodes deep, with two
/// levels to a node. The JSON parser has a limit of its own, 512.
pub const MAX_DEPTH: usize = 528;
/// The most values, elements and attributes that a document may have. It keeps a tree well under a gigabyte.
pub const MAX_VALUES: usize = 2_000_000;

/// Counts one more value, and says why if that is too many.
#[inline]
fn count_value(count: usize) -> Result<usize, String> {
    if count < MAX_VALUES { Ok(count + 1) } else { Err(format!("the file has more than {MAX_VALUES} values")) }
}
