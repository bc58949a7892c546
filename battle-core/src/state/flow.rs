//! The time, and how far the stage has come.

use super::slots::Slot;
use crate::basics::{Limit, Outcome, Side};

#[derive(Debug, Clone, Copy, Default)]
pub(crate) struct Time {
    pub tick: u32,
    /// Ticks that were not frozen. Deadlines are on this clock.
    pub clock: i32,
    pub freeze: Option<Freeze>,
}

impl Time {
    /// Passes unfrozen ticks until the clock shows `clock`.
    pub fn advance_to(&mut self, clock: i32) {
        self.tick += (clock - self.clock) as u32;
        self.clock = clock;
    }
}

/// An ultimate that stops the clock for all but its caster.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Freeze {
    pub caster: Slot,
    pub last_tick: u32,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(crate) enum Phase {
    /// Walking in, and standing ready.
    #[default]
    Entering,
    Fighting,
    /// Between waves.
    Resting,
    Over(Outcome),
}

#[derive(Debug, Clone, Copy, Default)]
pub(crate) struct Flow {
    pub phase: Phase,
    /// When the phase ends; while fighting, that is the time limit.
    pub phase_end: i32,
    /// Fighting time left when the present wave began.
    pub time_left: i32,
    pub wave: usize,
    /// Whether the heroes cast by themselves.
    pub auto: bool,
    /// Who moves first within a tick.
    pub first_side: Side,
    /// What has forced a time-out.
    pub limit: Option<Limit>,
}

impl Flow {
    pub fn begin(&mut self, phase: Phase, end: i32) {
        self.phase = phase;
        self.phase_end = end;
    }

    pub fn outcome(&self) -> Option<Outcome> {
        if let Phase::Over(outcome) = self.phase { Some(outcome) } else { None }
    }
}
