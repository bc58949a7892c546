//! How a battle changes. Each rule is a method of [`Engine`], in the folder of its subject.
//!
//! `docs/battle.md` gives the order within a tick, and `docs/architecture.md` follows one hit through the files.

mod combat;
mod context;
mod engine;
mod explaining;
mod flow;
mod status;

pub use combat::ultimates::Refusal;
pub(crate) use engine::{Engine, FixedStats};
pub(crate) use explaining::Workings;
