//! A deterministic real-time card battle whose rules are data.
//!
//! Its priorities, in order: the same content, seed and commands give the same battle on every
//! platform; no hero, skill or buff is named in code; ticks on which nothing happens cost nothing.
//!
//! [`Content`] is loaded from JSON, or imported from the [`classic`] game's files. A [`Matchup`] picks
//! a stage and line-ups, and a [`Battle`] plays it at 60 ticks a second. The battle reports
//! [`Event`]s, shows itself through a [`View`], and is recorded and verified as a [`Replay`].
//!
//! ```
//! use celfray_battle::{Battle, Command, Content, Matchup, Replay};
//!
//! let content = Content::sample();
//! let mut battle = Battle::new(&Matchup::new(&content, None, None)?, 7);
//! battle.command(Command::Auto(true)).unwrap();
//! battle.run_to_end();
//!
//! let checked = Replay::record(&battle).verify(&content)?;
//! assert_eq!(checked.outcome(), battle.outcome());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
#![forbid(unsafe_code)]

// In the order that data flows; each module imports only from those above it.
pub mod limits;

mod basics;

mod formula;

mod form;

mod content;

pub mod classic;
mod matchup;

mod state;

mod rules;

mod battle;
mod view;

mod replay;

pub use basics::{Cause, DamageKind, Error, Event, EventKind, Limit, Outcome, Problem, Side, Stat, State, UnitId};
pub use battle::{Battle, Command};
pub use content::{
    ArtNeed, BuffInfo, Clip, Content, HitTimeMismatch, Label, SkillInfo, StageInfo, UnitInfo, json_schema,
    rewrite_hit_times,
};
pub use matchup::{Lineup, Matchup};
pub use replay::{Replay, Terms, Verdict, VerifyError};
pub use rules::Refusal;
pub use state::Totals;
pub use view::{BuffView, Picture, Point, PropKind, PropView, UnitView, View};

/// Ticks in one second of battle.
pub const TICKS_PER_SECOND: u32 = 60;

/// The version of the rules that new battles run on. A replay runs on the version that made it.
pub const RULES_VERSION: u32 = 2;
