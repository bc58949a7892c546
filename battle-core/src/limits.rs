//! The bounds within which no content can overflow or hang a battle.

/// Bytes in a content, line-up or replay file.
pub const FILE_BYTES: usize = 16 << 20;
/// Units, skills, buffs or stages in one content.
pub const DEFINITIONS: usize = 20_000;
/// Units on one side at once, summons included.
pub const UNITS_PER_SIDE: usize = 64;
/// Waves in one stage.
pub const WAVES: usize = 100;
/// Different tags in one content, the ten built-in ones included.
pub const TAGS: usize = 128;
/// The size of any stat or amount. A result beyond it is cut to it, with an event.
pub const AMOUNT: i64 = 1_000_000_000_000;
/// The size of an energy bar, and of any gain that a rule gives.
pub const ENERGY: i32 = 1_000_000_000;
/// The level of a unit or a skill.
pub const LEVEL: i32 = 10_000;
/// Buffs on one unit.
pub const BUFFS_PER_UNIT: usize = 128;
/// Triggers in one buff.
pub const TRIGGERS_PER_BUFF: usize = 8;
/// Shots in flight.
pub const SHOTS: usize = 4096;
/// Characters in a formula.
pub const FORMULA_LENGTH: usize = 1000;
/// Brackets inside brackets in a formula.
pub const FORMULA_DEPTH: usize = 32;
/// Seconds in any one duration, and in a stage's time limit.
pub const SECONDS: u32 = 3600;
/// The size of any distance or coordinate, in pixels.
pub const PIXELS: i32 = 100_000;
/// Ticks after which any battle is a time-out, counting entrances and freezes.
pub const TICKS: u32 = 2 * SECONDS * crate::TICKS_PER_SECOND;
/// Effects after which any battle is a time-out. Looking at 256 units counts as one.
pub const EFFECTS: u32 = 500_000;
/// Triggers that fire in one tick. Further ones are dropped, with an event.
pub const TRIGGERS_PER_TICK: usize = 16_384;
/// Commands in one battle.
pub const COMMANDS: usize = 100_000;
/// Problems reported for one file.
pub const PROBLEMS: usize = 200;
