//! What is on the field besides units: shots and visuals.

use super::origin::Origin;
use super::reserved::Reserved;
use super::slots::Slot;
use crate::basics::NEVER;

/// Visuals on show at once. A further one takes the place of the oldest.
const MAX_VISUALS: usize = 64;

#[derive(Debug, Clone, Copy)]
pub(crate) struct Shot {
    pub def: u32,
    pub origin: Origin,
    pub target: Slot,
    /// Whether it still follows its shooter's choice of target.
    pub follows: bool,
    /// Whether it was launched at a dead unit, and so lands there.
    pub at_corpse: bool,
    pub from: (i32, i32),
    pub start: i32,
    pub due: i32,
    pub serial: u32,
}

#[derive(Debug, Clone, Copy)]
pub(crate) struct Visual {
    pub def: u32,
    pub at: (i32, i32),
    pub facing: i32,
    /// In ticks, not on the world's clock: visuals play through a freeze.
    pub start: u32,
    pub end: u32,
    pub serial: u32,
}

#[derive(Debug, Clone, Default)]
pub(crate) struct Props {
    /// In launch order.
    shots: Reserved<Shot>,
    next_landing: i32,
    visuals: Reserved<Visual>,
    last_serial: u32,
}

impl Props {
    pub fn new(usual_shots: usize) -> Self {
        Self {
            shots: Reserved(Vec::with_capacity(usual_shots)),
            next_landing: NEVER,
            visuals: Reserved(Vec::with_capacity(MAX_VISUALS)),
            last_serial: 0,
        }
    }

    /// A number that no other prop has had.
    pub fn next_serial(&mut self) -> u32 {
        self.last_serial += 1;
        self.last_serial
    }

    pub fn shots(&self) -> &[Shot] {
        &self.shots.0
    }

    /// No shot lands before this time.
    pub fn next_landing(&self) -> i32 {
        self.next_landing
    }

    #[inline(always)]
    pub fn add_shot(&mut self, shot: Shot) {
        self.next_landing = self.next_landing.min(shot.due);
        self.shots.0.push(shot);
    }

    /// Takes the oldest shot that is due at `clock`. `waiting` counts the shots already found not to be: start it
    /// at 0, and call until there is none.
    pub fn take_due_shot(&mut self, clock: i32, waiting: &mut usize) -> Option<Shot> {
        let shots = &mut self.shots.0;
        let Some(passed) = shots[*waiting..].iter().position(|shot| shot.due <= clock) else {
            self.next_landing = shots.iter().map(|shot| shot.due).min().unwrap_or(NEVER);
            return None;
        };
        *waiting += passed;
        Some(shots.remove(*waiting))
    }

    /// Has a shot go for `target`, whomever its shooter turns to.
    pub fn fix_target(&mut self, shot: usize, target: Slot) {
        self.shots.0[shot].target = target;
        self.shots.0[shot].follows = false;
    }

    pub fn clear_shots(&mut self) {
        self.shots.0.clear();
        self.next_landing = NEVER;
    }

    /// Some may have ended.
    pub fn visuals(&self) -> &[Visual] {
        &self.visuals.0
    }

    pub fn add_visual(&mut self, visual: Visual) {
        let visuals = &mut self.visuals.0;
        visuals.retain(|shown| shown.end > visual.start);
        if visuals.len() == MAX_VISUALS {
            visuals.remove(0);
        }
        visuals.push(visual);
    }
}
