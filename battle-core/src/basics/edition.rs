//! What an older version of the rules did differently. Only a replay can select one.

use crate::{RULES_VERSION, limits};

/// A version of the rules. Each method is one switch.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Edition {
    First = 1,
    Second = 2,
}

const _: () = assert!(Edition::Second as u32 == RULES_VERSION);

macro_rules! in_the_first {
    ($($(#[$about:meta])* $switch:ident,)*) => {
        $($(#[$about])* pub fn $switch(self) -> bool { self == Self::First })*
    };
}

impl Edition {
    pub const CURRENT: Self = Self::Second;

    pub fn of_version(version: u32) -> Option<Self> {
        [Self::First, Self::Second].into_iter().find(|&edition| edition as u32 == version)
    }

    pub fn most_amount(self) -> i64 {
        if self == Self::First { 1_000_000_000 } else { limits::AMOUNT }
    }

    /// How far below 0 hits can take a unit's life.
    pub fn lowest_life(self) -> i64 {
        if self == Self::First { i32::MIN.into() } else { -2 * limits::AMOUNT }
    }

    in_the_first! {
        /// 16 buffs, 128 shots, 4 summons dead or alive, and 256 triggers, unless the content says otherwise.
        has_small_capacities,
        /// A value past its limit is cut with no event.
        cuts_silently,
        /// Defence and resistance stop at 0.
        floors_defence,
        /// Life is cut to the maximum before auras have been counted.
        cuts_life_before_auras,
        /// A summon or a revived unit gets its life before its bonuses.
        fills_life_before_bonuses,
        /// Damage from a `hit` trigger sets off `hit` triggers.
        echoes_hit_triggers,
        /// A unit's shields are one, which ends with the longest.
        merges_shields,
        /// A buff belongs wholly to its last giver, and its ticks read that unit's present stats.
        hands_buffs_to_last_giver,
        /// A dodge avoids no later effect that has a `target` of its own.
        dodges_only_inherited_targets,
        /// A shot at a dead unit is never launched.
        drops_shots_at_the_dead,
        /// Totals, lifesteal and triggers count damage beyond the target's life, and damage to one's own side.
        counts_overkill,
        /// A charm also turns the shots and buffs that the unit started earlier.
        charms_earlier_effects,
        /// A unit never walks into range for its ultimate.
        stands_still_for_ultimates,
    }
}
