//! How fast a clock runs: its own speed, and its group's.
//!
//! At a rate of p/q, one of the manager's flicks is p *ticks* and one of the action's is q ticks.

use crate::Speed;

/// A clock's speed times its group's.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Rate {
    /// Ticks in one of the manager's flicks; 0 when time stands still.
    pub per_flick: u32,
    /// Ticks in one of the action's flicks.
    pub per_own_flick: u32,
    pub negative: bool,
}

impl Rate {
    pub fn new(own: Speed, group: Speed, group_paused: bool) -> Self {
        let numerator = own.numerator() * group.numerator();
        Self {
            per_flick: if group_paused { 0 } else { numerator.unsigned_abs() },
            per_own_flick: own.denominator() * group.denominator(),
            negative: numerator < 0,
        }
    }

    pub fn ticks(self, own_flicks: i128) -> i128 {
        own_flicks * i128::from(self.per_own_flick)
    }
}

/// One of 256 groups, numbered as the host likes. Instances start in group 0.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Group(pub u8);

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct GroupState {
    pub speed: Speed,
    pub paused: bool,
}

#[derive(Debug, Clone)]
pub(crate) struct Groups(Box<[GroupState; 256]>);

impl Default for Groups {
    fn default() -> Self {
        Self(Box::new([GroupState::default(); 256]))
    }
}

impl Groups {
    pub fn get(&self, group: Group) -> GroupState {
        self.0[usize::from(group.0)]
    }

    pub fn set(&mut self, group: Group, state: GroupState) {
        self.0[usize::from(group.0)] = state;
    }
}
