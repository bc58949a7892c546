//! The C ABI. `include/celfray.h` is generated from this crate, and opens with its conventions.
//!
//! Those conventions are the safety contract of every exported function: each pointer is null or valid
//! for its type and stated size, and owners are not shared between threads unless they never change.
#![allow(non_camel_case_types, clippy::missing_safety_doc, missing_docs)]
// Constants are there for the header, and a build of one half leaves some helpers unused.
#![allow(dead_code)]

mod arguments;
mod buffer;
mod guard;
mod status;

#[cfg(feature = "anim")]
mod anim;
#[cfg(feature = "battle")]
mod battle;
