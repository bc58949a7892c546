//! The words that content, state and events share.

/// One of the two teams.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Side {
    /// The player's, on the left.
    #[default]
    Heroes,
    /// The stage's, on the right.
    Enemies,
}

impl Side {
    pub(crate) fn other(self) -> Self {
        if self == Self::Heroes { Self::Enemies } else { Self::Heroes }
    }

    /// The way along x that it advances.
    pub(crate) fn forward(self) -> i32 {
        if self == Self::Heroes { 1 } else { -1 }
    }
}

/// Names a unit within its battle. Heroes count from 1 in line-up order, then come the enemies wave
/// by wave, then summons. An id is never reused.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct UnitId(pub u32);

impl UnitId {
    /// No unit.
    pub const NONE: Self = Self(0);
}

/// The one thing that a unit shows. Of those that apply, the last listed wins.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum State {
    #[default]
    Idle,
    Walk,
    /// In its basic attack.
    Attack,
    /// In any other skill.
    Cast,
    /// Flinching from a heavy hit, or being pushed.
    Hurt,
    Stunned,
    Frozen,
    Airborne,
    Dead,
}

impl State {
    pub(crate) const ALL: [Self; 9] = [
        Self::Idle,
        Self::Walk,
        Self::Attack,
        Self::Cast,
        Self::Hurt,
        Self::Stunned,
        Self::Frozen,
        Self::Airborne,
        Self::Dead,
    ];

    /// Its name, which is also that of the clip that shows it.
    pub fn name(self) -> &'static str {
        ["idle", "walk", "attack", "cast", "hurt", "stunned", "frozen", "airborne", "dead"][self as usize]
    }
}

/// How a battle ended, for the heroes.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Outcome {
    /// The last wave fell.
    Win,
    /// The heroes fell.
    Loss,
    /// Both fell on one tick.
    Draw,
    /// The time limit, or one of the engine's [limits](crate::limits), was reached.
    TimeOut,
}

impl Outcome {
    /// Its name in logs and replays.
    pub fn name(self) -> &'static str {
        ["win", "loss", "draw", "time_out"][self as usize]
    }
}

/// One of Celfray's own [limits](crate::limits), which has ended a battle before its time.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Limit {
    /// The battle did too much work.
    Work,
    /// It ran for two hours.
    Ticks,
}

impl Limit {
    /// Its name in logs.
    pub fn name(self) -> &'static str {
        ["work", "ticks"][self as usize]
    }
}
