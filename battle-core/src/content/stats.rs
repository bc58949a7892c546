//! The numbers that describe a unit.

use std::ops::{Index, IndexMut};

use crate::basics::WHOLE_PERCENT;
use crate::form::{Form, Percent, Whole};
use crate::limits;

/// One of a unit's numbers.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Stat {
    /// Maximum life.
    Life,
    /// What most physical skills scale with.
    Attack,
    /// What most magic and healing scales with.
    Magic,
    /// Lessens physical damage.
    Defence,
    /// Lessens magic damage.
    Resistance,
    /// Defence that the unit's damage ignores.
    Penetration,
    /// Resistance that the unit's damage ignores.
    MagicPenetration,
    /// Pixels walked in a second.
    Speed,
    /// Percent chance of a critical hit.
    Crit,
    /// Percent chance to dodge.
    Dodge,
    /// Percent of a skill's damage that heals the unit.
    Lifesteal,
    /// Percent more actions in a given time.
    Haste,
}

impl Stat {
    /// Every stat, with its name in content files.
    pub const NAMED: [(&'static str, Self); 12] = [
        ("life", Self::Life),
        ("attack", Self::Attack),
        ("magic", Self::Magic),
        ("defence", Self::Defence),
        ("resistance", Self::Resistance),
        ("penetration", Self::Penetration),
        ("magic_penetration", Self::MagicPenetration),
        ("speed", Self::Speed),
        ("crit", Self::Crit),
        ("dodge", Self::Dodge),
        ("lifesteal", Self::Lifesteal),
        ("haste", Self::Haste),
    ];

    /// Whether it is a percentage.
    pub fn is_percent(self) -> bool {
        matches!(self, Self::Crit | Self::Dodge | Self::Lifesteal | Self::Haste)
    }

    /// The floor and ceiling that hold whatever buffs do.
    pub(crate) fn bounds(self) -> (i32, i32) {
        match self {
            Self::Speed => (0, limits::PIXELS),
            Self::Haste => (-WHOLE_PERCENT * 9 / 10, 100 * WHOLE_PERCENT),
            Self::Crit | Self::Dodge | Self::Lifesteal => (0, 100 * WHOLE_PERCENT),
            _ => (0, limits::AMOUNT),
        }
    }

    /// A kept value in the unit that content files use.
    pub(crate) fn as_written(self, value: i32) -> f64 {
        f64::from(value) / if self.is_percent() { f64::from(WHOLE_PERCENT / 100) } else { 1.0 }
    }
}

/// A value for each stat. Percentages are kept in hundredths.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct Stats(pub [i32; Stat::NAMED.len()]);

/// The stats that a file states.
pub(crate) type SomeStats = Vec<(Stat, i32)>;

impl Index<Stat> for Stats {
    type Output = i32;
    fn index(&self, stat: Stat) -> &i32 {
        &self.0[stat as usize]
    }
}

impl IndexMut<Stat> for Stats {
    fn index_mut(&mut self, stat: Stat) -> &mut i32 {
        &mut self.0[stat as usize]
    }
}

impl Stats {
    pub fn with(mut self, stated: &[(Stat, i32)]) -> Self {
        stated.iter().for_each(|&(stat, value)| self[stat] = value);
        self
    }

    pub fn set_within_bounds(&mut self, stat: Stat, value: i64) {
        let (floor, ceiling) = stat.bounds();
        self[stat] = value.clamp(floor.into(), ceiling.into()) as i32;
    }
}

fn read(form: &mut Form<'_, '_>, range: impl Fn(Stat) -> (i32, i32)) -> SomeStats {
    let read_one = |(name, stat): (&'static str, Stat)| {
        let (low, high) = range(stat);
        let value = match stat.is_percent() {
            true => form.optional(name, "In percent.", Percent(low / 100, high / 100)),
            false => form.optional(name, "A whole number.", Whole(low, high)),
        };
        Some((stat, value?))
    };
    Stat::NAMED.into_iter().filter_map(read_one).collect()
}

pub(crate) fn read_values(form: &mut Form<'_, '_>) -> SomeStats {
    read(form, Stat::bounds)
}

pub(crate) fn read_changes(form: &mut Form<'_, '_>) -> SomeStats {
    read(form, |stat| (-stat.bounds().1, stat.bounds().1))
}

pub(crate) fn read_percentages(form: &mut Form<'_, '_>) -> SomeStats {
    let read_one = |(name, stat)| Some((stat, form.optional(name, "Percent of the base.", Percent(-100, 10_000))?));
    Stat::NAMED.into_iter().filter_map(read_one).collect()
}
