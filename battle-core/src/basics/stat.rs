//! The numbers that describe a unit.

use std::ops::{Index, IndexMut};

use super::edition::Edition;
use super::numbers::WHOLE_PERCENT;
use crate::limits;

macro_rules! stats {
    ($($(#[$about:meta])* $stat:ident = $name:literal,)*) => {
        /// One of a unit's numbers.
        #[derive(Debug, Clone, Copy, PartialEq, Eq)]
        #[non_exhaustive]
        pub enum Stat { $($(#[$about])* $stat,)* }

        impl Stat {
            /// Every stat, with its name in content files.
            pub const NAMED: [(&'static str, Self); [$($name),*].len()] = [$(($name, Self::$stat)),*];
        }
    };
}

stats! {
    /// Maximum life.
    Life = "life",
    /// What most physical skills scale with.
    Attack = "attack",
    /// What most magic and healing scales with.
    Magic = "magic",
    /// Lessens physical damage.
    Defence = "defence",
    /// Lessens magic damage.
    Resistance = "resistance",
    /// Defence that the unit's damage ignores.
    Penetration = "penetration",
    /// Resistance that the unit's damage ignores.
    MagicPenetration = "magic_penetration",
    /// Pixels walked in a second.
    Speed = "speed",
    /// Percent chance of a critical hit.
    Crit = "crit",
    /// Percent chance to dodge.
    Dodge = "dodge",
    /// Percent of a skill's damage that heals the unit.
    Lifesteal = "lifesteal",
    /// Percent more actions in a given time.
    Haste = "haste",
    /// Percent more damage of any kind from the unit.
    DamageDealt = "damage_dealt",
    /// Percent more physical damage from the unit.
    PhysicalDealt = "physical_dealt",
    /// Percent more magic damage from the unit.
    MagicDealt = "magic_dealt",
    /// Percent more pure damage from the unit.
    PureDealt = "pure_dealt",
    /// Percent more damage of any kind to the unit.
    DamageTaken = "damage_taken",
    /// Percent more physical damage to the unit.
    PhysicalTaken = "physical_taken",
    /// Percent more magic damage to the unit.
    MagicTaken = "magic_taken",
    /// Percent more pure damage to the unit.
    PureTaken = "pure_taken",
    /// Percent more healing from the unit.
    HealingDealt = "healing_dealt",
    /// Percent more healing to the unit.
    HealingTaken = "healing_taken",
    /// Percent more from each gain of energy.
    EnergyGain = "energy_gain",
    /// Points taken from its targets' chance to dodge.
    Accuracy = "accuracy",
    /// Points added to the percentage that its critical hits deal.
    CritDamage = "crit_damage",
    /// Percent by which controls on it are shorter.
    Tenacity = "tenacity",
}

impl Stat {
    /// The stats from here on are modifiers: percentages that are 0 for most units.
    pub(crate) const FIRST_MODIFIER: usize = Self::DamageDealt as usize;

    /// Whether it is a percentage.
    pub fn is_percent(self) -> bool {
        self as usize >= Self::Crit as usize
    }

    pub(crate) fn name(self) -> &'static str {
        Self::NAMED[self as usize].0
    }

    /// The floor and ceiling that hold whatever buffs do.
    pub(crate) fn bounds(self, edition: Edition) -> (i64, i64) {
        let whole = i64::from(WHOLE_PERCENT);
        let most = edition.most_amount();
        match self {
            Self::Speed => (0, limits::PIXELS.into()),
            Self::Haste => (-whole * 9 / 10, 100 * whole),
            Self::Crit | Self::Dodge | Self::Lifesteal => (0, 100 * whole),
            Self::Defence | Self::Resistance if !edition.floors_defence() => (-most, most),
            _ if self.is_percent() => (-100 * whole, 100 * whole),
            _ => (0, most),
        }
    }

    /// Kept values in one of the unit that content files use.
    pub(crate) fn scale(self) -> i64 {
        if self.is_percent() { (WHOLE_PERCENT / 100).into() } else { 1 }
    }

    /// A kept value in the unit that content files use.
    pub(crate) fn as_written(self, value: i64) -> f64 {
        value as f64 / self.scale() as f64
    }
}

/// A value for each stat. Percentages are kept in hundredths.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct Stats(pub [i64; Stat::NAMED.len()]);

impl Index<Stat> for Stats {
    type Output = i64;
    fn index(&self, stat: Stat) -> &i64 {
        &self.0[stat as usize]
    }
}

impl IndexMut<Stat> for Stats {
    fn index_mut(&mut self, stat: Stat) -> &mut i64 {
        &mut self.0[stat as usize]
    }
}

impl Stats {
    /// Says whether the value was over the ceiling.
    pub fn set_within_bounds(&mut self, stat: Stat, value: i64, edition: Edition) -> bool {
        let (floor, ceiling) = stat.bounds(edition);
        self[stat] = value.min(ceiling).max(floor);
        value > ceiling
    }

    pub fn has_modifiers(&self) -> bool {
        self.0[Stat::FIRST_MODIFIER..].iter().fold(0, |any, modifier| any | modifier) != 0
    }
}
