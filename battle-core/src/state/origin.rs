//! Where effects come from, and what their list has done so far.

use super::slots::{Slot, SlotSet};
use crate::basics::{Cause, DamageKind};
use crate::content::trigger::TriggerEvent;

/// What is known of a hit or a heal: one that set a trigger off, or one on its way.
#[derive(Debug, Clone, Copy, Default)]
pub(crate) struct Blow {
    pub damage: i64,
    pub life_before: i64,
    pub kind: Option<DamageKind>,
    pub critical: bool,
    pub basic: bool,
    pub ultimate: bool,
}

/// What effects leave for those after them: in the same list, at the skill's next hit, or in a shot.
#[derive(Debug, Clone, Copy, Default)]
pub(crate) struct Trail {
    /// What the last effect with an amount really changed.
    pub dealt: i64,
    pub already_hit: SlotSet,
    pub last: Slot,
}

/// Who causes some effects, and why.
#[derive(Debug, Clone, Copy, Default)]
pub(crate) struct Origin {
    pub source: Slot,
    pub cause: Cause,
    /// The skill's, which the buffs that it gives keep.
    pub level: u16,
    /// Multiplies amounts.
    pub stacks: u8,
    /// Triggers that led to this, and the event of the last.
    pub depth: u8,
    pub answers: Option<TriggerEvent>,
    /// Whether the source took its allies for enemies when it started this.
    pub charmed: bool,
    /// Whether the source's stats are those in `Engine::fixed_stats`.
    pub has_fixed_stats: bool,
    /// Both from 1.
    pub hit: u8,
    pub round: u8,
    pub holder: Slot,
    pub giver: Slot,
    pub subject: Slot,
    pub other: Slot,
    /// The buff's, in case that is gone by now.
    pub value: i64,
    pub blow: Blow,
    pub trail: Trail,
    /// The targets of the present effect, and those who have dodged an earlier one.
    pub chosen: SlotSet,
    pub dodged: SlotSet,
}

impl Origin {
    /// Every role falls to `source`.
    #[inline(always)]
    pub fn new(source: Slot, cause: Cause, level: u16) -> Self {
        Self {
            source,
            cause,
            level,
            stacks: 1,
            hit: 1,
            round: 1,
            holder: source,
            giver: source,
            subject: source,
            other: source,
            trail: Trail { last: source, ..Trail::default() },
            ..Self::default()
        }
    }

    /// For a shot that lands. The giver's stats were at hand only during a tick, and no dodge reaches into a shot.
    pub fn arrive_at(&mut self, target: Slot) {
        self.has_fixed_stats = false;
        self.dodged = SlotSet::EMPTY;
        self.trail.last = target;
    }

    /// Whether it is from a skill, and not from a buff.
    pub fn is_direct(&self) -> bool {
        matches!(self.cause, Cause::Skill(_))
    }
}
