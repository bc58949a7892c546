//! Where effects come from.

use super::slots::Slot;
use crate::basics::Cause;

/// Who causes some effects, and why.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Origin {
    pub source: Slot,
    pub cause: Cause,
    /// Multiplies amounts.
    pub stacks: u8,
    /// Triggers that led to this.
    pub depth: u8,
    /// Whether it answers being hurt. Such damage sets off no hit or hurt trigger, so mirrors do not echo.
    pub retaliation: bool,
    /// The damage that set its trigger off.
    pub damage: i32,
}

impl Origin {
    pub fn new(source: Slot, cause: Cause) -> Self {
        Self { source, cause, stacks: 1, depth: 0, retaliation: false, damage: 0 }
    }

    /// Whether it is from a skill, and not from a buff.
    pub fn is_direct(&self) -> bool {
        matches!(self.cause, Cause::Skill(_))
    }
}
