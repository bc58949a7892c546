//! The ways an action can be played.

/// The order in which frames are shown.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
pub enum Direction {
    /// 0, 1, 2.
    #[default]
    Forward,
    /// 2, 1, 0.
    Reverse,
    /// 0, 1, 2, 1, and 0 again at the very end.
    PingPong,
    /// 2, 1, 0, 1, and 2 again at the very end.
    PingPongReverse,
}

impl Direction {
    /// Every direction, in the order of their stored numbers.
    pub const ALL: [Self; 4] = [Self::Forward, Self::Reverse, Self::PingPong, Self::PingPongReverse];

    pub(crate) fn bounces(self) -> bool {
        matches!(self, Self::PingPong | Self::PingPongReverse)
    }

    pub(crate) fn starts_at_first(self) -> bool {
        matches!(self, Self::Forward | Self::PingPong)
    }
}

/// What happens after the last pass, when nothing is queued.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
pub enum Ending {
    /// The last frame stays.
    #[default]
    Hold,
    /// The frame that was showing before the action started comes back.
    Restore,
    /// The instance removes itself.
    Despawn,
    /// The action's `next` action starts; without one, the last frame stays.
    Next,
}

impl Ending {
    /// Every ending, in the order of their stored numbers.
    pub const ALL: [Self; 4] = [Self::Hold, Self::Restore, Self::Despawn, Self::Next];
}

/// How an action plays.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Mode {
    /// The order of frames.
    pub direction: Direction,
    /// The number of passes; 0 is endless.
    pub loops: u16,
    /// What follows the last pass.
    pub ending: Ending,
}

impl Mode {
    /// Forward, for ever.
    pub const LOOP: Self = Self { direction: Direction::Forward, loops: 0, ending: Ending::Hold };
    /// Forward once, holding the last frame.
    pub const ONCE: Self = Self { loops: 1, ..Self::LOOP };

    /// A loop count from a file. Negative and huge counts are how engines spell "endless".
    pub(crate) fn loops_from_count(count: i64) -> u16 {
        u16::try_from(count).unwrap_or(0)
    }
}
